//! A maze as SVG that stands alone or inside a page. One unit is one cell.

use std::fmt::Write;

use super::rule_shapes;
use super::squares::Squares;
use crate::maze::{Cell, Direction, Maze};

pub(super) const FLOOR: &str = "#fbfaf6";
pub(super) const WALL: &str = "#2b3440";
/// For mazes so large that dark walls would blur into a mass that hides the route.
const FAINT_WALL: &str = "#aab2bd";
pub(super) const ROUTE: &str = "#1f6feb";
pub(super) const SHADE: &str = "#bcd6fb";
pub(super) const START: &str = "#1a7f37";
pub(super) const EXIT: &str = "#c2570c";
const FAULT: &str = "#d1242f";

/// What to draw over a maze.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlay<'a> {
    /// Cells to join by a line. They need not be open, neighbours, or inside the maze.
    pub(crate) route: &'a [Cell],
    /// Cells to tint.
    pub(crate) shaded: &'a [Cell],
    /// A step to draw in red, with a cross where it lands. Both cells may be the same.
    pub(crate) fault: Option<(Cell, Cell)>,
}

pub(crate) fn svg(maze: &Maze, overlay: &Overlay<'_>) -> String {
    let (rows, cols) = (maze.rows() as f64, maze.cols() as f64);
    let side = rows.max(cols);
    let pixels = (720.0 / side).clamp(1.0, 40.0);
    // Marks keep a size that can be seen, however small the cells get.
    let mark = (side / 90.0).max(0.38);
    let line = (side / 200.0).max(0.3);
    let margin = if overlay.fault.is_some() {
        mark + 0.7
    } else {
        (1.2 * mark - 0.35).max(0.1)
    };
    let (width, height) = (cols + 2.0 * margin, rows + 2.0 * margin);
    // A cell off the grid is drawn just outside it; one off the top or left has wrapped round.
    let centre = |cell: Cell| {
        let place = |at: usize, len: f64| (at as isize as f64).clamp(-1.0, len) + 0.5;
        (place(cell.col, cols), place(cell.row, rows))
    };

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="A maze of {rows} by {cols} cells" viewBox="-{margin:.2} -{margin:.2} {width:.2} {height:.2}" width="{:.0}" height="{:.0}" fill="none" stroke-linejoin="round">"#,
        (width * pixels).ceil(),
        (height * pixels).ceil(),
    );
    let _ = write!(svg, r#"<path fill="{FLOOR}" d="M0 0h{cols}v{rows}H0z"/>"#);
    rule_shapes::tints(&mut svg, maze);
    if !overlay.shaded.is_empty() {
        let _ = write!(svg, r#"<path fill="{SHADE}" d=""#);
        let runs = overlay.shaded.chunk_by(|&a, &b| {
            maze.contains(a) && maze.contains(b) && a.toward(Direction::East) == b
        });
        for run in runs.filter(|run| maze.contains(run[0])) {
            let _ = write!(
                svg,
                "M{} {}h{len}v1h-{len}z",
                run[0].col,
                run[0].row,
                len = run.len()
            );
        }
        svg += r#""/>"#;
    }
    walls(&mut svg, Squares::of(maze), side > 70.0);
    rule_shapes::broken_walls(&mut svg, maze, overlay.route);

    if !overlay.route.is_empty() {
        let _ = write!(
            svg,
            r#"<path stroke="{ROUTE}" stroke-width="{line:.2}" stroke-linecap="round" d=""#
        );
        polyline(&mut svg, overlay.route.iter().map(|&cell| centre(cell)));
        svg += r#""/>"#;
    }
    if let Some([(from_x, from_y), (x, y)]) = overlay.fault.map(|(from, to)| [from, to].map(centre))
    {
        let _ = write!(
            svg,
            r#"<path stroke="{FAULT}" stroke-width="{line:.2}" stroke-linecap="round" d="M{from_x} {from_y}L{x} {y}"/>"#
        );
    }
    rule_shapes::marks(&mut svg, maze, mark);
    ends(&mut svg, maze, mark);
    if let Some((x, y)) = overlay.fault.map(|(_, to)| centre(to)) {
        let _ = write!(
            svg,
            r##"<g class="fault" transform="translate({x} {y})scale({:.4})" stroke="#fff" stroke-linecap="round"><circle r="10" fill="{FAULT}" stroke-width="1.5"/><path stroke-width="2.5" d="M-4-4l8 8m0-8l-8 8"/></g>"##,
            mark / 10.0,
        );
    }
    svg + "</svg>"
}

/// Marks the start and the exits with discs of radius `mark`.
pub(super) fn ends(svg: &mut String, maze: &Maze, mark: f64) {
    let exits = maze.exits().iter().map(|&exit| (exit, EXIT, 'E'));
    for (cell, colour, letter) in exits.chain([(maze.start(), START, 'S')]) {
        let (x, y) = (cell.col as f64 + 0.5, cell.row as f64 + 0.5);
        let _ = write!(
            svg,
            r##"<g transform="translate({x} {y})scale({:.4})"><circle r="10" fill="{colour}"/><text y="4.5" fill="#fff" font-size="13" font-family="sans-serif" font-weight="bold" text-anchor="middle">{letter}</text></g>"##,
            mark / 10.0,
        );
    }
}

/// Path data for a line through some points. Equal steps in a row become one.
fn polyline(svg: &mut String, mut points: impl Iterator<Item = (f64, f64)>) {
    let Some(mut last) = points.next() else {
        return;
    };
    let _ = write!(svg, "M{} {}", last.0, last.1);
    let mut steps = Vec::new();
    for (x, y) in points {
        steps.push((x - last.0, y - last.1));
        last = (x, y);
    }
    for equal in steps.chunk_by(|a, b| a == b) {
        let ((right, down), count) = (equal[0], equal.len() as f64);
        let _ = write!(svg, "l{} {}", right * count, down * count);
    }
}

/// Draws each straight run of wall as one stroke.
fn walls(svg: &mut String, squares: Squares<'_>, is_faint: bool) {
    let colour = if is_faint { FAINT_WALL } else { WALL };
    if squares.is_thin {
        thin_walls(svg, squares, colour);
    } else {
        // Smoothing would show seams between the rows of a small maze, and its lack moiré in a large one.
        let edges = if is_faint { "auto" } else { "crispEdges" };
        let _ = write!(
            svg,
            r#"<path stroke="{colour}" shape-rendering="{edges}" transform="translate(0 .5)" d=""#
        );
        strokes(svg, 'h', squares.rows, squares.cols, |row, col| {
            squares.is_wall(Cell::new(row, col))
        });
        *svg += r#""/>"#;
    }
}

pub(super) fn thin_walls(svg: &mut String, squares: Squares<'_>, colour: &str) {
    let _ = write!(
        svg,
        r#"<path stroke="{colour}" stroke-width=".12" stroke-linecap="square" d=""#
    );
    let (rows, cols) = (squares.rows / 2, squares.cols / 2);
    strokes(svg, 'h', rows + 1, cols, |row, col| {
        squares.is_wall(Cell::new(2 * row, 2 * col + 1))
    });
    strokes(svg, 'v', cols + 1, rows, |col, row| {
        squares.is_wall(Cell::new(2 * row + 1, 2 * col))
    });
    *svg += r#""/>"#;
}

fn strokes(
    svg: &mut String,
    axis: char,
    lines: usize,
    len: usize,
    is_wall: impl Fn(usize, usize) -> bool,
) {
    let mut digits = itoa::Buffer::new();
    let [before, after] = if axis == 'h' {
        ["m", " 0h"]
    } else {
        ["m0 ", "v"]
    };
    for line in 0..lines {
        let _ = if axis == 'h' {
            write!(svg, "M0 {line}")
        } else {
            write!(svg, "M{line} 0")
        };
        let mut pen = 0;
        while let Some(from) = (pen..len).find(|&at| is_wall(line, at)) {
            let to = (from..len).find(|&at| !is_wall(line, at)).unwrap_or(len);
            *svg += before;
            *svg += digits.format(from - pen);
            *svg += after;
            *svg += digits.format(to - from);
            pen = to;
        }
    }
}
