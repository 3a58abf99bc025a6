//! The settings, and how each is written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use crate::diagnostic::Diagnostic;
use crate::maze::Cell;

/// How to read a maze where its text alone is not enough.
///
/// ```
/// use mazekit::{Cell, Maze, Settings};
///
/// let settings = Settings {
///     wall: vec!["0".into()],
///     start: Some("0,0".parse()?),
///     exit: Some("-1,-1".parse()?),
///     ..Settings::default()
/// };
/// let maze = Maze::parse("1 1 0\n0 1 1", &settings)?;
/// assert_eq!(maze.exits(), [Cell::new(1, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The wall symbols. If there are any, every other symbol is floor.
    pub wall: Vec<String>,
    /// The start.
    pub start: Option<End>,
    /// The exit, or the symbol of several.
    pub exit: Option<End>,
    /// The lines that hold the grid.
    pub lines: Option<LineRange>,
    /// The encoding of a file that is not Unicode.
    pub encoding: Option<Encoding>,
}

impl Settings {
    /// These settings, with `weaker` ones where these are silent.
    pub(crate) fn or(&self, weaker: &Self) -> Self {
        Self {
            wall: if self.wall.is_empty() { &weaker.wall } else { &self.wall }.clone(),
            start: self.start.clone().or_else(|| weaker.start.clone()),
            exit: self.exit.clone().or_else(|| weaker.exit.clone()),
            lines: self.lines.or(weaker.lines),
            encoding: self.encoding.or(weaker.encoding),
        }
    }

    pub(in crate::read) fn ends(&self) -> impl Iterator<Item = &End> {
        self.start.iter().chain(&self.exit)
    }
}

/// A value that is not valid for its setting.
///
/// ```
/// assert!("9-3".parse::<mazekit::LineRange>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct InvalidSetting(&'static str);

/// Where the start or the exit is.
///
/// ```
/// use mazekit::End;
///
/// assert_eq!("-2,-2".parse(), Ok(End::At { row: -2, col: -2 }));
/// assert_eq!("@".parse(), Ok(End::Symbol("@".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// Wherever this symbol stands.
    Symbol(String),
    /// At this cell. Negative numbers count from the bottom or right: -1 is the last.
    At {
        /// The row.
        row: i64,
        /// The column.
        col: i64,
    },
}

impl End {
    pub(in crate::read) fn symbol(&self) -> Option<&str> {
        match self {
            Self::Symbol(symbol) => Some(symbol),
            Self::At { .. } => None,
        }
    }
}

impl FromStr for End {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let invalid = InvalidSetting("a symbol, or row,col such as 1,1 or -2,-2");
        match text.trim_matches(['(', ')']).split_once(',') {
            Some((row, col)) => match (row.trim().parse(), col.trim().parse()) {
                (Ok(row), Ok(col)) => Ok(Self::At { row, col }),
                _ if text == "," => Ok(Self::Symbol(text.to_owned())),
                _ => Err(invalid),
            },
            None if text.is_empty() => Err(invalid),
            None => Ok(Self::Symbol(text.to_owned())),
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(symbol) => f.write_str(symbol),
            Self::At { row, col } => write!(f, "{row},{col}"),
        }
    }
}

/// The cell that a setting names, counting negative numbers from the far side.
pub(in crate::read) fn cell_at(
    what: &str,
    (row, col): (i64, i64),
    (rows, cols): (usize, usize),
) -> Result<Cell, Diagnostic> {
    let resolve =
        |at: i64, len: usize| usize::try_from(if at < 0 { at + len as i64 } else { at }).ok().filter(|&at| at < len);
    resolve(row, rows).zip(resolve(col, cols)).map(|(row, col)| Cell::new(row, col)).ok_or_else(|| {
        let cause = format!("the {what} ({row},{col}) is outside the {rows} x {cols} grid");
        Diagnostic::new(cause, format!("rows count from 0 to {} and columns from 0 to {}", rows - 1, cols - 1))
    })
}

/// Lines of a file, counted from 1: `FROM-TO`, or `FROM-` for the rest.
///
/// ```
/// use mazekit::{Maze, Settings};
///
/// let settings = Settings { lines: Some("2-".parse()?), ..Settings::default() };
/// assert_eq!(Maze::parse("7 7 7\nS.E", &settings)?.rows(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineRange {
    pub(in crate::read) from: usize,
    pub(in crate::read) to: Option<usize>,
}

impl FromStr for LineRange {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let (from, to) = text.split_once('-').unwrap_or((text, ""));
        let to = Some(to.trim()).filter(|to| !to.is_empty()).map(str::parse).transpose();
        match (from.trim().parse(), to) {
            (Ok(from @ 1..), Ok(to)) if to.is_none_or(|to| to >= from) => Ok(Self { from, to }),
            _ => Err(InvalidSetting("FROM-TO or FROM-, counted from 1, such as 2-11")),
        }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-", self.from)?;
        self.to.map_or(Ok(()), |to| write!(f, "{to}"))
    }
}

/// A text encoding, by any of its usual names.
///
/// ```
/// assert_eq!("gb2312".parse::<mazekit::Encoding>(), "GBK".parse());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = InvalidSetting;

    fn from_str(label: &str) -> Result<Self, InvalidSetting> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or(InvalidSetting("an encoding such as windows-1252, gbk, shift_jis or utf-16le"))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// A TOML value that is text, a number, or a list of those.
#[derive(Debug)]
pub(crate) struct TextList(Vec<String>);

impl TextList {
    pub(crate) fn into_vec(self) -> Vec<String> {
        self.0
    }
}

impl<'de> Deserialize<'de> for TextList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = |value| match value {
            toml::Value::String(text) => Ok(text),
            toml::Value::Integer(number) => Ok(number.to_string()),
            _ => Err(de::Error::custom("expected text in quotes, a whole number, or a list of those")),
        };
        match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(values) => values.into_iter().map(word).collect(),
            value => Ok(vec![word(value)?]),
        }
        .map(Self)
    }
}

/// A TOML value that is parsed like its flag, a list standing for its items joined by commas.
#[derive(Debug)]
pub(crate) struct AsFlag<T>(pub(crate) T);

impl<'de, T: FromStr<Err = InvalidSetting>> Deserialize<'de> for AsFlag<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TextList::deserialize(deserializer)?.0.join(",").parse().map(Self).map_err(de::Error::custom)
    }
}
