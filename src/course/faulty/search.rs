//! The textbook searches, with the places where students' versions go wrong left open.

use std::collections::VecDeque;

use crate::maze::{Cell, Direction, Maze, Order};

/// Moves that a backtracking search may try, and cells that it may report, before it is given up.
const MAX_WORK: usize = 2_000_000;

/// How a program finds a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moves {
    Sound,
    Without(Direction),
    /// Index -1 is the last row or column, as in Python.
    WrapBelowZero,
    /// Rows and columns are taken modulo the size.
    WrapEveryEdge,
    /// In a flat array, the end of a row is beside the beginning of the next.
    WrapRows,
    /// The height bounds the columns too.
    HeightForWidth,
    /// The width bounds the rows too.
    WidthForHeight,
}

/// Which marks a backtracking search clears when it backs out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unmark {
    Every,
    Never,
    /// The exit is never marked, so the search can reach it again from another side.
    OnlyExits,
    AllButExits,
}

/// Which end of the list of waiting cells is taken next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Frontier {
    Queue,
    Stack,
}

/// What a search for one path did.
#[derive(Default)]
pub(super) struct Trail {
    /// Empty if it found none.
    pub(super) path: Vec<Cell>,
    /// Cells in the order of their first visit.
    pub(super) visited: Vec<Cell>,
    /// Every move, those back out of dead ends too. Depth-first only.
    pub(super) wandered: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub(super) struct Textbook<'a> {
    pub(super) maze: &'a Maze,
    pub(super) order: Order,
    pub(super) moves: Moves,
}

impl Textbook<'_> {
    fn neighbour(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let (maze, beyond) = (self.maze, from.toward(direction));
        let (rows, cols) = (maze.rows(), maze.cols());
        let sound = maze.step(from, direction);
        let wrapped = || {
            let wrap = |at: usize, size: usize| at.wrapping_add(size) % size;
            Some(Cell::new(wrap(beyond.row, rows), wrap(beyond.col, cols)))
                .filter(|_| !maze.contains(beyond))
        };
        let next = match (self.moves, direction) {
            (Moves::Without(missed), _) if missed == direction => None,
            (Moves::WrapEveryEdge, _)
            | (Moves::WrapBelowZero, Direction::North | Direction::West) => sound.or_else(wrapped),
            (Moves::WrapRows, Direction::East) => {
                sound.or_else(|| Some(wrapped()?.toward(Direction::South)))
            }
            (Moves::WrapRows, Direction::West) => {
                sound.or_else(|| Some(wrapped()?.toward(Direction::North)))
            }
            (Moves::HeightForWidth, _) => sound.filter(|next| next.col < rows),
            (Moves::WidthForHeight, _) => sound.filter(|next| next.row < cols),
            _ => sound,
        };
        next.filter(|&next| maze.is_open(next))
    }

    /// A recursive search that ends at the first exit.
    pub(super) fn depth_first(&self) -> Trail {
        let start = self.maze.start();
        let mut seen = vec![false; self.maze.bytes().len()];
        seen[self.maze.index(start)] = true;
        let mut trail = Trail {
            path: vec![start],
            visited: vec![start],
            wandered: Vec::new(),
        };
        while let Some(&here) = trail.path.last() {
            trail.wandered.push(here);
            if self.maze.is_exit(here) {
                break;
            }
            let mut neighbours = self
                .order
                .directions()
                .into_iter()
                .filter_map(|way| self.neighbour(here, way));
            match neighbours.find(|&next| !seen[self.maze.index(next)]) {
                Some(next) => {
                    seen[self.maze.index(next)] = true;
                    trail.path.push(next);
                    trail.visited.push(next);
                }
                None => _ = trail.path.pop(),
            }
        }
        trail
    }

    /// A search that marks all of a cell's neighbours and adds them to the waiting cells at once.
    pub(super) fn spread(&self, frontier: Frontier) -> Trail {
        const UNSEEN: u32 = u32::MAX;
        let (maze, start) = (self.maze, self.maze.start());
        let mut parents = vec![UNSEEN; maze.bytes().len()];
        parents[maze.index(start)] = maze.index(start) as u32;
        let mut waiting = VecDeque::from([start]);
        let mut trail = Trail::default();
        while let Some(here) = if frontier == Frontier::Queue {
            waiting.pop_front()
        } else {
            waiting.pop_back()
        } {
            trail.visited.push(here);
            if maze.is_exit(here) {
                let parent = |&cell: &Cell| {
                    (cell != start).then(|| maze.cell(parents[maze.index(cell)] as usize))
                };
                trail.path = std::iter::successors(Some(here), parent).collect();
                trail.path.reverse();
                break;
            }
            for next in self
                .order
                .directions()
                .into_iter()
                .filter_map(|way| self.neighbour(here, way))
            {
                if parents[maze.index(next)] == UNSEEN {
                    parents[maze.index(next)] = maze.index(here) as u32;
                    waiting.push_back(next);
                }
            }
        }
        trail
    }

    /// Gives `found` each path that backtracking meets. `None` if that takes too long.
    pub(super) fn backtrack(&self, unmark: Unmark, mut found: impl FnMut(&[Cell])) -> Option<()> {
        let maze = self.maze;
        let mut marked = vec![false; maze.bytes().len()];
        marked[maze.index(maze.start())] = true;
        let (mut path, mut tried) = (vec![maze.start()], vec![0]);
        let mut work_left = MAX_WORK;
        while let (Some(&here), Some(tried_here)) = (path.last(), tried.last_mut()) {
            work_left = work_left.checked_sub(1)?;
            let at_exit = maze.is_exit(here);
            if at_exit {
                work_left = work_left.checked_sub(path.len())?;
                found(&path);
            }
            if at_exit || *tried_here == Direction::ALL.len() {
                marked[maze.index(here)] = unmark == Unmark::Never
                    || unmark
                        == if at_exit {
                            Unmark::AllButExits
                        } else {
                            Unmark::OnlyExits
                        };
                path.pop();
                tried.pop();
                continue;
            }
            let next = self.neighbour(here, self.order.directions()[*tried_here]);
            *tried_here += 1;
            if let Some(next) = next.filter(|&next| !marked[maze.index(next)]) {
                marked[maze.index(next)] = true;
                path.push(next);
                tried.push(0);
            }
        }
        Some(())
    }
}
