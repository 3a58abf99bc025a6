//! The grid of symbols that every form is reduced to.

mod rooms;
mod sides;
mod symbols;

pub(super) use rooms::{Rooms, outer_sides};
pub(super) use sides::{Sides, disagreement};
pub(super) use symbols::{BLANK, Code, Symbols, is_solid};

use super::reading::Original;
use super::settings::End;
use crate::diagnostic::{Diagnostic, counted};
use crate::maze::Cell;

/// What a form makes of a file: a symbol for each cell, with no meaning given to any yet.
pub(super) struct Grid<'a> {
    /// The form's name, as `check` prints it.
    pub(super) form: &'static str,
    pub(super) symbols: Symbols,
    /// The walls, if they stand between cells. Otherwise some symbols are the walls.
    pub(super) rooms: Option<Rooms>,
    pub(super) stated: Stated,
    /// Starts and exits that the form or a note speak for, but do not make certain.
    pub(super) likely_ends: Vec<[End; 2]>,
    /// Sets of symbols that the form speaks for as walls, the likeliest first.
    pub(super) likely_walls: Vec<Vec<Code>>,
    /// An image's two main colours.
    pub(super) dark_and_light: Option<[Code; 2]>,
    /// Whether the form has a way to write letters in cells.
    pub(super) has_markers: bool,
    pub(super) original: Original,
    /// Why gaps in the border must not be taken for the ends.
    pub(super) doubt_on_gaps: Option<Diagnostic>,
    point_at: Box<dyn Fn(Cell, Diagnostic) -> Diagnostic + 'a>,
}

/// What a file says outright, or its form fixes.
#[derive(Default)]
pub(super) struct Stated {
    pub(super) walls: Vec<String>,
    pub(super) floors: Vec<String>,
    pub(super) start: Option<End>,
    pub(super) exit: Option<End>,
    pub(super) steps: Option<usize>,
    pub(super) breaks: Option<u32>,
}

impl<'a> Grid<'a> {
    /// `point_at` adds a cell's place in the file to an error.
    pub(super) fn new(
        form: &'static str,
        symbols: Symbols,
        point_at: impl Fn(Cell, Diagnostic) -> Diagnostic + 'a,
    ) -> Self {
        Self {
            form,
            symbols,
            rooms: None,
            stated: Stated::default(),
            likely_ends: Vec::new(),
            likely_walls: Vec::new(),
            dark_and_light: None,
            has_markers: true,
            original: Original::File,
            doubt_on_gaps: None,
            point_at: Box::new(point_at),
        }
    }

    /// A grid of thin walls in a form that has no markers.
    pub(super) fn of_rooms(
        form: &'static str,
        rooms: Rooms,
        point_at: impl Fn(Cell, Diagnostic) -> Diagnostic + 'a,
    ) -> Self {
        let grid = Self::new(form, Symbols::blank(rooms.size()), point_at);
        Self {
            rooms: Some(rooms),
            has_markers: false,
            ..grid
        }
    }

    /// For tests: a grid of ASCII rows, divided by `/`.
    #[cfg(test)]
    pub(super) fn of(rows: &str) -> Self {
        Self::new("", Symbols::of(rows), |_, error| error)
    }

    /// For an image, the end of a sentence that lists its colours, since they can't be read off the file.
    pub(super) fn colour_list(&self) -> String {
        if self.dark_and_light.is_none() {
            return String::new();
        }
        let symbols = &self.symbols;
        let mut colours: Vec<_> = symbols
            .present()
            .into_iter()
            .filter(|&code| code != BLANK)
            .collect();
        colours.sort_by_cached_key(|&code| std::cmp::Reverse(symbols.count(code)));
        let entry = |&code: &Code| {
            format!(
                "{} in {}",
                symbols.name(code),
                counted(symbols.count(code), "cell")
            )
        };
        let entries: Vec<String> = colours.iter().map(entry).collect();
        format!(
            " (it has {})",
            if entries.is_empty() {
                "no coloured room".to_owned()
            } else {
                entries.join(", ")
            }
        )
    }

    /// An error about the grid as a whole, which points at its first cell if that is text.
    pub(super) fn general_error(&self, cause: String, remedy: &str) -> Diagnostic {
        let pointed = self.error(Cell::new(0, 0), &cause, remedy);
        if pointed.position().is_some() {
            pointed
        } else {
            Diagnostic::new(cause, remedy)
        }
    }

    /// An error that points at a cell.
    pub(super) fn error(
        &self,
        cell: Cell,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        (self.point_at)(cell, Diagnostic::new(cause, remedy))
    }
}
