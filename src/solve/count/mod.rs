//! The exact number of paths, without enumerating them.
//!
//! Draw a closed curve through a maze. What a path can still do outside the curve depends only on
//! which corridors it crosses the curve in, and on how those crossings are linked inside. So all
//! partial paths that agree on that can share one tally, and the work grows with the number of
//! corridors on the curve, not with the number of paths.
//!
//! The steps:
//!
//! 1. The [`Graph`] cuts the maze into blocks, at the junctions that a path can't go round. A block
//!    is counted before the one that leads to it, where its count becomes the weight of a way out.
//! 2. A [`Piece`] is a block with its series and parallel corridors merged. Most end as one edge.
//! 3. What is left goes to the engine with the lower predicted [`Cost`]: the [`join`] tree, which
//!    suits mazes, or the [`sweep`], which suits open rooms.

#[cfg(test)]
mod agreement;
mod cost;
mod join;
mod piece;
mod product;
mod sweep;

use std::collections::HashMap;

use cost::Cost;
use num_bigint::BigUint;
use piece::Piece;
use product::Product;

use crate::budget::{Budget, Meter, Stopped};
use crate::maze::Maze;
use crate::solve::graph::{Block, Graph, Junction, START};

/// A quick count gives up on a piece that would take longer than this.
const QUICK_SECONDS: f64 = 0.002;
/// It also gives up on a piece with more junctions, since planning alone would.
const QUICK_JUNCTIONS: usize = 1000;
/// A piece with fewer junctions is not worth laying out for a sweep.
const SWEEP_JUNCTIONS: usize = 40;
/// The side of an open square that is too wide to sweep, and dearer still for the join tree.
const HARD_SQUARE: usize = 22;

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    /// Only what takes a moment on one thread.
    Quick,
    /// Whatever the budget allows, on all threads.
    Full,
}

impl Maze {
    /// The exact number of paths, on the current rayon pool.
    ///
    /// A count that is predicted to need far more than the budget is refused at once.
    ///
    /// ```
    /// use mazekit::{Budget, Maze};
    ///
    /// let maze: Maze = "S...\n....\n....\n...E".parse()?;
    /// assert_eq!(maze.count_paths(&Budget::default())?, 184u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the budget runs out, would run out, or is cancelled.
    pub fn count_paths(&self, budget: &Budget) -> Result<BigUint, Stopped> {
        count(self, budget.meter())
    }
}

/// The number of paths, with all that the meter allows.
pub(crate) fn count(maze: &Maze, meter: Meter<'_>) -> Result<BigUint, Stopped> {
    Ok(count_with(maze, meter, Effort::Full)?.expect("a full effort never gives up"))
}

/// The number of paths, if that takes only a moment on one thread.
pub(crate) fn quick_count(maze: &Maze, meter: Meter<'_>) -> Option<BigUint> {
    count_with(maze, meter, Effort::Quick).ok().flatten()
}

/// The number of paths; `None` if it takes more than that effort.
fn count_with(maze: &Maze, meter: Meter<'_>, effort: Effort) -> Result<Option<BigUint>, Stopped> {
    if maze.is_exit(maze.start()) {
        return Ok(Some(1u8.into()));
    }
    let graph = Graph::new(maze, meter)?;
    let meter = meter.holding(graph.bytes())?;
    refuse_large_room(maze, &graph, meter)?;
    // The ways to reach an exit from a junction through the blocks that it is the entry of.
    let mut beyond: HashMap<Junction, Product> = HashMap::new();
    let ways_out = |beyond: &mut HashMap<_, Product>, junction: Junction| {
        let direct = graph.endings(junction);
        Product::sum(beyond.remove(&junction), (direct > 0).then(|| Product::of(direct.into())))
    };
    let mut places = vec![0; graph.links.len()];
    for block in graph.blocks() {
        meter.check()?;
        let mut exits: Vec<_> =
            block.members.iter().filter_map(|&member| Some((member, ways_out(&mut beyond, member)?))).collect();
        // If the block has one way out, its weight multiplies the result, and the engines count with small numbers.
        let mut ways = if let [(_, only)] = &mut exits[..] { std::mem::take(only) } else { Product::default() };
        let exits: Vec<_> = exits.into_iter().map(|(member, ways)| (member, ways.value())).collect();
        let Some(through) = count_block(maze, &graph, &block, &exits, &mut places, meter, effort)? else {
            return Ok(None);
        };
        ways.times(through);
        let others = beyond.remove(&block.entry);
        beyond.extend(Product::sum(others, Some(ways)).map(|ways| (block.entry, ways)));
    }
    Ok(Some(ways_out(&mut beyond, START).map_or(BigUint::ZERO, Product::value)))
}

/// A maze costs at least the sweep of its largest open square, which is far quicker to find than a plan.
fn refuse_large_room(maze: &Maze, graph: &Graph, meter: Meter<'_>) -> Result<(), Stopped> {
    if graph.links.len() > HARD_SQUARE * HARD_SQUARE
        && let side @ HARD_SQUARE.. = graph.largest_open_square(maze.cols())
        && let cost = sweep::cost(side, side, side * side)
        && !cost.is_within(meter)
    {
        return Err(cost.refusal());
    }
    Ok(())
}

/// The paths from a block's entry to its `exits`, each counted as often as its exit's weight says.
fn count_block(
    maze: &Maze,
    graph: &Graph,
    block: &Block<'_>,
    exits: &[(Junction, BigUint)],
    places: &mut [u32],
    meter: Meter<'_>,
    effort: Effort,
) -> Result<Option<BigUint>, Stopped> {
    let piece = Piece::contracted(graph, block, exits, places, meter)?;
    if let Some(count) = piece.count_if_trivial() {
        return Ok(Some(count));
    }
    if effort == Effort::Quick && piece.vertices.len() > QUICK_JUNCTIONS {
        return Ok(None);
    }
    let room = match exits {
        [(exit, _)] if piece.vertices.len() >= SWEEP_JUNCTIONS => sweep::Room::of(maze, graph, block, *exit),
        _ => None,
    };
    let sweep_cost = room.as_ref().map_or(Cost::ENDLESS, sweep::Room::cost);
    let rival_seconds = if sweep_cost.is_within(meter) { sweep_cost.seconds } else { f64::INFINITY };
    let allowed = match effort {
        Effort::Quick => Cost { seconds: QUICK_SECONDS, bytes: f64::MAX },
        Effort::Full => Cost::worth_planning_for(meter),
    };
    let tree = join::plan(&piece, allowed, rival_seconds, meter)?;
    let tree_cost = tree.as_ref().map_or(Cost::ENDLESS, join::Tree::cost);
    // An engine that fits the budget beats one that does not, and then the faster wins.
    let rank = |cost: Cost| (!cost.is_within(meter), cost.seconds);
    let room = room.filter(|_| rank(sweep_cost) < rank(tree_cost));
    let cost = if room.is_some() { sweep_cost } else { tree_cost };
    match (room, tree) {
        _ if effort == Effort::Quick && cost.seconds > QUICK_SECONDS => Ok(None),
        (Some(room), _) if cost.is_within(meter) => room.count(meter).map(Some),
        (_, Some(tree)) if cost.is_within(meter) => join::count(&piece, &tree, join::Multiplier::Best, meter).map(Some),
        _ => Err(cost.refusal()),
    }
}
