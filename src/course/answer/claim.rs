//! The one thing that an output claims, once prompts, echoes and extras are set aside.

use super::Task;
use super::convention::Conventions;
use super::denial::Denial;
use super::fit::{Misfit, fitting_paths, misfit};
use super::heading::Rank;
use super::misreading::other_reading;
use super::numbers::{Figure, Standing};
use super::reading::{Outline, Reading, Shape, Trace};
use super::walk::{Point, first_misstep};
use crate::maze::Maze;

/// Characters of a number that a message quotes.
const QUOTED_DIGITS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// Nothing but white space.
    Blank,
    /// Words, but no route, number or "no path".
    Silent,
    NoPath,
    /// The number put forward, then others that might have been meant.
    Number(Figure, Vec<Figure>),
    /// At least one, sorted by shape.
    Routes(Vec<Route>),
    /// Why a person must look.
    Unclear(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) shape: Shape,
    /// The line of the output on which it begins.
    pub(crate) line: usize,
    pub(crate) body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    /// Points in order, the ends included.
    Walk(Vec<Point>),
    /// The marked cells between the ends, in reading order.
    Marks(Vec<Point>),
}

impl Body {
    fn is_path(&self, maze: &Maze) -> bool {
        match self {
            Self::Walk(walk) => first_misstep(maze, walk).is_none(),
            Self::Marks(marks) => fitting_paths(maze, marks, 1).is_some_and(|paths| !paths.is_empty()),
        }
    }

    /// Whether it gets to an exit, by fair means or not.
    fn arrives(&self, maze: &Maze) -> bool {
        match self {
            Self::Walk(walk) => walk.iter().any(|point| maze.is_exit(point.cell())),
            Self::Marks(marks) => !matches!(misfit(maze, marks), Some(Misfit::StopsShort(_))),
        }
    }
}

impl Figure {
    /// The digits, cut short if there are very many.
    pub(crate) fn quoted(&self) -> String {
        match self.digits.get(..QUOTED_DIGITS) {
            Some(head) if head != self.digits => format!("{head}... ({} digits)", self.digits.len()),
            _ => self.digits.clone(),
        }
    }
}

