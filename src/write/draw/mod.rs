//! A maze as text or as a picture. Nothing here knows what a route or a mark stands for.

#[cfg(feature = "image")]
mod png;
mod reach;
mod rule_glyphs;
mod rule_shapes;
mod squares;
mod svg;
mod terminal;

use std::fmt;

#[cfg(feature = "cli")]
pub(crate) use png::png;
pub(crate) use reach::reach;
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
        Shown::path_or_nothing(path).draw(self, svg)
    }

    /// The same as a PNG file.
    ///
    /// ```
    /// use mazekit::Maze;
    ///
    /// let maze: Maze = "S.\n#E".parse()?;
    /// assert!(maze.to_png(None).starts_with(b"\x89PNG"));
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    #[cfg(feature = "image")]
    pub fn to_png(&self, path: Option<&Path>) -> Vec<u8> {
        Shown::path_or_nothing(path).draw(self, png::png)
    }
}

/// What a picture shows besides the walls and the ends.
#[derive(Clone, Copy)]
pub(crate) enum Shown<'a> {
    Nothing,
    Path(&'a Path),
    /// How far the start reaches.
    Reach,
}

impl<'a> Shown<'a> {
    fn path_or_nothing(path: Option<&'a Path>) -> Self {
        path.map_or(Self::Nothing, Self::Path)
    }

    /// For the result of a search.
    pub(crate) fn path_or_reach(path: Option<&'a Path>) -> Self {
        path.map_or(Self::Reach, Self::Path)
    }

    pub(crate) fn draw<T>(self, maze: &Maze, format: fn(&Maze, &Overlay<'_>) -> T) -> T {
        let (route, shaded): (Vec<Cell>, _) = match self {
            Self::Nothing => (Vec::new(), Vec::new()),
            Self::Path(path) => (path.cells().collect(), Vec::new()),
            Self::Reach => (Vec::new(), reach(maze)),
        };
        format(maze, &Overlay { route: &route, shaded: &shaded, fault: None })
    }
}

/// The maze as a file that mazekit reads: `#`, `.`, `S` and `E`, or thin walls.
///
/// A start that is also an exit shows as `S` alone, and an end on a wall as that wall. Rules are not written.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&source(self))
    }
}
