//! From a student's outputs to verdicts and likely bugs.
//!
//! An answer is judged against the maze, never against a model answer. Whatever can't be read with
//! certainty, and any failure of mazekit's own, becomes [`Verdict::Review`] and never a zero.
//!
//! [`outputs`] reads all of a student's outputs and hands the claims to the [`task`]'s judge.
//! [`second_reading`] tries other readings before any point is lost. [`student`] then weighs how each
//! run ended, and names the likely bug.

mod alone;
mod attempt;
mod conventions;
mod fingerprint;
mod key;
mod likely_bug;
mod mistake;
mod outputs;
mod route;
mod rules;
mod second_reading;
mod silence;
mod student;
mod task;
#[cfg(test)]
mod tests;
mod totals;
mod verdict;

pub use alone::judge;
#[cfg(feature = "cli")]
pub(crate) use alone::judge_alone;
pub(crate) use attempt::{Attempt, Ending};
pub(crate) use conventions::FixedConventions;
pub(crate) use key::{AnswerKey, uncountable};
pub use mistake::Mistake;
pub use rules::{Rules, Zeros};
pub(crate) use student::{JudgedMaze, JudgedStudent, judge_student};
pub use task::Task;
pub(crate) use verdict::Illustration;
pub use verdict::{Fault, Verdict};
