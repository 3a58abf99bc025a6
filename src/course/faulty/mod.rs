//! The known faulty solvers.
//!
//! Each is a textbook search with one bug. Grading runs them to name the bug behind a student's
//! answers, and setting an assignment runs them to see that its mazes expose every bug.

mod bug;
mod search;

pub use bug::Bug;
use search::{Frontier, Moves, Search, Unmark};

use crate::course::answer::{LengthUnit, Task, first_misstep};
use crate::maze::{Cell, Direction, Maze, Order};

/// What a solver answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// Also stands for a count of 0.
    NoPath,
    /// The cells of each route, which need not be a path.
    Routes(Vec<Vec<Cell>>),
    Number(usize),
}

/// What a solver is asked.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) task: Task,
    pub(crate) unit: LengthUnit,
    pub(crate) maze: &'a Maze,
    /// The maze whose answer [`Bug::SampleAnswer`] repeats.
    pub(crate) sample: &'a Maze,
}

/// Which of a bug's usual forms a solver has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Plain,
    Moving(Moves),
    /// All neighbours are added to the waiting cells at once.
    Spreading,
    /// The moves back out of dead ends are printed too.
    Wandering,
    /// The exit is recognised before it would be marked.
    SparingExits,
}

/// A solver with one bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Faulty {
    pub(crate) bug: Bug,
    form: Form,
    order: Order,
}

impl Faulty {
    /// Every form of every bug that is wrong for the task, trying directions in this order.
    pub(crate) fn with_order(task: Task, order: Order) -> impl Iterator<Item = Self> {
        Bug::wrong_for(task).flat_map(move |bug| {
            let forms = match bug {
                Bug::StackForShortest => vec![Form::Plain, Form::Spreading],
                Bug::NeverUnmarks => vec![Form::Plain, Form::SparingExits],
                Bug::VisitingOrder => vec![Form::Plain, Form::Spreading, Form::Wandering],
                Bug::MissesDirection => Direction::ALL.map(|missed| Form::Moving(Moves::Without(missed))).to_vec(),
                Bug::WrapsRound => {
                    [Moves::WrapBelowZero, Moves::WrapEveryEdge, Moves::WrapRows].map(Form::Moving).into()
                }
                Bug::AssumesSquare => [Moves::HeightForWidth, Moves::WidthForHeight].map(Form::Moving).to_vec(),
                _ => vec![Form::Plain],
            };
            forms.into_iter().map(move |form| Self { bug, form, order })
        })
    }

    /// The same in all 24 orders, leaving out those that the order can't change.
    pub(crate) fn every(task: Task) -> impl Iterator<Item = Self> {
        let order_shows = move |solver: &Self| match solver.bug {
            Bug::NeverUnmarks | Bug::StackForShortest => true,
            Bug::StopsAtFirst | Bug::LeavesExitMarked => task == Task::All,
            _ => !task.wants_number() && task != Task::All,
        };
        Order::all()
            .flat_map(move |order| Self::with_order(task, order))
            .filter(move |solver| solver.order == Order::NESW || order_shows(solver))
    }

    /// Its answer, or `None` where backtracking would take more than some milliseconds.
    pub(crate) fn reply(&self, question: Question<'_>) -> Option<Reply> {
        let maze = if self.bug == Bug::SampleAnswer { question.sample } else { question.maze };
        let moves = if let Form::Moving(moves) = self.form { moves } else { Moves::Sound };
        let search = Search { maze, order: self.order, moves };
        let task = question.task;
        if task.covers_every_path() && self.bug != Bug::StopsAtFirst {
            let unmark = match self.bug {
                Bug::NeverUnmarks if self.form == Form::SparingExits => Unmark::OnlyExits,
                Bug::NeverUnmarks => Unmark::Never,
                Bug::LeavesExitMarked => Unmark::AllButExits,
                _ => Unmark::Every,
            };
            return every_path(search, unmark, task);
        }
        let trail = match (self.bug, self.form) {
            (Bug::StackForShortest, Form::Spreading) => search.spread(Frontier::Stack),
            (Bug::VisitingOrder, Form::Spreading) => search.spread(Frontier::Queue),
            (Bug::StackForShortest | Bug::VisitingOrder, _) => search.depth_first(),
            _ if matches!(task, Task::Shortest | Task::Length) => search.spread(Frontier::Queue),
            _ => search.depth_first(),
        };
        let unit = if self.bug == Bug::CellsForSteps { question.unit.other() } else { question.unit };
        Some(match (task, self.bug, self.form) {
            _ if trail.path.is_empty() => Reply::NoPath,
            (Task::Count, ..) => Reply::Number(1),
            (Task::Length, ..) => Reply::Number(unit.measure(trail.path.len() - 1)),
            (_, _, Form::Wandering) => Reply::Routes(vec![trail.wandered]),
            (_, Bug::VisitingOrder, _) => Reply::Routes(vec![trail.visited]),
            _ => Reply::Routes(vec![trail.path]),
        })
    }

    /// Whether it surely loses this maze. Under `first`, a path of another order is not held against it.
    pub(crate) fn fails(&self, question: Question<'_>) -> bool {
        // Given the maze itself as its sample, this solver has no bug.
        let sound = Self { bug: Bug::SampleAnswer, form: Form::Plain, order: self.order };
        let (Some(reply), Some(right)) =
            (self.reply(question), sound.reply(Question { sample: question.maze, ..question }))
        else {
            return false;
        };
        match (&reply, &right) {
            (Reply::Routes(routes), Reply::Routes(paths)) => {
                routes.len() != paths.len()
                    || !routes.iter().all(|route| is_path(question.maze, route))
                    || (question.task == Task::Shortest && routes[0].len() != paths[0].len())
            }
            _ => reply != right,
        }
    }
}

/// The path of a depth-first search that marks and pushes all of a cell's neighbours at once; empty if none.
pub(crate) fn pushing_all_neighbours(maze: &Maze, order: Order) -> Vec<Cell> {
    Search { maze, order, moves: Moves::Sound }.spread(Frontier::Stack).path
}

fn every_path(search: Search<'_>, unmark: Unmark, task: Task) -> Option<Reply> {
    let (mut count, mut routes) = (0, Vec::new());
    search.backtrack(unmark, |path| {
        count += 1;
        if task == Task::All {
            routes.push(path.to_vec());
        }
    })?;
    Some(match task {
        _ if count == 0 => Reply::NoPath,
        Task::All => Reply::Routes(routes),
        _ => Reply::Number(count),
    })
}

fn is_path(maze: &Maze, route: &[Cell]) -> bool {
    first_misstep(maze, &route.iter().map(|&cell| cell.into()).collect::<Vec<_>>()).is_none()
}
