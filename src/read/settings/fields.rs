//! The reading settings as a whole.

use super::end::End;
use super::layout::Layout;
use super::values::{Encoding, InvalidSetting, LineRange};
use crate::diagnostic::{Diagnostic, ErrorKind};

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
    /// The exit or exits.
    pub exit: Option<End>,
    /// The lines that hold the grid.
    pub lines: Option<LineRange>,
    /// The encoding of a file that is not Unicode.
    pub encoding: Option<Encoding>,
    /// How the file is written, where numbers give its size, its ends or its walls.
    pub layout: Option<Layout>,
    /// Whether a start or exit on a wall means that there is no path. Otherwise it is an error.
    pub blocked_ends: bool,
}

impl Settings {
    /// Sets one setting by its key in `mazekit.toml`, from text. Each `wall` adds to those before it.
    ///
    /// ```
    /// use mazekit::{Maze, Settings};
    ///
    /// let text = "0 0 1\n1 0 0";
    /// let mut settings = Settings::default();
    /// for (key, value) in Maze::parse(text, &settings).unwrap_err().settings() {
    ///     settings.set(key, value)?;
    /// }
    /// assert_eq!(Maze::parse(text, &settings)?.to_string(), "S.#\n#.E\n");
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Diagnostic> {
        let invalid = |error: InvalidSetting| {
            Diagnostic::new(format!("can't set `{key}` to '{value}'"), error.to_string())
                .of_kind(ErrorKind::InvalidOption)
        };
        match key {
            "wall" => self.wall.push(value.to_owned()),
            "start" => self.start = Some(value.parse().map_err(invalid)?),
            "exit" => self.exit = Some(value.parse().map_err(invalid)?),
            "lines" => self.lines = Some(value.parse().map_err(invalid)?),
            "encoding" => self.encoding = Some(value.parse().map_err(invalid)?),
            "layout" => self.layout = Some(value.parse()?),
            "blocked_ends" => {
                self.blocked_ends = value.parse().map_err(|_| invalid(InvalidSetting("true or false")))?
            }
            _ => return Err(invalid(InvalidSetting("the key of a reading setting, such as `wall`"))),
        }
        Ok(())
    }

    /// These settings, with `weaker` ones where these are silent.
    pub(crate) fn or(&self, weaker: &Self) -> Self {
        Self {
            wall: if self.wall.is_empty() { &weaker.wall } else { &self.wall }.clone(),
            start: self.start.clone().or_else(|| weaker.start.clone()),
            exit: self.exit.clone().or_else(|| weaker.exit.clone()),
            lines: self.lines.or(weaker.lines),
            encoding: self.encoding.or(weaker.encoding),
            layout: self.layout.clone().or_else(|| weaker.layout.clone()),
            blocked_ends: self.blocked_ends || weaker.blocked_ends,
        }
    }

    pub(in crate::read) fn ends(&self) -> impl Iterator<Item = &End> {
        self.start.iter().chain(&self.exit).flat_map(End::parts)
    }
}
