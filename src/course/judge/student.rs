//! One student's final verdicts, with their likely bugs and conventions.

use super::attempt::{Attempt, Ending, repeat_each_other};
use super::hearing::Hearing;
use super::key::Key;
use super::likely_bug::likely_bugs;
use super::verdict::Verdict;
use crate::course::answer::{Claim, Layout, Task};
use crate::course::assignment::Rules;
use crate::course::faulty::Bug;

const EXCERPT_BYTES: usize = 16 << 10;
const SAME_OUTPUT: &str =
    "the program prints the same whatever the maze, so it does not seem to read the maze that it is given";

/// A student's verdicts, before points.
pub(crate) struct Judged {
    pub(crate) mazes: Vec<JudgedMaze>,
    pub(crate) bugs: Vec<Bug>,
    /// How the answers were read, where that is not mazekit's own way.
    pub(crate) conventions: Vec<String>,
    /// What the assignment asks for instead of some of those.
    pub(crate) breaches: Vec<&'static str>,
}

pub(crate) struct JudgedMaze {
    pub(crate) verdict: Verdict,
    pub(crate) run_ms: Option<f64>,
    pub(crate) breaches_format: bool,
    /// The beginning of an output that needs review.
    pub(crate) excerpt: String,
}

/// Judges an attempt at each maze.
pub(crate) fn judge_student(keys: &[Key<'_>], rules: Rules, attempts: Vec<Attempt<'_>>) -> Judged {
    let Hearing { conventions, order, answers, verdicts } = Hearing::new(keys, rules, &attempts);
    // Where every maze has the same answer, a right program repeats itself too.
    let repeats_itself = !verdicts.iter().all(Verdict::is_correct) && repeat_each_other(&attempts);
    let mut bugs = likely_bugs(rules, answers.iter().zip(&verdicts).map(|(it, verdict)| (it.key, &it.claim, verdict)));
    // A search that never finds anything repeats itself too, and has copied no sample.
    if repeats_itself && verdicts.iter().any(Verdict::is_correct) && answers[0].claim != Claim::NoPath {
        bugs.push(Bug::SampleAnswer);
    }

    let mut judged = Judged { mazes: Vec::new(), bugs, conventions: Vec::new(), breaches: Vec::new() };
    for ((answer, verdict), Attempt { output, ending, run_ms }) in answers.into_iter().zip(verdicts).zip(attempts) {
        let mut breaches_format = false;
        for shape in answer.shapes() {
            let layout = conventions.layout(shape);
            let breaches = rules.conventions.applied_to(layout).describe(layout, shape);
            breaches_format |= !breaches.is_empty();
            add_new(&mut judged.breaches, breaches);
            add_new(&mut judged.conventions, layout.describe(Layout::default(), shape).into_iter().map(str::to_owned));
        }
        let on_output = match (answer.doubt, verdict) {
            (Some(doubt), Verdict::Wrong(fault)) => Verdict::Review(format!("{doubt}; as read, {}", fault.reason)),
            (Some(doubt), _) if answer.claim == Claim::Silent => Verdict::Review(doubt.to_owned()),
            (_, verdict) => verdict,
        };
        let verdict = match repeats_itself && ending != Ending::Written {
            true => Verdict::Review(SAME_OUTPUT.to_owned()),
            false => ending.weigh(&answer.claim, on_output),
        };
        let excerpt = if verdict.needs_review() { excerpt(&output) } else { String::new() };
        judged.mazes.push(JudgedMaze { verdict, run_ms, breaches_format, excerpt });
    }
    if rules.task == Task::First && rules.order.is_none() && judged.mazes.iter().any(|maze| maze.verdict.is_correct()) {
        judged.conventions.push(format!("directions tried in the order {order}"));
    }
    judged
}

fn excerpt(output: &str) -> String {
    match output.split_at(output.floor_char_boundary(EXCERPT_BYTES)) {
        (whole, "") => whole.to_owned(),
        (beginning, rest) => format!("{beginning}\n[and {} more bytes]\n", rest.len()),
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
