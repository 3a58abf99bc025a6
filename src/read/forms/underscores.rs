//! Underscores and bars, with one line for each row of rooms.
//!
//! ```text
//!  _____       An underscore is the wall below its room,
//! |  _  |      and a bar the wall beside it.
//! |___|_|
//! ```

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Direction};
use crate::read::grid::{BLANK, Grid, Rooms, Symbols};
use crate::read::text::{CellPlaces, Split};

/// The characters from one bar to the next that are tried, the widest first.
const PITCHES: [usize; 3] = [4, 3, 2];

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    let (source, sections) = (input.text()?.source, input.sections()?);
    let lines = &sections.rows[..];
    if !is_drawn_so(lines)
        || input
            .settings
            .walls()
            .any(|wall| wall == "_" || wall == "|")
    {
        return Ok(None);
    }
    let left = lines
        .iter()
        .filter_map(|line| line.find(['|', '_', '.']))
        .min()
        .unwrap_or(0);
    let width = lines
        .iter()
        .filter_map(|line| line.rfind(['|', '_']))
        .max()
        .unwrap_or(0)
        .saturating_sub(left);
    let drawing = |pitch: usize| Drawing {
        lines,
        left,
        pitch,
        cols: width.div_ceil(pitch),
    };
    let Some(drawing) = PITCHES
        .map(drawing)
        .into_iter()
        .find(|drawing| drawing.first_fault().is_none())
    else {
        let (line, at) = drawing(2).first_fault().unwrap_or_default();
        let remedy = "keep the bars in every second column, with an underscore or a space between";
        return Err(source.error(
            &lines[line][at..],
            "this does not line up with the walls around it",
            remedy,
        ));
    };
    // One line may end early, at a gap in the right wall.
    let mut short = lines
        .iter()
        .filter(|line| line.len() < left + width)
        .skip(1);
    let mut lens: Vec<usize> = lines[1..].iter().map(|line| line.len()).collect();
    lens.sort_unstable();
    let walled = (lines[0].len() + 1).max(lens[lens.len() / 2]);
    if let Some(line) = lines
        .iter()
        .find(|line| line.len() > walled + 1 || (line.len() > walled && line.ends_with('_')))
    {
        return Err(source.error(
            &line[walled..],
            "this stands outside the right wall",
            "remove it",
        ));
    }
    if let Some(line) = lines.iter().find(|line| line.is_empty()).or(short.next()) {
        return Err(source.error(
            line,
            "this line stops short of the right wall",
            "draw it to its end",
        ));
    }
    let rows = lines.len() - 1;
    let mut symbols = Symbols::with_size(rows, drawing.cols, source.memory)?;
    sections.check_size(&[symbols.size(), (lines.len(), width + 1)])?;
    let split = Split::Columns {
        skip: left + 1,
        pitch: drawing.pitch,
    };
    let places = CellPlaces {
        source,
        rows: lines[1..].to_vec(),
        split,
        indent: 0,
    };
    for (row, col) in (0..rows).flat_map(|row| (0..drawing.cols).map(move |col| (row, col))) {
        let inside = drawing.inside(row + 1, col);
        let marker = inside.iter().copied().find(u8::is_ascii_alphanumeric);
        if marker.is_some() && drawing.pitch == 2 && row + 1 < rows {
            let error = Diagnostic::new(
                "this marker hides whether there is a wall below it",
                "remove it",
            );
            return Err(places.point_at(Cell::new(row, col), error.asking_for(&["start", "exit"])));
        }
        symbols.codes.push(marker.unwrap_or(BLANK));
    }
    let mut grid = Grid::new("underscores and bars", symbols, move |room, error| {
        places.point_at(room, error)
    });
    grid.rooms = Some(Rooms::from_fn(rows, drawing.cols, |room, side| {
        drawing.is_open(room, side)
    }));
    grid.has_markers = drawing.pitch > 2;
    sections.add_notes_to(&mut grid);
    Ok(Some(grid))
}

/// Whether a line of underscores stands above lines with bars.
fn is_drawn_so(lines: &[&str]) -> bool {
    let [top, rest @ ..] = lines else {
        return false;
    };
    top.bytes().all(|byte| b"_ .".contains(&byte))
        && top.contains('_')
        && rest.iter().any(|line| line.contains('|'))
        && rest.iter().all(|line| line.is_ascii())
}

struct Drawing<'a> {
    lines: &'a [&'a str],
    /// The column of the left wall.
    left: usize,
    pitch: usize,
    cols: usize,
}

impl Drawing<'_> {
    /// The characters between a room's two sides.
    fn inside(&self, line: usize, col: usize) -> &[u8] {
        let (bytes, from) = (
            self.lines[line].as_bytes(),
            self.left + col * self.pitch + 1,
        );
        &bytes[from.min(bytes.len())..(from + self.pitch - 1).min(bytes.len())]
    }

    fn is_open(&self, room: Cell, side: Direction) -> bool {
        let has_bar = |col: usize| {
            self.lines[room.row + 1]
                .as_bytes()
                .get(self.left + col * self.pitch)
                == Some(&b'|')
        };
        match side {
            Direction::North => !self.inside(room.row, room.col).contains(&b'_'),
            Direction::South => !self.inside(room.row + 1, room.col).contains(&b'_'),
            Direction::West => !has_bar(room.col),
            _ => !has_bar(room.col + 1),
        }
    }

    /// The line and byte of the first character that can't stand where it does, such as half a wall.
    fn first_fault(&self) -> Option<(usize, usize)> {
        let is_fault = |line: usize, at: usize, byte: u8| match at.checked_sub(self.left) {
            None => byte != b' ',
            Some(from_left) if from_left % self.pitch == 0 => !b"|_ .".contains(&byte),
            Some(from_left) => {
                let inside = self.inside(line, from_left / self.pitch);
                let is_half_a_wall = inside.contains(&b'_')
                    && (inside.contains(&b' ') || inside.len() + 1 < self.pitch);
                is_half_a_wall
                    || from_left / self.pitch >= self.cols
                    || !(b"_ ".contains(&byte) || byte.is_ascii_alphanumeric())
            }
        };
        self.lines.iter().enumerate().find_map(|(line, text)| {
            text.bytes()
                .enumerate()
                .find(|&(at, byte)| is_fault(line, at, byte))
                .map(|(at, _)| (line, at))
        })
    }
}
