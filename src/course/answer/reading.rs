//! Everything in one output that could be an answer.

use super::coordinates::Coordinates;
use super::denial::Denial;
use super::grid::Grid;
use super::heading::{Heading, Rank};
use super::item::{Item, scan};
use super::moves::Moves;
use super::numbers::{Figure, Numbers};
use super::picture::Picture;
use super::table::MAX_TRIMMED;
use super::text::{before_crash, normalised, split_at_prompt};
use super::walk::Point;
use super::{LengthUnit, Task};
use crate::maze::{Direction, Maze};

/// Mentions that are kept, and routes of any other rank where the task asks for one.
const MAX_MENTIONS: usize = 64;
const MAX_RIVALS: usize = 10_000;
/// Routes that are kept where the task asks for every path.
const MAX_LISTED: usize = 5_000_000;
/// Cells that may be spent on looking for grids, however short the output.
const FREE_GRID_CELLS: usize = 20_000_000;
/// Walls that a path may be drawn over before the grid is suspected of being misread.
const MAX_OVERWRITTEN: usize = 3;

pub(super) const TOO_NARROW: &str = "in so narrow a maze, a grid looks like a list";

/// The way that a route is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Coordinates,
    Numbered,
    Moves,
    Picture,
}

/// A route as printed, before the student's conventions are known.
#[derive(Clone, Debug)]
pub(super) enum Outline {
    /// May hold several routes, one straight after the other.
    Coordinates(Vec<Point>),
    Numbered(Vec<Point>),
    Moves(Vec<Direction>),
    Picture(Box<Picture>),
}

impl Outline {
    pub(super) fn shape(&self) -> Shape {
        match self {
            Self::Coordinates(_) => Shape::Coordinates,
            Self::Numbered(_) => Shape::Numbered,
            Self::Moves(_) => Shape::Moves,
            Self::Picture(_) => Shape::Picture,
        }
    }
}

/// Where a route begins, and how it is introduced.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) rank: Rank,
    pub(super) called_path: bool,
    /// Tells labels apart by their words; 0 for none.
    pub(super) label: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub(super) place: Place,
    pub(super) outline: Outline,
}

/// What the readers of the different shapes have found so far.
pub(super) struct Found<'a> {
    pub(super) maze: &'a Maze,
    pub(super) traces: Vec<Trace>,
    /// Lines that look like part of a grid or a list, and were not understood.
    pub(super) unread_rows: usize,
    /// Why a verdict of `wrong` would not be safe.
    pub(super) doubt: Option<&'static str>,
    /// Some routes were not kept.
    pub(super) is_overfull: bool,
    /// How many more routes of each rank are kept.
    room: [usize; Rank::Echo as usize + 1],
    /// Whether a path could be so short that two coordinates spell it out.
    ends_are_close: bool,
}

impl<'a> Found<'a> {
    fn new(maze: &'a Maze, task: Task) -> Self {
        let most = if task == Task::All { MAX_LISTED } else { MAX_RIVALS };
        let start = maze.start();
        Self {
            maze,
            traces: Vec::new(),
            unread_rows: 0,
            doubt: None,
            is_overfull: false,
            room: [most, most, MAX_RIVALS, MAX_RIVALS, MAX_MENTIONS, 0],
            ends_are_close: maze.exits().iter().any(|exit| exit.distance(start) <= 3),
        }
    }

    pub(super) fn add(&mut self, trace: Trace) {
        let rank = trace.place.rank;
        if rank == Rank::Mention && trace.outline.shape() == Shape::Coordinates && !self.ends_are_close {
            return;
        }
        match self.room[rank as usize].checked_sub(1) {
            Some(room) => {
                self.room[rank as usize] = room;
                self.traces.push(trace);
            }
            None => self.is_overfull |= rank <= Rank::Secondary,
        }
    }
}

/// One output, read.
pub(crate) struct Reading<'a> {
    pub(super) found: Found<'a>,
    pub(super) task: Task,
    pub(super) unit: LengthUnit,
    pub(super) figures: Vec<Figure>,
    pub(super) denial: Denial,
    pub(super) is_blank: bool,
    /// Some bytes were not UTF-8, so labels may have been lost.
    pub(super) is_garbled: bool,
}

struct Reader<'a, 'text> {
    task: Task,
    found: Found<'a>,
    line: usize,
    heading: Heading,
    coordinates: Coordinates,
    moves: Moves,
    numbers: Numbers<'text>,
    denial: Denial,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(maze: &'a Maze, task: Task, unit: LengthUnit, output: &str) -> Self {
        let text = normalised(output);
        let mut reader = Reader {
            task,
            found: Found::new(maze, task),
            line: 1,
            heading: Heading::default(),
            coordinates: Coordinates::default(),
            moves: Moves::default(),
            numbers: Numbers::new(task, unit),
            denial: Denial::None,
        };
        reader.read(&text);
        let Reader { found, numbers, denial, .. } = reader;
        Self {
            found,
            task,
            unit,
            figures: numbers.figures,
            denial,
            is_blank: text.trim().is_empty(),
            is_garbled: text.contains(char::REPLACEMENT_CHARACTER),
        }
    }
}

