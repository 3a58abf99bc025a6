//! The colour of each cell of a lattice.

use super::bitmap::{Area, Bitmap, inside_margin};
use super::lattice::Lattice;
use super::tones::Tones;
use crate::maze::Cell;
use crate::read::grid::{Code, Symbols};

/// The share of a cell that makes it one colour.
const MIN_FILL: f64 = 0.85;
/// The share of a cell that a mark in a colour of its own must cover.
const MIN_MARK: f64 = 0.04;
/// In a smaller cell, a line along one side is only a neighbour's smoothed edge.
const MIN_CROSSED_SIDE: usize = 3;
/// The cells that may have something drawn inside them in the wall's colour, such as a letter.
const MAX_LETTERED: usize = 6;

pub(super) struct Cells {
    cols: usize,
    colours: Vec<Content>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Plain(Code),
    /// This colour all round, with the other main colour somewhere inside.
    Lettered(Code),
    Mixed,
}

impl Cells {
    pub(super) fn sample(bitmap: &Bitmap, tones: &Tones, lattice: &Lattice) -> Self {
        let (rows, cols) = lattice.size();
        let areas =
            (0..rows * cols).map(|index| lattice.cell(Cell::new(index / cols, index % cols)));
        Self {
            cols,
            colours: areas.map(|area| content(bitmap, tones, &area)).collect(),
        }
    }

    /// `None` if the cell is not of one colour.
    pub(super) fn at(&self, cell: Cell) -> Option<Code> {
        match self.colours[cell.row * self.cols + cell.col] {
            Content::Plain(code) | Content::Lettered(code) => Some(code),
            Content::Mixed => None,
        }
    }

    /// The colours of these cells, if each has one.
    pub(super) fn within(&self, [rows, cols]: &Area) -> Option<Vec<Code>> {
        let cells = || {
            rows.clone()
                .flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)))
        };
        let is_lettered = |cell: &Cell| {
            matches!(
                self.colours[cell.row * self.cols + cell.col],
                Content::Lettered(_)
            )
        };
        (cells().filter(is_lettered).count() <= MAX_LETTERED)
            .then(|| cells().map(|cell| self.at(cell)).collect())?
    }

    /// The cells as a maze of blocks, and which of them those are.
    pub(super) fn blocks(&self, bitmap: &Bitmap, lattice: &Lattice) -> Option<(Area, Symbols)> {
        let (rows, cols) = lattice.size();
        let mut area = [0..rows, 0..cols];
        let symbols = bitmap.pixels.with_codes(cols, self.within(&area)?);
        let lightness = |code: &Code| bitmap.colours[usize::from(*code)].lightness();
        // Light cells all round are floor if they fill the image exactly, and otherwise a margin.
        if !lattice.fills_image
            && symbols.present().into_iter().max_by_key(lightness) == Some(symbols.codes[0])
        {
            area = inside_margin(&symbols, symbols.codes[0])?;
        }
        let symbols = symbols.with_codes(area[1].len(), self.within(&area)?);
        Some((area, symbols))
    }
}

/// Whether a straight line runs through most of a cell, as a wall does that is not on the lattice.
fn is_crossed(bitmap: &Bitmap, area: &Area, is_ink: impl Fn(Code) -> bool) -> bool {
    let is_long = |count: usize, len: usize| len >= MIN_CROSSED_SIDE && 10 * count >= 9 * len;
    let in_row =
        |row: &[Code]| is_long(row.iter().filter(|&&code| is_ink(code)).count(), row.len());
    let in_column = |col: usize| {
        is_long(
            bitmap.rows_in(area).filter(|row| is_ink(row[col])).count(),
            area[0].len(),
        )
    };
    bitmap.rows_in(area).any(in_row) || (0..area[1].len()).any(in_column)
}

fn content(bitmap: &Bitmap, tones: &Tones, area: &Area) -> Content {
    let first = bitmap.pixels.at(Cell::new(area[0].start, area[1].start));
    if bitmap
        .rows_in(area)
        .all(|row| row.iter().all(|&code| code == first))
    {
        return Content::Plain(first);
    }
    let mut counts = [0; 256];
    bitmap
        .rows_in(area)
        .flatten()
        .for_each(|&code| counts[usize::from(code)] += 1);
    let count = |code: &Code| counts[usize::from(*code)];
    let share = |count: usize| count as f64 / (area[0].len() * area[1].len()) as f64;
    let of_side =
        |side: Option<usize>| (0..=Code::MAX).filter(move |&code| tones.side(code) == side);
    let total = |side| of_side(side).map(|code| count(&code)).sum::<usize>();
    let commonest = |side| of_side(side).max_by_key(count).unwrap_or(first);
    if share(total(None)) >= MIN_MARK {
        return Content::Plain(commonest(None));
    }
    let other = Some(usize::from(total(Some(0)) > total(Some(1))));
    if is_crossed(bitmap, area, |code| tones.side(code) == other) {
        return Content::Mixed;
    }
    if let Some(side) = [Some(0), Some(1)]
        .into_iter()
        .find(|&side| share(total(side)) >= MIN_FILL)
    {
        return Content::Plain(commonest(side));
    }
    let (side, last) = (tones.side(first), area[0].len() - 1);
    let is_background = |&code: &Code| tones.side(code) == side;
    let has_plain_corners =
        |row: &[Code]| is_background(&row[0]) && is_background(&row[row.len() - 1]);
    let corners_agree = bitmap
        .rows_in(area)
        .step_by(last.max(1))
        .all(has_plain_corners);
    if corners_agree && share(total(side)) > 0.5 {
        Content::Lettered(commonest(side))
    } else {
        Content::Mixed
    }
}
