//! What an assignment asks for.

use serde::{Deserialize, Serialize};

/// What a student is asked to find.
///
/// ```
/// use mazekit::Task;
///
/// assert_eq!("shortest".parse(), Ok(Task::Shortest));
/// assert_eq!(Task::All.to_string(), "all");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Task {
    /// Any path.
    Any,
    /// The first path of a depth-first search.
    First,
    /// Any shortest path.
    Shortest,
    /// Every path once, in any order.
    All,
    /// The number of paths.
    Count,
    /// The length of a shortest path.
    Length,
}

impl Task {
    /// Every task.
    pub const EVERY: [Self; 6] = [Self::Any, Self::First, Self::Shortest, Self::All, Self::Count, Self::Length];

    /// Its name in flags and files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it asks for, to follow "Find".
    pub const fn goal(self) -> &'static str {
        match self {
            Self::Any => "a path from the start to the exit",
            Self::First => "the first path of a depth-first search",
            Self::Shortest => "a shortest path",
            Self::All => "every path, once each",
            Self::Count => "the number of paths",
            Self::Length => "the length of a shortest path",
        }
    }

    pub(crate) const fn wants_number(self) -> bool {
        matches!(self, Self::Count | Self::Length)
    }

    pub(crate) const fn covers_every_path(self) -> bool {
        matches!(self, Self::All | Self::Count)
    }
}

/// What the length of a path is counted in.
///
/// ```
/// assert_eq!(mazekit::LengthUnit::default(), mazekit::LengthUnit::Steps);
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum LengthUnit {
    /// Moves from cell to cell.
    #[default]
    Steps,
    /// Cells, start and exit included: one more than the steps.
    Cells,
}

impl LengthUnit {
    pub(crate) const fn measure(self, step_count: usize) -> usize {
        step_count + self as usize
    }

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Steps => Self::Cells,
            Self::Cells => Self::Steps,
        }
    }

    pub(crate) const fn noun(self) -> &'static str {
        ["step", "cell"][self as usize]
    }
}
