//! What it is predicted to cost to carry out a whole plan.

use super::lanes::Stored;
use super::model::{self, Region};
use super::tree::Tree;
use crate::solve::count::cost::Cost;

/// The memory of a row's key, and of its entry in an index.
const KEY_BYTES: f64 = 8.0;
const INDEX_BYTES: f64 = 16.0;
/// That of an operator for each narrow row, its factors aside.
const OPERATOR_BYTES: f64 = 300.0;
/// The share of the memory that the joins of one subtree may take, if all passes are to share its table.
const SHARED_SUBTREE: f64 = 1.0 / 40.0;

/// How to count within some memory.
pub(super) struct Schedule {
    pub(super) cost: Cost,
    /// `None` if all residues fit at once.
    pub(super) passes: Option<Passes>,
}

/// The dear joins are done several times, each time for some of the primes.
pub(in super::super) struct Passes {
    /// The subtrees that are done only once.
    pub(in super::super) shared: Vec<usize>,
    pub(in super::super) vectors_each: usize,
}

fn table_bytes(region: Region, vectors: f64) -> f64 {
    region.rows * (KEY_BYTES + size_of::<Stored>() as f64 * vectors)
}

impl Tree {
    /// The memory of a join's tables and indexes.
    fn join_bytes(&self, node: usize, vectors: f64) -> f64 {
        let joined = self.nodes[node].region;
        if self.children(node).is_none() {
            return table_bytes(joined, vectors);
        }
        let [a, b] = self.inputs(node);
        // A join with a small result is divided by its seam, and only a few tasks' operators exist at once.
        let operator_share = (24.0 * joined.rows / a.rows.max(b.rows)).clamp(0.1, 1.0);
        let operator =
            a.rows.min(b.rows) * (OPERATOR_BYTES + 2.0 * size_of::<Stored>() as f64 * vectors);
        let tables: f64 = [a, b, joined]
            .into_iter()
            .map(|region| table_bytes(region, vectors))
            .sum();
        tables + INDEX_BYTES * (a.rows + b.rows) + operator * operator_share
    }

    /// The cost of the joins among some nodes in post-order, given how many vectors a region's values have.
    /// Arithmetic takes `slowdown` times as long as with AVX2.
    fn cost_of(&self, order: &[usize], vectors: impl Fn(Region) -> f64, slowdown: f64) -> Cost {
        let (mut nanos, mut bytes) = (0.0, 0f64);
        // The memory of the tables that wait for their siblings, summed from the bottom of the stack.
        let mut waiting: Vec<(usize, f64)> = Vec::new();
        for &node in order {
            let region = self.nodes[node].region;
            let below = |waiting: &[(usize, f64)]| waiting.last().map_or(0.0, |last| last.1);
            if waiting.last().is_some_and(|last| {
                self.children(node)
                    .is_some_and(|children| children[1] == last.0)
            }) {
                waiting.truncate(waiting.len() - 2);
                let price = model::price(self.inputs(node), region);
                nanos += price.key_nanos + price.vector_nanos * vectors(region) * slowdown;
                bytes = bytes.max(below(&waiting) + self.join_bytes(node, vectors(region)));
            }
            waiting.push((node, below(&waiting) + table_bytes(region, vectors(region))));
        }
        Cost {
            seconds: nanos / 1e9,
            bytes,
        }
    }

    /// The cost if every value has so many vectors.
    pub(in super::super) fn cost_with(&self, vectors: usize, slowdown: f64) -> Cost {
        self.cost_of(
            &self.post_order(self.root, |_| false),
            |_| vectors as f64,
            slowdown,
        )
    }

    /// The memory of all tables at once, if each value takes so much.
    pub(in super::super) fn kept_bytes(&self, value_bytes: usize) -> f64 {
        let rows = self.nodes.iter().map(|node| node.region.rows);
        rows.clone().sum::<f64>() * (KEY_BYTES + value_bytes as f64)
            + 4.0 * INDEX_BYTES * rows.fold(0.0, f64::max)
    }

    /// The cost of an exact count, in several passes if one does not fit in `memory`.
    pub(in super::super) fn count_cost(&self, memory: f64, slowdown: f64) -> Cost {
        self.schedule(memory, slowdown).cost
    }

    pub(super) fn schedule(&self, memory: f64, slowdown: f64) -> Schedule {
        let mut whole = self.cost_of(
            &self.post_order(self.root, |_| false),
            Region::vectors,
            slowdown,
        );
        let joins = self.leaf_count..self.nodes.len();
        let widening: f64 = joins
            .map(|node| model::widening_nanos(self.inputs(node), self.nodes[node].region))
            .sum();
        whole.seconds += widening * slowdown / 1e9;
        if whole.bytes <= memory {
            return Schedule {
                cost: whole,
                passes: None,
            };
        }
        let bytes = |node: usize| self.join_bytes(node, self.nodes[node].region.vectors());
        let shared = self.largest_subtrees(bytes, memory * SHARED_SUBTREE);
        let mut is_shared = vec![false; self.nodes.len()];
        shared.iter().for_each(|&node| is_shared[node] = true);
        let order = self.post_order(self.root, |node| is_shared[node]);
        let cost_in = |passes: usize, vectors_each: usize| {
            let pass = self.cost_of(&order, |_| vectors_each as f64, slowdown);
            let regions = shared.iter().map(|&node| self.nodes[node].region);
            let held: f64 = regions
                .map(|region| table_bytes(region, region.vectors() + vectors_each as f64))
                .sum();
            Cost {
                seconds: (pass.seconds * passes as f64).max(whole.seconds),
                bytes: pass.bytes + held,
            }
        };
        let vectors = self.nodes[self.root].region.vectors().ceil() as usize;
        let mut passes = 2;
        loop {
            let vectors_each = vectors.div_ceil(passes);
            let cost = cost_in(vectors.div_ceil(vectors_each), vectors_each);
            if cost.bytes <= memory || (vectors_each == 1 && cost.bytes < whole.bytes) {
                return Schedule {
                    cost,
                    passes: Some(Passes {
                        shared,
                        vectors_each,
                    }),
                };
            } else if vectors_each == 1 {
                return Schedule {
                    cost: whole,
                    passes: None,
                };
            }
            passes += 1 + passes / 4;
        }
    }
}
