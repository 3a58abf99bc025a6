//! Where an export keeps students and grades.
//!
//! Headings come in the teacher's language, so the sites know their columns by what they hold.

use crate::course::sheet::{Field, Sheet};
use crate::diagnostic::{Diagnostic, option};

/// What says which column is this assignment's.
#[derive(Clone, Copy)]
pub(crate) struct ColumnChoice<'a> {
    /// The teacher's own choice.
    pub(crate) heading: Option<&'a str>,
    /// The assignment's title, which may settle it too.
    pub(crate) title: Option<&'a str>,
}

pub(crate) struct StudentRow {
    /// Its index in the sheet.
    pub(crate) row: usize,
    /// The site's number for the student.
    pub(crate) id: String,
}

pub(crate) struct Layout {
    pub(crate) students: Vec<StudentRow>,
    /// The column with the name to call a student by.
    pub(crate) name_column: usize,
    /// The columns before this one say who the student is.
    pub(crate) identity_columns: usize,
    pub(crate) grade_column: usize,
    /// The sheet's maximum, as it is written there.
    pub(crate) max_points: String,
}

/// The row of headings, which may follow a title.
pub(crate) fn header_row(sheet: &Sheet) -> Option<usize> {
    sheet
        .rows
        .iter()
        .position(|row| row.iter().filter(|field| !field.text.is_empty()).count() >= 3)
}

/// The one column whose heading passes.
pub(crate) fn only_column(headings: &[Field], passes: impl Fn(&str) -> bool) -> Option<usize> {
    let mut columns = (0..headings.len()).filter(|&at| passes(&headings[at].text));
    columns.next().filter(|_| columns.next().is_none())
}

pub(crate) fn no_such_column(
    sheet: &Sheet,
    headings: &[Field],
    asked: Option<&str>,
    candidates: &[usize],
) -> Diagnostic {
    let cause = match asked {
        Some(name) => format!("`{name}` is not the name of one column of grades"),
        None => "it is not clear which column is this assignment's".to_owned(),
    };
    let choices: Vec<String> = candidates
        .iter()
        .map(|&at| format!("\"{}\"", headings[at].text))
        .collect();
    let column = option("column");
    let remedy = match choices.is_empty() {
        true => {
            format!(
                "give the assignment points on the course site and export again, or name a heading with {column}"
            )
        }
        false => format!("choose with {column} among {}", choices.join(", ")),
    };
    sheet.error(cause, remedy)
}
