//! The `count` task.

use super::case::Case;
use super::definition::{Definition, Judgement};
use crate::course::answer::{Form, Search};
use crate::course::faulty::Bug;
use crate::course::judge::verdict::Verdict;
use crate::diagnostic::counted;
use crate::maze::Order;

pub(super) const DEFINITION: Definition = Definition {
    goal: "the number of paths",
    request: "Print the number of paths from the start to the exit.",
    other_answers: None,
    form: Form::Count,
    search: Search::Any,
    bugs: &[Bug::NeverUnmarks, Bug::StopsAtFirst, Bug::LeavesExitMarked],
    solve: |maze| format!("{}\n", maze.paths(Order::NESW).count()),
    judge: |cases, _| Judgement::each(cases, judge),
};

fn judge(case: &Case<'_>) -> Verdict {
    case.judge_number(&case.key.count, format!("the maze has {}", counted(&case.key.count, "path")))
}
