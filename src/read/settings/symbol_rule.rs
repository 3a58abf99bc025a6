//! The settings that give a rule to the cells with some symbol, one by one.

use std::fmt;

use super::cell_cost::CellCost;
use super::fields::Settings;
use super::values::is_same_symbol;
use crate::diagnostic::option;

/// One such setting. It does nothing in a maze that lacks its symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SymbolRule {
    Cost(CellCost),
    OneWay,
    Collect(String),
}

impl SymbolRule {
    pub(crate) fn all(settings: &Settings) -> Vec<Self> {
        let costs = settings.cost.iter().cloned().map(Self::Cost);
        let one_way = (settings.one_way == Some(true)).then_some(Self::OneWay);
        costs
            .chain(one_way)
            .chain(settings.collect.iter().cloned().map(Self::Collect))
            .collect()
    }

    /// `settings` are those that it is one of.
    pub(in crate::read) fn applies_to(&self, symbol: &str, settings: &Settings) -> bool {
        match self {
            Self::Cost(cost) => cost.of(symbol).is_some(),
            Self::OneWay => settings.arrow(symbol).is_some(),
            Self::Collect(named) => is_same_symbol(named, symbol),
        }
    }

    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Cost(_) => "cost",
            Self::OneWay => "one_way",
            Self::Collect(_) => "collect",
        }
    }

    /// Its symbols, as a message names them.
    pub(crate) fn symbols(&self) -> String {
        match self {
            Self::Cost(CellCost::Digits) => "a digit".to_owned(),
            Self::OneWay => "^, >, v or <".to_owned(),
            Self::Cost(CellCost::Symbol(symbol, _)) | Self::Collect(symbol) => {
                format!("'{symbol}'")
            }
        }
    }
}

impl fmt::Display for SymbolRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", option(self.key()), self.symbols())
    }
}
