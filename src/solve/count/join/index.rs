//! A table's rows, split at a seam and divided among tasks.

use rayon::prelude::*;

use super::key::{Key, Outer, Shape, Splitter};
use super::table::{Part, Table};
use crate::budget::{Meter, Stopped};

/// A table's parts are sorted in this many chunks for each thread.
const CHUNKS_PER_THREAD: usize = 4;
/// Fewer outer edges than this give too few tasks.
const MIN_DIVIDING_EDGES: u32 = 4;
const MAX_TASKS: usize = 1 << 15;

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) shape: Shape,
    unchanged: Key,
    through: u32,
    part: u16,
    place: u32,
}

impl Row {
    pub(super) fn outer(&self) -> Outer {
        Outer { unchanged: self.unchanged, through: self.through }
    }

    #[inline]
    pub(super) fn count<'a>(&self, table: &'a Table) -> &'a [u64] {
        table.parts[usize::from(self.part)].count(self.place as usize)
    }
}

/// The rows of some parts in order of task, and where each task's rows end.
struct Chunk {
    rows: Vec<Row>,
    ends: Vec<usize>,
}

pub(super) struct Index {
    chunks: Vec<Chunk>,
}

impl Index {
    /// Rows that use the same outer edges go to the same task.
    pub(super) fn new(table: &Table, splitter: Splitter, task_count: usize, meter: Meter<'_>) -> Result<Self, Stopped> {
        // With few outer edges, the seam's divide the work too. Several parts of the result may then have one key.
        let edges =
            if splitter.outer_edges() < MIN_DIVIDING_EDGES { 2 * MIN_DIVIDING_EDGES } else { splitter.outer_edges() };
        let task_count = task_count.min(MAX_TASKS).min(1 << edges);
        // A multiplicative hash of the edges in use, scaled to the number of tasks.
        let task_of = |key: Key| {
            ((u64::from(splitter.used(key, edges).wrapping_mul(0x9e37_79b1)) * task_count as u64) >> 32) as usize
        };
        let sort_chunk = |first: usize, parts: &[Part]| {
            // A counting sort: `ends` holds each task's start until its rows have been placed.
            let mut ends = vec![0; task_count + 1];
            parts.iter().flat_map(Part::keys).for_each(|&key| ends[task_of(key) + 1] += 1);
            (1..=task_count).for_each(|task| ends[task] += ends[task - 1]);
            let mut rows = vec![Row::default(); ends.pop().unwrap_or(0)];
            for (part, stored) in (first..).zip(parts) {
                for (place, &key) in stored.keys().iter().enumerate() {
                    let (Outer { unchanged, through }, shape) = splitter.split(key);
                    let end = &mut ends[task_of(key)];
                    rows[*end] = Row { shape, unchanged, through, part: part as u16, place: place as u32 };
                    *end += 1;
                    meter.check_at(*end)?;
                }
            }
            Ok(Chunk { rows, ends })
        };
        let chunks = if task_count == 1 || table.parts.len() == 1 {
            vec![sort_chunk(0, &table.parts)?]
        } else {
            let size = table.parts.len().div_ceil(CHUNKS_PER_THREAD * rayon::current_num_threads());
            let chunks = table.parts.par_chunks(size).enumerate();
            chunks.map(|(number, parts)| sort_chunk(number * size, parts)).collect::<Result<_, _>>()?
        };
        Ok(Self { chunks })
    }

    pub(super) fn task_count(&self) -> usize {
        self.chunks[0].ends.len()
    }

    /// Puts a task's rows into `rows`, in order of shape.
    pub(super) fn sorted_rows(&self, task: usize, rows: &mut Vec<Row>) {
        for Chunk { rows: own, ends } in &self.chunks {
            rows.extend_from_slice(&own[task.checked_sub(1).map_or(0, |before| ends[before])..ends[task]]);
        }
        rows.sort_unstable_by_key(|row| row.shape);
    }
}
