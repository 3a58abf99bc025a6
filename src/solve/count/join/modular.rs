//! The sums of a join on vectors of residues. This is where a hard count spends its time.

use std::ops::Range;
use std::sync::Arc;

use super::block::{Block, NO_ROW, Sums, WORDS};
use super::lanes::{LANES, MAX_TERMS, Moduli, Stored, Vector};
use super::table::Table;
use super::tally::Arithmetic;
use crate::solve::count::instructions::{Fusing, Instructions};

/// The factors of so many terms are fetched together, and then serve every group from the cache.
const TERMS_PER_TURN: u32 = 512;

#[derive(Default)]
pub(super) struct Scratch {
    /// One vector of each of a block's wide rows, by group and shape.
    tiles: Vec<[Vector; WORDS]>,
    /// That of the factor of each term in a turn.
    fetched: Vec<Vector>,
}

pub(super) struct Modular {
    pub(super) moduli: Arc<[Moduli]>,
    /// Those of `moduli` that a row has residues for.
    pub(super) window: Range<usize>,
    /// Multiplies the first lane of each product, to change the unit of a size.
    pub(super) rescale: f64,
    pub(super) instructions: Instructions,
}

impl Arithmetic for Modular {
    type Item = Stored;
    type Scratch = Scratch;

    /// Takes one vector of every value at a time, so that the wide rows stay in a near cache.
    fn add_block(
        &self,
        block: &Block<'_>,
        wide: &Table<Stored>,
        factors: &[Stored],
        sums: &mut [Stored],
        Scratch { tiles, fetched }: &mut Scratch,
    ) {
        if sums.is_empty() {
            return;
        }
        tiles.resize(
            tiles.len().max(block.groups().len() * block.shape_count),
            Default::default(),
        );
        // If the compiler could see these constants, it would take the vectors apart lane by lane.
        let rescales = [
            Vector::of(|lane| if lane == 0 { self.rescale } else { 1.0 }),
            Vector::splat(1.0),
        ];
        let (rescales, zeros) = std::hint::black_box((&rescales, &[0.0; LANES]));
        let (stride, factor_count) = (self.window.len(), block.operator.factors.count());
        self.instructions.run(
            #[inline(always)]
            |fusing| {
                for (at, moduli) in self.moduli[self.window.clone()].iter().enumerate() {
                    for (group, tile) in block.groups().zip(tiles.chunks_mut(block.shape_count)) {
                        for (vectors, places) in tile.iter_mut().zip(group.places) {
                            for (vector, &place) in
                                vectors.iter_mut().zip(&places[..group.word_count])
                            {
                                let stored = wide.value(place).map_or(zeros, |value| &value[at]);
                                *vector = Vector::load(stored).times(rescales[at.min(1)]);
                            }
                        }
                    }
                    let factors = &factors[at * factor_count..][..factor_count];
                    Layer {
                        block,
                        factors,
                        rows: &mut sums[at..],
                        stride,
                        moduli,
                        fusing,
                    }
                    .add(tiles, fetched);
                }
            },
        );
    }

    fn add(&self, sum: &mut [Stored], value: &[Stored]) {
        self.instructions.run(
            #[inline(always)]
            |fusing| {
                for ((sum, value), moduli) in sum
                    .iter_mut()
                    .zip(value)
                    .zip(&self.moduli[self.window.clone()])
                {
                    *sum = moduli.store(Vector::load(sum).plus(Vector::load(value)), fusing);
                }
            },
        );
    }
}

/// One vector of every value in a block's sums.
struct Layer<'a> {
    block: &'a Block<'a>,
    factors: &'a [Stored],
    /// The result: a row's vector is every `stride` items.
    rows: &'a mut [Stored],
    stride: usize,
    moduli: &'a Moduli,
    fusing: Fusing,
}

impl Layer<'_> {
    #[inline(always)]
    fn add(&mut self, tiles: &[[Vector; WORDS]], fetched: &mut Vec<Vector>) {
        let (block, mut done) = (self.block, 0);
        while done < block.columns.len() {
            let (mut turn, mut terms) = (done..done, 0);
            while turn.end < block.columns.len() && terms < TERMS_PER_TURN {
                terms += block.columns[turn.end].term_count;
                turn.end += 1;
            }
            done = turn.end;
            // In a loop of their own the cache misses overlap, which they would not between multiplications.
            let terms = block.operator.terms_of_all(&block.columns[turn.clone()]);
            fetched.resize(fetched.len().max(terms.len()), Vector::default());
            for (vector, term) in fetched.iter_mut().zip(terms) {
                *vector = Vector::load(&self.factors[term.factor as usize]);
            }
            for (group, tile) in block.groups().zip(tiles.chunks(block.shape_count)) {
                match group.word_count {
                    1 | 2 => self.add_columns::<2>(turn.clone(), group, tile, fetched),
                    3 | 4 => self.add_columns::<4>(turn.clone(), group, tile, fetched),
                    _ => self.add_columns::<WORDS>(turn.clone(), group, tile, fetched),
                }
            }
        }
    }

    /// Keeps the sums of `N` words in registers. Any beyond the group's words have no target.
    #[inline(always)]
    fn add_columns<const N: usize>(
        &mut self,
        columns: Range<usize>,
        group: Sums<'_>,
        tile: &[[Vector; WORDS]],
        mut factors: &[Vector],
    ) {
        let Self {
            block,
            stride,
            moduli,
            fusing,
            ..
        } = *self;
        for (column, targets) in block.columns[columns.clone()]
            .iter()
            .zip(&group.targets[columns])
        {
            let mut sums = [Vector::default(); N];
            let mut terms = block.operator.terms(column);
            loop {
                let (batch, rest) = terms.split_at(terms.len().min(MAX_TERMS));
                for (term, &factor) in batch.iter().zip(factors) {
                    let words = &tile[term.shape as usize];
                    for word in 0..N {
                        sums[word] = words[word].mul_add(factor, sums[word], fusing);
                    }
                }
                factors = &factors[batch.len()..];
                if rest.is_empty() {
                    break;
                }
                terms = rest;
                for sum in &mut sums {
                    *sum = moduli.reduce(*sum, fusing);
                }
            }
            for word in 0..N {
                if targets[word] != NO_ROW {
                    let row = &mut self.rows[targets[word] as usize * stride];
                    *row = moduli.store(sums[word].plus(Vector::load(row)), fusing);
                }
            }
        }
    }
}
