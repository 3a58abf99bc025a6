//! Seeded mazes. The same recipe and seed give the same maze on every platform.

mod random;

pub(crate) use random::SeededRng;

use crate::diagnostic::{Diagnostic, ErrorKind, option};
use crate::maze::{Cell, Direction, Maze, OPEN, Order, checked_cell_count};

/// A family of mazes. All have a border, the start at the top left and the exit at the bottom right.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum MazeKind {
    /// Corridors with exactly one path.
    Perfect,
    /// A perfect maze with some walls knocked through.
    Braided,
    /// A room with walls dropped at random, that has a path.
    Scattered,
    /// An empty room.
    Open,
}

/// The kind and size of the mazes to generate.
///
/// ```
/// use mazekit::{Budget, MazeKind, Recipe};
///
/// let maze = Recipe::new(MazeKind::Perfect, 15, 31).maze(7)?;
/// assert_eq!(maze.count_paths(&Budget::default())?, 1u8.into());
///
/// let room = Recipe::new(MazeKind::Open, 3, 5).maze(0)?;
/// assert_eq!(room.to_string(), "#####\n#S.E#\n#####\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Recipe {
    /// The family.
    pub kind: MazeKind,
    /// The height, border included.
    pub rows: usize,
    /// The width, border included.
    pub cols: usize,
    /// The share of inner walls that `Braided` removes (default 10), or of cells that `Scattered` fills (25).
    pub percent: Option<u8>,
}

impl Recipe {
    /// Mazes of this kind and size, with the kind's usual share of walls.
    pub fn new(kind: MazeKind, rows: usize, cols: usize) -> Self {
        Self {
            kind,
            rows,
            cols,
            percent: None,
        }
    }

    /// The maze for a seed. It is the same on every platform and in every version.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidOption`] if no maze of this kind has this size, or `percent` is over 100.
    pub fn maze(self, seed: u64) -> Result<Maze, Diagnostic> {
        let Self { rows, cols, .. } = self;
        let bad_size = |cause: String, which: &str| {
            Diagnostic::new(cause, format!("choose {which} {}", option("size")))
                .of_kind(ErrorKind::InvalidOption)
        };
        checked_cell_count(rows, cols).map_err(|error| bad_size(error.to_string(), "another"))?;
        if rows.min(cols) < 3 || rows.max(cols) < 4 {
            let cause = format!(
                "a {rows} x {cols} maze has no room for a start and an exit inside its border"
            );
            return Err(bad_size(cause, "a larger"));
        }
        if matches!(self.kind, MazeKind::Perfect | MazeKind::Braided) && (rows == 4 || cols == 4) {
            let cause = "a side of 4 is too wide for one corridor and too narrow for two";
            return Err(bad_size(cause.to_owned(), "another"));
        }
        if let Some(percent @ 101..) = self.percent {
            let remedy = format!("choose a {} from 0 to 100", option("percent"));
            return Err(
                Diagnostic::new(format!("{percent} % is more than all"), remedy)
                    .of_kind(ErrorKind::InvalidOption),
            );
        }
        let mut rng = SeededRng::new(seed);
        let finish = |cells| {
            Maze::from_blocks(
                cols,
                cells,
                Cell::new(1, 1),
                vec![Cell::new(rows - 2, cols - 2)],
            )
        };
        Ok(match self.kind {
            MazeKind::Perfect => finish(self.corridors(0, &mut rng))?,
            MazeKind::Braided => finish(self.corridors(self.percent.unwrap_or(10), &mut rng))?,
            MazeKind::Open => finish(self.scatter(0, &mut rng))?,
            MazeKind::Scattered => {
                let mut cells = self.scatter(self.percent.unwrap_or(25), &mut rng);
                if finish(cells.clone())?.first_path(Order::NESW).is_none() {
                    self.cut_stairs(&mut cells, &mut rng);
                }
                finish(cells)?
            }
        })
    }

    /// A random depth-first tree of rooms, with `percent` of the other walls between rooms removed.
    fn corridors(self, percent: u8, rng: &mut SeededRng) -> Vec<u8> {
        let (rows, cols) = ((self.rows - 1) | 1, (self.cols - 1) | 1);
        let index = |cell: Cell| cell.row * cols + cell.col;
        let mut cells = vec![0; rows * cols];
        let mut here = Cell::new(1, 1);
        let mut trail: Vec<Direction> = Vec::new();
        cells[index(here)] = OPEN;
        loop {
            let beyond = |way: Direction| here.toward(way).toward(way);
            let is_unvisited =
                |room: Cell| room.row < rows && room.col < cols && cells[index(room)] == 0;
            let fresh = Direction::ALL.map(|way| is_unvisited(beyond(way)).then_some(way));
            let choice = rng.below(fresh.iter().flatten().count());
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
        let walls: Vec<u32> = between_rooms
            .map(index)
            .filter(|&at| cells[at] == 0)
            .map(|at| at as u32)
            .collect();
        let count = (walls.len() as u64 * u64::from(percent)).div_ceil(100) as usize;
        rng.choose(count, walls.len(), walls.into_iter())
            .for_each(|at| cells[at as usize] = OPEN);
        self.stretched(&cells, rows, cols)
    }

    /// Brings a maze of odd `rows` and `cols` to the size asked for. An even side repeats one line of
    /// walls and doors near the middle, which lengthens corridors and adds no loop.
    fn stretched(self, cells: &[u8], rows: usize, cols: usize) -> Vec<u8> {
        let source = |at: usize, odd: usize, wanted: usize| {
            if odd < wanted && at > odd / 4 * 2 {
                at - 1
            } else {
                at
            }
        };
        let mut stretched = Vec::with_capacity(self.rows * self.cols);
        for row in 0..self.rows {
            let line = &cells[source(row, rows, self.rows) * cols..][..cols];
            stretched.extend((0..self.cols).map(|col| line[source(col, cols, self.cols)]));
        }
        stretched
    }

    fn scatter(self, percent: u8, rng: &mut SeededRng) -> Vec<u8> {
        let mut cells = vec![0; self.rows * self.cols];
        let indices = || inside(self.rows, self.cols).map(|cell| cell.row * self.cols + cell.col);
        indices().for_each(|at| cells[at] = OPEN);
        let between_ends = (self.rows - 2) * (self.cols - 2) - 2;
        let count = (between_ends as u64 * u64::from(percent) / 100) as usize;
        rng.choose(count, between_ends, indices().skip(1).take(between_ends))
            .for_each(|at| cells[at] = 0);
        cells
    }

    /// Opens a random staircase from the start to the exit.
    fn cut_stairs(self, cells: &mut [u8], rng: &mut SeededRng) {
        let (mut down, mut right) = (self.rows - 3, self.cols - 3);
        while down + right > 0 {
            if rng.below(down + right) < down {
                down -= 1;
            } else {
                right -= 1;
            }
            cells[(self.rows - 2 - down) * self.cols + self.cols - 2 - right] = OPEN;
        }
    }
}

fn inside(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (1..rows - 1).flat_map(move |row| (1..cols - 1).map(move |col| Cell::new(row, col)))
}
