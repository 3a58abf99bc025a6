//! The `verify` pipeline: one maze and one answer.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytesize::ByteSize;

use crate::budget::Budget;
use crate::course::assignment::Assignment;
use crate::course::encoding::encoding_of;
use crate::course::judge::{Attempt, Verdict, judge_attempt};
use crate::diagnostic::Diagnostic;
use crate::read::files::load_one;

/// One answer may be larger than a class's are, since it has the machine to itself.
const MIN_ANSWER_LIMIT: u64 = 512 << 20;

/// Judges the answer by the assignment's rules. Either path may be `-`, for standard input.
pub(crate) fn verify(maze: &Path, answer: &Path, assignment: &Assignment) -> Result<Verdict, Diagnostic> {
    let standard_input = Path::new("-");
    if maze == standard_input && answer == standard_input {
        return Err(Diagnostic::new("the maze and the answer can't both be standard input", "save one to a file"));
    }
    let loaded = load_one(maze, &assignment.mazes.settings)?;
    let limit = assignment.max_output.max(MIN_ANSWER_LIMIT);
    let mut bytes = Vec::new();
    let size = match answer == standard_input {
        true => io::stdin().take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
        false => File::open(answer).and_then(|file| match file.metadata()?.len() {
            size if size > limit => Ok(size),
            _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
        }),
    };
    if size.map_err(|error| Diagnostic::io("read", answer, &error))? > limit {
        return Ok(Verdict::Review(format!("the answer is larger than {}", ByteSize(limit))));
    }
    Ok(judge_attempt(
        &loaded.reading.maze,
        assignment.rules,
        &Budget::default(),
        Attempt::from_file("the answer", &bytes, encoding_of([&bytes[..]])),
    ))
}
