//! A proven lower bound on the number of paths, in time linear in the maze.
//!
//! Adding walls never adds a path. So walls are added until what is left is narrow enough to count:
//!
//! ```text
//!   S > > > > > > > v      The first **lane** keeps to the rim, from the start to the exit.
//!   +-- --+-------+ v
//!   | ^ v | > > v | v      What it leaves is reached by two **doors**, side by side, and has a lane
//!   | ^ > > ^ * v | v      round its own rim. To the first lane, that is one more edge, with as
//!   | ^ < < < < < | v      many ways to cross it as the second has paths. And so on inward.
//!   +-------------+ E
//! ```
//!
//! Lanes are measured in corridors, not cells, so they bend with the maze and never cut it in two. A
//! lane that is `w` corridors wide loses about one part in `w` of the digits.
//!
//! | Step | Files |
//! |---|---|
//! | Make each block a small graph | [`plane`] |
//! | Choose the walls | [`layout`] lays each [`lane`] along a [`spine`] |
//! | Count, innermost lane first | [`transfer`]; every result is rounded down to [`ways`] |

mod figure;
mod lane;
mod layout;
mod plane;
mod spine;
#[cfg(test)]
mod tests;
mod transfer;
mod ways;

use hashbrown::HashMap;

pub use figure::LowerBound;
use lane::{Kept, Lane, bit};
use layout::Style;
use plane::{Plane, vertex_of};
use transfer::Transfer;
use ways::Ways;

use crate::budget::{Budget, Meter, Stopped};
use crate::maze::{Maze, Order};
use crate::solve::count::count;
use crate::solve::graph::{Graph, Junction, OUT, START};

/// Memory for a junction's place in a plane and in a lane.
const BYTES_PER_JUNCTION: usize = 80;
/// A small maze is laid out in several ways, until about this many junctions have been counted.
const TRIED_JUNCTIONS: usize = 25_000;
/// The values of [`Style::haste`] that are tried.
const HASTES: [isize; 3] = [10, 0, 25];

impl Maze {
    /// A proven lower bound on the number of paths, for mazes that are too hard for [`Self::count_paths`].
    /// `None` if there is no path.
    ///
    /// It usually has 80 to 95 % of the count's digits, and takes about a second for a million cells.
    /// Under a rule that forbids some paths, such as one-way cells, it proves only that there is one.
    ///
    /// ```
    /// use mazekit::{Budget, MazeKind, Recipe};
    ///
    /// let room = Recipe::new(MazeKind::Open, 42, 42).maze(0)?;
    /// let bound = room.lower_bound(&Budget::default())?.unwrap();
    /// assert!(bound.log10() > 300.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the budget runs out or is cancelled.
    pub fn lower_bound(&self, budget: &Budget) -> Result<Option<LowerBound>, Stopped> {
        lower_bound(self, budget.meter())
    }
}

pub(crate) fn lower_bound(maze: &Maze, meter: Meter<'_>) -> Result<Option<LowerBound>, Stopped> {
    if maze.rules().keeps_plain_paths() {
        let ways = ways_through(maze, lane_width, meter)?;
        if ways != Ways::ZERO {
            return Ok(Some(LowerBound::of_shifted(
                ways.mantissa.into(),
                ways.shift.into(),
            )));
        }
    }
    if maze.rules().steps.is_some() {
        // Only a count can tell that some path has such a length.
        return Ok(LowerBound::of(&count(maze, meter)?));
    }
    Ok(maze
        .shortest_path_metered(Order::NESW, meter)?
        .map(|_| LowerBound::ONE_PATH))
}

/// The widest lanes for so many junctions that take about a second. One more edge nearly triples the time.
fn lane_width(junctions: usize) -> usize {
    match junctions {
        ..60_000 => 12,
        60_000..250_000 => 11,
        250_000..700_000 => 10,
        700_000..3_000_000 => 9,
        _ => 8,
    }
}

