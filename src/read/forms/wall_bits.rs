//! A number from 0 to 15 for each room, whose four bits are its walls: `D53`, `13,5,3` or `0x0D 0x05 0x03`.
//!
//! Authors order the bits as they like. But each inner wall is stated from both sides, so only the
//! right order makes neighbours agree. The border shows whether a set bit is a wall or a way.

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Direction};
use crate::read::grid::{Grid, Rooms, Sides, disagreement};
use crate::read::memory::reserve_cells;
use crate::read::text::line_kinds::is_empty;
use crate::read::text::{CellPlaces, Source, Split, notes};

/// The lines of titles and numbers that may stand above the grid.
const MAX_HEADING_LINES: usize = 10;
/// With more disagreements than this share of the walls, the numbers are something else.
const MAX_DISAGREEING: f64 = 0.12;

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    if input.settings.digits_are_costs() {
        return Ok(None);
    }
    let text = input.text()?;
    let lines = &text.lines;
    for top in 0..lines.len().min(MAX_HEADING_LINES) {
        let Some(split) = lines
            .get(top..top + 2)
            .filter(|it| !it[0].is_empty())
            .and_then(split_of)
        else {
            continue;
        };
        let width = split.width(lines[top].trim());
        let is_row = |line: &&str| split.width(line) == width && values(line, split).is_some();
        let block = lines[top..]
            .iter()
            .take_while(|line| is_empty(line) || is_row(&line.trim()))
            .count();
        let end = top
            + lines[top..top + block]
                .iter()
                .rposition(|line| !is_empty(line))
                .map_or(0, |last| last + 1);
        let rows: Vec<&str> = lines[top..end]
            .iter()
            .map(|line| line.trim())
            .filter(|line| !is_empty(line))
            .collect();
        let (above, below) = (&lines[..top], &lines[end..]);
        let Some(mut grid) = of_rows(text.source, rows, split)? else {
            continue;
        };
        let Some(rooms) = &grid.rooms else { continue };
        // Part of a maze could pass for a whole one with gaps in its border.
        let has_gaps = rooms.gaps().next().is_some();
        let is_as_wide = |line: &str| {
            split.cells(line.trim()).len() == width && split.width(line.trim()) * 2 > width
        };
        let is_lost_row =
            |line: &&&str| is_bare_numbers(line, rooms.size()) && (has_gaps || is_as_wide(line));
        let mut beside = above.last().into_iter().chain(below.first());
        let lost = above
            .iter()
            .chain(below)
            .find(is_lost_row)
            .or_else(|| beside.find(|it| has_gaps && is_as_wide(it)));
        if let Some(line) = lost.or(second_maze(&lines[top..end], rooms)) {
            let cause =
                "this is like the rows of wall bits beside it, but is no part of their maze";
            return Err(text
                .source
                .error(line, cause, "correct it, and keep one maze a file")
                .asking_for(&["lines"]));
        }
        notes::add_to(&mut grid, text.source, &[above, below].concat());
        notes::add_bare_cells_to(&mut grid, text.source, below);
        return Ok(Some(grid));
    }
    Ok(None)
}

/// The first row below an empty line that no path crosses.
fn second_maze<'l, 'a>(lines: &'l [&'a str], rooms: &Rooms) -> Option<&'l &'a str> {
    let is_sealed_below = |row: usize| {
        (0..rooms.size().1).all(|col| !rooms.is_open(Cell::new(row, col), Direction::South))
    };
    let later_rows = lines.windows(2).filter(|pair| !is_empty(pair[1]));
    later_rows
        .enumerate()
        .find(|(above, pair)| is_empty(pair[0]) && is_sealed_below(*above))
        .map(|(_, pair)| &pair[1])
}

/// How two lines are split, if they may be the first rows.
fn split_of(lines: &[&str]) -> Option<Split> {
    // This rules out nearly every other maze at once, since a top row has numbers above 3.
    let is_high = |pair: &[u8]| matches!(pair, [b'4'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] | [b'1', b'0'..=b'5']);
    let is_plain = |line: &&str| line.bytes().take(64).all(|byte| b"01".contains(&byte));
    let may_be_row = |line: &&str| {
        line.bytes()
            .take(64)
            .all(|it| it.is_ascii_hexdigit() || b" \t,;xX.+\"".contains(&it))
    };
    let has_high = |line: &&str| {
        line.as_bytes().windows(2).take(64).any(is_high) || line.bytes().last() > Some(b'3')
    };
    if !lines.iter().all(may_be_row) || lines.iter().all(is_plain) || !lines.iter().any(has_high) {
        return None;
    }
    let first = lines[0].trim();
    let spaced = first.contains(' ').then_some(Split::Words);
    let split = [';', ',', '\t']
        .into_iter()
        .find(|&it| first.contains(it))
        .map(Split::Separator)
        .or(spaced);
    Some(split.unwrap_or(Split::CHARACTERS))
}