impl<'text> Reader<'_, 'text> {
    fn read(&mut self, mut text: &'text str) {
        let maze = self.found.maze;
        // A look for a grid can cost as much as reading one, so an endless run of near misses is cut off.
        let mut grid_looks_left = 16 + (FREE_GRID_CELLS + 64 * text.len()) / maze.bytes().len();
        let mut blank_lines_left = 0;
        while !text.is_empty() {
            let (whole, below) = text.split_once('\n').unwrap_or((text, ""));
            let mut line = whole;
            while let Some((before, after)) = split_at_prompt(line) {
                self.read_words(before);
                self.feed(Item::Prompt);
                line = after;
            }
            // A grid's first row may follow a label or a prompt on the same line.
            let row = line.rsplit_once([':', '?']).map_or(line, |(_, row)| row);
            let rows = [row.strip_prefix(' ').filter(|_| row.len() < whole.len()), Some(row)];
            if blank_lines_left == 0 {
                blank_lines_left = text.lines().take_while(|line| line.trim().is_empty()).count();
            }
            // A grid's first rows may be all spaces, but not more rows than it has.
            let is_drawn = match row.trim() {
                "" => row.len() >= maze.cols() && blank_lines_left < maze.rows(),
                _ => row.len() + MAX_TRIMMED >= maze.cols(),
            };
            blank_lines_left = blank_lines_left.saturating_sub(1);
            let may_be_grid = grid_looks_left > 0 && is_drawn && !row.contains('(');
            grid_looks_left -= usize::from(may_be_grid);
            let grids = rows.into_iter().flatten().filter(|_| may_be_grid);
            match grids
                .filter_map(|row| Grid::at(maze, &text[whole.len() - row.len()..]))
                .min_by_key(|it| it.overwritten)
            {
                Some(grid) => {
                    (grid_looks_left, blank_lines_left) = (grid_looks_left + 4, 0);
                    self.read_words(&line[..line.len() - row.len()]);
                    let rest = grid.rest;
                    self.read_grid(grid);
                    self.line += memchr::memchr_iter(b'\n', &text.as_bytes()[..text.len() - rest.len()]).count();
                    text = rest;
                }
                None => {
                    self.found.unread_rows += usize::from(looks_like_grid_row(line));
                    self.read_words(line);
                    self.feed(Item::LineEnd);
                    self.line += 1;
                    text = below;
                }
            }
        }
        self.feed(Item::Break);
    }

    fn read_words(&mut self, line: &'text str) {
        self.denial = self.denial.max(Denial::in_line(line));
        scan(before_crash(line), self.task.wants_number(), &mut |item| self.feed(item));
    }

    fn read_grid(&mut self, grid: Grid<'_>) {
        let mut place = place(&self.heading, self.task, self.line);
        // A legend above a picture speaks of walls and visited cells without being a list of them.
        place.rank = if place.rank == Rank::Echo { Rank::Stated } else { place.rank };
        self.feed(Item::Break);
        if grid.overwritten > MAX_OVERWRITTEN {
            self.found.doubt = Some("the grid differs from the maze in several walls");
        }
        if self.found.maze.cols() <= 2 || self.found.maze.rows() == 1 {
            self.found.doubt = Some(TOO_NARROW);
        }
        match grid.into_outline(self.found.maze) {
            _ if self.task.wants_number() => {}
            Some(outline) => self.found.add(Trace { place, outline }),
            None => self.found.doubt = Some("a grid holds distances, not a path"),
        }
    }

    fn feed(&mut self, item: Item<'text>) {
        self.numbers.feed(item);
        self.found.unread_rows += usize::from(matches!(item, Item::TableRow));
        if !self.task.wants_number() {
            let here = || place(&self.heading, self.task, self.line);
            self.coordinates.feed(item, here, &mut self.found);
            self.moves.feed(item, here, &mut self.found);
            self.heading.feed(item);
        }
    }
}

fn place(heading: &Heading, task: Task, line: usize) -> Place {
    Place { line, rank: heading.rank(task), called_path: heading.names_a_path(), label: heading.label }
}

/// Whether the line is walls and something else, but no words: neither a rule nor a banner.
fn looks_like_grid_row(line: &str) -> bool {
    let is_wall = |c: char| "#%█■▓⬛".contains(c);
    let line = line.trim();
    let is_binary = line.len() > 3 && line.bytes().all(|byte| matches!(byte, b'0' | b'1' | b'*' | b'2'));
    let has_word =
        || line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && !word.contains(['x', 'X', 'v']));
    is_binary || (line.contains(is_wall) && !line.chars().all(is_wall) && !has_word())
}
