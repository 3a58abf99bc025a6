//! Every path of an open room, beside the textbook program, `cat` and petgraph.

use std::fs::{self, File};
use std::hash::RandomState;

use mazekit::{Maze, Order};
use petgraph::algo::all_simple_paths;
use petgraph::graph::UnGraph;

use crate::measure::{Bench, heading, line, peak, race, run as run_once, timed};
use crate::search::Grid;

/// OEIS A007764.
const PATHS: usize = 1_262_816;
const LIST: &str = "maze.txt -s all -f grid --max-paths all";

fn by_petgraph(text: &str) -> usize {
    let (grid, mut graph) = (Grid::new(text), UnGraph::<(), ()>::default());
    let nodes: Vec<_> = (0..64).map(|_| graph.add_node(())).collect();
    let node = |(row, col): (usize, usize)| nodes[8 * row + col];
    for spot in (1..7).flat_map(|row| (1..7).map(move |col| (row, col))) {
        graph.extend_with_edges(
            grid.neighbours(spot)
                .filter(|&next| next > spot)
                .map(|next| (node(spot), node(next))),
        );
    }
    all_simple_paths::<Vec<_>, _, RandomState>(&graph, node(grid.start), node(grid.exit), 0, None)
        .count()
}

fn by_cursor(text: &str) -> usize {
    let mut paths = text.parse::<Maze>().unwrap().paths(Order::ENWS);
    std::iter::from_fn(|| paths.advance().map(|path| _ = std::hint::black_box(path))).count()
}

pub(crate) fn run(bench: &Bench) {
    heading("All paths of open-6");
    let text = bench.maze("open-6");
    assert_eq!([by_cursor(&text), by_petgraph(&text)], [PATHS; 2]);
    let [ours, peer] = race([&mut || timed(|| by_cursor(&text)), &mut || {
        timed(|| by_petgraph(&text))
    }]);
    line("cursor; peer: petgraph", ours, Some(peer), "");

    fs::write(bench.path("textbook.c"), include_str!("textbook_all.c")).unwrap();
    run_once(&mut bench.program("cc", "-O2 textbook.c -o textbook"));
    let textbook = || {
        let mut command = bench.program(bench.path("textbook"), "");
        command.stdin(File::open(bench.path("maze.txt")).unwrap());
        command
    };
    let show = || run_once(&mut bench.mazekit(&format!("show {LIST}")));
    let [ours, peer] = race([&mut || show().seconds, &mut || {
        run_once(&mut textbook()).seconds
    }]);
    line(
        "to the null device; peer: textbook C",
        ours,
        Some(peer),
        peak(&bench.mazekit(&format!("show {LIST}"))),
    );

    let solve = || {
        let _ = fs::remove_dir_all(bench.path("results"));
        run_once(&mut bench.mazekit(&format!("solve {LIST}"))).seconds
    };
    let cat = || {
        let _ = fs::remove_file(bench.path("copy.txt"));
        run_once(
            bench
                .program("cat", "results/paths/maze.txt")
                .stdout(File::create(bench.path("copy.txt")).unwrap()),
        )
        .seconds
    };
    let [ours, peer] = race([&mut || solve(), &mut || cat()]);
    run_once(textbook().stdout(File::create(bench.path("copy.txt")).unwrap()));
    run_once(
        bench
            .program("sh", "-c")
            .arg("grep -v Path results/paths/maze.txt | cmp - copy.txt"),
    );
    line("to a file; peer: cat", ours, Some(peer), "");
}
