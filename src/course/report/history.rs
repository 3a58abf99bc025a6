//! The scores of the last run, so that a regrade can say whose changed.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::optional_points;
use crate::course::judge::Grade;

pub(crate) const HISTORY_FILE: &str = ".scores.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct History {
    format: u32,
    /// As printed, so that a change too small to see is none.
    scores: BTreeMap<String, String>,
}

/// A score that differs from the last run's.
///
/// See [`grade_class`](crate::grade_class) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreChange {
    /// The student's name.
    pub student: String,
    /// The score as in `grades.csv`, `review`, or `absent`.
    pub before: String,
    /// Likewise.
    pub after: String,
}

fn scores(grades: &[Grade]) -> BTreeMap<String, String> {
    let shown =
        |grade: &Grade| if grade.score.is_some() { optional_points(grade.score) } else { grade.status().to_owned() };
    grades.iter().map(|grade| (grade.student.clone(), shown(grade))).collect()
}

pub(crate) fn record(grades: &[Grade]) -> Vec<u8> {
    serde_json::to_vec(&History { format: FORMAT, scores: scores(grades) }).expect("text and numbers are valid JSON")
}

/// The changes since the last run into this folder; `None` if there was none that this version can read.
pub(crate) fn changes(out: &Path, grades: &[Grade]) -> Option<Vec<ScoreChange>> {
    let history: History = serde_json::from_slice(&std::fs::read(out.join(HISTORY_FILE)).ok()?).ok()?;
    let (before, after) = ((history.format == FORMAT).then_some(history.scores)?, scores(grades));
    let gone = before.keys().filter(|student| !after.contains_key(*student));
    let change = |student: &String| {
        let [before, after] =
            [&before, &after].map(|scores| scores.get(student).map_or("absent", String::as_str).to_owned());
        (before != after).then(|| ScoreChange { student: student.clone(), before, after })
    };
    Some(grades.iter().map(|grade| &grade.student).chain(gone).filter_map(change).collect())
}
