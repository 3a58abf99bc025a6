//! Where an image's cells are, and the lines between them.
//!
//! ```text
//! ##......##......##      Long edges that lie close together are the two sides of one line.
//! ^ ^     ^ ^     ^ ^     Between blocks there is just one edge, which is a line without width.
//! ```
//!
//! The lines must be evenly spaced. Where no edge shows one, the spacing says where it is.

use std::ops::Range;

use super::bitmap::{Area, Bitmap};
use super::tones::Tones;
use crate::maze::Cell;
use crate::read::grid::Code;

/// An edge counts if it is this long, as a share of a cell. Letters and round marks have shorter ones.
const MIN_EDGE: f64 = 0.6;
/// Edges closer together than this share of a cell belong to one line.
const MAX_LINE: f64 = 0.84;
/// How far a line may be from where the spacing puts it, as a share of the spacing.
const TOLERANCE: f64 = 0.15;
/// With this many lines, an axis shows its own spacing. With fewer, cells are taken to be square.
const MANY_LINES: usize = 8;

pub(super) struct Lattice {
    /// The pixels of each line, down and across. There is a cell between each two.
    pub(super) lines: [Vec<Range<usize>>; 2],
    /// Whether the outer lines are the image's own edges.
    pub(super) fills_image: bool,
}

impl Lattice {
    /// The lattices worth checking, given how wide the runs of the two main colours are.
    pub(super) fn candidates(bitmap: &Bitmap, tones: &Tones, runs: [usize; 2]) -> Vec<Self> {
        let mut widths = vec![runs[0].max(runs[1]), runs[0].min(runs[1])];
        widths.dedup();
        // Corridors many times as wide as their walls are not made of blocks.
        widths.retain(|&width| width > 1 && 4 * width >= runs[0].max(runs[1]));
        let sides: [Option<usize>; 256] = std::array::from_fn(|code| tones.side(code as Code));
        let side = |code: Code| sides[usize::from(code)];
        let between_tones = longest_edges(bitmap, |a, b| {
            side(a).zip(side(b)).is_some_and(|(a, b)| a != b)
        });
        // Grid lines in a colour of their own keep walls and floor from ever touching.
        let between_any = longest_edges(bitmap, |a, b| side(a) != side(b));
        let edges = if between_any == between_tones {
            vec![between_tones]
        } else {
            vec![between_tones, between_any]
        };
        edges
            .iter()
            .flat_map(|edges| {
                widths
                    .iter()
                    .filter_map(|&width| Self::fit(edges, width as f64))
            })
            .collect()
    }

    fn fit(edges: &[Vec<usize>; 2], cell_width: f64) -> Option<Self> {
        let seen = seen_lines(edges, cell_width);
        let own = seen.each_ref().map(|lines| spacing(lines, cell_width));
        let spacing = |axis: usize| {
            let is_multiple =
                |own: f64, other: f64| own > 1.5 * other && fits(&seen[axis], other).is_some();
            match (own[axis], own[1 - axis]) {
                (Some(own), Some(other))
                    if seen[axis].len() < MANY_LINES && is_multiple(own, other) =>
                {
                    Some(other)
                }
                (None, other) if seen[axis].len() == 1 => other,
                (own, _) => own,
            }
        };
        let lens = edges.each_ref().map(|edges| edges.len() - 1);
        let lines = [
            all_lines(&seen[0], spacing(0)?, lens[0]),
            all_lines(&seen[1], spacing(1)?, lens[1]),
        ];
        let fills = |axis: usize| {
            lines[axis][0].start <= 1
                && lines[axis]
                    .last()
                    .is_some_and(|it| it.end + 1 >= lens[axis])
        };
        let fills_image = fills(0) && fills(1);
        let is_in_order = |lines: &Vec<Range<usize>>| {
            lines.len() > 2 && lines.windows(2).all(|it| it[0].end < it[1].start)
        };
        // In a maze, edges show most of the lines. A few edges fit some lattice by chance.
        let is_shown = 3 * (seen[0].len() + seen[1].len() + 2) > lines[0].len() + lines[1].len();
        (is_shown && lines.iter().all(is_in_order)).then_some(Self { lines, fills_image })
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.lines[0].len() - 1, self.lines[1].len() - 1)
    }

    /// The pixels of the cell at `at` along an axis, without those at its sides that smoothing may have touched.
    pub(super) fn inside(&self, axis: usize, at: usize) -> Range<usize> {
        let (from, to) = (self.lines[axis][at].end, self.lines[axis][at + 1].start);
        let rim = (to - from + 2) / 6;
        from + rim..to - rim
    }

    /// The pixels of a line, with those on either side that are not inside a cell.
    pub(super) fn around(&self, axis: usize, line: usize, len: usize) -> Range<usize> {
        let (own, last) = (&self.lines[axis][line], self.lines[axis].len() - 1);
        let rim = self.inside(axis, 0).start - self.lines[axis][0].end;
        let from = if line == 0 {
            own.start.saturating_sub(rim)
        } else {
            self.inside(axis, line - 1).end
        };
        from..if line == last {
            len.min(own.end + rim)
        } else {
            self.inside(axis, line).start
        }
    }

    pub(super) fn cell(&self, cell: Cell) -> Area {
        [self.inside(0, cell.row), self.inside(1, cell.col)]
    }
}

