//! `solve`: the summary, the search for files, and the output folder.

use std::fs;

use crate::counting::open_room;
use crate::oracle::Board;
use crate::support::{Ran, Scratch};

pub(crate) const RING: &str = "#####\n#S..#\n#.#.#\n#..E#\n#####\n";

pub(crate) fn column(scratch: &Scratch, name: &str) -> Vec<String> {
    scratch
        .table("results/summary.csv")
        .iter()
        .map(|row| row[name].clone())
        .collect()
}

#[test]
fn the_sample_mazes_solve_and_check() {
    let (scratch, mazes) = (
        Scratch::new(),
        concat!(env!("CARGO_MANIFEST_DIR"), "/mazes"),
    );
    for command in ["solve", "check"] {
        Ran::from(scratch.command(command).arg(mazes).output().unwrap()).exits(0);
    }
    assert!(column(&scratch, "status").contains(&"no-path".to_owned()));
    assert!(
        column(&scratch, "paths")
            .iter()
            .any(|paths| paths.len() > 30)
    );
}

#[test]
fn the_summary_has_a_row_for_each_maze_in_natural_order() {
    let scratch = Scratch::new();
    scratch
        .write("in/maze10.txt", RING)
        .write("in/maze2.txt", "S#E")
        .write("in/sub/bad.txt", "S.S\n..E");
    scratch
        .run("solve in")
        .exits(1)
        .says("in/sub/bad.txt:1:3: second start marker; keep only one 'S'")
        .says("1 solved, 1 without a path, 1 unreadable");
    let mut summary = scratch.read("results/summary.csv");
    for time in column(&scratch, "solve_ms")
        .iter()
        .filter(|time| !time.is_empty())
    {
        assert_eq!(time.split_once('.').unwrap().1.len(), 3);
        summary = summary.replace(time, "T");
    }
    let expected = "\
maze,rows,cols,start,exit,strategy,status,paths,listed,first_steps,min_steps,solve_ms,listing,message,min_cost,log10_lower_bound
maze2.txt,1,3,\"(0,0)\",\"(0,2)\",all,no-path,0,0,,,T,paths/maze2.txt,,,
maze10.txt,5,5,\"(1,1)\",\"(3,3)\",all,solved,2,2,4,4,T,paths/maze10.txt,,,0.301
sub/bad.txt,,,,,all,error,,,,,,,in/sub/bad.txt:1:3: second start marker; keep only one 'S',,
";
    assert_eq!(summary, expected);
    assert_eq!(scratch.read("results/paths/maze2.txt"), "No path\n");
}

#[test]
fn each_strategy_fills_only_what_it_established() {
    let scratch = Scratch::new();
    scratch.write("m.txt", "S..\n...\nE#.");
    let cases = [
        ("first", ",1,6,"),
        ("shortest", ",1,2,2"),
        ("count", "3,0,,2"),
        ("all", "3,3,6,2"),
        ("all --max-paths 0", "3,0,,2"),
    ];
    for (strategy, expected) in cases {
        scratch.run(&format!("solve m.txt -s {strategy}")).exits(0);
        assert_eq!(
            ["paths", "listed", "first_steps", "min_steps"]
                .map(|name| column(&scratch, name).remove(0))
                .join(","),
            expected
        );
        assert_eq!(
            scratch.path("results/paths").exists(),
            !expected.contains(",0,"),
            "{strategy}"
        );
    }
}

#[test]
fn the_number_of_jobs_changes_only_the_timings() {
    let scratch = Scratch::new();
    for seed in 0..60 {
        scratch.write(&format!("in/{seed}.txt"), Board::random(seed, 10).text());
    }
    scratch
        .write("in/room.txt", open_room(11))
        .write("in/hopeless.txt", open_room(40));
    let results = [1, 5].map(|jobs| {
        scratch.run(&format!("solve in --jobs {jobs}")).exits(1);
        let mut rows = scratch.table("results/summary.csv");
        for row in rows.iter_mut().filter(|row| !row["listing"].is_empty()) {
            row.insert(
                "solve_ms".to_owned(),
                scratch.read(&format!("results/{}", row["listing"])),
            );
        }
        rows
    });
    assert!(results[0] == results[1]);
}

#[test]
fn no_maze_gets_a_limit_for_its_neighbours_memory() {
    let scratch = Scratch::new();
    for number in 0..6 {
        scratch
            .write(&format!("in/room{number}.txt"), open_room(12))
            .write(
                &format!("in/long{number}.txt"),
                format!("S{}E", ".".repeat(400_000)),
            );
    }
    scratch
        .run("solve in --jobs 8 --memory 6MB -f moves")
        .exits(0)
        .says("12 solved");
}

#[test]
fn a_timeout_ends_one_maze_and_keeps_its_listing() {
    let scratch = Scratch::new();
    scratch
        .write("in/a.txt", open_room(8))
        .write("in/b.txt", RING);
    scratch
        .run("solve in --max-paths all -f moves --timeout 300ms")
        .exits(1)
        .says("raise --timeout");
    assert_eq!(column(&scratch, "status"), ["limit", "solved"]);
    assert_eq!(column(&scratch, "min_steps"), ["14", "4"]);
    let listing = scratch.read("results/paths/a.txt");
    assert_eq!(
        listing.matches("Path ").count().to_string(),
        column(&scratch, "listed")[0]
    );
    assert!(listing.lines().last().unwrap().starts_with("Stopped after"));
}

