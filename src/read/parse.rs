//! The library's calls for reading a maze from memory.

use std::str::FromStr;

use super::document::Document;
use super::memory::UNLIMITED;
use super::settings::{RankedSettings, Settings};
use super::suggest::reviewed;
use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::maze::Maze;

impl Maze {
    /// Reads a maze in any text form; see [`Settings`] for an example.
    ///
    /// Whatever could be read in two ways is an error that names the settings to give.
    ///
    /// ```
    /// use mazekit::{Maze, Settings};
    ///
    /// let error = Maze::parse("{{1,1,1,1}, {1,0,0,1}, {1,1,1,1}}", &Settings::default()).unwrap_err();
    /// assert_eq!(error.settings().collect::<Vec<_>>(), [("start", "1,1"), ("exit", "-2,-2")]);
    /// ```
    pub fn parse(text: &str, settings: &Settings) -> Result<Self, Diagnostic> {
        let text = text.trim_start_matches('\u{feff}');
        read(text.as_bytes(), Some(text), Some(false), settings)
    }

    /// Reads a file's bytes in any form: text, TOML, a micromouse `.maz`, or with the feature `image` an image.
    ///
    /// ```
    /// use mazekit::{Maze, Settings};
    ///
    /// let maze = Maze::parse_bytes(&std::fs::read("mazes/forms/gaps.txt")?, &Settings::default())?;
    /// assert_eq!((maze.rows(), maze.cols()), (7, 11));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, Diagnostic> {
        read(bytes, None, None, settings)
    }

    /// Reads a TOML maze.
    ///
    /// ```
    /// use mazekit::{Maze, Order, Settings};
    ///
    /// let text = "size = [5, 5]\nwalls = [[2, 2]]\nstart = [1, 1]\nexit = [3, 3]";
    /// assert_eq!(Maze::parse_toml(text, &Settings::default())?.paths(Order::ENWS).count(), 2);
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    pub fn parse_toml(text: &str, settings: &Settings) -> Result<Self, Diagnostic> {
        read(text.as_bytes(), Some(text), Some(true), settings)
    }
}

fn read(
    bytes: &[u8],
    text: Option<&str>,
    is_toml: Option<bool>,
    settings: &Settings,
) -> Result<Maze, Diagnostic> {
    let document = Document {
        bytes,
        text,
        is_toml,
        case: None,
        memory: UNLIMITED,
    };
    let settings = RankedSettings::only(settings);
    let maze = reviewed(document.read(settings), document, settings)?.maze;
    // The calls that take no budget have no way to refuse.
    if maze.has_rules() {
        maze.check_size_of_rules(Budget::unlimited().meter().with_all_memory())?;
    }
    Ok(maze)
}

impl FromStr for Maze {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text, &Settings::default())
    }
}
