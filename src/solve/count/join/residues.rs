//! The tally of exact counts: each is held as its residues modulo enough primes.
//!
//! A product then takes time in step with its digits, not their square, and nothing carries from lane
//! to lane. Residues do not show how large a number is, so the first lane holds an upper bound on that.
//! Before each join the two tables get as many more primes as the bounds call for.

use std::ops::Range;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::lanes::{Stored, Vector};
use super::modular::Modular;
use super::primes::{self, MAX_VECTORS, vectors_for};
use super::remainders::Basis;
use super::table::{Layout, Part, Table};
use super::tally::Tally;
use super::tracker::Tracker;
use crate::budget::Stopped;
use crate::solve::count::algebra::Algebra;
use crate::solve::count::cost::Cost;
use crate::solve::count::instructions::Instructions;

pub(in super::super) struct Residues {
    pub(super) instructions: Instructions,
    /// The only moduli to use, in one of several passes.
    pub(super) window: Option<Range<usize>>,
}

impl Algebra for Residues {
    type Value = BigUint;

    fn corridor(&self, _: u32) -> BigUint {
        1u8.into()
    }

    fn series(&self, a: &BigUint, b: &BigUint) -> BigUint {
        a * b
    }

    fn parallel(&self, a: &BigUint, b: &BigUint) -> BigUint {
        a + b
    }
}

impl Tally for Residues {
    type Item = Stored;
    type Arithmetic = Modular;

    fn store(&self, values: Vec<BigUint>) -> (Layout, Vec<Stored>) {
        let bits = values.iter().map(BigUint::bits).max().unwrap_or(0);
        // Sizes are taken from the top bits, in units of those that are left out.
        let (stride, scale) = (vectors_for(bits as f64), bits.saturating_sub(30));
        let moduli = primes::moduli(stride.min(MAX_VECTORS));
        let mut items = vec![Stored::default(); values.len() * stride];
        self.instructions.run(
            #[inline(always)]
            |fusing| {
                for (value, row) in values.iter().zip(items.chunks_exact_mut(stride)) {
                    for half in value
                        .iter_u32_digits()
                        .rev()
                        .flat_map(|digit| [digit >> 16, digit & 0xffff])
                    {
                        for (stored, moduli) in row.iter_mut().zip(&*moduli) {
                            let value = Vector::load(stored).mul_add(
                                Vector::splat(65536.0),
                                Vector::splat(half.into()),
                                fusing,
                            );
                            *stored = moduli.store(value, fusing);
                        }
                    }
                    if scale > 0 {
                        let top = (value >> scale).iter_u32_digits().next().unwrap_or(0);
                        row[0][0] = ((top + 1) as f32).next_up();
                    }
                }
            },
        );
        (
            Layout {
                stride,
                scale: scale as f64,
            },
            items,
        )
    }

    fn prepare(
        &self,
        tables: &mut [Table<Stored>; 2],
        tracker: &Tracker<'_>,
    ) -> Result<(Layout, Modular), Stopped> {
        let has_sizes = self.window.as_ref().is_none_or(|window| window.start == 0);
        // No sum exceeds the product of the two tables' totals, which becomes the unit of the result's sizes.
        let bound = if has_sizes {
            total_size(&tables[0]) * total_size(&tables[1])
        } else {
            1.0
        };
        let shift = bound.log2().ceil();
        let scale = tables[0].layout.scale + tables[1].layout.scale + shift;
        let window = self.window.clone().unwrap_or_else(|| {
            0..tables
                .iter()
                .map(|table| table.layout.stride)
                .fold(vectors_for(scale), usize::max)
        });
        if window.end > MAX_VECTORS {
            return Err(Cost::ENDLESS.refusal());
        }
        for table in tables
            .iter_mut()
            .filter(|table| table.layout.stride < window.len())
        {
            self.convert(table, window.clone(), tracker)?;
        }
        let layout = Layout {
            stride: window.len(),
            scale,
        };
        let moduli = primes::moduli(window.end);
        Ok((
            layout,
            Modular {
                moduli,
                window,
                rescale: (-shift).exp2(),
                instructions: self.instructions,
            },
        ))
    }
}

/// At least the sum of a table's counts, in the unit of its sizes.
fn total_size(table: &Table<Stored>) -> f64 {
    let total = |part: &Part<Stored>| {
        part.items
            .iter()
            .step_by(table.layout.stride)
            .map(|first| f64::from(first[0]))
            .sum::<f64>()
    };
    if table.parts.len() == 1 {
        total(&table.parts[0])
    } else {
        table.parts.par_iter().map(total).sum()
    }
}

impl Residues {
    pub(in super::super) fn new(instructions: Instructions) -> Self {
        Self {
            instructions,
            window: None,
        }
    }

    /// Gives a table the residues for a window of the moduli, in place of those that it has.
    pub(super) fn convert(
        &self,
        table: &mut Table<Stored>,
        window: Range<usize>,
        tracker: &Tracker<'_>,
    ) -> Result<(), Stopped> {
        let moduli = primes::moduli(window.end.max(table.layout.stride));
        let basis = Basis::new(&moduli[..table.layout.stride], self.instructions);
        let convert = |part: &mut Part<Stored>| {
            tracker.take(part.keys.len() * window.len() * size_of::<Stored>())?;
            let items = basis.convert(&part.items, &moduli, window.clone(), tracker.meter)?;
            tracker.release(size_of_val(&std::mem::replace(&mut part.items, items)[..]));
            Ok(())
        };
        match &mut table.parts[..] {
            [only] => convert(only)?,
            parts => parts.par_iter_mut().try_for_each(convert)?,
        }
        table.layout.stride = window.len();
        Ok(())
    }

    /// The count that has these residues for the first moduli.
    pub(super) fn number(&self, residues: &[Stored]) -> BigUint {
        Basis::new(
            &primes::moduli(residues.len())[..residues.len()],
            self.instructions,
        )
        .number(residues)
    }
}
