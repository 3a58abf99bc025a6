//! How an assignment wants its programs found, built and run.

use std::path::PathBuf;
use std::time::Duration;

use super::sandbox::Limits;
use super::source::Source;
use crate::read::files::glob::Glob;

/// Enough for any compiler on any exercise, and for a build tool that starts several.
pub(super) const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory_bytes: 2 << 30,
    output_bytes: 1 << 20,
    disk_bytes: 512 << 20,
    processes: 256,
};
/// The maze's file name where it is passed as an argument and the assignment names none.
pub(super) const DEFAULT_MAZE_FILE: &str = "maze.txt";

/// Shell commands in which `{main}` stands for the student's main file.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Commands {
    pub(crate) build: Option<String>,
    pub(crate) run: String,
}

#[derive(Clone)]
pub(crate) struct RunSettings {
    pub(crate) commands: Option<Commands>,
    /// Which file is the program.
    pub(crate) main: Option<Glob>,
    /// Put beside each student's files, in place of any of the same name.
    pub(crate) provided: Vec<Source>,
    /// An untouched copy of one of these is no rival to the student's own program.
    pub(crate) starters: Vec<Source>,
    /// What may be read besides the toolchain.
    pub(crate) readable: Vec<PathBuf>,
    /// What must not be read even if it lies inside a toolchain.
    pub(crate) private: Vec<PathBuf>,
    /// Where a hidden maze, or what a program printed for one, may be found.
    pub(crate) secrets: Vec<PathBuf>,
    /// Whether the maze's file is named as the program's argument.
    pub(crate) argument: bool,
    pub(crate) input_file: Option<String>,
    pub(crate) limits: Limits,
}

impl RunSettings {
    /// The name under which a run finds its maze, if it gets a file.
    pub(super) fn maze_file(&self) -> Option<&str> {
        self.input_file
            .as_deref()
            .or(self.argument.then_some(DEFAULT_MAZE_FILE))
    }
}
