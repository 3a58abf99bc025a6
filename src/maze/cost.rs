//! What a path costs.

use std::fmt;

/// What a straight step and a diagonal one weigh under octile moves.
///
/// Their ratio is a convergent of the square root of 2. So sums of them are equal, or less, exactly when the true
/// costs are, as long as those stay below [`MAX_OCTILE_COST`]; and searches need no floating point.
pub(crate) const STRAIGHT_WEIGHT: u64 = 1_311_738_121;
pub(crate) const DIAGONAL_WEIGHT: u64 = 1_855_077_841;
pub(crate) const MAX_OCTILE_COST: u64 = 1_300_000_000;

/// What a path costs: a whole number, and under octile moves a multiple of the square root of 2 as well.
///
/// It displays as a whole number if it is one, and otherwise to eight decimals.
///
/// ```
/// use mazekit::{Maze, Moves, Order, Settings};
///
/// let maze = Maze::parse("S..\n..E", &Settings { moves: Some(Moves::Octile), ..Settings::default() })?;
/// let cost = maze.cost_of(&maze.shortest_path(Order::NESW).unwrap());
/// assert_eq!((cost.straight, cost.diagonal), (1, 1));
/// assert_eq!(cost.to_string(), "2.41421356");
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// The whole number.
    pub straight: u64,
    /// How many times the square root of 2 is added.
    pub diagonal: u64,
}

impl Cost {
    /// The sum of the two parts.
    pub fn to_f64(self) -> f64 {
        self.straight as f64 + self.diagonal as f64 * std::f64::consts::SQRT_2
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.diagonal == 0 {
            write!(f, "{}", self.straight)
        } else {
            write!(f, "{:.8}", self.to_f64())
        }
    }
}
