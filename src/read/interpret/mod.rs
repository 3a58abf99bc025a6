//! From a grid of symbols to a maze: which symbols are walls, and where the ends are.

mod ends;
mod gaps;
mod markers;
mod missing;
mod roles;

use ends::Ends;
use markers::Markers;
use roles::Roles;

use super::grid::Grid;
use super::reading::Reading;
use super::settings::RankedSettings;
use crate::diagnostic::Diagnostic;
use crate::maze::{InvalidMaze, Maze};

pub(super) fn interpret(grid: Grid<'_>, settings: RankedSettings<'_>) -> Result<Reading, Diagnostic> {
    let roles = match grid.rooms {
        Some(_) => Roles::without_walls(&grid.symbols),
        None => Roles::of(&grid.symbols, settings)?,
    };
    let Ends { start, exits } = ends::find(&Markers { grid: &grid, roles: &roles, settings })?;
    let Grid { form, symbols, rooms, .. } = grid;
    if let Some(rooms) = rooms {
        let maze = Maze::from_rooms(symbols.size(), |room, side| rooms.is_open(room, side), start, exits)?;
        return Ok(Reading::new(maze, form, Vec::new()));
    }
    let wall_names = roles.walls.iter().map(|&code| symbols.name(code)).collect();
    let mut cells = symbols.codes;
    // No cell is a line end, so that code serves a maze without walls.
    let wall = roles.walls.first().copied().unwrap_or(b'\n');
    for &other in roles.walls.iter().skip(1) {
        cells.iter_mut().filter(|cell| **cell == other).for_each(|cell| *cell = wall);
    }
    Ok(Reading::new(Maze::from_symbols(symbols.cols, cells, wall, start, exits)?, form, wall_names))
}

impl From<InvalidMaze> for Diagnostic {
    fn from(error: InvalidMaze) -> Self {
        Self::new(error.to_string(), "correct the maze")
    }
}
