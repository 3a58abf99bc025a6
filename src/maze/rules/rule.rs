//! What every rule can do.

use super::state::{State, Step};
use crate::maze::direction::Direction;

/// One rule, as it stands in one maze. Cells are indices.
pub(super) trait Rule {
    /// The key of the setting that asks for it.
    fn key(&self) -> &'static str;

    /// A few words for `check`.
    fn describe(&self) -> String;

    /// The step as the rule leaves it, or `None` if it forbids it.
    fn apply(&self, step: Step) -> Option<Step>;

    /// Whether `apply` may land a step on another cell, as a teleport would.
    fn shifts_steps(&self) -> bool {
        false
    }

    /// The state in which a path begins.
    fn begin(&self, state: State) -> State {
        state
    }

    /// Whether a path in this state may end.
    fn is_met(&self, _state: State) -> bool {
        true
    }

    /// What a picture shows on a cell.
    fn mark(&self, _cell: usize) -> Option<Mark> {
        None
    }
}

/// What a rule has a picture show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Cost(u32),
    Arrow(Direction),
    Dot,
}
