//! A lane: vertices in an order in which few edges ever lead from those before to those after.

use std::ops::Range;

use super::plane::{Plane, Port, Vertex, clockwise, next, vertex_of};

pub(super) struct Lane {
    /// The leftmost port of the first vertex.
    pub(super) first_port: Port,
    pub(super) vertices: Vec<u32>,
    /// The two ports of an earlier lane between which this one is a detour.
    pub(super) doors: Option<[Port; 2]>,
}

/// Which ports of each vertex are in its lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Kept {
    /// A bit for each port that leads to an earlier vertex.
    pub(super) back: u8,
    /// A bit for each that leads to a later one.
    pub(super) on: u8,
}

pub(super) fn bit(port: Port) -> u8 {
    1 << (port % 4)
}

/// What passing a vertex does to the edges that cross the lane, which are listed from left to right.
pub(super) struct Step<'a> {
    pub(super) vertex: Vertex,
    /// How many there were.
    pub(super) width: usize,
    /// Those that end at the vertex.
    pub(super) ending: Range<usize>,
    /// The vertex's leftmost port.
    pub(super) first_port: Port,
    /// The ports whose edges take their place. The last vertex has none.
    pub(super) beginning: &'a [Port],
}

impl Lane {
    /// Passes each vertex in turn. The first is reached by a made-up edge.
    pub(super) fn try_for_each_step<E>(
        &self,
        plane: &Plane,
        kept: &[Kept],
        mut visit: impl FnMut(Step<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        // The ports at which the crossing edges will end.
        let mut front = vec![
            clockwise(self.first_port)
                .next_back()
                .expect("a vertex has ports"),
        ];
        let mut beginning = Vec::new();
        for vertex in self.vertices.iter().map(|&vertex| vertex as Vertex) {
            let first = front
                .iter()
                .position(|&port| vertex_of(port) == vertex)
                .expect("an edge leads to it");
            let ending = first..first + kept[vertex].back.count_ones().max(1) as usize;
            assert!(
                front[ending.clone()]
                    .iter()
                    .all(|&port| vertex_of(port) == vertex),
                "a lane's edges do not cross"
            );
            let first_port = next(front[first]);
            beginning.clear();
            beginning
                .extend(clockwise(first_port).filter(|&port| kept[vertex].on & bit(port) != 0));
            visit(Step {
                vertex,
                width: front.len(),
                ending: ending.clone(),
                first_port,
                beginning: &beginning,
            })?;
            replace(
                &mut front,
                ending,
                beginning.iter().filter_map(|&port| plane.twin(port)),
            );
        }
        Ok(())
    }
}

/// `Vec::splice`, but several times as fast for a handful of items.
pub(super) fn replace<T: Copy>(list: &mut Vec<T>, old: Range<usize>, new: impl Iterator<Item = T>) {
    let mut at = old.start;
    for item in new {
        if at < old.end {
            list[at] = item
        } else {
            list.insert(at, item)
        }
        at += 1;
    }
    if at < old.end {
        list.drain(at..old.end);
    }
}
