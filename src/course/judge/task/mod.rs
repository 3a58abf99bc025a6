//! What an assignment may ask for. Each task is one file with a [`Definition`], named in [`Task::definition`].

mod all;
mod any;
mod case;
mod count;
mod definition;
mod first;
mod length;
mod shortest;

pub(super) use case::Case;
use definition::Definition;
#[cfg(feature = "cli")]
pub(crate) use definition::Handout;
pub(super) use definition::{Judgement, TaskSettings};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use crate::course::answer::{LengthUnit, Wanted};
use crate::course::faulty::{Bug, Faulty};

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
    EnumCount,
    VariantArray,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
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
    pub const EVERY: [Self; Self::COUNT] = *<Self as VariantArray>::VARIANTS
        .first_chunk()
        .expect("COUNT counts them");

    pub(crate) const fn definition(self) -> &'static Definition {
        match self {
            Self::Any => &any::DEFINITION,
            Self::First => &first::DEFINITION,
            Self::Shortest => &shortest::DEFINITION,
            Self::All => &all::DEFINITION,
            Self::Count => &count::DEFINITION,
            Self::Length => &length::DEFINITION,
        }
    }

    /// Its name in flags and files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it asks for, to follow "Find".
    pub const fn goal(self) -> &'static str {
        self.definition().goal
    }

    pub(crate) const fn wanted(self, unit: LengthUnit) -> Wanted {
        Wanted {
            kind: self.definition().kind,
            search: self.definition().search,
            unit,
        }
    }

    /// A solver for each variant of each bug that is wrong for the task.
    pub(crate) fn faulty_solvers(self) -> impl Iterator<Item = Faulty> {
        Faulty::every(Bug::wrong_for(self), self.definition().kind)
    }
}

impl Bug {
    /// The bugs that can give a wrong answer to this task.
    pub fn wrong_for(task: Task) -> impl Iterator<Item = Self> + Clone {
        task.definition().bugs.iter().copied().chain(Self::GENERAL)
    }
}
