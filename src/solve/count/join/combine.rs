//! Joining two tables.
//!
//! Rows combine if they use the same edges of the seam and close no loop. Both depend only on the
//! rows' [shapes](super::key::Shape), so they are worked out once for each pair of shapes.
//!
//! The table with the longer boundary is the *wide* one, and is divided among tasks. Each task meets
//! all of the *narrow* one.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::index::{Index, Row};
use super::key::{Key, Shape, Splitter, Wiring};
use super::sums::{Arithmetic, Factors, Multiplier, Sums};
use super::table::{Part, Table};
use super::tracker::{PARALLEL_NANOS, Tracker};
use super::tree::Seam;
use crate::budget::{Meter, Stopped};

/// A task's share of the output should stay in a core's own cache.
const BYTES_PER_TASK: f64 = 300e3;
/// Pairs of rows that are added at once; each may need a new sum.
const PAIRS_PER_BATCH: usize = 1024;
/// Limb products between looks at the clock.
const WORK_PER_CHECK: usize = 1 << 22;
/// Wiring up a pair of shapes takes about as long as this many.
const WORK_PER_WIRING: usize = 32;

/// A thread's buffers, kept from join to join.
#[derive(Default)]
pub(super) struct Workspace {
    sums: Sums,
    keys: [Vec<Key>; 2],
    limbs: Vec<u64>,
    bytes_taken: usize,
}

impl Workspace {
    /// Charges for what the buffers have grown by, and looks at the clock.
    fn account(&mut self, tracker: &Tracker<'_>) -> Result<(), Stopped> {
        let bytes = (self.sums.bytes() + 8 * self.limbs.capacity()).max(self.bytes_taken);
        tracker.take(bytes - std::mem::replace(&mut self.bytes_taken, bytes))?;
        tracker.meter.check()
    }
}

/// The rows of the narrow table that have one shape.
struct Group {
    shape: Shape,
    wiring: Wiring,
    rows: Range<usize>,
}

/// One input of a join.
struct Side<'a> {
    table: &'a Table,
    splitter: Splitter,
    /// The limbs of each count, and the zeros between counts, once they are gathered.
    len: usize,
    padding: usize,
}

impl Side<'_> {
    /// Copies the counts of some rows next to each other. In a loop of their own the cache misses
    /// overlap, which they would not between multiplications.
    fn gather(&self, rows: &[Row], limbs: &mut Vec<u64>) {
        limbs.clear();
        limbs.resize(self.padding + rows.len() * (self.len + self.padding), 0);
        for (row, slot) in rows.iter().zip(limbs[self.padding..].chunks_exact_mut(self.len + self.padding)) {
            match row.count(self.table) {
                &[only] => slot[0] = only,
                count => slot[..count.len()].copy_from_slice(count),
            }
        }
    }

    fn factors<'a>(&self, keys: &'a [Key], limbs: &'a [u64], first_row: usize) -> Factors<'a> {
        Factors { keys, limbs: &limbs[first_row * (self.len + self.padding)..] }
    }
}

struct Join<'a> {
    /// The wide side, then the narrow one.
    sides: [Side<'a>; 2],
    wide_is_first: bool,
    is_root: bool,
    /// The side whose counts are longer.
    long: usize,
    arithmetic: Arithmetic,
    narrow_rows: Vec<Row>,
    narrow_limbs: Vec<u64>,
    narrow_groups: Vec<Group>,
}

/// Does the joins of one count.
pub(super) struct Joiner<'a> {
    pub(super) tracker: &'a Tracker<'a>,
    multiplier: Multiplier,
    idle_workspaces: Mutex<Vec<Workspace>>,
}

impl<'a> Joiner<'a> {
    pub(super) fn new(tracker: &'a Tracker<'a>, multiplier: Multiplier) -> Self {
        Self { tracker, multiplier, idle_workspaces: Mutex::default() }
    }

    /// The table of two neighbouring regions together. `nanos` is the predicted time.
    pub(super) fn join(&self, tables: [&Table; 2], seam: Seam, nanos: f64) -> Result<Table, Stopped> {
        let tracker = self.tracker;
        let mut join = Join::new(tables, seam, self.multiplier);
        // Rows that use different outer edges give different keys, so the wide side's outer edges
        // divide the work into tasks that share no output.
        let is_parallel = nanos > PARALLEL_NANOS / 8.0 && tracker.is_parallel();
        let by_size = (seam.rows * (24 + 8 * join.arithmetic.stride) as f64 / BYTES_PER_TASK) as usize;
        let task_count = if is_parallel { by_size.max(4 * rayon::current_num_threads()) } else { 1 };

        let index_bytes = join.index_bytes();
        tracker.take(index_bytes)?;
        let Side { table: wide, splitter, .. } = join.sides[0];
        let index = Index::new(wide, splitter, task_count, tracker.meter)?;
        join.group_narrow_rows(tracker.meter)?;

        let task = |task: usize| {
            let mut rows = Vec::new();
            index.sorted_rows(task, &mut rows);
            let part = self.with_workspace(|workspace| join.part(&rows, workspace, tracker))?;
            tracker.take(part.bytes())?;
            tracker.advance(nanos * rows.len() as f64 / wide.row_count() as f64);
            Ok(part)
        };
        let parts = match index.task_count() {
            1 => vec![task(0)?],
            tasks => (0..tasks).into_par_iter().with_max_len(1).map(task).collect::<Result<_, _>>()?,
        };
        tracker.release(index_bytes);
        Ok(Table { parts })
    }

