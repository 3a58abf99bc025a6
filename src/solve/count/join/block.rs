//! One task of a join, as blocks of words that go through the [`Operator`] together.

use super::index::Row;
use super::key::{Key, Splitter, Word};
use super::numbering::Numbering;
use super::operator::{Column, Operator};
use super::table::Place;
use crate::budget::Stopped;

/// The sums of this many words fill the vector registers of AVX2.
pub(super) const WORDS: usize = 6;
/// The target of a sum that has no terms.
pub(super) const NO_ROW: u32 = u32::MAX;

/// The groups of a block share each fetch of a factor from memory.
const GROUPS_PER_BLOCK: usize = 6;

/// Some groups of words of one class, with that class's columns.
pub(super) struct Block<'a> {
    pub(super) operator: &'a Operator,
    pub(super) columns: &'a [Column],
    pub(super) shape_count: usize,
    /// The keys of the task's result so far.
    pub(super) keys: &'a [Key],
    groups: &'a [Group],
    places: &'a [[Place; WORDS]],
    targets: &'a [[u32; WORDS]],
}

/// The work on a group. For each column and word: add up `places[term.shape][word]` times `term.factor`
/// over the column's terms, and add that to row `targets[column][word]` of the task's result.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a> {
    pub(super) word_count: usize,
    pub(super) places: &'a [[Place; WORDS]],
    pub(super) targets: &'a [[u32; WORDS]],
}

impl Block<'_> {
    #[inline(always)]
    pub(super) fn groups(&self) -> impl ExactSizeIterator<Item = Sums<'_>> {
        self.groups.iter().enumerate().map(|(number, group)| Sums {
            word_count: group.word_count,
            places: &self.places[group.start..][..self.shape_count],
            targets: &self.targets[number * self.columns.len()..][..self.columns.len()],
        })
    }

    /// Each word, as its group and its place there.
    pub(super) fn words(&self) -> impl Iterator<Item = (Sums<'_>, usize)> {
        self.groups()
            .flat_map(|group| (0..group.word_count).map(move |word| (group, word)))
    }
}

/// Some words of one class.
struct Group {
    class: usize,
    words: [Word; WORDS],
    word_count: usize,
    /// Where its rows begin in [`Blocks::places`].
    start: usize,
}

/// A thread's buffers, kept from task to task.
#[derive(Default)]
pub(super) struct Blocks {
    words: Numbering,
    /// For each of `words`, where its group's rows begin, and its place in the group.
    word_places: Vec<(u32, u32)>,
    groups: Vec<Group>,
    /// Each class's group that has room for another word.
    unfilled: Vec<Option<usize>>,
    places: Vec<[Place; WORDS]>,
    /// The wide side's halves of the joined keys.
    halves: Numbering,
    /// The result's row for each wide half and narrow half.
    rows: Vec<u32>,
    keys: Vec<Key>,
    /// For one group: the wide half that each word becomes with each of the class's brackets, and its start in `rows`.
    group_halves: Vec<[(Key, usize); WORDS]>,
    /// For one group: a bit for each word that has a row of each shape.
    present: Vec<u8>,
    targets: Vec<[u32; WORDS]>,
}

impl Blocks {
    /// Visits the blocks of some wide rows, and returns the keys of their result.
    pub(super) fn visit<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Row>,
        splitter: Splitter,
        operator: &Operator,
        mut visit: impl FnMut(&Block<'_>) -> Result<(), Stopped>,
    ) -> Result<&[Key], Stopped> {
        self.group(rows, splitter, operator);
        self.halves.clear();
        self.rows.clear();
        self.keys.clear();
        let mut all = std::mem::take(&mut self.groups);
        all.sort_unstable_by_key(|group| (group.class, group.start));
        for groups in all
            .chunk_by(|a, b| a.class == b.class)
            .flat_map(|class| class.chunks(GROUPS_PER_BLOCK))
        {
            self.targets.clear();
            groups
                .iter()
                .for_each(|group| self.find_targets(group, operator));
            let class = &operator.classes[groups[0].class];
            visit(&Block {
                operator,
                columns: &operator.columns[class.columns.clone()],
                shape_count: class.shape_count,
                keys: &self.keys,
                groups,
                places: &self.places,
                targets: &self.targets,
            })?;
        }
        self.groups = all;
        Ok(&self.keys)
    }

    fn group<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Row>,
        splitter: Splitter,
        operator: &Operator,
    ) {
        self.words.clear();
        self.word_places.clear();
        self.groups.clear();
        self.places.clear();
        self.unfilled.clear();
        self.unfilled.resize(operator.classes.len(), None);
        rows.for_each(|row| {
            let (class, shape) = operator.place_of(splitter.shape_key(row.turned));
            let word = self.words.number(splitter.word_key(row.turned));
            if word == self.word_places.len() {
                self.add_word(splitter.word(row.turned), class as usize, operator);
            }
            let (start, place) = self.word_places[word];
            self.places[(start + shape) as usize][place as usize] = row.place;
        });
    }

    fn add_word(&mut self, word: Word, class: usize, operator: &Operator) {
        let number = *self.unfilled[class].get_or_insert(self.groups.len());
        if number == self.groups.len() {
            let start = self.places.len();
            self.groups.push(Group {
                class,
                words: Default::default(),
                word_count: 0,
                start,
            });
            self.places.resize(
                start + operator.classes[class].shape_count,
                [Place::NONE; WORDS],
            );
        }
        let group = &mut self.groups[number];
        self.word_places
            .push((group.start as u32, group.word_count as u32));
        group.words[group.word_count] = word;
        group.word_count += 1;
        if group.word_count == WORDS {
            self.unfilled[class] = None;
        }
    }

    fn find_targets(&mut self, group: &Group, operator: &Operator) {
        let (class, narrow_halves) = (&operator.classes[group.class], operator.halves.keys());
        self.group_halves.clear();
        for &brackets in &operator.brackets[class.brackets.clone()] {
            let mut halves = [(0, 0); WORDS];
            for (half, word) in halves.iter_mut().zip(&group.words[..group.word_count]) {
                let key = word.with(brackets);
                *half = (key, self.halves.number(key) * narrow_halves.len());
            }
            self.group_halves.push(halves);
        }
        self.rows
            .resize(self.halves.keys().len() * narrow_halves.len(), NO_ROW);

        let mask = |places: &[Place; WORDS]| {
            places.iter().rev().fold(0, |mask, place| {
                mask << 1 | u8::from(place.part != Place::NONE.part)
            })
        };
        self.present.clear();
        self.present.extend(
            self.places[group.start..][..class.shape_count]
                .iter()
                .map(mask),
        );
        let all_words = (1 << group.word_count) - 1;
        for column in &operator.columns[class.columns.clone()] {
            let mut present = 0;
            for term in operator.terms(column) {
                present |= self.present[term.shape as usize];
                if present == all_words {
                    break;
                }
            }
            let mut targets = [NO_ROW; WORDS];
            for (word, &(half, start)) in self.group_halves[column.brackets as usize]
                .iter()
                .enumerate()
            {
                if present >> word & 1 == 1 {
                    let row = &mut self.rows[start + column.half as usize];
                    if *row == NO_ROW {
                        *row = self.keys.len() as u32;
                        self.keys.push(half | narrow_halves[column.half as usize]);
                    }
                    targets[word] = *row;
                }
            }
            self.targets.push(targets);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.places[..])
            + size_of_val(&self.rows[..])
            + size_of_val(&self.keys[..])
            + self.words.bytes()
    }
}
