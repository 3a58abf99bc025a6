//! A maze as PNG, for printing and for programs that take no SVG. mazekit can read it back.

use std::ops::Range;

use super::rule_shapes::{BROKEN, DOT, tint_by_cost};
use super::squares::Squares;
use super::svg::{EXIT, FLOOR, Overlay, ROUTE, SHADE, START, WALL};
use crate::maze::{Cell, Direction, Mark, Maze};
use crate::png_seal::seal_png;

/// The picture's longer side, unless that would make cells larger than [`MAX_CELL`] or smaller than a pixel.
const SIDE: usize = 1440;
const MAX_CELL: usize = 48;
/// Five rows of three dots each, for `S` and `E`.
const LETTERS: [[u8; 5]; 2] = [
    [0b111, 0b100, 0b111, 0b001, 0b111],
    [0b111, 0b100, 0b110, 0b100, 0b111],
];
/// Likewise for the digits, with a row in each octal place.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];

/// A place in the palette.
#[derive(Clone, Copy)]
enum Ink {
    Floor,
    Wall,
    Shade,
    Route,
    Start,
    Exit,
    Broken,
    Dot,
    Costly,
    Costlier,
    Costliest,
}

const PALETTE: [&str; 11] = [
    FLOOR, WALL, SHADE, ROUTE, START, EXIT, BROKEN, DOT, "#f0e0cf", "#e3c1a1", "#d5a178",
];

/// Rows and columns of pixels.
type Area = [Range<usize>; 2];

struct Canvas<'a> {
    squares: Squares<'a>,
    /// The pixels across a cell, and across a thin wall.
    cell: usize,
    line: usize,
    width: usize,
    pixels: Vec<u8>,
}

/// Draws the overlay's route and shaded cells, which must be the maze's own.
pub(crate) fn png(maze: &Maze, overlay: &Overlay<'_>) -> Vec<u8> {
    let squares = Squares::of(maze);
    let cell = (SIDE / maze.rows().max(maze.cols())).clamp(1, MAX_CELL);
    let mut canvas = Canvas {
        squares,
        cell,
        line: cell.div_ceil(10),
        width: 0,
        pixels: Vec::new(),
    };
    canvas.width = canvas.span(squares.cols).start;
    canvas.pixels = vec![Ink::Floor as u8; canvas.width * canvas.span(squares.rows).start];
    canvas.tints(maze);
    for &cell in overlay.shaded {
        // With thin walls the tint also covers the doorways, and the walls are then drawn over it.
        let (square, reach) = (squares.square(cell), usize::from(squares.is_thin));
        canvas.fill(
            [square.row, square.col]
                .map(|at| canvas.span(at - reach).start..canvas.span(at + reach).end),
            Ink::Shade,
        );
    }
    for square in
        (0..squares.rows).flat_map(|row| (0..squares.cols).map(move |col| Cell::new(row, col)))
    {
        if squares.is_wall(square) {
            canvas.fill(
                [canvas.span(square.row), canvas.span(square.col)],
                Ink::Wall,
            );
        }
    }
    for &broken in overlay.route.iter().filter(|&&cell| !maze.is_open(cell)) {
        canvas.fill(canvas.middle(broken, 0), Ink::Broken);
    }
    overlay
        .route
        .windows(2)
        .for_each(|step| canvas.step(step[0], step[1]));
    canvas.rule_marks(maze);
    maze.exits()
        .iter()
        .for_each(|&exit| canvas.mark(exit, Ink::Exit, LETTERS[1]));
    canvas.mark(maze.start(), Ink::Start, LETTERS[0]);
    encode(&canvas.pixels, canvas.width, PALETTE)
}

