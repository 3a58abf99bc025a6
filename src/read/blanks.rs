//! Empty lines and blank edges, which may be nothing, floor, or the gap between two mazes.

use super::frame::Frame;
use super::layout::{Layout, SEPARATORS};
use super::source::Source;
use super::symbols::{Symbols, is_solid};
use super::{End, Rules};
use crate::diagnostic::Diagnostic;

/// The symbols of a grid of blocks, with its blanks either explained or refused.
pub(super) fn read<'a>(
    source: Source<'a>,
    frame: &Frame<'a>,
    rows: Vec<&'a str>,
    layout: Layout,
    rules: &Rules,
) -> Result<Symbols<'a>, Diagnostic> {
    let read = |rows| {
        let mut symbols = Symbols::read(source, rows, layout)?;
        symbols.drop_indent();
        Ok::<_, Diagnostic>(symbols)
    };
    let symbols = read(rows.iter().copied().filter(|row| !row.is_empty()).collect())?;
    check_edges(&symbols, frame, layout)?;
    if symbols.rows() == rows.len() {
        return Ok(symbols);
    }
    let is_double_spaced = rows.len() > 3 && rows.iter().enumerate().all(|(at, row)| row.is_empty() == (at % 2 == 1));
    // Between separators, a row of floor would still have them.
    if matches!(layout, Layout::Split(_)) || !symbols.floor_is_blank() {
        if !is_double_spaced && rules.lines().is_none() {
            check_for_second_grid(&symbols, &rows)?;
        }
        return Ok(symbols);
    }
    let holds_an_end = |at: usize| {
        let mut ends = [&rules.given, &rules.folder].into_iter().flat_map(|settings| [&settings.start, &settings.exit]);
        ends.any(|end| matches!(end, Some(End::At { row, .. }) if row.rem_euclid(rows.len() as i64) == at as i64))
    };
    let is_floor =
        |at: usize| rules.lines().is_some() || holds_an_end(at) || spaces_after(source, rows[at]) >= symbols.cols;
    match (0..rows.len()).find(|&at| rows[at].is_empty() && !is_floor(at)) {
        None => read(rows),
        Some(_) if is_double_spaced && is_solid(symbols.row(0)) => Ok(symbols),
        Some(at) => Err(may_be_floor(&symbols, rows[at])),
    }
}

fn spaces_after(source: Source<'_>, text: &str) -> usize {
    source.text[source.offset(text) + text.len()..].bytes().take_while(|&byte| byte == b' ').count()
}

fn may_be_floor(symbols: &Symbols<'_>, line: &str) -> Diagnostic {
    let source = symbols.source;
    let mut bounds = [line, symbols.texts[0], symbols.texts[symbols.rows() - 1]];
    bounds.sort_by_key(|line| source.offset(line));
    let remedy = "remove it or, if it is a row of floor, say so with";
    source.error(line, "an empty line where the floor is a space", remedy).suggesting(source.lines_setting(&bounds))
}

/// Refuses a blank row or column that is written out beside a side that has no wall, where the floor is blank.
fn check_edges(symbols: &Symbols<'_>, frame: &Frame<'_>, layout: Layout) -> Result<(), Diagnostic> {
    let (source, top) = (symbols.source, symbols.texts[0]);
    let full_len = |row: &str| row.chars().count() + spaces_after(source, row);
    for (line, edge) in frame.neighbours().into_iter().zip([0, symbols.rows() - 1]) {
        let is_written_out = |line: &&str| match layout {
            Layout::Split(separator) => {
                line.contains(separator)
                    && line.trim_matches(|c| SEPARATORS.contains(&c) || " \"".contains(c)).is_empty()
            }
            _ => line.bytes().all(|byte| byte == b' ') && line.len() == full_len(top),
        };
        if let Some(line) =
            line.filter(is_written_out).filter(|_| !is_solid(symbols.row(edge)) && symbols.floor_is_blank())
        {
            return Err(may_be_floor(symbols, line));
        }
    }
    let has_spare_cells = |row: &&str| match layout {
        Layout::Split(_) => symbols.written_width(row) > symbols.cols,
        _ => spaces_after(source, row) > 0 && full_len(row) == full_len(top),
    };
    // A wall along the top shows how wide the maze is.
    if symbols.rows() > 1
        && symbols.texts.iter().all(has_spare_cells)
        && !is_solid(symbols.row(0))
        && !is_solid(&symbols.column(symbols.cols - 1))
        && symbols.floor_is_blank()
    {
        let remedy = "write . in one of its cells if it is floor, and otherwise remove it";
        return Err(symbols.error(
            crate::maze::Cell::new(0, symbols.cols),
            "an empty last column where the floor is blank",
            remedy,
        ));
    }
    Ok(())
}

/// Only an unbroken border shows that the rows on both sides of an empty line belong to one maze.
fn check_for_second_grid(symbols: &Symbols<'_>, lines: &[&str]) -> Result<(), Diagnostic> {
    let is_wall_row = |row: usize| is_solid(symbols.row(row));
    let mut above = 0;
    for (at, line) in lines.iter().enumerate() {
        above += usize::from(!line.is_empty());
        let divides = line.is_empty() && (1..symbols.rows()).contains(&above);
        if divides && (!is_wall_row(0) || (above > 2 && is_wall_row(above - 1) && is_wall_row(above))) {
            let remedy = "keep one maze a file, without empty lines, or choose the first with";
            let error = symbols.source.error(symbols.texts[above], "this may be a second grid", remedy);
            return Err(error.suggesting(symbols.source.lines_setting(&lines[..at])));
        }
    }
    Ok(())
}
