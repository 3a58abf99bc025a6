//! A maze as junctions joined by corridors, without the parts that no path can use.

mod blocks;
mod corridors;
mod junction;

pub(crate) use blocks::{Block, keep_live};
pub(crate) use corridors::Corridors;
pub(crate) use junction::{Junction, NOWHERE, OUT, START};

use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, Maze};

/// Memory for a junction's links and cell, the search for blocks, and a solver's stack.
const BYTES_PER_JUNCTION: usize = 60;

/// The junctions of a maze. Every link lies on some path.
pub(crate) struct Graph {
    pub(crate) corridors: Corridors,
    /// Each junction's cell, as an index.
    pub(crate) cells: Vec<u32>,
    /// The other end of the corridor that leaves each junction in each [`Direction`].
    pub(crate) links: Vec<[Junction; 4]>,
    /// For each link, which of the other junction's links is the same corridor.
    pub(crate) far_ports: Vec<[Direction; 4]>,
    blocks: blocks::Blocks,
}

impl Graph {
    pub(crate) fn new(maze: &Maze, meter: Meter<'_>) -> Result<Self, Stopped> {
        let meter = meter.holding(2 * maze.bytes().len())?;
        let corridors = Corridors::without_dead_ends(maze, meter)?;
        let forks = corridors.forks();
        meter.check()?;
        meter.holding(forks.len() * BYTES_PER_JUNCTION)?;
        let start = maze.index(maze.start());
        let cells: Vec<u32> = [0, maze.index(maze.exits()[0]), start]
            .into_iter()
            .chain(forks.iter())
            .map(|cell| cell as u32)
            .collect();
        let has_lone_exit = maze.exits().len() == 1;
        let mut links = vec![[NOWHERE; 4]; cells.len()];
        let mut far_ports = vec![Direction::ALL; cells.len()];
        for junction in START as usize..cells.len() {
            meter.check_at(junction)?;
            for direction in Direction::ALL {
                let here = cells[junction] as usize;
                if links[junction][direction.side()] != NOWHERE || !corridors.leads(here, direction)
                {
                    continue;
                }
                let mut arrival = direction;
                let end = corridors.follow(here, direction, |step| arrival = step);
                let other = match end {
                    _ if corridors.is_exit(end) => OUT,
                    _ if end == here => continue,
                    _ if end == start => START,
                    _ => START + 1 + forks.rank(end),
                };
                let back = arrival.opposite();
                (
                    links[junction][direction.side()],
                    far_ports[junction][direction.side()],
                ) = (other, back);
                if other != OUT || has_lone_exit {
                    links[other as usize][back.side()] = junction as Junction;
                    far_ports[other as usize][back.side()] = direction;
                }
            }
        }
        let blocks = keep_live(&mut links, START, has_lone_exit, meter)?;
        Ok(Self {
            corridors,
            cells,
            links,
            far_ports,
            blocks,
        })
    }

    /// The biconnected blocks, each before the block that leads to it from the start.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.blocks.iter()
    }

    /// The side of the largest square of junctions that are all linked to their neighbours.
    pub(crate) fn largest_open_square(&self, cols: usize) -> usize {
        // The side of the largest one that ends at each junction; they are numbered in reading order.
        let mut sides = vec![1u16; self.links.len()];
        let neighbour = |junction: usize, direction: Direction, distance: usize| {
            let other = self.links[junction][direction.side()] as usize;
            (other >= START as usize
                && self.cells[other] as usize + distance == self.cells[junction] as usize)
                .then_some(other)
        };
        let above = |junction| neighbour(junction, Direction::North, cols);
        let before = |junction| neighbour(junction, Direction::West, 1);
        for junction in START as usize..self.links.len() {
            if let (Some(north), Some(west)) = (above(junction), before(junction))
                && let (Some(corner), Some(_)) = (before(north), above(west))
            {
                sides[junction] = 1 + sides[north].min(sides[west]).min(sides[corner]);
            }
        }
        sides.into_iter().max().unwrap_or(0).into()
    }

    /// Roughly the memory that the graph and a solver's state per junction take.
    pub(crate) fn bytes(&self) -> usize {
        2 * self.corridors.cell_count() + self.links.len() * BYTES_PER_JUNCTION
    }
}
