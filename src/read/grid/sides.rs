//! Thin walls that are given room by room, so that each inner wall is stated from both sides.

use super::rooms::{Rooms, outer_sides};
use crate::maze::{Cell, Direction};

/// Four bits for each room. Whether a set bit is a wall or a way is for the border to show.
pub(in crate::read) struct Sides<'a> {
    pub(in crate::read) size: (usize, usize),
    /// In reading order.
    pub(in crate::read) values: &'a [u8],
    /// The bits for north, east, south and west.
    pub(in crate::read) bits: [u8; 4],
}

impl Sides<'_> {
    fn is_set(&self, room: Cell, side: Direction) -> bool {
        self.values[room.row * self.size.1 + room.col] & self.bits[side as usize] != 0
    }

    pub(in crate::read) fn inner_wall_count(&self) -> usize {
        let (rows, cols) = self.size;
        2 * rows * cols - rows - cols
    }

    /// The rooms whose east or south side differs from what the neighbour there says.
    pub(in crate::read) fn disagreements(&self) -> impl Iterator<Item = (Cell, Direction)> {
        let (rows, cols) = self.size;
        let rooms = (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)));
        let walls = rooms.flat_map(|room| [(room, Direction::East), (room, Direction::South)]);
        walls.filter(move |&(room, side)| {
            let next = room.toward(side);
            next.row < rows
                && next.col < cols
                && self.is_set(room, side) != self.is_set(next, side.opposite())
        })
    }

    /// Whether a set bit is a wall. `None` unless the border is closed, but for two gaps or a tenth of its length.
    pub(in crate::read) fn set_means_wall(&self) -> Option<bool> {
        let len = 2 * (self.size.0 + self.size.1);
        let set = outer_sides(self.size)
            .filter(|&(room, side)| self.is_set(room, side))
            .count();
        (set.min(len - set) <= 2.max(len / 10)).then_some(2 * set > len)
    }

    /// A wall stands wherever either side says so.
    pub(in crate::read) fn rooms(&self, set_means_wall: bool) -> Rooms {
        let (rows, cols) = self.size;
        let is_open = |room: Cell, side| {
            room.row >= rows || room.col >= cols || self.is_set(room, side) != set_means_wall
        };
        Rooms::from_fn(rows, cols, |room, side| {
            is_open(room, side) && is_open(room.toward(side), side.opposite())
        })
    }
}

/// The words for an error at a room that [`Sides::disagreements`] gave.
pub(in crate::read) fn disagreement(side: Direction) -> (String, &'static str) {
    let cause =
        format!("this room and its neighbour to the {side} disagree on the wall between them");
    (cause, "give that wall the same way in both")
}