impl Canvas<'_> {
    /// The pixels of a row or column of squares.
    fn span(&self, at: usize) -> Range<usize> {
        let start = |at: usize| {
            if self.squares.is_thin {
                at / 2 * self.cell + at.div_ceil(2) * self.line
            } else {
                at * self.cell
            }
        };
        start(at)..start(at + 1)
    }

    /// A cell's pixels, but for a rim.
    fn middle(&self, cell: Cell, rim: usize) -> Area {
        let square = self.squares.square(cell);
        [square.row, square.col]
            .map(|at| self.span(at))
            .map(|span| span.start + rim..span.end - rim)
    }

    fn fill(&mut self, [rows, cols]: Area, ink: Ink) {
        rows.for_each(|row| self.pixels[row * self.width..][cols.clone()].fill(ink as u8));
    }

    /// A line from the middle of one cell to that of the next.
    fn step(&mut self, from: Cell, to: Cell) {
        let is_straight = from.distance(to) == 1;
        let [from, to] = [from, to].map(|end| self.middle(end, self.cell / 3));
        if is_straight {
            let joined = |axis: usize| {
                from[axis].start.min(to[axis].start)..from[axis].end.max(to[axis].end)
            };
            return self.fill([0, 1].map(joined), Ink::Route);
        }
        let parts = 2 * self.cell;
        for part in 0..=parts {
            let start =
                |axis: usize| (from[axis].start * (parts - part) + to[axis].start * part) / parts;
            self.fill(
                [0, 1].map(|axis| start(axis)..start(axis) + from[axis].len()),
                Ink::Route,
            );
        }
    }

    fn tints(&mut self, maze: &Maze) {
        let Some(tint) = tint_by_cost(maze, 3) else {
            return;
        };
        for cell in (0..maze.bytes().len()).map(|index| maze.cell(index)) {
            self.fill(
                self.middle(cell, 0),
                [Ink::Floor, Ink::Costly, Ink::Costlier, Ink::Costliest][tint(cell)],
            );
        }
    }

    fn rule_marks(&mut self, maze: &Maze) {
        for index in (0..maze.bytes().len()).take_while(|_| maze.has_rules()) {
            let cell = maze.cell(index);
            for mark in maze.rules().marks(index) {
                match mark {
                    Mark::Cost(cost) => self.number(cell, cost),
                    Mark::Arrow(direction) => self.arrow(cell, direction),
                    Mark::Dot => self.fill(self.middle(cell, self.cell / 4), Ink::Dot),
                }
            }
        }
    }

    /// A number in a cell's top left corner, if there is room.
    fn number(&mut self, cell: Cell, number: u32) {
        let (digits, [rows, cols]) = (number.to_string(), self.middle(cell, 0));
        let dot = self.cell / (4 * digits.len() + 1).max(20);
        for (place, digit) in digits.bytes().enumerate() {
            let glyph = [12, 9, 6, 3, 0]
                .map(|shift| (DIGITS[usize::from(digit - b'0')] >> shift & 7) as u8);
            self.glyph(
                (rows.start + dot, cols.start + (4 * place + 1) * dot),
                dot,
                glyph,
                Ink::Wall,
            );
        }
    }

    /// A triangle, as strips that narrow toward its tip.
    fn arrow(&mut self, cell: Cell, direction: Direction) {
        let (area, (down, right)) = (self.middle(cell, self.cell / 4), direction.delta());
        let (along, len) = (usize::from(down == 0), area[0].len());
        for strip in 0..len {
            let mut part = area
                .clone()
                .map(|span| span.start + strip / 2..span.end - strip / 2);
            let at = area[along].start
                + if down + right > 0 {
                    strip
                } else {
                    len - 1 - strip
                };
            part[along] = at..at + 1;
            self.fill(part, Ink::Wall);
        }
    }

    /// An end, with its letter if there is room.
    fn mark(&mut self, cell: Cell, ink: Ink, letter: [u8; 5]) {
        self.fill(self.middle(cell, self.cell / 8), ink);
        let ([rows, cols], dot) = (self.middle(cell, 0), self.cell / 10);
        let (top, left) = (
            rows.start + (self.cell - 5 * dot) / 2,
            cols.start + (self.cell - 3 * dot) / 2,
        );
        self.glyph((top, left), dot, letter, Ink::Floor);
    }

    fn glyph(&mut self, (top, left): (usize, usize), dot: usize, glyph: [u8; 5], ink: Ink) {
        let dots = (0..5).flat_map(|row| (0..3).map(move |col| (row, col)));
        for (row, col) in dots.filter(|&(row, col)| glyph[row] & (0b100 >> col) != 0) {
            self.fill(
                [top + row * dot, left + col * dot].map(|from| from..from + dot),
                ink,
            );
        }
    }
}

/// A sealed file of pixels that are places in a palette of colours such as `#1f6feb`.
pub(super) fn encode<'a>(
    pixels: &[u8],
    width: usize,
    palette: impl IntoIterator<Item = &'a str>,
) -> Vec<u8> {
    let channels = |colour: &str| {
        u32::from_str_radix(&colour[1..], 16)
            .unwrap_or_default()
            .to_be_bytes()
            .into_iter()
            .skip(1)
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.into_iter().flat_map(channels).collect::<Vec<u8>>());
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.expect("a picture with a size and a palette can be written to memory");
    seal_png(bytes)
}
