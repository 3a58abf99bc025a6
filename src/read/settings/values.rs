//! The plainer settings' values, and how each is written.

use std::fmt;
use std::str::FromStr;

use crate::maze::{Moves, Steps};
use serde::{Deserialize, Deserializer, de};

/// A value that is not valid for its setting.
///
/// ```
/// assert!("9-3".parse::<mazekit::LineRange>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct InvalidSetting(pub(super) &'static str);

/// Whether a symbol as it was typed is this one. An emoji may have a mark of style, and a colour capitals.
pub(super) fn is_same_symbol(typed: &str, symbol: &str) -> bool {
    let is_colour = symbol.len() > 1 && symbol.starts_with('#');
    typed.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) == symbol
        || (is_colour && typed.eq_ignore_ascii_case(symbol))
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
        let to = Some(to.trim())
            .filter(|to| !to.is_empty())
            .map(str::parse)
            .transpose();
        match (from.trim().parse(), to) {
            (Ok(from @ 1..), Ok(to)) if to.is_none_or(|to| to >= from) => Ok(Self { from, to }),
            _ => Err(InvalidSetting(
                "FROM-TO or FROM-, counted from 1, such as 2-11",
            )),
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
            .ok_or(InvalidSetting(
                "an encoding such as windows-1252, gbk, shift_jis or utf-16le",
            ))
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
            _ => Err(de::Error::custom(
                "expected text in quotes, a whole number, or a list of those",
            )),
        };
        match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(values) => values.into_iter().map(word).collect(),
            value => Ok(vec![word(value)?]),
        }
        .map(Self)
    }
}

/// The key `moves`, which may be a number or a name.
pub(in crate::read) struct MovesKey(pub(in crate::read) Moves);

impl FromStr for MovesKey {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        text.parse()
            .map(Self)
            .or(Err(InvalidSetting("4, 8, octile, right-down or knight")))
    }
}

impl FromStr for Steps {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let (from, to) = text.split_once('-').unwrap_or((text, text));
        match (from.trim().parse(), to.trim().parse()) {
            _ if text == "every-cell" => Ok(Self::EveryCell),
            (Ok(from), Ok(to)) if from <= to => Ok(Self::Between(from, to)),
            _ => Err(InvalidSetting(
                "a number of steps, a rising range such as 20-30, or every-cell",
            )),
        }
    }
}

/// A TOML value that is parsed like its flag, a list standing for its items joined by commas.
#[derive(Debug)]
pub(crate) struct AsFlag<T>(pub(crate) T);

impl<'de, T: FromStr<Err = InvalidSetting>> Deserialize<'de> for AsFlag<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TextList::deserialize(deserializer)?
            .0
            .join(",")
            .parse()
            .map(Self)
            .map_err(de::Error::custom)
    }
}
