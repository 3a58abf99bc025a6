//! The narrow table of a join, as a linear map on the wide one.
//!
//! A wide row is a [word](super::key::Word) on the outer edges and a [`Shape`] on the seam. Which narrow rows
//! it goes with, and what becomes of its strands, depends on the shape alone. So that is worked out
//! once, as a sparse matrix for each [class](Shape::class), and serves thousands of words.

use std::ops::Range;

use super::factors::{Factors, Meeting};
use super::index::Row;
use super::key::{Key, Shape, Sides};
use super::model::MIN_EDGES_FOR_SUMS;
use super::numbering::Numbering;
use super::tracker::Tracker;
use crate::budget::Stopped;

/// One product in a column's sum.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    /// The wide row's shape, counted within its class.
    pub(super) shape: u32,
    /// One of [`Operator::factors`].
    pub(super) factor: u32,
}

/// The terms that lead from any word of a class to one joined key.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// What the word's strands become: a place among the class's brackets.
    pub(super) brackets: u32,
    /// The narrow side's half of the joined key: a place in [`Operator::halves`].
    pub(super) half: u32,
    first_term: usize,
    pub(super) term_count: u32,
}

pub(super) struct Class {
    pub(super) shape_count: usize,
    pub(super) brackets: Range<usize>,
    pub(super) columns: Range<usize>,
}

#[derive(Default)]
pub(super) struct Operator {
    pub(super) classes: Vec<Class>,
    pub(super) brackets: Vec<Key>,
    pub(super) columns: Vec<Column>,
    pub(super) halves: Numbering,
    pub(super) factors: Factors,
    terms: Vec<Term>,
    shapes: Numbering,
    /// The class of each of `shapes`, and its place within it.
    shape_places: Vec<(u32, u32)>,
    buffers: Buffers,
    bytes_taken: usize,
}

/// What building needs, kept so that small joins do not allocate.
#[derive(Default)]
struct Buffers {
    /// Each wide shape's class, itself and its number.
    wide: Vec<(u32, Shape, usize)>,
    /// For one wide shape: the brackets that it gets in each meeting with a narrow group.
    meetings: Vec<(Key, Meeting)>,
    alike: Vec<Meeting>,
    brackets: Numbering,
    columns: Numbering,
    /// A class's terms with their columns.
    unsorted: Vec<(u32, Term)>,
}

impl Operator {
    #[inline(always)]
    pub(super) fn terms(&self, column: &Column) -> &[Term] {
        &self.terms[column.first_term..][..column.term_count as usize]
    }

    /// The terms of some columns that follow each other.
    #[inline(always)]
    pub(super) fn terms_of_all(&self, columns: &[Column]) -> &[Term] {
        let (Some(first), Some(last)) = (columns.first(), columns.last()) else {
            return &[];
        };
        &self.terms[first.first_term..last.first_term + last.term_count as usize]
    }

    /// The class of a wide shape, and its place within it.
    #[inline]
    pub(super) fn place_of(&self, shape_key: Key) -> (u32, u32) {
        self.shape_places[self.shapes.known(shape_key)]
    }

