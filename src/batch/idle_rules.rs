//! Rules that were asked for by flag, and that no maze has a symbol for.
//!
//! Some mazes of a batch may lack the symbol. If all do, it was mistyped.

use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, ErrorKind, option};
use crate::read::settings::SymbolRule;
use crate::read::{Reading, Settings};

pub(crate) struct IdleRules {
    asked: Vec<SymbolRule>,
    /// Those that were idle in every maze so far; `None` before the first.
    idle: Mutex<Option<Vec<SymbolRule>>>,
}

impl IdleRules {
    pub(crate) fn new(flags: &Settings) -> Self {
        Self {
            asked: SymbolRule::all(flags),
            idle: Mutex::default(),
        }
    }

    pub(crate) fn note(&self, reading: &Reading) {
        if !self.asked.is_empty() {
            let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            idle.get_or_insert_with(|| self.asked.clone())
                .retain(|rule| reading.idle_rules.contains(rule));
        }
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(rule) = idle.iter().flatten().next() else {
            return Ok(());
        };
        let cause = format!(
            "{} would have no effect, as no open cell has {}",
            option(rule.key()),
            rule.symbols()
        );
        Err(Diagnostic::new(cause, "check the symbols, or leave it out")
            .of_kind(ErrorKind::InvalidOption))
    }
}
