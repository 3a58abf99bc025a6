//! The `first` task: which order a student keeps to, and where a path leaves the search's.

use super::key::Key;
use super::print::{ClaimedPrint, Print};
use super::route::{points_of, sketch};
use super::verdict::Fault;
use crate::course::answer::{Body, Layout, Point};
use crate::course::assignment::Mistake;
use crate::course::faulty::pushing_all_neighbours;
use crate::maze::Order;

/// For each order, the path of the textbook search and of one that pushes all neighbours at once.
pub(super) struct FirstPaths(Vec<(Order, Print, Print)>);

impl Key<'_> {
    fn first_path(&self, order: Order) -> Vec<Point> {
        self.maze.first_path(order).as_ref().map(points_of).unwrap_or_default()
    }

    fn first_prints(&self, order: Order) -> (Print, Print) {
        let prints = |order| {
            let pushing_all = pushing_all_neighbours(self.maze, order).into_iter().map(Point::from).collect();
            (order, Print::of(self.maze, [self.first_path(order)]), Print::of(self.maze, [pushing_all]))
        };
        let all = &self.first_paths.get_or_init(|| FirstPaths(Order::all().map(prints).collect())).0;
        all.iter().find(|entry| entry.0 == order).map(|entry| (entry.1, entry.2)).unwrap_or_default()
    }
}

/// The order whose first paths the student gave most often.
pub(super) fn likeliest_order(routes: &[(&Key<'_>, ClaimedPrint)]) -> Order {
    let matches =
        |&order: &Order| routes.iter().filter(|(key, route)| key.first_prints(order).0.matches(*route)).count();
    Order::all().min_by_key(|order| std::cmp::Reverse(matches(order))).unwrap_or(Order::NESW)
}

/// Whether all these paths are those of one search that pushes all neighbours at once.
pub(super) fn pushes_all_neighbours(paths: &[(&Key<'_>, ClaimedPrint)], fixed: Option<Order>) -> bool {
    let explains = |order, pick: fn((Print, Print)) -> Print| {
        paths.iter().all(|(key, path)| pick(key.first_prints(order)).matches(*path))
    };
    // What is pushed last is tried first, so such a search may seem to have the order backwards.
    let is_backwards =
        |order: Order| fixed.is_some_and(|fixed| fixed.directions().into_iter().rev().eq(order.directions()));
    Order::all().any(|order| {
        let is_allowed = fixed.is_none_or(|fixed| fixed == order) || is_backwards(order);
        (is_allowed && explains(order, |prints| prints.1))
            || (is_backwards(order) && explains(order, |prints| prints.0))
    })
}

/// How a path differs from the first of this order, if it does.
pub(super) fn departure(key: &Key<'_>, order: Order, body: &Body, layout: Layout) -> Option<Fault> {
    let first = key.first_path(order);
    if Print::of(key.maze, [first.clone()]).matches(ClaimedPrint::of(key.maze, [body])) {
        return None;
    }
    let mut fault =
        Fault::new(Mistake::NotFirst, format!("this is a path, but a search in the order {order} finds another first"));
    fault.sketch = sketch(body);
    if let Body::Walk(walk) = body
        && let Some(step) = (1..walk.len().min(first.len())).find(|&step| walk[step] != first[step])
    {
        let [from, to, wanted] = [walk[step - 1], walk[step], first[step]].map(|point| layout.written(point));
        fault.reason =
            format!("step {step} goes from {from} to {to}, but a search in the order {order} goes to {wanted}");
        (fault.step, fault.sketch.culprit) = (Some(step), Some(walk[step]));
    }
    fault.sketch.missed = first;
    Some(fault)
}
