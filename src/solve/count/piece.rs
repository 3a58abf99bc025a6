//! A block with its series and parallel edges contracted, still drawn in the plane.

use super::route::{Route, RouteId, Routes};
use crate::budget::{Meter, Stopped};
use crate::maze::Direction;
use crate::solve::graph::{Block, Graph, Junction};

/// The vertex by which paths enter.
pub(super) const ENTRY: usize = 0;
/// Memory for a vertex, its edges, and its share of a plan.
const BYTES_PER_VERTEX: usize = 400;
/// The route of an edge that was contracted away.
const GONE: RouteId = RouteId::MAX;

pub(super) struct Piece {
    pub(super) vertices: Vec<Vertex>,
    pub(super) edges: Vec<Edge>,
    /// The vertex at which every path ends, if there is no choice.
    pub(super) only_exit: Option<usize>,
}

#[derive(Default)]
pub(super) struct Vertex {
    ports: [u32; 4],
    degree: u8,
    /// The ways to go on from here to an exit, outside the piece.
    pub(super) exit: Option<RouteId>,
    /// Roughly what it adds to the log2 of the count of a region that holds it.
    pub(super) bits: f32,
}

pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    /// The ways to cross it.
    pub(super) route: RouteId,
}

impl Vertex {
    /// Its edges, clockwise.
    pub(super) fn edges(&self) -> &[u32] {
        &self.ports[..usize::from(self.degree)]
    }

    fn port(&mut self, edge: u32) -> usize {
        self.edges()
            .iter()
            .position(|&own| own == edge)
            .expect("an edge is among its ends' edges")
    }

    fn remove(&mut self, edge: u32) {
        let port = self.port(edge);
        self.ports.copy_within(port + 1.., port);
        self.degree -= 1;
    }
}

impl Edge {
    pub(super) fn other(&self, vertex: usize) -> usize {
        (self.ends[0] ^ self.ends[1]) as usize ^ vertex
    }
}

/// Whether no earlier port of a junction leads to the same junction as this one.
fn is_first_corridor(links: [Junction; 4], port: usize) -> bool {
    !links[..port].contains(&links[port])
}

impl Piece {
    /// `places` is scratch space with an entry for each junction of the graph.
    pub(super) fn contracted(
        graph: &Graph,
        block: &Block<'_>,
        exits: &[(Junction, RouteId)],
        places: &mut [u32],
        routes: &mut Routes,
        meter: Meter<'_>,
    ) -> Result<Self, Stopped> {
        meter.holding(block.members.len() * BYTES_PER_VERTEX)?;
        let junctions = || {
            [block.entry]
                .into_iter()
                .chain(block.members.iter().copied())
                .enumerate()
        };
        junctions().for_each(|(vertex, junction)| places[junction as usize] = vertex as u32);
        let vertex_of = |junction: Junction| {
            let vertex = places[junction as usize] as usize;
            (junction == block.entry
                || block.members.get(vertex.wrapping_sub(1)) == Some(&junction))
            .then_some(vertex)
        };
        let mut piece = Self {
            vertices: Vec::with_capacity(block.members.len() + 1),
            edges: Vec::new(),
            only_exit: None,
        };
        for (vertex, junction) in junctions() {
            meter.check_at(vertex)?;
            let mut own = Vertex::default();
            let links = graph.links[junction as usize];
            for (port, other) in (0..4).filter_map(|port| Some((port, vertex_of(links[port])?))) {
                // Parallel corridors become one edge: the first at their earlier end. Both ends must
                // keep that same one, or the edges would no longer be in a planar order.
                let edge = if other >= vertex {
                    if !is_first_corridor(links, port) {
                        continue;
                    }
                    let mut route =
                        routes.add(Route::Corridor(junction, Direction::ALL[port]), 0.0);
                    for later in (port + 1..4).filter(|&later| links[later] == links[port]) {
                        let corridor =
                            routes.add(Route::Corridor(junction, Direction::ALL[later]), 0.0);
                        route = routes.parallel(route, corridor);
                    }
                    piece.edges.push(Edge {
                        ends: [vertex as u32, other as u32],
                        route,
                    });
                    piece.edges.len() as u32 - 1
                } else {
                    let far_port = graph.far_ports[junction as usize][port] as usize;
                    if !is_first_corridor(graph.links[links[port] as usize], far_port) {
                        continue;
                    }
                    piece
                        .edge_between(other, vertex)
                        .expect("the earlier end made it")
                };
                own.ports[usize::from(own.degree)] = edge;
                own.degree += 1;
            }
            piece.vertices.push(own);
        }
        for &(junction, route) in exits {
            piece.vertices[places[junction as usize] as usize].exit = Some(route);
        }
        piece.contract(routes, meter)?;
        piece.compact();
        piece.estimate_bits(routes);
        Ok(piece)
    }

