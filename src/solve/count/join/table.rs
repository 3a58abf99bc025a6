//! A region's rows, each a key and a value, in a few flat arrays.

use super::key::Key;

/// A value is `layout.stride` items. No two rows have the same key.
#[derive(Clone)]
pub(super) struct Table<I> {
    pub(super) parts: Vec<Part<I>>,
    pub(super) layout: Layout,
    /// How the join that made it was divided.
    pub(super) division: Division,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) stride: usize,
    /// Where values carry their size, the log2 of its unit.
    pub(super) scale: f64,
}

#[derive(Clone)]
pub(super) struct Part<I> {
    pub(super) keys: Vec<Key>,
    pub(super) items: Vec<I>,
}

/// Where a row is in its table.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) part: u32,
    pub(super) row: u32,
}

/// How a join is divided into tasks.
#[derive(Clone, Copy)]
pub(super) enum Division {
    Whole,
    /// By which outer edges the wide rows use. Such tasks share no key, so each makes a part.
    ByOuter(usize),
    /// By which edges of the seam the rows use. Such tasks share no input, and their results are added up.
    BySeam(usize),
}

impl Place {
    pub(super) const NONE: Self = Self {
        part: u32::MAX,
        row: 0,
    };
}

impl Layout {
    pub(super) fn of(stride: usize) -> Self {
        Self { stride, scale: 0.0 }
    }
}

impl Division {
    pub(super) fn task_count(self) -> usize {
        match self {
            Self::Whole => 1,
            Self::ByOuter(tasks) | Self::BySeam(tasks) => tasks,
        }
    }
}

impl<I> Table<I> {
    /// The items of a row; `None` for [`Place::NONE`].
    #[inline(always)]
    pub(super) fn value(&self, place: Place) -> Option<&[I]> {
        let part = self.parts.get(place.part as usize)?;
        Some(&part.items[place.row as usize * self.layout.stride..][..self.layout.stride])
    }

    /// The same, where a value is one item.
    #[inline]
    pub(super) fn item(&self, place: Place) -> Option<&I> {
        self.parts
            .get(place.part as usize)
            .map(|part| &part.items[place.row as usize])
    }

    pub(super) fn row_count(&self) -> usize {
        self.parts.iter().map(|part| part.keys.len()).sum()
    }

    /// The value of the root's table, which has one row.
    pub(super) fn only_value(&self) -> &[I] {
        self.parts
            .iter()
            .map(|part| &part.items[..])
            .find(|items| !items.is_empty())
            .expect("a piece has a path")
    }
}
