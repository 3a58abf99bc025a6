//! A lower bound on the cost between two cells: the difference of their distances from a third.

use super::jumps::Jumps;
use crate::maze::{DIAGONAL_WEIGHT, STRAIGHT_WEIGHT};
use crate::solve::distances::{NEVER, distances};

const COUNT: usize = 8;

/// One cell's distances, which fill a line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u64; COUNT]);

pub(super) struct Landmarks {
    /// For each cell; 0 where there is no way.
    distances: Vec<Row>,
}

impl Landmarks {
    pub(super) const BYTES_PER_CELL: usize = 8 * (COUNT + 2);

    /// Each landmark is as far as can be from `origin` and those before it.
    pub(super) fn new(jumps: &Jumps, origin: usize) -> Self {
        let ways_of = |at: usize| {
            (0..8).fold(0u8, |ways, way| {
                ways | u8::from(jumps.can_step(at, way)) << way
            })
        };
        let ways: Vec<u8> = (0..jumps.len())
            .map(|at| if jumps.is_open(at) { ways_of(at) } else { 0 })
            .collect();
        let edges = |at: usize| {
            let (open, weight) = (ways[at], |way| {
                if way < 4 {
                    STRAIGHT_WEIGHT
                } else {
                    DIAGONAL_WEIGHT
                }
            });
            (0..8)
                .filter(move |way| open >> way & 1 != 0)
                .map(move |way| (jumps.go(at, way, 1) as u32, weight(way)))
        };
        let from = |source: usize| {
            let all = distances(jumps.len(), STRAIGHT_WEIGHT, [source].into_iter(), edges);
            all.into_iter()
                .map(|distance| if distance == NEVER { 0 } else { distance })
        };
        let mut nearest: Vec<u64> = from(origin).collect();
        let mut table = vec![Row([0; COUNT]); jumps.len()];
        for landmark in 0..COUNT {
            let farthest = (0..jumps.len())
                .max_by_key(|&at| nearest[at])
                .unwrap_or(origin);
            for ((row, nearest), distance) in table.iter_mut().zip(&mut nearest).zip(from(farthest))
            {
                row.0[landmark] = distance;
                *nearest = distance.min(*nearest);
            }
        }
        Self { distances: table }
    }

    #[inline]
    pub(super) fn bound(&self, from: usize, to: usize) -> u64 {
        let pairs = self.distances[from].0.iter().zip(&self.distances[to].0);
        pairs.fold(0, |bound, (from, to)| from.abs_diff(*to).max(bound))
    }
}
