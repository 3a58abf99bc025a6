//! How far a path has come, and one step of it.

use crate::maze::direction::Direction;

/// All that decides how a path can go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    /// The index of the cell that it stands on.
    pub(crate) cell: u32,
    /// How much of an allowance, such as walls to break, is used up. Less is never worse, which searches rely on.
    pub(crate) spent: u32,
    pub(crate) memory: Memory,
}

/// What rules remember, a field each. A path may come back to a cell only when this has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Memory {
    /// A bit for each cell to collect that it has visited.
    pub(crate) collected: u32,
}

impl State {
    pub(crate) fn at(cell: usize) -> Self {
        Self {
            cell: cell as u32,
            ..Self::default()
        }
    }

    /// Whether it is just a cell, with nothing spent or remembered.
    #[inline(always)]
    pub(crate) fn is_bare(self) -> bool {
        self.spent == 0 && self.memory == Memory::default()
    }

    /// The state without what it has spent. No path is in one place twice.
    pub(crate) fn place(self) -> Self {
        Self { spent: 0, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) from: State,
    pub(crate) to: State,
    pub(crate) direction: Direction,
    /// 1, or an octile step's weight, times whatever the rules ask.
    pub(crate) cost: u64,
}