/// `width` gives the lanes' width from the number of junctions.
fn ways_through(
    maze: &Maze,
    width: impl Fn(usize) -> usize,
    meter: Meter<'_>,
) -> Result<Ways, Stopped> {
    if maze.is_exit(maze.start()) {
        return Ok(Ways::ONE);
    }
    let graph = Graph::new(maze, meter)?;
    let meter = meter.holding(graph.bytes() + BYTES_PER_JUNCTION * graph.links.len())?;
    let junctions = graph.blocks().map(|block| block.members.len()).sum();
    let (max_width, tries) = (
        width(junctions),
        (TRIED_JUNCTIONS / (junctions + 1)).clamp(1, 2 * HASTES.len()),
    );
    // A lone exit is a junction; several are where links lead out of the graph.
    let endings = |junction: Junction| match maze.exits() {
        [_] => usize::from(junction == OUT),
        _ => graph.links[junction as usize]
            .iter()
            .filter(|&&end| end == OUT)
            .count(),
    };
    // The ways to reach an exit from a junction through the blocks that it is the entry of.
    let mut beyond: HashMap<Junction, Ways> = HashMap::new();
    let ways_out = |beyond: &HashMap<_, Ways>, junction: Junction| {
        beyond.get(&junction).copied().unwrap_or_default() + Ways::of(endings(junction))
    };
    let (mut places, mut transfer) = (vec![0; graph.links.len()], Transfer::default());
    for block in graph.blocks() {
        // Of several ways out only the best is used. That loses few digits, since each has about as many paths.
        let exits = block
            .members
            .iter()
            .map(|&member| (ways_out(&beyond, member), member));
        let (onward, exit) = exits.max().expect("a block has members");
        let plane = Plane::of(&graph, &block, exit, &mut places);
        let through = best_of(tries, plane, max_width, &mut transfer, meter)?;
        let ways = beyond.entry(block.entry).or_default();
        *ways = *ways + through * onward;
    }
    Ok(ways_out(&beyond, START))
}

/// The best bound on the paths across a block from so many layouts.
fn best_of(
    tries: usize,
    plane: Plane,
    max_width: usize,
    transfer: &mut Transfer,
    meter: Meter<'_>,
) -> Result<Ways, Stopped> {
    let edges = plane.edge_count();
    let tries = if edges <= max_width { 1 } else { tries };
    // In an open room, where every vertex has four edges, haste only bends the front.
    let first_haste = usize::from(10 * edges > 19 * plane.len());
    let mut best = Ways::ZERO;
    for (number, mut plane) in std::iter::repeat_n(plane, tries).enumerate() {
        if number % 2 == 1 {
            std::mem::swap(&mut plane.entry, &mut plane.exit);
        }
        let style = Style {
            max_width,
            haste: HASTES[(first_haste + number / 2) % HASTES.len()],
        };
        best = best.max(ways_across(plane, style, transfer, meter)?);
    }
    Ok(best)
}

fn ways_across(
    mut plane: Plane,
    style: Style,
    transfer: &mut Transfer,
    meter: Meter<'_>,
) -> Result<Ways, Stopped> {
    let (lanes, mut kept) = layout::lanes(&plane, style, meter)?;
    let mut ways = Ways::ONE;
    for lane in lanes.iter().rev() {
        // Weights too far apart for floats can leave nothing, but the spine is always a path.
        ways = transfer.count(lane, &plane, &kept, meter)?.max(Ways::ONE);
        add_as_edge(lane, ways, &mut plane, &mut kept);
    }
    Ok(ways)
}

/// Makes a detour an edge of the lane that it leaves.
fn add_as_edge(detour: &Lane, ways: Ways, plane: &mut Plane, kept: &mut [Kept]) {
    if let Some([earlier, later]) = detour.doors {
        plane.link(
            [earlier, later],
            plane.ways[earlier] * ways * plane.ways[later],
        );
        kept[vertex_of(earlier)].on |= bit(earlier);
        kept[vertex_of(later)].back |= bit(later);
    }
}
