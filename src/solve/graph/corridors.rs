//! The cells of a maze with its dead ends filled in.

use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, EXIT, Maze, PASSAGES, Strides};

/// Marks the start, in a bit that a maze leaves spare.
const IS_START: u8 = 1 << 6;
const IS_END: u8 = IS_START | EXIT;

/// Bit `p` says whether the passage bits `p` allow exactly one step, or more than two.
const ONE_WAY: u16 = 0b0000_0001_0001_0110;
const FORK: u16 = 0b1110_1000_1000_0000;

pub(crate) struct Corridors {
    cells: Vec<u8>,
    strides: Strides,
}

fn is_shaped(byte: u8, shapes: u16) -> bool {
    byte & IS_END == 0 && shapes >> (byte & PASSAGES) & 1 != 0
}

fn only_way(passages: u8) -> Direction {
    Direction::from_bits(passages.trailing_zeros() as u8)
}

impl Corridors {
    pub(super) fn without_dead_ends(maze: &Maze, meter: Meter<'_>) -> Result<Self, Stopped> {
        let (mut cells, strides) = (maze.bytes().to_vec(), maze.strides());
        cells[maze.index(maze.start())] |= IS_START;
        for tip in 0..cells.len() {
            meter.check_at(tip)?;
            let mut here = tip;
            while is_shaped(cells[here], ONE_WAY) {
                let direction = only_way(cells[here]);
                cells[here] = 0;
                here = strides.step(here, direction);
                cells[here] &= !direction.opposite().bit();
            }
        }
        Ok(Self { cells, strides })
    }

    /// The cells where three or four corridors meet, the start and exits aside.
    pub(super) fn forks(&self) -> CellSet {
        let mut len = 0;
        let words = self.cells.chunks(64).map(|chunk| {
            let bits = chunk.iter().rev().fold(0u64, |bits, &byte| {
                bits << 1 | u64::from(is_shaped(byte, FORK))
            });
            let before = len;
            len += bits.count_ones();
            (bits, before)
        });
        CellSet {
            words: words.collect(),
            len: len as usize,
        }
    }

    /// Whether a path may go on from this cell that way.
    pub(super) fn leads(&self, cell: usize, direction: Direction) -> bool {
        self.cells[cell] & (EXIT | direction.bit()) == direction.bit()
    }

    pub(crate) fn is_exit(&self, cell: usize) -> bool {
        self.cells[cell] & EXIT != 0
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Walks the corridor that leaves `from` that way, and returns the junction or exit at its end.
    #[inline]
    pub(crate) fn follow(
        &self,
        from: usize,
        mut direction: Direction,
        mut each_step: impl FnMut(Direction),
    ) -> usize {
        let mut here = from;
        loop {
            each_step(direction);
            here = self.strides.step(here, direction);
            let byte = self.cells[here];
            if byte & IS_END != 0 || is_shaped(byte, FORK) {
                return here;
            }
            direction = only_way(byte & !direction.opposite().bit());
        }
    }
}

/// A set of cells that numbers its members in reading order, at two bits a cell.
pub(super) struct CellSet {
    /// The members among 64 cells, and how many members come before them.
    words: Vec<(u64, u32)>,
    len: usize,
}

impl CellSet {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn rank(&self, cell: usize) -> u32 {
        let (bits, before) = self.words[cell / 64];
        before + (bits & ((1 << (cell % 64)) - 1)).count_ones()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(word, &(bits, _))| {
                let remaining =
                    std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
                remaining
                    .take_while(|&bits| bits != 0)
                    .map(move |bits| word * 64 + bits.trailing_zeros() as usize)
            })
    }
}
