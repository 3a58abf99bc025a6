//! What counts as a right answer.

use serde::Deserialize;

use crate::course::answer::{Layout, LengthUnit, Task};
use crate::maze::Order;

/// A task with its particulars. A [`Task`] converts into the rules that accept the most.
///
/// ```
/// use mazekit::{Maze, Order, Rules, Task, judge};
///
/// let maze: Maze = "S..\n.#.\n..E".parse()?;
/// let mut rules = Rules::from(Task::First);
/// rules.order = Some(Order::NESW);
/// assert!(judge(&maze, rules, "RRDD").is_correct());
/// assert!(!judge(&maze, rules, "DDRR").is_correct());
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// What is asked for.
    pub task: Task,
    /// The order for [`Task::First`]. Without one, each student may keep to an order of their own.
    pub order: Option<Order>,
    /// What [`Task::Length`] counts.
    pub length_in: LengthUnit,
    pub(crate) conventions: FixedConventions,
}

impl From<Task> for Rules {
    fn from(task: Task) -> Self {
        Self { task, order: None, length_in: LengthUnit::Steps, conventions: FixedConventions::default() }
    }
}

/// The conventions that an assignment insists on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FixedConventions {
    count_from: Option<Origin>,
    coordinates: Option<Axes>,
    direction: Option<Way>,
    ends: Option<Ends>,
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
    /// The layout with whatever is fixed put right.
    pub(crate) fn applied_to(self, mut layout: Layout) -> Layout {
        layout.from_one = self.count_from.map_or(layout.from_one, |origin| origin == Origin::One);
        layout.column_first = self.coordinates.map_or(layout.column_first, |axes| axes == Axes::ColumnFirst);
        layout.exit_first = self.direction.map_or(layout.exit_first, |way| way == Way::ExitToStart);
        if let Some(ends) = self.ends {
            layout.without_start = matches!(ends, Ends::ExitOnly | Ends::Neither);
            layout.without_exit = matches!(ends, Ends::StartOnly | Ends::Neither);
        }
        layout
    }
}
