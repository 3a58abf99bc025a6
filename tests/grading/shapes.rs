//! Single answers, as real programs print them.

use mazekit::{LengthUnit, Maze, Mistake, Rules, Task, Verdict, judge};

/// One path, of 4 steps.
pub(super) const CORRIDOR: &str = "S.#\n#.#\n#.E";
/// RRRDD and DDRRR have 5 steps; DDDRRUR and DDDRRRU 7.
pub(super) const LOOPS: &str = "S...\n.##.\n...E\n...#";
pub(super) const BLOCKED: &str = "S.#.\n..#.\n..#E";

pub(super) fn maze(text: &str) -> Maze {
    text.parse().unwrap()
}

#[track_caller]
pub(super) fn expect(verdict: &str, maze_text: &str, task: Task, answers: &[&str]) {
    let judged = answers
        .iter()
        .map(|answer| (answer, judge(&maze(maze_text), task, answer)));
    let name = |verdict: &Verdict| verdict.mistake().map_or(verdict.name(), Mistake::name);
    let misjudged: Vec<_> = judged
        .filter(|(_, got)| name(got) != verdict)
        .map(|(answer, got)| format!("{answer}\n=> {got}"))
        .collect();
    assert!(
        misjudged.is_empty(),
        "expected {verdict}:\n\n{}",
        misjudged.join("\n\n")
    );
}

#[test]
fn every_usual_shape_of_the_one_path_is_right() {
    let answers = [
        "Route: (0,0) (0,1) (1,1) (2,1) (2,2)",
        "[(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]",
        "(2, 2)<-(2, 1)<-(1, 1)<-(0, 1)<-(0, 0)<-start",
        "0 0\n0 1\n1 1\n2 1\n2 2",
        "走法如下：\n（1，1）（1，2）（2，2）（3，2）（3，3）",
        "(1,1,0) (1,2,1) (2,2,1) (3,2,0) (3,3,-1)",
        "BFS:ESSE, Cost:4",
        "YES\n4\nRDDR",
        "East South South East",
        "S*#\n#*#\n#*E",
        "  1  2  0\n  0  3  0\n  0  4  5",
        "S.#\n#.#\n#.E\n\nS+#\n#+#\n#+E",
        "Enter the start, like (0,0): (0,0) (0,1) (1,1) (2,1) (2,2)",
        "Cells looked at: 7\n最少需要 4 步\n右下下右",
    ];
    for task in [Task::Any, Task::First, Task::Shortest, Task::All] {
        expect("correct", CORRIDOR, task, &answers);
    }
}

#[test]
fn coordinates_are_read_in_any_punctuation() {
    let answers = [
        "[[0, 0], [0, 1], [0, 2], [0, 3], [1, 3], [2, 3]]",
        "{0,0} {0,1} {0,2} {0,3} {1,3} {2,3}",
        "<0, 0> <0, 1> <0, 2> <0, 3> <1, 3> <2, 3>",
        "0,0 -> 0,1 -> 0,2 -> 0,3 -> 1,3 -> 2,3",
        "0 0 -> 0 1 -> 0 2 -> 0 3 -> 1 3 -> 2 3",
        "0-0 0-1 0-2 0-3 1-3 2-3",
        "0,0;0,1;0,2;0,3;1,3;2,3;",
        "0 0 0 1 0 2 0 3 1 3 2 3",
        "6\n0 0\n0 1\n0 2\n0 3\n1 3\n2 3",
        "step row col\n1 0 0\n2 0 1\n3 0 2\n4 0 3\n5 1 3\n6 2 3",
        "0:0 0:1 0:2 0:3 1:3 2:3",
        "r0c0 r0c1 r0c2 r0c3 r1c3 r2c3",
        "(0,0)-(0,1)-(0,2)-(0,3)-(1,3)-(2,3)",
        "( 0, 0) ( 0, 1) ( 0, 2)\n( 0, 3) ( 1, 3) ( 2, 3)",
        "(0,0,'E'), (0,1,'E'), (0,2,'E'), (0,3,'S'), (1,3,'S'), (2,3,None)",
        "(0,0,→)(0,1,→)(0,2,→)(0,3,↓)(1,3,↓)(2,3, )",
        "[{'row': 0, 'col': 0}, {'row': 0, 'col': 1}, {'row': 0, 'col': 2}, {'row': 0, 'col': 3}, {'row': 1, 'col': 3}, {'row': 2, 'col': 3}]",
        "[(np.int64(0), np.int64(0)), (0, np.int64(1)), (0, 2), (0, 3), (1, 3), (2, 3)]",
        "第1步：第1行第1列\n第2步：第1行第2列\n第3步：第1行第3列\n第4步：第1行第4列\n第5步：第2行第4列\n第6步：第3行第4列",
        "(0,0) -> (0,1)\n(0,1) -> (0,2)\n(0,2) -> (0,3)\n(0,3) -> (1,3)\n(1,3) -> (2,3)",
        "Move from (0,0) to (0,1)\nMove from (0,1) to (0,2)\nMove from (0,2) to (0,3)\nMove from (0,3) to (1,3)\nMove from (1,3) to (2,3)",
        "Start at (0,0)\nGo right to (0,1)\nGo right to (0,2)\nGo right to (0,3)\nGo down to (1,3)\nReached the exit at (2,3)",
        "(0,0): right\n(0,1): right\n(0,2): right\n(0,3): down\n(1,3): down\n(2,3): exit",
        "path[0] = (0,0)\npath[1] = (0,1)\npath[2] = (0,2)\npath[3] = (0,3)\npath[4] = (1,3)\npath[5] = (2,3)",
        "\u{1b}[32m(0,0)\u{1b}[0m (0,1) (0,2) (0,3) (1,3) (2,3)",
        "x=0 y=0\nx=1 y=0\nx=2 y=0\nx=3 y=0\nx=3 y=1\nx=3 y=2",
        "S -> (0,1) -> (0,2) -> (0,3) -> (1,3) -> E",
    ];
    expect("correct", LOOPS, Task::Shortest, &answers);
}

