//! Whether a claim is true of the maze.

use super::every_path::judge_listing;
use super::first::departure;
use super::key::Key;
use super::print::{ClaimedPrint, Print};
use super::route::{fault_in, points_of, step_count};
use super::shortest::detour;
use super::verdict::{Fault, Verdict};
use crate::course::answer::{Body, Claim, Conventions, Figure, Route, Task};
use crate::course::assignment::{Mistake, Rules};
use crate::diagnostic::counted;
use crate::maze::Order;

/// What comes of taking a path of one step for a mention of the ends, or the reverse.
const ONE_STEP_SLIPS: [Mistake; 3] = [Mistake::MissingPaths, Mistake::DuplicatePath, Mistake::WrongEnd];

/// The judge of one student's claim on one maze.
pub(super) struct Judge<'a> {
    pub(super) key: &'a Key<'a>,
    pub(super) rules: Rules,
    /// The order that [`Task::First`] is held to.
    pub(super) order: Order,
    pub(super) conventions: &'a Conventions,
}

/// The routes of each shape, which the reader keeps together.
pub(super) fn by_shape(routes: &[Route]) -> impl Iterator<Item = &[Route]> {
    routes.chunk_by(|a, b| a.shape == b.shape)
}

impl Judge<'_> {
    pub(super) fn verdict(&self, claim: &Claim) -> Verdict {
        match claim {
            Claim::Blank => Verdict::Missing("the answer is empty".to_owned()),
            Claim::Silent if self.rules.task.wants_number() => {
                Verdict::Review("no number was found that could be the answer".to_owned())
            }
            Claim::Silent => Verdict::Review("no route was found, nor any known wording of \"no path\"".to_owned()),
            Claim::Unclear(reason) => Verdict::Review(reason.clone()),
            Claim::NoPath if !self.key.has_path() => Verdict::Correct("there is no path".to_owned()),
            Claim::NoPath => self.showing_shortest(Fault::new(
                Mistake::FalseNoPath,
                "the answer is that there is no path, but there is one",
            )),
            Claim::Number(figure, others) => self.number(figure, others),
            Claim::Routes(routes) => match self.routes(routes) {
                Verdict::Wrong(fault)
                    if self.key.has_path() && self.key.min_steps() <= 1 && ONE_STEP_SLIPS.contains(&fault.mistake) =>
                {
                    Verdict::Review(format!("a path of one step is easily misread; as read, {}", fault.reason))
                }
                verdict => verdict,
            },
        }
    }

    fn showing_shortest(&self, mut fault: Fault) -> Verdict {
        fault.sketch.missed = self.key.shortest.as_ref().map(points_of).unwrap_or_default();
        fault.into()
    }

    fn number(&self, figure: &Figure, others: &[Figure]) -> Verdict {
        let (unit, given) = (self.rules.length_in, figure.quoted());
        if !self.key.has_path() {
            return Fault::new(Mistake::FalsePath, format!("the answer is {given}, but there is no path")).into();
        }
        let is_count = self.rules.task == Task::Count;
        let right = if is_count { self.key.count.clone() } else { unit.measure(self.key.min_steps()).to_string() };
        let truth = match is_count {
            true => format!("the maze has {}", counted(&right, "path")),
            false => format!("a shortest path has {}", counted(&right, unit.noun())),
        };
        let in_other_unit = figure.unit == Some(unit.other())
            && figure.digits == unit.other().measure(self.key.min_steps()).to_string();
        let fault = Fault::new(Mistake::WrongNumber, format!("the answer is {given}, but {truth}"));
        match () {
            _ if figure.digits == right => Verdict::Correct(truth),
            _ if !is_count && in_other_unit => Verdict::Review(format!(
                "{} is true, but the task asks for {}s",
                counted(given, unit.other().noun()),
                unit.noun()
            )),
            _ if others.iter().any(|other| other.digits == right) => {
                Verdict::Review(format!("the answer seems to be {given}, but the right number is printed too"))
            }
            _ if is_count => fault.into(),
            _ => self.showing_shortest(fault),
        }
    }

    /// A student may print the answer in several shapes, which must then agree.
    fn routes(&self, routes: &[Route]) -> Verdict {
        let mut verdicts: Vec<Verdict> = by_shape(routes).map(|alike| self.routes_of_one_shape(alike)).collect();
        let is_sample = |verdict: &Verdict| verdict.mistake() == Some(Mistake::MissingPaths);
        if verdicts.iter().any(Verdict::is_correct) {
            verdicts.retain(|verdict| !is_sample(verdict));
        }
        let agree = match verdicts.iter().filter(|verdict| verdict.is_correct()).count() {
            // Listings that each lack some paths may have them all between them.
            0 => {
                verdicts.iter().filter(|verdict| is_sample(verdict)).count() < 2
                    || by_shape(routes).all(|alike| 2 * alike.len() == routes.len())
            }
            correct => correct == verdicts.len() && (self.rules.task == Task::All || self.differing(routes).is_none()),
        };
        match verdicts.iter().position(Verdict::needs_review) {
            Some(unsure) => verdicts.swap_remove(unsure),
            None if agree => verdicts.swap_remove(0),
            None => differing_routes(&routes[0], self.differing(routes).unwrap_or(&routes[routes.len() - 1])),
        }
    }

    /// A route that is not the same as the first.
    fn differing<'r>(&self, routes: &'r [Route]) -> Option<&'r Route> {
        let maze = self.key.maze;
        routes[1..].iter().find(|route| match (&routes[0].body, &route.body) {
            (Body::Walk(walk), marks @ Body::Marks(_)) => {
                !Print::of(maze, [walk.clone()]).matches(ClaimedPrint::of(maze, [marks]))
            }
            (first, other) => first != other,
        })
    }

    fn routes_of_one_shape(&self, routes: &[Route]) -> Verdict {
        let (body, layout) = (&routes[0].body, self.conventions.layout(routes[0].shape));
        if self.rules.task == Task::All && self.key.has_path() {
            return judge_listing(self.key, routes, layout);
        }
        if let Some(other) = self.differing(routes).filter(|_| self.rules.task != Task::All) {
            return differing_routes(&routes[0], other);
        }
        match (fault_in(self.key.maze, body, layout), self.rules.task) {
            (Ok(Some(fault)), _) if self.key.has_path() => fault.into(),
            (Ok(Some(fault)), _) if fault.mistake == Mistake::WrongEnd && matches!(body, Body::Marks(_)) => {
                Verdict::Review("the marks stop short of the exit, which may be meant as \"no path\"".to_owned())
            }
            (Ok(Some(fault)), _) => Fault {
                mistake: Mistake::FalsePath,
                reason: format!("the maze has no path: {}", fault.reason),
                ..fault
            }
            .into(),
            // Even marks that can't be untangled are too many for a shortest path.
            (_, Task::Shortest) if step_count(body) > self.key.min_steps().max(1) => {
                self.showing_shortest(detour(self.key, body, layout))
            }
            (Err(reason), _) => Verdict::Review(reason.to_owned()),
            (_, Task::Shortest) => {
                Verdict::Correct(format!("a shortest path, of {}", counted(self.key.min_steps(), "step")))
            }
            (_, Task::First) => departure(self.key, self.order, body, layout)
                .map_or_else(|| Verdict::Correct(format!("the first path in the order {}", self.order)), Verdict::from),
            _ => Verdict::Correct("a path from the start to the exit".to_owned()),
        }
    }
}

fn differing_routes(one: &Route, other: &Route) -> Verdict {
    Verdict::Review(match (one.line.min(other.line), one.line.max(other.line)) {
        (line, same) if line == same => format!("line {line} gives differing routes"),
        (earlier, later) => format!("lines {earlier} and {later} give differing routes"),
    })
}
