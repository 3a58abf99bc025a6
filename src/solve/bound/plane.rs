//! A block as a weighted graph in the plane, with its series and parallel edges contracted.

use super::ways::Ways;
use crate::maze::Direction;
use crate::solve::graph::{Block, Graph, Junction};

pub(super) type Vertex = usize;
/// One end of an edge: four times its vertex, plus its place there, clockwise.
pub(super) type Port = usize;

const NO_EDGE: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Plane {
    /// The other end of each port's edge.
    twins: Vec<u32>,
    /// The ways to cross each port's edge.
    pub(super) ways: Vec<Ways>,
    pub(super) entry: Vertex,
    pub(super) exit: Vertex,
}

pub(super) fn vertex_of(port: Port) -> Vertex {
    port / 4
}

/// The next port clockwise. For a walker who came in by `port`, that is the sharpest left turn.
pub(super) fn next(port: Port) -> Port {
    port & !3 | (port + 1) & 3
}

/// All four ports of a vertex, clockwise from this one.
pub(super) fn clockwise(first: Port) -> impl DoubleEndedIterator<Item = Port> {
    (0..4).map(move |turn| first & !3 | (first + turn) & 3)
}

impl Plane {
    /// `places` is scratch space with an entry for each junction of the graph.
    pub(super) fn of(graph: &Graph, block: &Block<'_>, exit: Junction, places: &mut [u32]) -> Self {
        // In reading order, neighbours are near each other in memory.
        let mut junctions = [&[block.entry], block.members].concat();
        junctions.sort_unstable();
        for (vertex, &junction) in junctions.iter().enumerate() {
            places[junction as usize] = vertex as u32;
        }
        let mut twins = Vec::with_capacity(4 * junctions.len());
        for &junction in &junctions {
            for (other, far_side) in graph.links[junction as usize]
                .into_iter()
                .zip(graph.far_ports[junction as usize])
            {
                let place = places[other as usize];
                let far_port = Direction::ALL
                    .into_iter()
                    .take_while(|&side| side != far_side)
                    .count() as u32;
                twins.push(if junctions.get(place as usize) == Some(&other) {
                    4 * place + far_port
                } else {
                    NO_EDGE
                });
            }
        }
        let [entry, exit] = [block.entry, exit].map(|end| places[end as usize] as Vertex);
        let mut plane = Self {
            ways: vec![Ways::ONE; twins.len()],
            twins,
            entry,
            exit,
        };
        plane.contract();
        plane
    }

    /// The number of vertices, with those that were contracted away.
    pub(super) fn len(&self) -> usize {
        self.twins.len() / 4
    }

    pub(super) fn edge_count(&self) -> usize {
        self.twins.iter().filter(|&&twin| twin != NO_EDGE).count() / 2
    }

    pub(super) fn twin(&self, port: Port) -> Option<Port> {
        Some(self.twins[port])
            .filter(|&twin| twin != NO_EDGE)
            .map(|twin| twin as Port)
    }

    /// The vertex across a port's edge.
    pub(super) fn across(&self, port: Port) -> Option<Vertex> {
        self.twin(port).map(vertex_of)
    }

    /// The ports that have an edge, each with its twin, clockwise from `first`.
    pub(super) fn edges(&self, first: Port) -> impl DoubleEndedIterator<Item = (Port, Port)> {
        clockwise(first).filter_map(|port| Some((port, self.twin(port)?)))
    }

    /// Makes two ports the ends of one edge.
    pub(super) fn link(&mut self, [a, b]: [Port; 2], ways: Ways) {
        (self.twins[a], self.twins[b]) = (b as u32, a as u32);
        (self.ways[a], self.ways[b]) = (ways, ways);
    }

    fn contract(&mut self) {
        let mut waiting = Vec::new();
        for first in 0..self.len() {
            waiting.push(first);
            while let Some(vertex) = waiting.pop() {
                self.merge_parallel_edges(vertex, &mut waiting);
                if vertex != self.entry && vertex != self.exit {
                    waiting.extend(self.bypass(vertex));
                }
            }
        }
    }

    /// Adds the neighbours that lose an edge to `changed`.
    fn merge_parallel_edges(&mut self, vertex: Vertex, changed: &mut Vec<Vertex>) {
        for port in 4 * vertex + 1..4 * vertex + 4 {
            let Some(twin) = self.twin(port) else {
                continue;
            };
            let Some(earlier) =
                (4 * vertex..port).find(|&other| self.across(other) == Some(vertex_of(twin)))
            else {
                continue;
            };
            self.link(
                [earlier, self.twins[earlier] as Port],
                self.ways[earlier] + self.ways[port],
            );
            (self.twins[port], self.twins[twin]) = (NO_EDGE, NO_EDGE);
            changed.push(vertex_of(twin));
        }
    }

    /// Replaces a vertex that has two edges by one edge, and returns an end of that.
    fn bypass(&mut self, vertex: Vertex) -> Option<Vertex> {
        let mut edges = self.edges(4 * vertex);
        let (Some((a, near)), Some((b, far)), None) = (edges.next(), edges.next(), edges.next())
        else {
            return None;
        };
        drop(edges);
        self.link([near, far], self.ways[a] * self.ways[b]);
        (self.twins[a], self.twins[b]) = (NO_EDGE, NO_EDGE);
        Some(vertex_of(near))
    }
}
