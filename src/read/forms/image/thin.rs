//! Walls that are drawn on the lines of a lattice.

use std::ops::Range;

use super::bitmap::{Area, Bitmap};
use super::cells::Cells;
use super::lattice::Lattice;
use super::tones::Tones;
use crate::maze::{Cell, Direction};
use crate::read::grid::{BLANK, Code, Rooms, Symbols};

/// The least ink, in pixels across, by which a wall must differ from a doorway.
const MIN_INK: f32 = 0.35;
/// A wall is whole, or absent, for all but this share of its length.
const MAX_RAGGED: f64 = 0.2;

pub(super) struct Walls<'a> {
    bitmap: &'a Bitmap,
    tones: &'a Tones,
    lattice: &'a Lattice,
    cells: &'a Cells,
    /// Which of the main colours the walls have.
    side: usize,
    /// The ink above which there is a wall.
    threshold: f32,
}

/// The part of line number `line` that lies beside cell number `at`. Lines of axis 0 run across the image.
#[derive(Clone, Copy)]
struct Segment {
    axis: usize,
    line: usize,
    at: usize,
}

impl Segment {
    fn beside(room: Cell, side: Direction) -> Self {
        match side {
            Direction::North => Self {
                axis: 0,
                line: room.row,
                at: room.col,
            },
            Direction::South => Self {
                axis: 0,
                line: room.row + 1,
                at: room.col,
            },
            Direction::West => Self {
                axis: 1,
                line: room.col,
                at: room.row,
            },
            _ => Self {
                axis: 1,
                line: room.col + 1,
                at: room.row,
            },
        }
    }
}

impl<'a> Walls<'a> {
    /// `None` if the lines between floor cells are all alike: absent, or mere grid lines.
    pub(super) fn find(
        bitmap: &'a Bitmap,
        tones: &'a Tones,
        lattice: &'a Lattice,
        cells: &'a Cells,
    ) -> Option<Self> {
        if lattice.lines.iter().flatten().all(Range::is_empty) {
            return None;
        }
        let (rows, cols) = lattice.size();
        let of_side = |side| {
            all_in(&[0..rows, 0..cols])
                .filter(|&it| cells.at(it).and_then(|it| tones.side(it)) == Some(side))
                .count()
        };
        let walls = Self {
            bitmap,
            tones,
            lattice,
            cells,
            side: usize::from(of_side(0) > of_side(1)),
            threshold: 0.0,
        };
        let is_floor = |cell: Cell| {
            cell.row < rows && cell.col < cols && cells.at(cell).is_some() && !walls.is_filled(cell)
        };
        let sides = all_in(&[0..rows, 0..cols])
            .flat_map(|room| [(room, Direction::East), (room, Direction::South)]);
        let between_floor =
            sides.filter(|&(room, side)| is_floor(room) && is_floor(room.toward(side)));
        let middle_ink = |(room, side)| {
            let mut inks = walls.inks(Segment::beside(room, side));
            inks.sort_by(f32::total_cmp);
            inks[inks.len() / 2]
        };
        let (least, most) = between_floor
            .map(middle_ink)
            .fold((f32::MAX, 0.0f32), |(least, most), ink| {
                (least.min(ink), most.max(ink))
            });
        let threshold = least + 0.4 * (most - least).min(2.0);
        (most - least > MIN_INK.max(1.2 * least)).then_some(Self { threshold, ..walls })
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.cells.at(cell).and_then(|code| self.tones.side(code)) == Some(self.side)
    }

    /// At each pixel along a segment, how many pixels of wall there are across it. Smoothing spreads them, but keeps their sum.
    fn inks(&self, Segment { axis, line, at }: Segment) -> Vec<f32> {
        let across = self.lattice.around(
            axis,
            line,
            [self.bitmap.height(), self.bitmap.width()][axis],
        );
        let pixel = |across: usize, along: usize| {
            if axis == 0 {
                Cell::new(across, along)
            } else {
                Cell::new(along, across)
            }
        };
        let room_count = self.lattice.lines[axis].len() - 1;
        let rooms = [line.wrapping_sub(1), line]
            .into_iter()
            .filter(|&room| room < room_count);
        let marks: Vec<Code> = rooms
            .filter_map(|room| self.cells.at(pixel(room, at)))
            .filter(|&it| self.tones.side(it).is_none())
            .collect();
        let colours = &self.bitmap.colours;
        let share = |code: Code| {
            let nearest = marks.iter().copied().min_by_key(|&it| {
                colours[usize::from(it)].distance(colours[usize::from(code)]) as u32
            });
            self.tones.share(colours, code, self.side, nearest)
        };
        let ink = |along| {
            across
                .clone()
                .map(|it| share(self.bitmap.pixels.at(pixel(it, along))))
                .sum()
        };
        self.lattice.inside(1 - axis, at).map(ink).collect()
    }

