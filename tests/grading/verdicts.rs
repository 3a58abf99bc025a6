//! Mistakes, hedges, and answers that are only partly understood.

use mazekit::{Mistake, Order, Rules, Task, Verdict, judge};

use super::shapes::{BLOCKED, CORRIDOR, LOOPS, expect, maze};

#[test]
fn each_mistake_is_named() {
    for (mistake, answer) in [
        ("through-wall", "RDDRR"),
        ("through-wall", "S*..\n.*#.\n.**E\n...#"),
        ("off-grid", "RRRRDDL"),
        ("jump", "(0,0) (0,1) (0,3) (1,3) (2,3)"),
        ("jump", "S*.*\n.##*\n...E\n...#"),
        ("diagonal", "(0,0) (0,1) (0,2) (1,3) (2,3)"),
        ("revisit", "DURRRDD"),
        ("revisit", "S***\n*##*\n...E\n...#"),
        ("wrong-start", "(0,2) (0,3) (1,3) (2,3)"),
        ("wrong-end", "(0,0) (0,1) (0,2)"),
        ("wrong-end", "RRRDDL"),
        ("not-shortest", "DDDRRUR"),
        ("false-no-path", "No path"),
    ] {
        expect(mistake, LOOPS, Task::Shortest, &[answer]);
    }
    expect(
        "false-path",
        BLOCKED,
        Task::Any,
        &["RRRDD", "S***\n..#*\n..#E"],
    );
    expect("false-path", BLOCKED, Task::Length, &["5"]);
    expect(
        "wrong-number",
        LOOPS,
        Task::Length,
        &["6", "Length: 6\nVisited: 5"],
    );
    expect("missing", LOOPS, Task::Any, &["", " \r\n"]);
}

#[test]
fn a_wrong_step_is_named_in_the_students_own_terms() {
    let Verdict::Wrong(fault) = judge(
        &maze(LOOPS),
        Task::Any,
        "(1,1) (1,2) (2,2) (3,2) (3,3) (3,4)",
    ) else {
        panic!()
    };
    assert_eq!((fault.mistake, fault.step), (Mistake::ThroughWall, Some(2)));
    assert_eq!(
        Verdict::Wrong(fault).reason(),
        "step 2, from (1,2) to (2,2), goes into a wall"
    );
}

#[test]
fn a_longer_path_is_faulted_where_its_detour_begins() {
    for answer in ["DDRDRUR", "S...\n*##.\n***E\n.**#"] {
        let Verdict::Wrong(fault) = judge(&maze(LOOPS), Task::Shortest, answer) else {
            panic!()
        };
        assert_eq!((fault.mistake, fault.step), (Mistake::NotShortest, Some(4)));
    }
}

#[test]
fn every_path_must_be_listed_once() {
    let ring = "S..\n.#.\n..E";
    expect(
        "correct",
        ring,
        Task::All,
        &[
            "RRDD DDRR",
            "['DDRR', 'RRDD']",
            "1. RRDD\n2. DDRR\nNo more paths.\nShortest path: RRDD",
        ],
    );
    expect(
        "correct",
        ring,
        Task::All,
        &["[[(0,0),(0,1),(0,2),(1,2),(2,2)], [(0,0),(1,0),(2,0),(2,1),(2,2)]]"],
    );
    let textbook = "    1:(0,0)(0,1)(0,2)(1,2)(2,2)\n    2:(0,0)(1,0)(2,0)(2,1)(2,2)\n最短路径如下：\n长度:5\n路径:(0,0)(0,1)(0,2)(1,2)(2,2)";
    expect("correct", ring, Task::All, &[textbook]);
    expect(
        "missing-paths",
        ring,
        Task::All,
        &["RRDD", "RRDD\n2 paths in all"],
    );
    expect(
        "duplicate-path",
        ring,
        Task::All,
        &[
            "RRDD\nRRDD",
            "RRDD\nDDRR\nRRDD",
            "S**\n.#*\n..E\n\nS**\n.#*\n..E",
        ],
    );
}

