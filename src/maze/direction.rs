//! The four directions, and the orders in which a search tries them.

use std::fmt;
use std::str::FromStr;

use Direction::{East, North, South, West};

/// The way that one step goes.
///
/// ```
/// use mazekit::Direction;
///
/// assert_eq!(Direction::North.opposite(), Direction::South);
/// assert_eq!(Direction::East.letter(), 'R');
/// assert_eq!(Direction::East.to_string(), "east");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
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
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [North, East, South, West];

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as u8 + 2)
    }

    /// `U`, `R`, `D` or `L`.
    pub const fn letter(self) -> char {
        b"URDL"[self as usize] as char
    }

    /// `N`, `E`, `S` or `W`.
    pub(crate) const fn compass_letter(self) -> char {
        b"NESW"[self as usize] as char
    }

    /// The direction that the low two bits name.
    pub(crate) const fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => North,
            1 => East,
            2 => South,
            _ => West,
        }
    }

    /// This direction's passage bit in a cell's byte.
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Rows down and columns right.
    pub(crate) const fn delta(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

/// The order in which a search tries the directions: an arrangement of `NESW` or of `URDL`.
///
/// ```
/// use mazekit::Order;
///
/// assert_eq!("ruld".parse::<Order>()?, Order::ENWS);
/// assert_eq!(Order::all().count(), 24);
/// # Ok::<(), mazekit::InvalidOrder>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Direction; 4]);

impl Order {
    /// North, east, south, west.
    pub const NESW: Self = Self([North, East, South, West]);
    /// East, north, west, south.
    pub const ENWS: Self = Self([East, North, West, South]);

    /// The directions, first choice first.
    pub const fn directions(self) -> [Direction; 4] {
        self.0
    }

    /// All 24 orders.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter_map(|code| Self::new([6, 4, 2, 0].map(|shift| Direction::from_bits(code >> shift))))
    }

    fn new(directions: [Direction; 4]) -> Option<Self> {
        Direction::ALL.iter().all(|direction| directions.contains(direction)).then_some(Self(directions))
    }

    /// For each set of passage bits, the first direction of this order that it allows.
    pub(crate) fn first_choices(self) -> [Option<Direction>; 16] {
        std::array::from_fn(|passages| self.0.into_iter().find(|direction| passages as u8 & direction.bit() != 0))
    }
}

/// Text that is not an [`Order`].
///
/// ```
/// assert!("NNEW".parse::<mazekit::Order>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an order has each of the letters NESW, or each of URDL, once")]
pub struct InvalidOrder;

impl FromStr for Order {
    type Err = InvalidOrder;

    fn from_str(text: &str) -> Result<Self, InvalidOrder> {
        let spells = |order: Self, letter: fn(Direction) -> char| {
            text.chars().map(|c| c.to_ascii_uppercase()).eq(order.0.map(letter))
        };
        Self::all()
            .find(|&order| spells(order, Direction::compass_letter) || spells(order, Direction::letter))
            .ok_or(InvalidOrder)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| write!(f, "{}", direction.compass_letter()))
    }
}
