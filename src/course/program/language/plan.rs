//! What is written, built and run for one program.

use std::ffi::OsString;
use std::path::Path;

use super::toolchain::Toolchain;
use crate::course::program::source::Source;

/// How to build and run one program.
#[derive(Clone, Default, Hash)]
pub(crate) struct Plan {
    pub(crate) files: Vec<Source>,
    /// Tried in turn until one succeeds.
    pub(crate) builds: Vec<Vec<OsString>>,
    /// The one whose messages are shown where none does.
    pub(crate) plainest_build: usize,
    pub(crate) run: Vec<OsString>,
    pub(crate) variables: Vec<(&'static str, OsString)>,
    /// Whether each run's folder gets all that was built, and not only the student's data files.
    pub(crate) runs_in_a_copy: bool,
    /// Whether the program opens no file of its own in the way that libraries are opened.
    /// Its libraries then load without waiting for the launcher.
    pub(crate) loads_unwatched: bool,
    /// A script may look for the maze's file beside itself.
    pub(crate) main_folder: String,
}

/// What a plan is made for.
#[derive(Clone, Copy)]
pub(crate) struct PlanContext<'a> {
    pub(crate) toolchain: &'a Toolchain,
    /// Where the language's support code was built.
    pub(crate) support: &'a Path,
    /// Where the program will be built.
    pub(crate) folder: &'a Path,
    pub(crate) memory_bytes: u64,
}

/// The file as UTF-8, which is all that compilers are sure to take.
pub(crate) fn as_utf8(file: &Source) -> Source {
    if file.is_code() {
        Source::new(&file.name, &file.text())
    } else {
        file.clone()
    }
}

pub(crate) fn command(
    tool: &Path,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> Vec<OsString> {
    [tool.into()]
        .into_iter()
        .chain(arguments.into_iter().map(Into::into))
        .collect()
}
