//! The `show` pipeline: one maze, to a stream or a picture.

use std::io::{self, Write};
use std::path::Path;

use super::job::{Job, Method, Run};
use crate::budget::Meter;
use crate::diagnostic::Diagnostic;
use crate::maze::Maze;
use crate::solve::Strategy;
use crate::solve::count::{self, Effort};
use crate::write::draw::{self, Screen};
use crate::write::listing::Format;
use crate::write::output::file::write_svg;
use crate::write::output::guard::InputFiles;
use crate::write::report::summary::Status;

/// Writes the maze's listing, or its number of paths where the method lists none.
pub(crate) fn list(
    maze: &Maze,
    method: Method,
    screen: Screen,
    mut out: impl Write + Send,
    meter: Meter<'_>,
) -> io::Result<Status> {
    let path = method.one_path(maze);
    if path.is_none() && method.lists() && method.format == Some(Format::Picture) && screen.width.is_some() {
        // Someone at a terminal wants to see why there is no path.
        out.write_all(draw::picture(maze, &[], screen).as_bytes())?;
    }
    let mut job =
        Job::list("", maze, path.as_ref(), Run { method, maze_count: 1, screen, is_alone: true }, &mut out, meter)?;
    if job.needs_count() {
        job.counted(count::count(maze, meter, Effort::Full));
    }
    let row = job.close(&mut out)?;
    if let Some(paths) = row.paths.filter(|_| !method.lists()) {
        writeln!(out, "{paths}")?;
    }
    out.flush().map(|()| row.status)
}

/// The maze as SVG with the first path that the method lists, and that path's steps.
pub(crate) fn drawing(maze: &Maze, method: Method) -> (String, Option<usize>) {
    let path = if method.strategy == Strategy::All { maze.first_path(method.order()) } else { method.one_path(maze) };
    (maze.to_svg(path.as_ref()), path.map(|path| path.step_count()))
}

/// Writes the [`drawing`] to a file, and returns the path's steps.
pub(crate) fn draw(
    maze: &Maze,
    method: Method,
    file: &Path,
    inputs: &InputFiles,
    force: bool,
) -> Result<Option<usize>, Diagnostic> {
    let (svg, step_count) = drawing(maze, method);
    write_svg(file, &svg, inputs, force).map(|()| step_count)
}
