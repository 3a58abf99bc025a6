//! A map from the Moving AI benchmarks: `type`, `height`, `width` and `map`, and then rows of terrain.

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::read::grid::Grid;
use crate::read::text::{Split, Table};

/// Out of bounds, trees, and water, which can't be entered from the ground.
const WALLS: [&str; 4] = ["@", "O", "T", "W"];
/// Ground and swamp.
const FLOORS: [&str; 3] = [".", "G", "S"];

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    let text = input.text()?;
    let mut lines = text
        .lines
        .iter()
        .map(|line| line.trim())
        .filter(|line| !line.is_empty());
    if !lines.next().is_some_and(|line| line.starts_with("type ")) {
        return Ok(None);
    }
    let heading: Vec<&str> = lines.by_ref().take(3).collect();
    let number = |key: &str| {
        heading
            .iter()
            .find_map(|line| line.strip_prefix(key)?.trim().parse::<usize>().ok())
    };
    let (Some(height), Some(width), [.., "map"]) =
        (number("height"), number("width"), &heading[..])
    else {
        return Ok(None);
    };
    let rows: Vec<&str> = lines.collect();
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let cause = format!("this row has {} cells, and the width is {width}", row.len());
        return Err(text.source.error(row, cause, "correct whichever is wrong"));
    }
    if rows.len() != height {
        let cause = format!(
            "the map has {} rows, and the height is {height}",
            rows.len()
        );
        return Err(text
            .source
            .error(heading[0], cause, "correct whichever is wrong"));
    }
    let mut grid = Table::read(text.source, rows, Split::CHARACTERS)?.into_grid("Moving AI map");
    grid.stated.walls = WALLS.map(String::from).into();
    grid.stated.floors = FLOORS.map(String::from).into();
    grid.has_markers = false;
    Ok(Some(grid))
}
