//! A route that a solver found.

use std::{fmt, iter};

use super::cell::Cell;
use super::direction::Direction;
use super::moves::Moves;

/// A route from the start to an exit that visits no cell twice, unless it has cells to collect.
///
/// Only solvers make paths, so every one is valid for the maze that it came from. It displays as its cells.
///
/// ```
/// use mazekit::{Cell, Maze, Order};
///
/// let maze: Maze = "S.\n#E".parse()?;
/// let path = maze.shortest_path(Order::NESW).unwrap();
/// assert_eq!(path.step_count(), 2);
/// assert_eq!(path.moves(), "RD");
/// assert_eq!(path.to_string(), "(0,0) (0,1) (1,1)");
/// assert_eq!(path.cells().last(), Some(Cell::new(1, 1)));
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    start: Cell,
    steps: Vec<Direction>,
    /// Whether a step may take several letters.
    is_spaced: bool,
}

impl Path {
    pub(crate) fn new(start: Cell, steps: Vec<Direction>) -> Self {
        Self {
            start,
            steps,
            is_spaced: false,
        }
    }

    pub(crate) fn under(self, moves: Moves) -> Self {
        Self {
            is_spaced: !moves.are_straight(),
            ..self
        }
    }

    /// The direction of each step.
    pub fn steps(&self) -> &[Direction] {
        &self.steps
    }

    /// One less than the number of cells.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The cells from start to exit.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        iter::once(self.start).chain(self.steps.iter().scan(self.start, |cell, &direction| {
            *cell = cell.toward(direction);
            Some(*cell)
        }))
    }

    /// The steps as `U`, `R`, `D` and `L`. In a maze with diagonals or jumps they have spaces between: `UR R D`.
    pub fn moves(&self) -> String {
        if self.is_spaced {
            return self
                .steps
                .iter()
                .map(|direction| direction.letters())
                .collect::<Vec<_>>()
                .join(" ");
        }
        self.steps
            .iter()
            .map(|direction| direction.letter())
            .collect()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start)?;
        self.cells()
            .skip(1)
            .try_for_each(|cell| write!(f, " {cell}"))
    }
}
