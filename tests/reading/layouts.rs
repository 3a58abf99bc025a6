//! Files that give the size, the ends or the walls as numbers, and files of many mazes.

use mazekit::{Layout, Maze, Settings};

use super::{read_checked, settings, writers};
use crate::oracle::Dice;
use crate::solve::column;
use crate::support::Scratch;

const SIZED: &str =
    r#"text = "{rows} {cols}\n{start_row} {start_col} {exit_row} {exit_col}\n{grid}\n""#;

fn read(layout: &str, text: &str) -> Result<String, String> {
    let maze = read_checked(text.as_bytes(), &settings([("layout", layout)]));
    maze.map(|maze| maze.to_string())
        .map_err(|error| error.to_string())
}

#[test]
fn reading_is_as_lenient_as_scanf() {
    let spaced = format!("{SIZED}\nwall = 1\nfloor = 0\nseparator = ' '\ncount_from = 1");
    for text in [
        "2 3\n1 1 2 3\n0 0 1\n1 0 0\n",
        "2 3 1 1 2 3 0 0 1 1 0 0",
        "\r\n 2\t3\r\n\r\n1 1\r\n2 3\r\n0  0  1 \r\n\r\n1 0 0",
        "2 3 1 1 2 3\n0\n0\n1\n1\n0\n0",
    ] {
        assert_eq!(read(&spaced, text).as_deref(), Ok("S.#\n#.E\n"), "{text}");
    }
    assert_eq!(
        read(&format!("{SIZED}\nfloor = ' '"), "3 3\n0 0 2 2\n  #\n\n#\n").as_deref(),
        Ok("S.#\n...\n#.E\n")
    );
    assert_eq!(
        read("text = '{grid} {exit_row} {exit_col}'", "S.#\n#..\n1 2").as_deref(),
        Ok("S.#\n#.E\n")
    );
}

#[test]
fn a_file_that_does_not_fit_is_pointed_at() {
    let cases = [
        ("2 x\n", "1:3: expected a number for {cols}"),
        (
            "2 3\n0 0 1 2\n..#\n#.\n",
            "4:1: this row has 2 cells, and the grid is 3 wide",
        ),
        ("2 3\n0 0 1 2\n..\n#...\n", "3:1: this row has 2 cells"),
        (
            "2 3\n0 0 1 2\n..#\n",
            "3:4: expected 2 rows of the grid, but the file ends",
        ),
        (
            "3 2\n0 0 1 1\n..#\n#..\n",
            "3:1: the size is 3 x 2, but the rows have 3 cells; swap",
        ),
        (
            "2 3\n0 0 2 3\n..#\n#..\n",
            "2:5: the exit (2,3) is outside the 2 x 3 grid; check the layout's `count_from`",
        ),
        (
            "2 3\n0 2 1 2\n..#\n#..\n",
            "3:3: the start (0,2) is on a wall",
        ),
        ("2 3\n0 0 1 2\n.?#\n#..\n", "3:2: unknown symbol '?'"),
        (
            "2 3\n0 0 1 2\n..#\n#..\nthanks",
            "5:1: expected a number for {rows}",
        ),
        (
            "99999 99999\n0 0 1 1\n.",
            "1:1: a maze may have 1 to 100 million cells",
        ),
    ];
    for (text, expected) in cases {
        assert!(
            read(SIZED, text).unwrap_err().starts_with(expected),
            "{text}\n{:?}",
            read(SIZED, text)
        );
    }
}

