//! How scores and verdicts are put in every report.

use crate::course::assignment::points_text;
use crate::course::judge::Verdict;

/// Points, or nothing while they are undecided.
pub(super) fn optional_points(points: Option<f64>) -> String {
    points.map(points_text).unwrap_or_default()
}

/// The style sheet's class for a verdict.
pub(super) fn tone(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Correct(_) => "good",
        Verdict::Review(_) => "warn",
        Verdict::Missing(_) => "plain",
        _ => "bad",
    }
}

/// A clause as a sentence.
pub(crate) fn sentence(clause: &str) -> String {
    let mut chars = clause.chars();
    let first_word = clause.split(' ').next().unwrap_or_default();
    // A file's name keeps its case.
    let first = chars.next().map(|first| {
        if first_word.contains(['.', '/']) {
            first
        } else {
            first.to_ascii_uppercase()
        }
    });
    first
        .into_iter()
        .chain(chars)
        .chain((!clause.contains('\n')).then_some('.'))
        .collect()
}
