//! A place in a maze.

use std::fmt;

use super::direction::Direction;

/// A place in a maze, counted from 0 at the top left of the grid, border included.
///
/// ```
/// assert_eq!(mazekit::Cell::new(1, 2).to_string(), "(1,2)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted down from the top.
    pub row: usize,
    /// Counted from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The steps to `other` if there were no walls.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The neighbour that way. Off the top or left it wraps to a cell that no maze contains.
    pub(crate) fn toward(self, direction: Direction) -> Self {
        let (down, right) = direction.delta();
        Self::new(
            self.row.wrapping_add_signed(down),
            self.col.wrapping_add_signed(right),
        )
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}
