//! Telling a grid's rows from what stands around them: titles, notes, a size line and empty lines.

use std::ops::Range;

use super::line_kinds::{
    holds_a_row, is_empty, is_numbers, is_rule, is_wordy, labelled_size, lettered_grid, mentions_an_end, numbers,
    resembles,
};
use super::source::Source;
use crate::diagnostic::{Diagnostic, option};
use crate::read::settings::RankedSettings;

/// The lines of a file, divided into the grid and the rest.
pub(in crate::read) struct Sections<'a> {
    source: Source<'a>,
    /// The grid's lines, without trailing spaces. An empty row of a spreadsheet keeps its separators.
    pub(in crate::read) rows: Vec<&'a str>,
    /// The lines just above and just below the grid.
    pub(super) neighbours: [Option<&'a str>; 2],
    /// Lines of numbers above the grid.
    size_lines: Vec<&'a str>,
    /// A title or note that seems to place the start or the exit, such as `start: 1,1`.
    pub(in crate::read) note_on_ends: Option<&'a str>,
}

impl<'a> Sections<'a> {
    pub(in crate::read) fn find(
        source: Source<'a>,
        lines: &[&'a str],
        settings: RankedSettings<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut grid = between_writing(lines, settings)?;
        let mut size_lines = Vec::new();
        match settings.lines() {
            Some(range) => grid = 0..if range.to.is_some() { lines.len() } else { grid.end },
            None => size_lines = take_size_lines(source, lines, &mut grid, settings)?,
        }
        let neighbours = [grid.start.wrapping_sub(1), grid.end].map(|at| lines.get(at).copied());
        let rows = &lines[grid.clone()];
        check_for_remarks(source, rows, neighbours, settings)?;
        check_for_underline(source, rows, neighbours[0], settings)?;
        let mut notes = lines[..grid.start].iter().chain(&lines[grid.end..]).copied();
        let note_on_ends = notes.find(|note| !note.is_empty() && mentions_an_end(note));
        Ok(Self { source, rows: without_trailing_spaces(rows), neighbours, size_lines, note_on_ends })
    }

    /// Refuses numbers above the grid unless they are one of these sizes, in either order.
    pub(in crate::read) fn check_size(&self, sizes: &[(usize, usize)]) -> Result<(), Diagnostic> {
        let Some(first) = self.size_lines.first() else { return Ok(()) };
        let stated: Vec<usize> =
            self.size_lines.iter().filter_map(|line| numbers(line).or_else(|| labelled_size(line))).flatten().collect();
        let fits = |&(rows, cols): &(usize, usize)| {
            [&[rows, cols][..], &[cols, rows], &[rows], &[cols]].contains(&&stated[..])
        };
        let rows = &self.rows[..];
        match (&stated[..], sizes[0]) {
            _ if sizes.iter().any(fits) => Ok(()),
            ([_] | [_, _], (height, width)) => {
                let words: Vec<String> = stated.iter().map(usize::to_string).collect();
                let cause = format!("the size line says {}, but the grid is {height} x {width}", words.join(" x "));
                let remedy = "correct whichever is wrong, or pass over the line with";
                // Extra lines are more often numbers that look like a row than a mistake in the size.
                let rows = if stated[1..] == [width] { &rows[..stated[0].clamp(1, rows.len())] } else { rows };
                Err(self.source.error(first, cause, remedy).suggesting(self.source.lines_setting(rows)))
            }
            _ => Err(unexplained_numbers(self.source, first, rows)),
        }
    }
}

/// The lines between any writing above and below.
fn between_writing(lines: &[&str], settings: RankedSettings<'_>) -> Result<Range<usize>, Diagnostic> {
    let is_outside = |at: usize, inward: usize| {
        is_empty(lines[at]) || is_wordy(lines[at], settings) || is_decoration(lines, at, inward, settings)
    };
    let top = (0..lines.len()).find(|&at| !is_outside(at, at + 1));
    let bottom = (0..lines.len()).rfind(|&at| !is_outside(at, at.wrapping_sub(1)));
    let grid = top.zip(bottom).filter(|(top, bottom)| top <= bottom).map(|(top, bottom)| top..bottom + 1);
    let mut grid = grid.or_else(|| lettered_grid(lines)).ok_or_else(|| {
        let cause =
            if lines.iter().all(|line| is_empty(line)) { "there is no maze: it is empty" } else { "found no grid" };
        Diagnostic::new(cause, "draw the maze with # for walls, . for floor, S and E")
    })?;
    // A row whose letters happen to spell a word must not be lost as a title.
    while grid.start > 0 && resembles(lines[grid.start - 1], &lines[grid.clone()], 0) {
        grid.start -= 1;
    }
    while grid.end < lines.len() && resembles(lines[grid.end], &lines[grid.clone()], grid.len() - 1) {
        grid.end += 1;
    }
    Ok(grid)
}

/// Whether a line only sets off a title: `=====`, or a lone `#` beside a comment. `inward` is nearer the grid.
fn is_decoration(lines: &[&str], at: usize, inward: usize, settings: RankedSettings<'_>) -> bool {
    let line = lines[at].trim();
    let is_text = |at: usize| lines.get(at).is_some_and(|line| is_wordy(line, settings));
    let is_beside_text = || is_text(at.wrapping_sub(1)) || is_text(at + 1);
    let is_row_wide = lines.get(inward).is_some_and(|row| row.len() == lines[at].len());
    match line.chars().next() {
        Some('=' | '~' | '`') => is_rule(line) && !lines.get(inward).is_some_and(|row| row.contains(&line[..1])),
        Some('#') => line.len() == 1 && is_beside_text(),
        _ => is_rule(line) && !is_row_wide && is_beside_text(),
    }
}

/// A row from the middle of the grid.
fn middle_row<'a>(rows: &[&'a str]) -> &'a str {
    rows.iter().skip(rows.len() / 2).find(|line| !is_empty(line)).copied().unwrap_or_default()
}

