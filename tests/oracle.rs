//! The textbook programs, as naive as they are taught, and seeded mazes to run them on.
//!
//! Nothing here shares code with mazekit's solvers. Paths are strings of `U`, `R`, `D` and `L`.

use std::collections::{BTreeSet, HashSet, VecDeque};

use mazekit::{End, Maze, Settings};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(crate) type Spot = (usize, usize);

/// Seeded random choices.
pub(crate) struct Dice(Pcg64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub(crate) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) blocks: BTreeSet<Spot>,
    /// Pairs of neighbours with a thin wall between them, the lesser first; `None` with block walls.
    pub(crate) thin_walls: Option<BTreeSet<(Spot, Spot)>>,
    pub(crate) start: Spot,
    pub(crate) exits: BTreeSet<Spot>,
}

impl Board {
    /// A board of up to `max_side` cells each way: with block or thin walls, a border or none, one
    /// exit or several, and now and then the start on the exit.
    pub(crate) fn random(seed: u64, max_side: usize) -> Self {
        let mut dice = Dice::new(seed);
        let mut side = || 1 + dice.below(max_side).max(dice.below(max_side));
        let (rows, cols) = (side(), side());
        let (is_thin, density) = (dice.chance(35), [0, 10, 20, 30, 40][dice.below(5)]);
        let margin = usize::from(!is_thin && dice.chance(40));
        let mut board = Self {
            rows: rows + 2 * margin,
            cols: cols + 2 * margin,
            ..Self::default()
        };
        let spots = board.spots();
        let inner: Vec<Spot> = spots
            .iter()
            .copied()
            .filter(|&(row, col)| {
                (margin..rows + margin).contains(&row) && (margin..cols + margin).contains(&col)
            })
            .collect();
        board.start = inner[dice.below(inner.len())];
        let exit_count = if dice.chance(30) {
            2 + dice.below(3)
        } else {
            1
        };
        board.exits = (0..exit_count)
            .map(|_| inner[dice.below(inner.len())])
            .collect();
        if board.exits.contains(&board.start) {
            board.exits = [board.start].into();
        }
        if is_thin {
            let pairs = spots.iter().flat_map(|&(row, col)| {
                [((row, col), (row + 1, col)), ((row, col), (row, col + 1))]
            });
            board.thin_walls = Some(pairs.filter(|_| dice.chance(density)).collect());
        } else {
            let is_end = |spot: &Spot| *spot == board.start || board.exits.contains(spot);
            board.blocks = spots
                .iter()
                .copied()
                .filter(|spot| !is_end(spot) && (!inner.contains(spot) || dice.chance(density)))
                .collect();
        }
        board
    }

    /// A board from rows of `#`, `.`, `S` and `E`.
    pub(crate) fn drawn(text: &str) -> Self {
        let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
        let board = Self {
            rows: rows.len(),
            cols: rows[0].len(),
            ..Self::default()
        };
        let holding = |symbol: u8| {
            board
                .spots()
                .into_iter()
                .filter(|&(row, col)| rows[row][col] == symbol)
                .collect::<BTreeSet<Spot>>()
        };
        Self {
            blocks: holding(b'#'),
            start: *holding(b'S').first().unwrap(),
            exits: holding(b'E'),
            ..board.clone()
        }
    }

    pub(crate) fn spots(&self) -> Vec<Spot> {
        (0..self.rows)
            .flat_map(|row| (0..self.cols).map(move |col| (row, col)))
            .collect()
    }

    pub(crate) fn step(&self, (row, col): Spot, letter: char) -> Option<Spot> {
        let next = match letter {
            'U' => (row.checked_sub(1)?, col),
            'D' => (row + 1, col),
            'L' => (row, col.checked_sub(1)?),
            _ => (row, col + 1),
        };
        let is_walled = self
            .thin_walls
            .as_ref()
            .is_some_and(|walls| walls.contains(&(next.min((row, col)), next.max((row, col)))));
        (next.0 < self.rows && next.1 < self.cols && !self.blocks.contains(&next) && !is_walled)
            .then_some(next)
    }

    /// Recursive backtracking; `order` is an arrangement of `URDL`.
    pub(crate) fn all_paths(&self, order: &str) -> Vec<String> {
        fn visit(
            board: &Board,
            here: Spot,
            order: &str,
            trail: &mut Vec<Spot>,
            moves: &mut String,
            paths: &mut Vec<String>,
        ) {
            if board.exits.contains(&here) {
                return paths.push(moves.clone());
            }
            trail.push(here);
            for letter in order.chars() {
                if let Some(next) = board
                    .step(here, letter)
                    .filter(|next| !trail.contains(next))
                {
                    moves.push(letter);
                    visit(board, next, order, trail, moves, paths);
                    moves.pop();
                }
            }
            trail.pop();
        }
        let mut paths = Vec::new();
        visit(
            self,
            self.start,
            order,
            &mut Vec::new(),
            &mut String::new(),
            &mut paths,
        );
        paths
    }

    /// A queue search that carries each cell's whole path.
    pub(crate) fn shortest_path(&self, order: &str) -> Option<String> {
        let (mut queue, mut seen) = (
            VecDeque::from([(self.start, String::new())]),
            HashSet::from([self.start]),
        );
        while let Some((here, moves)) = queue.pop_front() {
            if self.exits.contains(&here) {
                return Some(moves);
            }
            for letter in order.chars() {
                queue.extend(
                    self.step(here, letter)
                        .filter(|&next| seen.insert(next))
                        .map(|next| (next, format!("{moves}{letter}"))),
                );
            }
        }
        None
    }

    /// The board as a maze file. A start on the exit shows as `S` alone.
    pub(crate) fn text(&self) -> String {
        let symbol = |spot: Spot| match spot {
            _ if spot == self.start => 'S',
            _ if self.exits.contains(&spot) => 'E',
            _ if self.blocks.contains(&spot) => '#',
            _ => '.',
        };
        let line = |row: usize, cell: &dyn Fn(Spot) -> String| {
            (0..self.cols)
                .map(|col| cell((row, col)))
                .collect::<String>()
        };
        if self.thin_walls.is_none() {
            return (0..self.rows)
                .map(|row| line(row, &|spot| symbol(spot).into()) + "\n")
                .collect();
        }
        let room = |spot| {
            format!(
                " {} {}",
                symbol(spot),
                if self.step(spot, 'R').is_some() {
                    ' '
                } else {
                    '|'
                }
            )
            .replace('.', " ")
        };
        let floor = |spot| {
            if self.step(spot, 'D').is_some() {
                "   +"
            } else {
                "---+"
            }
            .to_owned()
        };
        let rooms: String = (0..self.rows)
            .map(|row| format!("|{}\n+{}\n", line(row, &room), line(row, &floor)))
            .collect();
        format!("+{}\n{rooms}", "---+".repeat(self.cols))
    }

    pub(crate) fn maze(&self) -> Maze {
        let exit = self.exits.contains(&self.start).then_some(End::At {
            row: self.start.0 as i64,
            col: self.start.1 as i64,
        });
        let settings = Settings {
            exit,
            wall: vec!["#".into()],
            ..Settings::default()
        };
        Maze::parse(&self.text(), &settings)
            .unwrap_or_else(|error| panic!("{error}\n{}", self.text()))
    }
}

/// An order's directions as `URDL` letters.
pub(crate) fn letters(order: mazekit::Order) -> String {
    order
        .directions()
        .iter()
        .map(|direction| direction.letter())
        .collect()
}
