//! A* from jump point to jump point.

use std::cmp::Reverse;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use radix_heap::RadixHeapMap;

use super::jumps::Jumps;
use super::landmarks::Landmarks;
use super::regions::Regions;
use crate::maze::{
    Cell, DIAGONAL_WEIGHT, Direction, Maze, Moves, Path, STRAIGHT_WEIGHT, WallStyle,
};

/// Regions and landmarks take as long to make as a few dozen searches of the whole map.
const MANY_QUERIES: usize = 200;
/// They save little on a map where fewer than one cell in so many is a place to turn.
const CELLS_PER_JUMP_POINT: usize = 100;

/// A maze that is prepared for finding cheapest paths between any of its cells, under [`Moves::Octile`].
///
/// Threads can share it.
///
/// ```
/// use mazekit::{Cell, Maze, Moves, Router, Settings};
///
/// let maze = Maze::parse("S..\n.#.\n..E", &Settings { moves: Some(Moves::Octile), ..Settings::default() })?;
/// let router = Router::new(&maze, 1000).unwrap();
/// assert_eq!(router.path(Cell::new(0, 1), Cell::new(1, 2)).unwrap().moves(), "R D");
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
pub struct Router {
    jumps: Jumps,
    regions: Option<Regions>,
    landmarks: Option<Landmarks>,
    /// Searches that have finished, whose memory the next ones use.
    idle: Mutex<Vec<Search>>,
}

impl Router {
    /// Prepares as much as is worth it for so many queries. `None` unless octile moves are the maze's only rule.
    pub fn new(maze: &Maze, query_count: usize) -> Option<Self> {
        if !Self::can_take(maze) {
            return None;
        }
        let jumps = Jumps::new(maze);
        let has_many_turns = || {
            let is_jump_point = |&at: &usize| (0..4).any(|side| jumps.reach(at, side) == 1);
            (0..jumps.len()).filter(is_jump_point).count() * CELLS_PER_JUMP_POINT > jumps.len()
        };
        let regions =
            (query_count >= MANY_QUERIES && has_many_turns()).then(|| Regions::new(&jumps));
        let landmarks = regions
            .as_ref()
            .map(|regions| Landmarks::new(&jumps, regions.in_largest));
        Some(Self {
            jumps,
            regions,
            landmarks,
            idle: Mutex::default(),
        })
    }

    fn can_take(maze: &Maze) -> bool {
        maze.moves() == Moves::Octile
            && maze.rules().keys() == ["moves"]
            && maze.style() == WallStyle::Block
    }

    /// The most memory that it and one search need.
    pub(crate) fn bytes_needed(maze: &Maze, query_count: usize) -> usize {
        let for_many = usize::from(query_count >= MANY_QUERIES)
            * (Regions::BYTES_PER_CELL + Landmarks::BYTES_PER_CELL);
        (maze.rows() + 2) * (maze.cols() + 2) * (21 + for_many)
    }

    /// A cheapest path. `None` if there is none, or either cell is a wall or outside the maze.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Path> {
        let (start, goal) = (self.jumps.index(from)?, self.jumps.index(to)?);
        if self
            .regions
            .as_ref()
            .is_some_and(|regions| regions.are_apart(start, goal))
        {
            return None;
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut search = spare.unwrap_or_else(|| Search::new(self.jumps.len()));
        let steps = search.run(self, start, goal);
        idle().push(search);
        Some(Path::new(from, steps?).under(Moves::Octile))
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}

/// A cell that the search has reached, and the jump that got it there.
#[derive(Clone, Copy)]
struct Visit {
    cost: u64,
    at: u32,
    steps: u16,
    way: u8,
    is_expanded: bool,
}

struct Search {
    /// A cell's place in `visits`. One that is left from an earlier search points past them, or at another cell's.
    places: Vec<u32>,
    visits: Vec<Visit>,
    /// Of equal estimates it gives the latest first, which is the one nearest the goal.
    queue: RadixHeapMap<Reverse<u64>, u32>,
}

impl Search {
    fn new(cell_count: usize) -> Self {
        Self {
            places: vec![0; cell_count],
            visits: Vec::new(),
            queue: RadixHeapMap::new(),
        }
    }

