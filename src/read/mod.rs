//! Text to [`Maze`].
//!
//! There is no standard maze file, and a reader that guesses misreads many without a word. So this
//! one reads what is certain, and otherwise names the settings that it needs. Every form is first
//! reduced to a grid of symbols; walls and ends are then decided once, for all forms.

pub(crate) mod alphabet;
mod blanks;
mod ends;
pub(crate) mod files;
mod frame;
mod layout;
mod lexer;
mod line_kinds;
mod literal;
mod settings;
mod source;
mod symbols;
mod text;
mod thin;
mod toml_maze;
mod walls;

use std::fmt;
use std::str::FromStr;

pub use settings::{Encoding, End, InvalidSetting, LineRange, Settings};
pub(crate) use settings::{TextList, WithSettings};
use source::{Admit, Source, split_lines};
pub(crate) use toml_maze::{Expect, read_toml};

use crate::diagnostic::Diagnostic;
use crate::maze::{InvalidMaze, Maze};

/// How a maze was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Characters,
    Separated,
    Literal,
    ThinWalls,
    /// TOML's `size` and `walls`.
    Room,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Characters => "characters",
            Self::Separated => "separated cells",
            Self::Literal => "array literal",
            Self::ThinWalls => "thin walls",
            Self::Room => "room with a list of walls",
        })
    }
}

/// A maze, with what else its file said.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) maze: Maze,
    pub(crate) form: Form,
    /// The symbols that were read as walls.
    pub(crate) walls: Vec<String>,
    pub(crate) title: Option<String>,
    pub(crate) expect: Expect,
    /// A TOML maze's `grid`, where that is text.
    pub(crate) drawing: Option<String>,
}

impl Reading {
    fn new(maze: Maze, form: Form, walls: Vec<String>) -> Self {
        Self { maze, form, walls, title: None, expect: Expect::default(), drawing: None }
    }
}

/// The settings that outrank a maze's own markers, and those that yield to them.
#[derive(Default)]
struct Rules {
    given: Settings,
    folder: Settings,
}

impl Rules {
    fn lines(&self) -> Option<LineRange> {
        self.given.lines.or(self.folder.lines)
    }

    fn symbols(&self) -> impl Iterator<Item = &str> {
        self.given.symbols().chain(self.folder.symbols())
    }

    fn given_end_symbols(&self) -> impl Iterator<Item = &str> {
        self.given.symbols().skip(self.given.wall.len())
    }

    fn end_symbols(&self) -> impl Iterator<Item = &str> {
        self.given_end_symbols().chain(self.folder.symbols().skip(self.folder.wall.len()))
    }
}

/// Reads a text maze. `flags` outrank its own markers, which outrank `folder`.
pub(crate) fn read_text(
    text: &str,
    flags: &Settings,
    folder: &Settings,
    admit: Admit<'_>,
) -> Result<Reading, Diagnostic> {
    text::read(Source { text, admit }, text, &Rules { given: flags.clone(), folder: folder.clone() })
}

/// Whether a line of `text` sets one of the keys of a TOML maze.
pub(crate) fn has_maze_keys(text: &str) -> bool {
    let key = |line| str::split_once(line, '=').map(|(key, _)| key.trim());
    split_lines(text).filter_map(key).any(|key| toml_maze::MAZE_KEYS.contains(&key))
}

/// Whether `text` is writing, with nothing in it that may be a maze.
pub(crate) fn is_prose(text: &str) -> bool {
    matches!(literal::Literal::find(Source::unlimited(text), text), Ok(None))
        && line_kinds::is_prose(&split_lines(text).take(100_000).collect::<Vec<_>>())
}

impl From<InvalidMaze> for Diagnostic {
    fn from(error: InvalidMaze) -> Self {
        Self::new(error.to_string(), "correct the maze")
    }
}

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
        Ok(read_text(text.trim_start_matches('\u{feff}'), settings, &Settings::default(), &|_| Ok(()))?.maze)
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
        Ok(read_toml(text, settings, &Settings::default(), &|_| Ok(()))?.maze)
    }
}

impl FromStr for Maze {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text, &Settings::default())
    }
}
