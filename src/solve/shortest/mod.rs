//! The shortest path that a textbook queue search finds.
//!
//! A queue holds each level in the order of the paths that lead to its cells. So of all shortest
//! paths it finds the one that comes first when paths are compared step by step in the given order,
//! and any search for that path will do. Two quicker ones are tried before the queue itself: a
//! [`mod@walk`] that never turns away from the exit, and a search for paths with few [`detours`].
//!
//! A maze with rules goes to the general searches in [`states`], which find that same path.

mod detours;
mod queue;
mod walk;

use walk::walk;

use super::states::{self, Among};
use crate::budget::{Budget, Meter, Stopped};
use crate::maze::{Maze, Order, Path};

impl Maze {
    /// A shortest path, or under costs a cheapest. Of several it is the first in this order, as a queue search finds.
    ///
    /// ```
    /// use mazekit::{Maze, Order};
    ///
    /// let maze: Maze = "S..\n.#.\n..E".parse()?;
    /// assert_eq!(maze.shortest_path(Order::NESW).unwrap().moves(), "RRDD");
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the maze's rules need more memory than the machine has. [`Self::shortest_path_within`] returns that as an
    /// error, and [`Self::parse`] gives no maze with that many cells to collect.
    pub fn shortest_path(&self, order: Order) -> Option<Path> {
        if !self.has_rules() {
            return self.shortest_plain_path(order);
        }
        let path = self.shortest_path_metered(order, Budget::unlimited().meter().with_all_memory());
        path.unwrap_or_else(|stopped| panic!("{stopped}"))
    }

    /// Like [`Self::shortest_path`], within a budget.
    ///
    /// ```
    /// use mazekit::{Budget, Maze, Order, Settings};
    ///
    /// let maze = Maze::parse("*.S..*", &Settings { collect: vec!["*".into()], ..Settings::default() })?;
    /// assert_eq!(maze.shortest_path_within(Order::NESW, &Budget::default())?.unwrap().moves(), "LLRRRRR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a maze with rules would take more than the budget, or that is cancelled.
    pub fn shortest_path_within(
        &self,
        order: Order,
        budget: &Budget,
    ) -> Result<Option<Path>, Stopped> {
        self.shortest_path_metered(order, budget.meter())
    }

    pub(crate) fn shortest_path_metered(
        &self,
        order: Order,
        meter: Meter<'_>,
    ) -> Result<Option<Path>, Stopped> {
        match self.has_rules() {
            true => states::first_path(self, order, Among::Cheapest, meter),
            false => Ok(self.shortest_plain_path(order)),
        }
    }

    fn shortest_plain_path(&self, order: Order) -> Option<Path> {
        let direct = match *self.exits() {
            [exit] if !self.is_open(exit) => return None,
            [exit] => walk(self, order, exit, 0, |_, _| true)
                .or_else(|| detours::search(self, order, exit)),
            _ => None,
        };
        Some(Path::new(
            self.start(),
            direct.or_else(|| queue::search(self, order))?,
        ))
    }
}
