//! A least cost as someone wrote it down, which may be rounded.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use crate::maze::Cost;

/// Published costs were added up from a square root of 2 with few digits.
const SUMMING_ERROR: f64 = 1e-7;
/// A cost without decimals may have been rounded to six digits, as C prints it.
const SIX_DIGITS: f64 = 5e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExpectedCost {
    value: f64,
    decimals: usize,
}

impl ExpectedCost {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let value = text
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite() && *value >= 0.0)?;
        Some(Self {
            value,
            decimals: text
                .split_once('.')
                .map_or(0, |(_, decimals)| decimals.len().min(12)),
        })
    }

    /// Whether a cost is this one, to as many digits as were given.
    pub(crate) fn matches(self, cost: Cost) -> bool {
        let error = match self.decimals {
            _ if cost.diagonal == 0 => 0.0,
            0 => SIX_DIGITS * self.value,
            decimals => 0.1f64.powi(decimals as i32) + SUMMING_ERROR * self.value,
        };
        (cost.to_f64() - self.value).abs() <= error
    }

    pub(crate) fn is_zero(self) -> bool {
        self.value == 0.0
    }
}

impl fmt::Display for ExpectedCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", self.decimals, self.value)
    }
}

impl<'de> Deserialize<'de> for ExpectedCost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&f64::deserialize(deserializer)?.to_string())
            .ok_or_else(|| de::Error::custom("expected a cost of 0 or more"))
    }
}
