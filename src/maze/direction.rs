//! The ways that a step can go.

use strum::VariantArray;

use Direction::{East, North, South, West};

/// The way that one step goes. All but the first four need other [`Moves`](crate::Moves) than the default.
///
/// ```
/// use mazekit::Direction;
///
/// assert_eq!(Direction::North.opposite(), Direction::South);
/// assert_eq!(Direction::East.letter(), 'R');
/// assert_eq!(Direction::SouthWest.letters(), "DL");
/// assert_eq!(Direction::East.to_string(), "east");
/// ```
// They come in fours, each a quarter turn from the last, so the low two bits of the number are the turn.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::FromRepr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Direction {
    /// Up a row.
    North,
    /// Right a column.
    East,
    /// Down a row.
    South,
    /// Left a column.
    West,
    /// Up and right.
    NorthEast,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
    /// Up and left.
    NorthWest,
    /// A knight's jump: two up, one right.
    NorthNorthEast,
    /// A knight's jump: one down, two right.
    EastSouthEast,
    /// A knight's jump: two down, one left.
    SouthSouthWest,
    /// A knight's jump: one up, two left.
    WestNorthWest,
    /// A knight's jump: one up, two right.
    EastNorthEast,
    /// A knight's jump: two down, one right.
    SouthSouthEast,
    /// A knight's jump: one down, two left.
    WestSouthWest,
    /// A knight's jump: two up, one left.
    NorthNorthWest,
}

impl Direction {
    /// The four sides of a cell, clockwise from north.
    pub const ALL: [Self; 4] = [North, East, South, West];

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::numbered(self as usize ^ 2)
    }

    /// `U`, `R`, `D` or `L`; `?` for a step that takes several [`letters`](Self::letters).
    pub const fn letter(self) -> char {
        b"URDL????????????"[self as usize] as char
    }

    /// `U`, `R`, `D` or `L` for each row and column that it moves: `UR` is a diagonal, and `UUR` a knight's jump.
    pub const fn letters(self) -> &'static str {
        [
            "U", "R", "D", "L", "UR", "DR", "DL", "UL", "UUR", "DRR", "DDL", "ULL", "URR", "DDR",
            "DLL", "UUL",
        ][self as usize]
    }

    /// `N`, `NE`, `NNE` and so on.
    pub(crate) const fn compass_point(self) -> &'static str {
        [
            "N", "E", "S", "W", "NE", "SE", "SW", "NW", "NNE", "ESE", "SSW", "WNW", "ENE", "SSE",
            "WSW", "NNW",
        ][self as usize]
    }

    /// The direction that the low four bits name.
    pub(crate) const fn numbered(number: usize) -> Self {
        Self::from_repr(number & 15).expect("there are sixteen")
    }

    /// The side that the low two bits name.
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self::numbered(bits as usize & 3)
    }

    pub(crate) const fn is_side(self) -> bool {
        (self as u8) < 4
    }

    pub(crate) const fn is_diagonal(self) -> bool {
        self as u8 / 4 == 1
    }

    /// A side's place in [`Self::ALL`], in a form that spares an array of four its bounds check.
    pub(crate) const fn side(self) -> usize {
        self as usize & 3
    }

    /// A side's passage bit in a cell's byte.
    pub(crate) const fn bit(self) -> u8 {
        1 << self.side()
    }

    /// Rows down and columns right.
    pub(crate) const fn delta(self) -> (isize, isize) {
        const DOWN: [isize; 16] = [-1, 0, 1, 0, -1, 1, 1, -1, -2, 1, 2, -1, -1, 2, 1, -2];
        const RIGHT: [isize; 16] = [0, 1, 0, -1, 1, 1, -1, -1, 1, 2, -1, -2, 2, 1, -2, -1];
        (DOWN[self as usize], RIGHT[self as usize])
    }

    /// A table with an entry for every direction.
    pub(crate) fn table<T>(entry: impl FnMut(Self) -> T) -> [T; 16] {
        std::array::from_fn(|number| Self::VARIANTS[number]).map(entry)
    }
}
