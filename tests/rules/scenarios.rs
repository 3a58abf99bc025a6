//! Moving AI scenarios.

use crate::support::Scratch;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.T..\n....\n";

/// Each query is `x y x y cost`.
fn scenario(map: &str, queries: &[&str]) -> Scratch {
    let lines: String = queries
        .iter()
        .map(|query| format!("0\t{map}\t4\t3\t{}\r\n", query.replace(' ', "\t")))
        .collect();
    let scratch = Scratch::new();
    scratch.write("in/a.map.scen", format!("version 1\r\n{lines}"));
    scratch
}

fn columns(scratch: &Scratch, headings: &[&str]) -> Vec<String> {
    let rows = scratch.table("results/summary.csv");
    rows.iter()
        .map(|row| {
            headings
                .iter()
                .map(|&it| row[it].as_str())
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect()
}

#[test]
fn each_query_is_a_row_and_the_map_is_none() {
    for place in ["in/maps/my a.map", "maps/my a.map", "in/my a.map"] {
        let scratch = scenario(
            "maps/my a.map",
            &["0 0 3 2 4.41421", "3 0 3 0 0", "0 1 1 2 2"],
        );
        scratch.write(place, MAP).run("solve in").exits(0);
        let expected = [
            "a.map.scen#1 (0,0) (2,3) shortest 4.41421356",
            "a.map.scen#2 (0,3) (0,3) shortest 0",
            "a.map.scen#3 (1,0) (2,1) shortest 2",
        ];
        assert_eq!(
            columns(&scratch, &["maze", "start", "exit", "strategy", "min_cost"]),
            expected
        );
        scratch.run("check in").exits(0);
        assert_eq!(
            scratch.run("show in/a.map.scen#3 -f moves").stdout,
            "Path 1 (2 steps), cost 2\nD R\n\n"
        );
        scratch
            .run("show in/a.map.scen")
            .exits(2)
            .says("in/a.map.scen#1");
    }
}

#[test]
fn check_holds_each_query_to_its_cost() {
    let scratch = scenario(
        "a.map",
        &[
            "0 0 3 2 4.41",
            "0 0 3 2 4.41431356",
            "0 1 1 2 1.41421356",
            "0 0 3 2 4",
        ],
    );
    let checked = scratch
        .write("in/a.map", MAP)
        .run("check in")
        .exits(1)
        .says("1 ok, 3 failed")
        .stdout;
    assert!(
        checked.contains("expected min_cost = 1.41421356, found 2"),
        "{checked}"
    );
}

#[test]
fn a_bad_line_loses_only_its_own_query() {
    let scratch = scenario(
        "a.map",
        &["0 0 x 2 1", "1 1 0 0 1", "0 0 4 0 4", "0 0 1 0 1"],
    );
    scratch
        .write("in/a.map", MAP)
        .run("solve in")
        .exits(1)
        .says("a.map.scen:2:1")
        .says("on a wall")
        .says("outside");
    assert_eq!(
        columns(&scratch, &["status"]),
        ["error", "error", "error", "solved"]
    );
}

#[test]
fn what_does_not_suit_the_whole_file_is_one_error() {
    let scratch = scenario("a.map", &["0 0 1 0 1", "0 0 2 0 2"]);
    scratch
        .run("solve in")
        .exits(1)
        .says("can't find the map 'a.map'");
    scratch.write("in/a.map", MAP);
    for (flags, message) in [
        ("-s all", "--strategy all"),
        ("--moves 4", "--moves"),
        ("--start 0,0", "--start"),
    ] {
        scratch
            .run(&format!("solve in/a.map.scen {flags}"))
            .exits(1)
            .says(message);
        assert_eq!(columns(&scratch, &["maze", "status"]), ["a.map.scen error"]);
    }
}
