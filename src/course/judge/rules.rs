//! What counts as a right answer.

use serde::Deserialize;

use super::fixed_conventions::FixedConventions;
use super::task::Task;
use crate::course::answer::{LengthUnit, Wanted};
use crate::diagnostic::{Diagnostic, ErrorKind, option};
use crate::maze::{Maze, Moves, Order};

/// A task with its settings. A [`Task`] converts into the rules that accept the most.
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
    /// What becomes of a program that is never right.
    pub zeros: Zeros,
    pub(crate) conventions: FixedConventions,
}

impl From<Task> for Rules {
    fn from(task: Task) -> Self {
        Self {
            task,
            order: None,
            length_in: LengthUnit::Steps,
            zeros: Zeros::Review,
            conventions: FixedConventions::default(),
        }
    }
}

impl Rules {
    /// Answers are judged by four directions and equal steps, which would fail a student who is right by other rules.
    pub(crate) fn check_can_judge(self, maze: &Maze) -> Result<(), Diagnostic> {
        let cause = match (maze.rules().keys().first(), self.order) {
            (Some(key), _) => format!("answers can't be judged under {}", option(key)),
            (_, Some(order)) if !order.fits(Moves::Four) => {
                format!("answers can't be judged by the order {order}")
            }
            _ => return Ok(()),
        };
        let remedy = "grading knows only four directions with every step alike; `mazekit solve` gives the right answers";
        Err(Diagnostic::new(cause, remedy).of_kind(ErrorKind::InvalidOption))
    }

    pub(crate) fn wanted(self) -> Wanted {
        self.task.wanted(self.length_in)
    }
}

/// What becomes of a program that builds, but is right on no maze that has a path and has no known bug.
///
/// ```
/// let mut rules = mazekit::Rules::from(mazekit::Task::Any);
/// rules.zeros = mazekit::Zeros::Final;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Zeros {
    /// The teacher decides, since it may be right and expect other input or print in an unknown way.
    #[default]
    Review,
    /// Its verdicts stand.
    Final,
}
