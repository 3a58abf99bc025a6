//! What a task has to say of itself.

use super::case::Case;
use crate::course::answer::{Form, LengthUnit, Search};
use crate::course::faulty::Bug;
use crate::course::judge::verdict::Verdict;
use crate::maze::{Maze, Order, Path};

// The handout's fields serve `init`, which only the command has.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Definition {
    /// What is asked for, to follow "Find".
    pub(crate) goal: &'static str,
    /// The same as a sentence for the handout.
    pub(crate) request: &'static str,
    /// What is as right as the handout's sample answer.
    pub(crate) other_answers: Option<&'static str>,
    pub(crate) form: Form,
    pub(super) search: Search,
    /// The known bugs that are wrong for this task, besides those that are for all.
    pub(super) bugs: &'static [Bug],
    /// A right answer for a maze that has a path, as the handout prints it.
    pub(crate) solve: fn(&Maze) -> String,
    /// Judges all of one student's answers, since some habits show only across mazes.
    pub(crate) judge: fn(&[Case<'_>], Particulars) -> Judgement,
}

/// The assignment's settings that only some tasks have.
#[derive(Clone, Copy)]
pub(crate) struct Particulars {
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
        Self { verdicts: cases.iter().map(judge).collect(), note: None }
    }
}

/// A path as a line of the handout.
pub(super) fn coordinates(path: Path) -> String {
    path.cells().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}
