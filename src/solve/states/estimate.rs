//! Roughly how many paths a graph has, so that a hopeless enumeration need not be tried.
//!
//! This is Knuth's estimate. Walk at random, always by a step from which a goal can still be reached, and multiply
//! together the numbers of such steps. The product's mean is the number of paths.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::graph::{Node, START, StateGraph};
use crate::budget::{Meter, Stopped};

/// The nodes that all walks together may search.
const WORK: usize = 2_000_000;
const MAX_WALKS: usize = 2000;
const NOT_ON_PATH: u32 = u32::MAX;

pub(super) fn path_count(graph: &StateGraph, meter: Meter<'_>) -> Result<f64, Stopped> {
    let walks = (WORK / graph.node_count()).clamp(1, MAX_WALKS);
    let mut random = Pcg64::seed_from_u64(0);
    let mut total = 0.0;
    for _ in 0..walks {
        meter.check()?;
        let mut depths = vec![NOT_ON_PATH; graph.node_count()];
        let path = random_path(graph, &mut depths, &mut random);
        total += choices_along(graph, &path, &depths);
    }
    Ok(total / walks as f64)
}

/// A depth-first search in random order, up to its last node before a goal. `depths` gets each place's depth on it.
fn random_path(graph: &StateGraph, depths: &mut [u32], random: &mut Pcg64) -> Vec<Node> {
    let place = |node: Node| graph.places[node as usize] as usize;
    let mut is_tried = vec![false; graph.node_count()];
    let mut path = vec![START];
    depths[place(START)] = 0;
    while let Some(&here) = path.last() {
        let is_new = |&node: &Node| !is_tried[node as usize] && depths[place(node)] == NOT_ON_PATH;
        let mut open = graph
            .edges
            .of(here)
            .iter()
            .map(|edge| edge.to)
            .filter(is_new);
        let choice = random.next_u64() as usize % open.clone().count().max(1);
        match open.nth(choice) {
            Some(next) if graph.is_goal[next as usize] => break,
            Some(next) => {
                (is_tried[next as usize], depths[place(next)]) = (true, path.len() as u32);
                path.push(next);
            }
            None => {
                depths[place(here)] = NOT_ON_PATH;
                path.pop();
            }
        }
    }
    path
}

/// The product of the numbers of steps that could have led to a goal.
///
/// It goes back along the path and frees each place in turn, so that the nodes that reach a goal only ever grow.
fn choices_along(graph: &StateGraph, path: &[Node], depths: &[u32]) -> f64 {
    let depth_of = |node: Node| depths[graph.places[node as usize] as usize];
    let mut is_found = graph.is_goal.clone();
    let mut stack: Vec<Node> = graph.goals().collect();
    // The nodes that reach a goal, but whose places are still on the path, deepest first.
    let mut held = std::collections::BinaryHeap::new();
    let mut product = 1.0;
    for (depth, &here) in path.iter().enumerate().rev() {
        let is_free = |node: Node| depth_of(node) > depth as u32;
        while held.peek().is_some_and(|&(_, node)| is_free(node)) {
            stack.extend(held.pop().map(|(_, node)| node));
        }
        while let Some(node) = stack.pop() {
            for &source in graph.sources.of(node) {
                if std::mem::replace(&mut is_found[source as usize], true) {
                    continue;
                }
                if is_free(source) {
                    stack.push(source)
                } else {
                    held.push((depth_of(source), source))
                }
            }
        }
        product *= graph
            .edges
            .of(here)
            .iter()
            .filter(|edge| is_found[edge.to as usize] && is_free(edge.to))
            .count() as f64;
    }
    product
}
