//! Files to [`Maze`](crate::Maze)s.
//!
//! There is no standard maze file, and a reader that guesses misreads many without a word. So this
//! one reads what is certain, and otherwise names the settings that it needs.
//!
//! ```text
//! files  ->  bytes  ->  forms  ->  a grid of symbols  ->  interpret  ->  a maze
//! ```
//!
//! A form knows only how its cells are written. Which symbols are walls, and where the ends are, is
//! decided once for all forms, in `interpret`. Where either can't go on, it names settings that may
//! help, and `suggest` tries them before they are offered.

// A module imports only from the groups above its own.
pub(crate) mod alphabet;
mod expected_cost;
mod memory;
mod reading;
pub(crate) mod settings;

mod grid;

mod interpret;
mod text;

mod forms;

mod scenario;
mod toml_maze;

mod document;

mod suggest;

pub(crate) mod files;
mod parse;

pub(crate) use reading::{Query, Reading};
pub use settings::{CellCost, Encoding, End, InvalidSetting, Layout, LineRange, Settings};
