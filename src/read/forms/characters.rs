//! Rows of cells, as characters (`#S.#`) or with separators between them (`1,0,0,1`).

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;
use crate::read::grid::{BLANK, Code, Grid};
use crate::read::text::{CellPlaces, Split, Table, blanks};

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Grid<'a>, Diagnostic> {
    let (source, sections) = (input.text()?.source, input.sections()?);
    let split = Split::of(&sections.rows);
    let table = blanks::read(source, sections, split, input.settings)?;
    check_for_headings(&table, input.settings.lines().is_some())?;
    table.check_widths()?;
    sections.check_size(&[table.symbols.size()])?;
    let is_bare = matches!(split, Split::Columns { pitch: 1, .. });
    let mut grid = table.into_grid(if is_bare { "characters" } else { "separated cells" });
    grid.doubt_on_gaps = source.unread_note(sections.note_on_ends);
    Ok(grid)
}

/// Refuses a first row or column that counts up, like the headings and index of a data frame.
fn check_for_headings(table: &Table<'_>, lines_are_given: bool) -> Result<(), Diagnostic> {
    let (symbols, CellPlaces { source, rows, .. }) = (&table.symbols, &table.places);
    let side: Vec<Code> = (0..symbols.rows.min(5)).map(|row| symbols.row(row)[0]).collect();
    // `1 2 3` down a side is also a wall, a start and an exit, if the user says so.
    if counts_up(&side) && symbols.cols > 1 && (side.len() > 3 || !lines_are_given) {
        let cause = "the first column seems to number the rows";
        return Err(table.error(Cell::new(1, 0), cause, "save the grid without it"));
    }
    if counts_up(symbols.row(0)) && symbols.rows > 1 && !lines_are_given {
        let cause = "the first row seems to name the columns";
        let error = table.error(Cell::new(0, 0), cause, "name the grid's lines, perhaps with");
        return Err(error.suggesting(source.lines_setting(&rows[1..])));
    }
    Ok(())
}

/// Whether a line begins like `0123` or `ABCD`, or with longer symbols that are all new, such as `c1,c2,c3`.
fn counts_up(line: &[Code]) -> bool {
    let line = line.strip_prefix(&[BLANK]).unwrap_or(line);
    let is_first_heading = |first: Code| b"01Aa".contains(&first) || !first.is_ascii();
    line.len() > 2
        && is_first_heading(line[0])
        && line.windows(2).take(3).all(|pair| pair[0].wrapping_add(1) == pair[1])
}

#[cfg(test)]
mod tests {
    use super::counts_up;

    #[test]
    fn headings_count_up_from_their_first() {
        assert!(counts_up(b"0123") && counts_up(b" ABC"));
        assert!(!counts_up(b"0120") && !counts_up(b"234") && !counts_up(b"01"));
    }
}
