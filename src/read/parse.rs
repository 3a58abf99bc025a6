//! The library's calls for reading a maze from a string.

use std::str::FromStr;

use super::forms::{self, Input};
use super::settings::{RankedSettings, Settings};
use super::text::Source;
use super::toml_maze;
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
        let source = Source::unlimited(text.trim_start_matches('\u{feff}'));
        Ok(forms::read(&Input::part(source, source.text, RankedSettings::only(settings)))?.maze)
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
        Ok(toml_maze::read(Source::unlimited(text), RankedSettings::only(settings))?.maze)
    }
}

impl FromStr for Maze {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text, &Settings::default())
    }
}
