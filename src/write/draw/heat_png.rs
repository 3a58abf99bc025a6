//! A maze's usage as PNG: a tile for each square, and a legend below.

use super::heat::{GROUND, Heat, LEVELS, Patch, TEXT, colour, level};
use super::png::encode;
use super::svg::{EXIT, START};
use crate::maze::{Cell, Maze, Usage};

/// The maze's longer side in pixels, unless that would make squares larger than [`MAX_SQUARE`] or smaller than a pixel.
const SIDE: usize = 1440;
const MAX_SQUARE: usize = 48;
/// The legend's measures, in dots.
const MARGIN: usize = 8;
const BAR_WIDTH: usize = 2 * LEVELS as usize;
const LEGEND_HEIGHT: usize = 20;

/// Places in the palette, after the levels.
const GROUND_INK: u8 = LEVELS + 1;
const TEXT_INK: u8 = LEVELS + 2;
const START_INK: u8 = LEVELS + 3;
const EXIT_INK: u8 = LEVELS + 4;

/// Five rows of three dots each.
fn glyph(symbol: char) -> [u8; 5] {
    match symbol {
        '0' => [0b111, 0b101, 0b101, 0b101, 0b111],
        '1' => [0b010, 0b110, 0b010, 0b010, 0b111],
        '5' | 'S' => [0b111, 0b100, 0b111, 0b001, 0b111],
        'E' => [0b111, 0b100, 0b110, 0b100, 0b111],
        _ => [0b101, 0b001, 0b010, 0b100, 0b101],
    }
}

struct Canvas {
    width: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    fn fill(&mut self, [top, left]: [usize; 2], [height, width]: [usize; 2], ink: u8) {
        (top..top + height)
            .for_each(|row| self.pixels[row * self.width + left..][..width].fill(ink));
    }

    /// Writes around a middle, in dots of so many pixels.
    fn write(&mut self, text: &str, [row, col]: [usize; 2], dot: usize) {
        let (top, left) = (row - 5 * dot / 2, col - (4 * text.len() - 1) * dot / 2);
        for (place, rows) in text.chars().map(glyph).enumerate() {
            let dots = (0..5).flat_map(|row| (0..3).map(move |col| (row, col)));
            for (row, col) in dots.filter(|&(row, col)| rows[row] & (0b100 >> col) != 0) {
                self.fill(
                    [top + row * dot, left + (4 * place + col) * dot],
                    [dot; 2],
                    TEXT_INK,
                );
            }
        }
    }
}

pub(super) fn heat_png(maze: &Maze, usage: &Usage) -> Vec<u8> {
    let heat = Heat::new(maze, usage);
    let (rows, cols) = (heat.squares.rows, heat.squares.cols);
    let side = (SIDE / rows.max(cols)).clamp(1, MAX_SQUARE);
    let dot = (side * rows.max(cols) / 300).max(3);
    let width = (cols * side).max((BAR_WIDTH + MARGIN) * dot) + 2 * MARGIN * dot;
    let bottom = rows * side + 2 * MARGIN * dot;
    let mut canvas = Canvas {
        width,
        pixels: vec![GROUND_INK; width * (bottom + LEGEND_HEIGHT * dot)],
    };
    for square in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
        let corner = [
            MARGIN * dot + square.row * side,
            (width - cols * side) / 2 + square.col * side,
        ];
        let (ink, letter) = match heat.square(square) {
            Patch::Wall => continue,
            Patch::Share(share) => (level(share), None),
            Patch::Exit => (EXIT_INK, Some("E")),
            Patch::Start => (START_INK, Some("S")),
        };
        canvas.fill(corner, [side; 2], ink);
        letter
            .into_iter()
            .for_each(|letter| canvas.write(letter, corner.map(|at| at + side / 2), side / 8));
    }
    let left = (width - BAR_WIDTH * dot) / 2;
    for level in 1..=LEVELS {
        canvas.fill(
            [bottom, left + usize::from(level - 1) * 2 * dot],
            [5 * dot, 2 * dot],
            level,
        );
    }
    for percent in [0, 50, 100] {
        canvas.write(
            &format!("{percent}%"),
            [bottom + 10 * dot, left + BAR_WIDTH * dot * percent / 100],
            dot,
        );
    }
    let palette: Vec<String> = (0..=LEVELS)
        .map(colour)
        .chain([GROUND, TEXT, START, EXIT].map(String::from))
        .collect();
    encode(&canvas.pixels, width, palette.iter().map(String::as_str))
}
