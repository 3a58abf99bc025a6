//! What grading writes: tables and pages for the teacher and the students.

pub(crate) mod class_page;
pub(crate) mod feedback;
pub(crate) mod history;
pub(crate) mod review;
pub(crate) mod tables;

use std::collections::HashSet;

use crate::course::assignment::{Assignment, SetMaze, points_text};
use crate::course::judge::Verdict;
use crate::write::listing::names::claim_name;

/// Bytes of a student's name that go into a file name.
const MAX_NAME_BYTES: usize = 120;

/// The assignment that the reports are about.
#[derive(Clone, Copy)]
pub(crate) struct Paper<'a> {
    pub(crate) assignment: &'a Assignment,
    pub(crate) mazes: &'a [SetMaze],
}

impl Paper<'_> {
    pub(crate) fn max_score(&self) -> f64 {
        self.mazes.iter().map(|maze| maze.points).sum()
    }

    fn title(&self) -> &str {
        self.assignment.title.as_deref().unwrap_or("Maze assignment")
    }

    /// The mazes' names as students see them. Even a name may give a hidden maze away.
    pub(crate) fn public_names(&self) -> Vec<String> {
        let mut hidden_count = 0;
        let name = |maze: &SetMaze| {
            hidden_count += usize::from(maze.hidden);
            if maze.hidden { format!("Hidden maze {hidden_count}") } else { maze.name.clone() }
        };
        self.mazes.iter().map(name).collect()
    }
}

/// For each student or maze, a name that is safe for a file or a link on any system, and differs from the others'.
pub(crate) fn file_stems<'a>(students: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let stem = |student: &str| {
        let kept = student[..student.floor_char_boundary(MAX_NAME_BYTES)].chars();
        let safe: String = kept.map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let safe = safe.trim_matches(['_', '-']);
        let lower = safe.to_lowercase();
        let is_device =
            ["con", "prn", "aux", "nul", "com", "lpt"].contains(&lower.trim_end_matches(|c: char| c.is_ascii_digit()));
        let safe = if safe.is_empty() || is_device { format!("_{safe}") } else { safe.to_owned() };
        claim_name(&mut taken, &safe, "")
    };
    students.map(stem).collect()
}

/// Points, or nothing while they are undecided.
fn optional_points(points: Option<f64>) -> String {
    points.map(points_text).unwrap_or_default()
}

/// The style sheet's class for a verdict.
fn tone(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Correct(_) => "good",
        Verdict::Review(_) => "warn",
        Verdict::Missing(_) => "plain",
        _ => "bad",
    }
}

/// A clause as a sentence.
pub(crate) fn sentence(clause: &str) -> String {
    let mut chars = clause.chars();
    let first_word = clause.split(' ').next().unwrap_or_default();
    // A file's name keeps its case.
    let first =
        chars.next().map(|first| if first_word.contains(['.', '/']) { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(chars).chain((!clause.contains('\n')).then_some('.')).collect()
}
