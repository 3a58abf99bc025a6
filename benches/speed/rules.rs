//! From text to a cheapest path under each rule, beside `pathfinding`.

use mazekit::{Maze, MazeKind, Order, Recipe, Settings};
use pathfinding::prelude::{bfs, dijkstra};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::{Bench, heading, line, race, timed};

pub(crate) type Spot = (i32, i32);

const SIDES: [Spot; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const KING: [Spot; 8] = [
    (-1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
];
const KNIGHT: [Spot; 8] = [
    (-2, 1),
    (-1, 2),
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
    (-1, -2),
    (-2, -1),
];
/// The peers' costs are whole numbers, so a straight step is this many.
pub(crate) const UNIT: u64 = 1 << 32;
pub(crate) const DIAGONAL: u64 = (UNIT as f64 * std::f64::consts::SQRT_2) as u64;

/// The least that a user of `pathfinding` has to do to read a maze.
pub(crate) struct Grid<'a>(Vec<&'a [u8]>);

impl<'a> Grid<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self(text.lines().map(str::as_bytes).collect())
    }

    fn at(&self, (row, col): Spot) -> Option<u8> {
        self.0.get(row as usize)?.get(col as usize).copied()
    }

    pub(crate) fn is_open(&self, spot: Spot) -> bool {
        self.at(spot).is_some_and(|symbol| symbol != b'#')
    }

    fn open_after(&self, (row, col): Spot, moves: &'static [Spot]) -> impl Iterator<Item = Spot> {
        moves
            .iter()
            .map(move |(down, right)| (row + down, col + right))
            .filter(|&next| self.is_open(next))
    }

    pub(crate) fn octile(&self, here: Spot) -> impl Iterator<Item = (Spot, u64)> {
        let is_clear =
            move |next: &Spot| self.is_open((here.0, next.1)) && self.is_open((next.0, here.1));
        let cost = move |next: Spot| {
            if next.0 == here.0 || next.1 == here.1 {
                UNIT
            } else {
                DIAGONAL
            }
        };
        self.open_after(here, &KING)
            .filter(is_clear)
            .map(move |next| (next, cost(next)))
    }

    fn is_exit(&self, spot: Spot) -> bool {
        self.at(spot) == Some(b'E')
    }
}

/// Every maze starts here.
const START: Spot = (1, 1);

fn steps<State>(path: Option<Vec<State>>) -> Option<f64> {
    path.map(|path| (path.len() - 1) as f64)
}

fn by_moves(grid: &Grid<'_>, moves: &'static [Spot]) -> Option<f64> {
    steps(bfs(
        &START,
        |&here| grid.open_after(here, moves),
        |&here| grid.is_exit(here),
    ))
}

fn by_octile(grid: &Grid<'_>) -> Option<f64> {
    dijkstra(
        &START,
        |&here| grid.octile(here),
        |&here| grid.is_exit(here),
    )
    .map(|(_, cost)| cost as f64 / UNIT as f64)
}

fn by_costs(grid: &Grid<'_>) -> Option<f64> {
    let cost = |spot| {
        grid.at(spot)
            .filter(u8::is_ascii_digit)
            .map_or(1, |digit| u32::from(digit - b'0'))
    };
    let onward = |&here: &Spot| grid.open_after(here, &SIDES).map(|next| (next, cost(next)));
    dijkstra(&START, onward, |&here| grid.is_exit(here)).map(|(_, cost)| cost.into())
}

fn by_arrows(grid: &Grid<'_>) -> Option<f64> {
    let moves = |here| match b"^>v<"
        .iter()
        .position(|&arrow| grid.at(here) == Some(arrow))
    {
        Some(side) => &SIDES[side..=side],
        None => &SIDES,
    };
    steps(bfs(
        &START,
        |&here| grid.open_after(here, moves(here)),
        |&here| grid.is_exit(here),
    ))
}

fn by_breaking(grid: &Grid<'_>) -> Option<f64> {
    let onward = |&((row, col), left): &(Spot, u32)| {
        let next = SIDES
            .map(|(down, right)| (row + down, col + right))
            .into_iter();
        next.filter_map(move |next| {
            Some((next, left.checked_sub(u32::from(grid.at(next)? == b'#'))?))
        })
    };
    steps(bfs(&(START, 3), onward, |&(here, _)| grid.is_exit(here)))
}

