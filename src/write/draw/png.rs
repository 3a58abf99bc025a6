//! A maze as PNG, for printing and for programs that take no SVG. mazekit can read it back.

use std::ops::Range;

use super::squares::Squares;
use super::svg::{EXIT, FLOOR, Overlay, ROUTE, SHADE, START, WALL};
use crate::maze::{Cell, Maze};
use crate::png_seal::seal_png;

/// The picture's longer side, unless that would make cells larger than [`MAX_CELL`] or smaller than a pixel.
const SIDE: usize = 1440;
const MAX_CELL: usize = 48;
/// Five rows of three dots each, for `S` and `E`.
const LETTERS: [[u8; 5]; 2] = [[0b111, 0b100, 0b111, 0b001, 0b111], [0b111, 0b100, 0b110, 0b100, 0b111]];

/// A place in the palette.
#[derive(Clone, Copy)]
enum Ink {
    Floor,
    Wall,
    Shade,
    Route,
    Start,
    Exit,
}

const PALETTE: [&str; 6] = [FLOOR, WALL, SHADE, ROUTE, START, EXIT];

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
    let mut canvas = Canvas { squares, cell, line: cell.div_ceil(10), width: 0, pixels: Vec::new() };
    canvas.width = canvas.span(squares.cols).start;
    canvas.pixels = vec![Ink::Floor as u8; canvas.width * canvas.span(squares.rows).start];
    for &cell in overlay.shaded {
        // With thin walls the tint also covers the doorways, and the walls are then drawn over it.
        let (square, reach) = (squares.square(cell), usize::from(squares.is_thin));
        canvas.fill(
            [square.row, square.col].map(|at| canvas.span(at - reach).start..canvas.span(at + reach).end),
            Ink::Shade,
        );
    }
    for square in (0..squares.rows).flat_map(|row| (0..squares.cols).map(move |col| Cell::new(row, col))) {
        if squares.is_wall(square) {
            canvas.fill([canvas.span(square.row), canvas.span(square.col)], Ink::Wall);
        }
    }
    for step in overlay.route.windows(2) {
        let [from, to] = [step[0], step[1]].map(|end| canvas.middle(end, cell / 3));
        canvas.fill(
            [0, 1].map(|axis| from[axis].start.min(to[axis].start)..from[axis].end.max(to[axis].end)),
            Ink::Route,
        );
    }
    maze.exits().iter().for_each(|&exit| canvas.mark(exit, Ink::Exit, LETTERS[1]));
    canvas.mark(maze.start(), Ink::Start, LETTERS[0]);
    seal_png(canvas.encode().expect("a picture with a size and a palette can be written to memory"))
}

impl Canvas<'_> {
    /// The pixels of a row or column of squares.
    fn span(&self, at: usize) -> Range<usize> {
        let start = |at: usize| {
            if self.squares.is_thin { at / 2 * self.cell + at.div_ceil(2) * self.line } else { at * self.cell }
        };
        start(at)..start(at + 1)
    }

    /// A cell's pixels, but for a rim.
    fn middle(&self, cell: Cell, rim: usize) -> Area {
        let square = self.squares.square(cell);
        [square.row, square.col].map(|at| self.span(at)).map(|span| span.start + rim..span.end - rim)
    }

    fn fill(&mut self, [rows, cols]: Area, ink: Ink) {
        rows.for_each(|row| self.pixels[row * self.width..][cols.clone()].fill(ink as u8));
    }

    /// An end, with its letter if there is room.
    fn mark(&mut self, cell: Cell, ink: Ink, letter: [u8; 5]) {
        self.fill(self.middle(cell, self.cell / 8), ink);
        let ([rows, cols], dot) = (self.middle(cell, 0), self.cell / 10);
        let (top, left) = (rows.start + (self.cell - 5 * dot) / 2, cols.start + (self.cell - 3 * dot) / 2);
        let dots = (0..5).flat_map(|row| (0..3).map(move |col| (row, col)));
        for (row, col) in dots.filter(|&(row, col)| letter[row] & (0b100 >> col) != 0) {
            self.fill([top + row * dot, left + col * dot].map(|from| from..from + dot), Ink::Floor);
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let channels =
            |colour: &str| u32::from_str_radix(&colour[1..], 16).unwrap_or_default().to_be_bytes().into_iter().skip(1);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, (self.pixels.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.into_iter().flat_map(channels).collect::<Vec<u8>>());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}
