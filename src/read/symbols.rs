//! A grid of symbols, one byte each, that every text form is reduced to.

use std::cmp::Reverse;

use super::alphabet::FLOORS;
use super::layout::Layout;
use super::source::{BYTES_PER_CELL, Source, end_of};
use crate::diagnostic::{Diagnostic, counted};
use crate::maze::{Cell, checked_cell_count};

/// A symbol's number: its own byte if it is one ASCII character, else a place in `Symbols::names`.
pub(super) type Code = u8;
/// A space or an empty cell.
pub(super) const BLANK: Code = b' ';
const FIRST_NAMED: Code = 128;

pub(super) struct Symbols<'a> {
    pub(super) source: Source<'a>,
    pub(super) cols: usize,
    pub(super) codes: Vec<Code>,
    names: Vec<&'a str>,
    /// The text of each row, how it was divided, and how many leading cells were dropped.
    pub(super) texts: Vec<&'a str>,
    layout: Layout,
    margin: usize,
    /// Blanks that were added to the ends of short rows.
    padding: usize,
}

pub(super) fn too_large(error: impl ToString) -> Diagnostic {
    Diagnostic::new(error.to_string(), "use a maze of a size between those")
}

impl<'a> Symbols<'a> {
    pub(super) fn read(source: Source<'a>, texts: Vec<&'a str>, layout: Layout) -> Result<Self, Diagnostic> {
        let is_ascii = texts.first().zip(texts.last()).is_some_and(|(first, last)| source.span(first, last).is_ascii());
        let width = |row: &&str| match layout {
            Layout::Columns { skip, pitch } if is_ascii => row.len().saturating_sub(skip).div_ceil(pitch),
            _ => layout.width(row),
        };
        let cols = texts.iter().map(width).max().unwrap_or(0);
        let mut symbols = Self::empty(source, texts, cols, layout)?;
        for row in 0..symbols.texts.len() {
            let (text, end) = (symbols.texts[row], (row + 1) * cols);
            match layout {
                Layout::Columns { skip, pitch } if is_ascii => {
                    let bytes = text.as_bytes().get(skip..).unwrap_or_default();
                    if pitch == 1 {
                        symbols.codes.extend_from_slice(bytes);
                    } else {
                        symbols.codes.extend(bytes.iter().step_by(pitch));
                    }
                }
                _ => {
                    let mut unnamed = None;
                    layout.each_cell(text, |symbol| match symbols.intern(symbol) {
                        Some(code) if symbols.codes.len() < end => symbols.codes.push(code),
                        Some(_) => {}
                        None => unnamed = unnamed.or(Some(symbol)),
                    });
                    if let Some(symbol) = unnamed {
                        return Err(source.error(
                            symbol,
                            "too many different symbols for a maze",
                            "check that this is a maze",
                        ));
                    }
                }
            }
            symbols.padding += end - symbols.codes.len();
            symbols.codes.resize(end, BLANK);
        }
        Ok(symbols)
    }

    /// A grid whose `codes` are still to be pushed.
    pub(super) fn empty(
        source: Source<'a>,
        texts: Vec<&'a str>,
        cols: usize,
        layout: Layout,
    ) -> Result<Self, Diagnostic> {
        let cell_count = checked_cell_count(texts.len(), cols).map_err(too_large)?;
        (source.admit)(BYTES_PER_CELL * cell_count)?;
        let codes = Vec::with_capacity(cell_count);
        Ok(Self { source, cols, codes, names: Vec::new(), texts, layout, margin: 0, padding: 0 })
    }

    fn intern(&mut self, symbol: &'a str) -> Option<Code> {
        self.code(symbol).or_else(|| {
            let code = Code::try_from(usize::from(FIRST_NAMED) + self.names.len()).ok()?;
            self.names.push(symbol);
            Some(code)
        })
    }

    /// The code that `symbol` has, or would have if it is one ASCII character.
    pub(super) fn code(&self, symbol: &str) -> Option<Code> {
        match symbol.as_bytes() {
            // The last is a no-break space, as text pasted from a web page has.
            [] | [0xc2, 0xa0] => Some(BLANK),
            &[byte] => Some(byte),
            _ => self.names.iter().position(|name| *name == symbol).map(|place| FIRST_NAMED + place as Code),
        }
    }