impl Reading<'_> {
    /// The claim, and a reason if the reading is too uncertain to fail the student on.
    pub(crate) fn into_claim(mut self, conventions: &Conventions) -> (Claim, Option<&'static str>) {
        if self.found.unread_rows > 1 {
            self.found.doubt.get_or_insert("the output holds a grid or a list that could not be read");
        }
        let claim = match self.task {
            _ if self.is_blank => Claim::Blank,
            Task::Count | Task::Length => self.number_claim(),
            _ => self.route_claim(conventions),
        };
        if claim == Claim::Silent && self.denial == Denial::Hinted && self.found.doubt.is_none() {
            return (Claim::NoPath, Some("the words may not mean that there is no path"));
        }
        if self.is_garbled && claim != Claim::Silent {
            self.found.doubt.get_or_insert("some of the output is not UTF-8");
        }
        (claim, self.found.doubt)
    }

    /// Whether the number is a way to say "no path".
    fn is_denial(&self, figure: &Figure) -> bool {
        figure.digits == "-1" || (figure.digits == "0" && !self.found.maze.is_exit(self.found.maze.start()))
    }

    fn number_claim(&mut self) -> Claim {
        let weakest = if self.denial == Denial::Stated { Standing::Stated } else { Standing::Related };
        let best = self.figures.iter().map(|figure| figure.standing).min().filter(|&standing| standing <= weakest);
        let (mut stated, others): (Vec<_>, Vec<_>) =
            self.figures.iter().cloned().partition(|figure| Some(figure.standing) == best);
        let denies = self.denial == Denial::Stated || stated.iter().any(|figure| self.is_denial(figure));
        stated.retain(|figure| !self.is_denial(figure));
        match &stated[..] {
            [] if denies => {
                if others.iter().any(|figure| figure.standing != Standing::Extra && !self.is_denial(figure)) {
                    self.found.doubt.get_or_insert("another number in the output may be the one that is meant");
                }
                Claim::NoPath
            }
            [] => {
                if !others.is_empty() {
                    self.found.doubt.get_or_insert("every number in the output seems to count something else");
                }
                Claim::Silent
            }
            [figure, ..] if denies => {
                Claim::Unclear(format!("it says both that there is no path and {}", figure.quoted()))
            }
            [figure] if figure.is_hedged || others.iter().any(|it| it.is_hedged && it.standing == Standing::Worded) => {
                Claim::Unclear(format!("the words around {} leave open whether it is the answer", figure.quoted()))
            }
            [figure] => {
                if figure.standing == Standing::Worded {
                    self.found.doubt.get_or_insert("nothing says that the one number in the output is the answer");
                }
                let may_be_meant =
                    |other: &Figure| other.standing != Standing::Extra && other.unit != Some(self.unit.other());
                Claim::Number(figure.clone(), others.into_iter().filter(may_be_meant).collect())
            }
            [first, second, ..] => Claim::Unclear(format!(
                "several numbers could be the answer, such as {} and {}",
                first.quoted(),
                second.quoted()
            )),
        }
    }

    fn route_claim(&mut self, conventions: &Conventions) -> Claim {
        let maze = self.found.maze;
        let (rank, mut routes) = self.best_routes(conventions);
        let mut figures = self.figures.iter().filter(|figure| figure.standing < Standing::Extra).peekable();
        let numbers_deny = figures.peek().is_some() && figures.all(|figure| self.is_denial(figure));
        if routes.is_empty() && maze.is_exit(maze.start()) && self.figures.iter().any(|figure| figure.digits == "0") {
            routes.push(Route { shape: Shape::Moves, line: 1, body: Body::Walk(vec![maze.start().into()]) });
        }
        let arrives = routes.iter().any(|route| route.body.arrives(maze));
        // A 0 beside a route may count anything, and a -1 may end a list, unless they stand alone.
        let states_minus_one = self.figures.iter().any(|it| it.digits == "-1" && it.standing == Standing::Stated);
        let denies = self.denial == Denial::Stated || states_minus_one || (!arrives && numbers_deny);
        match rank {
            _ if denies && (!arrives || rank >= Rank::Working) => Claim::NoPath,
            _ if denies => Claim::Unclear("it says that there is no path, and gives one too".to_owned()),
            _ if self.found.is_overfull && self.task == Task::All => {
                Claim::Unclear("it lists more routes than can be checked".to_owned())
            }
            _ if routes.is_empty() => Claim::Silent,
            Rank::Working if !arrives => Claim::Silent,
            _ => {
                if routes.iter().any(|route| route.shape == Shape::Picture) {
                    if conventions.marking.is_contested {
                        return Claim::Unclear("two symbols in the picture each mark a path".to_owned());
                    }
                    if conventions.marking.may_be_inverted {
                        self.found.doubt.get_or_insert("it is not certain which symbol marks the path");
                    }
                }
                let layout = conventions.layout(Shape::Coordinates);
                if self.task == Task::All && layout.without_start && layout.without_exit {
                    self.found.doubt.get_or_insert("with both ends left out, it is not certain where each route ends");
                }
                Claim::Routes(routes)
            }
        }
    }

    /// The routes of the best rank that has any.
    fn best_routes(&mut self, conventions: &Conventions) -> (Rank, Vec<Route>) {
        let maze = self.found.maze;
        let mut traces = std::mem::take(&mut self.found.traces);
        traces.retain_mut(|trace| rerank_plain_picture(maze, trace, conventions));
        drop_unlabelled_working(&mut traces);
        let Some(rank) = traces.iter().map(|trace| trace.place.rank).min() else { return (Rank::Mention, Vec::new()) };
        let is_alternative = |trace: &Trace| match &trace.outline {
            Outline::Picture(picture) if picture.is_plain() => false,
            _ if self.task == Task::All => trace.place.rank > rank && trace.place.rank <= Rank::Working,
            _ => trace.place.rank > rank && trace.place.rank <= Rank::Secondary,
        };
        if traces.iter().any(is_alternative) {
            self.found.doubt.get_or_insert("another route in the output may be the one that is meant");
        }
        traces.sort_by_key(|trace| trace.place.rank);
        let mentioned_routes =
            traces.iter().filter(|trace| matches!(&trace.outline, Outline::Moves(steps) if steps.len() > 2)).count();
        let (mut routes, mut labels) = (Vec::<Route>::new(), Vec::new());
        for Trace { place, outline } in traces {
            // The one step from a start beside the exit is as short as a mention.
            if place.rank != rank && (place.rank != Rank::Mention || self.task != Task::All) {
                continue;
            }
            let shape = outline.shape();
            let bodies: Vec<_> = match &outline {
                Outline::Picture(picture) => vec![Body::Marks(picture.marks(maze, conventions.marking))],
                _ => conventions.layout(shape).walks(maze, &outline).into_iter().map(Body::Walk).collect(),
            };
            if routes.is_empty() && place.rank < Rank::Mention && shape != Shape::Picture && !bodies[0].is_path(maze) {
                self.found.doubt = other_reading(maze, &outline).or(self.found.doubt);
            }
            for body in bodies {
                // Of several routes in a sentence, the one that happens to be a path must not be picked.
                let is_rival = rank == Rank::Mention && shape == Shape::Moves && mentioned_routes > 1;
                let fits_in = routes.first().is_none_or(|first: &Route| rank == Rank::Mention || first.shape == shape);
                let is_new = || !routes.iter().any(|route| route.shape == shape && route.body == body);
                if place.rank < Rank::Mention || is_rival || (fits_in && body.is_path(maze) && is_new()) {
                    routes.push(Route { shape, line: place.line, body });
                    labels.push(place.label);
                }
            }
        }
        if self.task == Task::All && ends_with_labelled_repeat(&routes, &labels) {
            match labels[..] {
                [.., one, other, _] if one == other => _ = routes.pop(),
                _ => _ = self.found.doubt.get_or_insert("the last route may be an example, not part of the list"),
            }
        }
        routes.sort_by_key(|route| route.shape);
        if self.task != Task::All {
            drop_animation(maze, &mut routes);
        }
        (rank, routes)
    }
}

