//! The `any` task.

use super::definition::{Definition, Judgement, coordinates};
use crate::course::answer::{Form, Search};
use crate::course::faulty::Bug;
use crate::maze::Order;

const GOAL: &str = "a path from the start to the exit";

pub(super) const DEFINITION: Definition = Definition {
    goal: GOAL,
    request: "Print any one path from the start to the exit.",
    other_answers: Some("or any other path"),
    form: Form::Route,
    search: Search::Any,
    bugs: &[Bug::VisitingOrder],
    solve: |maze| maze.first_path(Order::NESW).map(coordinates).unwrap_or_default(),
    judge: |cases, _| Judgement::each(cases, |case| case.judge_one_path(GOAL, |_, _| None)),
};
