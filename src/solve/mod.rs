//! The four strategies. Solvers yield paths and counts, and never print.

mod all;
pub(crate) mod count;
mod first;
pub(crate) mod graph;
mod shortest;

pub use all::Paths;
pub use count::LongestPath;

use crate::maze::Order;

/// What to find out about a maze.
///
/// ```
/// use mazekit::{Order, Strategy};
///
/// assert_eq!("all".parse::<Strategy>().map(Strategy::default_order), Ok(Order::ENWS));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Every path, and their exact number even where the listing is cut short.
    All,
    /// The first path of a depth-first search.
    First,
    /// A shortest path.
    Shortest,
    /// The exact number of paths.
    Count,
}

impl Strategy {
    /// The order that the textbook program for this strategy uses.
    pub fn default_order(self) -> Order {
        if self == Self::All { Order::ENWS } else { Order::NESW }
    }
}
