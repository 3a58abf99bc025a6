//! Openings in the border, which are the ends of a maze that has no markers.

use std::collections::BTreeSet;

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

/// Like [`gaps`], but an opening that is several cells wide gives its first. A border that is mostly open has none.
pub(super) fn doors(grid: &Grid<'_>, walls: &[Code]) -> Vec<Cell> {
    if grid.rooms.is_some() {
        return gaps(grid, walls);
    }
    let symbols = &grid.symbols;
    let open: BTreeSet<Cell> = symbols
        .border()
        .filter(|&cell| !walls.contains(&symbols.at(cell)))
        .collect();
    if symbols.rows.min(symbols.cols) < 3 || 3 * open.len() > symbols.border().count() {
        return Vec::new();
    }
    let is_first = |cell: &Cell| {
        [Direction::North, Direction::West]
            .iter()
            .all(|&way| !open.contains(&cell.toward(way)))
    };
    let firsts = open
        .iter()
        .copied()
        .filter(is_first)
        .filter(|&cell| !is_rounded_corner(symbols, walls, cell));
    let mut doors: Vec<_> = firsts.map(with_side).collect();
    doors.sort_unstable();
    doors.into_iter().map(|(_, cell)| cell).collect()
}

fn thin_gaps(rooms: &Rooms) -> Vec<(Side, Cell)> {
    let gap = |(room, side)| match side {
        Direction::North => (Side::Top, room),
        Direction::West => (Side::Left, room),
        _ => (Side::Other, room),
    };
    rooms.gaps().map(gap).collect()
}

/// None where two touch, as in `#..#`, since they may be one wide door.
fn block_gaps(symbols: &Symbols, walls: &[Code]) -> Vec<(Side, Cell)> {
    let (rows, cols) = symbols.size();
    let is_gap = |cell: &Cell| {
        !walls.contains(&symbols.at(*cell)) && !is_rounded_corner(symbols, walls, *cell)
    };
    let cells: Vec<Cell> = symbols.border().filter(is_gap).take(3).collect();
    if rows < 3 || cols < 3 || matches!(cells[..], [a, b] if a.distance(b) == 1) {
        return Vec::new();
    }
    cells.into_iter().map(with_side).collect()
}

/// Whether the cell is a corner that is left out of the wall, but leads nowhere.
fn is_rounded_corner(symbols: &Symbols, walls: &[Code], cell: Cell) -> bool {
    let is_open = |it: Cell| {
        it.row < symbols.rows && it.col < symbols.cols && !walls.contains(&symbols.at(it))
    };
    symbols.is_corner(cell) && !Direction::ALL.iter().any(|&way| is_open(cell.toward(way)))
}

fn with_side(cell: Cell) -> (Side, Cell) {
    match (cell.row, cell.col) {
        (0, _) => (Side::Top, cell),
        (_, 0) => (Side::Left, cell),
        _ => (Side::Other, cell),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(rows: &str) -> Vec<Cell> {
        gaps(&Grid::of(rows), b"#")
    }

    #[test]
    fn the_left_gap_comes_first_and_a_rounded_corner_or_a_wide_door_is_none() {
        assert_eq!(
            of(".###/#.../...#/####"),
            [Cell::new(2, 0), Cell::new(1, 3)]
        );
        assert_eq!(of("#..#/#..#/####"), []);
    }
}
