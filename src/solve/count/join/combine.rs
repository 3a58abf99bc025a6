//! Joining two tables.

use std::sync::Mutex;

use rayon::prelude::*;

use super::factors::Factors;
use super::key::{Key, Sides};
use super::numbering::Numbering;
use super::pairing::{Buffers, Pairing};
use super::table::{Division, Part, Table};
use super::tally::{Arithmetic, Tally};
use super::tracker::{PARALLEL_NANOS, Tracker};
use super::tree::Seam;
use crate::budget::Stopped;
use crate::solve::count::cost::motzkin;

/// A task's share of the result should stay in a core's own cache, and so should its wide rows' places.
const BYTES_PER_TASK: f64 = 400e3;
const ROWS_PER_TASK: usize = 8192;
/// If there are more factors than stay in that cache, a task should rather have enough words to share each fetch.
const CACHED_FACTORS: usize = 2000;
const WORDS_PER_TASK: f64 = 30.0;
/// A join that is worth dividing has at least so many tasks. This does not depend on the threads, so
/// that rows come in the same order on any machine, and a seed draws the same path.
const MIN_TASKS: usize = 12;
const MAX_TASKS: usize = 1 << 13;

/// A thread's buffers, kept from join to join.
struct Workspace<T: Tally> {
    buffers: Buffers,
    factors: Vec<T::Item>,
    sums: Vec<T::Item>,
    scratch: <T::Arithmetic as Arithmetic>::Scratch,
    bytes_taken: usize,
}

/// Does the joins of one tally.
pub(super) struct Joiner<'a, T: Tally> {
    pub(super) tally: &'a T,
    pub(super) tracker: &'a Tracker<'a>,
    idle_workspaces: Mutex<Vec<Box<Workspace<T>>>>,
}

impl<'a, T: Tally> Joiner<'a, T> {
    pub(super) fn new(tally: &'a T, tracker: &'a Tracker<'a>) -> Self {
        Self {
            tally,
            tracker,
            idle_workspaces: Mutex::default(),
        }
    }

    pub(super) fn bytes(parts: &[Part<T::Item>]) -> usize {
        parts
            .iter()
            .map(|part| size_of::<Key>() * part.keys.len() + T::ITEM_BYTES * part.items.len())
            .sum()
    }

    /// The table of two neighbouring regions together. `nanos` is the predicted time.
    pub(super) fn join(
        &self,
        tables: &mut [Table<T::Item>; 2],
        seam: Seam,
        nanos: f64,
    ) -> Result<Table<T::Item>, Stopped> {
        let (tracker, sides) = (self.tracker, Sides::new(seam));
        let (layout, arithmetic) = self.tally.prepare(tables, tracker)?;
        let [wide, narrow] = sides.arrange(tables.each_ref());
        let division = self.division([wide, narrow], seam, sides, nanos);
        let pairing = Pairing::new([wide, narrow], sides, division, tracker)?;
        let mut shared_factors = Vec::new();
        if let Some(operator) = &pairing.shared {
            tracker.take(T::ITEM_BYTES * operator.factors.count() * layout.stride)?;
            gather(narrow, &operator.factors, &arithmetic, &mut shared_factors);
        }

        let task = |task: usize| {
            self.with_workspace(
                |Workspace {
                     buffers,
                     factors: own_factors,
                     sums,
                     scratch,
                     bytes_taken,
                 }| {
                    let operator = pairing.operator(task, &mut buffers.operator)?;
                    if pairing.shared.is_none() {
                        gather(narrow, &operator.factors, &arithmetic, own_factors);
                    }
                    let factors = if pairing.shared.is_some() {
                        &shared_factors
                    } else {
                        &*own_factors
                    };
                    let keys = pairing.visit(task, operator, &mut buffers.blocks, |block| {
                        sums.resize(block.keys.len() * layout.stride, T::Item::default());
                        arithmetic.add_block(block, wide, factors, sums, scratch);
                    })?;
                    // The part gets just the memory that it needs, and `sums` keeps its own for the next task.
                    let mut part = Part {
                        keys: keys.to_vec(),
                        items: Vec::with_capacity(sums.len()),
                    };
                    part.items.append(sums);
                    tracker.grow(
                        bytes_taken,
                        buffers.blocks.bytes()
                            + T::ITEM_BYTES * (sums.capacity() + own_factors.len()),
                    )?;
                    tracker.take(Self::bytes(std::slice::from_ref(&part)))?;
                    tracker.advance(nanos / division.task_count() as f64);
                    Ok(part)
                },
            )
        };
        let mut parts = match division.task_count() {
            1 => vec![task(0)?],
            tasks => (0..tasks)
                .into_par_iter()
                .with_max_len(1)
                .map(task)
                .collect::<Result<_, _>>()?,
        };
        tracker.release(T::ITEM_BYTES * shared_factors.len());
        if let Division::BySeam(_) = division {
            let sum = vec![added_up(&parts, layout.stride, &arithmetic)];
            tracker.release(Self::bytes(&parts) - Self::bytes(&sum));
            parts = sum;
        }
        Ok(Table {
            parts,
            layout,
            division,
        })
    }

