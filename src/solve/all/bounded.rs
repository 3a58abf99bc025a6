//! Backtracking for the paths whose steps lie in a range.
//!
//! A beginning is dropped if even the shortest way on is too long, or if the corridors that are left are
//! too few. The first test is exact and the second is not, so the search can lose itself behind a
//! beginning that is too short. If it does, it asks the join tree for the longest way on from then on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, Maze, Order};
use crate::solve::count::longest;
use crate::solve::graph::{Graph, Junction, NOWHERE, OUT, START, keep_live};

/// The search counts as lost after so many moves without a path, and one more for each junction.
const PATIENCE: usize = 2000;
/// With fewer junctions left, trying all ways on is quicker than asking for the longest.
const FEW_JUNCTIONS: usize = 24;

/// A junction on the current path.
#[derive(Clone, Copy)]
struct Frame {
    junction: Junction,
    /// The path's steps up to it.
    step_count: usize,
    /// How many of the order's directions have been tried.
    tried: usize,
}

/// What the quick tests know of the ways on from a junction.
struct Prospect {
    fewest_steps: usize,
    most_steps: usize,
    junction_count: usize,
}

pub(super) struct Bounded {
    maze: Maze,
    graph: Graph,
    /// The steps of the corridor that leaves each junction in each direction.
    lengths: Vec<[u32; 4]>,
    order: Order,
    wanted: RangeInclusive<usize>,
    stack: Vec<Frame>,
    /// True exactly for the junctions on the stack, and for `NOWHERE`.
    is_blocked: Vec<bool>,
    steps: Vec<Direction>,
    /// A path that is long enough, once the search has been lost. Its beginnings need no test.
    witness: Option<Vec<Direction>>,
    /// False once the longest way on has proved out of reach.
    can_ask: bool,
    /// The paths that are still to come, if that is known.
    pub(super) paths_left: Option<u64>,
}

impl Bounded {
    pub(super) fn new(
        maze: &Maze,
        graph: Graph,
        order: Order,
        wanted: RangeInclusive<usize>,
    ) -> Self {
        let mut lengths = vec![[0; 4]; graph.links.len()];
        for (junction, lengths) in lengths.iter_mut().enumerate() {
            for direction in Direction::ALL
                .into_iter()
                .filter(|&way| graph.links[junction][way as usize] != NOWHERE)
            {
                graph
                    .corridors
                    .follow(graph.cells[junction] as usize, direction, |_| {
                        lengths[direction as usize] += 1
                    });
            }
        }
        let mut is_blocked = vec![false; graph.links.len()];
        (is_blocked[NOWHERE as usize], is_blocked[START as usize]) = (true, true);
        let stack = Vec::from_iter((!wanted.is_empty()).then_some(Frame {
            junction: START,
            step_count: 0,
            tried: 0,
        }));
        let (maze, steps) = (maze.clone(), Vec::new());
        Self {
            maze,
            graph,
            lengths,
            order,
            wanted,
            stack,
            is_blocked,
            steps,
            witness: None,
            can_ask: true,
            paths_left: None,
        }
    }

    pub(super) fn junction_count(&self) -> usize {
        self.lengths.len()
    }

    /// The next path's steps, and how many of the first ones it shares with the path before.
    pub(super) fn advance(
        &mut self,
        meter: Meter<'_>,
    ) -> Result<Option<(&[Direction], usize)>, Stopped> {
        let (mut shared, mut moves) = (self.steps.len(), 0);
        while let Some(frame) = self.stack.last_mut().filter(|_| self.paths_left != Some(0)) {
            let Some(&direction) = self.order.directions().get(frame.tried) else {
                self.back_out_to(self.stack.len() - 1);
                continue;
            };
            frame.tried += 1;
            let Frame {
                junction,
                step_count,
                ..
            } = *frame;
            let next = self.graph.links[junction as usize][direction as usize];
            if self.is_blocked[next as usize] {
                continue;
            }
            shared = shared.min(step_count);
            self.steps.truncate(step_count);
            self.graph.corridors.follow(
                self.graph.cells[junction as usize] as usize,
                direction,
                |step| self.steps.push(step),
            );
            if next == OUT && self.wanted.contains(&self.steps.len()) {
                self.paths_left = self.paths_left.map(|left| left - 1);
                return Ok(Some((&self.steps, shared)));
            } else if next != OUT && self.may_go_on(next, meter)? {
                self.is_blocked[next as usize] = true;
                self.stack.push(Frame {
                    junction: next,
                    step_count: self.steps.len(),
                    tried: 0,
                });
            }
            moves += 1;
            if moves % 64 == 0 {
                meter.check()?;
            }
            if moves > PATIENCE + self.junction_count() && self.witness.is_none() {
                self.back_out_of_hopeless(meter)?;
            }
        }
        Ok(None)
    }