/// For each place between two rows, and between two columns, the longest unbroken edge that runs along it.
fn longest_edges(bitmap: &Bitmap, differ: impl Fn(Code, Code) -> bool) -> [Vec<usize>; 2] {
    let (height, width) = bitmap.pixels.size();
    let mut longest = [vec![0; height + 1], vec![0; width + 1]];
    let mut running = vec![0; width];
    let mut y = 0;
    while y < height {
        let row = bitmap.pixels.row(y);
        let repeats = (y..height)
            .take_while(|&below| bitmap.pixels.row(below) == row)
            .count();
        for x in 1..width {
            running[x] = if differ(row[x - 1], row[x]) {
                running[x] + repeats
            } else {
                0
            };
            longest[1][x] = longest[1][x].max(running[x]);
        }
        let mut run = 0;
        for (&above, &here) in bitmap.pixels.row(y.saturating_sub(1)).iter().zip(row) {
            run = if differ(above, here) { run + 1 } else { 0 };
            longest[0][y] = longest[0][y].max(run);
        }
        y += repeats;
    }
    longest
}

/// For each axis, the lines of the usual width that edges show. Others are only partly seen, and would upset the spacing.
fn seen_lines(edges: &[Vec<usize>; 2], cell_width: f64) -> [Vec<Range<usize>>; 2] {
    let is_close = |a: &usize, b: &usize| {
        ((b - a) as f64) < (MAX_LINE * cell_width).min(cell_width - 1.5).max(1.5)
    };
    let mut lines = edges.each_ref().map(|edges| {
        let long: Vec<usize> = (0..edges.len())
            .filter(|&at| edges[at] as f64 >= MIN_EDGE * cell_width)
            .collect();
        long.chunk_by(is_close)
            .map(|edges| edges[0]..edges[edges.len() - 1])
            .collect::<Vec<_>>()
    });
    let mut widths: Vec<usize> = lines.iter().flatten().map(Range::len).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() * 3 / 4).copied().unwrap_or(0);
    let is_usual =
        |width: usize| width.abs_diff(usual) <= usize::from(cell_width > 4.0) + usual / 4;
    for (lines, edges) in lines.iter_mut().zip(edges) {
        // Without a margin, the image's own edge is the outer side of the border.
        lines
            .first_mut()
            .filter(|it| usual > 1 && is_usual(it.end))
            .into_iter()
            .for_each(|first| first.start = 0);
        let len = edges.len() - 1;
        lines
            .last_mut()
            .filter(|it| usual > 1 && is_usual(len - it.start))
            .into_iter()
            .for_each(|last| last.end = len);
        lines.retain(|line| is_usual(line.len()));
    }
    lines
}

fn centre(line: &Range<usize>) -> f64 {
    (line.start + line.end) as f64 / 2.0
}

fn gaps(lines: &[Range<usize>]) -> impl Iterator<Item = f64> {
    lines
        .windows(2)
        .map(|pair| centre(&pair[1]) - centre(&pair[0]))
}

