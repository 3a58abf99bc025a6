//! The shortest path that a textbook queue search finds.
//!
//! A queue holds each level in the order of the paths that lead to its cells. So of all shortest
//! paths it finds the one that comes first when paths are compared step by step in the given order,
//! and any search for that path will do. Two quicker ones are tried before the queue itself: a
//! [`mod@walk`] that never turns away from the exit, and a search for paths with few [`detours`].

mod detours;
mod queue;
mod walk;

use walk::walk;

use crate::maze::{Maze, Order, Path};

impl Maze {
    /// A shortest path: of several, the one that a queue search finds with this order.
    ///
    /// ```
    /// use mazekit::{Maze, Order};
    ///
    /// let maze: Maze = "S..\n.#.\n..E".parse()?;
    /// assert_eq!(maze.shortest_path(Order::NESW).unwrap().moves(), "RRDD");
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    pub fn shortest_path(&self, order: Order) -> Option<Path> {
        let direct = match *self.exits() {
            [exit] if !self.is_open(exit) => return None,
            [exit] => walk(self, order, exit, 0, |_, _| true).or_else(|| detours::search(self, order, exit)),
            _ => None,
        };
        Some(Path::new(self.start(), direct.or_else(|| queue::search(self, order))?))
    }
}
