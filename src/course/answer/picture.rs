//! The maze redrawn with marks, and which of a student's symbols marks the path.

use std::cmp::Reverse;

use super::fit::fitting_paths;
use super::table::Symbol::{self, Mark, Number};
use super::walk::Point;
use crate::maze::{EXIT, Maze, OPEN};

/// Symbols that stand for empty floor, surest first.
#[rustfmt::skip]
const FLOORS: [Symbol; 12] = [
    Mark(' '), Number(-1), Number(0), Mark('.'), Mark('·'), Mark('_'), Mark('-'), Mark('□'), Mark('⬜'), Mark('░'),
    Number(1), Mark('O'),
];
/// Symbols told apart in one picture. More are only ever read together.
const MAX_SYMBOLS: usize = 12;
/// Pictures of one maze that have a say in what the marks mean.
const SAMPLE: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Picture {
    symbols: Vec<Symbol>,
    wall: Option<Symbol>,
    /// The symbols on open cells other than the start and the exits.
    palette: Vec<Symbol>,
    has_marked_wall: bool,
}

impl Picture {
    pub(super) fn new(maze: &Maze, symbols: Vec<Symbol>, wall: Option<Symbol>) -> Self {
        let (mut palette, mut has_marked_wall) = (Vec::new(), false);
        for (index, symbol) in between_the_ends(maze, &symbols) {
            let is_wall = maze.bytes()[index] & OPEN == 0;
            if is_wall && Some(symbol) == wall {
                continue;
            }
            has_marked_wall |= is_wall;
            if !palette.contains(&symbol) && palette.len() < MAX_SYMBOLS {
                palette.push(symbol);
            }
        }
        Self { symbols, wall, palette, has_marked_wall }
    }

    /// Whether all the floor looks alike: an echo of the maze, unless the path covers it.
    pub(super) fn is_plain(&self) -> bool {
        self.palette.len() <= 1 && !self.has_marked_wall
    }

    /// Whether all the floor has a symbol that usually stands for floor.
    pub(super) fn looks_like_echo(&self) -> bool {
        self.is_plain() && self.palette.iter().all(|symbol| FLOORS.contains(symbol))
    }

    /// The marked cells between the ends, in reading order.
    pub(super) fn marks(&self, maze: &Maze, marking: Marking) -> Vec<Point> {
        let is_mark = |symbol| match marking.path {
            Some(mark) => symbol == mark,
            None => Some(symbol) != marking.floor && Some(symbol) != self.wall,
        };
        between_the_ends(maze, &self.symbols)
            .filter(|&(_, symbol)| is_mark(symbol))
            .map(|(index, _)| maze.cell(index).into())
            .collect()
    }
}

fn between_the_ends<'a>(maze: &'a Maze, symbols: &'a [Symbol]) -> impl Iterator<Item = (usize, Symbol)> {
    let start = maze.index(maze.start());
    symbols.iter().copied().enumerate().filter(move |&(index, _)| index != start && maze.bytes()[index] & EXIT == 0)
}

/// What the symbols of one student's pictures mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marking {
    floor: Option<Symbol>,
    /// `None` where several symbols make up the path, as arrows do.
    path: Option<Symbol>,
    /// Some picture shows marks beside floor.
    pub(super) is_proven: bool,
    /// Another symbol would serve as well for the path.
    pub(super) is_contested: bool,
    /// The cells taken for floor lie along a path more often than the marks do.
    pub(super) may_be_inverted: bool,
}

impl Marking {
    /// Takes for the path the symbol, other than the floor's, whose cells most often form one.
    pub(super) fn settle<'a>(outputs: impl Iterator<Item = (&'a Maze, Vec<&'a Picture>)>) -> Self {
        let (mut plain, mut drawn) = (Vec::new(), Vec::new());
        for (maze, pictures) in outputs {
            plain.extend(pictures.iter().filter(|picture| picture.is_plain()).flat_map(|picture| &picture.palette));
            drawn.extend(
                pictures.iter().filter(|picture| !picture.is_plain()).take(SAMPLE).map(|&picture| (maze, picture)),
            );
        }
        let mut symbols: Vec<Symbol> = drawn.iter().flat_map(|(_, picture)| picture.palette.iter().copied()).collect();
        symbols.sort_unstable();
        symbols.dedup();
        if symbols.is_empty() {
            let path = plain.iter().rev().copied().find(|symbol| !FLOORS.contains(symbol));
            return Self { path: path.or(Some(Mark('*'))), ..Self::default() };
        }
        let echoed = || plain.iter().copied().find(|symbol| symbols.contains(symbol));
        let floor = FLOORS.into_iter().find(|floor| symbols.contains(floor)).or_else(echoed);
        symbols.retain(|&symbol| Some(symbol) != floor);
        let with = |path| Self { floor, path, is_proven: true, ..Self::default() };
        let votes = |marking: Self| {
            let fits = |(maze, picture): &&(&Maze, &Picture)| {
                let marks = picture.marks(maze, marking);
                !marks.is_empty() && fitting_paths(maze, &marks, 1).is_none_or(|paths| !paths.is_empty())
            };
            drawn.iter().filter(fits).count()
        };
        let mut ballot: Vec<_> =
            symbols.iter().take(MAX_SYMBOLS).map(|&symbol| (votes(with(Some(symbol))), symbol)).collect();
        ballot.sort_by_key(|&(votes, symbol)| (Reverse(votes), FLOORS.contains(&symbol)));
        let together = if symbols.len() > 1 { votes(with(None)) } else { 0 };
        match ballot[..] {
            [(best, symbol), ref others @ ..] if best >= together && (best > 0 || others.is_empty()) => Self {
                is_contested: others.first().is_some_and(|&(next, other)| next == best && !FLOORS.contains(&other)),
                may_be_inverted: floor != Some(Mark(' ')) && best < drawn.len() && votes(with(floor)) > best,
                ..with(Some(symbol))
            },
            _ => with(None),
        }
    }
}
