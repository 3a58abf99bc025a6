//! Seeded mazes. The same recipe and seed give the same maze on every platform.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::diagnostic::{Diagnostic, ErrorKind, option};
use crate::maze::{Cell, Direction, Maze, OPEN, Order, checked_cell_count};

/// A family of mazes. All have a border, the start at the top left and the exit at the bottom right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    /// Corridors with exactly one path.
    Perfect,
    /// A perfect maze with some walls knocked through.
    Braided,
    /// A room with walls dropped at random, that has a path.
    Scattered,
    /// An empty room.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) kind: Kind,
    /// The size, border included.
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The share of inner walls that `Braided` removes (default 10), or of cells that `Scattered` fills (25).
    pub(crate) percent: Option<u8>,
}

impl Recipe {
    pub(crate) fn maze(self, seed: u64) -> Result<Maze, Diagnostic> {
        let Self { rows, cols, .. } = self;
        let bad_size = |cause: String, which: &str| {
            Diagnostic::new(cause, format!("choose {which} {}", option("size"))).of_kind(ErrorKind::InvalidOption)
        };
        checked_cell_count(rows, cols).map_err(|error| bad_size(error.to_string(), "another"))?;
        if rows.min(cols) < 3 || rows.max(cols) < 4 {
            let cause = format!("a {rows} x {cols} maze has no room for a start and an exit inside its border");
            return Err(bad_size(cause, "a larger"));
        }
        if matches!(self.kind, Kind::Perfect | Kind::Braided) && (rows == 4 || cols == 4) {
            let cause = "a side of 4 is too wide for one corridor and too narrow for two";
            return Err(bad_size(cause.to_owned(), "another"));
        }
        let mut dice = Dice::new(seed);
        let finish = |cells| Maze::from_blocks(cols, cells, Cell::new(1, 1), vec![Cell::new(rows - 2, cols - 2)]);
        Ok(match self.kind {
            Kind::Perfect => finish(self.corridors(0, &mut dice))?,
            Kind::Braided => finish(self.corridors(self.percent.unwrap_or(10), &mut dice))?,
            Kind::Open => finish(self.scatter(0, &mut dice))?,
            Kind::Scattered => {
                let mut cells = self.scatter(self.percent.unwrap_or(25), &mut dice);
                if finish(cells.clone())?.first_path(Order::NESW).is_none() {
                    self.cut_stairs(&mut cells, &mut dice);
                }
                finish(cells)?
            }
        })
    }

    /// A random depth-first tree of rooms, with `percent` of the other walls between rooms removed.
    fn corridors(self, percent: u8, dice: &mut Dice) -> Vec<u8> {
        let (rows, cols) = ((self.rows - 1) | 1, (self.cols - 1) | 1);
        let index = |cell: Cell| cell.row * cols + cell.col;
        let mut cells = vec![0; rows * cols];
        let mut here = Cell::new(1, 1);
        let mut trail: Vec<Direction> = Vec::new();
        cells[index(here)] = OPEN;
        loop {
            let beyond = |way: Direction| here.toward(way).toward(way);
            let fresh = Direction::ALL.map(|way| {
                Some(way)
                    .filter(|&way| beyond(way).row < rows && beyond(way).col < cols && cells[index(beyond(way))] == 0)
            });
            let choice = dice.below(fresh.iter().flatten().count());
            if let Some(way) = fresh.into_iter().flatten().nth(choice) {
                cells[index(here.toward(way))] = OPEN;
                here = beyond(way);
                cells[index(here)] = OPEN;
                trail.push(way);
            } else if let Some(way) = trail.pop() {
                here = beyond(way.opposite());
            } else {
                break;
            }
        }
        let between_rooms = inside(rows, cols).filter(|cell| (cell.row + cell.col) % 2 == 1);
        let walls: Vec<u32> = between_rooms.map(index).filter(|&at| cells[at] == 0).map(|at| at as u32).collect();
        let count = (walls.len() as u64 * u64::from(percent)).div_ceil(100) as usize;
        dice.choose(count, walls.len(), walls.into_iter()).for_each(|at| cells[at as usize] = OPEN);
        // An even size repeats one line of walls and doors, which lengthens corridors and adds no loop.
        let source = |at: usize, odd: usize, wanted: usize| if odd < wanted && at > odd / 4 * 2 { at - 1 } else { at };
        let cells = &cells;
        (0..self.rows)
            .flat_map(|row| {
                (0..self.cols).map(move |col| cells[source(row, rows, self.rows) * cols + source(col, cols, self.cols)])
            })
            .collect()
    }

    fn scatter(self, percent: u8, dice: &mut Dice) -> Vec<u8> {
        let mut cells = vec![0; self.rows * self.cols];
        let indices = || inside(self.rows, self.cols).map(|cell| cell.row * self.cols + cell.col);
        indices().for_each(|at| cells[at] = OPEN);
        let between_ends = (self.rows - 2) * (self.cols - 2) - 2;
        let count = (between_ends as u64 * u64::from(percent) / 100) as usize;
        dice.choose(count, between_ends, indices().skip(1).take(between_ends)).for_each(|at| cells[at] = 0);
        cells
    }

    /// Opens a random staircase from the start to the exit.
    fn cut_stairs(self, cells: &mut [u8], dice: &mut Dice) {
        let (mut down, mut right) = (self.rows - 3, self.cols - 3);
        while down + right > 0 {
            *if dice.below(down + right) < down { &mut down } else { &mut right } -= 1;
            cells[(self.rows - 2 - down) * self.cols + self.cols - 2 - right] = OPEN;
        }
    }
}

fn inside(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (1..rows - 1).flat_map(move |row| (1..cols - 1).map(move |col| Cell::new(row, col)))
}

/// Sampling is spelled out because `rand` may change its own between versions, and seeds must last.
pub(crate) struct Dice(Pcg64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// `wanted` of the `total` items, each subset as likely as any other.
    fn choose<T>(
        &mut self,
        mut wanted: usize,
        mut total: usize,
        items: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        items.filter(move |_| {
            let is_chosen = self.below(total) < wanted;
            (wanted, total) = (wanted - usize::from(is_chosen), total - 1);
            is_chosen
        })
    }
}
