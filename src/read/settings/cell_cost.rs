//! The setting that gives cells their costs.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use super::values::{InvalidSetting, is_same_symbol};

/// With this, no path's cost overflows.
pub(in crate::read) const MAX_COST: u32 = 1_000_000_000;
const EXPECTED: InvalidSetting = InvalidSetting(
    "SYMBOL=N with a whole number from 0 to 1000000000, as in ~=5, or the word digits",
);

/// What it costs to step onto some cells. Any other costs 1.
///
/// ```
/// use mazekit::{CellCost, Maze, Order, Settings};
///
/// assert_eq!("~=5".parse(), Ok(CellCost::Symbol("~".into(), 5)));
/// let maze = Maze::parse("S9E\n121", &Settings { cost: vec![CellCost::Digits], ..Settings::default() })?;
/// let path = maze.shortest_path(Order::NESW).unwrap();
/// assert_eq!((path.moves(), maze.cost_of(&path).to_string()), ("DRRU".into(), "5".into()));
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellCost {
    /// A cell that is a digit, or a longer number, costs that much.
    Digits,
    /// A cell with this symbol costs so much. It outranks `Digits`.
    Symbol(String, u32),
}

impl CellCost {
    /// What it says that a symbol costs. A number that is too large to be a cost gives `u32::MAX`.
    pub(in crate::read) fn of(&self, symbol: &str) -> Option<u32> {
        match self {
            Self::Symbol(named, cost) => is_same_symbol(named, symbol).then_some(*cost),
            Self::Digits => {
                let is_number =
                    !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_digit());
                is_number.then(|| symbol.parse().unwrap_or(u32::MAX))
            }
        }
    }
}

impl FromStr for CellCost {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        if text == "digits" {
            return Ok(Self::Digits);
        }
        let (symbol, cost) = text
            .rsplit_once('=')
            .filter(|(symbol, _)| !symbol.is_empty())
            .ok_or(EXPECTED)?;
        let cost = cost
            .trim()
            .parse()
            .ok()
            .filter(|&cost| cost <= MAX_COST)
            .ok_or(EXPECTED)?;
        // A space may be the symbol, or only stand beside it.
        Ok(Self::Symbol(
            if symbol.trim().is_empty() {
                " "
            } else {
                symbol.trim()
            }
            .to_owned(),
            cost,
        ))
    }
}

/// The key `cost`: a table such as `{ "~" = 5 }`, or what the flag takes, or a list of that.
pub(in crate::read) struct CostKey(pub(in crate::read) Vec<CellCost>);

impl<'de> Deserialize<'de> for CostKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let like_the_flag = |value: toml::Value| value.as_str().ok_or(EXPECTED)?.parse();
        let entry = |(symbol, cost): (String, toml::Value)| match cost {
            toml::Value::Boolean(true) if symbol == "digits" => Ok(CellCost::Digits),
            toml::Value::Integer(cost) => format!("{symbol}={cost}").parse(),
            _ => Err(InvalidSetting(
                "a whole number for each symbol, as in { \"~\" = 5 }, or digits = true",
            )),
        };
        let costs: Result<Vec<CellCost>, InvalidSetting> =
            match toml::Value::deserialize(deserializer)? {
                toml::Value::Table(table) => table.into_iter().map(entry).collect(),
                toml::Value::Array(values) => values.into_iter().map(like_the_flag).collect(),
                value => like_the_flag(value).map(|cost| vec![cost]),
            };
        costs.map(Self).map_err(de::Error::custom)
    }
}
