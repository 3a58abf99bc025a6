//! The `shortest` task, and the step at which a longer path loses its chance.

use super::case::Case;
use super::definition::{Definition, Handout, Judgement, coordinates};
use crate::course::answer::{AnswerKind, Body, FitBudget, Notation, Search, fitting_paths};
use crate::course::faulty::Bug;
use crate::course::judge::key::AnswerKey;
use crate::course::judge::verdict::Mistake;
use crate::course::judge::verdict::route_fault::{WrittenStep, illustration};
use crate::course::judge::verdict::{Fault, Verdict};
use crate::diagnostic::counted;
use crate::maze::Order;

const REQUEST: &str = "Print a path with the fewest steps from the start to the exit.";

pub(super) const DEFINITION: Definition = Definition {
    goal: "a shortest path",
    kind: AnswerKind::Route,
    search: Search::Shortest,
    bugs: &[Bug::StackForShortest, Bug::VisitingOrder],
    judge: |cases, _| Judgement::each(cases, judge),
    handout: Handout {
        other_answers: Some("or any other path that is as short"),
        ..Handout::new(REQUEST, |maze| {
            maze.shortest_path(Order::NESW)
                .map(coordinates)
                .unwrap_or_default()
        })
    },
};

fn judge(case: &Case<'_>) -> Verdict {
    let right = format!(
        "a shortest path, of {}",
        counted(case.key.min_steps(), "step")
    );
    case.judge_one_path(&right, |body, notation| detour(case.key, body, notation))
}

/// The fault in a path that is longer than a shortest.
fn detour(key: &AnswerKey<'_>, body: &Body, notation: Notation) -> Option<Fault> {
    if body.step_count() <= key.min_steps().max(1) {
        return None;
    }
    let reason = format!(
        "this route has {} steps, but a shortest path has {}",
        body.step_count(),
        key.min_steps()
    );
    let walk = match body {
        Body::Walk(walk) => Some(walk.clone()),
        Body::Marks(marks) => {
            fitting_paths(key.maze, marks, 1, &mut FitBudget::default()).and_then(|mut it| it.pop())
        }
    };
    let walk = walk.unwrap_or_default();
    let mut fault = match (1..walk.len())
        .find(|&step| key.distance(walk[step]) >= key.distance(walk[step - 1]))
    {
        Some(step) => {
            let what = if notation.exit_first {
                "ends the detour"
            } else {
                "begins the detour"
            };
            let fault = WrittenStep::new(&walk, step, notation).fault(Mistake::NotShortest, what);
            Fault {
                reason: format!("{reason}; {}", fault.reason),
                ..fault
            }
        }
        None => Fault {
            illustration: illustration(body),
            ..Fault::new(Mistake::NotShortest, reason)
        },
    };
    fault.illustration.missed = key.shortest_path();
    Some(fault)
}
