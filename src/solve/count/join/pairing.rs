//! Which rows of two tables go together, whatever their values are.

use super::block::{Block, Blocks};
use super::index::{Index, Row};
use super::key::{Key, Sides};
use super::operator::Operator;
use super::table::{Division, Table};
use super::tracker::Tracker;
use crate::budget::Stopped;

/// Terms between looks at the clock, roughly.
const WORK_PER_CHECK: usize = 1 << 14;

/// The rows of a join's tables, ready for its tasks.
pub(super) struct Pairing<'a> {
    sides: Sides,
    wide: Index,
    narrow: Index,
    /// The operator of all tasks, unless each has its own.
    pub(super) shared: Option<Operator>,
    tracker: &'a Tracker<'a>,
    bytes: usize,
}

/// A thread's buffers, kept from join to join.
#[derive(Default)]
pub(super) struct Buffers {
    pub(super) operator: Operator,
    pub(super) blocks: Blocks,
}

impl<'a> Pairing<'a> {
    pub(super) fn new<I: Sync>(
        [wide, narrow]: [&Table<I>; 2],
        sides: Sides,
        division: Division,
        tracker: &'a Tracker<'a>,
    ) -> Result<Self, Stopped> {
        let bytes = size_of::<Row>() * (wide.row_count() + narrow.row_count());
        tracker.take(bytes)?;
        let is_shared = matches!(division, Division::ByOuter(_));
        let wide = Index::new(wide, sides.wide, division, tracker.meter)?;
        let narrow = Index::new(
            narrow,
            sides.narrow,
            if is_shared { Division::Whole } else { division },
            tracker.meter,
        )?;
        let mut shared = is_shared.then(Operator::default);
        if let Some(operator) = &mut shared {
            operator.rebuild(
                sides,
                wide.shape_keys(sides.wide).into_iter(),
                narrow.rows(0),
                tracker,
            )?;
        }
        Ok(Self {
            sides,
            wide,
            narrow,
            shared,
            tracker,
            bytes,
        })
    }

    /// A task's operator, which is built in `own` if it is not shared.
    pub(super) fn operator<'b>(
        &'b self,
        task: usize,
        own: &'b mut Operator,
    ) -> Result<&'b Operator, Stopped> {
        if let Some(shared) = &self.shared {
            return Ok(shared);
        }
        let shape_keys = self
            .wide
            .rows(task)
            .map(|row| self.sides.wide.shape_key(row.turned));
        own.rebuild(self.sides, shape_keys, self.narrow.rows(task), self.tracker)?;
        Ok(own)
    }

    /// Visits a task's blocks, and returns the keys of its result.
    pub(super) fn visit<'b>(
        &self,
        task: usize,
        operator: &Operator,
        blocks: &'b mut Blocks,
        mut visit: impl FnMut(&Block<'_>),
    ) -> Result<&'b [Key], Stopped> {
        let mut work = 0;
        blocks.visit(self.wide.rows(task), self.sides.wide, operator, |block| {
            visit(block);
            work += 8 * block.groups().len() * (block.shape_count + block.columns.len());
            if work < WORK_PER_CHECK {
                return Ok(());
            }
            work = 0;
            self.tracker.meter.check()
        })
    }
}

impl Drop for Pairing<'_> {
    fn drop(&mut self) {
        self.tracker
            .release(self.bytes + self.shared.as_ref().map_or(0, Operator::bytes_taken));
    }
}
