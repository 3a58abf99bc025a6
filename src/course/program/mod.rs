//! From a student's files to the outcomes of their program's runs.
//!
//! Whatever may be the machine's or mazekit's fault comes back as a doubt, never as a failure of
//! the student's, and is never kept.

mod allowance;
mod custom;
mod doubt;
mod find;
mod kept;
mod language;
mod rules;
mod runner;
pub(crate) mod sandbox;
mod source;
mod toolchain;
mod workshop;

pub(crate) use custom::Commands;
pub(crate) use doubt::Run;
pub(crate) use rules::Rules;
pub(crate) use runner::{Runner, Trial, Unrunnable};
pub(crate) use source::{Source, looks_like_code, sources};
