//! The settings in force for one maze.

use super::end::End;
use super::fields::Settings;
use super::layout::Description;
use super::values::LineRange;

static NONE: Settings = Settings {
    wall: Vec::new(),
    start: None,
    exit: None,
    lines: None,
    encoding: None,
    layout: None,
    blocked_ends: false,
};

/// Settings in two ranks, with the maze's own markers between them.
#[derive(Clone, Copy)]
pub(in crate::read) struct RankedSettings<'a> {
    /// From flags or the maze's own keys. They outrank its markers.
    pub(in crate::read) given: &'a Settings,
    /// From `mazekit.toml`. They yield to its markers.
    pub(in crate::read) folder: &'a Settings,
}

impl Default for RankedSettings<'_> {
    fn default() -> Self {
        Self::only(&NONE)
    }
}

impl<'a> RankedSettings<'a> {
    pub(in crate::read) fn only(given: &'a Settings) -> Self {
        Self { given, folder: &NONE }
    }

    pub(in crate::read) fn lines(self) -> Option<LineRange> {
        self.given.lines.or(self.folder.lines)
    }

    pub(in crate::read) fn encoding(self) -> &'static encoding_rs::Encoding {
        self.given.encoding.or(self.folder.encoding).map_or(encoding_rs::UTF_8, |encoding| encoding.0)
    }

    pub(in crate::read) fn layout(self) -> Option<&'a Description> {
        self.given.layout.as_ref().or(self.folder.layout.as_ref()).map(|layout| &*layout.0)
    }

    pub(in crate::read) fn blocked_ends(self) -> bool {
        self.given.blocked_ends || self.folder.blocked_ends
    }

    /// The wall symbols of both ranks.
    pub(in crate::read) fn walls(self) -> impl Iterator<Item = &'a str> {
        self.given.wall.iter().chain(&self.folder.wall).map(String::as_str)
    }

    /// The starts and exits of both ranks.
    pub(in crate::read) fn ends(self) -> impl Iterator<Item = &'a End> {
        self.given.ends().chain(self.folder.ends())
    }

    pub(in crate::read) fn names_as_end(self, symbol: &str) -> bool {
        self.ends().any(|end| end.symbol() == Some(symbol))
    }

    /// Whether any setting gives this symbol a meaning.
    pub(in crate::read) fn names(self, symbol: &str) -> bool {
        self.walls().any(|wall| wall == symbol) || self.names_as_end(symbol)
    }
}
