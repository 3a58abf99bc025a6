//! The edges of a directed graph, in one array.

/// For each node from 0, a list of edges.
pub(super) struct Adjacency<Edge> {
    /// Where each node's edges begin, and where the last one's end.
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

impl<Edge: Copy> Adjacency<Edge> {
    pub(super) fn new() -> Self {
        Self {
            starts: vec![0],
            edges: Vec::new(),
        }
    }

    /// From edges in any order, each with its node. `edges` is called twice.
    pub(super) fn grouping<Edges>(node_count: usize, edges: impl Fn() -> Edges) -> Self
    where
        Edge: Default,
        Edges: Iterator<Item = (u32, Edge)>,
    {
        let mut starts = vec![0; node_count + 1];
        edges().for_each(|(node, _)| starts[node as usize] += 1);
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
        let mut grouped = vec![Edge::default(); starts[node_count]];
        // Each entry begins at the end of its node's edges, and moves down to their start.
        edges().for_each(|(node, edge)| {
            starts[node as usize] -= 1;
            grouped[starts[node as usize]] = edge;
        });
        Self {
            starts,
            edges: grouped,
        }
    }

    /// Adds the next node.
    pub(super) fn push(&mut self, edges: impl Iterator<Item = Edge>) {
        self.edges.extend(edges);
        self.starts.push(self.edges.len());
    }

    pub(super) fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn of(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.edges[..])
    }
}
