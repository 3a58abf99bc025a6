//! The first path of a depth-first search.
//!
//! A state that failed is never tried again. Whatever stood in its way has since failed too, with no more spent.

use super::guide::Guide;
use super::state_map::StateMap;
use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, Successors};

/// Set for a state, for good.
const TRIED: u8 = 1;
/// Set for a place while it is on the stack.
const ON_PATH: u8 = 2;

pub(super) fn search(
    successors: &Successors<'_>,
    guide: &Guide,
    meter: Meter<'_>,
) -> Result<Option<Vec<Direction>>, Stopped> {
    let Some(mut here) = successors.start() else {
        return Ok(None);
    };
    let mut marks = StateMap::<u8>::new(successors);
    *marks.entry(here) = TRIED | ON_PATH;
    let (mut untried, mut stack, mut entered) = (successors.untried(here), Vec::new(), 0);
    while !successors.is_goal(here) {
        match successors.next(here, &mut untried) {
            Some(step) => {
                let is_new =
                    || marks.get(step.to.place()) & ON_PATH == 0 && marks.get(step.to) & TRIED == 0;
                if guide.keeps(step) && is_new() {
                    *marks.entry(step.to) |= TRIED;
                    *marks.entry(step.to.place()) |= ON_PATH;
                    stack.push((here, untried, step.direction));
                    (here, untried, entered) = (step.to, successors.untried(step.to), entered + 1);
                    meter.check_growth(entered, || marks.bytes() + 16 * stack.capacity())?;
                }
            }
            None => {
                *marks.entry(here.place()) &= !ON_PATH;
                let Some(before) = stack.pop() else {
                    return Ok(None);
                };
                (here, untried, _) = before;
            }
        }
    }
    Ok(Some(
        stack
            .into_iter()
            .map(|(_, _, direction)| direction)
            .collect(),
    ))
}