    fn back_out_to(&mut self, depth: usize) {
        self.stack
            .drain(depth..)
            .for_each(|frame| self.is_blocked[frame.junction as usize] = false);
    }

    /// Drops the junctions from which no way on is long enough. They are the last on the stack.
    fn back_out_of_hopeless(&mut self, meter: Meter<'_>) -> Result<(), Stopped> {
        self.witness = Some(Vec::new());
        let (mut hopeful, mut hopeless) = (0, self.stack.len());
        while hopeful < hopeless {
            let middle = hopeful.midpoint(hopeless);
            match self.can_be_long_enough(self.stack[middle].step_count, meter)? {
                true => hopeful = middle + 1,
                false => hopeless = middle,
            }
        }
        self.back_out_to(hopeless);
        Ok(())
    }

    /// Whether the path so far, which ends at `junction`, may begin a wanted one.
    fn may_go_on(&mut self, junction: Junction, meter: Meter<'_>) -> Result<bool, Stopped> {
        let Some(prospect) = self.prospect(junction, meter)? else {
            return Ok(false);
        };
        let (fewest, most) = (
            self.steps.len() + prospect.fewest_steps,
            self.steps.len() + prospect.most_steps,
        );
        if fewest > *self.wanted.end() || most < *self.wanted.start() {
            return Ok(false);
        }
        let is_in_doubt = fewest < *self.wanted.start() && prospect.junction_count > FEW_JUNCTIONS;
        match &self.witness {
            Some(witness) if is_in_doubt && !witness.starts_with(&self.steps) => {
                self.can_be_long_enough(self.steps.len(), meter)
            }
            _ => Ok(true),
        }
    }

    /// Whether a path that begins with so many of the current steps can have enough; true if that is out of reach.
    fn can_be_long_enough(&mut self, step_count: usize, meter: Meter<'_>) -> Result<bool, Stopped> {
        if !self.can_ask {
            return Ok(true);
        }
        let beginning = &self.steps[..step_count];
        match longest(&self.maze.after(beginning), meter.reporting_to(&|_| {})) {
            Ok(Some(rest)) if step_count + rest.path.step_count() >= *self.wanted.start() => {
                self.witness = Some([beginning, rest.path.steps()].concat());
            }
            Ok(_) => return Ok(false),
            Err(_) => self.can_ask = false,
        }
        meter.check().map(|()| true)
    }

    /// `None` if no exit can be reached from the junction.
    fn prospect(&self, from: Junction, meter: Meter<'_>) -> Result<Option<Prospect>, Stopped> {
        let open = |end: Junction| {
            if self.is_blocked[end as usize] {
                NOWHERE
            } else {
                end
            }
        };
        let mut links: Vec<[Junction; 4]> =
            self.graph.links.iter().map(|ends| ends.map(open)).collect();
        keep_live(&mut links, from, self.maze.exits().len() == 1, meter)?;

        // A path takes at most two corridors at a junction, and each corridor has two ends.
        let (mut half_steps, mut junction_count) = (0, 0);
        for (ends, lengths) in links
            .iter()
            .zip(&self.lengths)
            .skip(START as usize)
            .filter(|it| *it.0 != [NOWHERE; 4])
        {
            let halves = |port: usize| match ends[port] {
                NOWHERE => 0,
                OUT => 2 * lengths[port] as usize,
                _ => lengths[port] as usize,
            };
            let mut halves = [0, 1, 2, 3].map(halves);
            halves.sort_unstable();
            (half_steps, junction_count) = (half_steps + halves[2] + halves[3], junction_count + 1);
        }

        let mut queue = BinaryHeap::from([(Reverse(0), from)]);
        while let Some((Reverse(fewest_steps), junction)) = queue.pop() {
            if junction == OUT {
                return Ok(Some(Prospect {
                    fewest_steps,
                    most_steps: half_steps / 2,
                    junction_count,
                }));
            }
            // Taking its links away marks a junction as done.
            let ends = std::mem::take(&mut links[junction as usize])
                .into_iter()
                .zip(self.lengths[junction as usize]);
            queue.extend(
                ends.filter(|it| it.0 != NOWHERE)
                    .map(|(end, steps)| (Reverse(fewest_steps + steps as usize), end)),
            );
        }
        Ok(None)
    }
}