    fn is_at_edge(&self, axis: usize, line: usize) -> bool {
        let line = &self.lattice.lines[axis][line];
        line.start <= 1 || line.end + 1 >= [self.bitmap.height(), self.bitmap.width()][axis]
    }

    /// `None` for part of a wall.
    fn is_wall(&self, segment: Segment) -> Option<bool> {
        // The image's edge may cut an outer wall short.
        let threshold = if self.is_at_edge(segment.axis, segment.line) {
            self.threshold.min(0.45)
        } else {
            self.threshold
        };
        let inks = self.inks(segment);
        let share = inks.iter().filter(|&&ink| ink > threshold).count() as f64 / inks.len() as f64;
        (share.min(1.0 - share) <= MAX_RAGGED).then_some(share > 0.5)
    }

    fn has_walls(&self, axis: usize, line: usize) -> bool {
        (0..self.lattice.lines[1 - axis].len() - 1)
            .any(|at| self.is_wall(Segment { axis, line, at }) == Some(true))
    }

    /// The rooms that walls stand beside, leaving out a margin of either colour.
    fn area(&self) -> Option<Area> {
        let (rows, cols) = self.lattice.size();
        let range = |axis: usize| {
            let (len, other_len) = ([rows, cols][axis], [cols, rows][axis]);
            let room = |at: usize, other: usize| {
                if axis == 0 {
                    Cell::new(at, other)
                } else {
                    Cell::new(other, at)
                }
            };
            let has_floor =
                |at: usize| (0..other_len).any(|other| !self.is_filled(room(at, other)));
            let has_side = |at: usize| {
                (0..=other_len).any(|line| {
                    self.is_wall(Segment {
                        axis: 1 - axis,
                        line,
                        at,
                    }) == Some(true)
                })
            };
            let is_inside = |at: &usize| has_floor(*at) && has_side(*at);
            Some((0..len).find(is_inside)?..(0..len).rfind(is_inside)? + 1)
        };
        Some([range(0)?, range(1)?])
    }

    /// The maze's rooms among the cells, their marks and their walls. `None` if anything is not clear.
    pub(super) fn maze(&self) -> Option<(Area, Symbols, Rooms)> {
        let area = self.area()?;
        let (rows, cols) = (area[0].len(), area[1].len());
        let mark = |code| {
            if self.tones.side(code).is_some() {
                BLANK
            } else {
                code
            }
        };
        let symbols = self.bitmap.pixels.with_codes(
            cols,
            self.cells.within(&area)?.into_iter().map(mark).collect(),
        );
        // Where a side of the border is not drawn at all, the image's edge stands for it.
        let outer = [
            (0, area[0].start),
            (0, area[0].end),
            (1, area[1].start),
            (1, area[1].end),
        ];
        let undrawn: Vec<_> = outer
            .into_iter()
            .filter(|&(axis, line)| self.is_at_edge(axis, line) && !self.has_walls(axis, line))
            .collect();
        let is_clear = std::cell::Cell::new(true);
        let rooms = Rooms::from_fn(rows, cols, |room, side| {
            let room = Cell::new(area[0].start + room.row, area[1].start + room.col);
            let segment = Segment::beside(room, side);
            let is_wall = if undrawn.contains(&(segment.axis, segment.line)) {
                Some(true)
            } else {
                self.is_wall(segment)
            };
            is_clear.set(is_clear.get() && is_wall.is_some());
            is_wall == Some(false)
        });
        let is_enclosed = rooms.gaps().count() <= 4.max((rows + cols) / 5);
        (is_clear.get() && is_enclosed && rows > 1 && cols > 1).then_some((area, symbols, rooms))
    }
}

fn all_in([rows, cols]: &Area) -> impl Iterator<Item = Cell> + use<> {
    let cols = cols.clone();
    rows.clone()
        .flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
}
