//! Thin walls: rooms between posts, as in micromouse files.
//!
//! ```text
//! +---+---+      Even lines hold the walls above and below rooms,
//! | S     |      odd lines the rooms and the walls beside them.
//! +---+   +
//! | E     |
//! +---+---+
//! ```

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Direction};
use crate::read::grid::{BLANK, Grid, Rooms, Symbols, outer_sides};
use crate::read::text::{CellPlaces, Source, Split};

const POSTS: &[u8] = b"+oO";

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    let (source, sections) = (input.text()?.source, input.sections()?);
    let rows = &sections.rows;
    let lines_are_blocks = input
        .settings
        .walls()
        .any(|wall| ["+", "-", "|"].contains(&wall));
    if !looks_thin(rows) || lines_are_blocks {
        return Ok(None);
    }
    let drawing = Drawing::new(source, rows.clone()).map_err(or_as_blocks)?;
    sections.check_size(&[
        (drawing.rows, drawing.cols),
        (rows.len(), rows[0].trim().len()),
    ])?;
    let mut grid = drawing.into_grid()?;
    sections.add_notes_to(&mut grid);
    Ok(Some(grid))
}

/// Lines that were drawn freehand are still a maze if each of their characters is a block. They may frame `#`.
fn or_as_blocks(error: Diagnostic) -> Diagnostic {
    let setting = |walls: &str| {
        walls
            .chars()
            .map(|wall| ("wall", wall.to_string()))
            .collect()
    };
    error.or_trying(["+-|", "+-|#"].map(setting))
}

/// Whether the first line is a top wall, such as `+--+ S+`, or ` - - ` above a line with bars.
pub(super) fn looks_thin(lines: &[&str]) -> bool {
    let [top, _, ..] = lines else { return false };
    let markers: Vec<u8> = top
        .bytes()
        .filter(|byte| !b"+oO- ".contains(byte))
        .take(3)
        .collect();
    let has_bars = || lines.iter().any(|line| line.contains('|'));
    markers.len() <= 2
        && markers.iter().all(u8::is_ascii_alphanumeric)
        && (top.trim_start().starts_with('+') || (top.contains('-') && has_bars()))
}

/// The characters from one post to the next: 3 for `+--+`. Without posts, a wall's length tells.
fn pitch(lines: &[&str]) -> usize {
    let top = lines[0].as_bytes();
    if !POSTS.contains(&top[0]) {
        return 1 + top
            .iter()
            .skip_while(|&&byte| byte != b'-')
            .take_while(|&&byte| byte == b'-')
            .count();
    }
    let next_post = |line: &&str| line.bytes().skip(1).position(|byte| POSTS.contains(&byte));
    let next_bar = |line: &&str| line.bytes().skip(1).position(|byte| byte == b'|');
    let posts = lines.iter().step_by(2).filter_map(next_post);
    1 + posts
        .chain(lines.iter().skip(1).step_by(2).filter_map(next_bar))
        .min()
        .unwrap_or(top.len() - 1)
}

