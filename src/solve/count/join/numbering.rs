//! Numbers for keys, in the order that they are first seen.

use hashbrown::HashMap;

use super::key::Key;

#[derive(Default)]
pub(super) struct Numbering {
    numbers: HashMap<Key, u32>,
    keys: Vec<Key>,
}

impl Numbering {
    #[inline]
    pub(super) fn number(&mut self, key: Key) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        }) as usize
    }

    /// The number of a key that has one.
    #[inline]
    pub(super) fn known(&self, key: Key) -> usize {
        self.numbers[&key] as usize
    }

    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.keys.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        self.numbers.allocation_size() + size_of::<Key>() * self.keys.capacity()
    }
}
