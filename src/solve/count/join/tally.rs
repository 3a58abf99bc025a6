//! What the join tree needs of the values that it works out.

use super::block::Block;
use super::table::{Layout, Table};
use super::tracker::Tracker;
use crate::budget::Stopped;
use crate::solve::count::algebra::Algebra;

/// A way to hold the values of an algebra in tables.
pub(super) trait Tally: Algebra + Sync {
    type Item: Clone + Default + Send + Sync;
    type Arithmetic: Arithmetic<Item = Self::Item>;
    /// The memory of an item.
    const ITEM_BYTES: usize = size_of::<Self::Item>();

    /// Values as the rows of a table.
    fn store(&self, values: Vec<Self::Value>) -> (Layout, Vec<Self::Item>);

    /// Gives two tables the stride of their join, and returns its layout and arithmetic.
    fn prepare(
        &self,
        tables: &mut [Table<Self::Item>; 2],
        tracker: &Tracker<'_>,
    ) -> Result<(Layout, Self::Arithmetic), Stopped>;
}

/// The arithmetic of one join.
pub(super) trait Arithmetic: Sync {
    type Item;
    type Scratch: Default + Send;

    /// Does a block's sums. `factors` has the first item of every factor, then the second, and so on.
    fn add_block(
        &self,
        block: &Block<'_>,
        wide: &Table<Self::Item>,
        factors: &[Self::Item],
        sums: &mut [Self::Item],
        scratch: &mut Self::Scratch,
    );

    /// Adds one row's value to another's.
    fn add(&self, sum: &mut [Self::Item], value: &[Self::Item]);
}