#[test]
fn files_that_are_plainly_not_mazes_are_passed_over_and_counted() {
    let scratch = Scratch::new();
    let others = [
        ("README", "S.E"),
        ("solver.c", "int main() {}"),
        (".hidden.txt", RING),
        (".git/x.txt", RING),
        ("drafts/a.txt", RING),
        ("notes.txt", "Week 3\n------\nHand these in by Friday.\n"),
        ("Cargo.toml", "[package]\nname = \"x\"\n"),
        ("mazekit.toml", ""),
        ("blob.dat", "\u{1}\0\u{2}"),
    ];
    others
        .iter()
        .for_each(|(name, text)| _ = scratch.write(&format!("in/{name}"), text));
    scratch
        .write("in/ring.txt", RING)
        .write("in/maybe.txt", "####\n#..#\n####");
    scratch
        .run("solve in --exclude drafts")
        .exits(1)
        .says("9 passed over");
    assert_eq!(column(&scratch, "maze"), ["maybe.txt", "ring.txt"]);
}

#[test]
fn finding_no_maze_touches_nothing() {
    let scratch = Scratch::new();
    scratch.write("in/notes.txt", "Nothing here yet.");
    scratch
        .run("solve in --out a/b")
        .exits(2)
        .says("found no maze in in");
    scratch
        .run("solve missing")
        .exits(2)
        .says("missing: can't read it");
    assert!(!scratch.path("a").exists() && !scratch.path("results").exists());
}

#[test]
fn names_grow_only_where_they_would_be_shared() {
    let scratch = Scratch::new();
    for name in ["a/m.txt", "b/m.txt", "b/only.txt", "b/only", "b/old.txt"] {
        scratch.write(name, RING);
    }
    scratch
        .run("solve a b ./a/m.txt --exclude old.txt")
        .exits(0);
    assert_eq!(
        column(&scratch, "maze"),
        ["a/m.txt", "b/m.txt", "only", "only.txt"]
    );
    fs::remove_file(scratch.path("b/old.txt")).unwrap();
    scratch.write("b/ONLY.txt", RING);
    let has_case = fs::read_dir(scratch.path("b")).unwrap().count() == 4;
    scratch.run("solve b").exits(0);
    let listings: std::collections::BTreeSet<String> = column(&scratch, "listing")
        .iter()
        .map(|name| name.to_lowercase())
        .collect();
    assert_eq!(listings.len(), 3 + usize::from(has_case));
}

#[test]
fn a_rerun_leaves_no_stale_listing_and_reads_none_of_its_own_output() {
    let scratch = Scratch::new();
    scratch.write("old/a.txt", RING).write("b.txt", RING);
    scratch.run("solve . --html").exits(0);
    scratch.write("results/paths/mine.md", "keep");
    fs::remove_dir_all(scratch.path("old")).unwrap();
    scratch.run("solve .").exits(0);
    assert_eq!(column(&scratch, "maze"), ["b.txt"]);
    assert!(
        !scratch.path("results/paths/old").exists()
            && !scratch.path("results/report.html").exists()
    );
    assert_eq!(scratch.read("results/paths/mine.md"), "keep");
}

#[test]
fn mazes_that_share_a_folder_with_the_output_are_still_found() {
    let scratch = Scratch::new();
    scratch.write("results/paths/mine.txt", RING);
    for _ in 0..2 {
        scratch.run("solve results").exits(0);
        assert_eq!(column(&scratch, "maze"), ["paths/mine.txt"]);
    }
}

#[test]
fn nothing_of_the_user_s_is_replaced_without_force() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", RING);
    for mine in ["results/summary.csv", "results/paths/a.txt"] {
        scratch.write(mine, "mine");
        scratch.run("solve in").exits(2).says(mine).says("--force");
        assert_eq!(scratch.read(mine), "mine");
        fs::remove_file(scratch.path(mine)).unwrap();
    }
    scratch.run("solve in").exits(0);
    let edited = scratch
        .read("results/paths/a.txt")
        .replace("Path 1", "Path A");
    scratch.write("results/paths/a.txt", &edited);
    scratch
        .run("solve in -s count")
        .exits(2)
        .says("changed since");
    assert_eq!(scratch.read("results/paths/a.txt"), edited);
    scratch.run("solve in --force").exits(0);
    assert!(scratch.read("results/paths/a.txt").starts_with("Path 1"));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let scratch = Scratch::new();
    scratch
        .write("=1+1.txt", RING)
        .write("@bad.txt", "S.S")
        .write("迷宫.txt", RING);
    scratch.run("solve =1+1.txt @bad.txt 迷宫.txt").exits(1);
    assert!(
        scratch
            .read("results/summary.csv")
            .starts_with("\u{feff}maze,")
    );
    assert_eq!(
        column(&scratch, "maze"),
        ["'=1+1.txt", "'@bad.txt", "迷宫.txt"]
    );
    assert!(column(&scratch, "message")[1].starts_with("'@bad.txt:"));
}
