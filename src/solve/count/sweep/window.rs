//! What each cell of a half does to the states, as lists of rows to add.
//!
//! The window is one half and the middle column. A *row* here is a line of a group's matrix: the counts
//! of all states that look the same in the window, such as `(.)`, whatever their other half is. Rows
//! are sorted by the height that the other half must meet.
//!
//! A step decides whether the path uses the edge from the current cell to the next.
//! If it does:
//!
//! | The two cells had | They now have | Listed in |
//! |---|---|---|
//! | One strand | It moves to the other cell: `).` becomes `.)`, and `.)` becomes `)` and full | [`Moves::strands`] |
//! | None | A new bend, `()` | [`Moves::empties`] |
//! | Two | None, and the next cell is full; `()` would close a loop | [`Moves::joins`] |
//!
//! A *full* cell has used both its edges, so the next step may not use another. Such states are rows
//! too. They are numbered by their word without that cell, with [`FULL`] in the middle column.

use super::counts::{FULL, MIDDLES};
use super::half::{DOWN, FLAT, Half, UP, Word, flipped, rise, symbol};

/// The rows that differ only in two neighbouring cells, which between them have one strand or none.
#[derive(Clone, Copy)]
pub(super) struct Family {
    /// The strand, if any, is at the next cell.
    pub(super) at_next: u32,
    /// The strand is at the current cell; in a family without one, a new pair is at the two.
    pub(super) other: u32,
    /// One of the two cells is full: before the step the current one, and after it the next.
    pub(super) full: u32,
}

/// Two strands that the edge joins into one.
#[derive(Clone, Copy)]
pub(super) struct Join {
    pub(super) from: u32,
    pub(super) to: u32,
    /// For a [far join](Moves::far_joins), the height after its two strands, which tells the bracket to turn; else 0.
    pub(super) peak: u32,
}

/// What one step does to the rows of one height.
#[derive(Clone, Default)]
pub(super) struct Moves {
    pub(super) strands: Vec<Family>,
    pub(super) empties: Vec<Family>,
    pub(super) joins: Vec<Join>,
    /// Joins whose strands both end in the other half, so that a bracket turns round there.
    /// They lead to the rows two heights down.
    pub(super) far_joins: Vec<Join>,
}

pub(super) struct Window<'a> {
    half: &'a Half,
    /// By step, then by height.
    pub(super) steps: Vec<Vec<Moves>>,
    is_inward: bool,
}

impl<'a> Window<'a> {
    /// The sweep goes left to right: inward through the left half, outward through the right.
    pub(super) fn new(half: &'a Half, is_inward: bool) -> Self {
        let mut window = Self {
            half,
            steps: Vec::new(),
            is_inward,
        };
        window.steps = (0..half.len).map(|step| window.moves(step)).collect();
        window
    }

    pub(super) fn heights(&self) -> usize {
        self.half.words.len() + 1
    }

    /// The rows of a height, in sections: the symbol in the middle, and the height and words of the half.
    pub(super) fn sections(
        &self,
        height: usize,
    ) -> impl Iterator<Item = (Word, usize, &'a [Word])> {
        MIDDLES.into_iter().filter_map(move |middle| {
            let own = height.checked_add_signed(-rise(middle))?;
            Some((middle, own, self.half.words.get(own)?.as_slice()))
        })
    }

    pub(super) fn row_count(&self, height: usize) -> usize {
        self.sections(height).map(|(_, _, words)| words.len()).sum()
    }

    /// The place in a word of the cell that a step starts from.
    pub(super) fn current(&self, step: usize) -> usize {
        if self.is_inward {
            step
        } else {
            self.half.len - step
        }
    }

    /// For each row of a height, whether a strand is at a step's current cell once the step is done.
    pub(super) fn has_strand(&self, step: usize, height: usize) -> impl Iterator<Item = bool> {
        let place = self.current(step);
        let place_without_next = if self.is_inward {
            place
        } else {
            place.saturating_sub(1)
        };
        self.sections(height).flat_map(move |(middle, _, words)| {
            let (middle, place) = if middle == FULL {
                (FLAT, place_without_next)
            } else {
                (middle, place)
            };
            words
                .iter()
                .map(move |word| symbol(word | middle << (2 * self.half.len), place) != FLAT)
        })
    }

