//! An image as a grid of symbols, with a pixel in each cell and colours for symbols.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use crate::maze::Cell;
use crate::read::grid::{Code, Symbols};

/// The rows that are looked at to count an image's colours.
const SAMPLE_ROWS: usize = 64;
/// The share of the ring inside a margin that must be wall.
const MIN_BORDER: f64 = 0.8;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Colour(pub(super) [i32; 3]);

impl Colour {
    /// Far from every colour, and lighter than white.
    pub(super) const TRANSPARENT: Self = Self([400; 3]);

    /// From `#rrggbb`.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let [_, channels @ ..] =
            u32::from_str_radix(name.strip_prefix('#').filter(|it| it.len() == 6)?, 16)
                .ok()?
                .to_be_bytes();
        Some(Self(channels.map(i32::from)))
    }

    pub(super) fn lightness(self) -> i32 {
        let [red, green, blue] = self.0;
        3 * red + 6 * green + blue
    }

    pub(super) fn minus(self, other: Self) -> [f64; 3] {
        [0, 1, 2].map(|channel| f64::from(self.0[channel] - other.0[channel]))
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        self.minus(other)
            .iter()
            .map(|part| part * part)
            .sum::<f64>()
            .sqrt()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        if *self == Self::TRANSPARENT {
            f.write_str("transparent")
        } else {
            write!(f, "#{red:02x}{green:02x}{blue:02x}")
        }
    }
}

/// The colour of each code.
pub(super) type Colours = [Colour; 256];
/// Rows and columns.
pub(super) type Area = [Range<usize>; 2];

pub(super) struct Bitmap {
    pub(super) pixels: Symbols,
    pub(super) colours: Colours,
    /// The rows and columns of margin that were cut off above and on the left.
    pub(super) origin: (usize, usize),
}

impl Bitmap {
    pub(super) fn height(&self) -> usize {
        self.pixels.rows
    }

    pub(super) fn width(&self) -> usize {
        self.pixels.cols
    }

    pub(super) fn into_parts(self) -> (Colours, Symbols) {
        (self.colours, self.pixels)
    }

    /// The area's part of each of its rows.
    pub(super) fn rows_in(&self, [rows, cols]: &Area) -> impl Iterator<Item = &[Code]> {
        rows.clone().map(|row| &self.pixels.row(row)[cols.clone()])
    }

    /// Cuts off a light margin around a darker border. Around anything else, a margin may be floor.
    pub(super) fn without_margin(self) -> Self {
        let margin = self.pixels.codes[0];
        let Some(area) = inside_margin(&self.pixels, margin) else {
            return self;
        };
        let [rows, cols] = &area;
        if (rows.len(), cols.len()) == self.pixels.size() {
            return self;
        }
        let lightness = |code: Code| self.colours[usize::from(code)].lightness();
        let is_darker = |cell: &Cell| lightness(self.pixels.at(*cell)) < lightness(margin);
        let across = cols
            .clone()
            .flat_map(|col| [rows.start, rows.end - 1].map(|row| Cell::new(row, col)));
        let ring = across.chain(
            rows.clone()
                .flat_map(|row| [cols.start, cols.end - 1].map(|col| Cell::new(row, col))),
        );
        if (ring.filter(is_darker).count() as f64)
            < MIN_BORDER * (2 * (rows.len() + cols.len())) as f64
        {
            return self;
        }
        let pixels = self
            .pixels
            .with_codes(cols.len(), self.rows_in(&area).collect::<Vec<_>>().concat());
        Self {
            pixels,
            origin: (rows.start, cols.start),
            ..self
        }
    }
}

/// The least area that holds every symbol but `margin`.
pub(super) fn inside_margin(symbols: &Symbols, margin: Code) -> Option<Area> {
    let is_filled_row = |row: &usize| symbols.row(*row).iter().any(|&code| code != margin);
    let rows = (0..symbols.rows).find(is_filled_row)?..(0..symbols.rows).rfind(is_filled_row)? + 1;
    let is_filled_col = |col: &usize| rows.clone().any(|row| symbols.row(row)[*col] != margin);
    let cols = (0..symbols.cols).find(is_filled_col)?..(0..symbols.cols).rfind(is_filled_col)? + 1;
    Some([rows, cols])
}

/// A few of `0..len`, evenly spread. Their step is odd, so that they don't all meet a maze's lines of posts.
pub(super) fn spread(len: usize) -> impl Iterator<Item = usize> {
    let step = (len / SAMPLE_ROWS) | 1;
    (step / 2..len).step_by(step)
}

/// The codes in a sample of the rows, the commonest first.
pub(super) fn sampled_counts(symbols: &Symbols) -> Vec<(Code, usize)> {
    let mut counts = [0; 256];
    spread(symbols.rows)
        .flat_map(|row| symbols.row(row))
        .for_each(|&code| counts[usize::from(code)] += 1);
    let mut counts: Vec<_> = (0..=Code::MAX)
        .zip(counts)
        .filter(|&(_, count)| count > 0)
        .collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
