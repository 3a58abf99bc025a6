//! A quick sign that a large maze is hopeless, from a small part of it.
//!
//! If `k` paths that share no cell cross a window from left to right, and `k` from top to bottom, then
//! no order of joins is much narrower than `k`. They count only if a path from the start to an exit can use them.

use crate::maze::{Cell, Direction, Maze, Order};

/// Smaller mazes are soon refused by their plan.
const MIN_SIDE: usize = 500;
/// The window's side is this part of the maze's, so that looking costs little beside reading.
const WINDOW_PART: usize = 4;
/// So many crossings are far beyond any engine.
pub(super) const HOPELESS: usize = 36;

/// Whether some part of the maze that paths can use is [`HOPELESS`].
pub(super) fn is_hopeless(maze: &Maze) -> bool {
    let side = maze.rows().min(maze.cols());
    if side < MIN_SIDE || maze.has_rules() {
        return false;
    }
    let window = |centre: Cell| Window::around(maze, centre, side / WINDOW_PART);
    if window(Cell::new(maze.rows() / 2, maze.cols() / 2))
        .crossings(Direction::East)
        .is_none()
    {
        return false;
    }
    let Some(path) = maze.shortest_path(Order::NESW) else {
        return false;
    };
    let cells: Vec<Cell> = path.cells().collect();
    let window = window(cells[cells.len() / 2]);
    let [Some(across), Some(down)] =
        [Direction::East, Direction::South].map(|ahead| window.crossings(ahead))
    else {
        return false;
    };
    // A path that meets two crossings can leave by one and come back by the other.
    [across, down].iter().any(|crossings| {
        let mut met = cells
            .iter()
            .filter_map(|&cell| crossings[window.index(cell)?]);
        met.next()
            .is_some_and(|first| met.any(|other| other != first))
    })
}

struct Window<'a> {
    maze: &'a Maze,
    corner: Cell,
    side: usize,
}

impl<'a> Window<'a> {
    fn around(maze: &'a Maze, centre: Cell, side: usize) -> Self {
        // Nothing could cross a border of walls, so the window stays inside it.
        let first =
            |centre: usize, len: usize| centre.saturating_sub(side / 2).clamp(1, len - side - 1);
        Self {
            maze,
            corner: Cell::new(
                first(centre.row, maze.rows()),
                first(centre.col, maze.cols()),
            ),
            side,
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (row, col) = (
            cell.row.checked_sub(self.corner.row)?,
            cell.col.checked_sub(self.corner.col)?,
        );
        (row < self.side && col < self.side).then(|| row * self.side + col)
    }

    /// For each cell, which crossing it is on, if there are enough of them. `ahead` is east or south.
    ///
    /// Each keeps to the one before it with its left hand, which leaves the most room for the rest.
    fn crossings(&self, ahead: Direction) -> Option<Vec<Option<u16>>> {
        let Cell { row, col } = self.corner;
        let (mut crossings, mut is_seen) = (
            vec![None; self.side * self.side],
            vec![false; self.side * self.side],
        );
        let mut enter = |cell: Cell| {
            self.index(cell).is_some_and(|index| {
                !self.maze.is_exit(cell) && !std::mem::replace(&mut is_seen[index], true)
            })
        };
        let is_across = |cell: Cell| self.index(cell.toward(ahead)).is_none();
        let mut found = 0;
        for place in 0..self.side {
            let first = if ahead == Direction::East {
                Cell::new(row + place, col)
            } else {
                Cell::new(row, col + self.side - 1 - place)
            };
            // Each cell on the way, the heading in which it was entered, and the turns tried from it.
            let mut stack = Vec::from_iter(enter(first).then_some((first, ahead.side(), 0)));
            while let Some((cell, heading, turns)) =
                stack.last_mut().filter(|top| !is_across(top.0))
            {
                let side = (*heading + 3 + *turns) % 4;
                *turns += 1;
                if *turns > 3 {
                    stack.pop();
                } else if let Some(next) = self
                    .maze
                    .step(*cell, Direction::ALL[side])
                    .filter(|&next| enter(next))
                {
                    stack.push((next, side, 0));
                }
            }
            found += usize::from(!stack.is_empty());
            stack
                .iter()
                .filter_map(|step| self.index(step.0))
                .for_each(|index| crossings[index] = Some(found as u16));
        }
        (found >= HOPELESS).then_some(crossings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Tile;
    use crate::{MazeKind, Recipe};

    /// A corridor along the top, above a room that has doors in some columns. With two, a wall forces paths deep into it.
    fn room_with_doors(doors: &[usize]) -> Maze {
        let tile = |Cell { row, col }| match (row, col) {
            (0, 0) => Tile::Start,
            (0, 499) => Tile::Exit,
            (..200, 250) if doors.len() > 1 => Tile::Wall,
            (1, _) if !doors.contains(&col) => Tile::Wall,
            _ => Tile::Floor,
        };
        Maze::from_fn(500, 500, tile).unwrap()
    }

    #[test]
    fn an_open_room_is_hopeless_though_its_shortest_path_keeps_to_the_border() {
        assert!(is_hopeless(
            &Recipe::new(MazeKind::Open, 500, 500).maze(0).unwrap()
        ));
    }

    #[test]
    fn a_room_that_no_path_can_use_is_not_hopeless() {
        assert!(!is_hopeless(&room_with_doors(&[250])));
        assert!(is_hopeless(&room_with_doors(&[240, 260])));
    }
}