    fn row(&self, word: Word, middle: Word) -> u32 {
        let (own, rank) = self.half.rank(word);
        let earlier = self
            .sections(own.wrapping_add_signed(rise(middle)))
            .take_while(|&(other, ..)| other != middle);
        (earlier.map(|(_, _, words)| words.len()).sum::<usize>() + rank) as u32
    }

    /// The row of a word that includes the middle column.
    fn whole_row(&self, word: Word) -> u32 {
        let len = self.half.len;
        self.row(word & ((1 << (2 * len)) - 1), symbol(word, len))
    }

    fn moves(&self, step: usize) -> Vec<Moves> {
        // The step's two cells are at this place and the one after it.
        let outer = if self.is_inward {
            step
        } else {
            self.half.len - 1 - step
        };
        let mut moves = vec![Moves::default(); self.heights()];
        for (height, moves) in moves.iter_mut().enumerate() {
            self.add_families(moves, height, outer);
            self.add_joins(moves, height, outer);
        }
        moves
    }

    /// There is a family for each word in which one symbol stands for both cells.
    fn add_families(&self, moves: &mut Moves, height: usize, outer: usize) {
        for &short in self.half.words.get(height).into_iter().flatten() {
            let row_with = |pair| self.whole_row(one_to_two(short, outer, pair));
            let (full, strand) = (self.row(short, FULL), symbol(short, outer));
            let (at_next, at_current) = if self.is_inward {
                ([FLAT, strand], [strand, FLAT])
            } else {
                ([strand, FLAT], [FLAT, strand])
            };
            if strand == FLAT {
                moves.empties.push(Family {
                    at_next: row_with(at_next),
                    other: row_with([UP, DOWN]),
                    full,
                });
            } else {
                moves.strands.push(Family {
                    at_next: row_with(at_next),
                    other: row_with(at_current),
                    full,
                });
            }
        }
    }

    fn add_joins(&self, moves: &mut Moves, height: usize, outer: usize) {
        let len = self.half.len;
        let sections = self.sections(height).filter(|&(middle, ..)| middle != FULL);
        let words = sections.flat_map(|(middle, _, words)| {
            words.iter().map(move |word| word | middle << (2 * len))
        });
        for (from, word) in words.enumerate() {
            let Some((joined, peak)) = self.joined(word, outer) else {
                continue;
            };
            let to = self.row(two_to_flat(joined, outer), FULL);
            let list = if peak == 0 {
                &mut moves.joins
            } else {
                &mut moves.far_joins
            };
            list.push(Join {
                from: from as u32,
                to,
                peak: peak as u32,
            });
        }
    }

    /// The word with its other brackets as they must be once the strands at `outer` and the next place
    /// are joined, and the [`Join::peak`]. `None` if there are no two strands, or they would close a loop.
    fn joined(&self, word: Word, outer: usize) -> Option<(Word, usize)> {
        match [outer, outer + 1].map(|place| symbol(word, place)) {
            [DOWN, UP] => Some((word, 0)),
            [DOWN, DOWN] => Some((
                self.half
                    .lowered(word, self.half.heights(word)[outer], outer),
                0,
            )),
            [UP, UP] => {
                let heights = self.half.heights(word);
                let peak = heights[outer + 2];
                match (outer + 2..=self.half.len).find(|&place| heights[place + 1] < peak) {
                    Some(partner) => Some((flipped(word, partner), 0)),
                    None => Some((word, peak)),
                }
            }
            _ => None,
        }
    }
}

/// The word with two symbols where it had the one at `place`.
fn one_to_two(word: Word, place: usize, [first, second]: [Word; 2]) -> Word {
    let (before, after) = (word & ((1 << (2 * place)) - 1), word >> (2 * place + 2));
    before | (first | second << 2 | after << 4) << (2 * place)
}

/// The word with one `FLAT` where it had the two symbols from `place`.
fn two_to_flat(word: Word, place: usize) -> Word {
    let (before, after) = (word & ((1 << (2 * place)) - 1), word >> (2 * place + 4));
    before | after << (2 * place + 2)
}
