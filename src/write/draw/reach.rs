//! How far the start reaches, which shows why a maze has no path.

use std::collections::VecDeque;

use crate::maze::{Cell, Maze, Order, State, Successors};

/// The cells that can be reached from the start by the maze's rules, in reading order.
pub(crate) fn reach(maze: &Maze) -> Vec<Cell> {
    let successors = Successors::new(maze, Order::NESW);
    let mut is_reached = vec![false; maze.bytes().len()];
    // Steps that spend nothing go first, so a cell is first taken with the least spent.
    let mut waiting = VecDeque::<State>::from_iter(successors.start());
    while let Some(here) = waiting.pop_front() {
        if std::mem::replace(&mut is_reached[here.cell as usize], true) {
            continue;
        }
        for step in successors
            .of(here)
            .filter(|step| !is_reached[step.to.cell as usize])
        {
            if step.to.spent == here.spent {
                waiting.push_front(step.to)
            } else {
                waiting.push_back(step.to)
            }
        }
    }
    let cells = (0..is_reached.len())
        .filter(|&index| is_reached[index])
        .map(|index| maze.cell(index));
    cells.filter(|&cell| maze.is_open(cell)).collect()
}
