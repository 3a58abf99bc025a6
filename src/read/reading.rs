//! The result of reading one maze.

use num_bigint::BigUint;

use crate::maze::Maze;

/// A maze, with what else its file said.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) maze: Maze,
    /// How it was written, such as "thin walls".
    pub(crate) form: &'static str,
    /// The symbols that were read as walls.
    pub(crate) walls: Vec<String>,
    pub(crate) title: Option<String>,
    pub(crate) expect: Expect,
    /// A TOML maze's `grid`, where that is text.
    pub(crate) drawing: Option<String>,
}

impl Reading {
    pub(super) fn new(maze: Maze, form: &'static str, walls: Vec<String>) -> Self {
        Self { maze, form, walls, title: None, expect: Expect::default(), drawing: None }
    }
}

/// What a maze's author says that its answers are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Expect {
    pub(crate) paths: Option<BigUint>,
    pub(crate) min_steps: Option<usize>,
}