/// Whether the last route repeats another under a label of its own, such as `For example:`.
fn ends_with_labelled_repeat(routes: &[Route], labels: &[u64]) -> bool {
    let ([listed @ .., last], [others @ .., label]) = (routes, labels) else { return false };
    *label != 0
        && !others.contains(label)
        && listed.iter().any(|route| route.shape == last.shape && route.body == last.body)
}

/// A picture whose floor all looks alike is an echo, unless that is the student's mark. Returns whether to keep it.
fn rerank_plain_picture(maze: &Maze, trace: &mut Trace, conventions: &Conventions) -> bool {
    let Outline::Picture(picture) = &trace.outline else { return true };
    let unmarked = || picture.marks(maze, conventions.marking).is_empty();
    let least = match picture.is_plain() {
        _ if unmarked() || picture.looks_like_echo() => Rank::Mention,
        true if !conventions.marking.is_proven => Rank::Secondary,
        _ => return true,
    };
    trace.place.rank = trace.place.rank.max(least);
    least < Rank::Mention || conventions.marking.is_proven || maze.is_exit(maze.start())
}

/// Drops the pictures of a search in progress, where several that stop short are followed by a last one.
fn drop_animation(maze: &Maze, routes: &mut Vec<Route>) {
    let frames = routes.partition_point(|route| route.shape < Shape::Picture)..routes.len().saturating_sub(1);
    let Some(unfinished) =
        routes.get(frames.clone()).map(|frames| frames.iter().take_while(|it| !it.body.arrives(maze)).count())
    else {
        return;
    };
    if unfinished > 1 {
        routes.drain(frames.start..frames.start + unfinished);
    }
}

/// Drops lists that jump about and have no label, where a list that is called a path follows them.
fn drop_unlabelled_working(traces: &mut Vec<Trace>) {
    let Some(first) = traces.iter().find(|trace| trace.place.called_path && trace.place.rank <= Rank::Stated) else {
        return;
    };
    let line = first.place.line;
    traces.retain(|trace| match &trace.outline {
        Outline::Coordinates(points) if trace.place.line < line && !trace.place.called_path => {
            let mut distinct = hashbrown::HashSet::new();
            points.iter().all(|&point| distinct.insert(point))
                && points.array_windows().all(|[from, to]| from.touches(*to))
        }
        _ => true,
    });
}
