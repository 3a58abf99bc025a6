//! A value for each state.

use hashbrown::HashMap;

use crate::maze::{State, Successors};

/// Most states are just a cell, and those are looked up by index. The rest are hashed.
pub(super) struct StateMap<T> {
    cells: Vec<T>,
    others: HashMap<State, T>,
}

impl<T: Copy + Default> StateMap<T> {
    /// Every value starts as the default.
    pub(super) fn new(successors: &Successors<'_>) -> Self {
        Self {
            cells: vec![T::default(); successors.maze.bytes().len()],
            others: HashMap::new(),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, state: State) -> T {
        if state.is_bare() {
            self.cells[state.cell as usize]
        } else {
            self.hashed(state)
        }
    }

    #[inline(always)]
    pub(super) fn entry(&mut self, state: State) -> &mut T {
        if state.is_bare() {
            &mut self.cells[state.cell as usize]
        } else {
            self.hashed_entry(state)
        }
    }

    #[inline(never)]
    fn hashed(&self, state: State) -> T {
        self.others.get(&state).copied().unwrap_or_default()
    }

    #[inline(never)]
    fn hashed_entry(&mut self, state: State) -> &mut T {
        self.others.entry(state).or_default()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + self.others.allocation_size()
    }
}
