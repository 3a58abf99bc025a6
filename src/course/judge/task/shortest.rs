//! The `shortest` task, and the step at which a longer path loses its chance.

use super::case::Case;
use super::definition::{Definition, Judgement, coordinates};
use crate::course::answer::{Body, FitBudget, Form, Notation, Search, fitting_paths};
use crate::course::faulty::Bug;
use crate::course::judge::key::AnswerKey;
use crate::course::judge::mistake::Mistake;
use crate::course::judge::route::{WrittenStep, illustration};
use crate::course::judge::verdict::{Fault, Verdict};
use crate::diagnostic::counted;
use crate::maze::Order;

pub(super) const DEFINITION: Definition = Definition {
    goal: "a shortest path",
    request: "Print a path with the fewest steps from the start to the exit.",
    other_answers: Some("or any other path that is as short"),
    form: Form::Route,
    search: Search::Shortest,
    bugs: &[Bug::StackForShortest, Bug::VisitingOrder],
    solve: |maze| maze.shortest_path(Order::NESW).map(coordinates).unwrap_or_default(),
    judge: |cases, _| Judgement::each(cases, judge),
};

fn judge(case: &Case<'_>) -> Verdict {
    let right = format!("a shortest path, of {}", counted(case.key.min_steps(), "step"));
    case.judge_one_path(&right, |body, notation| detour(case.key, body, notation))
}

/// The fault in a path that is longer than a shortest.
fn detour(key: &AnswerKey<'_>, body: &Body, notation: Notation) -> Option<Fault> {
    if body.step_count() <= key.min_steps().max(1) {
        return None;
    }
    let reason = format!("this route has {} steps, but a shortest path has {}", body.step_count(), key.min_steps());
    let walk = match body {
        Body::Walk(walk) => Some(walk.clone()),
        Body::Marks(marks) => fitting_paths(key.maze, marks, 1, &mut FitBudget::default()).and_then(|mut it| it.pop()),
    };
    let walk = walk.unwrap_or_default();
    let mut fault = match (1..walk.len()).find(|&step| key.distance(walk[step]) >= key.distance(walk[step - 1])) {
        Some(step) => {
            let what = if notation.exit_first { "ends the detour" } else { "begins the detour" };
            let fault = WrittenStep::new(&walk, step, notation).fault(Mistake::NotShortest, what);
            Fault { reason: format!("{reason}; {}", fault.reason), ..fault }
        }
        None => Fault { illustration: illustration(body), ..Fault::new(Mistake::NotShortest, reason) },
    };
    fault.illustration.missed = key.shortest_path();
    Some(fault)
}