fn values(row: &str, split: Split) -> Option<Vec<u8>> {
    let value = |cell: &&str| {
        let digits = cell.strip_prefix("0x").or(cell.strip_prefix("0X"));
        let hex = || u8::from_str_radix(digits.unwrap_or(cell), 16).ok();
        let decimal = cell
            .parse::<f64>()
            .ok()
            .filter(|it| it.fract() == 0.0 && *it >= 0.0)
            .map(|it| it as u8);
        decimal.or_else(hex).filter(|&value| value < 16)
    };
    split
        .cells(row)
        .iter()
        .take(split.width(row))
        .map(value)
        .collect()
}

/// Whether a line is mostly digits, and is neither the grid's size nor a cell or two.
fn is_bare_numbers(line: &str, (rows, cols): (usize, usize)) -> bool {
    let marks = || {
        line.chars()
            .filter(|&c| !c.is_whitespace() && !",;".contains(c))
    };
    let is_explained = match notes::integers(line)[..] {
        _ if !marks().all(|c| c.is_ascii_digit() || "()".contains(c)) => false,
        [side] => [rows, cols].contains(&(side as usize)),
        ref cells @ ([_, _] | [_, _, _, _]) => {
            cells.len() != cols && cells.iter().all(|&at| at as usize <= rows.max(cols))
        }
        _ => false,
    };
    let digits = marks()
        .filter(|c| c.is_ascii_hexdigit() || *c == 'x')
        .count();
    !is_explained && digits > 0 && digits + 1 >= marks().count()
}

/// The grid of these rows, if they are wall bits.
pub(super) fn of_rows<'a>(
    source: Source<'a>,
    rows: Vec<&'a str>,
    split: Split,
) -> Result<Option<Grid<'a>>, Diagnostic> {
    let high =
        |row: &&str| values(row, split).is_some_and(|values| values.iter().any(|&value| value > 3));
    if rows.len() < 2 || !rows[..2].iter().any(high) {
        return Ok(None);
    }
    let size = (rows.len(), split.width(rows[0]));
    let mut all = Vec::with_capacity(reserve_cells(source.memory, size.0, size.1)?);
    for row in &rows {
        let Some(row) = values(row, split).filter(|row| row.len() == size.1) else {
            return Ok(None);
        };
        all.extend(row);
    }
    if size.1 < 2 || (0..16).filter(|value| all.contains(value)).count() < 4 {
        return Ok(None);
    }
    let places = CellPlaces {
        source,
        rows,
        split,
        indent: 0,
    };
    let orders = best_orders(size, &all);
    let Some((sides, set_means_wall)) = orders.first() else {
        return Ok(None);
    };
    if let Some((room, side)) = sides.disagreements().next() {
        let (cause, remedy) = disagreement(side);
        return Err(places.point_at(room, Diagnostic::new(cause, remedy)));
    }
    let rooms = sides.rooms(*set_means_wall);
    if orders[1..]
        .iter()
        .any(|(other, set_means_wall)| other.rooms(*set_means_wall) != rooms)
    {
        let error = Diagnostic::new(
            "these wall bits make a maze in more than one order",
            "draw it with +--+ and |",
        );
        return Err(places.point_at(Cell::new(0, 0), error));
    }
    Ok(Some(Grid::of_rooms(
        "wall bits",
        rooms,
        move |room, error| places.point_at(room, error),
    )))
}

/// The orders of the bits that close the border with the fewest disagreements, each with what a set bit means.
fn best_orders(size: (usize, usize), values: &[u8]) -> Vec<(Sides<'_>, bool)> {
    let orders = (0..=u8::MAX).map(|code| [0, 2, 4, 6].map(|shift| 1 << (code >> shift & 3)));
    let mut fitting = Vec::new();
    for bits in orders.filter(|bits| bits.iter().sum::<u8>() == 15) {
        let sides = Sides { size, values, bits };
        let Some(set_means_wall) = sides.set_means_wall() else {
            continue;
        };
        let most = (MAX_DISAGREEING * sides.inner_wall_count() as f64) as usize;
        let disagreements = sides.disagreements().take(most + 1).count();
        if disagreements <= most {
            fitting.push((
                (disagreements, sides.rooms(set_means_wall).gaps().count()),
                sides,
                set_means_wall,
            ));
        }
    }
    let best = fitting.iter().map(|(faults, ..)| *faults).min();
    fitting
        .into_iter()
        .filter(|(faults, ..)| Some(*faults) == best)
        .map(|(_, sides, wall)| (sides, wall))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_show_the_order_of_the_bits_and_the_border_their_meaning() {
        let walls = [0xd, 0x5, 0x3, 0x9, 0x7, 0xa, 0xc, 0x5, 0x6];
        let order = |values: &[u8]| {
            best_orders((3, 3), values)
                .iter()
                .map(|(it, wall)| (it.bits, *wall))
                .collect::<Vec<_>>()
        };
        assert_eq!(order(&walls), [([1, 2, 4, 8], true)]);
        assert_eq!(
            order(&walls.map(|it: u8| !it.reverse_bits() >> 4)),
            [([8, 4, 2, 1], false)]
        );
        assert_eq!(order(&[1, 2, 3, 4, 5, 6, 7, 8, 9]), []);
    }
}
