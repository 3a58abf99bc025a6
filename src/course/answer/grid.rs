//! Finds the maze redrawn in the output, and tells a numbered path from a marked picture.

use super::picture::Picture;
use super::reading::Outline;
use super::table::{self, BLANK, Cut, Symbol, Table, next_line};
use super::walk::{Point, neighbours};
use crate::maze::{Maze, OPEN};

/// Different letters that a picture may hold before it is taken for words.
const MAX_LETTERS: usize = 7;

/// A grid of the maze's size with the maze's walls.
pub(super) struct Grid<'a> {
    symbols: Vec<Symbol>,
    wall: Option<Symbol>,
    /// Walls that show something else.
    pub(super) overwritten: usize,
    /// The text after the grid.
    pub(super) rest: &'a str,
}

impl<'a> Grid<'a> {
    /// The grid that begins on the first line of `text`.
    pub(super) fn at(maze: &Maze, text: &'a str) -> Option<Self> {
        let grid = Self::best_cut(maze, text)?;
        // A frame's top line looks like a first row, but then the walls fit better one line down.
        let fits_better =
            |(_, below)| Self::best_cut(maze, below).is_some_and(|next| next.overwritten < grid.overwritten);
        (grid.overwritten == 0 || !next_line(text).is_some_and(fits_better)).then_some(grid)
    }

    fn best_cut(maze: &Maze, text: &'a str) -> Option<Self> {
        let mut best: Option<Self> = None;
        for cut in [Cut::Posts, Cut::Nested, Cut::Separated, Cut::Fixed, Cut::Wide] {
            match table::read(maze, text, cut).and_then(|table| Self::matching(maze, table)) {
                Some(grid) if grid.overwritten == 0 => return Some(grid),
                Some(grid) if best.as_ref().is_none_or(|best| grid.overwritten < best.overwritten) => best = Some(grid),
                _ => {}
            }
        }
        best
    }

    fn matching(maze: &Maze, Table { symbols, cut, rest }: Table<'a>) -> Option<Self> {
        let on_walls =
            || symbols.iter().zip(maze.bytes()).filter(|(_, byte)| *byte & OPEN == 0).map(|(symbol, _)| *symbol);
        let wall = commonest(on_walls());
        let overwritten = on_walls().filter(|&symbol| Some(symbol) != wall).count();
        let is_wall_like = match wall {
            Some(Symbol::Mark(mark)) => mark != ' ' && (!mark.is_ascii_alphabetic() || "XxWwBHOoI".contains(mark)),
            _ => true,
        };
        let walls_agree = is_wall_like && 3 * overwritten <= on_walls().count();
        let grid = Self { symbols, wall, overwritten, rest };
        (walls_agree && !grid.is_something_else(maze, cut)).then_some(grid)
    }

    /// Whether it is words, moves or coordinates that happen to have the maze's size.
    fn is_something_else(&self, maze: &Maze, cut: Cut) -> bool {
        let is_letter = |symbol: &Symbol| matches!(symbol, Symbol::Mark(mark) if mark.is_ascii_alphabetic());
        let mut letters: Vec<_> = self.symbols.iter().copied().filter(is_letter).collect();
        letters.sort_unstable();
        letters.dedup();
        let is_number = |symbol: &Symbol| matches!(symbol, Symbol::Number(_));
        let only =
            |wanted: &dyn Fn(&Symbol) -> bool| self.symbols.iter().all(|symbol| *symbol == BLANK || wanted(symbol));
        let is_move = |symbol: &Symbol| matches!(symbol, Symbol::Mark(mark) if "URDLNESWurdlnesw^>v<↑→↓←上右下左北东南西".contains(*mark));
        let row_points = || {
            self.symbols.chunks(maze.cols()).map(|row| match *row {
                [Symbol::Number(row @ 0..), Symbol::Number(col @ 0..)] => Some(Point::new(row, col)),
                [Symbol::Number(row), Symbol::Number(col), _] if self.overwritten > 0 => Some(Point::new(row, col)),
                _ => None,
            })
        };
        let is_list = row_points()
            .zip(row_points().skip(1))
            .all(|pair| matches!(pair, (Some(from), Some(to)) if from.touches(to)));
        let is_rule =
            self.wall.is_none() && self.symbols.iter().all(|symbol| *symbol == self.symbols[0] && !is_number(symbol));
        let start = Symbol::Mark('S');
        let shows_ends = self.symbols[maze.index(maze.start())] == start
            && maze.exits().iter().all(|&exit| self.symbols[maze.index(exit)] == Symbol::Mark('E'));
        let is_shifted = self.symbols[maze.index(maze.start())] != start
            && self.symbols.iter().filter(|&&symbol| symbol == start).count() == 1
            && self.wall.is_none();
        cut != Cut::Posts
            && (letters.len() > MAX_LETTERS
                || is_shifted
                || is_rule
                || (only(&is_move) && !shows_ends)
                || (self.symbols.contains(&BLANK) && only(&is_number))
                || (maze.rows() > 1 && is_list && !self.shows_only_walls(maze)))
    }

