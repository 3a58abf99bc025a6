//! Backtracking with linear delay, for graphs of any size.
//!
//! Plain backtracking spends exponential time in dead ends. Here a junction that failed stays
//! blocked until the search backs out of a junction that did lead to an exit. Only then can it
//! succeed, and if it is entered again it does.

use crate::maze::{Direction, Order};
use crate::solve::graph::{Graph, Junction, NOWHERE, OUT, START};

/// A junction on the current path.
#[derive(Clone, Copy, Default)]
struct Frame {
    junction: Junction,
    /// The length of `failed` when it was entered.
    failed_before: u32,
    /// The path's steps up to it.
    step_count: u32,
    /// How many of the order's directions have been tried.
    tried: u8,
}

pub(super) struct Backtrack {
    graph: Graph,
    order: Order,
    stack: Vec<Frame>,
    /// True exactly for the junctions on the stack or in `failed`, and for `NOWHERE`.
    blocked: Vec<bool>,
    failed: Vec<Junction>,
    steps: Vec<Direction>,
}

impl Backtrack {
    pub(super) fn new(graph: Graph, order: Order) -> Self {
        let mut blocked = vec![false; graph.links.len()];
        blocked[NOWHERE as usize] = true;
        blocked[START as usize] = true;
        let stack = vec![Frame {
            junction: START,
            ..Frame::default()
        }];
        Self {
            graph,
            order,
            stack,
            blocked,
            failed: Vec::new(),
            steps: Vec::new(),
        }
    }

    pub(super) fn junction_count(&self) -> usize {
        self.blocked.len()
    }

    pub(super) fn advance(&mut self) -> Option<(&[Direction], usize)> {
        let directions = self.order.directions();
        // The frames below this depth are on the last path, so they lead to an exit.
        let mut proven = self.stack.len();
        loop {
            let frame = self.stack.last_mut()?;
            let Some(&direction) = directions.get(usize::from(frame.tried)) else {
                let frame = self.stack.pop()?;
                if self.stack.len() < proven {
                    proven = self.stack.len();
                    self.blocked[frame.junction as usize] = false;
                    for junction in self.failed.drain(frame.failed_before as usize..) {
                        self.blocked[junction as usize] = false;
                    }
                } else {
                    self.failed.push(frame.junction);
                }
                continue;
            };
            frame.tried += 1;
            let next = self.graph.links[frame.junction as usize][direction.side()];
            if next == OUT {
                break;
            }
            if !std::mem::replace(&mut self.blocked[next as usize], true) {
                self.stack.push(Frame {
                    junction: next,
                    failed_before: self.failed.len() as u32,
                    ..Frame::default()
                });
            }
        }
        let shared = self.stack[proven - 1].step_count as usize;
        self.steps.truncate(shared);
        for frame in &mut self.stack[proven - 1..] {
            frame.step_count = self.steps.len() as u32;
            let from = self.graph.cells[frame.junction as usize] as usize;
            self.graph
                .corridors
                .follow(from, directions[usize::from(frame.tried - 1)], |step| {
                    self.steps.push(step)
                });
        }
        Some((&self.steps, shared))
    }
}
