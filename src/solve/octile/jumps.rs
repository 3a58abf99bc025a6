//! How far one can go from each cell in each direction before there is a reason to turn.

use crate::maze::{Cell, Direction, Maze, OPEN};

/// A map with a wall added all round. Directions are their numbers: sides from 0 to 3, and `4 + n` for the diagonal
/// between side `n` and the next.
pub(super) struct Jumps {
    cols: usize,
    is_open: Vec<bool>,
    strides: [isize; 8],
    /// If positive, the steps to the next jump point. Otherwise minus the steps that are left before a wall.
    reach: Vec<[i16; 8]>,
}

impl Jumps {
    pub(super) fn new(maze: &Maze) -> Self {
        let cols = maze.cols() + 2;
        let mut is_open = vec![false; (maze.rows() + 2) * cols];
        for (padded, row) in is_open[cols + 1..]
            .chunks_mut(cols)
            .zip(maze.bytes().chunks(maze.cols()))
        {
            padded
                .iter_mut()
                .zip(row)
                .for_each(|(is_open, byte)| *is_open = byte & OPEN != 0);
        }
        let strides = std::array::from_fn(|way| {
            let (down, right) = Direction::numbered(way).delta();
            down * cols as isize + right
        });
        let mut jumps = Self {
            cols,
            reach: vec![[0; 8]; is_open.len()],
            is_open,
            strides,
        };
        // A cell's entry follows from the next cell's, and a diagonal's from its two sides' too.
        let inner = cols + 1..jumps.is_open.len() - cols - 1;
        inner.clone().for_each(|at| jumps.fill(at, [0, 3]));
        inner
            .clone()
            .rev()
            .for_each(|at| jumps.fill(at, [1, 2, 5, 6]));
        inner.for_each(|at| jumps.fill(at, [4, 7]));
        jumps
    }

    #[inline(always)]
    fn fill<const N: usize>(&mut self, at: usize, ways: [usize; N]) {
        if !self.is_open[at] {
            return;
        }
        for way in ways {
            let next = self.go(at, way, 1);
            let (can_step, is_jump_point) = if way < 4 {
                (
                    self.is_open[next],
                    self.must_turn(next, way, 1) | self.must_turn(next, way, 3),
                )
            } else {
                let [left, right] = sides_of(way);
                (
                    self.can_step(at, way),
                    (self.reach[next][left] > 0) | (self.reach[next][right] > 0),
                )
            };
            let beyond = self.reach[next][way];
            // A run too long to record is broken by a needless jump point.
            let is_jump_point = is_jump_point | (beyond.abs() == i16::MAX);
            let steps = if is_jump_point {
                1
            } else {
                beyond + if beyond > 0 { 1 } else { -1 }
            };
            self.reach[at][way] = if can_step { steps } else { 0 };
        }
    }

    #[inline(always)]
    pub(super) fn can_step(&self, at: usize, way: usize) -> bool {
        let is_open = |way: usize| self.is_open[self.go(at, way, 1)];
        let [left, right] = sides_of(way);
        is_open(way) & (way < 4 || is_open(left) & is_open(right))
    }

    /// Whether a path that came to an open cell along a side has just passed a corner, `quarters` clockwise of it.
    #[inline(always)]
    fn must_turn(&self, at: usize, side: usize, quarters: usize) -> bool {
        let beside = self.go(at, (side + quarters) % 4, 1);
        let is_open = |at: usize| self.is_open.get(at).copied().unwrap_or(false);
        is_open(beside) & !is_open(self.go(beside, side, -1))
    }

    /// A bit for each direction worth taking from a cell that was reached going `way`.
    pub(super) fn onward(&self, at: usize, way: usize) -> u8 {
        if way >= 4 {
            let [left, right] = sides_of(way);
            return 1 << way | 1 << left | 1 << right;
        }
        let (clockwise, anticlockwise) = ((way + 1) % 4, (way + 3) % 4);
        let turn = |quarters: usize, ways: u8| {
            if self.must_turn(at, way, quarters) {
                ways
            } else {
                0
            }
        };
        1 << way
            | turn(1, 1 << clockwise | 16 << way)
            | turn(3, 1 << anticlockwise | 16 << anticlockwise)
    }

    pub(super) fn reach(&self, at: usize, way: usize) -> isize {
        self.reach[at][way].into()
    }

    #[inline(always)]
    pub(super) fn go(&self, at: usize, way: usize, steps: isize) -> usize {
        at.wrapping_add_signed(self.strides[way] * steps)
    }

    pub(super) fn len(&self) -> usize {
        self.is_open.len()
    }

    pub(super) fn is_open(&self, at: usize) -> bool {
        self.is_open[at]
    }

    /// `None` for a wall, or a cell off the map.
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = cell.row < self.len() / self.cols - 2 && cell.col < self.cols - 2;
        is_inside
            .then(|| (cell.row + 1) * self.cols + cell.col + 1)
            .filter(|&at| self.is_open[at])
    }

    /// The row and column of an index.
    pub(super) fn position(&self, at: usize) -> (isize, isize) {
        let (at, cols) = (at as u32, self.cols as u32);
        ((at / cols) as isize, (at % cols) as isize)
    }
}

/// The two sides that a diagonal lies between.
fn sides_of(diagonal: usize) -> [usize; 2] {
    [diagonal % 4, (diagonal + 1) % 4]
}
