//! Pairs of numbers gathered into lists.
//!
//! A neighbouring cell continues a list unless a new heading stands between. Any other cell
//! continues it only if it is printed just like the rest, so that a jump stays a mistake while
//! `Start: (0,0)` stays out of the path.

use twox_hash::XxHash3_64;

use super::cue::Cues;
use super::heading::Rank;
use super::item::{Item, Pair};
use super::reading::{Found, Outline, Place, TOO_NARROW, Trace};
use super::walk::{Point, mostly_joined};
use crate::maze::{Direction, Maze};

/// What stands between two pairs.
#[derive(Clone, Copy, Default)]
struct Gap {
    cues: Cues,
    /// A hash of the words on the later pair's line, 0 if there are none.
    lead: u64,
    lead_cues: Cues,
    has_number: bool,
    /// There are words or numbers on lines between the two.
    has_text_line: bool,
    line_ends: usize,
    /// The earlier pair ended a label, as in `from (0,0) to (2,2):`.
    closes_label: bool,
}

struct List {
    place: Place,
    points: Vec<Point>,
    thirds: Vec<i32>,
    bare: bool,
    /// The gap before the last pair.
    last_gap: Gap,
    last_rank: Rank,
    on_last_line: usize,
    /// Every pair so far has words before it.
    in_sentence: bool,
    /// So far it is one line, under a label that does not speak of a path.
    is_aside: bool,
}

#[derive(Default)]
pub(super) struct Coordinates {
    list: Option<List>,
    gap: Gap,
}

impl Coordinates {
    pub(super) fn feed(&mut self, item: Item<'_>, place: impl Fn() -> Place, found: &mut Found<'_>) {
        match item {
            Item::Word(word, cues) => {
                self.gap.cues |= cues;
                self.gap.lead_cues |= cues;
                self.gap.lead = XxHash3_64::oneshot_with_seed(self.gap.lead, word.as_bytes());
            }
            Item::Mark(':') if self.gap.line_ends == 0 && self.gap.lead == 0 => self.gap.closes_label = true,
            Item::Number(_) => self.gap.has_number = true,
            Item::LineEnd => {
                self.gap.has_text_line |= self.gap.line_ends > 0 && (self.gap.lead != 0 || self.gap.has_number);
                self.gap = Gap {
                    lead: 0,
                    has_number: false,
                    lead_cues: Cues::empty(),
                    line_ends: self.gap.line_ends + 1,
                    ..self.gap
                };
            }
            Item::Pair(pair) => self.add(pair, place(), found),
            Item::Prompt | Item::Break => self.finish(found),
            _ => {}
        }
    }

    fn add(&mut self, pair: Pair, place: Place, found: &mut Found<'_>) {
        let gap = std::mem::take(&mut self.gap);
        let repeats_edge = self.list.as_ref().is_some_and(|list| list.ends_with_edge_to(pair.point, gap));
        if !repeats_edge && !self.list.as_ref().is_some_and(|list| list.goes_on(pair, gap, place.rank)) {
            self.finish(found);
        }
        let list = self.list.get_or_insert_with(|| List {
            place,
            points: Vec::new(),
            thirds: Vec::new(),
            bare: pair.bare,
            last_gap: gap,
            last_rank: place.rank,
            on_last_line: 0,
            in_sentence: true,
            is_aside: gap.lead != 0 && !place.called_path,
        });
        list.is_aside &= list.points.is_empty() || gap.line_ends == 0;
        if !repeats_edge {
            list.points.push(pair.point);
            list.thirds.extend(pair.third);
        }
        list.on_last_line = if gap.line_ends > 0 { 1 } else { list.on_last_line + 1 };
        list.in_sentence &= gap.lead != 0;
        (list.last_gap, list.last_rank) = (gap, place.rank);
    }

