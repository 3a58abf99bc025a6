//! Thin walls: rooms between posts, as in micromouse files.
//!
//! ```text
//! +---+---+      Even lines hold the walls above and below rooms,
//! | S     |      odd lines the rooms and the walls beside them.
//! +---+   +
//! | E     |
//! +---+---+
//! ```

use super::ends::{Gap, Side};
use super::layout::Layout;
use super::source::Source;
use super::symbols::{BLANK, Symbols};
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Direction};

const POSTS: &[u8] = b"+oO";

pub(super) fn looks_thin(lines: &[&str]) -> bool {
    let [top, _, ..] = lines else { return false };
    let others = top.bytes().filter(|byte| !b"+oO- ".contains(byte));
    others
        .take(3)
        .try_fold(0, |markers, byte| (byte.is_ascii_alphanumeric() && markers < 2).then_some(markers + 1))
        .is_some()
        && (top.trim_start().starts_with('+') || (top.contains('-') && lines.iter().any(|line| line.contains('|'))))
}

pub(super) struct Walls<'a> {
    source: Source<'a>,
    lines: Vec<&'a str>,
    /// Characters from one post to the next.
    pitch: usize,
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl<'a> Walls<'a> {
    pub(super) fn read(source: Source<'a>, mut lines: Vec<&'a str>) -> Result<Self, Diagnostic> {
        if lines[0].contains(['+', 'o', 'O']) && lines.iter().skip(1).step_by(2).all(|line| line.is_empty()) {
            lines.retain(|line| !line.is_empty());
        }
        if let Some((line, at)) = lines.iter().find_map(|line| Some((line, line.find(|c: char| !c.is_ascii())?))) {
            return Err(source.error(
                &line[at..],
                "a symbol that thin walls do not use",
                "draw them with + or o, - and |",
            ));
        }
        let filled = || lines.iter().filter(|line| !line.is_empty());
        let indent = filled().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
        let lines: Vec<&str> = lines.iter().map(|line| &line[indent.min(line.len())..]).collect();

        let top = lines[0].as_bytes();
        let pitch = if POSTS.contains(&top[0]) {
            let next_post = |line: &&str| line.bytes().skip(1).position(|byte| POSTS.contains(&byte));
            let next_bar = |line: &&str| line.bytes().skip(1).position(|byte| byte == b'|');
            let posts = lines.iter().step_by(2).filter_map(next_post);
            posts.chain(lines.iter().skip(1).step_by(2).filter_map(next_bar)).min().unwrap_or(top.len() - 1)
        } else {
            top.iter().skip_while(|&&byte| byte != b'-').take_while(|&&byte| byte == b'-').count()
        } + 1;
        if pitch < 2 {
            return Err(source.error(lines[0], "the posts leave no room between them", "draw a room as +--+"));
        }
        let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        Ok(Self { source, pitch, rows: lines.len() / 2, cols: (width - 1).div_ceil(pitch), lines })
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
            Direction::East => self.piece(line, left + self.pitch, 1),
        }
    }

    pub(super) fn passes(&self, room: Cell, direction: Direction) -> bool {
        !matches!(self.side(room, direction), [b'-' | b'|', ..])
    }

    fn outer_sides(&self) -> impl Iterator<Item = (Cell, Direction)> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        let across = (0..cols)
            .flat_map(move |col| [(Cell::new(0, col), Direction::North), (Cell::new(rows - 1, col), Direction::South)]);
        across.chain(
            (0..rows).flat_map(move |row| {
                [(Cell::new(row, 0), Direction::West), (Cell::new(row, cols - 1), Direction::East)]
            }),
        )
    }

    pub(super) fn gaps(&self) -> Vec<Gap> {
        let open = self.outer_sides().filter(|&(room, direction)| self.passes(room, direction));
        open.map(|(cell, direction)| Gap { cell, side: Side::facing(direction) }).collect()
    }

    /// One symbol for each room: its marker, or a blank.
    pub(super) fn rooms(&self) -> Result<Symbols<'a>, Diagnostic> {
        let texts = self.lines.iter().skip(1).step_by(2).copied().collect();
        let layout = Layout::Columns { skip: self.pitch / 2, pitch: self.pitch };
        let mut symbols = Symbols::empty(self.source, texts, self.cols, layout)?;
        self.check_walls()?;
        for row in 0..self.rows {
            for col in 0..self.cols {
                let inside = self.piece(2 * row + 1, col * self.pitch + 1, self.pitch - 1);
                let mut marks = inside.iter().enumerate().filter(|(_, byte)| !b" .".contains(byte));
                symbols.codes.push(marks.next().map_or(BLANK, |(_, &byte)| byte));
                if let Some((at, _)) = marks.next() {
                    return Err(self.error(2 * row + 1, col * self.pitch + 1 + at, "a second symbol in one room"));
                }
            }
        }
        // A marker in a gap of the border belongs to the room behind it.
        for (room, direction) in self.outer_sides() {
            if let Some(&marker) = self.side(room, direction).iter().find(|byte| byte.is_ascii_alphanumeric()) {
                let code = &mut symbols.codes[room.row * self.cols + room.col];
                if std::mem::replace(code, marker) != BLANK {
                    return Err(symbols.error(
                        room,
                        "two markers for one room",
                        "keep one, and give the other end as a setting",
                    ));
                }
            }
        }
        Ok(symbols)
    }

    fn check_walls(&self) -> Result<(), Diagnostic> {
        let has_posts = POSTS.contains(&self.lines[0].as_bytes()[0]);
        for (number, line) in self.lines.iter().enumerate() {
            let is_outer = number == 0 || number == 2 * self.rows;
            let is_closed = |near: usize| self.lines.get(near).is_some_and(|line| !line.contains(' '));
            if line.is_empty() && has_posts && (number % 2 == 0 || (is_closed(number - 1) && is_closed(number + 1))) {
                return Err(self.source.error(line, "an empty line among thin walls", "keep one maze a file"));
            }
            for (col, stretch) in line.as_bytes().chunks(self.pitch).enumerate() {
                let (corner, between) = (stretch[0], &stretch[1..]);
                let is_gap = |byte: &u8, is_outer: bool| *byte == b' ' || (is_outer && byte.is_ascii_alphanumeric());
                let fault = if number % 2 == 1 {
                    let is_side = corner == b'|' || is_gap(&corner, col == 0 || col == self.cols);
                    if is_side {
                        between.iter().position(|byte| b"|+-".contains(byte)).map(|at| at + 1)
                    } else {
                        Some(0)
                    }
                } else if !b"+oO-| ".contains(&corner) {
                    Some(0)
                } else if between.first() == Some(&b'-') {
                    (1..self.pitch).find(|&at| stretch.get(at) != Some(&b'-'))
                } else {
                    between.iter().position(|byte| !is_gap(byte, is_outer) || POSTS.contains(byte)).map(|at| at + 1)
                };
                if let Some(at) = fault {
                    return Err(self.error(
                        number,
                        col * self.pitch + at,
                        "this does not line up with the thin walls around it",
                    ));
                }
            }
        }
        Ok(())
    }

    fn error(&self, line: usize, at: usize, cause: &str) -> Diagnostic {
        let remedy =
            format!("keep a post every {} columns, a whole wall or none between, and one marker a room", self.pitch);
        self.source.error(&self.lines[line][at..], cause, remedy)
    }
}
