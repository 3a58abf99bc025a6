//! The number of paths in a graph without cycles: the ways to a node are the sum of the ways to those before it.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::graph::{START, StateGraph};
use crate::budget::{Meter, Stopped};

/// `None` if the graph has a cycle.
pub(super) fn sum(graph: &StateGraph, meter: Meter<'_>) -> Result<Option<BigUint>, Stopped> {
    let meter = meter.holding(graph.node_count() * (4 + size_of::<BigUint>()))?;
    // For each node, the edges into it that are still to be added.
    let mut awaited = vec![0u32; graph.node_count()];
    graph
        .nodes()
        .flat_map(|node| graph.edges.of(node))
        .for_each(|edge| awaited[edge.to as usize] += 1);
    let mut ways = vec![BigUint::ZERO; graph.node_count()];
    ways[START as usize] = 1u8.into();
    // A queue keeps few numbers alive at a time.
    let mut ready = VecDeque::from_iter((awaited[START as usize] == 0).then_some(START));
    let (mut total, mut done) = (BigUint::ZERO, 0);
    while let Some(node) = ready.pop_front() {
        let mut here = std::mem::take(&mut ways[node as usize]);
        done += 1;
        meter.check_growth(done, || 2 * ready.len() * (here.bits() as usize / 8))?;
        if graph.is_goal[node as usize] {
            total += &here;
        }
        let edges = graph.edges.of(node);
        for (at, edge) in edges.iter().enumerate() {
            let there = &mut ways[edge.to as usize];
            if at + 1 == edges.len() && *there == BigUint::ZERO {
                std::mem::swap(there, &mut here);
            } else {
                *there += &here;
            }
            awaited[edge.to as usize] -= 1;
            ready.extend((awaited[edge.to as usize] == 0).then_some(edge.to));
        }
    }
    Ok(awaited.iter().all(|&edges| edges == 0).then_some(total))
}
