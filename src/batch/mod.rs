//! Solving or checking many maze files, on rayon, with progress as a callback.
//!
//! The [`scheduler`] shares the machine among the files, [`solve`] and [`check`] say what to do with
//! each, and a [`job`] lists and counts one maze's paths.

mod check;
pub(crate) mod idle_rules;
pub(crate) mod job;
mod progress;
pub(crate) mod routers;
mod scheduler;
mod solve;

pub use check::{CheckReport, CheckedMaze, Findings, check_batch};
pub use job::{InvalidMaxPaths, MaxPaths, Method};
pub use progress::Progress;
pub use solve::{SolveOptions, Summary, solve_batch};
