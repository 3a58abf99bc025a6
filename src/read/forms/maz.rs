//! A micromouse `.maz` file: a byte of wall bits for each room, column by column from the bottom left.

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;
use crate::read::grid::{Grid, Sides, disagreement};
use crate::read::reading::Original;
use crate::read::settings::End;

/// The sides of the classic and the half-size maze.
const SIDES: [usize; 2] = [16, 32];

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    let bytes = input.bytes;
    let Some(side) = SIDES.into_iter().find(|side| side * side == bytes.len()) else {
        return Ok(None);
    };
    if input.is_text() && !bytes.iter().any(|byte| matches!(byte, 1..=8)) {
        return Ok(None);
    }
    let offset = move |room: Cell| room.col * side + (side - 1 - room.row);
    let values: Vec<u8> = (0..bytes.len())
        .map(|at| bytes[offset(Cell::new(at / side, at % side))])
        .collect();
    let sides = Sides {
        size: (side, side),
        values: &values,
        bits: [1, 2, 4, 8],
    };
    if sides.set_means_wall() != Some(true) {
        return Ok(None);
    }
    let point_at = move |room, error: Diagnostic| error.near(&format!("byte {}", offset(room)));
    if let Some((room, side)) = sides.disagreements().next() {
        let (cause, remedy) = disagreement(side);
        return Err(point_at(room, Diagnostic::new(cause, remedy)));
    }
    let mut grid = Grid::of_rooms("micromouse .maz", sides.rooms(true), point_at);
    // The form has no markers, because the contest's rules fix the ends.
    (grid.stated.start, grid.stated.exit) = (Some(End::At { row: -1, col: 0 }), Some(End::Centre));
    grid.original = Original::None;
    Ok(Some(grid))
}