    fn shows_only_walls(&self, maze: &Maze) -> bool {
        let agrees = |(symbol, byte): (&Symbol, &u8)| (Some(*symbol) == self.wall) == (byte & OPEN == 0);
        self.wall.is_some() && self.symbols.iter().zip(maze.bytes()).all(agrees)
    }

    /// What the grid shows, unless that is each cell's distance from one end.
    pub(super) fn into_outline(self, maze: &Maze) -> Option<Outline> {
        let numbers = self.step_numbers(maze);
        let distinct = numbers.chunk_by(|a, b| a.0 == b.0).count();
        let is_one_step = matches!(numbers[..], [(1, from), (2, to)] if from.touches(to));
        if (distinct == numbers.len() && distinct >= 3) || is_one_step {
            return Some(Outline::Numbered(self.with_lettered_ends(maze, numbers)));
        }
        let last_digits_only = distinct >= 9 && numbers.iter().all(|&(number, _)| number <= 9);
        if distinct >= 5 && !last_digits_only {
            return (!self.is_distance_map(maze, &numbers))
                .then(|| Outline::Numbered(self.with_lettered_ends(maze, numbers)));
        }
        Some(Outline::Picture(Box::new(Picture::new(maze, self.symbols, self.wall))))
    }

    /// The cells that hold a number of their own, lowest first.
    fn step_numbers(&self, maze: &Maze) -> Vec<(i32, Point)> {
        let is_open = |index: usize| maze.bytes()[index] & OPEN != 0;
        let holding = |number| {
            (0..self.symbols.len()).filter(move |&at| is_open(at) && self.symbols[at] == Symbol::Number(number))
        };
        // 0 and 1 are floor where they repeat, and steps where they don't.
        let is_floor = [0, 1].map(|number| holding(number).count() > 1);
        let is_end = |cell| cell == maze.start() || maze.is_exit(cell);
        let leads_to_one = |point| {
            self.wall != Some(Symbol::Number(0))
                && neighbours(maze, point)
                    .any(|next| !is_end(next.cell()) && self.symbols[maze.index(next.cell())] == Symbol::Number(1))
        };
        let mut numbers: Vec<(i32, Point)> = (self.symbols.iter().enumerate())
            .filter_map(|(index, &symbol)| {
                let Symbol::Number(number @ 0..) = symbol else { return None };
                let cell = maze.cell(index);
                let is_step = match number {
                    _ if !is_open(index) => Some(symbol) != self.wall && number > 1,
                    0 => !is_floor[0] && is_end(cell) && leads_to_one(cell.into()),
                    1 => !is_floor[1],
                    _ => true,
                };
                is_step.then(|| (number, cell.into()))
            })
            .collect();
        numbers.sort_unstable();
        // Where 1 is the floor, a single unused cell holds it too.
        if matches!(numbers[..], [(1, _), (2, second), _, ..] if second.cell() == maze.start()) {
            numbers.remove(0);
        }
        numbers
    }

    fn is_distance_map(&self, maze: &Maze, numbers: &[(i32, Point)]) -> bool {
        numbers.iter().all(|&(number, point)| {
            neighbours(maze, point).all(|next| match self.symbols[maze.index(next.cell())] {
                Symbol::Number(other @ 2..) if number > 1 => other.abs_diff(number) == 1,
                _ => true,
            })
        })
    }

    /// The numbered cells in order, and the start and exit where those kept their letters.
    fn with_lettered_ends(&self, maze: &Maze, numbers: Vec<(i32, Point)>) -> Vec<Point> {
        let mut walk: Vec<Point> = numbers.into_iter().map(|(_, point)| point).collect();
        let lettered_beside = |point: Point, is_wanted: &dyn Fn(Point) -> bool| {
            neighbours(maze, point).find(|&next| {
                is_wanted(next)
                    && matches!(self.symbols[maze.index(next.cell())], Symbol::Mark(mark) if mark.is_alphabetic())
            })
        };
        let (is_start, is_exit) = (|it: Point| it.cell() == maze.start(), |it: Point| maze.is_exit(it.cell()));
        let (first, last) = (walk[0], walk[walk.len() - 1]);
        let forward = [lettered_beside(first, &is_start), lettered_beside(last, &is_exit)];
        let backward = [lettered_beside(first, &is_exit), lettered_beside(last, &is_start)];
        let runs_back = is_exit(first)
            || is_start(last)
            || (!is_start(first) && backward.iter().flatten().count() > forward.iter().flatten().count());
        let [before, after] = if runs_back { backward } else { forward };
        walk.splice(..0, before.filter(|_| !is_start(first) && !is_exit(first)));
        walk.extend(after.filter(|_| !is_start(last) && !is_exit(last)));
        walk
    }
}

/// The symbol that most cells have, if any has more than half of them; otherwise any one.
fn commonest(symbols: impl Iterator<Item = Symbol>) -> Option<Symbol> {
    let vote = |(leader, lead): (Option<Symbol>, usize), symbol| match leader {
        _ if lead == 0 => (Some(symbol), 1),
        Some(same) if same == symbol => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    symbols.fold((None, 0), vote).0
}
