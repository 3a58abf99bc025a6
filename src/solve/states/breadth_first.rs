//! The textbook queue search, for steps that all cost the same.

use std::collections::VecDeque;

use super::state_map::StateMap;
use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, Successors};

/// The shortest path that comes first in the order.
pub(super) fn search(
    successors: &Successors<'_>,
    meter: Meter<'_>,
) -> Result<Option<Vec<Direction>>, Stopped> {
    let Some(start) = successors.start() else {
        return Ok(None);
    };
    // A place is queued again only with less spent. It holds the complement of the least, so that 0 means never.
    let mut thriftiest = StateMap::<u32>::new(successors);
    *thriftiest.entry(start.place()) = !start.spent;
    let mut queue = VecDeque::from([start]);
    // For each state that was ever queued: the number of the one before it, and the step between them.
    let (mut parents, mut directions) = (vec![0u32], vec![Direction::North]);
    let mut number = 0;
    while let Some(here) = queue.pop_front() {
        if successors.is_goal(here) {
            let mut steps = Vec::new();
            while number != 0 {
                steps.push(directions[number]);
                number = parents[number] as usize;
            }
            steps.reverse();
            return Ok(Some(steps));
        }
        meter.check_growth(number, || {
            thriftiest.bytes() + 5 * parents.capacity() + 12 * queue.capacity()
        })?;
        for step in successors.of(here) {
            let best = thriftiest.entry(step.to.place());
            if !step.to.spent > *best {
                *best = !step.to.spent;
                queue.push_back(step.to);
                parents.push(number as u32);
                directions.push(step.direction);
            }
        }
        number += 1;
    }
    Ok(None)
}
