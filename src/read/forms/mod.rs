//! The ways in which a maze is written, one to a file.
//!
//! To add a form, write a `read` function like these and list it in [`FORMS`].

mod characters;
mod input;
mod literal;
mod thin_walls;

pub(super) use input::Input;
pub(super) use literal::may_hold_an_array;

use super::grid::Grid;
use super::interpret::interpret;
use super::reading::Reading;
use crate::diagnostic::Diagnostic;

/// Gives the input's grid, `None` if the input is in another form, or an error if it is in this one but faulty.
type Form = for<'a> fn(&Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic>;

/// In the order in which they are tried. A form that is not text goes first, since [`Input::text`] fails on it.
const FORMS: &[Form] = &[literal::read, thin_walls::read];

/// Reads a maze in any form.
pub(super) fn read(input: &Input<'_>) -> Result<Reading, Diagnostic> {
    let recognised = FORMS.iter().find_map(|form| form(input).transpose());
    // Any text at all can be taken for rows of characters, so that form comes last.
    let grid = recognised.unwrap_or_else(|| characters::read(input))?;
    interpret(grid, input.settings)
}
