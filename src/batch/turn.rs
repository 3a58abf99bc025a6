//! How mazes share the machine.
//!
//! First every file gets one thread and an equal share of the memory. What needs more, a hard count
//! or a huge maze, is put off and then done alone, so that no maze's limits depend on its neighbours.

use crate::budget::{Budget, Meter, Stopped};
use crate::diagnostic::Diagnostic;
use crate::read::files::{LoadError, MazeFile};
use crate::read::{Reading, Settings};

/// The number of mazes that are being worked on at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn(usize);

/// Why a turn gave no maze.
pub(super) enum Unread {
    NotAMaze,
    Bad(Diagnostic),
    /// It may fit in a turn of its own.
    PutOff,
    /// It does not fit even then.
    TooLarge(Stopped),
}

impl Turn {
    pub(super) const ALONE: Self = Self(1);

    pub(super) fn among(file_count: usize) -> Self {
        Self(file_count.min(rayon::current_num_threads()))
    }

    /// Starts a maze's clock.
    pub(super) fn meter(self, budget: &Budget) -> Meter<'_> {
        budget.meter().shared_by(self.0)
    }

    /// A maze that is alone is read if the machine has room, since a limit still leaves it a shortest path.
    pub(super) fn read(self, file: &MazeFile, flags: &Settings, budget: &Budget) -> Result<Reading, Unread> {
        let room = if self == Self::ALONE { budget.meter().with_all_memory() } else { self.meter(budget) };
        file.load_within(flags, room).map(|loaded| loaded.into_reading()).map_err(|unloaded| match unloaded {
            LoadError::NotAMaze => Unread::NotAMaze,
            LoadError::Bad(diagnostic) => Unread::Bad(diagnostic),
            LoadError::Stopped(stopped) if self == Self::ALONE => Unread::TooLarge(stopped),
            LoadError::Stopped(_) => Unread::PutOff,
        })
    }
}
