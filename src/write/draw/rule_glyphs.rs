//! What a maze's rules add to its picture in characters.

use std::collections::HashMap;

use super::squares::Squares;
use crate::maze::{ARROWS, Cell, Direction, Mark, Maze, Moves};

/// For the first eight directions.
const STEP_ARROWS: [char; 8] = ['↑', '→', '↓', '←', '↗', '↘', '↙', '↖'];
const DOT: char = '•';
const BROKEN_WALL: char = '▒';

/// What replaces the usual two characters of a square.
#[derive(Clone, Copy, Default)]
pub(super) struct Glyphs {
    /// The route, where lines can't draw it: the way that it goes on, or a knight's count of jumps.
    pub(super) route: [Option<char>; 2],
    /// What the rules say of the cell. Beside a route or a letter there is room for just `short`.
    pub(super) short: Option<char>,
    pub(super) long: Option<[char; 2]>,
}

/// By square. It is empty for a maze without rules.
pub(super) fn of(maze: &Maze, steps: &[Direction]) -> HashMap<Cell, Glyphs> {
    let mut glyphs = HashMap::<Cell, Glyphs>::new();
    if !maze.has_rules() {
        return glyphs;
    }
    let squares = Squares::of(maze);
    for index in 0..maze.bytes().len() {
        let (short, long) = match maze
            .rules()
            .marks(index)
            .into_iter()
            .max_by_key(|it| !matches!(it, Mark::Cost(_)))
        {
            None => continue,
            Some(Mark::Cost(cost @ ..10)) => (Some(digit(cost)), [digit(cost), ' ']),
            Some(Mark::Cost(cost @ ..100)) => (None, [digit(cost / 10), digit(cost)]),
            Some(Mark::Cost(_)) => (None, ['+', ' ']),
            Some(Mark::Arrow(side)) => (
                Some(ARROWS[side.side()].into()),
                [ARROWS[side.side()].into(), ' '],
            ),
            Some(Mark::Dot) => (Some(DOT), [DOT, ' ']),
        };
        let own = Glyphs {
            short,
            long: Some(long),
            ..Glyphs::default()
        };
        glyphs.insert(squares.square(maze.cell(index)), own);
    }
    for (number, cell) in maze.path(steps.to_vec()).cells().enumerate() {
        let own = glyphs.entry(squares.square(cell)).or_default();
        own.route = match (maze.moves(), steps.get(number)) {
            (moves, _) if moves.are_straight() => [None; 2],
            (Moves::Knight, _) if number < 10 => [Some(digit(number as u32)), Some(' ')],
            (Moves::Knight, _) => [number / 10, number].map(|it| Some(digit(it as u32))),
            (_, step) => [
                Some(step.map_or('◦', |&step| STEP_ARROWS[step as usize])),
                Some(' '),
            ],
        };
        if !maze.is_open(cell) && number > 0 {
            own.short = Some(BROKEN_WALL);
        }
    }
    glyphs
}

/// The last digit of a number.
fn digit(number: u32) -> char {
    char::from(b'0' + (number % 10) as u8)
}
