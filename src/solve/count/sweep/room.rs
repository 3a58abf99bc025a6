//! A block laid out for a sweep: a strand comes in at the top and must leave at the bottom.

use super::{MAX_WIDTH, MIN_WIDTH};
use crate::maze::Direction::{self, East, North, South, West};
use crate::maze::{Cell, Maze};
use crate::solve::count::cost::Cost;
use crate::solve::graph::{Block, Graph, Junction};

pub(in super::super) struct Room {
    pub(super) width: usize,
    /// Each cell's passage bits.
    pub(super) passages: Vec<u8>,
    pub(super) start_col: usize,
    pub(super) exit_col: usize,
    loops: usize,
}

/// A block's cells in their bounding box, with an empty column on each side.
struct Floor {
    rows: usize,
    cols: usize,
    passages: Vec<u8>,
}

impl Room {
    /// The cheapest layout, if the block is narrow enough and both ends can see its rim.
    pub(in super::super) fn of(maze: &Maze, graph: &Graph, block: &Block<'_>, exit: Junction) -> Option<Self> {
        let cell = |junction: Junction| maze.cell(graph.cells[junction as usize] as usize);
        let is_narrow = |(low, high): &(Cell, Cell)| (high.row - low.row).min(high.col - low.col) < MAX_WIDTH;
        Some(bounds(block.members.iter().map(|&member| cell(member)))).filter(is_narrow)?;

        let mut inside: Vec<Junction> = block.members.iter().copied().chain([block.entry]).collect();
        inside.sort_unstable();
        let (mut steps, mut link_ends) = (Vec::new(), 0);
        for &junction in &inside {
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| inside.binary_search(&graph.links[junction as usize][way as usize]).is_ok())
            {
                let mut here = cell(junction);
                graph.corridors.follow(maze.index(here), way, |step| {
                    steps.push((here, step));
                    here = here.toward(step);
                });
                link_ends += 1;
            }
        }
        let (low, high) = Some(bounds(steps.iter().map(|step| step.0))).filter(is_narrow)?;
        let loops = link_ends / 2 - block.members.len();

        let layouts = [false, true].into_iter().flat_map(|is_turned| {
            let place = move |cell: Cell| {
                let (row, col) = (cell.row - low.row, cell.col - low.col);
                if is_turned { Cell::new(col, row + 1) } else { Cell::new(row, col + 1) }
            };
            let (rows, cols) = (place(high).row + 1, place(high).col + 2);
            let mut floor = Floor { rows, cols, passages: vec![0; rows * cols] };
            for &(from, way) in &steps {
                let way = if is_turned { [West, South, East, North][way as usize] } else { way };
                floor.passages[place(from).row * cols + place(from).col] |= way.bit();
            }
            let [entry, exit] = [block.entry, exit].map(|end| place(cell(end)));
            [floor.wired(entry, exit, loops), floor.wired(exit, entry, loops)]
        });
        layouts.flatten().filter(|room| (MIN_WIDTH..=MAX_WIDTH).contains(&room.width)).min_by_key(|room| room.width)
    }

    pub(in super::super) fn cost(&self) -> Cost {
        super::cost(self.width, self.passages.len() / self.width, self.loops)
    }
}

fn bounds(cells: impl Iterator<Item = Cell>) -> (Cell, Cell) {
    cells.fold((Cell::new(usize::MAX, usize::MAX), Cell::new(0, 0)), |(low, high), cell| {
        (
            Cell::new(low.row.min(cell.row), low.col.min(cell.col)),
            Cell::new(high.row.max(cell.row), high.col.max(cell.col)),
        )
    })
}

impl Floor {
    /// The narrowest room in which corridors through empty cells lead from `start` off the top and
    /// from `exit` off the bottom.
    fn wired(&self, start: Cell, exit: Cell, loops: usize) -> Option<Room> {
        let wires =
            |end, out| [None, Some(West), Some(East)].into_iter().filter_map(move |aside| self.wire(end, aside, out));
        let (exit_wires, mut pairs): (Vec<_>, _) = (wires(exit, South).collect(), Vec::new());
        for up in wires(start, North) {
            let cells: std::collections::HashSet<Cell> = up.iter().map(|step| step.0).collect();
            pairs.extend(
                exit_wires
                    .iter()
                    .filter(|down| down.iter().all(|step| !cells.contains(&step.0)))
                    .map(|down| [up.clone(), down.clone()]),
            );
        }
        let last_cols = |pair: &[Vec<(Cell, Direction)>; 2]| pair.each_ref().map(|wire| wire[wire.len() - 1].0.col);
        let span = |pair: &_| {
            last_cols(pair).into_iter().fold(1..self.cols - 1, |span, col| span.start.min(col)..span.end.max(col + 1))
        };
        let pair = pairs.into_iter().min_by_key(|pair| span(pair).len())?;
        let mut passages = self.passages.clone();
        for &(from, way) in pair.iter().flatten() {
            passages[from.row * self.cols + from.col] |= way.bit();
            if let Some(to) = self.index(from.toward(way)) {
                passages[to] |= way.opposite().bit();
            }
        }
        let (span, [start_col, exit_col]) = (span(&pair), last_cols(&pair));
        let passages = passages.chunks(self.cols).flat_map(|row| &row[span.clone()]).copied().collect();
        Some(Room {
            width: span.len(),
            passages,
            start_col: start_col - span.start,
            exit_col: exit_col - span.start,
            loops,
        })
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.col < self.cols).then(|| cell.row * self.cols + cell.col)
    }

    /// The steps from `end` as far `aside` as they can go and then `out` of the floor, if nothing is in the way.
    fn wire(&self, mut end: Cell, aside: Option<Direction>, out: Direction) -> Option<Vec<(Cell, Direction)>> {
        let mut steps = Vec::new();
        for way in aside.into_iter().chain([out]) {
            while let Some(next) = self.index(end.toward(way)) {
                if self.passages[next] != 0 {
                    return None;
                }
                steps.push((end, way));
                end = end.toward(way);
            }
        }
        steps.push((end, out));
        Some(steps)
    }
}
