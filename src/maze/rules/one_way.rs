//! A cell with an arrow can be left only that way.

use super::rule::{Mark, Rule};
use super::state::Step;
use crate::maze::direction::Direction;

/// The symbols for the sides in [`Direction::ALL`].
pub(crate) const ARROWS: [u8; 4] = *b"^>v<";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OneWay {
    /// For each cell.
    pub(crate) arrows: Vec<Option<Direction>>,
}

impl Rule for OneWay {
    fn key(&self) -> &'static str {
        "one_way"
    }

    fn describe(&self) -> String {
        format!("{} one-way", self.arrows.iter().flatten().count())
    }

    #[inline]
    fn apply(&self, step: Step) -> Option<Step> {
        self.arrows[step.from.cell as usize]
            .is_none_or(|arrow| arrow == step.direction)
            .then_some(step)
    }

    fn mark(&self, cell: usize) -> Option<Mark> {
        self.arrows[cell].map(Mark::Arrow)
    }
}