    pub(super) fn name(&self, code: Code) -> String {
        match code.checked_sub(FIRST_NAMED) {
            Some(place) => self.names[usize::from(place)].chars().take(40).collect(),
            None => char::from(code).to_string(),
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.texts.len()
    }

    pub(super) fn row(&self, row: usize) -> &[Code] {
        &self.codes[row * self.cols..][..self.cols]
    }

    pub(super) fn column(&self, col: usize) -> Vec<Code> {
        self.codes.chunks(self.cols).map(|row| row[col]).collect()
    }

    pub(super) fn at(&self, cell: Cell) -> Code {
        self.codes[cell.row * self.cols + cell.col]
    }

    pub(super) fn find(&self, code: Code) -> impl Iterator<Item = Cell> {
        memchr::memchr_iter(code, &self.codes).map(|index| Cell::new(index / self.cols, index % self.cols))
    }

    pub(super) fn count(&self, code: Code) -> usize {
        memchr::memchr_iter(code, &self.codes).count()
    }

    /// Whether a code that is present stands in just one cell.
    pub(super) fn is_lone(&self, code: Code) -> bool {
        self.find(code).nth(1).is_none()
    }

    pub(super) fn is_corner(&self, cell: Cell) -> bool {
        [0, self.rows() - 1].contains(&cell.row) && [0, self.cols - 1].contains(&cell.col)
    }

    /// The cells along the four sides, in reading order.
    pub(super) fn border(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = (self.rows(), self.cols);
        (0..rows).flat_map(move |row| {
            let step = if row == 0 || row == rows - 1 { 1 } else { (cols - 1).max(1) };
            (0..cols).step_by(step).map(move |col| Cell::new(row, col))
        })
    }

    /// The codes that occur, in ascending order.
    pub(super) fn present(&self) -> Vec<Code> {
        let seen = seen_codes(&self.codes);
        (0..=Code::MAX).filter(|&code| seen[usize::from(code)]).collect()
    }

    /// Whether blanks are what most of the floor is made of, so that rows may be short.
    pub(super) fn floor_is_blank(&self) -> bool {
        let mut counts: Vec<_> =
            self.present().into_iter().filter(|&code| code != BLANK).map(|code| (self.count(code), code)).collect();
        counts.sort_by_key(|&entry| Reverse(entry));
        match self.count(BLANK).saturating_sub(self.padding + self.rows() * self.blank_margin()) {
            0 => counts
                .iter()
                .enumerate()
                .all(|(place, &(count, code))| !FLOORS.contains(&code) && code != b'0' && (place == 0 || count < 2)),
            blanks => counts.get(1).is_none_or(|&(count, _)| count <= blanks),
        }
    }

    fn blank_margin(&self) -> usize {
        let indents = self.codes.chunks(self.cols).map(|row| row.iter().take_while(|&&code| code == BLANK).count());
        indents.min().filter(|&margin| margin < self.cols).unwrap_or(0)
    }

    /// Drops blank columns on the left, unless they may be floor.
    pub(super) fn drop_indent(&mut self) {
        let margin = self.blank_margin();
        if margin > 0 && (is_solid(&self.column(margin)) || !self.floor_is_blank()) {
            self.codes = self.codes.chunks(self.cols).flat_map(|row| &row[margin..]).copied().collect();
            self.cols -= margin;
            self.margin = margin;
        }
    }

    /// Refuses rows of differing lengths, unless the missing cells can be blank floor.
    pub(super) fn check_widths(&self) -> Result<(), Diagnostic> {
        if self.padding == 0 || (self.layout != Layout::Items && self.floor_is_blank()) {
            return Ok(());
        }
        let widths: Vec<usize> =
            self.texts.iter().map(|row| self.cell_texts(row).len().min(self.margin + self.cols)).collect();
        let mut sorted = widths.clone();
        sorted.sort_unstable();
        let usual = sorted[sorted.len() / 2];
        let Some(row) = widths.iter().position(|&width| width != usual) else { return Ok(()) };
        let [width, usual] = [widths[row], usual].map(|width| width.saturating_sub(self.margin));
        Err(self.error(
            Cell::new(row, width.min(usual)),
            format!("this row has {} and the others have {usual}", counted(width, "cell")),
            "make the rows equal, or name the grid's lines with --lines",
        ))
    }

    /// The cells that a row has as written, empty ones at its end included.
    pub(super) fn written_width(&self, row: &'a str) -> usize {
        self.cell_texts(row).len().saturating_sub(self.margin)
    }

    fn cell_texts(&self, row: &'a str) -> Vec<&'a str> {
        let mut cells = Vec::new();
        self.layout.each_cell(row, |symbol| cells.push(symbol));
        cells
    }

    /// An error that points at a cell's text.
    pub(super) fn error(&self, cell: Cell, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        let row = self.texts[cell.row];
        let (mut col, mut text) = (0, end_of(row));
        self.layout.each_cell(row, |symbol| {
            if col == self.margin + cell.col {
                text = symbol;
            }
            col += 1;
        });
        self.source.error(text, cause, remedy)
    }
}

/// Whether a row or column looks like a border: one symbol from end to end, but for two openings.
pub(super) fn is_solid(line: &[Code]) -> bool {
    let [first, .., last] = *line else { return false };
    let others = line.iter().filter(|&&code| code != first).count();
    first == last && first != BLANK && !FLOORS.contains(&first) && others <= 2 && line.len() > 2
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn seen_codes(codes: &[Code]) -> [bool; 256] {
    let mut seen = [false; 256];
    // Nearly every chunk holds only wall and floor, which one vector comparison shows.
    let mut usual = [codes[0]; 2];
    seen[usize::from(codes[0])] = true;
    for chunk in codes.chunks(128) {
        if chunk.iter().fold(false, |other, &code| other | ((code != usual[0]) & (code != usual[1]))) {
            for &code in chunk {
                seen[usize::from(code)] = true;
            }
            usual = [chunk[0], chunk.iter().copied().find(|&code| code != chunk[0]).unwrap_or(usual[0])];
        }
    }
    seen
}
