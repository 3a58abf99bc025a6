//! The states that paths can pass, written out, for the questions that are about many paths.

use super::guide::Guide;
use super::state_map::StateMap;
use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, Successors};
use crate::solve::adjacency::Adjacency;

/// A state's number.
pub(super) type Node = u32;
pub(super) const START: Node = 0;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: Node,
    pub(super) direction: Direction,
}

/// Every edge leads to a node from which a goal can be reached.
pub(super) struct StateGraph {
    /// In the order in which they are tried.
    pub(super) edges: Adjacency<Edge>,
    /// The nodes that have an edge to each node.
    pub(super) sources: Adjacency<Node>,
    pub(super) is_goal: Vec<bool>,
    /// For each node, the first node in the same place. A path has one node of a place at most.
    pub(super) places: Vec<Node>,
}

impl StateGraph {
    /// `None` if there is no path.
    pub(super) fn new(
        successors: &Successors<'_>,
        guide: &Guide,
        meter: Meter<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let Some(start) = successors.start() else {
            return Ok(None);
        };
        // Both hold one more than a node, so that 0 means none.
        let [mut nodes, mut first_in_place] = [(); 2].map(|()| StateMap::<Node>::new(successors));
        *nodes.entry(start) = 1;
        let (mut states, mut edges, mut is_goal, mut places) =
            (vec![start], Adjacency::new(), Vec::new(), Vec::new());
        while let Some(&here) = states.get(edges.node_count()) {
            let node = edges.node_count();
            // The edges are written out three times before the first copy is dropped.
            meter.check_growth(node, || {
                2 * nodes.bytes() + 3 * edges.bytes() + 20 * states.len()
            })?;
            let first = first_in_place.entry(here.place());
            if *first == 0 {
                *first = node as Node + 1;
            }
            places.push(*first - 1);
            is_goal.push(successors.is_goal(here));
            edges.push(
                successors
                    .of(here)
                    .filter(|&step| !is_goal[node] && guide.keeps(step))
                    .map(|step| {
                        let number = nodes.entry(step.to);
                        if *number == 0 {
                            states.push(step.to);
                            *number = states.len() as Node;
                        }
                        Edge {
                            to: *number - 1,
                            direction: step.direction,
                        }
                    }),
            );
        }
        Ok(Self {
            sources: sources(&edges),
            edges,
            is_goal,
            places,
        }
        .without_dead_ends())
    }

    fn without_dead_ends(self) -> Option<Self> {
        let mut is_live = self.is_goal.clone();
        let mut stack: Vec<Node> = self.goals().collect();
        while let Some(node) = stack.pop() {
            let is_new = |source: &&Node| !std::mem::replace(&mut is_live[**source as usize], true);
            stack.extend(self.sources.of(node).iter().filter(is_new));
        }
        let mut edges = Adjacency::new();
        for node in self.nodes() {
            edges.push(
                self.edges
                    .of(node)
                    .iter()
                    .copied()
                    .filter(|edge| is_live[edge.to as usize]),
            );
        }
        is_live[START as usize].then_some(Self { edges, ..self })
    }

    pub(super) fn node_count(&self) -> usize {
        self.places.len()
    }

    pub(super) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = Node> {
        self.nodes().filter(|&node| self.is_goal[node as usize])
    }

    pub(super) fn bytes(&self) -> usize {
        self.edges.bytes() + self.sources.bytes() + 5 * self.node_count()
    }
}

fn sources(edges: &Adjacency<Edge>) -> Adjacency<Node> {
    let reversed = |node: Node| edges.of(node).iter().map(move |edge| (edge.to, node));
    Adjacency::grouping(edges.node_count(), || {
        (0..edges.node_count() as Node).flat_map(reversed)
    })
}
