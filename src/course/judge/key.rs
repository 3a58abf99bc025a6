//! What is known of one maze, worked out once for a whole class.

use std::sync::OnceLock;

use super::first::FirstPaths;
use super::likely_bug::Replies;
use crate::budget::{Budget, Stopped};
use crate::course::assignment::Rules;
use crate::maze::{Maze, Order, Path};

pub(crate) struct Key<'a> {
    pub(crate) maze: &'a Maze,
    pub(super) shortest: Option<Path>,
    /// The number of paths in plain digits, where the task needs it.
    pub(super) count: String,
    pub(super) distances: OnceLock<Vec<u32>>,
    pub(super) first_paths: OnceLock<FirstPaths>,
    pub(super) replies: OnceLock<Replies>,
}

impl<'a> Key<'a> {
    pub(crate) fn new(maze: &'a Maze, rules: Rules, budget: &Budget) -> Result<Self, Stopped> {
        let count = if rules.task.covers_every_path() { maze.count_paths(budget)?.to_string() } else { String::new() };
        let shortest = maze.shortest_path(Order::NESW);
        Ok(Self {
            maze,
            shortest,
            count,
            distances: OnceLock::new(),
            first_paths: OnceLock::new(),
            replies: OnceLock::new(),
        })
    }

    pub(crate) fn has_path(&self) -> bool {
        self.shortest.is_some()
    }

    pub(super) fn min_steps(&self) -> usize {
        self.shortest.as_ref().map_or(0, Path::step_count)
    }
}
