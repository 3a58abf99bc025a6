//! Counting the paths along a lane, in floats.
//!
//! As in the exact sweep, a **state** says which edges of the front a path uses and how those are linked
//! behind it: `(` and `)` are the ends of one bend, and the `)` without a partner leads back to the start.
//! Passing a vertex is a list of additions, which is worked out once for each shape of step.

use hashbrown::HashMap;

use super::lane::{Kept, Lane, Step};
use super::plane::Plane;
use super::ways::{Ways, exponent, power_of_two};
use crate::budget::{Meter, Stopped};

/// Two bits for each edge, the leftmost lowest.
type State = u32;
const OPENS: State = 1;
const CLOSES: State = 2;

/// The counts are scaled down once they may have grown by this many bits.
const MAX_GROWTH: u32 = 200;
/// Counts below this become 0, since the rounding of yet smaller floats has no relative bound.
const NEGLIGIBLE: f64 = 1e-300;
/// More than the share by which rounding can raise a count in one step, which adds up at most
/// 100 terms and multiplies by at most four weights, with an error of 2^-53 each time.
const ROUNDING_PER_STEP: f64 = 2e-14;

/// A front's width, the first edge that ends at the vertex, how many do, and how many begin there.
type Shape = [u8; 4];

#[derive(Default)]
pub(super) struct Transfer {
    /// The states of each width, in ascending order.
    states: Vec<Vec<State>>,
    /// Which count is added to which.
    additions: HashMap<Shape, Vec<[u32; 2]>>,
}

impl Transfer {
    /// At least how many paths lead from a lane's first vertex to its last.
    pub(super) fn count(
        &mut self,
        lane: &Lane,
        plane: &Plane,
        kept: &[Kept],
        meter: Meter<'_>,
    ) -> Result<Ways, Stopped> {
        // The true counts are these times 2^shift.
        let (mut counts, mut next, mut shift) = (vec![1.0], Vec::new(), 0);
        let (mut growth, mut steps_left) = (0, lane.vertices.len());
        lane.try_for_each_step(
            plane,
            kept,
            |Step {
                 width,
                 ending,
                 beginning,
                 ..
             }| {
                steps_left -= 1;
                if steps_left % 1024 == 0 {
                    meter.check()?;
                }
                // The path leaves the last vertex by a made-up edge.
                let begun = if steps_left == 0 { 1 } else { beginning.len() };
                let new_width = width - ending.len() + begun;
                while self.states.len() <= width.max(new_width) {
                    self.states.push(states_of(self.states.len()));
                }
                let shape = [width, ending.start, ending.len(), begun].map(|number| number as u8);
                let states = &self.states[new_width];
                let list = self
                    .additions
                    .entry(shape)
                    .or_insert_with(|| additions(shape, &self.states[width], states));
                next.clear();
                next.resize(states.len(), 0.0);
                for &[from, to] in &*list {
                    next[to as usize] += counts[from as usize];
                }
                std::mem::swap(&mut counts, &mut next);
                growth += 3;
                for (place, ways) in
                    (ending.start..).zip(beginning.iter().map(|&port| plane.ways[port]))
                {
                    if ways != Ways::ONE {
                        weigh(&mut counts, states, place, ways);
                        shift += i64::from(ways.shift);
                        growth += if ways.shift > 0 {
                            MAX_GROWTH
                        } else {
                            ways.mantissa.ilog2() + 1
                        };
                    }
                }
                if growth >= MAX_GROWTH {
                    (shift, growth) = (shift + normalise(&mut counts), 0);
                }
                Ok(())
            },
        )?;
        Ok(Ways::at_least(
            counts[0] * (1.0 - ROUNDING_PER_STEP * lane.vertices.len() as f64),
            shift,
        ))
    }
}

fn scaled(count: f64, factor: f64) -> f64 {
    if count * factor < NEGLIGIBLE {
        0.0
    } else {
        count * factor
    }
}

/// Multiplies the counts that use an edge by its ways, and divides all by the ways' power of two.
fn weigh(counts: &mut [f64], states: &[State], place: usize, ways: Ways) {
    let (used, unused) = (
        f64::from(ways.mantissa),
        power_of_two(-i64::from(ways.shift)),
    );
    for (count, &state) in counts.iter_mut().zip(states) {
        *count = scaled(
            *count,
            if symbol(state, place) == 0 {
                unused
            } else {
                used
            },
        );
    }
}

/// Brings the largest count near 1, and returns the power of two that they were divided by.
fn normalise(counts: &mut [f64]) -> i64 {
    let excess = exponent(counts.iter().copied().fold(NEGLIGIBLE, f64::max));
    counts
        .iter_mut()
        .for_each(|count| *count = scaled(*count, power_of_two(-excess)));
    excess
}

fn symbol(state: State, place: usize) -> State {
    state >> (2 * place) & 3
}

fn states_of(width: usize) -> Vec<State> {
    // Each beginning of a state, with the strands that are still open after it.
    let mut prefixes = vec![(0, 1usize)];
    for place in 0..width {
        let longer = [(0, 0), (OPENS, 1), (CLOSES, -1)]
            .into_iter()
            .flat_map(|(symbol, change)| {
                let extended = move |&(state, open): &(State, usize)| {
                    Some((
                        state | symbol << (2 * place),
                        open.checked_add_signed(change)?,
                    ))
                };
                prefixes.iter().filter_map(extended)
            });
        prefixes = longer.filter(|&(_, open)| open < width - place).collect();
    }
    prefixes
        .into_iter()
        .filter(|&(_, open)| open == 0)
        .map(|(state, _)| state)
        .collect()
}

/// The other end of the bend that has an end at `place`.
fn partner(state: State, place: usize) -> usize {
    let own = symbol(state, place);
    let (mut at, mut depth) = (place, 1);
    while depth > 0 {
        at = if own == OPENS { at + 1 } else { at - 1 };
        match symbol(state, at) {
            0 => {}
            other => depth += if other == own { 1 } else { -1 },
        }
    }
    at
}

fn additions(shape: Shape, before: &[State], after: &[State]) -> Vec<[u32; 2]> {
    let [_, first, ended, begun] = shape.map(usize::from);
    let mut additions = Vec::new();
    for (from, &state) in before.iter().enumerate() {
        // Notes that the state, with `middle` for the edges that begin, is a result.
        let mut add = |state: State, middle: State| {
            let (left, right) = (
                state & ((1 << (2 * first)) - 1),
                state >> (2 * (first + ended)),
            );
            let result = left | (middle | right << (2 * begun)) << (2 * first);
            additions.push([
                from as u32,
                after.binary_search(&result).expect("it is a state") as u32,
            ]);
        };
        let mut used = (first..first + ended).filter(|&place| symbol(state, place) != 0);
        match (used.next(), used.next(), used.next()) {
            (None, ..) => {
                add(state, 0);
                for right in 0..begun {
                    (0..right)
                        .for_each(|left| add(state, OPENS << (2 * left) | CLOSES << (2 * right)));
                }
            }
            (Some(only), None, _) => {
                (0..begun).for_each(|place| add(state, symbol(state, only) << (2 * place)))
            }
            // Two strands join, and their far ends become a pair, unless that closes a loop.
            (Some(left), Some(right), None) => {
                match [left, right].map(|place| symbol(state, place)) {
                    [OPENS, OPENS] => add(state ^ 3 << (2 * partner(state, right)), 0),
                    [CLOSES, CLOSES] => add(state ^ 3 << (2 * partner(state, left)), 0),
                    [CLOSES, OPENS] => add(state, 0),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    additions
}
