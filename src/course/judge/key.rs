//! What is known of one maze, worked out once for a whole class.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::fingerprint::Fingerprint;
use super::verdict::route_fault::points_of;
use crate::budget::{Budget, Stopped};
use crate::course::answer::{AnswerKind, Point, Wanted};
use crate::course::faulty::{Faulty, pushing_all_neighbours};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::maze::{Direction, Maze, Order, Path};

/// Bytes that a right answer may need for each cell of the maze, in each of its routes.
const BYTES_PER_CELL: usize = 64;

pub(crate) struct AnswerKey<'a> {
    pub(super) maze: &'a Maze,
    shortest: Option<Path>,
    /// The number of paths in plain digits, where the task needs it.
    pub(super) count: String,
    /// More than a right answer needs, however it is printed.
    pub(super) answer_bytes: usize,
    distances: OnceLock<Vec<u32>>,
    first_paths: OnceLock<Vec<(Order, FirstPaths)>>,
    pub(super) faulty_replies: OnceLock<Vec<FaultyReply>>,
}

/// What two depth-first searches find in one order of directions.
#[derive(Clone, Copy, Default)]
pub(super) struct FirstPaths {
    pub(super) textbook: Fingerprint,
    pub(super) pushing_all: Fingerprint,
}

/// An answer, reduced to what tells it from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gist<Routes> {
    NoPath,
    Number(Option<usize>),
    Routes(Routes),
}

/// What a faulty solver answers on this maze and whether it fails there, found when first asked.
pub(super) struct FaultyReply {
    pub(super) solver: Faulty,
    pub(super) gist: OnceLock<Option<Gist<Fingerprint>>>,
    pub(super) fails: OnceLock<bool>,
}

impl<'a> AnswerKey<'a> {
    pub(crate) fn new(maze: &'a Maze, wanted: Wanted, budget: &Budget) -> Result<Self, Stopped> {
        let count = if wanted.kind.covers_every_path() {
            maze.count_paths(budget)?.to_string()
        } else {
            String::new()
        };
        let routes = if wanted.kind == AnswerKind::Listing {
            count.parse().unwrap_or(usize::MAX)
        } else {
            1
        };
        Ok(Self {
            maze,
            shortest: maze.shortest_path(Order::NESW),
            count,
            answer_bytes: (BYTES_PER_CELL * maze.bytes().len()).saturating_mul(routes),
            distances: OnceLock::new(),
            first_paths: OnceLock::new(),
            faulty_replies: OnceLock::new(),
        })
    }

    pub(crate) fn has_path(&self) -> bool {
        self.shortest.is_some()
    }

    pub(super) fn min_steps(&self) -> usize {
        self.shortest.as_ref().map_or(0, Path::step_count)
    }

    /// A path of a step or none is easily taken for a mention of the ends, or put in words.
    pub(super) fn has_tiny_path(&self) -> bool {
        self.has_path() && self.min_steps() <= 1
    }

    pub(super) fn shortest_path(&self) -> Vec<Point> {
        self.shortest.as_ref().map(points_of).unwrap_or_default()
    }

    pub(super) fn first_path(&self, order: Order) -> Vec<Point> {
        self.maze
            .first_path(order)
            .as_ref()
            .map(points_of)
            .unwrap_or_default()
    }

    pub(super) fn first_paths(&self, order: Order) -> FirstPaths {
        let search = |order| {
            let pushing_all = pushing_all_neighbours(self.maze, order)
                .into_iter()
                .map(Point::from)
                .collect();
            let [textbook, pushing_all] =
                [self.first_path(order), pushing_all].map(|it| Fingerprint::of(self.maze, [it]));
            (
                order,
                FirstPaths {
                    textbook,
                    pushing_all,
                },
            )
        };
        let all = self
            .first_paths
            .get_or_init(|| Order::all().map(search).collect());
        all.iter()
            .find(|entry| entry.0 == order)
            .map(|entry| entry.1)
            .unwrap_or_default()
    }

    /// The steps from an open cell to the nearest exit.
    pub(super) fn distance(&self, point: Point) -> u32 {
        self.distances.get_or_init(|| distances(self.maze))[self.maze.index(point.cell())]
    }
}

fn distances(maze: &Maze) -> Vec<u32> {
    let mut distances = vec![u32::MAX; maze.bytes().len()];
    let mut queue: VecDeque<_> = maze.exits().iter().map(|&exit| (exit, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if distances[maze.index(cell)] == u32::MAX {
            distances[maze.index(cell)] = distance;
            queue.extend(
                Direction::ALL
                    .into_iter()
                    .filter_map(|way| Some((maze.step(cell, way)?, distance + 1))),
            );
        }
    }
    distances
}

/// The error for a maze whose key could not be made.
pub(crate) fn uncountable(stopped: Stopped) -> Diagnostic {
    Diagnostic::new(
        format!("its paths can't be counted: {stopped}"),
        "set a smaller maze",
    )
    .of_kind(ErrorKind::Limit)
}
