//! `mazekit show`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;

use crate::batch::{Progress, show};
use crate::cli::args::{HELP, LimitArgs, ListingArgs, ReadingArgs, named};
use crate::cli::exit::{Exit, exit_on_interrupt, printed};
use crate::cli::messages::{self, say, shown};
use crate::cli::progress::Bar;
use crate::diagnostic::{Diagnostic, counted};
use crate::read::files::load_one;
use crate::solve::Strategy;
use crate::write::draw::Screen;
use crate::write::listing::Format;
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
    let maze = load_one(&args.maze, &args.reading.settings())?.into_reading().maze;
    let mut method = args.listing.method(args.strategy);
    if args.svg.as_ref().is_some_and(|file| file.as_os_str() == "-") {
        return printed(writeln!(io::stdout(), "{}", show::drawing(&maze, method).0)).map(|_| Exit::Done);
    }
    if let Some(file) = &args.svg {
        let inputs = match args.maze.to_str() {
            Some("-") => InputFiles::default().with_files(["/dev/stdin"]),
            _ => InputFiles::default().with_mazes([&args.maze]),
        };
        let path = show::draw(&maze, method, file, &inputs, args.force)?
            .map_or_else(|| "no path".to_owned(), |steps| counted(steps, "step"));
        say(format_args!("Wrote {} ({path})", shown(file)));
        return Ok(Exit::Done);
    }

    method.format.get_or_insert(Format::Picture);
    let stdout = io::stdout();
    let screen = Screen {
        has_colour: anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never,
        width: terminal_size::terminal_size_of(&stdout).map(|(width, _)| width.0.into()),
    };
    // A bar would be drawn through the listing on a terminal, so there it shows only before any text.
    let bar = std::sync::Mutex::new(matches!(args.strategy, Strategy::All | Strategy::Count).then(Bar::new));
    let name = args.maze.to_string_lossy();
    let progress = |fraction| {
        if let Ok(Some(bar)) = bar.lock().as_deref() {
            bar.show(Progress { done: 0, total: 1, current: Some((&name, fraction)) });
        }
    };
    let out = Announced {
        out: &stdout,
        before_first: stdout.is_terminal().then_some(|| drop(bar.lock().map(|mut bar| bar.take()))),
    };
    let status = printed(show::list(&maze, method, screen, out, budget.meter().reporting_to(&progress)))?;
    drop(bar);
    let Some(Status::Limit(stopped)) = status else { return Ok(Exit::Done) };
    messages::error(&Diagnostic::from(stopped).in_file(&args.maze));
    Ok(Exit::Problems)
}

/// A writer that runs something just before its first bytes.
struct Announced<W, F> {
    out: W,
    before_first: Option<F>,
}

impl<W: Write, F: FnOnce()> Write for Announced<W, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(announce) = self.before_first.take() {
            announce();
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
