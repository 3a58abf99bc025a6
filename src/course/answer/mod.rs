//! From what a student printed to what the student claims.
//!
//! Reading knows the maze, to tell an echo of it from an answer, but never the right answer, so
//! printing several candidates gains nothing. It has three steps:
//!
//! 1. [`Reading::new`] finds the grids, coordinate lists, moves, numbers and "no path" in one
//!    output, and ranks them by the words that introduce them.
//! 2. [`Conventions::settle`] decides, over all of a student's outputs, how they are to be read.
//! 3. [`Reading::into_claim`] gives one claim, or says why there is none.

mod claim;
mod convention;
mod coordinates;
mod cue;
mod denial;
mod fit;
mod grid;
mod heading;
mod item;
mod misreading;
mod moves;
mod numbers;
mod picture;
mod reading;
mod table;
mod task;
mod text;
mod token;
mod walk;

pub(crate) use claim::{Body, Claim, Route};
pub(crate) use convention::{Conventions, Layout};
pub(crate) use fit::{Misfit, fitting_paths, misfit};
pub(crate) use numbers::Figure;
pub(crate) use reading::{Reading, Shape};
pub use task::{LengthUnit, Task};
pub(crate) use text::pattern;
pub(crate) use walk::{Misstep, Point, first_misstep};
