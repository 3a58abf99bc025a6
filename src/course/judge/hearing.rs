//! One student's outputs judged together, since conventions and orders show only across mazes.

use super::attempt::{Attempt, Ending};
use super::claim::{Judge, by_shape};
use super::first::{likeliest_order, pushes_all_neighbours};
use super::key::Key;
use super::print::ClaimedPrint;
use super::route::sketch;
use super::verdict::{Fault, Verdict};
use crate::course::answer::{Body, Claim, Conventions, Layout, Reading, Shape, Task};
use crate::course::assignment::{Mistake, Rules};
use crate::maze::Order;

/// A claim on its way to a verdict.
pub(super) struct Answer<'a> {
    pub(super) key: &'a Key<'a>,
    pub(super) claim: Claim,
    pub(super) doubt: Option<&'static str>,
    ending: Ending,
}

impl<'a> Answer<'a> {
    fn first_route(&self) -> Option<(&'a Key<'a>, ClaimedPrint)> {
        let Claim::Routes(routes) = &self.claim else { return None };
        Some((self.key, ClaimedPrint::of(self.key.maze, [&routes[0].body])))
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape> {
        let routes = if let Claim::Routes(routes) = &self.claim { &routes[..] } else { &[] };
        by_shape(routes).map(|alike| alike[0].shape)
    }
}

/// The verdicts on the outputs alone, however the programs ended.
pub(super) struct Hearing<'a> {
    pub(super) conventions: Conventions,
    /// The order that [`Task::First`] is held to.
    pub(super) order: Order,
    pub(super) answers: Vec<Answer<'a>>,
    pub(super) verdicts: Vec<Verdict>,
}

impl<'a> Hearing<'a> {
    pub(super) fn new(keys: &'a [Key<'a>], rules: Rules, attempts: &[Attempt<'_>]) -> Self {
        let read = || -> Vec<Reading<'a>> {
            keys.iter()
                .zip(attempts)
                .map(|(key, attempt)| Reading::new(key.maze, rules.task, rules.length_in, attempt.text()))
                .collect()
        };
        let readings = read();
        let conventions = Conventions::settle(&readings, rules.conventions.applied_to(Layout::default()));
        let mut hearing = Self::with(conventions, readings, keys, rules, attempts);
        let is_other_path =
            |verdict: &Verdict| matches!(verdict.mistake(), Some(Mistake::NotFirst | Mistake::NotShortest));
        if !hearing.verdicts.iter().any(is_other_path)
            || !hearing.answers.iter().flat_map(Answer::shapes).any(|it| it == Shape::Coordinates)
        {
            return hearing;
        }
        for rival in conventions.rivals(&read()) {
            let layout = rival.layout(Shape::Coordinates);
            let other = Self::with(rival, read(), keys, rules, attempts);
            if rules.conventions.applied_to(layout) == layout && !other.verdicts.iter().any(is_other_path) {
                let reading = layout.describe(conventions.layout(Shape::Coordinates), Shape::Coordinates).join(" and ");
                for verdict in hearing.verdicts.iter_mut().filter(|verdict| is_other_path(verdict)) {
                    *verdict = Verdict::Review(format!("{}, unless the answer has {reading}", verdict.reason()));
                }
            }
        }
        hearing
    }

    fn with(
        conventions: Conventions,
        readings: Vec<Reading<'_>>,
        keys: &'a [Key<'a>],
        rules: Rules,
        attempts: &[Attempt<'_>],
    ) -> Self {
        let answers = keys.iter().zip(readings).zip(attempts).map(|((key, reading), attempt)| {
            let (claim, doubt) = reading.into_claim(&conventions);
            Answer { key, claim, doubt, ending: attempt.ending.clone() }
        });
        let mut answers: Vec<Answer<'a>> = answers.collect();
        hear_silence(&mut answers);
        let own_order = || likeliest_order(&answers.iter().filter_map(Answer::first_route).collect::<Vec<_>>());
        let order = if rules.task == Task::First { rules.order.unwrap_or_else(own_order) } else { Order::NESW };
        let verdict = |answer: &Answer<'_>| {
            Judge { key: answer.key, rules, order, conventions: &conventions }.verdict(&answer.claim)
        };
        let mut verdicts: Vec<Verdict> = answers.iter().map(verdict).collect();
        refuse_painted_floors(&answers, &mut verdicts);
        spare_other_searches(&answers, rules, &mut verdicts);
        Self { conventions, order, answers, verdicts }
    }
}

