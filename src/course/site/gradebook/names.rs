//! Finding a student's row by name, however the name is written.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// A name's lower-case words.
fn words(name: &str) -> Vec<String> {
    let lower: String = name.nfkc().flat_map(char::to_lowercase).collect();
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// A name without case, spaces or punctuation: `A, Student` is `astudent`.
pub(crate) fn letters(name: &str) -> String {
    words(name).concat()
}

/// The second form is the same whichever part of the name comes first.
fn forms(name: &str) -> [String; 2] {
    let mut words = words(name);
    let in_order = words.concat();
    words.sort_unstable();
    [in_order, words.join(" ")]
}

/// For each form of a name, the row that has it, or `None` if several do.
#[derive(Default)]
pub(super) struct NameIndex(HashMap<String, Option<usize>>);

impl NameIndex {
    pub(super) fn add(&mut self, name: &str, row: usize) {
        for form in forms(name).into_iter().filter(|form| !form.is_empty()) {
            let known = self.0.entry(form).or_insert(Some(row));
            *known = known.filter(|&other| other == row);
        }
    }

    /// The one row that has this name in any form: `Li Wei` may be `Li, Wei` or `Wei, Li`.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let rows = forms(name)
            .into_iter()
            .filter_map(|form| self.0.get(&form).copied());
        rows.reduce(|row, other| row.filter(|_| row == other))?
    }
}
