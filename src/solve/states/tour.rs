//! What it still costs to finish a route that collects cells, by Held and Karp's method.
//!
//! A search over every cell with every set of collected ones would have a billion states for 20 dots in Pacman's
//! maze. But between two dots a route takes a cheapest way, so a table need only hold the states that stand on a dot.

use crate::budget::{Meter, Stopped};
use crate::maze::{Collect, Maze, State, Step, Successors};
use crate::solve::adjacency::Adjacency;
use crate::solve::distances::{NEVER, distances};

/// What filling in one entry of the table takes, roughly.
const SECONDS_PER_ENTRY: f64 = 4e-9;

pub(super) struct CostsToFinish {
    /// For each dot, the cost of going there from each cell.
    to_dot: Vec<Vec<u64>>,
    /// The cost of going from each cell to where a route may end.
    to_end: Vec<u64>,
    table: Table,
}

/// For each dot and each set of the others that is still to visit, the cost of finishing from that dot. It is the
/// limit on memory, so its numbers are as narrow as they can be.
enum Table {
    Narrow(Vec<u16>),
    Middle(Vec<u32>),
    Wide(Vec<u64>),
}

impl Maze {
    /// Refuses cells to collect that are too many for the meter, even with the narrowest table.
    pub(crate) fn check_size_of_rules(&self, meter: Meter<'_>) -> Result<(), Stopped> {
        self.rules().collect.as_ref().map_or(Ok(()), |collect| {
            check_table(self, collect.cells.len(), 2, meter)
        })
    }
}

fn check_table(
    maze: &Maze,
    dots: usize,
    entry_bytes: usize,
    meter: Meter<'_>,
) -> Result<(), Stopped> {
    let entries = dots as f64 * (dots as f64 - 1.0).exp2();
    let steps_per_cell = maze.moves().directions().len();
    let bytes = entries * entry_bytes as f64
        + (maze.bytes().len() * (8 * dots + 16 + 16 * steps_per_cell)) as f64;
    let seconds = entries * SECONDS_PER_ENTRY;
    if dots > Collect::MAX_CELLS
        || seconds > 2.0 * meter.seconds_left() + 1.0
        || meter.holding(bytes as usize).is_err()
    {
        return Err(Stopped::TooManyToCollect {
            cells: dots,
            seconds,
            bytes,
        });
    }
    Ok(())
}

impl CostsToFinish {
    /// `None` if there is no route.
    pub(super) fn new(
        successors: &Successors<'_>,
        dots: &[u32],
        meter: Meter<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let (maze, cell_count) = (successors.maze, successors.maze.bytes().len());
        let Some(start) = successors.start() else {
            return Ok(None);
        };
        let steps_from = |cell: usize| successors.of(State::at(cell));
        meter.holding(9 * cell_count)?;
        let onward = |cell| steps_from(cell).map(|step| (step.to.cell, step.cost));
        let from_start = distances(
            cell_count,
            successors.cheapest_step(),
            [start.cell as usize].into_iter(),
            onward,
        );
        let reached = || (0..cell_count).filter(|&cell| from_start[cell] != NEVER);
        let ends = || reached().filter(|&cell| successors.may_end_at(cell));
        if dots.iter().any(|&dot| from_start[dot as usize] == NEVER) || ends().next().is_none() {
            return Ok(None);
        }
        maze.check_size_of_rules(meter)?;

        let steps_into = Adjacency::grouping(cell_count, || {
            reached()
                .flat_map(steps_from)
                .map(|step| (step.to.cell, (step.from.cell, step.cost)))
        });
        let backward = |cell: usize| steps_into.of(cell as u32).iter().copied();
        let to_end = distances(cell_count, successors.cheapest_step(), ends(), backward);
        let mut to_dot = Vec::new();
        for &dot in dots {
            meter.check()?;
            to_dot.push(distances(
                cell_count,
                successors.cheapest_step(),
                [dot as usize].into_iter(),
                backward,
            ));
        }

        let from_dots = |costs: &Vec<u64>| {
            dots.iter()
                .map(|&dot| costs[dot as usize])
                .collect::<Vec<_>>()
        };
        let legs = Legs {
            to_dot: to_dot.iter().map(from_dots).collect(),
            to_end: from_dots(&to_end),
        };
        let table = match legs.dearest_route() {
            ..0xffff => Table::Narrow(legs.table(maze, meter)?),
            0xffff..0xffff_ffff => Table::Middle(legs.table(maze, meter)?),
            _ => Table::Wide(legs.table(maze, meter)?),
        };
        let costs = Self {
            to_dot,
            to_end,
            table,
        };
        Ok((costs.of(start) != NEVER).then_some(costs))
    }

