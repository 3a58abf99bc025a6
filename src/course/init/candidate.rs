//! Random candidates for an assignment's mazes.

use super::seed::Random;
use crate::generate::{MazeKind, Recipe};
use crate::maze::{Cell, Direction, Maze, Order, Tile};

/// A cell is reached by at most 2^loops paths, so this bounds the cells that backtracking enters.
/// Python takes some hundredths of a second for that many.
const MAX_VISITS: usize = 24_000;
/// Keeps a listing of every path short enough for a student to read.
const MAX_LOOPS: usize = 6;
/// Up to this many cells, scattered walls leave few enough loops, and give more variety than corridors.
const SMALL_ROOM: usize = 64;

/// Where the ends are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ends {
    /// The start at the top left and the exit at the bottom right.
    Corners,
    /// Joined by steps down and right alone, or up and left. A solver that misses a direction still
    /// solves one of the two, and so is told from one that never reads the maze.
    Downhill,
    Uphill,
    Anywhere,
    /// With no path between them.
    Apart,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CandidateSpec {
    pub(super) size: (usize, usize),
    pub(super) bordered: bool,
    pub(super) has_loops: bool,
    pub(super) ends: Ends,
}

impl CandidateSpec {
    /// A maze that a textbook solver finishes quickly, unless chance gave none.
    pub(super) fn draw(self, random: &mut Random) -> Option<Maze> {
        let (rows, cols) = self.size;
        // A maze without a border is the inside of a larger one.
        let (crop, border) = if self.bordered { (0, 1) } else { (1, 0) };
        let is_scattered = self.has_loops && rows * cols <= SMALL_ROOM && random.below(2) == 0;
        let kind = if is_scattered {
            MazeKind::Scattered
        } else {
            MazeKind::Perfect
        };
        let recipe = Recipe {
            kind,
            rows: rows + 2 * crop,
            cols: cols + 2 * crop,
            percent: None,
        };
        let base = recipe.maze(random.number()).ok()?;
        let mut walls: Vec<Vec<bool>> = (0..rows)
            .map(|row| {
                (0..cols)
                    .map(|col| !base.is_open(Cell::new(row + crop, col + crop)))
                    .collect()
            })
            .collect();
        let inside = (border..rows - border)
            .flat_map(|row| (border..cols - border).map(move |col| Cell::new(row, col)));
        let (closed, open): (Vec<_>, Vec<_>) = inside.partition(|cell| walls[cell.row][cell.col]);

        if self.has_loops && !is_scattered && !closed.is_empty() {
            for _ in 0..=random.below(MAX_LOOPS) {
                let cell = closed[random.below(closed.len())];
                walls[cell.row][cell.col] = false;
            }
        }
        let any = open[random.below(open.len())];
        let (start, exit) = match self.ends {
            Ends::Corners => (*open.first()?, *open.last()?),
            Ends::Downhill => slope(&walls, any, [Direction::South, Direction::East], random),
            Ends::Uphill => slope(&walls, any, [Direction::North, Direction::West], random),
            Ends::Anywhere | Ends::Apart => (any, open[random.below(open.len())]),
        };
        let finish = |walls: &[Vec<bool>]| {
            let tile = |cell: Cell| match walls[cell.row][cell.col] {
                true => Tile::Wall,
                false if cell == start => Tile::Start,
                false if cell == exit => Tile::Exit,
                false => Tile::Floor,
            };
            Maze::from_fn(rows, cols, tile).ok()
        };
        let mut maze = finish(&walls)?;
        while self.ends == Ends::Apart
            && let Some(path) = maze.shortest_path(Order::NESW)
        {
            let middle = path.cells().nth(path.step_count().div_ceil(2))?;
            walls[middle.row][middle.col] = true;
            maze = finish(&walls)?;
        }
        // A route of one step, even one that wraps round the edge, is hard to tell from an echo of the two ends.
        if maze.is_on_edge(start) && maze.is_on_edge(exit) {
            return None;
        }
        let steps = maze
            .shortest_path(Order::NESW)
            .map(|path| path.step_count());
        (steps.map_or(self.ends == Ends::Apart, |steps| steps > 1) && is_gentle(&maze))
            .then_some(maze)
    }
}

/// A cell, and where a random walk from it in these directions comes to rest.
fn slope(
    walls: &[Vec<bool>],
    from: Cell,
    mut directions: [Direction; 2],
    random: &mut Random,
) -> (Cell, Cell) {
    let is_open =
        |cell: &Cell| walls.get(cell.row).and_then(|row| row.get(cell.col)) == Some(&false);
    let onward = |here: &Cell| {
        directions.rotate_left(random.below(2));
        directions
            .into_iter()
            .map(|direction| here.toward(direction))
            .find(is_open)
    };
    (
        from,
        std::iter::successors(Some(from), onward)
            .last()
            .unwrap_or(from),
    )
}

fn is_gentle(maze: &Maze) -> bool {
    let mut seen = vec![false; maze.rows() * maze.cols()];
    seen[maze.index(maze.start())] = true;
    let (mut pending, mut cells, mut steps) = (vec![maze.start()], 0, 0);
    while let Some(cell) = pending.pop() {
        cells += 1;
        for next in Direction::ALL
            .into_iter()
            .filter_map(|direction| maze.step(cell, direction))
        {
            steps += 1;
            if !std::mem::replace(&mut seen[maze.index(next)], true) {
                pending.push(next);
            }
        }
    }
    let loops = steps / 2 + 1 - cells;
    loops <= MAX_LOOPS && cells << loops <= MAX_VISITS
}