#[test]
fn a_layout_that_makes_no_sense_is_refused() {
    let cases = [
        ("text = '{rows}'", "either {grid} or {walls}"),
        ("text = '{walls}'", "needs the size"),
        ("text = '{grid} {doors}'", "has no field {doors}"),
        ("text = '{grid} {start_row}'", "go together"),
        ("text = '{grid}'\nimplied_border = true", "go with {walls}"),
        ("text = '{grid}'\nwall = 1\nfloor = 1", "must differ"),
        (
            "text = '{grid}'\nseperator = ' '",
            "did you mean `separator`",
        ),
    ];
    for (keys, expected) in cases {
        let error = keys.parse::<Layout>().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_a_layout_writes_it_reads_back() {
    let layouts = [
        SIZED,
        "text = \"{cols},{rows}\\n{grid}\\n\"\nwall = -1\nfloor = 0\nstart = 20\nexit = 21\nseparator = ', '",
        "text = \"Case {case}: {size}\\n{grid}\\n\"\nfloor = ' '\nstart = 'A'\nexit = 'B'\nfirst = \"{cases}\\n\"\nlast = \"END\\n\"",
        "text = \"{wall_count}\\n{walls}\\n{start_row} {start_col} {exit_row} {exit_col}\\n\"\nsize = [9, 9]\nimplied_border = true\ncount_from = 1",
    ];
    for (seed, keys) in (0..40).zip(layouts.iter().cycle()) {
        let maze = writers::blocks(&writers::rooms(&mut Dice::new(seed), 4, 4)).maze();
        let layout: Layout = keys.parse().unwrap();
        let text = layout.write(std::slice::from_ref(&maze)).unwrap();
        assert_eq!(
            Maze::parse(
                &text,
                &Settings {
                    layout: Some(layout),
                    ..Settings::default()
                }
            ),
            Ok(maze),
            "{text}"
        );
    }
    let mazes = ["S.\n#E", "SE"].map(|text| text.parse().unwrap());
    let layout: Layout = format!("{SIZED}\nfirst = \"{{cases}}\\n\"\nlast = \"0 0\\n\"")
        .parse()
        .unwrap();
    assert_eq!(
        layout.write(&mazes).unwrap(),
        "2\n2 2\n0 0 1 1\n..\n#.\n1 2\n0 0 0 1\n..\n0 0\n"
    );
    assert!(
        layout
            .write(&["ESE".parse().unwrap()])
            .unwrap_err()
            .cause()
            .contains("several exits")
    );
}

#[test]
fn a_judge_s_file_gets_a_layout_suggested_and_then_gives_each_maze() {
    let files = [
        "3\n1 3\nS.E\n2 2\nS#\n#E\n2 3\nS#E\n...\n",
        "1 3\nS.E\n\n2 2\nS#\n#E\n\n2 3\nS#E\n...\n\n0 0\n",
        "3\n3\n...\n...\n...\n0 0 0 2\n2\n.#\n#.\n0 0 1 1\n3\n.#.\n...\n###\n0 0 0 2\n",
    ];
    for text in files {
        let scratch = Scratch::new();
        let refused = scratch
            .write("in/judge.in", text)
            .run("show in/judge.in")
            .exits(2)
            .says("(3 mazes, the first ");
        scratch.write(
            "in/mazekit.toml",
            &refused.stderr[refused.stderr.find("# or put").unwrap()..],
        );
        scratch.run("solve in");
        assert_eq!(
            column(&scratch, "maze"),
            ["judge.in#1", "judge.in#2", "judge.in#3"]
        );
        assert_eq!(column(&scratch, "min_steps"), ["2", "", "4"]);
        assert!(
            scratch
                .run("show in/judge.in#3 -f moves")
                .exits(0)
                .stdout
                .contains("DRRU")
        );
        scratch
            .run("show in/judge.in")
            .exits(2)
            .says("the file holds 3 mazes");
        scratch
            .run("show in/judge.in#4")
            .exits(2)
            .says("there is no maze 4");
    }
}

#[test]
fn a_faulty_maze_in_a_file_of_several_costs_only_itself() {
    let scratch = Scratch::new();
    scratch
        .write("in/a.in", "1 3\nS.E\n1 3\nS?E\n1 2\nSE\n")
        .write("in/mazekit.toml", "[layout]\ntext = '{rows} {cols} {grid}'");
    scratch.run("solve in").exits(1).says("a.in:4:2: ");
    assert_eq!(column(&scratch, "status"), ["solved", "error", "solved"]);
}

#[test]
fn one_maze_of_several_is_given_alone_between_first_and_last() {
    let scratch = Scratch::new();
    scratch.write("a.in", "2\n#1 1 3\nS.E\n#2 1 2\nSE\nend\n");
    let layout =
        r##"{ text = "#{case} {rows} {cols}\n{grid}\n", first = "{cases}\n", last = "end\n" }"##;
    let loaded =
        mazekit::LoadedMaze::open(&scratch.path("a.in#2"), &settings([("layout", layout)]))
            .unwrap();
    assert_eq!(loaded.grid_text().unwrap(), "1\n#1 1 2\nSE\nend\n");
}

#[test]
fn answers_are_matched_to_each_maze_of_a_file() {
    let scratch = Scratch::new();
    scratch.write(
        "assignment.toml",
        "task = 'length'\n[layout]\ntext = '{rows} {cols} {grid}'",
    );
    scratch.write("mazes/j.in", "1 3\nS.E\n1 4\nS..E\n");
    scratch
        .write("class/student-a/j.in#1.txt", "2")
        .write("class/student-a/j.in#2.txt", "3");
    scratch
        .run("grade class --assignment assignment.toml")
        .exits(0);
    let verdicts: Vec<String> = scratch
        .table("grades/results.csv")
        .iter()
        .map(|row| row["verdict"].clone())
        .collect();
    assert_eq!(verdicts, ["correct", "correct"]);
}

#[test]
fn each_maze_of_a_file_may_have_its_own_steps_or_breaks() {
    let solved = |field: &str, text: &str, strategy: &str| {
        let scratch = Scratch::new();
        scratch.write(
            "in/mazekit.toml",
            format!("[layout]\ntext = \"{{rows}} {{cols}} {{{field}}}\\n{{grid}}\""),
        );
        scratch
            .write("in/judge.in", text)
            .run(&format!("solve in --strategy {strategy}"))
            .exits(0);
        scratch
    };
    let by_steps = solved(
        "steps",
        "2 3 3\nS..\n..E\n2 3 5\nS..\n..E\n2 3 4\nS..\n..E\n",
        "count",
    );
    assert_eq!(column(&by_steps, "paths"), ["3", "1", "0"]);
    let by_breaks = solved(
        "breaks",
        "1 4 1\nS##E\n1 4 2\nS##E\n2 3 0\nS#E\n...\n",
        "shortest",
    );
    assert_eq!(column(&by_breaks, "min_steps"), ["", "3", "4"]);
}
