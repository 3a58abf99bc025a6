//! Verdicts, likely bugs and scores.
//!
//! An answer is judged against the maze, never against a model answer. Whatever can't be read with
//! certainty, and any failure of mazekit's own, becomes [`Verdict::Review`] and never a zero.

mod attempt;
mod claim;
mod every_path;
mod first;
mod hearing;
mod key;
mod likely_bug;
mod print;
mod route;
mod score;
mod shortest;
mod student;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use attempt::{Attempt, Ending};
pub(crate) use key::Key;
pub use score::{Grade, MazeResult};
pub(crate) use student::judge_student;
pub(crate) use verdict::Sketch;
pub use verdict::{Fault, Verdict};

use crate::budget::Budget;
use crate::course::assignment::Rules;
use crate::maze::Maze;

/// Judges one answer, as a student printed it, against the maze.
///
/// ```
/// use mazekit::{Maze, Mistake, Task, judge};
///
/// let maze: Maze = "S..\n.#.\n..E".parse()?;
/// assert!(judge(&maze, Task::Shortest, "RRDD").is_correct());
/// assert!(judge(&maze, Task::Count, "Found 2 paths in 3 ms").is_correct());
///
/// let verdict = judge(&maze, Task::Any, "(0,0) (0,1) (1,1) (2,1) (2,2)");
/// assert_eq!(verdict.mistake(), Some(Mistake::ThroughWall));
/// assert_eq!(verdict.to_string(), "wrong through-wall: step 2, from (0,1) to (1,1), goes into a wall");
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
pub fn judge(maze: &Maze, rules: impl Into<Rules>, answer: &str) -> Verdict {
    judge_attempt(maze, rules.into(), &Budget::default(), Attempt::written(answer.into()))
}

/// Judges one attempt on its own.
pub(crate) fn judge_attempt(maze: &Maze, rules: Rules, budget: &Budget, attempt: Attempt<'_>) -> Verdict {
    match Key::new(maze, rules, budget) {
        Ok(key) => judge_student(&[key], rules, vec![attempt]).mazes.swap_remove(0).verdict,
        Err(stopped) => Verdict::Review(format!("mazekit could not count this maze's paths: {stopped}")),
    }
}
