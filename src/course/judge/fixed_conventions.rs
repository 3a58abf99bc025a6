//! The ways of writing a route that an assignment may insist on.

use serde::Deserialize;

use crate::course::answer::{Conventions, Notation, Route, Shape};

/// The conventions that an assignment insists on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FixedConventions {
    count_from: Option<Origin>,
    coordinates: Option<Axes>,
    direction: Option<Way>,
    ends: Option<Ends>,
    /// Unless `ends` says otherwise, a route names the exit and does not stop before its last cell.
    #[serde(skip)]
    pub(crate) must_arrive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
enum Origin {
    Zero,
    One,
}

impl TryFrom<i64> for Origin {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        match number {
            0 => Ok(Self::Zero),
            1 => Ok(Self::One),
            _ => Err("rows and columns are counted from 0 or from 1"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Axes {
    RowFirst,
    ColumnFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Way {
    StartToExit,
    ExitToStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ends {
    Both,
    StartOnly,
    ExitOnly,
    Neither,
}

impl FixedConventions {
    /// The notation with whatever is fixed put right.
    pub(crate) fn applied_to(self, mut notation: Notation) -> Notation {
        notation.from_one = self
            .count_from
            .map_or(notation.from_one, |origin| origin == Origin::One);
        notation.column_first = self
            .coordinates
            .map_or(notation.column_first, |axes| axes == Axes::ColumnFirst);
        notation.exit_first = self
            .direction
            .map_or(notation.exit_first, |way| way == Way::ExitToStart);
        if let Some(ends) = self.ends {
            notation.without_start = matches!(ends, Ends::ExitOnly | Ends::Neither);
            notation.without_exit = matches!(ends, Ends::StartOnly | Ends::Neither);
        } else if self.must_arrive {
            notation.without_start &= !notation.exit_first;
            notation.without_exit = false;
        }
        notation
    }

    /// How a route is written. A picture that keeps the letter of an end is taken to do as it is asked.
    pub(super) fn notation_of(self, route: &Route, conventions: &Conventions) -> Notation {
        let mut notation = conventions.notation(route.shape);
        if route.shape == Shape::Picture {
            let ([start, exit], asked) = (route.ends_left_out, self.applied_to(notation));
            notation.without_start = start.unwrap_or(asked.without_start);
            notation.without_exit = exit.unwrap_or(asked.without_exit);
        }
        notation
    }
}
