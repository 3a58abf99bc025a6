//! What to find in a maze, and how much of it to list.

use std::str::FromStr;

use crate::maze::{Maze, Order, Path};
use crate::solve::Strategy;
use crate::write::listing::Format;

/// How many paths a listing holds.
///
/// ```
/// assert_eq!("all".parse(), Ok(mazekit::MaxPaths::All));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaxPaths {
    /// The first, and more up to 1,000 paths or the maze's share of 1 GiB, 16 MiB at most.
    #[default]
    Default,
    /// Up to this many. With 0 there are no listings.
    AtMost(u64),
    /// Every one.
    All,
}

/// Text that is not a [`MaxPaths`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number, or `all`")]
#[non_exhaustive]
pub struct InvalidMaxPaths;

impl std::fmt::Display for MaxPaths {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Default => f.write_str("default"),
            Self::AtMost(count) => count.fmt(f),
            Self::All => f.write_str("all"),
        }
    }
}

impl FromStr for MaxPaths {
    type Err = InvalidMaxPaths;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" { Ok(Self::All) } else { text.parse().map(Self::AtMost).or(Err(InvalidMaxPaths)) }
    }
}

/// What to find in each maze, and how to list it.
///
/// It will gain fields, so always fill it in from [`Method::new`]:
///
/// ```
/// use mazekit::{Format, Method, Strategy};
///
/// let method = Method { format: Some(Format::Moves), ..Method::new(Strategy::Shortest) };
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// What to find.
    pub strategy: Strategy,
    /// The order of directions; by default the strategy's own.
    pub order: Option<Order>,
    /// By default `grid` for `all`, and `coords` otherwise.
    pub format: Option<Format>,
    /// How many paths to list.
    pub max_paths: MaxPaths,
}

impl Method {
    /// A strategy with its defaults.
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, order: None, format: None, max_paths: MaxPaths::Default }
    }

    pub(crate) fn lists(&self) -> bool {
        self.strategy != Strategy::Count && self.max_paths != MaxPaths::AtMost(0)
    }

    pub(crate) fn order(&self) -> Order {
        self.order.unwrap_or(self.strategy.default_order())
    }

    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(if self.strategy == Strategy::All { Format::Grid } else { Format::Coords })
    }

    /// The one path that stands for a maze: the first under `first`, else a shortest.
    pub(crate) fn one_path(&self, maze: &Maze) -> Option<Path> {
        if self.strategy == Strategy::First { maze.first_path(self.order()) } else { maze.shortest_path(self.order()) }
    }
}
