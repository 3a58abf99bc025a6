//! How one student writes routes, settled once over all their answers.

use std::cmp::Reverse;

use super::heading::Rank;
use super::picture::Marking;
use super::reading::{Outline, Reading, Shape};
use super::walk::{Point, first_misstep, neighbours};
use crate::maze::{Direction, Maze};

/// Routes of one maze that have a say.
const SAMPLE: usize = 6;

/// One way to write a route down. The default is mazekit's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) from_one: bool,
    pub(crate) column_first: bool,
    pub(crate) exit_first: bool,
    pub(crate) without_start: bool,
    pub(crate) without_exit: bool,
    /// Moves are listed last first, yet named as they go from the start.
    keeps_directions: bool,
}

impl Layout {
    /// A bit for each field, in their order, that this shape leaves to the student.
    fn free_bits(shape: Shape) -> u8 {
        match shape {
            Shape::Coordinates => 0b011111,
            Shape::Numbered => 0b011100,
            Shape::Moves => 0b100100,
            Shape::Picture => 0,
        }
    }

    fn possible(shape: Shape) -> impl Iterator<Item = Self> {
        let free = Self::free_bits(shape);
        (0..64u8)
            .filter(move |bits| bits & !free == 0)
            .map(Self::from_bits)
            .filter(|it| it.exit_first || !it.keeps_directions)
    }

    fn from_bits(bits: u8) -> Self {
        let [from_one, column_first, exit_first, without_start, without_exit, keeps_directions] =
            std::array::from_fn(|bit| bits >> bit & 1 == 1);
        Self { from_one, column_first, exit_first, without_start, without_exit, keeps_directions }
    }

    fn differences(self, other: Self) -> usize {
        self.describe(other, Shape::Coordinates).len()
    }

    /// In words, each way in which this differs from `other` that shows in this shape.
    pub(crate) fn describe(self, other: Self, shape: Shape) -> Vec<&'static str> {
        const WORDS: [[&str; 2]; 5] = [
            ["rows and columns counted from 0", "rows and columns counted from 1"],
            ["the row before the column", "the column before the row"],
            ["the path from the start to the exit", "the path from the exit back to the start"],
            ["the start included", "the start left out"],
            ["the exit included", "the exit left out"],
        ];
        let choices = |it: Self| [it.from_one, it.column_first, it.exit_first, it.without_start, it.without_exit];
        let (mine, theirs) = (choices(self), choices(other));
        let shows = |&choice: &usize| Self::free_bits(shape) >> choice & 1 == 1 && mine[choice] != theirs[choice];
        (0..WORDS.len()).filter(shows).map(|choice| WORDS[choice][usize::from(mine[choice])]).collect()
    }

    /// A point as this student would write it.
    pub(crate) fn written(self, point: Point) -> Point {
        self.transposed(point.shifted(self.from_one.into(), self.from_one.into()))
    }

    fn transposed(self, point: Point) -> Point {
        if self.column_first { Point::new(point.col, point.row) } else { point }
    }

    fn meant(self, written: Point) -> Point {
        let origin = -i32::from(self.from_one);
        self.transposed(written.shifted(origin, origin))
    }

    /// Whether a list has the start at one end, and an exit at the other.
    fn written_ends(self, maze: &Maze, outline: &Outline) -> (bool, bool) {
        let (Outline::Coordinates(points) | Outline::Numbered(points)) = outline else { return (true, true) };
        let (first, last) = (self.meant(points[0]).cell(), self.meant(points[points.len() - 1]).cell());
        let (start, exit) = if self.exit_first { (last, first) } else { (first, last) };
        (start == maze.start(), maze.is_exit(exit))
    }

    /// The routes of an outline, each from start to exit in the maze's own terms.
    pub(super) fn walks(self, maze: &Maze, outline: &Outline) -> Vec<Vec<Point>> {
        match outline {
            Outline::Coordinates(points) | Outline::Numbered(points) => self.split(maze, points),
            Outline::Moves(steps) => vec![self.followed(maze, steps)],
            Outline::Picture(_) => Vec::new(),
        }
    }

    fn followed(self, maze: &Maze, steps: &[Direction]) -> Vec<Point> {
        let mut walk = vec![Point::from(maze.start())];
        for index in 0..steps.len() {
            let step = steps[if self.exit_first { steps.len() - 1 - index } else { index }];
            walk.push(walk[index].toward(if self.exit_first && !self.keeps_directions {
                step.opposite()
            } else {
                step
            }));
        }
        walk
    }

    /// Cuts a list wherever one route ends and another begins, and puts back the ends that are left out.
    fn split(self, maze: &Maze, written: &[Point]) -> Vec<Vec<Point>> {
        let mut points: Vec<Point> = written.iter().map(|&point| self.meant(point)).collect();
        if self.exit_first {
            points.reverse();
        }
        let start = Point::from(maze.start());
        let exit_after = |point| neighbours(maze, point).find(|next| maze.is_exit(next.cell()));
        let can_end =
            |point: Point| if self.without_exit { exit_after(point).is_some() } else { maze.is_exit(point.cell()) };
        let can_begin = |point: Point| if self.without_start { start.touches(point) } else { point == start };
        let could_go_on =
            |from: Point, to| self.without_start && self.without_exit && from.touches(to) && to != points[0];
        let mut walks: Vec<Vec<Point>> = points
            .chunk_by(|&from, &to| !(can_begin(to) && can_end(from)) || could_go_on(from, to))
            .map(|part| {
                let last = part[part.len() - 1];
                let exit = (self.without_exit && !maze.is_exit(last.cell())).then(|| exit_after(last)).flatten();
                (self.without_start && part[0] != start)
                    .then_some(start)
                    .into_iter()
                    .chain(part.iter().copied())
                    .chain(exit)
                    .collect()
            })
            .collect();
        if self.exit_first {
            walks.reverse();
        }
        walks
    }
}

