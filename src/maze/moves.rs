//! The sets of steps that a maze can allow.

use super::direction::Direction::{self, *};

/// The steps that a path may take.
///
/// ```
/// use mazekit::{Maze, Moves, Order, Settings};
///
/// let settings = Settings { moves: Some(Moves::Eight), ..Settings::default() };
/// let maze = Maze::parse("S#.\n#.E", &settings)?;
/// assert_eq!(maze.shortest_path(Order::NESW).unwrap().moves(), "DR R");
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Moves {
    /// Up, right, down and left.
    #[default]
    #[strum(serialize = "4")]
    Four,
    /// Diagonals too, even between two walls. Each is one step.
    #[strum(serialize = "8")]
    Eight,
    /// Diagonals too, where both cells beside the step are open. Each costs the square root of 2.
    Octile,
    /// Only right and down.
    RightDown,
    /// A knight's jumps, over anything.
    Knight,
}

impl Moves {
    /// Its steps, clockwise from north.
    pub const fn directions(self) -> &'static [Direction] {
        match self {
            Self::Four => &Direction::ALL,
            Self::Eight | Self::Octile => &[
                North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest,
            ],
            Self::RightDown => &[East, South],
            Self::Knight => &[
                NorthNorthEast,
                EastNorthEast,
                EastSouthEast,
                SouthSouthEast,
                SouthSouthWest,
                WestSouthWest,
                WestNorthWest,
                NorthNorthWest,
            ],
        }
    }

    /// Whether every step crosses one side of a cell, and so is written with one letter.
    pub(crate) const fn are_straight(self) -> bool {
        matches!(self, Self::Four | Self::RightDown)
    }
}
