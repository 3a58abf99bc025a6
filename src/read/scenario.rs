//! A Moving AI scenario: `version 1`, and then a line for each query.
//!
//! ```text
//! bucket  map  width  height  start x  start y  goal x  goal y  least cost
//! ```

use super::expected_cost::ExpectedCost;
use super::text::split_lines;
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;

/// With more bad lines, the file as a whole is at fault.
const MAX_FAULTS: usize = 100;
const FIELDS: &str =
    "a bucket, a map, its width and height, x and y of the start and of the goal, and a cost";

#[derive(Clone, Debug)]
pub(super) struct QueryLine {
    /// Where the line begins in the text.
    pub(super) offset: usize,
    /// Rows and columns.
    pub(super) size: (usize, usize),
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) cost: ExpectedCost,
}

/// A query with the name of its map, or what is wrong with its line.
type Line<'a> = Result<(&'a str, QueryLine), Diagnostic>;

pub(super) fn queries(text: &str) -> Result<Vec<Line<'_>>, Diagnostic> {
    let mut lines = split_lines(text)
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .peekable();
    lines.next_if(|line| line.starts_with("version"));
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let not_a_query = |line| {
        Diagnostic::new("this line is no query", format!("give {FIELDS}")).at(text, offset(line))
    };
    let mut faults = Vec::new();
    let mut queries = Vec::new();
    for line in lines {
        queries.push(query(line, offset(line)).ok_or_else(|| not_a_query(line)));
        faults.extend(
            queries
                .last()
                .and_then(|query| query.as_ref().err().cloned()),
        );
        if faults.len() > MAX_FAULTS {
            break;
        }
    }
    match faults.first() {
        Some(first) if faults.len() > MAX_FAULTS || faults.len() == queries.len() => {
            Err(first.clone())
        }
        None if queries.is_empty() => Err(Diagnostic::new(
            "the scenario has no query",
            format!("add a line with {FIELDS}"),
        )),
        _ => Ok(queries),
    }
}

fn query(line: &str, offset: usize) -> Option<(&str, QueryLine)> {
    // The map's name may have spaces, so the numbers are taken from the end.
    let (_bucket, mut rest) = line.split_once(char::is_whitespace)?;
    let mut last_word = || {
        let word;
        (rest, word) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        Some(word)
    };
    let cost = ExpectedCost::parse(last_word()?)?;
    let mut pair = || Some((last_word()?.parse().ok()?, last_word()?.parse().ok()?));
    let [goal, start] = [pair()?, pair()?].map(|(y, x)| Cell::new(y, x));
    let size = pair()?;
    Some((
        rest.trim(),
        QueryLine {
            offset,
            size,
            start,
            goal,
            cost,
        },
    ))
    .filter(|(map, _)| !map.is_empty())
}
