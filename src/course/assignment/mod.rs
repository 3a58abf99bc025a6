//! What the teacher decides: the task, the mazes, the points, and any overrides.

mod file;
mod input;
mod mazes;
mod overrides;
mod program;
pub(crate) mod sheet;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
pub(crate) use file::ASSIGNMENT_FILE;
pub use input::InputForm;
pub(crate) use mazes::SetMaze;
pub(crate) use overrides::{Override, Subject, read_overrides};
pub use program::ProgramSettings;

use crate::course::file_name::without_copy_number;
use crate::course::judge::{Mistake, Rules, Task};
use crate::diagnostic::Diagnostic;
use crate::read::files::limited::{self, ReadError};
use crate::read::files::{Glob, Inputs};

/// The most bytes of an assignment, a gradebook or a file of overrides.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// A task, its mazes and how answers are scored.
///
/// Points per maze, hidden mazes, partial credit and conventions come from a file; see [`Assignment::load`].
///
/// ```
/// use mazekit::{Assignment, Task};
///
/// let mut assignment = Assignment::new(Task::Shortest, "mazes");
/// assignment.total_points = Some(20.0);
/// ```
#[derive(Clone, Debug)]
pub struct Assignment {
    /// What a right answer is.
    pub rules: Rules,
    /// The mazes, and how to read them.
    pub mazes: Inputs,
    /// The heading of the reports.
    pub title: Option<String>,
    /// What the mazes' points are scaled to add up to.
    pub total_points: Option<f64>,
    /// The most bytes of one answer. The default is 64 MiB.
    pub max_output: u64,
    /// What a student's program is given, and what it may use.
    pub program: ProgramSettings,
    /// A CSV file of the teacher's decisions, which applies to every run.
    pub overrides: Option<PathBuf>,
    /// The file that this was read from, and its text.
    pub(crate) source: Option<(PathBuf, String)>,
    points: Vec<(Glob, f64)>,
    hidden: Vec<Glob>,
    pub(crate) partial_credit: BTreeMap<Mistake, f64>,
    pub(crate) format_penalty: f64,
    files: Vec<Glob>,
}

impl Assignment {
    /// An assignment with a point for each maze in this file or folder.
    pub fn new(task: Task, mazes: impl Into<PathBuf>) -> Self {
        Self {
            rules: task.into(),
            mazes: Inputs::new([mazes]),
            title: None,
            total_points: None,
            max_output: 64 << 20,
            overrides: None,
            source: None,
            points: Vec::new(),
            hidden: Vec::new(),
            partial_credit: BTreeMap::new(),
            format_penalty: 0.1,
            files: Vec::new(),
            program: ProgramSettings::default(),
        }
    }

    /// Whether a student's file of this name is looked at.
    pub(crate) fn takes(&self, file_name: &str) -> bool {
        let is_named = |name: &str| self.files.iter().any(|pattern| pattern.matches_loosely(name));
        self.files.is_empty() || is_named(file_name) || is_named(&without_copy_number(file_name))
    }

    /// An error at the place where `quoted` stands in the assignment's file, if there is one.
    pub(crate) fn error(&self, quoted: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::new(cause, remedy);
        let Some((path, text)) = &self.source else { return error };
        match text.rfind(quoted) {
            Some(offset) => error.at(text, offset).in_file(path),
            None => error.in_file(path),
        }
    }
}

/// Points to the hundredth, without needless zeros.
pub(crate) fn points_text(points: f64) -> String {
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

fn read_small_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    limited::read_file(path, MAX_FILE_BYTES).map_err(|error| match error {
        ReadError::Io(error) => Diagnostic::io("read", path, &error),
        ReadError::TooLarge => {
            Diagnostic::new("the file is larger than 16 MiB", "check that it is the right one").in_file(path)
        }
    })
}
