//! The `count` task.

use super::case::Case;
use super::definition::{Definition, Handout, Judgement};
use crate::course::answer::{AnswerKind, Search};
use crate::course::faulty::Bug;
use crate::course::judge::verdict::Verdict;
use crate::diagnostic::counted;
use crate::maze::Order;

const REQUEST: &str = "Print the number of paths from the start to the exit.";

pub(super) const DEFINITION: Definition = Definition {
    goal: "the number of paths",
    kind: AnswerKind::Count,
    search: Search::Any,
    bugs: &[Bug::NeverUnmarks, Bug::StopsAtFirst, Bug::LeavesExitMarked],
    judge: |cases, _| Judgement::each(cases, judge),
    handout: Handout {
        without_path: "If there is no path, print 0.",
        ..Handout::new(REQUEST, |maze| {
            format!("{}\n", maze.paths(Order::NESW).count())
        })
    },
};

fn judge(case: &Case<'_>) -> Verdict {
    case.judge_number(
        &case.key.count,
        format!("the maze has {}", counted(&case.key.count, "path")),
    )
}
