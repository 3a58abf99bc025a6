//! The grid of symbols that every form is reduced to.

mod rooms;
mod symbols;

pub(super) use rooms::Rooms;
pub(super) use symbols::{BLANK, Code, Symbols, is_solid};

use crate::diagnostic::Diagnostic;
use crate::maze::Cell;

/// What a form makes of a file: a symbol for each cell, with no meaning given to any yet.
pub(super) struct Grid<'a> {
    /// The form's name, as `check` prints it.
    pub(super) form: &'static str,
    pub(super) symbols: Symbols,
    /// The walls, if they stand between cells. Otherwise some symbols are the walls.
    pub(super) rooms: Option<Rooms>,
    /// Why gaps in the border must not be taken for the ends.
    pub(super) doubt_on_gaps: Option<Diagnostic>,
    point_at: Box<dyn Fn(Cell, Diagnostic) -> Diagnostic + 'a>,
}

impl<'a> Grid<'a> {
    /// `point_at` adds a cell's place in the file to an error.
    pub(super) fn new(
        form: &'static str,
        symbols: Symbols,
        point_at: impl Fn(Cell, Diagnostic) -> Diagnostic + 'a,
    ) -> Self {
        Self { form, symbols, rooms: None, doubt_on_gaps: None, point_at: Box::new(point_at) }
    }

    /// An error that points at a cell.
    pub(super) fn error(&self, cell: Cell, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        (self.point_at)(cell, Diagnostic::new(cause, remedy))
    }
}
