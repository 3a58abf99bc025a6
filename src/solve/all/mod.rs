//! Every path, in the order that recursive backtracking meets them, with linear time between paths.

mod backtrack;
mod bounded;
mod forks;

use std::fmt;
use std::iter::FusedIterator;

use backtrack::Backtrack;
use bounded::Bounded;
use forks::Forks;

use crate::budget::{Budget, Meter, Stopped};
use crate::maze::{Cell, Direction, Maze, Moves, Order, Path};
use crate::solve::graph::Graph;
use crate::solve::states::{self, Among};

impl Maze {
    /// Every path, lazily, in the order that recursive backtracking with this order meets them.
    ///
    /// Where there are cells to collect, these are the routes that come back to a cell only after collecting another.
    ///
    /// ```
    /// use mazekit::{Maze, Order};
    ///
    /// let maze: Maze = "S..\n.#.\n..E".parse()?;
    /// let moves: Vec<String> = maze.paths(Order::ENWS).map(|path| path.moves()).collect();
    /// assert_eq!(moves, ["RRDD", "DDRR"]);
    /// # Ok::<(), mazekit::Diagnostic>(())
    /// ```
    pub fn paths(&self, order: Order) -> Paths {
        Paths::new(self, order, Budget::unlimited().meter())
            .expect("an unlimited budget stops nothing")
    }
}

/// The paths of a maze; see [`Maze::paths`].
///
/// As an iterator it copies each path. [`Paths::advance`] lends them instead.
///
/// ```
/// use mazekit::{Maze, Order};
///
/// let maze: Maze = "S..\n...\n..E".parse()?;
/// let mut paths = maze.paths(Order::ENWS);
/// let mut longest = 0;
/// while let Some((steps, _shared)) = paths.advance() {
///     longest = longest.max(steps.len());
/// }
/// assert_eq!(longest, 8);
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
pub struct Paths {
    start: Cell,
    moves: Moves,
    search: Search,
}

enum Search {
    /// Whether the path of no steps, from a start that is an exit, is still to come. No other is.
    AtExit(bool),
    Forks(Box<Forks>),
    Backtrack(Box<Backtrack>),
    Bounded(Box<Bounded>),
    States(Box<states::Backtrack>),
}

impl Paths {
    pub(crate) fn among(
        maze: &Maze,
        order: Order,
        among: Among,
        meter: Meter<'_>,
    ) -> Result<Self, Stopped> {
        if among == Among::All && maze.has_plain_paths() {
            return Self::plain(maze, order, meter);
        }
        let paths = states::paths(maze, order, among, meter)?;
        let search = paths.map_or(Search::AtExit(false), |paths| {
            Search::States(Box::new(paths))
        });
        Ok(Self {
            start: maze.start(),
            moves: maze.moves(),
            search,
        })
    }

    pub(crate) fn new(maze: &Maze, order: Order, meter: Meter<'_>) -> Result<Self, Stopped> {
        Self::among(maze, order, Among::All, meter)
    }

    fn plain(maze: &Maze, order: Order, meter: Meter<'_>) -> Result<Self, Stopped> {
        let wanted = maze
            .rules()
            .steps
            .map(|steps| steps.range(maze.open_count()));
        let search = match (Graph::new(maze, meter)?, wanted) {
            (_, wanted) if maze.is_exit(maze.start()) => {
                Search::AtExit(wanted.is_none_or(|range| range.contains(&0)))
            }
            (graph, Some(wanted)) => {
                Search::Bounded(Box::new(Bounded::new(maze, graph, order, wanted)))
            }
            (graph, None) if Forks::can_take(&graph) => {
                Search::Forks(Box::new(Forks::new(graph, order)))
            }
            (graph, None) => Search::Backtrack(Box::new(Backtrack::new(graph, order))),
        };
        Ok(Self {
            start: maze.start(),
            moves: Moves::Four,
            search,
        })
    }

    /// Roughly the work that one path can take, in junctions.
    pub(crate) fn size(&self) -> usize {
        match &self.search {
            Search::Backtrack(backtrack) => backtrack.junction_count(),
            Search::Bounded(bounded) => bounded.junction_count().pow(2),
            Search::States(states) => states.node_count(),
            Search::AtExit(_) | Search::Forks(_) => 1,
        }
    }

    /// Tells a search for some lengths how many paths there are, which spares it looking for one more.
    pub(crate) fn expect(&mut self, path_count: u64) {
        if let Search::Bounded(bounded) = &mut self.search {
            bounded.paths_left = Some(path_count);
        }
    }

    /// Like [`Self::advance`]. Only a search for some lengths can take so long that it must watch the meter.
    #[inline]
    pub(crate) fn advance_within(
        &mut self,
        meter: Meter<'_>,
    ) -> Result<Option<(&[Direction], usize)>, Stopped> {
        match self.search {
            Search::Bounded(ref mut bounded) => bounded.advance(meter),
            _ => Ok(self.advance()),
        }
    }

    /// The next path's steps, and how many of the first ones it shares with the path before.
    #[inline]
    pub fn advance(&mut self) -> Option<(&[Direction], usize)> {
        match &mut self.search {
            Search::AtExit(is_due) => std::mem::take(is_due).then_some((&[], 0)),
            Search::Forks(forks) => forks.advance(),
            Search::Backtrack(backtrack) => backtrack.advance(),
            Search::Bounded(bounded) => bounded
                .advance(Budget::unlimited().meter())
                .expect("an unlimited budget stops nothing"),
            Search::States(states) => states.advance(),
        }
    }
}

impl Iterator for Paths {
    type Item = Path;

    fn next(&mut self) -> Option<Path> {
        let (start, moves) = (self.start, self.moves);
        self.advance()
            .map(|(steps, _)| Path::new(start, steps.to_vec()).under(moves))
    }
}

impl FusedIterator for Paths {}

impl fmt::Debug for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths")
            .field("start", &self.start)
            .finish_non_exhaustive()
    }
}

/// The oracle can only finish mazes so small that `Paths` would give them all to a roomy `Forks`.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{Board, letters};

    #[test]
    fn backtracking_and_forgetful_forks_give_the_oracle_s_paths() {
        let budget = Budget::default();
        for board in (0..300)
            .map(|seed| Board::random(seed, 4))
            .filter(|board| !board.exits.contains(&board.start))
        {
            let graph = || Graph::new(&board.maze(), budget.meter()).unwrap();
            for order in Order::all() {
                let mut forgetful = Forks::new(graph(), order);
                forgetful.max_branches = 6;
                for search in [
                    Search::Backtrack(Box::new(Backtrack::new(graph(), order))),
                    Search::Forks(Box::new(forgetful)),
                ] {
                    let paths: Vec<String> = Paths {
                        start: Cell::new(0, 0),
                        moves: Moves::Four,
                        search,
                    }
                    .map(|path| path.moves())
                    .collect();
                    assert_eq!(
                        paths,
                        board.all_paths(&letters(order)),
                        "{order}\n{}",
                        board.text()
                    );
                }
            }
        }
    }
}
