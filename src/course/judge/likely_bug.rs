//! The bugs whose faulty solvers give the answers that a student gave.

use std::sync::OnceLock;

use super::claim::by_shape;
use super::key::Key;
use super::print::{ClaimedPrint, Print};
use super::verdict::Verdict;
use crate::course::answer::{Claim, Point};
use crate::course::assignment::Rules;
use crate::course::faulty::{Bug, Faulty, Question, Reply};

/// Mazes larger than this are not worth running hundreds of solvers on.
const MAX_CELLS: usize = 100_000;

/// An answer, reduced to what tells it from another.
#[derive(Clone, Copy, PartialEq)]
enum Gist<P> {
    NoPath,
    Number(Option<usize>),
    Routes(P),
}

/// What each faulty solver answers on one maze and whether it fails there, found when first asked.
pub(super) struct Replies(Vec<Trial>);

struct Trial {
    solver: Faulty,
    gist: OnceLock<Option<Gist<Print>>>,
    fails: OnceLock<bool>,
}

impl Key<'_> {
    fn replies(&self, rules: Rules) -> &Replies {
        let unasked = |solver| Trial { solver, gist: OnceLock::new(), fails: OnceLock::new() };
        let solvers = || Faulty::every(rules.task).filter(|solver| solver.bug != Bug::SampleAnswer);
        self.replies.get_or_init(|| Replies(solvers().map(unasked).collect()))
    }

    /// Whether the solver of this index answers as the student did, or is right where the student is.
    fn agrees(&self, rules: Rules, index: usize, given: Gist<ClaimedPrint>, is_right: bool) -> Option<bool> {
        let Trial { solver, gist, fails } = &self.replies(rules).0[index];
        let question = Question { task: rules.task, unit: rules.length_in, maze: self.maze, sample: self.maze };
        if is_right {
            return Some(!fails.get_or_init(|| solver.fails(question)));
        }
        let gist = gist.get_or_init(|| {
            Some(match solver.reply(question)? {
                Reply::NoPath => Gist::NoPath,
                Reply::Number(number) => Gist::Number(Some(number)),
                Reply::Routes(routes) => Gist::Routes(Print::of(
                    self.maze,
                    routes.into_iter().map(|cells| cells.into_iter().map(Point::from).collect()),
                )),
            })
        });
        Some(match ((*gist)?, given) {
            (Gist::NoPath, Gist::NoPath) => true,
            (Gist::Number(its), Gist::Number(theirs)) => its == theirs,
            (Gist::Routes(its), Gist::Routes(theirs)) => its.matches(theirs),
            _ => false,
        })
    }
}

/// The bugs that explain every wrong answer, and would have spoilt no right one.
pub(super) fn likely_bugs<'a>(
    rules: Rules,
    answers: impl Iterator<Item = (&'a Key<'a>, &'a Claim, &'a Verdict)>,
) -> Vec<Bug> {
    let mut answers: Vec<_> = answers
        .filter(|(key, _, verdict)| {
            key.maze.bytes().len() <= MAX_CELLS && (verdict.is_correct() || verdict.mistake().is_some())
        })
        .collect();
    // Most solvers differ from the student on the smallest failed maze, and are run on no other.
    answers.sort_by_key(|(key, _, verdict)| (verdict.is_correct(), key.maze.bytes().len()));
    let Some((smallest, ..)) = answers.first().filter(|(.., verdict)| !verdict.is_correct()) else { return Vec::new() };
    let gist = |key: &Key<'_>, claim: &Claim| match claim {
        Claim::Number(figure, _) => Gist::Number(figure.digits.parse().ok()),
        Claim::Routes(routes) => {
            Gist::Routes(ClaimedPrint::of(key.maze, by_shape(routes).take(1).flatten().map(|it| &it.body)))
        }
        _ => Gist::NoPath,
    };
    let given: Vec<_> =
        answers.iter().map(|&(key, claim, verdict)| (key, gist(key, claim), verdict.is_correct())).collect();
    let mut bugs = Vec::new();
    for (index, Trial { solver, .. }) in smallest.replies(rules).0.iter().enumerate() {
        let mut agreements = given.iter().map(|&(key, gist, is_right)| key.agrees(rules, index, gist, is_right));
        if !bugs.contains(&solver.bug)
            && agreements.next() == Some(Some(true))
            && agreements.all(|it| it != Some(false))
        {
            bugs.push(solver.bug);
        }
    }
    // Without dead ends, the visiting order is just the path that a stack finds.
    if bugs.contains(&Bug::StackForShortest) {
        bugs.retain(|&bug| bug != Bug::VisitingOrder);
    }
    bugs.sort_unstable();
    bugs
}
