//! A maze as text or as a picture. Nothing here knows what a route or a mark stands for.

mod squares;
mod svg;
mod terminal;

use std::fmt;

pub(crate) use squares::{Squares, source};
pub(crate) use svg::{Overlay, svg};
pub(crate) use terminal::{Screen, picture};

use crate::maze::{Cell, Maze, Path};

impl Maze {
    /// A picture of the maze, and of a path through it if one is given.
    ///
    /// ```
    /// use mazekit::{Maze, Order};
    ///
    /// let maze: Maze = "S.\n#E".parse()?;
    /// assert!(maze.to_svg(maze.shortest_path(Order::NESW).as_ref()).starts_with("<svg"));
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    pub fn to_svg(&self, path: Option<&Path>) -> String {
        let route: Vec<Cell> = path.iter().flat_map(|path| path.cells()).collect();
        svg(self, &Overlay { route: &route, ..Overlay::default() })
    }
}

/// The maze as a file that mazekit reads: `#`, `.`, `S` and `E`, or thin walls.
///
/// A start that is also an exit shows as `S` alone.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&source(self))
    }
}