    fn division(
        &self,
        [wide, narrow]: [&Table<T::Item>; 2],
        seam: Seam,
        sides: Sides,
        nanos: f64,
    ) -> Division {
        if nanos < PARALLEL_NANOS / 8.0 || !self.tracker.is_parallel() {
            return Division::Whole;
        }
        let (rows, row_bytes) = (
            wide.row_count(),
            size_of::<Key>() + T::ITEM_BYTES * wide.layout.stride,
        );
        let by_input = (rows / ROWS_PER_TASK).clamp(MIN_TASKS, MAX_TASKS);
        // Each task of a division by the seam makes the whole result, so that must be small.
        let affordable = (rows as f64 / (2.0 * seam.rows.max(1.0))) as usize;
        if affordable >= MIN_TASKS && seam.shared > sides.wide.outer_edges() {
            return Division::BySeam((4 * by_input).min(affordable).min(1 << seam.shared));
        }
        let by_result = (seam.rows * row_bytes as f64 / BYTES_PER_TASK) as usize;
        let mut tasks = by_result.clamp(by_input, MAX_TASKS);
        if narrow.row_count() > CACHED_FACTORS {
            let words = rows as f64 / motzkin(seam.shared as usize + 2);
            tasks = tasks.min((words / WORDS_PER_TASK) as usize).max(MIN_TASKS);
        }
        Division::ByOuter(tasks.min(1 << sides.wide.outer_edges()))
    }

    fn with_workspace<R>(
        &self,
        work: impl FnOnce(&mut Workspace<T>) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        let idle = || {
            self.idle_workspaces
                .lock()
                .expect("nothing panics under this lock")
        };
        let mut workspace = idle().pop().unwrap_or_else(|| {
            let (buffers, scratch) = Default::default();
            Box::new(Workspace {
                buffers,
                factors: Vec::new(),
                sums: Vec::new(),
                scratch,
                bytes_taken: 0,
            })
        });
        // Work that was stopped leaves its workspace unfit for more.
        let result = work(&mut workspace)?;
        idle().push(workspace);
        Ok(result)
    }
}

/// Works out an operator's factors: the first item of each, then the second, and so on.
fn gather<A: Arithmetic<Item: Clone + Default>>(
    narrow: &Table<A::Item>,
    factors: &Factors,
    arithmetic: &A,
    items: &mut Vec<A::Item>,
) {
    items.resize(factors.count() * narrow.layout.stride, A::Item::default());
    let mut sum = Vec::new();
    for factor in 0..factors.count() {
        let mut rows = factors
            .rows(factor)
            .iter()
            .filter_map(|&place| narrow.value(place));
        rows.next().unwrap_or_default().clone_into(&mut sum);
        rows.for_each(|row| arithmetic.add(&mut sum, row));
        for (at, item) in sum.drain(..).enumerate() {
            items[at * factors.count() + factor] = item;
        }
    }
}

/// One part with the sum of the rows that have each key.
fn added_up<I: Clone + Default>(
    parts: &[Part<I>],
    stride: usize,
    arithmetic: &impl Arithmetic<Item = I>,
) -> Part<I> {
    let (mut keys, mut items) = (Numbering::default(), Vec::new());
    for part in parts {
        for (&key, value) in part.keys.iter().zip(part.items.chunks_exact(stride)) {
            let start = keys.number(key) * stride;
            match items.get_mut(start..start + stride) {
                Some(sum) => arithmetic.add(sum, value),
                None => items.extend_from_slice(value),
            }
        }
    }
    Part {
        keys: keys.keys().to_vec(),
        items,
    }
}
