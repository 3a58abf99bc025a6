//! Openings in the border, which are the ends of a maze that has no markers.

use crate::maze::{Cell, Direction};
use crate::read::grid::{Code, Grid, Rooms, Symbols};

/// The sides of a maze, in the order in which a gap is taken for the start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Left,
    Other,
}

/// The cells at the openings, the likeliest start first. Of more than three, some may be left out.
pub(super) fn gaps(grid: &Grid<'_>, walls: &[Code]) -> Vec<Cell> {
    let mut gaps = match &grid.rooms {
        Some(rooms) => thin_gaps(rooms),
        None => block_gaps(&grid.symbols, walls),
    };
    gaps.sort_unstable();
    gaps.into_iter().map(|(_, cell)| cell).collect()
}

fn thin_gaps(rooms: &Rooms) -> Vec<(Side, Cell)> {
    let open = rooms.outer_sides().filter(|&(room, side)| rooms.is_open(room, side));
    let gap = |(room, side)| match side {
        Direction::North => (Side::Top, room),
        Direction::West => (Side::Left, room),
        Direction::East | Direction::South => (Side::Other, room),
    };
    open.map(gap).collect()
}

/// None where two touch, as in `#..#`, since they may be one wide door.
fn block_gaps(symbols: &Symbols, walls: &[Code]) -> Vec<(Side, Cell)> {
    let (rows, cols) = symbols.size();
    let is_open = |cell: Cell| cell.row < rows && cell.col < cols && !walls.contains(&symbols.at(cell));
    let is_rounded_corner =
        |cell: Cell| symbols.is_corner(cell) && !Direction::ALL.iter().any(|&way| is_open(cell.toward(way)));
    let cells: Vec<Cell> = symbols.border().filter(|&cell| is_open(cell) && !is_rounded_corner(cell)).take(3).collect();
    if rows < 3 || cols < 3 || matches!(cells[..], [a, b] if a.distance(b) == 1) {
        return Vec::new();
    }
    let gap = |cell: Cell| match (cell.row, cell.col) {
        (0, _) => (Side::Top, cell),
        (_, 0) => (Side::Left, cell),
        _ => (Side::Other, cell),
    };
    cells.into_iter().map(gap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(rows: &str) -> Vec<Cell> {
        gaps(&Grid::new("", Symbols::of(rows), |_, error| error), b"#")
    }

    #[test]
    fn the_left_gap_comes_first_and_a_rounded_corner_or_a_wide_door_is_none() {
        assert_eq!(of(".###/#.../...#/####"), [Cell::new(2, 0), Cell::new(1, 3)]);
        assert_eq!(of("#..#/#..#/####"), []);
    }
}
