//! `mazekit show`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Args;

use crate::batch::job::{Job, JobOptions};
use crate::batch::{Method, Progress};
use crate::budget::{Budget, Meter};
use crate::cli::args::{HELP, LimitArgs, ListingArgs, ReadingArgs, named};
use crate::cli::exit::{Exit, exit_on_interrupt, printed};
use crate::cli::messages::{self, say, shown};
use crate::cli::progress::Bar;
use crate::diagnostic::{Diagnostic, counted};
use crate::maze::Maze;
use crate::read::files::LoadedMaze;
use crate::solve::Strategy;
use crate::write::draw::{self, Screen};
use crate::write::listing::Format;
use crate::write::output::file::write_svg;
use crate::write::output::guard::InputFiles;
use crate::write::report::summary::Status;

#[derive(Args)]
#[command(help_template = HELP, before_help = "\
Examples:
  mazekit show maze.txt                        draw a shortest path
  mazekit show maze.txt -s first -f coords     the textbook's depth-first path
  mazekit show maze.txt -s count               the exact number of paths
  mazekit generate | mazekit show - --svg maze.svg")]
pub(super) struct ShowArgs {
    /// A maze file, or - for standard input
    maze: PathBuf,
    /// What to find
    #[arg(short, long, default_value = "shortest", value_parser = named::<Strategy>())]
    strategy: Strategy,
    #[command(flatten)]
    listing: ListingArgs,
    /// Draw the maze and its first path into this file (- for standard output) instead
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replace a file that mazekit did not write, or that was changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: ShowArgs) -> Result<Exit, Diagnostic> {
    exit_on_interrupt();
    let budget = args.limits.budget()?;
    let maze = LoadedMaze::open(&args.maze, &args.reading.settings())?.into_maze();
    let method = args.listing.method(args.strategy);
    match &args.svg {
        Some(file) => save_picture(&maze, method, &args.maze, file, args.force),
        None => print(&maze, method, &args.maze, &budget),
    }
}

/// Draws the maze with the first path that the method lists.
fn save_picture(maze: &Maze, method: Method, source: &Path, file: &Path, force: bool) -> Result<Exit, Diagnostic> {
    let path = if method.strategy == Strategy::All { maze.first_path(method.order()) } else { method.one_path(maze) };
    let svg = maze.to_svg(path.as_ref());
    if file.as_os_str() == "-" {
        return printed(writeln!(io::stdout(), "{svg}")).map(|_| Exit::Done);
    }
    let inputs = match source.to_str() {
        Some("-") => InputFiles::default().with_files(["/dev/stdin"]),
        _ => InputFiles::default().with_mazes([source]),
    };
    write_svg(file, &svg, &inputs, force)?;
    let steps = path.map_or_else(|| "no path".to_owned(), |path| counted(path.step_count(), "step"));
    say(format_args!("Wrote {} ({steps})", shown(file)));
    Ok(Exit::Done)
}

fn print(maze: &Maze, mut method: Method, source: &Path, budget: &Budget) -> Result<Exit, Diagnostic> {
    method.format.get_or_insert(Format::Picture);
    let stdout = io::stdout();
    let screen = Screen {
        has_colour: anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never,
        width: terminal_size::terminal_size_of(&stdout).map(|(width, _)| width.0.into()),
    };
    let bar = Mutex::new(matches!(method.strategy, Strategy::All | Strategy::Count).then(Bar::new));
    let name = source.to_string_lossy();
    let progress = |fraction| {
        if let Ok(Some(bar)) = bar.lock().as_deref() {
            bar.show(Progress { done: 0, total: 1, current: Some((&name, fraction)) });
        }
    };
    let mut out = ClearingBar { out: &stdout, bar: stdout.is_terminal().then_some(&bar) };
    let status = printed(list(maze, method, screen, &mut out, budget.meter().reporting_to(&progress)))?;
    drop(bar);
    let Some(Status::Limit(stopped)) = status else { return Ok(Exit::Done) };
    messages::error(&Diagnostic::from(stopped).in_file(source));
    Ok(Exit::Problems)
}

/// Writes the maze's listing, or its number of paths where the method lists none.
fn list(
    maze: &Maze,
    method: Method,
    screen: Screen,
    out: &mut (dyn Write + Send),
    meter: Meter<'_>,
) -> io::Result<Status> {
    let path = method.one_path(maze);
    if path.is_none() && method.lists() && method.format == Some(Format::Picture) && screen.width.is_some() {
        // Someone at a terminal wants to see why there is no path.
        out.write_all(draw::picture(maze, &[], screen).as_bytes())?;
    }
    let options = JobOptions { method, maze_count: 1, screen, is_alone: true };
    let mut job = Job::list("", maze, path.as_ref(), options, out, meter)?;
    job.count(maze, meter);
    let row = job.close(out)?;
    if let Some(paths) = row.paths.filter(|_| !method.lists()) {
        writeln!(out, "{paths}")?;
    }
    out.flush().map(|()| row.status)
}

/// Standard output, which ends the progress bar at its first bytes, or the bar would be drawn through them.
struct ClearingBar<'a> {
    out: &'a io::Stdout,
    bar: Option<&'a Mutex<Option<Bar>>>,
}

impl Write for ClearingBar<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(Ok(mut bar)) = self.bar.take().map(Mutex::lock) {
            *bar = None;
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