#[test]
fn first_is_held_to_the_order_only_if_there_is_one() {
    let with_order = |order| {
        let mut rules = Rules::from(Task::First);
        rules.order = Some(order);
        rules
    };
    let room = maze("S..\n...\nE..");
    assert!(judge(&room, with_order(Order::NESW), "RRDDLULD").is_correct());
    assert!(judge(&room, Task::First, "DD").is_correct());
    // No order puts east before south at one cell and south before east at the next.
    assert!(!judge(&room, Task::First, "RDDL").is_correct());
    let Verdict::Wrong(fault) = judge(&room, with_order(Order::NESW), "RRDLLD") else {
        panic!()
    };
    assert_eq!((fault.mistake, fault.step), (Mistake::NotFirst, Some(4)));
    // Pushing east and then south, the search takes south first.
    assert!(judge(&room, with_order(Order::NESW), "DD").needs_review());
}

#[test]
fn hedges_earn_nothing() {
    let every_number: Vec<String> = (0..40).map(|number| number.to_string()).collect();
    let (on_one_line, on_many) = (every_number.join(" "), every_number.join("\n"));
    let labelled: String = every_number
        .iter()
        .map(|number| format!("Steps: {number}\n"))
        .collect();
    expect(
        "review",
        LOOPS,
        Task::Length,
        &[
            &on_one_line,
            &on_many,
            &labelled,
            "5 or 6",
            "Steps: 5, maybe 6",
            "5\nNo path",
            "5\n-1",
        ],
    );
    let routes = [
        "RRRDD\nDDRRR\nDDDRRUR",
        "Shortest path: RRRDD\nDDDRRUR",
        "perhaps rdrdr but otherwise rrrdd",
        "RRRDD\nNo path",
        "No path\nS***\n.##*\n...E\n...#",
        "RRRDD\n-1",
        "S***\n.##*\n...E\n...#\nDDDRRUR",
        "S+++\n*##+\n***E\n...#",
    ];
    expect("review", LOOPS, Task::Shortest, &routes);
    expect("review", BLOCKED, Task::Any, &["No path\nRRRDD"]);
    expect("revisit", LOOPS, Task::Any, &["S***\n*##*\n***E\n***#"]);
    // A path covers this room, but so does a program that marks all the floor.
    expect("review", "S..\n...\n..E", Task::Any, &["S**\n***\n**E"]);
    expect("review", CORRIDOR, Task::Any, &[CORRIDOR]);
}

#[test]
fn what_is_only_partly_understood_is_not_failed() {
    let bordered = "#####\n#S..#\n#.#.#\n#..E#\n#####";
    expect(
        "review",
        bordered,
        Task::Any,
        &["(0,0) (0,1) (0,2) (1,2) (2,2)", "You are stuck"],
    );
    expect("review", bordered, Task::All, &["RRDD\nbacktrack\nDDRR"]);
    expect(
        "review",
        LOOPS,
        Task::Any,
        &[
            "right 3, down 2",
            "R3 D2",
            "Moved down\nMoved down\nMoved back\nMoved right",
            "0 1 2 3 7 11",
            "S**\n.##\n...\nE#*",
        ],
    );
}

#[test]
fn a_number_that_is_hedged_or_no_answer_does_not_pass() {
    let traceback =
        "Traceback (most recent call last):\n  File \"maze.py\", line 5, in <module>\nIndexError";
    let answers = [
        "4 or 5",
        "4 or 5 steps",
        "4 to 5 steps",
        "not 5",
        "Length is more than 5",
        "大约5步",
        "5e3",
        traceback,
    ];
    expect("review", LOOPS, Task::Length, &answers);
    expect(
        "review",
        LOOPS,
        Task::Length,
        &[
            "5\nor 6",
            "6 or so\n5",
            "Steps: 5 or more",
            "\tat Main.main(Main.java:5)",
        ],
    );
    let thrown = "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 5 out of bounds for length 5";
    expect("review", LOOPS, Task::Length, &[thrown]);
    expect(
        "wrong-number",
        LOOPS,
        Task::Length,
        &[&format!("6{thrown}")],
    );
    expect(
        "review",
        BLOCKED,
        Task::Any,
        &[
            "KeyError: 0",
            "java.lang.ArrayIndexOutOfBoundsException: -1",
        ],
    );
    let plain = [
        "1) solved in 5 steps",
        "6 cells or 5 steps",
        "At least 5 steps",
        "Length:-5",
        "5\nTime: 1e-05",
    ];
    expect("correct", LOOPS, Task::Length, &plain);
    expect(
        "correct",
        BLOCKED,
        Task::Length,
        &["Length:-1", "Found 0 paths", "共0条路径"],
    );
    expect(
        "review",
        BLOCKED,
        Task::Any,
        &["Invalid input, cannot solve", "Start position not found"],
    );
}

