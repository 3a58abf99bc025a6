//! A search for paths that seldom turn away from the exit, 64 cells at a time.
//!
//! Layer `k` is the set of cells that reach the exit with at most `k` detours. It is the layer
//! before, grown by one step, and then everything that can get there by steps toward the exit.

use super::walk::walk;
use crate::maze::{Cell, Direction, Maze, Order};

/// With more layers, the queue is as quick and needs less memory.
const MAX_LAYERS: usize = 14;
/// Narrower rows would leave most of each word empty.
const MIN_COLS: usize = 48;

/// A bit for each cell. Only the rows in `rows` have any set, so the others' memory is never touched.
struct Plane {
    words: Vec<u64>,
    row_len: usize,
    rows: std::ops::Range<usize>,
}

impl Plane {
    fn new(maze: &Maze, first_row: usize) -> Self {
        // An empty word after each row, and an empty row at each end, spare the loops their edge cases.
        let row_len = maze.cols().div_ceil(64) + 1;
        Self {
            words: vec![0; (maze.rows() + 2) * row_len + 1],
            row_len,
            rows: first_row..first_row,
        }
    }

    /// Where a row begins; the row above the first is at `usize::MAX`.
    fn start(&self, row: usize) -> usize {
        row.wrapping_add(1) * self.row_len
    }

    fn row(&self, row: usize) -> &[u64] {
        &self.words[self.start(row)..][..self.row_len]
    }

    fn set_row(&mut self, row: usize, words: &[u64]) {
        let start = self.start(row);
        self.words[start..start + words.len()].copy_from_slice(words);
        self.rows = self.rows.start.min(row)..self.rows.end.max(row + 1);
    }

    fn contains(&self, cell: Cell) -> bool {
        self.row(cell.row)[cell.col / 64] >> (cell.col % 64) & 1 != 0
    }

    /// Fills in a row with the cells that have a passage that way, unless that was done before.
    #[inline(always)]
    fn load(&mut self, maze: &Maze, row: usize, way: Direction, scratch: &mut [u64]) {
        if row >= maze.rows() || self.rows.contains(&row) {
            return;
        }
        let (eights, rest) = maze.bytes()[row * maze.cols()..][..maze.cols()].as_chunks::<8>();
        let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
        // The product gathers the low bit of each byte into its top byte.
        let gathered = |eight: &[u8; 8]| {
            (u64::from_le_bytes(*eight) >> way as u8 & 0x0101_0101_0101_0101)
                .wrapping_mul(0x0102_0408_1020_4080)
                >> 56
        };
        scratch.fill(0);
        for (word, eights) in scratch.iter_mut().zip(eights.chunks(8)) {
            *word = eights
                .iter()
                .rev()
                .fold(0, |word, eight| word << 8 | gathered(eight));
        }
        scratch[eights.len() / 8] |= gathered(&last) << (eights.len() % 8 * 8);
        self.set_row(row, scratch);
    }
}

/// `None` if there is no path with few detours.
pub(super) fn search(maze: &Maze, order: Order, exit: Cell) -> Option<Vec<Direction>> {
    if maze.cols() < MIN_COLS {
        return None;
    }
    let [mut east, mut south] = [(); 2].map(|()| Plane::new(maze, exit.row));
    let mut layers = vec![Plane::new(maze, exit.row)];
    let mut row_words = vec![0; east.row_len];
    while !layers[layers.len() - 1].contains(maze.start()) {
        if layers.len() > MAX_LAYERS {
            return None;
        }
        let (last, mut layer) = (&layers[layers.len() - 1], Plane::new(maze, exit.row));
        // Rows go outward from the exit's, so that each can use the finished row next to it.
        let (mut upward, mut downward) = ((0..=exit.row).rev(), exit.row + 1..maze.rows());
        for rows in [
            &mut upward as &mut dyn Iterator<Item = usize>,
            &mut downward,
        ] {
            for row in rows {
                let above = row.wrapping_sub(1);
                east.load(maze, row, Direction::East, &mut row_words);
                [row, above]
                    .into_iter()
                    .for_each(|row| south.load(maze, row, Direction::South, &mut row_words));
                let (passages, before) = (east.row(row), last.row(row));
                let vertical = |at: usize, next: usize, door: usize| {
                    (last.row(next)[at] | layer.row(next)[at]) & south.row(door)[at]
                };
                let mut carry = 0;
                for at in 0..row_words.len() - 1 {
                    let eastward = before[at] & passages[at];
                    let westward = (before[at] >> 1 | before[at + 1] << 63) & passages[at];
                    row_words[at] = before[at]
                        | eastward << 1
                        | carry
                        | westward
                        | vertical(at, above, above)
                        | vertical(at, row + 1, row);
                    carry = eastward >> 63;
                }
                row_words[exit.col / 64] |= u64::from(row == exit.row) << (exit.col % 64);
                if !last.rows.contains(&row) && row_words.iter().all(|&word| word == 0) {
                    break;
                }
                spread_from(exit.col, &mut row_words, passages);
                layer.set_row(row, &row_words);
            }
        }
        layers.push(layer);
    }
    walk(maze, order, exit, layers.len() - 2, |cell, detours| {
        layers[detours + 1].contains(cell)
    })
}

/// Adds the cells that reach one in `cells` by steps along the row toward column `col`.
fn spread_from(col: usize, cells: &mut [u64], passages: &[u64]) {
    let west_of_col = |at: usize| {
        if at == col / 64 {
            (1 << (col % 64)) - 1
        } else {
            0u64.wrapping_sub(u64::from(at < col / 64))
        }
    };
    let mut carry = false;
    for at in col / 64..cells.len() {
        // An addition carries each cell's bit along the run of passages to its east.
        let open = passages[at] & !west_of_col(at);
        let sum;
        (sum, carry) = open.carrying_add(cells[at] & open, carry);
        cells[at] |= sum ^ open;
    }
    for at in (0..=col / 64).rev() {
        let mut open = passages[at] & west_of_col(at);
        let mut reached = cells[at] | cells[at + 1] << 63 & open;
        for shift in [1, 2, 4, 8, 16, 32] {
            reached |= reached >> shift & open;
            open &= open >> shift;
        }
        cells[at] = reached;
    }
}
