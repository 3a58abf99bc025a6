//! Files and folders to mazes.

mod contents;
mod folder_settings;
mod glob;
pub(crate) mod limited;
mod maze_file;
mod names;
mod other_files;
mod search;

pub(crate) use contents::{LoadError, Loaded};
pub(crate) use folder_settings::SETTINGS_FILE;
pub(crate) use glob::Glob;
pub(crate) use maze_file::{MazeFile, load_one};
pub use search::Inputs;
pub(crate) use search::{FileList, find};