    /// Makes this the map that some narrow rows give for some wide shapes.
    pub(super) fn rebuild<'a>(
        &mut self,
        sides: Sides,
        shape_keys: impl Iterator<Item = Key>,
        narrow_rows: impl Iterator<Item = &'a Row>,
        tracker: &Tracker<'_>,
    ) -> Result<(), Stopped> {
        self.classes.clear();
        self.brackets.clear();
        self.columns.clear();
        self.halves.clear();
        self.terms.clear();
        self.factors.reset(narrow_rows, sides.narrow);

        self.shapes.clear();
        shape_keys.for_each(|key| _ = self.shapes.number(key));
        self.shape_places.resize(self.shapes.keys().len(), (0, 0));
        let mut wide = std::mem::take(&mut self.buffers.wide);
        wide.clear();
        let shapes = self.shapes.keys().iter().map(|&key| sides.wide.shape(key));
        wide.extend(
            shapes
                .enumerate()
                .map(|(number, shape)| (shape.class(), shape, number)),
        );
        wide.sort_unstable();
        for class in wide.chunk_by(|a, b| a.0 == b.0) {
            self.add_class(sides, class, tracker)?;
        }
        self.buffers.wide = wide;
        self.account(tracker)
    }

    fn add_class(
        &mut self,
        sides: Sides,
        shapes: &[(u32, Shape, usize)],
        tracker: &Tracker<'_>,
    ) -> Result<(), Stopped> {
        let first_column = self.columns.len();
        self.buffers.brackets.clear();
        self.buffers.columns.clear();
        self.buffers.unsorted.clear();
        for (place, &(_, shape, number)) in (0..).zip(shapes) {
            self.shape_places[number] = (self.classes.len() as u32, place);
            self.add_terms(sides, shape, place, first_column);
            if place % 64 == 63 {
                self.account(tracker)?;
            }
        }
        // A counting sort by column.
        let columns = &mut self.columns[first_column..];
        let mut term_count = self.terms.len();
        for column in columns.iter_mut() {
            column.first_term = term_count;
            term_count += std::mem::take(&mut column.term_count) as usize;
        }
        self.terms.resize(term_count, Term::default());
        for &(column, term) in &self.buffers.unsorted {
            let column = &mut columns[column as usize];
            self.terms[column.first_term + column.term_count as usize] = term;
            column.term_count += 1;
        }
        let first_brackets = self.brackets.len();
        self.brackets.extend(self.buffers.brackets.keys());
        self.classes.push(Class {
            shape_count: shapes.len(),
            brackets: first_brackets..self.brackets.len(),
            columns: first_column..self.columns.len(),
        });
        Ok(())
    }

    /// Pairs a wide shape with each narrow row that uses the same edges of the seam and closes no loop.
    fn add_terms(&mut self, sides: Sides, shape: Shape, place: u32, first_column: usize) {
        let Buffers {
            meetings,
            alike,
            brackets,
            columns,
            unsorted,
            ..
        } = &mut self.buffers;
        let (wiring, groups) = (sides.wide.wiring(shape), &self.factors.groups);
        let from = groups.partition_point(|group| group.shape.used() < shape.used());
        let partners = groups[from..]
            .iter()
            .take_while(|group| group.shape.used() == shape.used());
        meetings.clear();
        for (number, group) in (from as u32..).zip(partners) {
            let both = sides.meet([shape, group.shape], [&wiring, &group.wiring]);
            meetings.extend(both.map(|[own, others]| (own, (number, others))));
        }
        let mut add_term = |own: Key, (half, factor): (Key, u32)| {
            let column = columns.number(half | sides.wide.in_joined_key(own));
            if first_column + column == self.columns.len() {
                let (brackets, half) =
                    (brackets.number(own) as u32, self.halves.number(half) as u32);
                self.columns.push(Column {
                    brackets,
                    half,
                    first_term: 0,
                    term_count: 0,
                });
            }
            self.columns[first_column + column].term_count += 1;
            unsorted.push((
                column as u32,
                Term {
                    shape: place,
                    factor,
                },
            ));
        };
        if sides.wide.outer_edges() < MIN_EDGES_FOR_SUMS {
            for &(own, meeting) in &*meetings {
                self.factors
                    .separate(meeting)
                    .for_each(|half| add_term(own, half));
            }
            return;
        }
        meetings.sort_unstable();
        for meetings in meetings.chunk_by(|a, b| a.0 == b.0) {
            alike.clear();
            alike.extend(meetings.iter().map(|meeting| meeting.1));
            self.factors
                .summed(alike)
                .iter()
                .for_each(|&half| add_term(meetings[0].0, half));
        }
    }

    pub(super) fn bytes_taken(&self) -> usize {
        self.bytes_taken
    }

    /// Charges for what it has grown by, and then looks at the clock.
    fn account(&mut self, tracker: &Tracker<'_>) -> Result<(), Stopped> {
        let Buffers {
            wide,
            columns,
            unsorted,
            ..
        } = &self.buffers;
        let bytes = size_of_val(&self.terms[..])
            + size_of_val(&self.columns[..])
            + size_of_val(&unsorted[..])
            + self.factors.bytes()
            + size_of_val(&wide[..])
            + self.shapes.bytes()
            + columns.bytes();
        tracker.grow(&mut self.bytes_taken, bytes)?;
        if unsorted.len() > 1000 {
            tracker.meter.check()
        } else {
            Ok(())
        }
    }
}
