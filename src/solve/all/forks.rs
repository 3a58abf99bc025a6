//! Listing from remembered forks, for graphs whose junctions fit in one word.
//!
//! How a path can go on depends only on where it is and on which junctions can still reach an exit.
//! The same situation recurs many times, so its choices are worked out once: each is a *branch*,
//! the forced steps up to the next fork or the exit. The next path then takes copying about two
//! branches, and no search that fails.

use hashbrown::HashMap;

use crate::maze::{Direction, Order};
use crate::solve::graph::{Graph, Junction, NOWHERE, OUT, START};

/// A bit for each junction.
type Set = u64;

/// What is remembered is dropped at about 20 MB.
const MAX_BRANCHES: usize = 1 << 18;
const MAX_STEPS: usize = 1 << 22;
/// A branch of up to this many steps is copied as exactly this many, since a copy of fixed size is inlined.
const SHORT_BRANCH: usize = 16;

/// Where a branch leads, if not to the first branch of another fork.
const TO_EXIT: u32 = u32::MAX;
const UNKNOWN: u32 = u32::MAX - 1;

/// One choice at a fork. A fork's branches stand together, in the order in which they are tried.
#[derive(Clone, Copy)]
struct Branch {
    /// Its steps in `Forks::branch_steps`.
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
    /// The junctions that have a corridor to an exit.
    by_exit: Set,
    branches: Vec<Branch>,
    branch_steps: Vec<Direction>,
    first_branches: HashMap<(u8, Set), u32>,
    pub(super) max_branches: usize,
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
        let by_exit = neighbours
            .iter()
            .rev()
            .fold(0, |set, near| set << 1 | near >> OUT & 1);
        let mut forks = Self {
            graph,
            order,
            neighbours,
            by_exit,
            branches: Vec::new(),
            branch_steps: vec![Direction::North; SHORT_BRANCH],
            first_branches: HashMap::new(),
            max_branches: MAX_BRANCHES,
            pending: [(0, 0); 64],
            pending_count: 0,
            steps: Vec::new(),
        };
        forks.add_fork(
            START,
            forks.reaching_exit(!(1 << NOWHERE | 1 << OUT | 1 << START)),
        );
        forks.pending_count = usize::from(!forks.branches.is_empty());
        forks
    }

    #[inline]
    pub(super) fn advance(&mut self) -> Option<(&[Direction], usize)> {
        if self.branches.len() > self.max_branches || self.branch_steps.len() > MAX_STEPS {
            self.forget();
        }
        self.pending_count = self.pending_count.checked_sub(1)?;
        let (mut number, shared) = self.pending[self.pending_count];
        let mut len = shared as usize;
        while number != TO_EXIT {
            if self.branches[number as usize].next == UNKNOWN {
                self.explore(number as usize);
            }
            let branch = &self.branches[number as usize];
            self.pending[self.pending_count] = (number + 1, len as u32);
            self.pending_count += usize::from(!branch.is_last_choice);
            let (first, count) = (branch.first_step as usize, branch.step_count as usize);
            if self.steps.len() < len + count + SHORT_BRANCH {
                self.steps
                    .resize(len + count + SHORT_BRANCH, Direction::North);
            }
            self.steps[len..len + SHORT_BRANCH]
                .copy_from_slice(&self.branch_steps[first..first + SHORT_BRANCH]);
            if count > SHORT_BRANCH {
                self.steps[len..len + count]
                    .copy_from_slice(&self.branch_steps[first..first + count]);
            }
            (number, len) = (branch.next, len + count);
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
            .fold(0, |ways, &link| {
                ways << 1 | ((live | 1 << OUT) >> link & 1) as u8
            })
    }

    fn add_fork(&mut self, junction: Junction, live: Set) {
        let mut ways = self.ways(junction, live);
        for way in self.order.directions() {
            if ways & way.bit() != 0 {
                ways ^= way.bit();
                self.branches.push(Branch {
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

    /// Follows a branch to the exit or to its next fork.
    #[cold]
    fn explore(&mut self, number: usize) {
        let Branch {
            from,
            mut way,
            mut live,
            ..
        } = self.branches[number];
        let (mut here, first_step) = (Junction::from(from), self.branch_steps.len() - SHORT_BRANCH);
        self.branch_steps.truncate(first_step);
        let next = loop {
            self.graph
                .corridors
                .follow(self.graph.cells[here as usize] as usize, way, |step| {
                    self.branch_steps.push(step)
                });
            here = self.graph.links[here as usize][way.side()];
            if here == OUT {
                break TO_EXIT;
            }
            live = self.reaching_exit(live & !(1 << here));
            let ways = self.ways(here, live);
            if !ways.is_power_of_two() {
                let first_branch = *self
                    .first_branches
                    .entry((here as u8, live))
                    .or_insert(self.branches.len() as u32);
                if first_branch as usize == self.branches.len() {
                    self.add_fork(here, live);
                }
                break first_branch;
            }
            way = Direction::from_bits(ways.trailing_zeros() as u8);
        };
        let step_count = (self.branch_steps.len() - first_step) as u32;
        self.branches[number] = Branch {
            first_step: first_step as u32,
            step_count,
            next,
            ..self.branches[number]
        };
        self.branch_steps.extend([Direction::North; SHORT_BRANCH]);
    }

    /// Drops all but the choices that are still to be tried.
    #[cold]
    fn forget(&mut self) {
        let mut kept = Vec::new();
        for (number, _) in &mut self.pending[..self.pending_count] {
            let choices = self.branches[*number as usize..]
                .split_inclusive(|branch| branch.is_last_choice)
                .next()
                .unwrap_or_default();
            *number = kept.len() as u32;
            kept.extend(choices.iter().map(|&branch| Branch {
                next: UNKNOWN,
                ..branch
            }));
        }
        self.branches.clear();
        self.branches.append(&mut kept);
        self.branch_steps.truncate(SHORT_BRANCH);
        self.first_branches.clear();
    }
}
