//! Copies of a maze with some cells cut off, and without its rules.

use super::direction::Direction;
use super::grid::{Maze, PASSAGES};

impl Maze {
    /// A copy with no passage to these cells. They stay open, so the maze keeps its ends.
    pub(crate) fn cut_off(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let (mut copy, strides) = (
            Self {
                rules: None,
                ..self.clone()
            },
            self.strides(),
        );
        for index in indices {
            for direction in Direction::ALL
                .into_iter()
                .filter(|direction| self.cells[index] & direction.bit() != 0)
            {
                copy.cells[strides.step(index, direction)] &= !direction.opposite().bit();
            }
            copy.cells[index] &= !PASSAGES;
        }
        copy
    }

    /// What is left to a path that has begun with these steps.
    pub(crate) fn after(&self, steps: &[Direction]) -> Self {
        let (mut here, strides) = (self.index(self.start), self.strides());
        let rest = self.cut_off(steps.iter().map(|&step| {
            let next = strides.step(here, step);
            std::mem::replace(&mut here, next)
        }));
        Self {
            start: self.cell(here),
            ..rest
        }
    }
}
