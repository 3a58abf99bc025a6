//! Whether the lengths and counts that are printed beside right routes are true of them.

use crate::course::answer::{Answer, Conventions, Form, Quantity, Route, Shape};
use crate::maze::Maze;

/// Why the totals can't be taken for true. One that agrees is enough, since others may count the search's work.
pub(super) fn contradiction(maze: &Maze, form: Form, answer: &Answer, conventions: &Conventions) -> Option<String> {
    let routes = answer.claim.routes();
    let steps = routes.first()?.body.step_count();
    let is_length = |value| routes.iter().any(|route| could_be_length(route, conventions, value));
    let is_count = |value| Route::by_shape(routes).any(|alike| alike.len() == value);
    let stated = |wanted| answer.totals.iter().filter(move |total| total.0 == wanted).map(|total| total.1);
    let false_one = |quantity, is_true: &dyn Fn(usize) -> bool| {
        stated(quantity).next_back().filter(|_| !stated(quantity).any(is_true))
    };

    if false_one(Quantity::Length, &is_length).is_some() {
        return Some(format!("a route of {steps} steps is right, but the output gives another length"));
    }
    if let Some(length) = stated(Quantity::Length).find(|&value| form == Form::Listing && !is_length(value)) {
        return Some(format!("the list is right, but the output gives a length of {length}, which no path in it has"));
    }
    if let Some(count) = false_one(Quantity::PathCount, &is_count).filter(|_| form == Form::Listing) {
        return Some(format!("the list is right, but the output gives a total of {count}"));
    }
    // A bare number may be a flag, a status or one half of the maze's size.
    let size = [maze.rows(), maze.cols()];
    let has_size = size.iter().all(|&side| stated(Quantity::Unlabelled).any(|value| value == side));
    let is_harmless = |value: &usize| *value <= 1 || (has_size && size.contains(value));
    let is_either = |value| is_length(value) || (form == Form::Listing && is_count(value));
    let has_true_label = stated(Quantity::Length).next().is_some() || stated(Quantity::PathCount).any(is_either);
    let stray = stated(Quantity::Unlabelled).rfind(|value| !is_harmless(value))?;
    (!has_true_label && !stated(Quantity::Unlabelled).any(is_either))
        .then(|| format!("the route is right, but {stray} stands beside it and may be meant as its length or total"))
}

/// Its steps, its cells, or only the cells between the ends where no others are shown.
fn could_be_length(route: &Route, conventions: &Conventions, value: usize) -> bool {
    let (steps, notation) = (route.body.step_count(), conventions.notation(route.shape));
    let shows_no_ends = route.shape == Shape::Picture || (notation.without_start && notation.without_exit);
    value == steps || value == steps + 1 || (shows_no_ends && steps.checked_sub(1) == Some(value))
}
