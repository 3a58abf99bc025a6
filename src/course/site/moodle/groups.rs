//! The worksheet's column of groups, which it has where groups hand in.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::course::pattern::pattern;
use crate::course::sheet::text_at;
use crate::course::site::gradebook::{Gradebook, header_row, letters};
use crate::course::submission::Student;

/// The group's column follows at least the identifier and the status.
const FIRST_GROUP_COLUMN: usize = 2;

/// The texts in one column with their rows, by their letters.
#[derive(Default)]
pub(super) struct Groups<'a>(HashMap<String, Vec<(&'a str, usize)>>);

impl<'a> Groups<'a> {
    /// From the column that names most of those who handed in. A department or an ID number may read like a group too.
    pub(super) fn find(gradebook: &'a Gradebook, students: &[Student]) -> Self {
        let columns = (FIRST_GROUP_COLUMN..gradebook.layout.identity_columns)
            .map(|at| (at, Self::at(gradebook, at)));
        let best = columns.max_by_key(|(at, groups)| {
            (
                groups.count_among(students),
                has_group_heading(gradebook, *at),
            )
        });
        best.map(|(_, groups)| groups).unwrap_or_default()
    }

    fn at(gradebook: &'a Gradebook, column: usize) -> Self {
        let mut groups = Self::default();
        for row in 0..gradebook.layout.students.len() {
            let text = text_at(gradebook.identity(row), column);
            if !text.is_empty() {
                groups.0.entry(letters(text)).or_default().push((text, row));
            }
        }
        groups
    }

    pub(super) fn count_among(&self, students: &[Student]) -> usize {
        students
            .iter()
            .filter(|student| !self.members(student).is_empty())
            .count()
    }

    /// The rows of the one group of this name. A download's names lack `_` and some punctuation.
    pub(super) fn members(&self, group: &Student) -> Vec<usize> {
        let mut alike = self
            .0
            .get(&letters(&group.listed_name))
            .cloned()
            .unwrap_or_default();
        let is_same = |text: &str| text.replace('_', " ") == group.listed_name;
        if alike.iter().any(|(text, _)| is_same(text)) {
            alike.retain(|(text, _)| is_same(text));
        }
        let is_one_group = alike.iter().all(|(text, _)| *text == alike[0].0);
        alike
            .iter()
            .map(|&(_, row)| row)
            .filter(|_| is_one_group)
            .collect()
    }
}

/// Whether the worksheet has such a column, going by its headings alone.
pub(super) fn lists_groups(gradebook: &Gradebook) -> bool {
    (0..gradebook.layout.identity_columns)
        .any(|at| has_group_heading(gradebook, at) && !Groups::at(gradebook, at).0.is_empty())
}

fn has_group_heading(gradebook: &Gradebook, column: usize) -> bool {
    static GROUP: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:gr[ouū]+p|groep|skupin|ryhm|rühm|csoport|nhóm|груп|ομάδ|קבוצ|مجموع|گروه|กลุ่ม|小组|群組|グループ|그룹)",
        )
    });
    header_row(&gradebook.sheet)
        .is_some_and(|header| GROUP.is_match(text_at(&gradebook.sheet.rows[header], column)))
}
