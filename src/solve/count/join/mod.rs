//! The join tree, for mazes: tables for ever larger regions, each made from two smaller ones.
//!
//! A region's **table** has a row for each way in which a path can cross the region's boundary, with
//! the number of ways to draw it inside. Take this maze in three columns, with its edges numbered:
//!
//! ```text
//!   S -1- a -3- b      left column      middle column                    right column
//!   |     |     |      S~1: 1           1~3: 1   2~4: 1   1~2: 1         3~E: 1
//!   c -2- d -4- E      S~2: 1           1~4: 1   2~3: 1   and 3 more     4~E: 1
//! ```
//!
//! `1~4` is a **strand**: a part of the path that comes in by edge 1 and leaves by edge 4. The edges
//! that two regions share are their **seam**, which for left and middle is 1 and 2. To **join** the
//! tables, pair the rows that use the same edges of the seam and close no loop, and multiply:
//!
//! ```text
//!   S~1 with 1~3,  S~2 with 2~3   give   S~3: 2
//!   S~1 with 1~4,  S~2 with 2~4   give   S~4: 2
//! ```
//!
//! Joining that with the right column gives `S~E: 4`, the number of paths.
//!
//! The engine starts from single vertices. It keeps every region, and the rest of the piece,
//! connected, so a boundary is one closed curve and its strands nest like brackets. One strand is
//! unpaired if the region holds an end: the entry, or an exit that is used. The two ends meet only
//! in the last join. Tables grow threefold with each edge of the boundary, so the order of the joins
//! decides the cost.
//!
//! | Step | Files |
//! |---|---|
//! | Choose the order | [`mod@plan`] improves a [`greedy`] [`tree`] by [`anneal`]ing, at the prices of [`model`] |
//! | Hold a table | [`table`], whose rows have a [`key`] and a count in [`limbs`] |
//! | Join two | [`combine`] sorts rows with an [`index`], and adds products up in [`sums`] |

mod anneal;
mod combine;
mod greedy;
mod index;
mod key;
mod limbs;
mod model;
mod plan;
mod sums;
mod table;
mod tracker;
mod tree;

use std::collections::HashMap;

use combine::Joiner;
use num_bigint::BigUint;
pub(super) use plan::plan;
use rayon::prelude::*;
pub(super) use sums::Multiplier;
use table::Table;
use tracker::{PARALLEL_NANOS, Tracker};
pub(super) use tree::Tree;

use super::piece::Piece;
use crate::budget::{Meter, Stopped};

/// Carries out a plan.
pub(super) fn count(piece: &Piece, tree: &Tree, multiplier: Multiplier, meter: Meter<'_>) -> Result<BigUint, Stopped> {
    if tree.nodes.iter().any(|node| u32::from(node.region.width) > key::MAX_WIDTH) {
        return Err(tree.cost().refusal());
    }
    let total = tree.nanos();
    let tracker = Tracker::new(meter.holding(piece.bytes())?, total);
    let joiner = Joiner::new(&tracker, multiplier);
    // Cheap subtrees go to a thread each. The dear joins above them follow one at a time, on all threads.
    let mut ready = HashMap::new();
    if tracker.is_parallel() {
        let roots = tree.largest_subtrees((total / 64.0).clamp(PARALLEL_NANOS / 8.0, 8.0 * PARALLEL_NANOS));
        let table = |root: usize| Ok((root, table_of(root, piece, tree, &joiner, HashMap::new())?));
        ready = roots.into_par_iter().with_max_len(1).map(table).collect::<Result<_, Stopped>>()?;
    }
    Ok(table_of(tree.root, piece, tree, &joiner, ready)?.total())
}

/// A node's table, given those of some nodes below it.
fn table_of(
    root: usize,
    piece: &Piece,
    tree: &Tree,
    joiner: &Joiner<'_>,
    mut ready: HashMap<usize, Table>,
) -> Result<Table, Stopped> {
    let mut stack: Vec<Table> = Vec::new();
    for node in tree.post_order(root, |node| ready.contains_key(&node)) {
        let table = match (ready.remove(&node), tree.children(node)) {
            (Some(table), _) => table,
            (None, None) => {
                let table = Table::of_vertex(piece, node);
                joiner.tracker.take(table.bytes())?;
                table
            }
            (None, Some(_)) => {
                let inputs = stack.split_off(stack.len() - 2);
                let table = joiner.join([&inputs[0], &inputs[1]], tree.seam(node), tree.nodes[node].nanos)?;
                joiner.tracker.release(inputs.iter().map(Table::bytes).sum());
                table
            }
        };
        stack.push(table);
    }
    Ok(stack.pop().expect("a subtree has a root"))
}
