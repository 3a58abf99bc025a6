//! Listing from remembered forks, for graphs whose junctions fit in one word.
//!
//! How a path can go on depends only on where it is and on which junctions can still reach an exit.
//! The same situation recurs many times, so its choices are worked out once: each is a run of forced
//! steps that ends at another fork. A path then costs about two runs, and no failed search.

use hashbrown::HashMap;

use crate::maze::{Direction, Order};
use crate::solve::graph::{Graph, Junction, NOWHERE, OUT, START};

/// A bit for each junction.
type Set = u64;

/// What is remembered is dropped at about 20 MB.
const MAX_RUNS: usize = 1 << 18;
const MAX_STEPS: usize = 1 << 22;
/// A run of up to this many steps is copied as this many, which takes no call.
const SHORT_RUN: usize = 16;

/// Where a run leads, if not to the first run of another fork.
const TO_EXIT: u32 = u32::MAX;
const UNKNOWN: u32 = u32::MAX - 1;

/// One choice at a fork. A fork's runs stand together, in the order in which they are tried.
#[derive(Clone, Copy)]
struct Run {
    /// Its steps in `Forks::run_steps`.
    first_step: u32,
    step_count: u32,
    next: u32,
    is_last_choice: bool,
    from: u8,
    way: Direction,
    /// The junctions that can reach an exit without the path so far.
    live: Set,
}

pub(super) struct Forks {
    graph: Graph,
    order: Order,
    neighbours: [Set; 64],
    by_exit: Set,
    runs: Vec<Run>,
    run_steps: Vec<Direction>,
    first_runs: HashMap<(u8, Set), u32>,
    pub(super) max_runs: usize,
    /// The next choice at each fork of the last path that has one, and the steps up to that fork.
    pending: [(u32, u32); 64],
    pending_count: usize,
    /// The last path, and spare room after it.
    steps: Vec<Direction>,
}

impl Forks {
    pub(super) fn can_take(graph: &Graph) -> bool {
        graph.links.len() <= Set::BITS as usize
    }

    pub(super) fn new(graph: Graph, order: Order) -> Self {
        let mut neighbours = [0; 64];
        for (set, links) in neighbours.iter_mut().zip(&graph.links).skip(START as usize) {
            *set = links.iter().fold(0, |set, &link| set | 1 << link);
        }
        let by_exit = neighbours.iter().rev().fold(0, |set, near| set << 1 | near >> OUT & 1);
        let mut forks = Self {
            graph,
            order,
            neighbours,
            by_exit,
            runs: Vec::new(),
            run_steps: vec![Direction::North; SHORT_RUN],
            first_runs: HashMap::new(),
            max_runs: MAX_RUNS,
            pending: [(0, 0); 64],
            pending_count: 0,
            steps: Vec::new(),
        };
        forks.add_fork(START, forks.reaching_exit(!(1 << NOWHERE | 1 << OUT | 1 << START)));
        forks.pending_count = usize::from(!forks.runs.is_empty());
        forks
    }

    #[inline]
    pub(super) fn advance(&mut self) -> Option<(&[Direction], usize)> {
        if self.runs.len() > self.max_runs || self.run_steps.len() > MAX_STEPS {
            self.forget();
        }
        self.pending_count = self.pending_count.checked_sub(1)?;
        let (mut number, shared) = self.pending[self.pending_count];
        let mut len = shared as usize;
        while number != TO_EXIT {
            if self.runs[number as usize].next == UNKNOWN {
                self.explore(number as usize);
            }
            let run = &self.runs[number as usize];
            self.pending[self.pending_count] = (number + 1, len as u32);
            self.pending_count += usize::from(!run.is_last_choice);
            let (first, count) = (run.first_step as usize, run.step_count as usize);
            if self.steps.len() < len + count + SHORT_RUN {
                self.steps.resize(len + count + SHORT_RUN, Direction::North);
            }
            self.steps[len..len + SHORT_RUN].copy_from_slice(&self.run_steps[first..first + SHORT_RUN]);
            if count > SHORT_RUN {
                self.steps[len..len + count].copy_from_slice(&self.run_steps[first..first + count]);
            }
            (number, len) = (run.next, len + count);
        }
        Some((&self.steps[..len], shared as usize))
    }

    /// The junctions of `free` that reach an exit within it.
    fn reaching_exit(&self, free: Set) -> Set {
        let (mut reached, mut rim) = (0, self.by_exit & free);
        while rim != 0 {
            let junction = rim.trailing_zeros() as usize;
            reached |= 1 << junction;
            rim = (rim | self.neighbours[junction & 63] & free) & !reached;
        }
        reached
    }

    /// The directions from a junction that lead on to an exit, as passage bits.
    fn ways(&self, junction: Junction, live: Set) -> u8 {
        self.graph.links[junction as usize]
            .iter()
            .rev()
            .fold(0, |ways, &link| ways << 1 | ((live | 1 << OUT) >> link & 1) as u8)
    }

    fn add_fork(&mut self, junction: Junction, live: Set) {
        let mut ways = self.ways(junction, live);
        for way in self.order.directions() {
            if ways & way.bit() != 0 {
                ways ^= way.bit();
                self.runs.push(Run {
                    first_step: 0,
                    step_count: 0,
                    next: UNKNOWN,
                    is_last_choice: ways == 0,
                    from: junction as u8,
                    way,
                    live,
                });
            }
        }
    }

    /// Follows a run to the exit or to its next fork.
    #[cold]
    fn explore(&mut self, number: usize) {
        let Run { from, mut way, mut live, .. } = self.runs[number];
        let (mut here, first_step) = (Junction::from(from), self.run_steps.len() - SHORT_RUN);
        self.run_steps.truncate(first_step);
        let next = loop {
            self.graph
                .corridors
                .follow(self.graph.cells[here as usize] as usize, way, |step| self.run_steps.push(step));
            here = self.graph.links[here as usize][way as usize];
            if here == OUT {
                break TO_EXIT;
            }
            live = self.reaching_exit(live & !(1 << here));
            let ways = self.ways(here, live);
            if !ways.is_power_of_two() {
                let first_run = *self.first_runs.entry((here as u8, live)).or_insert(self.runs.len() as u32);
                if first_run as usize == self.runs.len() {
                    self.add_fork(here, live);
                }
                break first_run;
            }
            way = Direction::from_bits(ways.trailing_zeros() as u8);
        };
        let step_count = (self.run_steps.len() - first_step) as u32;
        self.runs[number] = Run { first_step: first_step as u32, step_count, next, ..self.runs[number] };
        self.run_steps.extend([Direction::North; SHORT_RUN]);
    }

    /// Drops all but the choices that are still to be tried.
    #[cold]
    fn forget(&mut self) {
        let mut kept = Vec::new();
        for (number, _) in &mut self.pending[..self.pending_count] {
            let choices =
                self.runs[*number as usize..].split_inclusive(|run| run.is_last_choice).next().unwrap_or_default();
            *number = kept.len() as u32;
            kept.extend(choices.iter().map(|&run| Run { next: UNKNOWN, ..run }));
        }
        self.runs.clear();
        self.runs.append(&mut kept);
        self.run_steps.truncate(SHORT_RUN);
        self.first_runs.clear();
    }
}
