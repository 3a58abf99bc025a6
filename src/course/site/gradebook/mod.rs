//! A sheet of grades that a course site exported: where its cells are, whose rows they are, and filling them in.

mod cells;
mod layout;
mod names;

pub use cells::GradebookReport;
pub(crate) use cells::{GRADEBOOK_FILE, Gradebook, Matches};
pub(crate) use layout::{ColumnChoice, Layout, StudentRow};
pub(super) use layout::{header_row, no_such_column, only_column};
pub(super) use names::letters;