#[test]
fn a_path_in_a_rare_notation_is_not_failed() {
    let from_the_bottom = [
        "(0,3) (1,3) (2,3) (3,3) (3,2) (3,1)",
        "(4,1) (4,2) (4,3) (4,4) (3,4) (2,4)",
    ];
    expect("review", LOOPS, Task::Any, &from_the_bottom);
    expect(
        "review",
        LOOPS,
        Task::Any,
        &["[(0,1), (0,1), (0,1), (1,0), (1,0)]"],
    );
    let padded = [
        "(0,0) parent None\n(0,1) parent (0,0)\n(0,2) parent (0,1)\n(0,3) parent (0,2)\n(1,3) parent (0,3)\n(2,3) parent (1,3)",
        "(2,3) (1,3) (0,3) (0,2) (0,1) (0,0) (-1,-1)",
        "(0,0)\n(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
        "(0,0)->(0,1) (0,1)->(0,2) (0,2)->(0,3) (0,3)->(1,3) (1,3)->(2,3)",
        "(2,3) (1,3) (0,3) (0,2) (0,1) (0,0)\n(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
    ];
    expect("review", LOOPS, Task::Any, &padded);
    expect("review", LOOPS, Task::Any, &["(0,0) -> (0,3) -> (2,3)"]);
    let thin = "+-+-+-+\n|S  | |\n+-+ + +\n|    E|\n+-+-+-+";
    expect(
        "review",
        thin,
        Task::Any,
        &["RRDDRR", "(1,1) (1,2) (1,3) (2,3) (3,3) (3,4) (3,5)"],
    );
}

#[test]
fn what_stands_near_a_route_is_not_part_of_it() {
    let route = "(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)";
    for above in ["dirs = [(0,1),(1,0),(0,-1),(-1,0)]", "Blocked: false"] {
        expect("correct", LOOPS, Task::Any, &[&format!("{above}\n{route}")]);
    }
    expect(
        "review",
        LOOPS,
        Task::Any,
        &[&format!("Forks: (2,0) (2,2) (3,1)\n{route}")],
    );
    // Each line is as wide as the maze.
    let wide = "S..#.\n.#...\n.#.#.\n....E";
    expect(
        "correct",
        wide,
        Task::Any,
        &["[0 0]\n[1 0]\n[2 0]\n[3 0]\n[3 1]\n[3 2]\n[3 3]\n[3 4]"],
    );

    let ring = "S..\n.#.\n..E";
    let remark = "(0,0) (0,1) (0,2) (1,2) (2,2) (shortest)\n(0,0) (1,0) (2,0) (2,1) (2,2)";
    expect(
        "correct",
        ring,
        Task::All,
        &[remark, "RRDD\nDDRR\nFirst path found: RRDD"],
    );
    expect(
        "duplicate-path",
        ring,
        Task::All,
        &["Path 1: RRDD\nPath 2: DDRR\nPath 3: RRDD"],
    );
    expect(
        "review",
        ring,
        Task::All,
        &["First: RRDD\nSecond: DDRR\nThird: RRDD"],
    );
}

#[test]
fn a_route_from_the_exit_is_faulted_at_its_own_first_bad_step() {
    for (answer, step, reason) in [
        (
            "(2,3) (1,3) (1,2) (0,2) (0,1) (0,0)",
            2,
            "step 2, from (1,3) to (1,2), goes into a wall",
        ),
        (
            "(2,3) (0,3) (0,2) (0,0)",
            1,
            "step 1, from (2,3) to (0,3), jumps to a cell that is not a neighbour",
        ),
        (
            "(2,3) (1,3) (0,3)",
            2,
            "the route ends at (0,3), but the start is (0,0)",
        ),
    ] {
        let Verdict::Wrong(fault) = judge(&maze(LOOPS), Task::Any, answer) else {
            panic!("{answer}")
        };
        assert_eq!(
            (fault.step, Verdict::Wrong(fault.clone()).reason()),
            (Some(step), reason)
        );
    }
}

