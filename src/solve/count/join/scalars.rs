//! The tally of any [`Scalar`]: one item a row.

use std::marker::PhantomData;

use super::block::{Block, NO_ROW};
use super::table::{Layout, Table};
use super::tally::{Arithmetic, Tally};
use super::tracker::Tracker;
use crate::budget::Stopped;
use crate::solve::count::algebra::{Scalar, Scalars};

pub(super) struct ScalarArithmetic<V>(PhantomData<V>);

impl<V: Scalar, F: Fn(u32) -> V + Sync> Tally for Scalars<F> {
    type Item = V;
    type Arithmetic = ScalarArithmetic<V>;
    const ITEM_BYTES: usize = V::BYTES;

    fn store(&self, values: Vec<V>) -> (Layout, Vec<V>) {
        (Layout::of(1), values)
    }

    fn prepare(
        &self,
        _: &mut [Table<V>; 2],
        _: &Tracker<'_>,
    ) -> Result<(Layout, Self::Arithmetic), Stopped> {
        Ok((Layout::of(1), ScalarArithmetic(PhantomData)))
    }
}

impl<V: Scalar> Arithmetic for ScalarArithmetic<V> {
    type Item = V;
    /// One word's value for each shape.
    type Scratch = Vec<V>;

    fn add_block(
        &self,
        block: &Block<'_>,
        wide: &Table<V>,
        factors: &[V],
        sums: &mut [V],
        values: &mut Vec<V>,
    ) {
        for (group, word) in block.words() {
            values.clear();
            let rows = group.places.iter().map(|places| wide.value(places[word]));
            values.extend(rows.map(|row| row.map_or_else(V::default, |value| value[0].clone())));
            for (column, targets) in block.columns.iter().zip(group.targets) {
                if targets[word] != NO_ROW {
                    let terms = block.operator.terms(column).iter();
                    let pairs = terms
                        .map(|term| (&values[term.shape as usize], &factors[term.factor as usize]));
                    sums[targets[word] as usize].add_products(pairs);
                }
            }
        }
    }

    fn add(&self, sum: &mut [V], value: &[V]) {
        sum[0].add_products([(&value[0], &V::one())].into_iter());
    }
}
