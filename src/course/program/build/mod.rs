//! Turns a plan into jobs for the sandbox, with a built-in language's tools or the assignment's own commands.

mod custom;
mod executor;

pub(super) use executor::{Build, BuildFolder, Context, Executor};
