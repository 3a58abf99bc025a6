//! Paths to bytes.
//!
//! One path differs from the last only in its tail, so each format keeps the last path's bytes and
//! patches them.

mod bodies;
mod heading;
pub(crate) mod names;
pub(crate) mod shares;

use std::cell::OnceCell;

use bodies::{Body, Coords, Grid, Moves, Picture, SpacedMoves};

use crate::maze::{Direction, Maze};
use crate::write::draw::Screen;

/// How a listing shows a path.
///
/// ```
/// assert_eq!("coords".parse(), Ok(mazekit::Format::Coords));
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The whole maze: wall 0, open -1, and the path's cells numbered from 1.
    Grid,
    /// The path's cells, five a line.
    Coords,
    /// One line of `U`, `R`, `D` and `L`, with spaces between the steps where some are like `UR`.
    Moves,
    /// The maze with the path drawn in.
    Picture,
}

/// A listing that is yet to be made, so that its memory can be asked for first.
pub(crate) struct ListingBuilder<'a> {
    maze: &'a Maze,
    format: Format,
    screen: Screen,
    /// It takes a pass over the maze, and most formats do without it.
    open_count: OnceCell<usize>,
}

impl<'a> ListingBuilder<'a> {
    pub(crate) fn new(maze: &'a Maze, format: Format, screen: Screen) -> Self {
        Self {
            maze,
            format,
            screen,
            open_count: OnceCell::new(),
        }
    }

    /// The cells that a path could stand on.
    pub(crate) fn open_count(&self) -> usize {
        let may_break = self.maze.rules().breaks.is_some();
        *self.open_count.get_or_init(|| {
            if may_break {
                self.maze.bytes().len()
            } else {
                self.maze.open_count()
            }
        })
    }

    /// The most memory that one path's bytes, and what it takes to patch them, can need.
    pub(crate) fn bytes_needed(&self, step_count: usize) -> usize {
        match self.format {
            Format::Grid => 2 * Grid::len(self.maze, self.open_count()) + 24 * step_count,
            Format::Coords => 56 * step_count,
            Format::Moves => {
                if self.maze.moves().are_straight() {
                    3 * step_count
                } else {
                    12 * step_count
                }
            }
            Format::Picture => 24 * self.maze.bytes().len(),
        }
    }

    pub(crate) fn build(self) -> Listing<'a> {
        let body = match self.format {
            Format::Grid if self.maze.rules().breaks.is_some() => Body::FreshGrid(self.maze, None),
            Format::Moves if !self.maze.moves().are_straight() => {
                Body::SpacedMoves(SpacedMoves::default())
            }
            Format::Grid => Body::Grid(Grid::new(self.maze, self.open_count())),
            Format::Coords => Body::Coords(Coords::new(self.maze)),
            Format::Moves => Body::Moves(Moves::default()),
            Format::Picture => Body::Picture(Picture::new(self.maze, self.screen)),
        };
        Listing {
            body,
            ruled_maze: Some(self.maze).filter(|maze| heading::has_more(maze)),
            title: ShortText::new("Path ", 1, ""),
            endings: [(usize::MAX, ShortText::default()); 32],
            path_count: 0,
            byte_count: 0,
        }
    }
}

/// Room for `Path`, a number, and the steps in brackets.
const HEADING_BYTES: usize = 64;

/// Turns numbered paths of one maze into bytes.
pub(crate) struct Listing<'a> {
    body: Body<'a>,
    /// The maze, if its rules give headings more to say.
    ruled_maze: Option<&'a Maze>,
    /// `Path` and the next path's number, which is counted up in place.
    title: ShortText,
    /// A small cache of ` (12 steps)` and the like, with the step count that each is for.
    endings: [(usize, ShortText); 32],
    path_count: u64,
    byte_count: u64,
}

/// Short text that is copied whole, spare bytes and all, because a copy of fixed size is inlined.
#[derive(Clone, Copy, Default)]
struct ShortText {
    bytes: [u8; HEADING_BYTES / 2],
    len: usize,
}

impl ShortText {
    #[cold]
    fn new(before: &str, number: u64, after: &str) -> Self {
        let mut text = Self::default();
        for byte in before
            .bytes()
            .chain(itoa::Buffer::new().format(number).bytes())
            .chain(after.bytes())
        {
            text.bytes[text.len] = byte;
            text.len += 1;
        }
        text
    }

    #[inline]
    fn append_to(&self, buffer: &mut Vec<u8>) {
        buffer.extend_from_slice(&self.bytes);
        buffer.truncate(buffer.len() - self.bytes.len() + self.len);
    }
}

impl Listing<'_> {
    /// Appends a path whose first `shared` steps are the last one's, unless that would take the
    /// listing past `max_bytes`. The first path is always added.
    #[inline]
    pub(crate) fn add(
        &mut self,
        steps: &[Direction],
        shared: usize,
        max_bytes: u64,
        buffer: &mut Vec<u8>,
    ) -> bool {
        let body = self.body.patched(steps, shared);
        // Halving wastes no slots: the paths to one exit all have even steps, or all odd.
        let (step_count, ending) = &mut self.endings[steps.len() / 2 % 32];
        if *step_count != steps.len() {
            (*step_count, *ending) = (
                steps.len(),
                ShortText::new(" (", steps.len() as u64, " steps)\n"),
            );
        }
        let more = self.ruled_maze.map(|maze| heading::more(maze, steps));
        let more_len = more.as_ref().map_or(0, String::len);
        let byte_count =
            self.byte_count + (self.title.len + ending.len + more_len + body.len() + 1) as u64;
        if byte_count > max_bytes && self.path_count > 0 {
            return false;
        }
        buffer.reserve(HEADING_BYTES + body.len() + 1);
        self.title.append_to(buffer);
        ending.append_to(buffer);
        if let Some(more) = more {
            buffer.splice(buffer.len() - 1..buffer.len() - 1, more.bytes());
        }
        buffer.extend_from_slice(body);
        buffer.push(b'\n');
        (self.path_count, self.byte_count) = (self.path_count + 1, byte_count);
        match &mut self.title.bytes[self.title.len - 1] {
            b'9' => self.title = ShortText::new("Path ", self.path_count + 1, ""),
            digit => *digit += 1,
        }
        true
    }

    pub(crate) fn path_count(&self) -> u64 {
        self.path_count
    }
}