    fn with_workspace<T>(&self, work: impl FnOnce(&mut Workspace) -> Result<T, Stopped>) -> Result<T, Stopped> {
        let idle = || self.idle_workspaces.lock().expect("nothing panics under this lock");
        let mut workspace = idle().pop().unwrap_or_default();
        // Work that was stopped leaves its workspace unfit for more.
        let result = work(&mut workspace)?;
        idle().push(workspace);
        Ok(result)
    }
}

impl<'a> Join<'a> {
    fn new(tables: [&'a Table; 2], seam: Seam, multiplier: Multiplier) -> Self {
        let order = if seam.widths[0] >= seam.widths[1] { [0, 1] } else { [1, 0] };
        let lens = order.map(|side| tables[side].limb_count());
        let long = usize::from(lens[1] > lens[0]);
        // No sum exceeds the product of the two tables' totals, so none can overflow.
        let sum_bits = tables[0].sum_bits() + tables[1].sum_bits();
        let arithmetic = Arithmetic::new(lens[long], lens[1 - long], sum_bits, multiplier);
        let sides = [0, 1].map(|side| Side {
            table: tables[order[side]],
            splitter: Splitter::new(seam, order[side]),
            len: lens[side],
            padding: if side == long { arithmetic.padding } else { 0 },
        });
        Self {
            sides,
            wide_is_first: order[0] == 0,
            is_root: seam.widths == [seam.shared; 2],
            long,
            arithmetic,
            narrow_rows: Vec::new(),
            narrow_limbs: Vec::new(),
            narrow_groups: Vec::new(),
        }
    }

    /// The memory for the wide side's index, and for the narrow side's index and sorted copy.
    fn index_bytes(&self) -> usize {
        let [wide, narrow] = &self.sides;
        size_of::<Row>() * wide.table.row_count()
            + (2 * size_of::<Row>() + 8 * (narrow.len + narrow.padding)) * narrow.table.row_count()
    }

    /// Sorts the narrow table by shape, once for all tasks.
    fn group_narrow_rows(&mut self, meter: Meter<'_>) -> Result<(), Stopped> {
        let narrow = &self.sides[1];
        Index::new(narrow.table, narrow.splitter, 1, meter)?.sorted_rows(0, &mut self.narrow_rows);
        narrow.gather(&self.narrow_rows, &mut self.narrow_limbs);
        let mut start = 0;
        for rows in self.narrow_rows.chunk_by(|a, b| a.shape == b.shape) {
            let (shape, end) = (rows[0].shape, start + rows.len());
            self.narrow_groups.push(Group { shape, wiring: narrow.splitter.wiring(shape), rows: start..end });
            start = end;
        }
        Ok(())
    }

    /// The narrow groups that use the same edges of the seam as `shape`.
    fn partners(&self, shape: Shape) -> impl Iterator<Item = &Group> {
        let from = self.narrow_groups.partition_point(|other| other.shape.used() < shape.used());
        self.narrow_groups[from..].iter().take_while(move |other| other.shape.used() == shape.used())
    }

    /// The brackets that each region's strands get when a wide shape meets a narrow one; `None` if
    /// together they are no part of a path.
    #[inline]
    fn brackets(&self, shape: Shape, wiring: &Wiring, other: &Group) -> Option<[Key; 2]> {
        let wirings = if self.wide_is_first { [wiring, &other.wiring] } else { [&other.wiring, wiring] };
        if self.is_root {
            Wiring::make_a_path(wirings, shape.used()).then_some([0; 2])
        } else if shape.has_end() && other.shape.has_end() {
            // The entry meets an exit only at the root, so these are two exits.
            None
        } else {
            Wiring::connect(wirings, shape.used())
        }
    }

    /// Joins some rows of the wide table with all of the narrow one.
    fn part(&self, wide_rows: &[Row], workspace: &mut Workspace, tracker: &Tracker<'_>) -> Result<Part, Stopped> {
        let [wide, narrow] = &self.sides;
        let mut work = 0;
        for rows in wide_rows.chunk_by(|a, b| a.shape == b.shape) {
            let (shape, wiring) = (rows[0].shape, wide.splitter.wiring(rows[0].shape));
            wide.gather(rows, &mut workspace.limbs);
            for other in self.partners(shape) {
                work += WORK_PER_WIRING;
                let Some(brackets) = self.brackets(shape, &wiring, other) else { continue };
                for (side, rows) in [rows, &self.narrow_rows[other.rows.clone()]].into_iter().enumerate() {
                    let brackets = brackets[side ^ usize::from(!self.wide_is_first)];
                    workspace.keys[side].clear();
                    workspace.keys[side].extend(rows.iter().map(|row| row.outer().with(brackets)));
                }
                let batch = (PAIRS_PER_BATCH / other.rows.len()).max(1);
                for first in (0..rows.len()).step_by(batch) {
                    let Workspace { sums, keys, limbs, .. } = workspace;
                    let factors = [
                        wide.factors(&keys[0][first..rows.len().min(first + batch)], limbs, first),
                        narrow.factors(&keys[1], &self.narrow_limbs, other.rows.start),
                    ];
                    sums.add_products(self.arithmetic, factors[self.long], factors[1 - self.long]);
                    work += factors[0].keys.len() * other.rows.len() * self.arithmetic.work();
                    if work > WORK_PER_CHECK {
                        work = 0;
                        workspace.account(tracker)?;
                    }
                }
            }
            if work > WORK_PER_CHECK {
                work = 0;
                workspace.account(tracker)?;
            }
        }
        workspace.account(tracker)?;
        Ok(workspace.sums.take_part(self.arithmetic.stride))
    }
}
