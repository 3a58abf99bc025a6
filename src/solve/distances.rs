//! The cost of the cheapest way from some cells to every cell.

use super::buckets::Buckets;

/// The distance of a cell that can't be reached.
pub(super) const NEVER: u64 = u64::MAX;

/// `edges` gives the cells next to a cell, each with the cost of going there.
pub(super) fn distances<Edges: Iterator<Item = (u32, u64)>>(
    cell_count: usize,
    cheapest_step: u64,
    sources: impl Iterator<Item = usize>,
    edges: impl Fn(usize) -> Edges,
) -> Vec<u64> {
    let mut distances = vec![NEVER; cell_count];
    let mut queue = Buckets::new(cheapest_step);
    for source in sources {
        distances[source] = 0;
        queue.push(0, source as u32);
    }
    while let Some((distance, here)) = queue.pop(NEVER) {
        if distance == distances[here as usize] {
            for (next, cost) in edges(here as usize) {
                if distance + cost < distances[next as usize] {
                    distances[next as usize] = distance + cost;
                    queue.push(distance + cost, next);
                }
            }
        }
    }
    distances
}
