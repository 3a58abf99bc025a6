//! A file's bytes to its maze.

use std::cell::OnceCell;
use std::path::Path;

use super::other_files::is_other_content;
use crate::budget::{Meter, Stopped};
use crate::diagnostic::Diagnostic;
use crate::maze::Maze;
use crate::read::forms::{self, Input};
use crate::read::reading::Reading;
use crate::read::settings::RankedSettings;
use crate::read::text::{Source, decode};
use crate::read::toml_maze;

/// Why a file gave no maze.
#[derive(Debug)]
pub(crate) enum LoadError {
    /// It is plainly something else, and is passed over.
    NotAMaze,
    Bad(Diagnostic),
    /// It does not fit in the memory allowed.
    Stopped(Stopped),
}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Bad(diagnostic)
    }
}

/// A maze with the text that it came from; see [`LoadedMaze::open`].
#[derive(Debug)]
pub struct LoadedMaze {
    pub(crate) reading: Reading,
    /// The file's bytes and their encoding, unless it is TOML.
    file: Option<(Vec<u8>, &'static encoding_rs::Encoding)>,
}

impl LoadedMaze {
    /// The maze, without its text.
    pub fn into_maze(self) -> Maze {
        self.reading.maze
    }

    /// Lets go of the text.
    pub(crate) fn into_reading(self) -> Reading {
        self.reading
    }

    /// A text maze's file as it is; of a TOML maze, only the grid, if it has one.
    pub fn grid_text(&self) -> Option<std::borrow::Cow<'_, str>> {
        match (&self.file, &self.reading.drawing) {
            (Some((bytes, encoding)), _) => Some(encoding.decode(bytes).0),
            (None, drawing) => drawing.as_deref().map(Into::into),
        }
    }
}

/// Some bytes, and where they came from.
pub(super) struct Contents<'a> {
    pub(super) bytes: Vec<u8>,
    pub(super) path: &'a Path,
    /// Unknown where there is no file name to tell by.
    pub(super) is_toml: Option<bool>,
    /// The user named this very file, so it is never passed over.
    pub(super) was_named: bool,
}

impl Contents<'_> {
    pub(super) fn read(self, settings: RankedSettings<'_>, meter: Meter<'_>) -> Result<LoadedMaze, LoadError> {
        let refusal = OnceCell::new();
        let memory = |bytes: usize| match meter.holding(self.bytes.len() + bytes) {
            Ok(_) => Ok(()),
            Err(stopped) => Err(Diagnostic::from(refusal.get_or_init(|| stopped).clone())),
        };
        let text = decode(&self.bytes, settings.encoding());
        let is_toml = self.is_toml.unwrap_or_else(|| text.as_deref().is_ok_and(toml_maze::is_toml_maze));
        let source = text.as_deref().map(|text| Source { text, memory: &memory }).map_err(Diagnostic::clone);
        let reading = match is_toml {
            true => source.and_then(|source| toml_maze::read(source, settings)),
            false => forms::read(&Input::file(&self.bytes, source, settings)),
        };
        let is_other = || is_other_content(&settings.encoding().decode(&self.bytes).0, is_toml);
        match (reading, refusal.into_inner()) {
            (Ok(reading), _) => {
                Ok(LoadedMaze { reading, file: (!is_toml).then_some((self.bytes, settings.encoding())) })
            }
            (Err(_), Some(stopped)) => Err(LoadError::Stopped(stopped)),
            (Err(_), _) if !self.was_named && is_other() => Err(LoadError::NotAMaze),
            (Err(error), _) => Err(error.in_file(self.path).into()),
        }
    }
}
