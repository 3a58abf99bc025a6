//! Every shortest path, and how many there are.

use num_bigint::BigUint;

use super::all::Paths;
use super::states::{self, Among};
use crate::budget::{Budget, Meter, Stopped};
use crate::maze::{Maze, Order};

impl Maze {
    /// Every shortest path, or under costs every cheapest, lazily and sorted step by step in this order.
    ///
    /// ```
    /// use mazekit::{Budget, Maze, Order};
    ///
    /// let maze: Maze = "S..\n..E".parse()?;
    /// let moves: Vec<String> = maze.shortest_paths(Order::NESW, &Budget::default())?.map(|it| it.moves()).collect();
    /// assert_eq!(moves, ["RRD", "RDR", "DRR"]);
    /// assert_eq!(maze.count_shortest_paths(&Budget::default())?, 3u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If finding out which steps they take needs more than the budget.
    pub fn shortest_paths(&self, order: Order, budget: &Budget) -> Result<Paths, Stopped> {
        Paths::among(self, order, Among::Cheapest, budget.meter())
    }

    /// The exact number of [shortest paths](Self::shortest_paths), without listing them.
    ///
    /// # Errors
    ///
    /// If the budget runs out, would run out, or is cancelled.
    pub fn count_shortest_paths(&self, budget: &Budget) -> Result<BigUint, Stopped> {
        count_shortest(self, budget.meter())
    }
}

pub(crate) fn count_shortest(maze: &Maze, meter: Meter<'_>) -> Result<BigUint, Stopped> {
    Ok(states::count(maze, Among::Cheapest, false, meter)?.expect("only a quick count gives up"))
}

/// `None` if that takes more than a pass over the states.
pub(crate) fn quick_count_shortest(maze: &Maze, meter: Meter<'_>) -> Option<BigUint> {
    states::count(maze, Among::Cheapest, true, meter)
        .ok()
        .flatten()
}