#[test]
fn a_claim_of_success_where_there_is_no_path_is_false() {
    expect("false-path", BLOCKED, Task::Shortest, &["YES\n0\n"]);
    let claims = [
        "YES",
        "Solved! Path found: ",
        "True",
        "Found a path!\n[]",
        "找到了一条路径",
        "Solvable: yes",
    ];
    for task in Task::EVERY {
        expect("false-path", BLOCKED, task, &claims);
        expect(
            "correct",
            BLOCKED,
            task,
            &[
                "Path found: None",
                "Solved in 0.2 ms\n-1",
                "Solution found:\nNo path",
            ],
        );
        expect("review", BLOCKED, task, &["Path found!\nNo path"]);
    }
}

#[test]
fn a_length_or_total_that_contradicts_the_route_is_not_correct() {
    let false_lengths = [
        "YES\n9\nRRRDD",
        "YES\n0\nRRRDD",
        "RRRDD\npathLength=9",
        "RRRDD\nPath size: 9",
        "RRRDD\nLength: -4",
        "RRRDD\n9",
        "9 RRRDD",
        "Path (12 steps): RRRDD",
        "RRRDD\nCost: 3",
        "长度:9\nRRRDD",
    ];
    expect("review", LOOPS, Task::Shortest, &false_lengths);
    let true_ones = [
        "YES\n5\nRRRDD",
        "6\nRRRDD",
        "RRRDD\nCells: 16\nVisited: 9\n0",
        "Steps: 40\nLength: 5\nRRRDD",
    ];
    expect("correct", LOOPS, Task::Shortest, &true_ones);
    let ring = "S..\n.#.\n..E";
    expect(
        "review",
        ring,
        Task::All,
        &[
            "RRDD\nDDRR\nTotal: 7",
            "7\nRRDD\nDDRR",
            "RRDD length 4\nDDRR length 9",
            "RRDD\nDDRR\n1 paths found",
        ],
    );
    expect(
        "correct",
        ring,
        Task::All,
        &["RRDD\nDDRR\nTotal: 2", "2\nRRDD\nDDRR"],
    );
}

#[test]
fn several_routes_are_right_if_each_is() {
    expect(
        "correct",
        LOOPS,
        Task::Any,
        &["BFS:EEESS\nDFS:SSSEENE", "S***\n.##*\n...E\n...#\nDDRRR"],
    );
    expect("correct", LOOPS, Task::Shortest, &["RRRDD\nDDRRR"]);
    expect("review", LOOPS, Task::Any, &["BFS:EEESS\nDFS:ESSEE"]);
}

#[test]
fn a_success_that_is_negated_counted_or_about_the_input_is_no_false_path() {
    let denials = [
        "Nenhum caminho encontrado",
        "Es wurde kein kürzester Weg gefunden",
        "Path exists? False",
        "是否有解: 否",
        "I don't think a path exists",
        "Paths found: 0",
        "Exit found at (2,3)\n-1",
        "Checking whether a path exists...\nNone",
        "Maze solved.\n0",
    ];
    for task in Task::EVERY {
        expect("correct", BLOCKED, task, &denials);
    }
    expect(
        "correct",
        BLOCKED,
        Task::Count,
        &[
            "0 path found",
            "Exit reached 0 times",
            "共找到 0 个解",
            "0 Weg gefunden",
        ],
    );
    expect(
        "review",
        BLOCKED,
        Task::Any,
        &["{(0,0): [(0,1), (1,0)], (1,3): [(0,3), (2,3)]}\n[]"],
    );
    expect(
        "false-path",
        BLOCKED,
        Task::Any,
        &["Found path!", "Hurray, we made it out"],
    );
    expect(
        "review",
        BLOCKED,
        Task::All,
        &[
            "Pad gevonden!",
            "Found 3 paths",
            "No path: False",
            "YES\n-1",
        ],
    );
}

#[test]
fn a_route_is_not_failed_on_the_part_that_was_understood() {
    let answers = [
        "right right right dwn dwn",
        "down down rght right right",
        "(0,1) <- (0,0)\n(0,2) <- (0,1)\n(0,3) <- (0,2)\n(1,3) <- (0,3)\n(2,3) <- (1,3)",
        "0 0\n0 1\n0 2\n0 3\n1 3\n2 3\n5 16\n9 9\n7 30",
    ];
    expect("review", LOOPS, Task::Shortest, &answers);
    expect(
        "correct",
        LOOPS,
        Task::Shortest,
        &[">>>VV", "right right right bottom bottom"],
    );
}
