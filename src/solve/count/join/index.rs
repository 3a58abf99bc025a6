//! A table's rows, turned to a seam and divided among tasks.

use rayon::prelude::*;

use super::key::{Key, Splitter};
use super::numbering::Numbering;
use super::table::{Division, Part, Place, Table};
use crate::budget::{Meter, Stopped};

/// A table's parts are sorted in this many chunks for each thread.
const CHUNKS_PER_THREAD: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) turned: Key,
    pub(super) place: Place,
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
    pub(super) fn new<I: Sync>(
        table: &Table<I>,
        splitter: Splitter,
        division: Division,
        meter: Meter<'_>,
    ) -> Result<Self, Stopped> {
        let task_count = division.task_count();
        let task_of = |key: Key| {
            let used = match division {
                Division::Whole => return 0,
                Division::ByOuter(_) => splitter.outer_used(key),
                Division::BySeam(_) => splitter.seam_used(key),
            };
            // A multiplicative hash, scaled to the number of tasks.
            ((u64::from(used.wrapping_mul(0x9e37_79b1)) * task_count as u64) >> 32) as usize
        };
        let sort_chunk = |first: usize, parts: &[Part<I>]| {
            // A counting sort: `ends` holds each task's start until its rows have been placed.
            let mut ends = vec![0; task_count + 1];
            parts
                .iter()
                .flat_map(|part| &part.keys)
                .for_each(|&key| ends[task_of(key) + 1] += 1);
            (1..=task_count).for_each(|task| ends[task] += ends[task - 1]);
            let mut rows = vec![Row::default(); ends.pop().unwrap_or(0)];
            for (part, stored) in (first as u32..).zip(parts) {
                for (row, &key) in (0..).zip(&stored.keys) {
                    let end = &mut ends[task_of(key)];
                    rows[*end] = Row {
                        turned: splitter.turn(key),
                        place: Place { part, row },
                    };
                    *end += 1;
                    meter.check_at(*end)?;
                }
            }
            Ok(Chunk { rows, ends })
        };
        let chunks = if task_count == 1 || table.parts.len() == 1 {
            vec![sort_chunk(0, &table.parts)?]
        } else {
            let size = table
                .parts
                .len()
                .div_ceil(CHUNKS_PER_THREAD * rayon::current_num_threads());
            let chunks = table.parts.par_chunks(size).enumerate();
            chunks
                .map(|(number, parts)| sort_chunk(number * size, parts))
                .collect::<Result<_, _>>()?
        };
        Ok(Self { chunks })
    }

    /// A task's rows, in the table's order.
    pub(super) fn rows(&self, task: usize) -> impl Iterator<Item = &Row> {
        self.chunks.iter().flat_map(move |Chunk { rows, ends }| {
            &rows[task.checked_sub(1).map_or(0, |before| ends[before])..ends[task]]
        })
    }

    /// The shape keys of all rows, some of them more than once.
    pub(super) fn shape_keys(&self, splitter: Splitter) -> Vec<Key> {
        let distinct = |chunk: &Chunk| {
            let mut shapes = Numbering::default();
            chunk
                .rows
                .iter()
                .for_each(|row| _ = shapes.number(splitter.shape_key(row.turned)));
            shapes.keys().to_vec()
        };
        self.chunks.par_iter().flat_map_iter(distinct).collect()
    }
}