#[test]
fn moves_are_read_as_letters_words_and_arrows() {
    let answers = [
        "rrrdd",
        "R R R D D",
        "R->R->R->D->D",
        "['E', 'E', 'E', 'S', 'S']",
        "[Direction.RIGHT, Direction.RIGHT, Direction.RIGHT, Direction.DOWN, Direction.DOWN]",
        "1. right\n2. right\n3. right\n4. down\n5. down",
        "Step 1: Move right\nStep 2: Move right\nStep 3: Move right\nStep 4: Move down\nStep 5: Move down",
        "Start -> right -> right -> right -> down -> down -> Exit",
        "right → right → right → down → down",
        "The path from S to E is RRRDD",
        "Order: N E S W\nPath (S -> E): RRRDD",
        "U = up, D = down, L = left, R = right\nRRRDD",
        "RightRightRightDownDown",
        ">>>vv",
        "→ → → ↓ ↓",
        "向右 向右 向右 向下 向下",
        "RRR\nDD",
        "UULLL",
        "we see a new path: EEESS",
    ];
    expect("correct", LOOPS, Task::Shortest, &answers);
}

#[test]
fn grids_are_read_in_any_layout() {
    let answers = [
        "S * * *\n. # # *\n. . . E\n. . . #",
        "    S***\n    .##*\n    ...E\n    ...#",
        "Solved: ****\n.##*\n...*\n...#",
        "######\n#S***#\n#.##*#\n#...E#\n#...##\n######",
        "+----+\n|S***|\n|.##*|\n|...E|\n|...#|\n+----+",
        "|S|*|*|*|\n| |#|#|*|\n| | | |E|\n| | | |#|",
        "[S][*][*][*]\n[ ][#][#][*]\n[ ][ ][ ][E]\n[ ][ ][ ][#]",
        "Size? Maze? S***\n.##*\n...E\n...#",
        "S ━━━━┓ \n  ████┃ \n      E \n      ██",
        "SS******\n  ####**\n      EE\n      ##",
        "  0 1 2 3\n0 S * * *\n1 . # # *\n2 . . . E\n3 . . . #",
        "['S', '*', '*', '*']\n[' ', '#', '#', '*']\n[' ', ' ', ' ', 'E']\n[' ', ' ', ' ', '#']",
        "[[1, 2, 3, 4], [0, 0, 0, 5], [0, 0, 0, 6], [0, 0, 0, 0]]",
        "[[2 2 2 2]\n [0 1 1 2]\n [0 0 0 2]\n [0 0 0 1]]",
        "1 1 1 1\n0 0 0 1\n0 0 0 1\n0 0 0 0",
        ">>>v\n.##v\n...E\n...#",
        "S 1 2 3\n. # # 4\n. . . E\n. . . #",
        "S123\n.##4\n...E\n...#",
        "0 1 2 3\n. # # 4\n. . . 5\n. . . #",
        "2 3 4 5\n0 1 1 6\n0 0 0 7\n0 0 0 1",
        "6\t5\t4\t3\n0\t-1\t-1\t2\n0\t0\t0\t1\n0\t0\t0\t-1",
        "S+++\n*##+\n*..E\n**.#",
        "Legend: # wall, * path, . visited\nS***\n.##*\n.  E\n   #",
        "S + + + \n  ▉▉+ \n      E \n      ▉",
        "S...\n.##.\n...E\n...#\n\nS*..\n.##.\n...E\n...#\n\nS**.\n.##.\n...E\n...#\n\nS***\n.##*\n...E\n...#",
        "S***\n\n.##*\n\n...E\n\n...#",
        "🟩🟨🟨🟨\n⬜⬛⬛🟨\n⬜⬜⬜🟥\n⬜⬜⬜⬛",
        "Distances:\n0 1 2 3\n1 # # 4\n2 3 4 5\n3 4 5 #\nPath: RRRDD",
        "S***\n.##*\n...E\n...#\n(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)\nRRRDD",
    ];
    expect("correct", LOOPS, Task::Shortest, &answers);
}

