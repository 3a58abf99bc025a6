//! The data model: a maze, its cells, and paths through it.
//!
//! A maze is one byte a cell. Each byte says which of the four steps out of the cell are allowed,
//! so block walls and thin walls look the same to a solver, and no step can leave the grid.

mod build;
mod cell;
mod direction;
mod grid;
mod path;
mod usage;

pub(crate) use build::checked_cell_count;
pub use build::{InvalidMaze, Tile};
pub use cell::Cell;
pub use direction::{Direction, InvalidOrder, Order};
pub use grid::Maze;
pub(crate) use grid::{EXIT, OPEN, PASSAGES, Strides, WallStyle};
pub use path::Path;
pub use usage::Usage;