    fn finish(&mut self, found: &mut Found<'_>) {
        let Some(List { mut place, mut points, thirds, bare, in_sentence, .. }) = self.list.take() else { return };
        let counts_up = points.array_windows().all(|[from, to]| from.row.checked_add(1) == Some(to.row));
        if thirds.len() == points.len() && counts_up && !points.array_windows().all(|[from, to]| from.touches(*to)) {
            // The first of three fields is the number of the step.
            points = points.iter().zip(thirds).map(|(point, third)| Point::new(point.col, third)).collect();
        }
        if bare && found.maze.cols() == 2 && points.len().is_multiple_of(found.maze.rows()) {
            found.doubt = Some(TOO_NARROW);
        }
        let echoed = echo_length(found.maze, &points);
        if points.len() == 2 && echoed == 2 && points[0].cell() == found.maze.start() && !bare && !in_sentence {
            found.doubt = Some("the start and the exit side by side may be an echo, or a route that jumps");
        }
        points.drain(..echoed);
        if points.len() == 1 || (points.len() == 2 && in_sentence) {
            place.rank = place.rank.max(Rank::Mention);
        }
        if bare && !mostly_joined(&points) && place.rank < Rank::Working {
            found.unread_rows += points.len();
        } else if !points.is_empty() {
            found.add(Trace { place, outline: Outline::Coordinates(points) });
        }
    }
}

impl List {
    fn last(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// Whether a line such as `(0,0) -> (0,1)` is followed by one that begins `(0,1)`.
    fn ends_with_edge_to(&self, point: Point, gap: Gap) -> bool {
        let is_edge = self.on_last_line == 2 && self.points.last_chunk().is_some_and(|[from, to]| from.touches(*to));
        is_edge
            && (gap.lead != 0 || !self.in_sentence)
            && gap.line_ends == 1
            && point == self.last()
            && !gap.cues.contains(Cues::PATH)
    }

    fn goes_on(&self, pair: Pair, gap: Gap, rank: Rank) -> bool {
        let (is_near, new_line) = (self.last().touches(pair.point), gap.line_ends > 0);
        let was_labelled = self.last_gap.lead != 0;
        if pair.bare != self.bare || (gap.closes_label && was_labelled && !new_line) {
            return false;
        }
        if was_labelled && gap.lead == self.last_gap.lead && !gap.has_text_line && (self.on_last_line == 1 || !new_line)
        {
            return is_near || !gap.cues.contains(Cues::PATH);
        }
        if gap.lead != 0 || gap.has_text_line {
            let is_new_block =
                gap.has_text_line && (gap.lead == 0 || gap.lead != self.last_gap.lead || self.on_last_line > 1);
            return is_near && !is_new_block && !gap.cues.contains(Cues::PATH) && rank == self.last_rank;
        }
        if new_line && was_labelled && self.on_last_line == 1 && !self.last_gap.lead_cues.contains(Cues::PATH) {
            let is_heading = self.points.len() == 1 && !self.last_gap.lead_cues.contains(Cues::END);
            return is_near && is_heading && self.place.rank < Rank::Working;
        }
        let begins_again = new_line && self.on_last_line > 1 && pair.point == self.points[0];
        let after_sentence = new_line && self.in_sentence && self.points.len() > 1;
        let is_apart = gap.line_ends > 1 || (new_line && self.is_aside);
        !begins_again && !after_sentence && (is_near || !is_apart)
    }
}

/// How many of the first points repeat the input: the size, the walls, then the start and the exit.
/// A table of the four directions counts too.
fn echo_length(maze: &Maze, points: &[Point]) -> usize {
    let offsets = Direction::ALL.map(|direction| Point::default().toward(direction));
    if points.get(..offsets.len()).is_some_and(|head| offsets.iter().all(|offset| head.contains(offset))) {
        return offsets.len();
    }
    let (rows, cols) = (maze.rows() as i32, maze.cols() as i32);
    let is_size = |point| point == Point::new(rows, cols) || point == Point::new(cols, rows);
    let size = usize::from(is_size(points[0]) && points.get(1).is_some_and(|next| !next.touches(points[0])));
    let is_wall = |point: &&Point| maze.contains(point.cell()) && !maze.is_open(point.cell());
    let walls = size + points[size..].iter().take_while(is_wall).count();
    match points[walls..] {
        [] if !mostly_joined(points) => walls,
        [start, exit, ..] if start.cell() == maze.start() && maze.is_exit(exit.cell()) && !start.touches(exit) => {
            walls + 2
        }
        _ => size,
    }
}
