//! Up the tree: a table for each region, from those of its two parts.

use std::collections::HashMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::combine::Joiner;
use super::leaf;
use super::table::{Division, Part, Table};
use super::tally::Tally;
use super::tracker::{PARALLEL_NANOS, Tracker};
use super::tree::Tree;
use crate::budget::Stopped;
use crate::solve::count::piece::Piece;
use crate::solve::count::route::Values;

/// Tables by their nodes.
pub(super) type Tables<I> = HashMap<usize, Table<I>>;

pub(super) struct Ascent<'a, T: Tally> {
    piece: &'a Piece,
    tree: &'a Tree,
    values: &'a Values<T::Value>,
    joiner: Joiner<'a, T>,
    /// The time of this tally, as a multiple of what the plan predicts.
    slowdown: f64,
    /// A place for each node's table once it has been joined, or none if the tables are dropped.
    pub(super) kept: Vec<OnceLock<Table<T::Item>>>,
}

impl<'a, T: Tally> Ascent<'a, T> {
    pub(super) fn new(
        (piece, tree): (&'a Piece, &'a Tree),
        tally: &'a T,
        values: &'a Values<T::Value>,
        tracker: &'a Tracker<'a>,
        slowdown: f64,
    ) -> Self {
        Self {
            piece,
            tree,
            values,
            joiner: Joiner::new(tally, tracker),
            slowdown,
            kept: Vec::new(),
        }
    }

    /// The root's table.
    pub(super) fn whole(&self) -> Result<Table<T::Item>, Stopped> {
        // Cheap subtrees go to a thread each. The dear joins above them follow one at a time, on all threads.
        let mut ready = Tables::new();
        if self.joiner.tracker.is_parallel() {
            let most = (self.tree.nanos() * self.slowdown / 64.0)
                .clamp(PARALLEL_NANOS / 8.0, 8.0 * PARALLEL_NANOS);
            ready = self.subtrees(self.tree.largest_subtrees(|node| self.nanos(node), most))?;
        }
        self.table_of(self.tree.root, ready)
    }

    /// The tables of some subtrees, side by side.
    pub(super) fn subtrees(&self, roots: Vec<usize>) -> Result<Tables<T::Item>, Stopped> {
        roots
            .into_par_iter()
            .with_max_len(1)
            .map(|root| Ok((root, self.table_of(root, Tables::new())?)))
            .collect()
    }

    /// A node's table, given those of some nodes below it.
    pub(super) fn table_of(
        &self,
        root: usize,
        mut ready: Tables<T::Item>,
    ) -> Result<Table<T::Item>, Stopped> {
        let mut stack = Vec::new();
        for (number, node) in self
            .tree
            .post_order(root, |node| ready.contains_key(&node))
            .into_iter()
            .enumerate()
        {
            if number % 16 == 15 {
                self.joiner.tracker.meter.check()?;
            }
            let table = match (ready.remove(&node), self.tree.children(node)) {
                (Some(table), _) => table,
                (None, None) => self.leaf(node)?,
                (None, Some(children)) => {
                    let [second, first] =
                        [(); 2].map(|()| stack.pop().expect("children come first"));
                    let mut inputs = [first, second];
                    let table =
                        self.joiner
                            .join(&mut inputs, self.tree.seam(node), self.nanos(node))?;
                    for (child, input) in children.into_iter().zip(inputs) {
                        match self.kept.get(child) {
                            Some(place) => _ = place.set(input),
                            None => self
                                .joiner
                                .tracker
                                .release(Joiner::<T>::bytes(&input.parts)),
                        }
                    }
                    table
                }
            };
            stack.push(table);
        }
        Ok(stack.pop().expect("a subtree has a root"))
    }

    fn nanos(&self, node: usize) -> f64 {
        self.tree.nodes[node].nanos * self.slowdown
    }

    fn leaf(&self, vertex: usize) -> Result<Table<T::Item>, Stopped> {
        let (tally, rows) = (self.joiner.tally, leaf::rows(self.piece, vertex));
        let values = rows.iter().map(|(_, routes)| match *routes {
            [Some(a), Some(b)] => tally.series(&self.values[a], &self.values[b]),
            [Some(only), None] | [None, Some(only)] => self.values[only].clone(),
            [None, None] => tally.corridor(0),
        });
        let (layout, items) = tally.store(values.collect());
        let parts = vec![Part {
            keys: rows.iter().map(|row| row.0).collect(),
            items,
        }];
        self.joiner.tracker.take(Joiner::<T>::bytes(&parts))?;
        Ok(Table {
            parts,
            layout,
            division: Division::Whole,
        })
    }
}