    fn run(&mut self, router: &Router, start: usize, goal: usize) -> Option<Vec<Direction>> {
        let (jumps, (goal_row, goal_col)) = (&router.jumps, router.jumps.position(goal));
        self.visits.clear();
        self.queue.clear();
        self.reach(
            Visit {
                cost: 0,
                at: start as u32,
                steps: 0,
                way: 0,
                is_expanded: false,
            },
            || 0,
        );
        loop {
            let visit = &mut self.visits[self.queue.pop()?.1 as usize];
            if std::mem::replace(&mut visit.is_expanded, true) {
                continue;
            }
            let (here, cost) = (visit.at as usize, visit.cost);
            if here == goal {
                return Some(self.steps_to(jumps, start, goal));
            }
            let mut ways = if here == start {
                u8::MAX
            } else {
                jumps.onward(here, visit.way.into())
            };
            let (row, col) = jumps.position(here);
            let (rows_left, cols_left) = (goal_row - row, goal_col - col);
            while ways != 0 {
                let way = ways.trailing_zeros() as usize;
                ways &= ways - 1;
                let (down, right) = Direction::numbered(way).delta();
                // The steps that way to the goal, or on a diagonal to its row or column, where a path may turn too.
                let to_goal = match (down, right) {
                    (0, _) => isize::from(rows_left == 0) * cols_left * right,
                    (_, 0) => isize::from(cols_left == 0) * rows_left * down,
                    _ => (rows_left * down).min(cols_left * right),
                };
                let reach = jumps.reach(here, way);
                let steps = if (1..=reach.abs()).contains(&to_goal) {
                    to_goal
                } else {
                    reach
                };
                if steps > 0 {
                    let next = jumps.go(here, way, steps);
                    let cost = cost
                        + steps as u64
                            * if way < 4 {
                                STRAIGHT_WEIGHT
                            } else {
                                DIAGONAL_WEIGHT
                            };
                    let visit = Visit {
                        cost,
                        at: next as u32,
                        steps: steps as u16,
                        way: way as u8,
                        is_expanded: false,
                    };
                    self.reach(visit, || {
                        let direct =
                            cost_without_walls(rows_left - steps * down, cols_left - steps * right);
                        direct.max(
                            router
                                .landmarks
                                .as_ref()
                                .map_or(0, |landmarks| landmarks.bound(next, goal)),
                        )
                    });
                }
            }
        }
    }

    /// Queues a visit, unless its cell was reached as cheaply before. `rest` is a lower bound on what is left.
    #[inline(always)]
    fn reach(&mut self, visit: Visit, rest: impl FnOnce() -> u64) {
        let place = &mut self.places[visit.at as usize];
        match self
            .visits
            .get_mut(*place as usize)
            .filter(|known| known.at == visit.at)
        {
            Some(known) if known.cost <= visit.cost => return,
            Some(known) => *known = visit,
            None => {
                *place = self.visits.len() as u32;
                self.visits.push(visit);
            }
        }
        self.queue.push(Reverse(visit.cost + rest()), *place);
    }

    fn steps_to(&self, jumps: &Jumps, start: usize, mut here: usize) -> Vec<Direction> {
        let mut path = Vec::new();
        while here != start {
            let Visit { way, steps, .. } = self.visits[self.places[here] as usize];
            path.extend(std::iter::repeat_n(
                Direction::numbered(way.into()),
                steps.into(),
            ));
            here = jumps.go(here, way.into(), -(steps as isize));
        }
        path.reverse();
        path
    }
}

fn cost_without_walls(rows: isize, cols: isize) -> u64 {
    let [rows, cols] = [rows, cols].map(|side| side.unsigned_abs() as u64);
    rows.min(cols) * DIAGONAL_WEIGHT + rows.abs_diff(cols) * STRAIGHT_WEIGHT
}
