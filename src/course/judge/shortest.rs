//! The `shortest` task: the step at which a longer path loses its chance.

use std::collections::VecDeque;

use super::key::Key;
use super::route::{sketch, step_count};
use super::verdict::Fault;
use crate::course::answer::{Body, Layout, Point, fitting_paths};
use crate::course::assignment::Mistake;
use crate::maze::{Direction, Maze};

/// Each cell's steps to the nearest exit.
fn distances(maze: &Maze) -> Vec<u32> {
    let mut distances = vec![u32::MAX; maze.bytes().len()];
    let mut queue: VecDeque<_> = maze.exits().iter().map(|&exit| (exit, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        if distances[maze.index(cell)] == u32::MAX {
            distances[maze.index(cell)] = distance;
            queue.extend(Direction::ALL.into_iter().filter_map(|way| Some((maze.step(cell, way)?, distance + 1))));
        }
    }
    distances
}

/// The fault in a path that is longer than a shortest.
pub(super) fn detour(key: &Key<'_>, body: &Body, layout: Layout) -> Fault {
    let maze = key.maze;
    let reason = format!("this route has {} steps, but a shortest path has {}", step_count(body), key.min_steps());
    let mut fault = Fault { sketch: sketch(body), ..Fault::new(Mistake::NotShortest, reason) };
    let walk = match body {
        Body::Walk(walk) => walk.clone(),
        Body::Marks(marks) => fitting_paths(maze, marks, 1).and_then(|mut paths| paths.pop()).unwrap_or_default(),
    };
    let distance = |point: Point| key.distances.get_or_init(|| distances(maze))[maze.index(point.cell())];
    if let Some(step) = (1..walk.len()).find(|&step| distance(walk[step]) >= distance(walk[step - 1])) {
        let [from, to] = [walk[step - 1], walk[step]].map(|point| layout.written(point));
        fault.reason += &format!("; step {step}, from {from} to {to}, begins the detour");
        (fault.step, fault.sketch.culprit) = (Some(step), Some(walk[step]));
        (fault.sketch.route, fault.sketch.marked) = (walk, Vec::new());
    }
    fault
}
