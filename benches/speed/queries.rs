//! Many octile queries on one map, on one thread, beside `pathfinding`'s A* and `grid_pathfinding`'s jump points.
//!
//! Times are for one query. mazekit's include reading and preparing the map; the peers' do not.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use mazekit::{Cell, Maze, MazeKind, Moves, Path, Router, Settings};
use pathfinding::prelude::astar;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::{Bench, heading, line, timed};
use crate::rules::{DIAGONAL, Grid, Spot, UNIT, generated};

const QUERIES: usize = 2000;
/// The peers are slow, so they get an even sample of this many.
const SAMPLE: usize = 60;

pub(crate) fn run(bench: &Bench) {
    heading("Octile queries; peer: see the note");
    let mut random = Pcg64::seed_from_u64(bench.seed);
    let maps = [
        (
            "wide maze",
            widened(&generated(MazeKind::Perfect, 31, bench.seed)),
        ),
        ("narrow maze", generated(MazeKind::Perfect, 511, bench.seed)),
        ("open", generated(MazeKind::Open, 512, bench.seed)),
        ("scattered", generated(MazeKind::Scattered, 512, bench.seed)),
    ];
    for (name, text) in maps {
        let text = text.replace(['S', 'E'], ".");
        let (grid, side) = (Grid::new(&text), text.lines().count() as u32);
        let spots =
            std::iter::repeat_with(|| [(); 2].map(|()| (random.next_u32() % side) as i32).into());
        let spots: Vec<Spot> = spots
            .filter(|&spot| grid.is_open(spot))
            .take(2 * QUERIES)
            .collect();
        compare(name, &text, spots.as_chunks().0);
    }
    if let Some(file) = std::env::args().find(|arg| arg.ends_with(".map.scen")) {
        let map = std::fs::read_to_string(file.trim_end_matches(".scen")).unwrap();
        let text: String = map
            .lines()
            .skip(4)
            .map(|row| row.replace(['@', 'O', 'T', 'W'], "#") + "\n")
            .collect();
        let query = |line: &str| {
            let numbers: Vec<i32> = line
                .split('\t')
                .skip(4)
                .take(4)
                .map(|it| it.parse().unwrap())
                .collect();
            [(numbers[1], numbers[0]), (numbers[3], numbers[2])]
        };
        let queries: Vec<_> = std::fs::read_to_string(&file)
            .unwrap()
            .lines()
            .skip(1)
            .map(query)
            .collect();
        compare(file.rsplit('/').next().unwrap(), &text, &queries);
    }
}

/// The same maze with corridors 32 cells wide.
fn widened(text: &str) -> String {
    let times = |at: usize| if at % 2 == 1 { 32 } else { 1 };
    let wide = |row: &str| {
        row.chars()
            .enumerate()
            .map(|(col, it)| it.to_string().repeat(times(col)))
            .collect::<String>()
    };
    text.lines()
        .enumerate()
        .map(|(at, row)| (wide(row) + "\n").repeat(times(at)))
        .collect()
}

fn by_router(text: &str, queries: &[[Spot; 2]]) -> Vec<Option<Path>> {
    let end = Some(
        format!("{},{}", queries[0][0].0, queries[0][0].1)
            .parse()
            .unwrap(),
    );
    let wall = vec!["#".to_owned()];
    let settings = Settings {
        moves: Some(Moves::Octile),
        wall,
        start: end.clone(),
        exit: end,
        ..Settings::default()
    };
    let router = Router::new(&Maze::parse(text, &settings).unwrap(), queries.len()).unwrap();
    let cell = |(row, col): Spot| Cell::new(row as usize, col as usize);
    queries
        .iter()
        .map(|&[from, to]| router.path(cell(from), cell(to)))
        .collect()
}

fn by_estimate(grid: &Grid<'_>, [from, to]: [Spot; 2]) -> Option<u64> {
    let estimate = |here: &Spot| {
        let [rows, cols] = [here.0.abs_diff(to.0), here.1.abs_diff(to.1)].map(u64::from);
        rows.min(cols) * DIAGONAL + rows.abs_diff(cols) * UNIT
    };
    astar(
        &from,
        |&here| grid.octile(here),
        estimate,
        |&here| here == to,
    )
    .map(|(_, cost)| cost)
}

fn compare(name: &str, text: &str, queries: &[[Spot; 2]]) {
    let mut paths = Vec::new();
    let ours = timed(|| paths = by_router(text, queries)) / queries.len() as f64;
    let sample: Vec<_> = queries
        .iter()
        .zip(&paths)
        .step_by(queries.len().div_ceil(SAMPLE))
        .collect();

    let grid = Grid::new(text);
    let cost = |path: &Path| {
        path.steps()
            .iter()
            .map(|step| {
                if step.letters().len() > 1 {
                    DIAGONAL
                } else {
                    UNIT
                }
            })
            .sum()
    };
    let estimate = timed(|| {
        sample
            .iter()
            .for_each(|(it, path)| assert_eq!(by_estimate(&grid, **it), path.as_ref().map(cost)))
    });
    line(
        name,
        ours,
        Some(estimate / sample.len() as f64),
        "pathfinding",
    );

    // It cuts corners, so its costs differ and are not compared.
    let mut jumps = PathingGrid::new(
        text.lines().next().unwrap().len(),
        text.lines().count(),
        false,
    );
    for (row, symbols) in (0..).zip(text.lines()) {
        symbols
            .match_indices('#')
            .for_each(|(col, _)| jumps.set(col as i32, row, true));
    }
    jumps.initialize();
    jumps.generate_components();
    let point = |(row, col): Spot| Point::new(col, row);
    let path = |[from, to]: [Spot; 2]| jumps.get_path_single_goal(point(from), point(to), false);
    let jumping = timed(|| {
        sample
            .iter()
            .for_each(|(query, ours)| assert!(path(**query).is_some() || ours.is_none()))
    });
    line(
        name,
        ours,
        Some(jumping / sample.len() as f64),
        "grid_pathfinding",
    );
}