/// Moves the top of `grid` below any lines of numbers, such as `5 7`, and returns those.
fn take_size_lines<'a>(
    source: Source<'_>,
    lines: &[&'a str],
    grid: &mut Range<usize>,
    settings: RankedSettings<'_>,
) -> Result<Vec<&'a str>, Diagnostic> {
    let (sample, first_row) = (middle_row(&lines[grid.clone()]), grid.start);
    let mut size_lines: Vec<&str> =
        lines[..first_row].iter().copied().filter(|line| labelled_size(line).is_some()).collect();
    while grid.len() > 1 {
        let line = lines[grid.start];
        let is_title = || is_empty(line) || (is_wordy(line, settings) && !resembles(line, &[sample], 0));
        if is_numbers(line, sample) {
            size_lines.push(line);
        } else if grid.start == first_row || !is_title() {
            break;
        }
        grid.start += 1;
    }
    let rows = &lines[grid.clone()];
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    if rows.len() > 1 && is_numbers(last, sample) {
        let last_row = rows.iter().rposition(|line| !is_empty(line) && !is_numbers(line, sample));
        return Err(unexplained_numbers(source, last, &rows[..last_row.map_or(0, |row| row + 1)]));
    }
    let is_size_of_the_rest = |size: Vec<usize>| size == [rows.len() - 1, 2] || size == [2, rows.len() - 1];
    if size_lines.is_empty() && numbers(first).is_some_and(is_size_of_the_rest) {
        return Err(doubtful_row(source, rows, "this may be the grid's size or its first row"));
    }
    Ok(size_lines)
}

/// Refuses a row with words beside it, such as `#####   S = start`.
fn check_for_remarks(
    source: Source<'_>,
    rows: &[&str],
    neighbours: [Option<&str>; 2],
    settings: RankedSettings<'_>,
) -> Result<(), Diagnostic> {
    let sample = middle_row(rows).trim_end();
    let has_remark =
        |line: &&str| line.trim_end().len() > sample.len() && is_wordy(line, settings) && !is_wordy(sample, settings);
    let taken_for_a_note = |(line, edge): (Option<_>, &str)| {
        line.filter(|line: &&str| is_wordy(line, settings) && holds_a_row(line, edge, settings))
    };
    let mut beside = neighbours.into_iter().zip([rows[0], rows[rows.len() - 1]]);
    let Some(line) = rows.iter().copied().find(has_remark).or_else(|| beside.find_map(taken_for_a_note)) else {
        return Ok(());
    };
    let remedy = format!(
        "put remarks on lines of their own above or below the grid, or name its lines with {}",
        option("lines")
    );
    Err(source.error(line, "this line seems to be part row and part remark", remedy))
}

/// Refuses `----` between a title and the grid, since `-` is also floor.
fn check_for_underline(
    source: Source<'_>,
    rows: &[&str],
    above: Option<&str>,
    settings: RankedSettings<'_>,
) -> Result<(), Diagnostic> {
    let is_dashes = rows.len() > 1 && rows[0].starts_with("--") && is_rule(rows[0]);
    if is_dashes && above.is_some_and(|title| is_wordy(title, settings)) {
        return Err(doubtful_row(source, rows, "this may be the title's underline or a row of floor"));
    }
    Ok(())
}

fn without_trailing_spaces<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let has_tabbed_cells = rows.iter().take(2).any(|row| row.trim().contains('\t'));
    let is_unseen = |c: char| match c {
        '\t' => !has_tabbed_cells,
        _ => c.is_whitespace() || "\x1a\u{200b}\u{feff}".contains(c),
    };
    rows.iter().map(|row| row.trim_end_matches(is_unseen)).collect()
}

/// An error at the first of `rows`, which suggests the others.
fn doubtful_row(source: Source<'_>, rows: &[&str], cause: &str) -> Diagnostic {
    source.error(rows[0], cause, "name the grid's lines, perhaps with").suggesting(source.lines_setting(&rows[1..]))
}

fn unexplained_numbers(source: Source<'_>, line: &str, rows: &[&str]) -> Diagnostic {
    let (start, exit) = (option("start"), option("exit"));
    let remedy = format!("if they place the start and exit, give those with {start} and {exit}; pass over them with");
    source
        .error(line, "numbers that are neither a row of the grid nor its size", remedy)
        .suggesting(source.lines_setting(rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows, or the cause of the error.
    fn rows(text: &str) -> Result<Vec<&str>, String> {
        let lines: Vec<&str> = text.lines().collect();
        let sections = Sections::find(Source::unlimited(text), &lines, RankedSettings::default());
        sections.map(|sections| sections.rows).map_err(|error| error.cause().to_owned())
    }

    #[test]
    fn titles_decorations_and_size_lines_are_not_rows() {
        for above in ["Maze 1\n=====", "#\n# Box\n#", "2 4", "Size: 2 x 4\n"] {
            assert_eq!(rows(&format!("{above}\n#S.#  \n#.E#\nby me")).unwrap(), ["#S.#", "#.E#"], "{above}");
        }
    }

    #[test]
    fn a_line_that_may_be_a_row_or_not_is_refused() {
        assert!(rows("#####   S = start\n#S.E#\n#####").unwrap_err().contains("part remark"));
        assert!(rows("Maze\n----\nS##E\n-##-").unwrap_err().contains("underline"));
        assert!(rows("2 2\n0 1\n0 0").unwrap_err().contains("size or its first row"));
    }
}
