//! What the heat maps have in common: their colours, and what each square of a maze shows.

use super::squares::Squares;
use crate::maze::{Cell, Maze, Usage};

pub(super) const GROUND: &str = "#0b0a1a";
pub(super) const UNUSED: &str = "#25263d";
pub(super) const TEXT: &str = "#c9c8de";
/// From the least share to the greatest. Lightness rises all the way, so the order also shows in grey.
const RAMP: [[f64; 3]; 7] = [
    [52.0, 36.0, 138.0],
    [106.0, 38.0, 170.0],
    [172.0, 46.0, 156.0],
    [230.0, 74.0, 108.0],
    [252.0, 134.0, 66.0],
    [254.0, 198.0, 78.0],
    [255.0, 250.0, 200.0],
];
/// Shares are drawn in so many shades, beside level 0 for a cell that no path passes.
pub(super) const LEVELS: u8 = 50;

pub(super) fn level(share: f64) -> u8 {
    // Without the nudge, rounding could put equal shares on either side of a boundary.
    (share * (f64::from(LEVELS) - 1e-9)).ceil() as u8
}

pub(super) fn colour(level: u8) -> String {
    if level == 0 {
        return UNUSED.to_owned();
    }
    let place = f64::from(level - 1) / f64::from(LEVELS - 1) * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    let mix = |channel: usize| {
        RAMP[below][channel]
            + (RAMP[below + 1][channel] - RAMP[below][channel]) * (place - below as f64)
    };
    let [red, green, blue] = [0, 1, 2].map(|channel| mix(channel).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// What some squares show. Of two that share a character, the later here wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Patch {
    Wall,
    Share(f64),
    Exit,
    Start,
}

pub(super) struct Heat<'a> {
    maze: &'a Maze,
    usage: &'a Usage,
    pub(super) squares: Squares<'a>,
}

impl<'a> Heat<'a> {
    pub(super) fn new(maze: &'a Maze, usage: &'a Usage) -> Self {
        Self {
            maze,
            usage,
            squares: Squares::of(maze),
        }
    }

    pub(super) fn square(&self, square: Cell) -> Patch {
        if self.squares.is_wall(square) {
            return Patch::Wall;
        }
        // A door in thin walls lies between two rooms, and is passed no more often than either.
        let before = Cell::new(
            square.row.saturating_sub(1) / 2,
            square.col.saturating_sub(1) / 2,
        );
        let [a, b] = if self.squares.is_thin {
            [before, Cell::new(square.row / 2, square.col / 2)]
        } else {
            [square; 2]
        };
        match a {
            _ if self.squares.square(a) != square => {
                Patch::Share(self.usage.share(a).min(self.usage.share(b)))
            }
            cell if cell == self.maze.start() => Patch::Start,
            cell if self.maze.is_exit(cell) => Patch::Exit,
            cell => Patch::Share(self.usage.share(cell)),
        }
    }
}
