//! Walls that stand between cells.

use crate::maze::{Cell, Direction};

/// Which sides of each room are open, the outer ones included.
#[derive(PartialEq, Eq)]
pub(in crate::read) struct Rooms {
    cols: usize,
    /// A [`Direction::bit`] for each open side.
    open_sides: Vec<u8>,
}

impl Rooms {
    /// `is_open` is asked once about each wall: from its west or north, or from inside the border.
    pub(in crate::read) fn from_fn(
        rows: usize,
        cols: usize,
        is_open: impl Fn(Cell, Direction) -> bool,
    ) -> Self {
        let mut open_sides = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            for col in 0..cols {
                let bit = |side: Direction| {
                    if is_open(Cell::new(row, col), side) {
                        side.bit()
                    } else {
                        0
                    }
                };
                let north = if row == 0 { bit(Direction::North) } else { 0 };
                let west = if col == 0 { bit(Direction::West) } else { 0 };
                open_sides.push(north | west | bit(Direction::East) | bit(Direction::South));
            }
        }
        Self { cols, open_sides }
    }

    /// Whether a room's east or south side is open, or any side that is part of the border.
    pub(in crate::read) fn is_open(&self, room: Cell, side: Direction) -> bool {
        self.open_sides[room.row * self.cols + room.col] & side.bit() != 0
    }

    pub(in crate::read) fn size(&self) -> (usize, usize) {
        (self.open_sides.len() / self.cols, self.cols)
    }

    /// The open sides in the border, each with its room.
    pub(in crate::read) fn gaps(&self) -> impl Iterator<Item = (Cell, Direction)> {
        outer_sides(self.size()).filter(|&(room, side)| self.is_open(room, side))
    }
}

/// The sides that make up the border, each with its room.
pub(in crate::read) fn outer_sides(
    (rows, cols): (usize, usize),
) -> impl Iterator<Item = (Cell, Direction)> {
    let ends_of_column = move |col| {
        [
            (Cell::new(0, col), Direction::North),
            (Cell::new(rows - 1, col), Direction::South),
        ]
    };
    let ends_of_row = move |row| {
        [
            (Cell::new(row, 0), Direction::West),
            (Cell::new(row, cols - 1), Direction::East),
        ]
    };
    (0..cols)
        .flat_map(ends_of_column)
        .chain((0..rows).flat_map(ends_of_row))
}