    fn edge_between(&self, vertex: usize, other: usize) -> Option<u32> {
        self.vertices[vertex]
            .edges()
            .iter()
            .copied()
            .find(|&edge| self.edges[edge as usize].other(vertex) == other)
    }

    /// Replaces each vertex that paths can only pass through by an edge, and parallel edges by one.
    fn contract(&mut self, routes: &mut Routes, meter: Meter<'_>) -> Result<(), Stopped> {
        // Smallest counts first, so that a long series is multiplied out as a balanced tree.
        let (mut waiting, mut later): (Vec<usize>, _) =
            ((0..self.vertices.len()).collect(), Vec::new());
        let (mut max_bits, mut iteration) = (64.0, 0);
        while !waiting.is_empty() {
            while let Some(vertex) = waiting.pop() {
                iteration += 1;
                meter.check_at(iteration)?;
                match *self.vertices[vertex].edges() {
                    [a, b] if vertex != ENTRY && self.vertices[vertex].exit.is_none() => {
                        if routes.bits(self.edges[a as usize].route)
                            + routes.bits(self.edges[b as usize].route)
                            > max_bits
                        {
                            later.push(vertex);
                        } else {
                            waiting.extend(self.bypass(vertex, a, b, routes).into_iter().flatten());
                        }
                    }
                    _ => {}
                }
            }
            meter.check()?;
            (waiting, later, max_bits) = (later, waiting, 4.0 * max_bits);
        }
        Ok(())
    }

    /// Joins a vertex's two edges. Returns its neighbours if they lost an edge by it.
    fn bypass(
        &mut self,
        vertex: usize,
        kept: u32,
        dropped: u32,
        routes: &mut Routes,
    ) -> Option<[usize; 2]> {
        self.vertices[vertex].degree = 0;
        let [near, far] = [kept, dropped].map(|edge| self.edges[edge as usize].other(vertex));
        let [a, b] = [kept, dropped]
            .map(|edge| std::mem::replace(&mut self.edges[edge as usize].route, GONE));
        let route = routes.series(a, b);
        if let Some(parallel) = self.edge_between(near, far) {
            let parallel = &mut self.edges[parallel as usize];
            parallel.route = routes.parallel(parallel.route, route);
            self.vertices[near].remove(kept);
            self.vertices[far].remove(dropped);
            return Some([near, far]);
        }
        self.edges[kept as usize] = Edge {
            ends: [near as u32, far as u32],
            route,
        };
        let port = self.vertices[far].port(dropped);
        self.vertices[far].ports[port] = kept;
        None
    }

    /// Drops the vertices and edges that were contracted away.
    fn compact(&mut self) {
        fn new_numbers(is_kept: impl Iterator<Item = bool>) -> Vec<u32> {
            is_kept
                .scan(0, |next, is_kept| {
                    Some(std::mem::replace(next, *next + u32::from(is_kept)))
                })
                .collect()
        }
        let vertex_numbers = new_numbers(self.vertices.iter().map(|vertex| vertex.degree > 0));
        let edge_numbers = new_numbers(self.edges.iter().map(|edge| edge.route != GONE));
        self.vertices.retain(|vertex| vertex.degree > 0);
        self.edges.retain(|edge| edge.route != GONE);
        self.vertices
            .iter_mut()
            .for_each(|vertex| vertex.ports = vertex.ports.map(|edge| edge_numbers[edge as usize]));
        self.edges
            .iter_mut()
            .for_each(|edge| edge.ends = edge.ends.map(|vertex| vertex_numbers[vertex as usize]));
        let mut exits =
            (0..self.vertices.len()).filter(|&vertex| self.vertices[vertex].exit.is_some());
        self.only_exit = exits.next().filter(|_| exits.next().is_none());
    }

    fn estimate_bits(&mut self, routes: &Routes) {
        for vertex in &mut self.vertices {
            let edge_bits: f32 = vertex
                .edges()
                .iter()
                .map(|&edge| routes.bits(self.edges[edge as usize].route))
                .sum();
            let exit_bits = vertex.exit.map_or(0.0, |exit| routes.bits(exit));
            vertex.bits =
                0.38 * f32::from(vertex.degree.saturating_sub(2)) + 0.4 * edge_bits + exit_bits;
        }
    }

    /// The routes of its edges and of its ways out.
    pub(super) fn routes(&self) -> impl Iterator<Item = RouteId> {
        self.edges
            .iter()
            .map(|edge| edge.route)
            .chain(self.vertices.iter().filter_map(|vertex| vertex.exit))
    }

    pub(super) fn bytes(&self) -> usize {
        self.vertices.len() * BYTES_PER_VERTEX
    }
}