#[test]
fn numbers_that_run_together_are_cut_apart() {
    let corridor = format!("S{}E", ".".repeat(101));
    let numbered: String = (1..=103).map(|number| format!("{number:3}")).collect();
    assert!(numbered.contains(" 99100101"));
    expect("correct", &corridor, Task::Any, &[&numbered]);
}

#[test]
fn thin_walls_are_read_and_respected() {
    let thin = "+---+---+---+\n| S     |   |\n+---+   +   +\n|         E |\n+---+---+---+";
    let marked = "+---+---+---+\n| S   * |   |\n+---+   +   +\n|     *   E |\n+---+---+---+";
    expect(
        "correct",
        thin,
        Task::Shortest,
        &[marked, &format!("{thin}\nRDR")],
    );
    expect(
        "through-wall",
        thin,
        Task::Any,
        &["RRD", "(0,0) (1,0) (1,1) (1,2) (0,2) (1,2)"],
    );
}

#[test]
fn echoes_and_the_searchs_working_are_set_aside() {
    let answers = [
        "4 4\n0 0 0 0\n0 1 1 0\n0 0 0 0\n0 0 0 1\n0 0\n2 3\n0 0\n0 1\n0 2\n0 3\n1 3\n2 3",
        "Walls: (1,1) (1,2) (3,3)\nStart: (0,0)\nExit: (2,3)\n(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
        "Path from (0,0) to (2,3): (0,0) (0,1) (0,2) (0,3) (1,3) (2,3)\nReached the exit at (2,3)!",
        "push (0,0)\npush (1,0)\npop (1,0)\npush (0,1)\n(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
        "Visited: (0,0) (0,1) (1,0) (0,2) (2,0)\nPath: (0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
        "(0,0)\n(0,1)\n(1,0)\n(0,2)\n(2,0)\nPath: (0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
        "Dead end at (3,0), no way forward, backtracking\nRRRDD",
        "DFS path: DDDRRUR\nBFS path: RRRDD",
        "Path 1: DDDRRUR\nPath 2: DDRRR\nShortest path: DDRRR",
        "sh: 1: cls: not found\nErrors: none\n(1,1) is blocked\nPath: RRRDD",
        "(-1 means no path)\nRRRDD",
        "RRRDD\nTraceback (most recent call last):\n  File \"maze.py\", line 40, in <module>\nEOFError: EOF when reading a line",
    ];
    expect("correct", LOOPS, Task::Shortest, &answers);
}

#[test]
fn the_number_is_picked_by_its_label() {
    let lengths = [
        "5",
        "5.0",
        "Case #1: 5",
        "Maze 3: 5",
        "Cells looked at: 7\n最少需要 5 步",
        "Shortest path: 5 steps (6 cells)",
        "Visited 11 cells, shortest distance = 5, time 2 ms",
        "Steps: 5 Time: 3",
        "Length:\n5",
        "Enter rows: Enter cols: Enter the maze: 5",
        "Rows: Columns: Maze: 5",
        "Number of shortest paths: 2\nMinimum number of moves: 5",
        "The 4x4 maze can be solved in 5 moves",
        "5\n(0,0) (0,1) (0,2) (0,3) (1,3) (2,3)",
        "0 1 2 3\n1 -1 -1 4\n2 3 4 5\n3 4 5 -1\n5",
    ];
    expect("correct", LOOPS, Task::Length, &lengths);
    let room = "S....\n.....\n.....\n.....\n....E";
    expect(
        "correct",
        room,
        Task::Count,
        &[
            "8512",
            "8,512 paths",
            "No. of paths = 8512",
            "Path 1: RRRRDDDD\nLength 8\nTotal: 8512",
        ],
    );
    expect(
        "review",
        LOOPS,
        Task::Length,
        &["The path has 6 cells", "Visited: 5", "five"],
    );

    let mut in_cells = Rules::from(Task::Length);
    in_cells.length_in = LengthUnit::Cells;
    assert!(judge(&maze(LOOPS), in_cells, "5 steps, 6 cells").is_correct());
    assert_eq!(
        judge(&maze(LOOPS), in_cells, "5").mistake(),
        Some(Mistake::WrongNumber)
    );
}

