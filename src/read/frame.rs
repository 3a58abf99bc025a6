//! What stands around a grid: titles, notes, a size line and empty lines.

use std::ops::Range;

use super::Rules;
use super::line_kinds::{
    holds_a_row, is_empty, is_numbers, is_rule, is_wordy, labelled_size, lettered_grid, mentions_an_end, numbers,
    resembles,
};
use super::source::Source;
use crate::diagnostic::Diagnostic;

/// The lines of a file, divided into the grid and the rest.
pub(super) struct Frame<'a> {
    source: Source<'a>,
    lines: Vec<&'a str>,
    grid: Range<usize>,
    /// Lines of numbers above the grid.
    size_lines: Vec<&'a str>,
}

impl<'a> Frame<'a> {
    pub(super) fn find(source: Source<'a>, lines: Vec<&'a str>, rules: &Rules) -> Result<Self, Diagnostic> {
        let mut frame = Self { source, grid: between_writing(&lines, rules)?, lines, size_lines: Vec::new() };
        match rules.lines() {
            Some(range) => frame.grid = 0..if range.to.is_some() { frame.lines.len() } else { frame.grid.end },
            None => frame.set_numbers_aside(rules)?,
        }
        frame.check_writing(rules)?;
        Ok(frame)
    }

    /// A row from the middle of the grid.
    fn sample(&self) -> &'a str {
        self.lines[self.grid.clone()]
            .iter()
            .skip(self.grid.len() / 2)
            .find(|line| !is_empty(line))
            .copied()
            .unwrap_or_default()
    }

    fn set_numbers_aside(&mut self, rules: &Rules) -> Result<(), Diagnostic> {
        let (sample, first_row) = (self.sample(), self.grid.start);
        self.size_lines.extend(self.lines[..first_row].iter().filter(|line| labelled_size(line).is_some()));
        while self.grid.len() > 1 {
            let line = self.lines[self.grid.start];
            let is_title = || is_empty(line) || (is_wordy(line, rules) && !resembles(line, &[sample], 0));
            if is_numbers(line, sample) {
                self.size_lines.push(line);
            } else if self.grid.start == first_row || !is_title() {
                break;
            }
            self.grid.start += 1;
        }
        let rows = &self.lines[self.grid.clone()];
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        if rows.len() > 1 && is_numbers(last, sample) {
            let last_row = rows.iter().rposition(|line| !is_empty(line) && !is_numbers(line, sample));
            return Err(unexplained_numbers(self.source, last, &rows[..last_row.map_or(0, |row| row + 1)]));
        }
        if numbers(first).is_some_and(|size| size == [rows.len() - 1, 2] || size == [2, rows.len() - 1])
            && self.size_lines.is_empty()
        {
            return Err(self.doubt(first, "this may be the grid's size or its first row", &rows[1..]));
        }
        Ok(())
    }

    /// Refuses writing that can't be told from a row.
    fn check_writing(&self, rules: &Rules) -> Result<(), Diagnostic> {
        let (rows, sample) = (&self.lines[self.grid.clone()], self.sample().trim_end());
        let is_remark =
            |line: &&&str| line.trim_end().len() > sample.len() && is_wordy(line, rules) && !is_wordy(sample, rules);
        let beside = self.neighbours().into_iter().zip([rows[0], rows[rows.len() - 1]]);
        let mut holding_rows = beside
            .filter_map(|(line, edge)| line.filter(|line| is_wordy(line, rules) && holds_a_row(line, edge, rules)));
        if let Some(line) = rows.iter().find(is_remark).copied().or(holding_rows.next()) {
            let remedy = "put remarks on lines of their own above or below the grid, or name its lines with --lines";
            return Err(self.source.error(line, "this line seems to be part row and part remark", remedy));
        }
        match self.neighbours()[0] {
            Some(title)
                if rows.len() > 1 && rows[0].starts_with("--") && is_rule(rows[0]) && is_wordy(title, rules) =>
            {
                Err(self.doubt(rows[0], "this may be the title's underline or a row of floor", &rows[1..]))
            }
            _ => Ok(()),
        }
    }

    fn doubt(&self, line: &str, cause: &str, likely_rows: &[&str]) -> Diagnostic {
        self.source
            .error(line, cause, "name the grid's lines, perhaps with")
            .suggesting(self.source.lines_setting(likely_rows))
    }

    /// The grid's lines, without trailing spaces. An empty row of a spreadsheet keeps its separators.
    pub(super) fn rows(&self) -> Vec<&'a str> {
        let rows = &self.lines[self.grid.clone()];
        let has_tabbed_cells = rows.iter().take(2).any(|row| row.trim().contains('\t'));
        let is_unseen = |c: char| {
            if c == '\t' { !has_tabbed_cells } else { c.is_whitespace() || "\x1a\u{200b}\u{feff}".contains(c) }
        };
        rows.iter().map(|row| row.trim_end_matches(is_unseen)).collect()
    }

    /// The lines just above and just below the grid.
    pub(super) fn neighbours(&self) -> [Option<&'a str>; 2] {
        [self.grid.start.wrapping_sub(1), self.grid.end].map(|at| self.lines.get(at).copied())
    }

    /// A title or note that seems to place the start or the exit, such as `start: 1,1`.
    pub(super) fn note_on_ends(&self) -> Option<&'a str> {
        let mut notes = self.lines[..self.grid.start].iter().chain(&self.lines[self.grid.end..]);
        notes.find(|note| mentions_an_end(note)).copied()
    }

    /// Refuses numbers above the grid unless they are one of these sizes, in either order.
    pub(super) fn check_size(&self, sizes: &[(usize, usize)]) -> Result<(), Diagnostic> {
        let Some(first) = self.size_lines.first() else { return Ok(()) };
        let stated: Vec<usize> =
            self.size_lines.iter().filter_map(|line| numbers(line).or_else(|| labelled_size(line))).flatten().collect();
        let fits = |&(rows, cols): &(usize, usize)| {
            [&[rows, cols][..], &[cols, rows], &[rows], &[cols]].contains(&&stated[..])
        };
        let rows = &self.lines[self.grid.clone()];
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
fn between_writing(lines: &[&str], rules: &Rules) -> Result<Range<usize>, Diagnostic> {
    let is_text = |line: &str| is_wordy(line, rules);
    let is_decoration = |at: usize, inward: usize| {
        let line = lines[at].trim();
        let is_beside_text =
            || [at.wrapping_sub(1), at + 1].iter().any(|&near| lines.get(near).is_some_and(|line| is_text(line)));
        let is_row_wide = lines.get(inward).is_some_and(|row| row.len() == lines[at].len());
        match line.chars().next() {
            Some('=' | '~' | '`') => is_rule(line) && !lines.get(inward).is_some_and(|row| row.contains(&line[..1])),
            Some('#') => line.len() == 1 && is_beside_text(),
            _ => is_rule(line) && !is_row_wide && is_beside_text(),
        }
    };
    let is_outside = |at: usize, inward: usize| is_empty(lines[at]) || is_text(lines[at]) || is_decoration(at, inward);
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

fn unexplained_numbers(source: Source<'_>, line: &str, rows: &[&str]) -> Diagnostic {
    let remedy = "if they place the start and exit, give those with --start and --exit; pass over them with";
    source
        .error(line, "numbers that are neither a row of the grid nor its size", remedy)
        .suggesting(source.lines_setting(rows))
}
