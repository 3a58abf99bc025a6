//! How far the start reaches, which shows why a maze has no path.

use crate::maze::{Cell, Direction, Maze};

/// The cells that can be reached from the start, in reading order.
pub(crate) fn reach(maze: &Maze) -> Vec<Cell> {
    let mut is_reached = vec![false; maze.bytes().len()];
    let mut waiting = vec![maze.start()];
    while let Some(cell) = waiting.pop() {
        if maze.is_open(cell) && !std::mem::replace(&mut is_reached[maze.index(cell)], true) {
            waiting.extend(Direction::ALL.into_iter().filter_map(|way| maze.step(cell, way)));
        }
    }
    (0..is_reached.len()).filter(|&index| is_reached[index]).map(|index| maze.cell(index)).collect()
}
