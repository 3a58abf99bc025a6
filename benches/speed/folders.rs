//! Whole folders beside `cp -r`, two threads beside one, and one small maze beside doing nothing.

use std::fs;

use crate::measure::{Bench, heading, line, peak, race, run as run_once};

pub(crate) fn run(bench: &Bench) {
    heading("Folders");
    // Deleting many files slows a file system for a while, so each run gets a folder of its own.
    let runs = std::cell::Cell::new(0);
    let fresh = || format!("out{}", runs.replace(runs.get() + 1));
    let generate = |words: &str| {
        run_once(&mut bench.mazekit(&format!(
            "generate --kind braided --seed {} {words}",
            bench.seed
        )))
    };
    for count in [20_000, 200_000] {
        generate(&format!("--count {count} --out {count}"));
        let solve = |out: &str| bench.mazekit(&format!("solve {count} -s shortest --out {out}"));
        let out = fresh();
        let peak = peak(&solve(&out));
        assert_eq!(
            fs::read_to_string(bench.path(&out).join("summary.csv"))
                .unwrap()
                .matches(",solved,")
                .count(),
            count
        );
        let copy =
            || run_once(&mut bench.program("cp", &format!("-r {count} {}", fresh()))).seconds;
        let [ours, peer] = race([&mut || run_once(&mut solve(&fresh())).seconds, &mut || {
            copy()
        }]);
        line(
            &format!("shortest in {count} mazes; peer: cp -r"),
            ours,
            Some(peer),
            peak,
        );
    }

    generate("--count 1000 --size 61 --out counted");
    let count = |jobs: usize| {
        run_once(&mut bench.mazekit(&format!(
            "solve counted -s count -j {jobs} --out {}",
            fresh()
        )))
        .seconds
    };
    let [two, one] = race([&mut || count(2), &mut || count(1)]);
    line("count in 1000 mazes; peer: one thread", two, Some(one), "");

    bench.maze("braid-10-10");
    let seconds = |mut command| run_once(&mut command).seconds;
    let [show, solve, nothing] = race([
        &mut || seconds(bench.mazekit("show maze.txt")),
        &mut || seconds(bench.mazekit(&format!("solve maze.txt -s shortest --out {}", fresh()))),
        &mut || seconds(bench.program("/usr/bin/true", "")),
    ]);
    line("show one small maze; peer: true", show, Some(nothing), "");
    line("solve one small maze; peer: true", solve, Some(nothing), "");
}
