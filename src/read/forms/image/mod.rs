//! A maze as an image, in which a colour is a symbol.
//!
//! ```text
//! decode  ->  bitmap  ->  tones  ->  lattice  ->  cells  ->  blocks, or thin walls
//! ```
//!
//! The long edges between the two main tones show where the cells are. That is only a hypothesis:
//! every cell must then be of one colour, and every wall whole or absent. Otherwise the image is refused.

mod bitmap;
mod cells;
mod decode;
mod lattice;
mod thin;
mod tones;

use bitmap::{Bitmap, Colour};
use cells::Cells;
use lattice::Lattice;
use tones::{Runs, Tones};

use super::input::Input;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::maze::Cell;
use crate::read::grid::{Code, Grid, Symbols};
use crate::read::reading::Original;
use crate::read::settings::End;

/// The most colours that a maze's cells may have.
const MAX_COLOURS: usize = 10;
const MAX_MARKED_ROOMS: usize = 4;
/// An image whose sides are no longer than this may have a cell in each pixel, however few runs are that short.
const SMALL_SIDE: usize = 64;

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    let Some(format) = image::guess_format(input.bytes)
        .ok()
        .filter(|it| it.reading_enabled() && !input.is_text())
    else {
        return Ok(None);
    };
    let named = input
        .settings
        .walls()
        .chain(input.settings.ends().filter_map(End::symbol))
        .filter_map(Colour::parse);
    let bitmap = decode::decode(input.bytes, format, named, input.memory)?.without_margin();
    let tones = Tones::of(&bitmap).ok_or_else(|| no_maze("it is all of one colour"))?;
    let runs = tones.runs(&bitmap);
    let is_a_pixel_a_cell = runs.usual.iter().all(|&len| len <= 2) && runs.usual.contains(&1);
    let scaled = || {
        let lattices = Lattice::candidates(&bitmap, &tones, runs.usual);
        lattices
            .into_iter()
            .find_map(|lattice| of_lattice(&bitmap, &tones, lattice))
    };
    let grid = match (!is_a_pixel_a_cell).then(scaled).flatten() {
        Some(grid) => grid,
        None if may_be_unscaled(&bitmap, &runs) => {
            let (top, left) = bitmap.origin;
            let (colours, pixels) = bitmap.into_parts();
            let grid = Grid::new("image", pixels, move |cell, error| {
                at_pixel(error, top + cell.row, left + cell.col)
            });
            with_main_colours(grid, &colours, &tones)
        }
        None => {
            return Err(no_maze(
                "its walls do not lie on a regular grid, as in a screenshot, a photo or a sketch",
            ));
        }
    };
    let mut grid = grid?;
    (grid.has_markers, grid.original) = (false, Original::None);
    Ok(Some(grid))
}

/// Whether each pixel may be a cell, as against this being a drawing with some thin strokes.
fn may_be_unscaled(bitmap: &Bitmap, runs: &Runs) -> bool {
    if bitmap.width().max(bitmap.height()) <= SMALL_SIDE {
        return runs.has_single_pixels;
    }
    let counts = bitmap::sampled_counts(&bitmap.pixels);
    let is_dense = counts
        .get(1)
        .is_some_and(|&(_, second)| 4 * second >= counts[0].1);
    runs.has_single_pixels && runs.usual.iter().all(|&len| len <= 3) && is_dense
}

fn no_maze(why: &str) -> Diagnostic {
    let remedy = "use an image of the maze alone, as the program that made it saved it";
    Diagnostic::new(format!("found no maze in this image: {why}"), remedy)
        .of_kind(ErrorKind::NothingFound)
}

fn at_pixel(error: Diagnostic, y: usize, x: usize) -> Diagnostic {
    error.near(&format!("{x} pixels from the left and {y} from the top"))
}

/// `None` if the image is not drawn on this lattice.
fn of_lattice(
    bitmap: &Bitmap,
    tones: &Tones,
    lattice: Lattice,
) -> Option<Result<Grid<'static>, Diagnostic>> {
    let cells = Cells::sample(bitmap, tones, &lattice);
    let (area, symbols, rooms) = match thin::Walls::find(bitmap, tones, &lattice, &cells) {
        Some(walls) => walls
            .maze()
            .map(|(area, symbols, rooms)| (area, symbols, Some(rooms)))?,
        None => cells
            .blocks(bitmap, &lattice)
            .map(|(area, symbols)| (area, symbols, None))?,
    };
    let (top, left) = bitmap.origin;
    let point_at = move |cell: Cell, error| {
        let [rows, cols] = lattice.cell(Cell::new(
            area[0].start + cell.row,
            area[1].start + cell.col,
        ));
        at_pixel(
            error,
            top + rows.start.midpoint(rows.end),
            left + cols.start.midpoint(cols.end),
        )
    };
    let mut grid = Grid::new(
        if rooms.is_some() {
            "image with thin walls"
        } else {
            "image"
        },
        symbols,
        point_at,
    );
    if rooms.is_none() {
        return Some(with_main_colours(grid, &bitmap.colours, tones));
    }
    // A colour in many rooms is a path that was drawn in, and changes no wall.
    let symbols = &grid.symbols;
    let paths = symbols
        .present()
        .into_iter()
        .filter(|&code| symbols.find(code).nth(MAX_MARKED_ROOMS).is_some());
    grid.stated.floors = paths.map(|code| symbols.name(code)).collect();
    (grid.rooms, grid.dark_and_light) = (rooms, Some(tones.main));
    Some(Ok(grid))
}

/// Finds the wall's and the floor's colour, which must fill most of the cells.
fn with_main_colours<'a>(
    mut grid: Grid<'a>,
    colours: &bitmap::Colours,
    tones: &Tones,
) -> Result<Grid<'a>, Diagnostic> {
    let symbols: &Symbols = &grid.symbols;
    let counts = bitmap::sampled_counts(symbols);
    let main: usize = counts.iter().take(2).map(|(_, count)| count).sum();
    let all: usize = counts.iter().map(|(_, count)| count).sum();
    let ([(first, _), (second, _), ..], true) =
        (&counts[..], counts.len() <= MAX_COLOURS && 2 * main > all)
    else {
        return Err(no_maze(
            "its cells are not mostly of two colours, a wall and a floor",
        ));
    };
    let mut pair = [*first, *second];
    pair.sort_by_key(|&code| colours[usize::from(code)].lightness());
    // Walls may come in several shades, of which none is a mark.
    let in_bulk = || {
        counts
            .iter()
            .map(|&(code, _)| code)
            .filter(|&code| !symbols.is_lone(code))
    };
    let is_like = |code: Code, main: Code| {
        code == main
            || (tones.side(pair[0]) != tones.side(pair[1])
                && tones.side(code).is_some()
                && tones.side(code) == tones.side(main))
    };
    grid.likely_walls = pair
        .map(|main| in_bulk().filter(|&code| is_like(code, main)).collect())
        .into();
    grid.dark_and_light = Some(pair);
    Ok(grid)
}