#[test]
fn no_path_is_understood_in_many_wordings() {
    let wordings = [
        "No path",
        "NO",
        "-1",
        "0",
        "[]",
        "None",
        "False",
        "no solution exists",
        "Sorry, no way out.",
        "NOT FOUND",
        "Can't find a path!",
        "A path does not exist",
        "The exit is unreachable.",
        "Solvable: no",
        "NO_PATH",
        "No path found in file maze.txt",
        "Backtracking finished: no path",
        "Oops, you are stuck",
        "无解",
        "没有可以走出迷宫的路径",
        "Kein Weg gefunden",
        "S.#.\n..#.\n..#E\nNo path",
        "S*#.\n**#.\n**#E\nNo path",
        "Visited: (0,0) (0,1) (1,1)\nThere is no path",
    ];
    for task in Task::EVERY {
        expect("correct", BLOCKED, task, &wordings);
    }
    expect(
        "correct",
        BLOCKED,
        Task::All,
        &["Found 0 paths.", "Total paths: 0"],
    );
    expect(
        "review",
        BLOCKED,
        Task::Any,
        &["File not found", "hello", "S.#.\n..#.\n..#E"],
    );
}

#[test]
fn what_may_mean_something_else_goes_to_review() {
    let lengths = [
        "Length > 5",
        "Length != 5",
        "5 is wrong",
        "5+",
        "Expected length: 5, mine: 8",
        "Shortest path length (-1 if there is no path): 5",
        "Read 3 lines\nIt takes five",
    ];
    expect("review", LOOPS, Task::Length, &lengths);
    expect("review", "S.\n.E", Task::Any, &["S->S->E->E"]);
    expect(
        "review",
        BLOCKED,
        Task::Any,
        &[
            "ValueError: None not found",
            "Is there no path? Yes there is",
        ],
    );
}

/// This would take hours if each line began a look for a grid that skips the lines after it.
#[test]
fn many_blank_lines_are_read_in_one_pass() {
    expect(
        "correct",
        LOOPS,
        Task::Length,
        &[&format!("{}5", format!("{:99}\n", "").repeat(200_000))],
    );
}

#[test]
fn moves_are_read_in_other_languages() {
    let answers = [
        "OOOSS",
        "O O O S S",
        "DDDSS",
        "ddd bb",
        "rechts, rechts, rechts, unten, unten",
        "Este Este Este Sur Sur",
    ];
    expect("correct", LOOPS, Task::Shortest, &answers);
    // O is west in French, and east in German.
    expect(
        "correct",
        "..S\n.#.\nE##",
        Task::Any,
        &["OOSS", "влево влево вниз вниз"],
    );
    // Nothing shows that this D is the keyboard's right.
    expect("off-grid", "S..E\n.##.", Task::Any, &["DDD"]);
    expect("review", LOOPS, Task::Any, &["S S X X X", "JJJLL"]);
}

#[test]
fn what_stands_beside_a_right_answer_does_not_make_it_wrong() {
    let cells = "0,0\n0,1\n0,2\n0,3\n1,3\n2,3";
    expect(
        "correct",
        LOOPS,
        Task::Shortest,
        &[
            &format!("{cells}\n0,015"),
            &format!("{cells}\n4,4"),
            "RRRDD\nNone",
        ],
    );
    expect(
        "review",
        LOOPS,
        Task::Shortest,
        &[
            &format!("{cells}\n5,16"),
            "Setting up\nright\nright\nright\ndown\ndown",
        ],
    );
    expect(
        "correct",
        "....\n....\n.E#S",
        Task::Shortest,
        &["3 4\n....\n.***\n.E#S"],
    );
    expect(
        "correct",
        LOOPS,
        Task::Shortest,
        &["S   \n.## \n...E\n...#", "0 0,0 1,0 2,0 3,1 3,2 3"],
    );
    let ring = "S..\n.#.\n..E";
    expect(
        "correct",
        ring,
        Task::All,
        &[
            "R R D D | D D R R",
            "right right down down / down down right right",
        ],
    );
    expect("review", CORRIDOR, Task::Count, &["Answer:-1"]);
}

/// Each short line could begin a grid, and each is a move.
#[test]
fn a_flood_of_short_lines_is_not_read_in_full() {
    let verdict = judge(&maze(LOOPS), Task::Shortest, &"R\n".repeat(20_000_000));
    assert!(verdict.needs_review(), "{verdict}");
    expect(
        "correct",
        LOOPS,
        Task::Shortest,
        &[&format!(
            "{}Path: RRRDD",
            "Visiting (1,0)\n".repeat(200_000)
        )],
    );
}
