//! The `all` task. As many different paths as the maze has are all of them, so none need be stored.

use hashbrown::HashMap;

use super::key::Key;
use super::print::{marks_of, ordered};
use super::route::{TOO_TANGLED, fault_in, mark_fault, points_of, sketch};
use super::verdict::{Fault, Verdict};
use crate::course::answer::{Body, Layout, Route, fitting_paths};
use crate::course::assignment::Mistake;
use crate::diagnostic::counted;
use crate::maze::Order;

/// Judges the routes of one shape.
pub(super) fn judge_listing(key: &Key<'_>, routes: &[Route], layout: Layout) -> Verdict {
    let maze = key.maze;
    let print = |(Body::Walk(points) | Body::Marks(points)): &Body| ordered(maze, points);
    // For each different route, the index of its first appearance and the number of them.
    let mut seen: HashMap<u128, (usize, usize)> = HashMap::with_capacity(routes.len());
    for (index, route) in routes.iter().enumerate() {
        seen.entry(print(&route.body)).or_insert((index, 0)).1 += 1;
    }
    for (index, route) in routes.iter().enumerate() {
        let (first, appearances) = seen[&print(&route.body)];
        let fault = match &route.body {
            Body::Walk(_) if index > first => {
                let reason = format!("it repeats path {}", first + 1);
                Some(Fault { sketch: sketch(&route.body), ..Fault::new(Mistake::DuplicatePath, reason) })
            }
            Body::Walk(_) => fault_in(maze, &route.body, layout).unwrap_or_default(),
            Body::Marks(_) if index > first => None,
            Body::Marks(marks) => match fitting_paths(maze, marks, appearances).map(|paths| paths.len()) {
                None => return Verdict::Review(format!("line {}: {TOO_TANGLED}", route.line)),
                Some(0) => Some(mark_fault(maze, marks)),
                Some(fits) => (fits < appearances).then(|| {
                    let reason =
                        format!("its picture is printed {appearances} times, and fits only {}", counted(fits, "path"));
                    Fault { sketch: sketch(&route.body), ..Fault::new(Mistake::DuplicatePath, reason) }
                }),
            },
        };
        if let Some(fault) = fault {
            return Fault { reason: format!("path {}, on line {}: {}", index + 1, route.line, fault.reason), ..fault }
                .into();
        }
    }
    if routes.len().to_string() == key.count {
        return Verdict::Correct(format!("every path once, {} in all", key.count));
    }
    let mut fault =
        Fault::new(Mistake::MissingPaths, format!("only {} of the {} paths are listed", routes.len(), key.count));
    fault.merit = routes.len() as f64 / key.count.parse().unwrap_or(f64::INFINITY);
    // Among one path more than were listed, one is missing.
    let is_pictures = matches!(routes[0].body, Body::Marks(_));
    let missed = maze.paths(Order::ENWS).map(|path| points_of(&path)).find(|walk| {
        let print = if is_pictures { ordered(maze, &marks_of(maze, walk)) } else { ordered(maze, walk) };
        let Some((_, left @ 1..)) = seen.get_mut(&print) else { return true };
        *left -= 1;
        false
    });
    fault.sketch.missed = missed.unwrap_or_default();
    fault.into()
}
