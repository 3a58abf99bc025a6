//! Which cells of a map can reach each other, so that no search floods it in vain.

use super::jumps::Jumps;

pub(super) struct Regions {
    /// For each cell, the first cell of its region; 0 for a wall.
    firsts: Vec<u32>,
    /// A cell of the largest region.
    pub(super) in_largest: usize,
}

impl Regions {
    pub(super) const BYTES_PER_CELL: usize = 8;

    pub(super) fn new(jumps: &Jumps) -> Self {
        let (mut firsts, mut stack, mut largest) = (vec![0; jumps.len()], Vec::new(), (0, 0));
        for first in (0..jumps.len()).filter(|&at| jumps.is_open(at)) {
            if firsts[first] != 0 {
                continue;
            }
            firsts[first] = first as u32;
            stack.push(first as u32);
            let mut size = 0;
            // A diagonal cuts no corner, so the sides join all that can be joined.
            while let Some(here) = stack.pop() {
                size += 1;
                for next in (0..4).map(|side| jumps.go(here as usize, side, 1)) {
                    if jumps.is_open(next) && firsts[next] == 0 {
                        firsts[next] = first as u32;
                        stack.push(next as u32);
                    }
                }
            }
            largest = largest.max((size, first));
        }
        Self {
            firsts,
            in_largest: largest.1,
        }
    }

    pub(super) fn are_apart(&self, a: usize, b: usize) -> bool {
        self.firsts[a] != self.firsts[b]
    }
}
