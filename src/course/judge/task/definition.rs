//! What a task has to say of itself.

use super::case::Case;
use crate::course::answer::{AnswerKind, LengthUnit, Search};
use crate::course::faulty::Bug;
use crate::course::judge::verdict::Verdict;
use crate::maze::{Maze, Order, Path};

pub(crate) struct Definition {
    /// What is asked for, to follow "Find".
    pub(crate) goal: &'static str,
    pub(crate) kind: AnswerKind,
    pub(super) search: Search,
    /// The known bugs that are wrong for this task, besides those that are for all.
    pub(super) bugs: &'static [Bug],
    /// Judges all of one student's answers, since some habits show only across mazes.
    pub(crate) judge: fn(&[Case<'_>], TaskSettings) -> Judgement,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) handout: Handout,
}

/// What `init` writes about a task.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Handout {
    /// One sentence, which the starter code repeats.
    pub(crate) request: &'static str,
    pub(crate) explanation: Option<&'static str>,
    pub(crate) without_path: &'static str,
    /// A right answer for the sample maze, which has a path.
    pub(crate) solve: fn(&Maze) -> String,
    /// What is as right as that answer.
    pub(crate) other_answers: Option<&'static str>,
    /// A line of `assignment.toml` that enforces the request.
    pub(crate) setting: Option<&'static str>,
}

impl Handout {
    pub(super) const fn new(request: &'static str, solve: fn(&Maze) -> String) -> Self {
        let without_path = "If there is no path, print: No path";
        Self {
            request,
            explanation: None,
            without_path,
            solve,
            other_answers: None,
            setting: None,
        }
    }
}

/// The assignment's settings that only some tasks have.
#[derive(Clone, Copy)]
pub(crate) struct TaskSettings {
    pub(crate) order: Option<Order>,
    pub(crate) unit: LengthUnit,
}

pub(crate) struct Judgement {
    pub(crate) verdicts: Vec<Verdict>,
    /// A choice of the student's that the verdicts rest on, for the feedback.
    pub(crate) note: Option<String>,
}

impl Judgement {
    pub(super) fn each(cases: &[Case<'_>], judge: impl Fn(&Case<'_>) -> Verdict) -> Self {
        Self {
            verdicts: cases.iter().map(judge).collect(),
            note: None,
        }
    }
}

/// A path as a line of the handout.
pub(super) fn coordinates(path: Path) -> String {
    path.cells()
        .map(|cell| cell.to_string())
        .collect::<Vec<_>>()
        .join(" ")
        + "\n"
}
