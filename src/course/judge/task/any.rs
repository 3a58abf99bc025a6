//! The `any` task.

use super::definition::{Definition, Handout, Judgement, coordinates};
use crate::course::answer::{AnswerKind, Search};
use crate::course::faulty::Bug;
use crate::maze::Order;

const GOAL: &str = "a path from the start to the exit";
const REQUEST: &str = "Print any one path from the start to the exit.";

pub(super) const DEFINITION: Definition = Definition {
    goal: GOAL,
    kind: AnswerKind::Route,
    search: Search::Any,
    bugs: &[Bug::VisitingOrder],
    judge: |cases, _| Judgement::each(cases, |case| case.judge_one_path(GOAL, |_, _| None)),
    handout: Handout {
        other_answers: Some("or any other path"),
        ..Handout::new(REQUEST, |maze| {
            maze.first_path(Order::NESW)
                .map(coordinates)
                .unwrap_or_default()
        })
    },
};
