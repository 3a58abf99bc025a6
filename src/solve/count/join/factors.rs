//! What the wide rows of a join are multiplied by: the narrow rows, and sums of them.
//!
//! Several narrow rows often take a wide row to the same joined key. Adding them up first
//! saves a product for each of them on every wide word.

use std::ops::Range;

use hashbrown::HashMap;

use super::index::Row;
use super::key::{Key, Shape, Splitter, Wiring, Word};
use super::table::Place;

/// The narrow rows that have one shape.
pub(super) struct Group {
    pub(super) shape: Shape,
    pub(super) wiring: Wiring,
    rows: Range<usize>,
}

/// A group, and the brackets that its strands get from a wide shape.
pub(super) type Meeting = (u32, Key);

#[derive(Default)]
pub(super) struct Factors {
    /// In order of shape.
    pub(super) groups: Vec<Group>,
    rows: Vec<(Shape, Word, Place)>,
    /// The rows of each factor in turn, and where each factor's end. The first factors are the single rows.
    places: Vec<Place>,
    ends: Vec<u32>,
    /// The halves of joined keys, each with its factor, and which of them each list of meetings gives.
    halves: Vec<(Key, u32)>,
    known: HashMap<Box<[Meeting]>, Range<usize>>,
    /// The factor that is the sum of some rows.
    sums: HashMap<Box<[u32]>, u32>,
    unsorted: Vec<(Key, u32)>,
}

impl Factors {
    /// Starts again, with a factor for each row.
    pub(super) fn reset<'a>(&mut self, rows: impl Iterator<Item = &'a Row>, splitter: Splitter) {
        self.groups.clear();
        self.rows.clear();
        self.places.clear();
        self.ends.clear();
        self.halves.clear();
        self.known.clear();
        self.sums.clear();
        self.rows.extend(rows.map(|row| {
            (
                splitter.shape(row.turned),
                splitter.word(row.turned),
                row.place,
            )
        }));
        self.rows
            .sort_unstable_by_key(|&(shape, word, _)| (shape, word));
        for rows in self.rows.chunk_by(|a, b| a.0 == b.0) {
            let (shape, start) = (rows[0].0, self.places.len());
            self.groups.push(Group {
                shape,
                wiring: splitter.wiring(shape),
                rows: start..start + rows.len(),
            });
            self.places.extend(rows.iter().map(|row| row.2));
        }
        self.ends.extend(1..=self.places.len() as u32);
    }

    /// The narrow side's half of the joined key for each row of a meeting, with the row's factor.
    pub(super) fn separate(&self, (group, brackets): Meeting) -> impl Iterator<Item = (Key, u32)> {
        self.groups[group as usize]
            .rows
            .clone()
            .map(move |row| (self.rows[row].1.with(brackets), row as u32))
    }

    /// The same for several meetings, with one factor for all rows that give one half.
    pub(super) fn summed(&mut self, meetings: &[Meeting]) -> &[(Key, u32)] {
        if let Some(known) = self.known.get(meetings) {
            return &self.halves[known.clone()];
        }
        let (mut unsorted, mut rows) = (std::mem::take(&mut self.unsorted), Vec::new());
        unsorted.clear();
        unsorted.extend(meetings.iter().flat_map(|&meeting| self.separate(meeting)));
        unsorted.sort_unstable();
        let start = self.halves.len();
        for alike in unsorted.chunk_by(|a, b| a.0 == b.0) {
            rows.clear();
            rows.extend(alike.iter().map(|row| row.1));
            let factor = self.sum_of(&rows);
            self.halves.push((alike[0].0, factor));
        }
        self.unsorted = unsorted;
        self.known.insert(meetings.into(), start..self.halves.len());
        &self.halves[start..]
    }

    fn sum_of(&mut self, rows: &[u32]) -> u32 {
        if let &[only] = rows {
            return only;
        } else if let Some(&known) = self.sums.get(rows) {
            return known;
        }
        self.places
            .extend(rows.iter().map(|&row| self.rows[row as usize].2));
        self.ends.push(self.places.len() as u32);
        self.sums.insert(rows.into(), self.ends.len() as u32 - 1);
        self.ends.len() as u32 - 1
    }

    pub(super) fn count(&self) -> usize {
        self.ends.len()
    }

    /// The rows that a factor is the sum of.
    #[inline]
    pub(super) fn rows(&self, factor: usize) -> &[Place] {
        let start = factor.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.places[start as usize..self.ends[factor] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.groups[..])
            + size_of_val(&self.rows[..])
            + size_of_val(&self.places[..])
            + size_of_val(&self.ends[..])
            + size_of_val(&self.halves[..])
            + 3 * (self.known.allocation_size() + self.sums.allocation_size())
    }
}
