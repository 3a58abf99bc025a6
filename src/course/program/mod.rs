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
mod messages;
mod rules;
mod run;
mod runner;
pub(crate) mod sandbox;
mod source;
mod toolchain;
mod wants;
mod workshop;

pub(crate) use custom::Commands;
pub(crate) use doubt::of_refusal;
pub(crate) use language::Language;
pub(crate) use messages::quoted;
pub(crate) use rules::Rules;
pub(crate) use run::{Input, Run};
pub(crate) use runner::{Runner, Started, Trial, Unrunnable};
pub(crate) use source::{Source, from_one_author, looks_like_code, sources};