/// How well a layout explains some routes. The greater is the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    right_ends: usize,
    paths: usize,
    closed_cells: Reverse<usize>,
}

impl Support {
    fn of(layout: Layout, sample: &[(&Maze, &Outline)]) -> Self {
        let mut support = Self::default();
        for &(maze, outline) in sample {
            let walks = layout.walks(maze, outline);
            let (first, last) = (&walks[0], &walks[walks.len() - 1]);
            let (first, last) = if layout.exit_first { (last, first) } else { (first, last) };
            // An end that is written out is accepted in any layout, but speaks against one that leaves it out.
            let (has_start, has_exit) = layout.written_ends(maze, outline);
            let begins = first[0].cell() == maze.start()
                && (!layout.without_start || (!has_start && first[0].touches(first[1])));
            let ends = maze.is_exit(last[last.len() - 1].cell()) && !(layout.without_exit && has_exit);
            support.right_ends += usize::from(begins) + usize::from(ends);
            support.paths += usize::from(
                begins && ends && walks.iter().take(SAMPLE).all(|walk| first_misstep(maze, walk).is_none()),
            );
            support.closed_cells.0 += first.iter().filter(|point| !maze.is_open(point.cell())).count();
        }
        support
    }
}

/// A student's layout for each shape, and what the marks in their pictures mean.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    /// By shape.
    layouts: [Layout; 3],
    pub(super) marking: Marking,
}

impl Conventions {
    /// The conventions that make the most sense of the answers; of equals, the nearest to `expected`.
    pub(crate) fn settle(readings: &[Reading<'_>], expected: Layout) -> Self {
        let layouts = [Shape::Coordinates, Shape::Numbered, Shape::Moves].map(|shape| {
            let (rank, sample) = sample(readings, shape);
            // With an end left to convention, the mere mention of a cell could be a path.
            let allowed =
                Layout::possible(shape).filter(|it| rank < Rank::Mention || !(it.without_start || it.without_exit));
            best_layout(allowed.collect(), &sample, expected)
        });
        let pictures = readings.iter().map(|reading| {
            let pictures = reading.found.traces.iter().filter_map(|trace| match &trace.outline {
                Outline::Picture(picture) => Some(&**picture),
                _ => None,
            });
            (reading.found.maze, pictures.collect())
        });
        Self { layouts, marking: Marking::settle(pictures) }
    }

    pub(crate) fn layout(&self, shape: Shape) -> Layout {
        self.layouts.get(shape as usize).copied().unwrap_or_default()
    }

    /// Other ways to read the coordinates that make as much sense, as in a maze that is its own mirror image.
    pub(crate) fn rivals(&self, readings: &[Reading<'_>]) -> Vec<Self> {
        let (own, sample) = (self.layout(Shape::Coordinates), sample(readings, Shape::Coordinates).1);
        let support = Support::of(own, &sample);
        let rivals = Layout::possible(Shape::Coordinates)
            .filter(|&it| it != own && !sample.is_empty() && Support::of(it, &sample) == support);
        rivals.map(|rival| Self { layouts: [rival, self.layouts[1], self.layouts[2]], ..*self }).collect()
    }
}

/// Some of each output's best-ranked routes of this shape. Poor ranks count only if no output has better.
fn sample<'a>(readings: &'a [Reading<'a>], shape: Shape) -> (Rank, Vec<(&'a Maze, &'a Outline)>) {
    let down_to = |poorest: Rank| -> Vec<(&Maze, &Outline)> {
        let of_reading = |reading: &'a Reading<'a>| {
            let of_shape = || reading.found.traces.iter().filter(move |trace| trace.outline.shape() == shape);
            let best = of_shape().map(|trace| trace.place.rank).min().filter(|&rank| rank <= poorest);
            let traces = of_shape().filter(move |trace| Some(trace.place.rank) == best);
            traces.take(SAMPLE).map(|trace| (reading.found.maze, &trace.outline))
        };
        readings.iter().flat_map(of_reading).collect()
    };
    let mut samples = [Rank::Secondary, Rank::Working, Rank::Mention].into_iter().map(|rank| (rank, down_to(rank)));
    samples.find(|(_, sample)| !sample.is_empty()).unwrap_or((Rank::Mention, Vec::new()))
}

fn best_layout(mut layouts: Vec<Layout>, sample: &[(&Maze, &Outline)], expected: Layout) -> Layout {
    layouts.sort_by_key(|layout| layout.differences(expected));
    let mut best = (Support::of(layouts[0], sample), layouts[0]);
    for &layout in &layouts[1..] {
        if best.0.paths == sample.len() {
            break;
        }
        let support = Support::of(layout, sample);
        // Any route read backwards ends at the exit too, so one that fits so may be luck.
        let is_credible = !layout.keeps_directions || support.paths >= best.0.paths + 2;
        if support > best.0 && is_credible {
            best = (support, layout);
        }
    }
    best.1
}
