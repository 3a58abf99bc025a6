//! What rules add to a path's heading, as in `Path 1 (6 steps), cost 9, breaks (1,2)`.

use std::fmt::Write;

use crate::maze::{Cell, Direction, Mark, Maze};

pub(super) fn has_more(maze: &Maze) -> bool {
    let rules = maze.rules();
    rules.has_costs() || rules.breaks.is_some() || rules.collect.is_some()
}

#[inline(never)]
pub(super) fn more(maze: &Maze, steps: &[Direction]) -> String {
    let (rules, path, mut text) = (maze.rules(), maze.path(steps.to_vec()), String::new());
    if rules.has_costs() {
        let _ = write!(text, ", cost {}", maze.cost_of(&path));
    }
    let mut list = |verb: &str, cells: Vec<Cell>| {
        if !cells.is_empty() {
            let _ = write!(text, ", {verb}");
            cells.iter().for_each(|cell| _ = write!(text, " {cell}"));
        }
    };
    if rules.breaks.is_some() {
        list(
            "breaks",
            path.cells().filter(|&cell| !maze.is_open(cell)).collect(),
        );
    }
    if rules.collect.is_some() {
        let mut collected = Vec::new();
        for cell in path
            .cells()
            .filter(|&cell| rules.marks(maze.index(cell)).contains(&Mark::Dot))
        {
            if !collected.contains(&cell) {
                collected.push(cell);
            }
        }
        list("collects", collected);
    }
    text
}
