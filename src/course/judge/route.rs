//! Whether one route is a path, and if not, the words and the sketch that say why.

use super::verdict::{Fault, Sketch};
use crate::course::answer::{Body, Layout, Misfit, Misstep, Point, first_misstep, fitting_paths, misfit};
use crate::course::assignment::Mistake;
use crate::maze::{Maze, Path};

pub(super) const TOO_TANGLED: &str = "the marks lie too thickly to tell whether a path fits them";

pub(super) fn points_of(path: &Path) -> Vec<Point> {
    path.cells().map(Point::from).collect()
}

/// A sketch of the route as the student gave it.
pub(super) fn sketch(body: &Body) -> Sketch {
    match body {
        Body::Walk(walk) => Sketch { route: walk.clone(), ..Sketch::default() },
        Body::Marks(marks) => Sketch { marked: marks.clone(), ..Sketch::default() },
    }
}

pub(super) fn step_count(body: &Body) -> usize {
    match body {
        Body::Walk(walk) => walk.len() - 1,
        Body::Marks(marks) => marks.len() + 1,
    }
}

/// What keeps the route from being a path, naming cells as `layout` writes them. `Err` if there is no telling.
pub(super) fn fault_in(maze: &Maze, body: &Body, layout: Layout) -> Result<Option<Fault>, &'static str> {
    let fault = match body {
        Body::Walk(walk) => {
            first_misstep(maze, walk).map(|(step, misstep)| step_fault(maze, walk, step, misstep, layout))
        }
        Body::Marks(marks) => {
            fitting_paths(maze, marks, 1).ok_or(TOO_TANGLED)?.is_empty().then(|| mark_fault(maze, marks))
        }
    };
    Ok(fault.map(|fault| Fault { sketch: Sketch { culprit: fault.sketch.culprit, ..sketch(body) }, ..fault }))
}

fn step_fault(maze: &Maze, walk: &[Point], step: usize, misstep: Misstep, layout: Layout) -> Fault {
    let (from, to) = (layout.written(walk[step.saturating_sub(1)]), layout.written(walk[step]));
    let stepping = |what: &str| format!("step {step}, from {from} to {to}, {what}");
    let (mistake, reason) = match misstep {
        Misstep::NotTheStart => (
            Mistake::WrongStart,
            format!("the route begins at {to}, but the start is {}", layout.written(maze.start().into())),
        ),
        Misstep::OffGrid => (Mistake::OffGrid, stepping("leaves the maze")),
        Misstep::Diagonal => (Mistake::Diagonal, stepping("is diagonal")),
        Misstep::Jump => (Mistake::Jump, stepping("jumps to a cell that is not a neighbour")),
        Misstep::ThroughWall if maze.is_open(walk[step].cell()) => (Mistake::ThroughWall, stepping("crosses a wall")),
        Misstep::ThroughWall => (Mistake::ThroughWall, stepping("goes into a wall")),
        Misstep::Revisit => (Mistake::Revisit, stepping("goes to a cell that the route has visited already")),
        Misstep::PastTheExit => (Mistake::WrongEnd, stepping("goes on after reaching the exit")),
        Misstep::NotTheExit => (Mistake::WrongEnd, format!("the route ends at {to}, which is not the exit")),
    };
    Fault { step: Some(step), ..blaming(Some(walk[step]), mistake, reason) }
}

/// Why no path fits the marks, given that none does.
pub(super) fn mark_fault(maze: &Maze, marks: &[Point]) -> Fault {
    let (culprit, mistake, reason) = match misfit(maze, marks) {
        Some(Misfit::OnWall(at)) => (Some(at), Mistake::ThroughWall, format!("the mark at {at} is on a wall")),
        Some(Misfit::Unstarted(at)) => {
            (Some(at), Mistake::WrongStart, format!("the marks begin at {at}, away from the start"))
        }
        Some(Misfit::StopsShort(at)) => {
            (Some(at), Mistake::WrongEnd, format!("the marks end at {at}, short of the exit"))
        }
        Some(Misfit::Gap(from, to)) => {
            let mistake = match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
                (0, 1) | (1, 0) => Mistake::ThroughWall,
                (1, 1) => Mistake::Diagonal,
                _ => Mistake::Jump,
            };
            (Some(to), mistake, format!("the marks break off at {from} and go on at {to}"))
        }
        Some(Misfit::Stray(at)) => (Some(at), Mistake::Jump, format!("the mark at {at} is not joined to the path")),
        Some(Misfit::DeadEnd(at)) => (Some(at), Mistake::Revisit, format!("the mark at {at} is in a dead end")),
        None => (None, Mistake::Revisit, "no path passes through each marked cell just once".to_owned()),
    };
    let mut fault = blaming(culprit, mistake, reason);
    fault.sketch.marked = marks.to_vec();
    fault
}

fn blaming(culprit: Option<Point>, mistake: Mistake, reason: String) -> Fault {
    Fault { sketch: Sketch { culprit, ..Sketch::default() }, ..Fault::new(mistake, reason) }
}