/// Takes a program's silence for "no path", if it has shown that it can print a path.
fn hear_silence(answers: &mut [Answer<'_>]) {
    let answered = answers.iter().filter(|it| matches!(it.claim, Claim::Routes(_) | Claim::Number(..)));
    let answered: Vec<Ending> = answered.map(|answer| answer.ending.clone()).collect();
    for answer in answers {
        // A path of a step or none is easily put in words that are not understood.
        let may_be_words = answer.doubt.is_some() || (answer.key.has_path() && answer.key.min_steps() <= 1);
        let is_silent = answer.claim == Claim::Blank || (answer.claim == Claim::Silent && !may_be_words);
        if is_silent && answer.ending.lets_silence_speak(&answered, answer.key.has_path()) {
            answer.claim = Claim::NoPath;
        }
    }
}

/// Marking all the floor of every maze earns nothing, even where a path happens to cover it.
fn refuse_painted_floors(answers: &[Answer<'_>], verdicts: &mut [Verdict]) {
    let painting = |answer: &Answer<'_>| {
        let Claim::Routes(routes) = &answer.claim else { return None };
        let maze = answer.key.maze;
        let floor = maze.open_count() - maze.exits().len() - usize::from(!maze.is_exit(maze.start()));
        Some(routes.iter().all(|route| matches!(&route.body, Body::Marks(marks) if marks.len() == floor)))
    };
    if answers.iter().any(|answer| painting(answer) == Some(false)) {
        return;
    }
    let painted = || answers.iter().zip(&*verdicts).filter(|(answer, _)| painting(answer).is_some());
    let is_exposed = painted().any(|(_, verdict)| verdict.mistake().is_some());
    let has_choice = painted().any(|(answer, _)| answer.key.min_steps() + 1 < answer.key.maze.open_count());
    for (answer, verdict) in answers.iter().zip(verdicts) {
        let Claim::Routes(routes) = &answer.claim else { continue };
        if is_exposed {
            let mistake = if answer.key.has_path() { Mistake::Revisit } else { Mistake::FalsePath };
            let fault = Fault::new(mistake, "every picture marks all of the floor, not the path alone");
            *verdict = Fault { merit: 0.0, sketch: sketch(&routes[0].body), ..fault }.into();
        } else if has_choice {
            *verdict = Verdict::Review("all of the floor is marked, which a path may do only by chance".to_owned());
        }
    }
}

/// A depth-first search that pushes all neighbours at once finds other paths, and may be what was taught.
fn spare_other_searches(answers: &[Answer<'_>], rules: Rules, verdicts: &mut [Verdict]) {
    let is_not_first = |verdict: &Verdict| verdict.mistake() == Some(Mistake::NotFirst);
    // Among as many other mistakes, a path that fits such a search does so by chance.
    let mistakes = verdicts.iter().filter_map(Verdict::mistake).count();
    if 2 * verdicts.iter().filter(|verdict| is_not_first(verdict)).count() <= mistakes {
        return;
    }
    let paths = answers.iter().zip(&*verdicts).filter(|(_, verdict)| verdict.is_correct() || is_not_first(verdict));
    let paths: Vec<_> = paths.filter_map(|(answer, _)| answer.first_route()).collect();
    if pushes_all_neighbours(&paths, rules.order) {
        let reason = "this is the path of a search that pushes all neighbours at once, not of one that tries a direction at a time";
        for verdict in verdicts.iter_mut().filter(|verdict| is_not_first(verdict)) {
            *verdict = Verdict::Review(reason.to_owned());
        }
    }
}
