//! A maze as a grid of squares that are wall or not, whatever its style.

use crate::maze::{Cell, Direction, Maze, WallStyle};

/// With block walls a square is a cell. With thin walls, rooms are the squares at odd rows and
/// columns, and the squares between them are walls, doors and posts.
#[derive(Clone, Copy)]
pub(crate) struct Squares<'a> {
    maze: &'a Maze,
    pub(crate) is_thin: bool,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

impl<'a> Squares<'a> {
    pub(crate) fn of(maze: &'a Maze) -> Self {
        let is_thin = maze.style() == WallStyle::Thin;
        let [rows, cols] =
            [maze.rows(), maze.cols()].map(|side| if is_thin { 2 * side + 1 } else { side });
        Self {
            maze,
            is_thin,
            rows,
            cols,
        }
    }

    pub(crate) fn square(self, cell: Cell) -> Cell {
        if self.is_thin {
            Cell::new(2 * cell.row + 1, 2 * cell.col + 1)
        } else {
            cell
        }
    }

    // As a call it takes a quarter of the time to draw a large maze.
    #[inline(always)]
    pub(crate) fn is_wall(self, square: Cell) -> bool {
        let room = Cell::new(square.row / 2, square.col / 2);
        // Past the last row or column, the side belongs to the room before.
        let is_gap = |way: Direction| {
            self.maze.has_gap(room, way) || self.maze.has_gap(room.toward(way), way.opposite())
        };
        let is_outer =
            |way: Direction| !(self.maze.contains(room) && self.maze.contains(room.toward(way)));
        let is_closed =
            |way: Direction| self.maze.step(room, way).is_none() && !(is_outer(way) && is_gap(way));
        square.row < self.rows
            && square.col < self.cols
            && match (self.is_thin, square.row % 2, square.col % 2) {
                (false, ..) => !self.maze.is_open(square),
                (true, 0, 0) => true,
                (true, 0, _) => is_closed(Direction::North),
                (true, _, 0) => is_closed(Direction::West),
                (true, ..) => false,
            }
    }

    /// Lines of text in which `cell` writes each cell as `width` characters. Thin walls are drawn
    /// between the cells with `+`, `-` and `|`.
    pub(crate) fn text(self, width: usize, mut cell: impl FnMut(Cell, &mut Vec<u8>)) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.rows * self.line_len(width));
        for row in 0..self.rows {
            for col in 0..self.cols {
                let or_space = |wall: u8| {
                    if self.is_wall(Cell::new(row, col)) {
                        wall
                    } else {
                        b' '
                    }
                };
                match (self.is_thin, row % 2, col % 2) {
                    (false, ..) => cell(Cell::new(row, col), &mut text),
                    (true, 0, 0) => text.push(b'+'),
                    (true, 0, _) => text.extend(std::iter::repeat_n(or_space(b'-'), width)),
                    (true, _, 0) => text.push(or_space(b'|')),
                    (true, ..) => cell(Cell::new(row / 2, col / 2), &mut text),
                }
            }
            text.push(b'\n');
        }
        text
    }

    /// The bytes in one line of [`Self::text`].
    pub(crate) fn line_len(self, width: usize) -> usize {
        self.maze.cols() * (width + usize::from(self.is_thin)) + usize::from(self.is_thin) + 1
    }

    /// Where a cell starts in [`Self::text`].
    pub(crate) fn offset(self, cell: Cell, width: usize) -> usize {
        let thin = usize::from(self.is_thin);
        self.square(cell).row * self.line_len(width) + cell.col * (width + thin) + thin
    }
}

/// The text that a maze displays as.
pub(crate) fn source(maze: &Maze) -> String {
    let squares = Squares::of(maze);
    let text = squares.text(if squares.is_thin { 3 } else { 1 }, |cell, text| {
        let symbol = match cell {
            _ if !maze.is_open(cell) => b'#',
            _ if cell == maze.start() => b'S',
            _ if maze.is_exit(cell) => b'E',
            _ if squares.is_thin => b' ',
            _ => b'.',
        };
        if squares.is_thin {
            text.extend([b' ', symbol, b' '])
        } else {
            text.push(symbol)
        }
    });
    String::from_utf8(text).expect("the symbols are ASCII")
}
