//! Only paths of some lengths.

use std::fmt;
use std::ops::RangeInclusive;

/// The lengths of the paths that are wanted.
///
/// It narrows [`Maze::paths`](crate::Maze::paths), [`Maze::first_path`](crate::Maze::first_path) and
/// [`Maze::count_paths`](crate::Maze::count_paths). The shortest paths are still those of the whole maze.
///
/// ```
/// use mazekit::{Budget, Maze, Settings, Steps};
///
/// let settings = Settings { steps: Some(Steps::Between(5, 8)), ..Settings::default() };
/// let maze = Maze::parse("S..\n...\n..E", &settings)?;
/// assert_eq!(maze.count_paths(&Budget::default())?, 6u8.into());
/// assert_eq!("every-cell".parse(), Ok(Steps::EveryCell));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Steps {
    /// From so many steps to so many, both included.
    Between(usize, usize),
    /// Through every open cell.
    EveryCell,
}

impl Steps {
    /// The numbers of steps that it allows in a maze with so many open cells.
    pub(crate) fn range(self, open_count: usize) -> RangeInclusive<usize> {
        let most = open_count.saturating_sub(1);
        match self {
            Self::Between(from, to) => from..=to.min(most),
            Self::EveryCell => most..=most,
        }
    }
}

/// As the setting is written: `12`, `12-20` or `every-cell`.
impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Between(from, to) if from == to => write!(f, "{from}"),
            Self::Between(from, to) => write!(f, "{from}-{to}"),
            Self::EveryCell => f.write_str("every-cell"),
        }
    }
}