pub(super) struct Drawing<'a> {
    source: Source<'a>,
    lines: Vec<&'a str>,
    /// Characters from one post to the next.
    pitch: usize,
    rows: usize,
    cols: usize,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(source: Source<'a>, mut lines: Vec<&'a str>) -> Result<Self, Diagnostic> {
        if lines[0].contains(['+', 'o', 'O'])
            && lines.iter().skip(1).step_by(2).all(|line| line.is_empty())
        {
            lines.retain(|line| !line.is_empty());
        }
        if let Some((line, at)) = lines
            .iter()
            .find_map(|line| Some((line, line.find(|c: char| !c.is_ascii())?)))
        {
            return Err(source.error(
                &line[at..],
                "a symbol that thin walls do not use",
                "draw them with + or o, - and |",
            ));
        }
        let filled = || lines.iter().filter(|line| !line.is_empty());
        let indent = filled()
            .map(|line| line.len() - line.trim_start().len())
            .min()
            .unwrap_or(0);
        let lines: Vec<&str> = lines
            .iter()
            .map(|line| &line[indent.min(line.len())..])
            .collect();

        let pitch = pitch(&lines);
        if pitch < 2 {
            return Err(source.error(
                lines[0],
                "the posts leave no room between them",
                "draw a room as +--+",
            ));
        }
        let (top, bottom) = (lines[0], lines[lines.len() - 1]);
        let mut long = lines.iter().filter(|line| line.len() > top.len());
        if let Some(line) = long.next()
            && (top.len() == bottom.len() || (lines.len() > 3 && long.next().is_none()))
            && POSTS.contains(&top.as_bytes()[0])
        {
            let error = source.error(
                line[top.len()..].trim_start(),
                "this stands outside the right wall",
                "remove it",
            );
            return Err(error);
        }
        let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        Ok(Self {
            source,
            pitch,
            rows: lines.len() / 2,
            cols: (width - 1).div_ceil(pitch),
            lines,
        })
    }

    /// The characters of a line from `from`, cut short where the line ends.
    fn piece(&self, line: usize, from: usize, len: usize) -> &'a [u8] {
        let bytes = self.lines.get(line).map_or(&[][..], |line| line.as_bytes());
        &bytes[from.min(bytes.len())..(from + len).min(bytes.len())]
    }

    /// What stands on that side of a room.
    fn side(&self, room: Cell, direction: Direction) -> &'a [u8] {
        let (line, left) = (2 * room.row + 1, room.col * self.pitch);
        match direction {
            Direction::North => self.piece(line - 1, left + 1, self.pitch - 1),
            Direction::South => self.piece(line + 1, left + 1, self.pitch - 1),
            Direction::West => self.piece(line, left, 1),
            _ => self.piece(line, left + self.pitch, 1),
        }
    }

    pub(super) fn split(&self) -> Split {
        Split::Columns {
            skip: self.pitch / 2,
            pitch: self.pitch,
        }
    }

    fn places(&self) -> CellPlaces<'a> {
        let rows = self.lines.iter().skip(1).step_by(2).copied().collect();
        CellPlaces {
            source: self.source,
            rows,
            split: self.split(),
            indent: 0,
        }
    }

    pub(super) fn into_grid(self) -> Result<Grid<'a>, Diagnostic> {
        let (symbols, rooms) = self.read()?;
        let places = self.places();
        let mut grid = Grid::new("thin walls", symbols, move |room, error| {
            places.point_at(room, error)
        });
        grid.rooms = Some(rooms);
        Ok(grid)
    }

    /// The rooms' markers and walls.
    pub(super) fn read(&self) -> Result<(Symbols, Rooms), Diagnostic> {
        let mut symbols = Symbols::with_size(self.rows, self.cols, self.source.memory)?;
        self.check_walls()?;
        let is_open = |room, side| !matches!(self.side(room, side), [b'-' | b'|', ..]);
        let rooms = Rooms::from_fn(self.rows, self.cols, is_open);
        self.push_markers(&mut symbols)?;
        // A marker in a gap of the border belongs to the room behind it.
        for (room, side) in outer_sides(rooms.size()) {
            if let Some(&marker) = self
                .side(room, side)
                .iter()
                .find(|byte| byte.is_ascii_alphanumeric())
                && std::mem::replace(&mut symbols.codes[room.row * self.cols + room.col], marker)
                    != BLANK
            {
                let remedy = "keep one, and give the other end as a setting";
                return Err(self
                    .places()
                    .point_at(room, Diagnostic::new("two markers for one room", remedy)));
            }
        }
        Ok((symbols, rooms))
    }

    /// One symbol for each room: its marker, or a blank.
    fn push_markers(&self, symbols: &mut Symbols) -> Result<(), Diagnostic> {
        for row in 0..self.rows {
            for col in 0..self.cols {
                let inside = self.piece(2 * row + 1, col * self.pitch + 1, self.pitch - 1);
                let mut marks = inside
                    .iter()
                    .enumerate()
                    .filter(|(_, byte)| !b" .".contains(byte));
                symbols
                    .codes
                    .push(marks.next().map_or(BLANK, |(_, &byte)| byte));
                if let Some((at, _)) = marks.next() {
                    return Err(self.error(
                        2 * row + 1,
                        col * self.pitch + 1 + at,
                        "a second symbol in one room",
                    ));
                }
            }
        }
        Ok(())
    }

    fn check_walls(&self) -> Result<(), Diagnostic> {
        let has_posts = POSTS.contains(&self.lines[0].as_bytes()[0]);
        for (number, line) in self.lines.iter().enumerate() {
            let is_outer = number == 0 || number == 2 * self.rows;
            let is_closed =
                |near: usize| self.lines.get(near).is_some_and(|line| !line.contains(' '));
            if line.is_empty()
                && has_posts
                && (number % 2 == 0 || (is_closed(number - 1) && is_closed(number + 1)))
            {
                return Err(self.source.error(
                    line,
                    "an empty line among thin walls",
                    "keep one maze a file",
                ));
            }
            for (col, stretch) in line.as_bytes().chunks(self.pitch).enumerate() {
                let (corner, between) = (stretch[0], &stretch[1..]);
                let is_gap = |byte: &u8, is_outer: bool| {
                    *byte == b' ' || (is_outer && byte.is_ascii_alphanumeric())
                };
                let fault = if number % 2 == 1 {
                    let is_side = corner == b'|' || is_gap(&corner, col == 0 || col == self.cols);
                    if is_side {
                        between
                            .iter()
                            .position(|byte| b"|+-".contains(byte))
                            .map(|at| at + 1)
                    } else {
                        Some(0)
                    }
                } else if !b"+oO-| ".contains(&corner) {
                    Some(0)
                } else if between.first() == Some(&b'-') {
                    (1..self.pitch).find(|&at| stretch.get(at) != Some(&b'-'))
                } else {
                    between
                        .iter()
                        .position(|byte| !is_gap(byte, is_outer) || POSTS.contains(byte))
                        .map(|at| at + 1)
                };
                if let Some(at) = fault {
                    let cause = "this does not line up with the thin walls around it";
                    return Err(or_as_blocks(self.error(
                        number,
                        col * self.pitch + at,
                        cause,
                    )));
                }
            }
        }
        Ok(())
    }

    fn error(&self, line: usize, at: usize, cause: &str) -> Diagnostic {
        let remedy = format!(
            "keep a post every {} columns, a whole wall or none between, and one marker a room",
            self.pitch
        );
        self.source.error(&self.lines[line][at..], cause, remedy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_top_wall_has_posts_or_bars_below_it() {
        assert!(looks_thin(&["+--+ S+", "|"]) && looks_thin(&[" - - ", "|. .|"]));
        assert!(!looks_thin(&["--S--", "-###-"]) && !looks_thin(&["+#+", "+.+"]));
    }

    #[test]
    fn the_pitch_is_the_narrowest_room() {
        assert_eq!(pitch(&["+-----+", "|  |  |"]), 3);
        assert_eq!(pitch(&[" --- ---", "|       |"]), 4);
    }
}
