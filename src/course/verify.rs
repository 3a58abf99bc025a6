//! The `verify` pipeline: one maze and one answer.

use std::io;
use std::path::Path;

use bytesize::ByteSize;

use crate::course::assignment::Assignment;
use crate::course::encoding::encoding_of;
use crate::course::judge::{Attempt, Verdict, judge_single, uncountable};
use crate::diagnostic::Diagnostic;
use crate::read::files::LoadedMaze;
use crate::read::files::limited::{ReadError, read_file, read_stream};

/// One answer may be larger than a class's are, since it has the machine to itself.
const MIN_ANSWER_LIMIT: u64 = 512 << 20;

/// Judges the answer by the assignment's rules. Either path may be `-`, for standard input.
pub(crate) fn verify(
    maze: &Path,
    answer: &Path,
    assignment: &Assignment,
) -> Result<Verdict, Diagnostic> {
    let standard_input = Path::new("-");
    if maze == standard_input && answer == standard_input {
        return Err(Diagnostic::new(
            "the maze and the answer can't both be standard input",
            "save one to a file",
        ));
    }
    let loaded = LoadedMaze::open(maze, &assignment.mazes.settings)?;
    assignment
        .rules
        .check_can_judge(&loaded.reading.maze)
        .map_err(|refusal| refusal.in_file(maze))?;
    let limit = assignment.max_output.max(MIN_ANSWER_LIMIT);
    let read = if answer == standard_input {
        read_stream(io::stdin(), 0, limit)
    } else {
        read_file(answer, limit)
    };
    let bytes = match read {
        Ok(bytes) => bytes,
        Err(ReadError::Io(error)) => return Err(Diagnostic::io("read", answer, &error)),
        Err(ReadError::TooLarge) => {
            return Ok(Verdict::Review(format!(
                "the answer is larger than {}",
                ByteSize(limit)
            )));
        }
    };
    let attempt = Attempt::from_file("the answer", &bytes, encoding_of([&bytes[..]]));
    judge_single(&loaded.reading.maze, assignment.rules, attempt)
        .map_err(|stopped| uncountable(stopped).in_file(maze))
}
