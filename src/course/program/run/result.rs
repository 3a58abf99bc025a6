//! One run of a program: what it is given, and what came of it.

use serde::{Deserialize, Serialize};

use crate::course::program::sandbox::Outcome;

/// One maze as a program gets it.
#[derive(Hash)]
pub(crate) struct Input {
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_hidden: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum RunResult {
    Finished(Outcome),
    /// It failed, for this reason that may not be the student's. What it printed before may be right.
    Doubted(String, Outcome),
    /// There is no whole output to judge, for this reason.
    Unusable(String, Option<Outcome>),
}

impl RunResult {
    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Finished(outcome) | Self::Doubted(_, outcome) => Some(outcome),
            Self::Unusable(_, outcome) => outcome.as_ref(),
        }
    }
}