/// A dot is one of the letters from `a`, which gives it its bit.
fn by_collecting(grid: &Grid<'_>) -> Option<f64> {
    let bit = |spot| {
        grid.at(spot)
            .filter(u8::is_ascii_lowercase)
            .map_or(0, |letter| 1u32 << (letter - b'a'))
    };
    let all = grid
        .0
        .concat()
        .iter()
        .filter(|it| it.is_ascii_lowercase())
        .fold(0, |all, it| all | 1 << (it - b'a'));
    let onward = |&(here, left): &(Spot, u32)| {
        grid.open_after(here, &SIDES)
            .map(move |next| (next, left & !bit(next)))
    };
    steps(bfs(&(START, all), onward, |&(here, left)| {
        left == 0 && grid.is_exit(here)
    }))
}

pub(crate) fn generated(kind: MazeKind, side: usize, seed: u64) -> String {
    Recipe::new(kind, side, side)
        .maze(seed)
        .unwrap()
        .to_string()
}

/// The maze with `symbols` on one floor cell in so many.
fn sprinkled(text: &str, symbols: &[u8], one_in: u64, random: &mut Pcg64) -> String {
    let mut symbol = |old: u8| match random.next_u64() {
        draw if old == b'.' && draw % one_in == 0 => symbols[(draw >> 32) as usize % symbols.len()],
        _ => old,
    };
    text.bytes().map(|old| char::from(symbol(old))).collect()
}

fn with_dots(text: &str, dots: u8, random: &mut Pcg64) -> (String, Settings) {
    let (mut text, mut settings) = (text.to_owned(), Settings::default());
    for letter in (b'a'..b'a' + dots).map(|letter| char::from(letter).to_string()) {
        let floor: Vec<usize> = text.match_indices('.').map(|(at, _)| at).collect();
        let at = floor[random.next_u64() as usize % floor.len()];
        text.replace_range(at..=at, &letter);
        settings.collect.push(letter);
    }
    (text, settings)
}

fn least_cost(text: &str, settings: &Settings) -> Option<f64> {
    let maze = Maze::parse(text, settings).unwrap();
    maze.shortest_path(Order::NESW)
        .map(|path| maze.cost_of(&path).to_f64())
}

type Peer = fn(&Grid<'_>) -> Option<f64>;

fn compare(name: &str, text: &str, settings: &Settings, peer: Peer) {
    let (ours, theirs) = (|| least_cost(text, settings), || peer(&Grid::new(text)));
    let cost = ours();
    assert!(
        (cost.unwrap_or(-1.0) - theirs().unwrap_or(-1.0)).abs() < 1e-4,
        "{name}"
    );
    let [ours, theirs] = race([&mut || timed(ours), &mut || timed(theirs)]);
    line(
        name,
        ours,
        Some(theirs),
        if cost.is_none() { "no path" } else { "" },
    );
}

pub(crate) fn run(bench: &Bench) {
    heading("Rules, text to path; peer: pathfinding");
    let mut random = Pcg64::seed_from_u64(bench.seed);
    for kind in [MazeKind::Braided, MazeKind::Scattered, MazeKind::Open] {
        let plain = generated(kind, 501, bench.seed);
        let (digits, arrows) = (
            sprinkled(&plain, b"123456789", 1, &mut random),
            sprinkled(&plain, b">v", 20, &mut random),
        );
        let cases: [(&str, &str, &String, Peer); 7] = [
            ("moves", "8", &plain, |grid| by_moves(grid, &KING)),
            ("moves", "knight", &plain, |grid| by_moves(grid, &KNIGHT)),
            ("moves", "right-down", &plain, |grid| {
                by_moves(grid, &SIDES[1..3])
            }),
            ("moves", "octile", &plain, by_octile),
            ("cost", "digits", &digits, by_costs),
            ("one_way", "true", &arrows, by_arrows),
            ("breaks", "3", &plain, by_breaking),
        ];
        for (key, value, text, peer) in cases {
            let mut settings = Settings::default();
            settings.set(key, value).unwrap();
            compare(&format!("{key} {value}, {kind}"), text, &settings, peer);
        }
        let (text, settings) = with_dots(&generated(kind, 37, bench.seed), 8, &mut random);
        compare(
            &format!("collect 8, {kind} 37 x 37"),
            &text,
            &settings,
            by_collecting,
        );
    }
    for dots in [20, 24] {
        let (text, settings) = with_dots(
            &generated(MazeKind::Braided, 37, bench.seed),
            dots,
            &mut random,
        );
        line(
            &format!("collect {dots}, braided 37 x 37"),
            timed(|| least_cost(&text, &settings)),
            None,
            "",
        );
    }
}