    fn of(&self, state: State) -> u64 {
        let (cell, dots) = (state.cell as usize, self.to_dot.len());
        let left = !(state.memory.collected as usize) & ((1 << dots) - 1);
        let by_way_of = |dot: usize| {
            let at = entry(dots, dot, left);
            let rest = match &self.table {
                Table::Narrow(table) => table[at].widened(),
                Table::Middle(table) => table[at].widened(),
                Table::Wide(table) => table[at],
            };
            self.to_dot[dot][cell].saturating_add(rest)
        };
        bits(left).map(by_way_of).min().unwrap_or(self.to_end[cell])
    }

    /// Whether a route can take the step at no loss.
    pub(super) fn keeps(&self, step: Step) -> bool {
        self.of(step.to).checked_add(step.cost) == Some(self.of(step.from))
    }

    pub(super) fn bytes(&self) -> usize {
        let table = match &self.table {
            Table::Narrow(table) => size_of_val(&table[..]),
            Table::Middle(table) => size_of_val(&table[..]),
            Table::Wide(table) => size_of_val(&table[..]),
        };
        table + 8 * self.to_end.len() * (self.to_dot.len() + 1)
    }
}

/// Where the table has a dot with a set of dots still to visit. The dot's own bit is left out, which halves the table.
#[inline(always)]
fn entry(dots: usize, dot: usize, left: usize) -> usize {
    let below = (1 << dot) - 1;
    dot << (dots - 1) | left >> 1 & !below | left & below
}

fn bits(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// The cheapest ways out of each dot.
struct Legs {
    /// By the dot that a leg goes to, and then the one that it comes from.
    to_dot: Vec<Vec<u64>>,
    to_end: Vec<u64>,
}

impl Legs {
    /// No entry of the table is greater, unless there is no way at all.
    fn dearest_route(&self) -> u64 {
        let dearest = |legs: &Vec<u64>| {
            legs.iter()
                .copied()
                .filter(|&leg| leg != NEVER)
                .max()
                .unwrap_or(0)
        };
        self.to_dot.iter().chain([&self.to_end]).map(dearest).sum()
    }

    fn table<T: Entry>(&self, maze: &Maze, meter: Meter<'_>) -> Result<Vec<T>, Stopped> {
        let dots = self.to_dot.len();
        check_table(maze, dots, size_of::<T>(), meter)?;
        // Rows of a fixed width are compared as whole vectors.
        let row = |legs: &Vec<u64>| -> [T; Collect::MAX_CELLS] {
            std::array::from_fn(|from| T::narrowed(legs.get(from).copied().unwrap_or(NEVER)))
        };
        let to_dot: Vec<_> = self.to_dot.iter().map(row).collect();
        let (all, to_end, never) = ((1 << dots) - 1, row(&self.to_end), row(&Vec::new()));
        let mut table = vec![T::narrowed(0); (dots << dots) / 2];
        // A set comes after all of its subsets.
        for left in 0..all {
            meter.check_at(left)?;
            let mut best = if left == 0 { to_end } else { never };
            for next in bits(left) {
                let rest = table[entry(dots, next, left)];
                for (best, &leg) in best.iter_mut().zip(&to_dot[next]) {
                    *best = leg.plus(rest).min(*best);
                }
            }
            for dot in bits(all & !left) {
                table[entry(dots, dot, left)] = best[dot];
            }
        }
        Ok(table)
    }
}

/// A cost in the table. The greatest value stands for [`NEVER`].
trait Entry: Copy + Ord {
    fn narrowed(cost: u64) -> Self;
    fn widened(self) -> u64;
    fn plus(self, other: Self) -> Self;
}

macro_rules! entries {
    ($($number:ty),*) => {$(
        impl Entry for $number {
            fn narrowed(cost: u64) -> Self {
                cost.try_into().unwrap_or(Self::MAX)
            }

            fn widened(self) -> u64 {
                if self == Self::MAX { NEVER } else { self.into() }
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}

entries!(u16, u32, u64);