/// The distance from one line to the next: the least gap, or a part of it if the others call for that.
fn spacing(lines: &[Range<usize>], cell_width: f64) -> Option<f64> {
    let least = gaps(lines).min_by(f64::total_cmp)?;
    let short: Vec<f64> = gaps(lines)
        .filter(|&gap| gap <= (1.2 * least).max(least + 1.0).min(1.45 * least))
        .collect();
    let mean = short.iter().sum::<f64>() / short.len() as f64;
    let parts = [1.0, 2.0, 3.0].map(|parts| mean / parts);
    parts
        .into_iter()
        .filter(|&spacing| spacing >= MAX_LINE * cell_width)
        .find_map(|spacing| fits(lines, spacing))
}

/// The exact spacing, if each gap is a multiple of about this one.
fn fits(lines: &[Range<usize>], rough: f64) -> Option<f64> {
    let spacing =
        gaps(lines).sum::<f64>() / gaps(lines).map(|gap| (gap / rough).round()).sum::<f64>();
    let tolerance = if spacing < 3.0 {
        0.01
    } else {
        (TOLERANCE * spacing).max(if spacing < 6.0 { 0.99 } else { 1.3 })
    };
    let is_multiple = |gap: f64| {
        gap > spacing / 2.0 && (gap - (gap / spacing).round() * spacing).abs() <= tolerance
    };
    // Rounding moves lines both ways. If single gaps are all too wide, these are thick walls and wider rooms.
    let singles: Vec<f64> = gaps(lines)
        .filter(|gap| (gap / spacing).round() == 1.0)
        .collect();
    let bias = singles.iter().map(|gap| gap - spacing).sum::<f64>().abs();
    (gaps(lines).all(is_multiple) && bias <= 1.0 + tolerance + 0.25 * singles.len() as f64)
        .then_some(spacing)
}

/// The lines that were seen, with those between them and beyond them for as far as most of a cell fits.
fn all_lines(seen: &[Range<usize>], spacing: f64, len: usize) -> Vec<Range<usize>> {
    let width = seen.iter().map(Range::len).max().unwrap_or(0) as f64;
    let pixel = |at: f64| (at.round().max(0.0) as usize).min(len);
    let line_at = |centre: f64| pixel(centre - width / 2.0)..pixel(centre + width / 2.0);
    let (first, last) = (centre(&seen[0]), centre(&seen[seen.len() - 1]));
    let cells_in = |room: f64| (room / spacing + 1.0 - MIN_EDGE) as usize;
    let mut lines: Vec<_> = (1..=cells_in(first))
        .rev()
        .map(|step| line_at(first - step as f64 * spacing))
        .collect();
    for (line, gap) in seen.iter().zip(gaps(seen)) {
        let steps = (gap / spacing).round();
        lines.push(line.clone());
        lines.extend(
            (1..steps as usize).map(|step| line_at(centre(line) + step as f64 * gap / steps)),
        );
    }
    lines.extend(seen.last().cloned());
    lines.extend(
        (1..=cells_in(len as f64 - last)).map(|step| line_at(last + step as f64 * spacing)),
    );
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_no_edge_shows_are_filled_in() {
        let mut edges = vec![0; 43];
        [10, 12, 20, 22, 40]
            .into_iter()
            .for_each(|at| edges[at] = 8);
        // The edge of a letter is too short to count.
        edges[15] = 3;
        let [seen, _] = seen_lines(&[edges.clone(), edges], 8.0);
        assert_eq!(spacing(&seen, 8.0), Some(10.0));
        assert_eq!(
            all_lines(&seen, 10.0, 42),
            [0..2, 10..12, 20..22, 30..32, 40..42]
        );
    }

    #[test]
    fn uneven_lines_have_no_spacing() {
        assert_eq!(spacing(&[0..2, 10..12, 25..27, 35..37], 8.0), None);
        let thick_and_wide: Vec<_> = (0..12)
            .flat_map(|at| [16 * at, 16 * at + 6])
            .map(|at| at..at)
            .collect();
        assert_eq!(spacing(&thick_and_wide, 6.0), None);
    }
}
