//! A share of the paths for each cell.

use super::cell::Cell;
use super::grid::Maze;

/// How much each cell of a maze is used; see [`Maze::usage`].
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    cols: usize,
    shares: Vec<f64>,
}

impl Usage {
    pub(crate) fn new(maze: &Maze, mut shares: Vec<f64>) -> Self {
        // Rounding can leave a cell that every path passes a hair above 1.
        shares.iter_mut().for_each(|share| *share = share.min(1.0));
        Self {
            cols: maze.cols(),
            shares,
        }
    }

    /// The share of all paths that pass a cell, from 0 to 1 and right to about twelve decimals. It is 0
    /// for a wall, and outside the maze.
    pub fn share(&self, cell: Cell) -> f64 {
        self.shares
            .chunks(self.cols)
            .nth(cell.row)
            .and_then(|row| row.get(cell.col))
            .copied()
            .unwrap_or(0.0)
    }
}
