//! An assignment, whether it comes from a file, from flags or from a caller.

use std::collections::BTreeMap;
use std::path::PathBuf;

use toml::de::{DeTable, DeValue};

use super::program::ProgramSettings;
use crate::course::file_name::original_names;
use crate::course::judge::{Mistake, Rules, Task};
use crate::diagnostic::Diagnostic;
use crate::read::files::Inputs;
use crate::read::files::glob::Glob;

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
    pub(super) points: Vec<(Glob, f64)>,
    pub(super) hidden: Vec<Glob>,
    pub(crate) partial_credit: BTreeMap<Mistake, f64>,
    pub(crate) format_penalty: f64,
    pub(super) files: Vec<Glob>,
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
        let is_named = |name: &str| {
            self.files
                .iter()
                .any(|pattern| pattern.matches_loosely(name))
        };
        self.files.is_empty() || original_names(file_name).any(|name| is_named(&name))
    }

    /// An error that points into the assignment's file, if there is one.
    ///
    /// `keys` lead to the place, as `["program", "run"]` does. The last may be a text in the key's value.
    pub(super) fn error(
        &self,
        keys: &[&str],
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        let error = Diagnostic::new(cause, remedy);
        let Some((path, text)) = &self.source else {
            return error;
        };
        match DeTable::parse(text)
            .ok()
            .and_then(|table| offset_in(table.get_ref(), keys))
        {
            Some(offset) => error.at(text, offset).in_file(path),
            None => error.in_file(path),
        }
    }
}

fn offset_in(table: &DeTable<'_>, keys: &[&str]) -> Option<usize> {
    let (first, rest) = keys.split_first()?;
    let (key, value) = table.iter().find(|(key, _)| key.get_ref() == first)?;
    let items = match value.get_ref() {
        _ if rest.is_empty() => return Some(key.span().start),
        DeValue::Table(inner) => return offset_in(inner, rest),
        DeValue::Array(items) => items,
        _ => std::slice::from_ref(value),
    };
    let item = items
        .iter()
        .find(|item| item.get_ref().as_str() == Some(rest[0]));
    // The text begins after its quote.
    Some(item.map_or(key.span().start, |item| item.span().start + 1))
}
