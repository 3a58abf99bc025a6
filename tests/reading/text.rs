//! Every text form, as people really save and type it.

use mazekit::{Cell, Maze, Order, Settings};

use crate::oracle::{Board, Dice};
use crate::solve::column;
use crate::support::Scratch;

const CLEAN: &str = "#######\n#S..#.#\n#.#...#\n#...#E#\n#######\n";

#[track_caller]
fn read(text: &str) -> Maze {
    text.parse()
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn refusal(text: &str) -> String {
    text.parse::<Maze>().expect_err(text).to_string()
}

/// The rows of `clean`, with its symbols replaced and joined.
fn respelled(clean: &str, [wall, floor, start, exit]: [&str; 4], separator: &str) -> Vec<String> {
    let symbol = |c| [wall, floor, start, exit]["#.SE".find(c).unwrap()];
    clean
        .lines()
        .map(|row| row.chars().map(symbol).collect::<Vec<_>>().join(separator))
        .collect()
}

/// The ways of writing a bordered maze that need no settings.
fn spellings(clean: &str) -> Vec<Vec<String>> {
    let alphabets = [
        ["#", ".", "S", "E"],
        ["#", " ", "A", "B"],
        ["%", "-", "s", "g"],
        ["X", "O", "S", "F"],
        ["x", ".", "S", "T"],
        ["█", " ", "P", "G"],
        ["#", ".", "o", "*"],
        ["1", "0", "2", "3"],
        ["1", "0", "S", "E"],
    ];
    let mut all: Vec<_> = alphabets
        .iter()
        .flat_map(|&symbols| {
            ["", " ", ",", ";", "\t", ", "].map(|gap| respelled(clean, symbols, gap))
        })
        .collect();
    all.push(respelled(clean, ["%", " ", "P", "."], ""));
    all.push(respelled(clean, ["  0", " -1", "  2", "  3"], ""));
    all.push(respelled(clean, ["#", "", "S", "E"], ","));
    all.push(respelled(clean, ["\"1\"", "\"0\"", "\"S\"", "\"E\""], ";"));
    all
}

#[test]
fn every_spelling_with_every_surrounding_gives_the_clean_maze() {
    let bordered = (0..400).map(|seed| Board::random(seed, 7)).filter(|board| {
        let floor = board.rows * board.cols - board.blocks.len();
        let is_border = |&(row, col): &(usize, usize)| {
            row == 0 || col == 0 || row == board.rows - 1 || col == board.cols - 1
        };
        board
            .spots()
            .into_iter()
            .filter(is_border)
            .all(|spot| board.blocks.contains(&spot))
            && floor > 6
            && board.exits.len() == 1
            && !board.exits.contains(&board.start)
    });
    let mut tried = 0;
    for board in bordered.take(25) {
        let (clean, expected) = (board.text(), board.maze());
        for rows in spellings(&clean) {
            let plain = rows.join("\n");
            let surroundings = [
                plain.clone(),
                rows.join("\r\n") + "\r\n",
                rows.join("\r"),
                format!("\u{feff}\n\n{plain}\n\n\n"),
                rows.join("  \n") + " ",
                format!("Maze 12: the spiral\n\n{plain}\n\nS = start, E = exit\n"),
                format!("迷宫\n===\n{plain}"),
                format!("# Week 3 (easy)\n{} {}\n{plain}", board.cols, board.rows),
                format!("    {}", rows.join("\n    ")),
                rows.join("\n\n"),
                format!("#\n# Box\n#\n2026-01-31\n{plain}\x1a\n-- Bob"),
            ];
            for text in surroundings {
                assert!(read(&text) == expected, "{text}");
                tried += 1;
            }
        }
    }
    assert!(tried > 10_000);
}

#[test]
fn files_from_notepad_and_excel_give_the_clean_file_s_result() {
    let scratch = Scratch::new();
    let notepad = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let excel = format!(
        "Maze 1;;;;;;;;\r\n5;7;;;;;;;\r\n{};;\r\n;;;;;;;;\r\n;;;;;;;;\r\n",
        respelled(CLEAN, ["\"#\"", "", "s", "e"], ";").join(";;\r\n")
    );
    scratch
        .write("in/clean.txt", CLEAN)
        .write("in/utf8.txt", &notepad)
        .write(
            "in/excel.csv",
            excel.replacen("\"#\";;\r\n", "\"#\";;\r\n \r\n", 1),
        );
    scratch.write(
        "in/le.txt",
        notepad
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    scratch.write(
        "in/be.txt",
        notepad
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<u8>>(),
    );
    scratch.write(
        "in/notepad.toml",
        format!("\u{feff}grid = '''\n{CLEAN}'''\n").replace('\n', "\r\n"),
    );
    scratch.run("solve in").exits(0).says("6 solved");
    for listing in column(&scratch, "listing") {
        assert_eq!(
            scratch.read(&format!("results/{listing}")),
            scratch.read("results/paths/clean.txt"),
            "{listing}"
        );
    }
}

#[test]
fn another_encoding_is_asked_for_and_never_guessed() {
    let scratch = Scratch::new();
    scratch.write(
        "gbk.txt",
        b"\xa1\xf6\xa1\xf6\xa1\xf6\nS.E\n\xa1\xf6\xa1\xf6\xa1\xf6",
    );
    scratch
        .run("show gbk.txt")
        .exits(2)
        .says("gbk.txt:1:1: this is not valid UTF-8")
        .says("--encoding");
    assert!(
        scratch
            .run("show gbk.txt --encoding gbk --wall ■ -f moves")
            .exits(0)
            .stdout
            .contains("\nRR\n")
    );
}

#[test]
fn array_literals_are_read_with_their_declarations_and_comments() {
    let digits = respelled(CLEAN, ["1", "0", "2", "3"], ", ");
    let letters = respelled(CLEAN, ["'#'", "' '", "'S'", "'E'"], ",");
    let strings: Vec<&str> = CLEAN.lines().collect();
    let literals = [
        format!(
            "#define M 3\nint mg[M+2][N+2]= /* {{9}} */\n{{\t{{{}}} }};",
            digits.join("}, // a row [1]\n\t{")
        ),
        format!(
            "static final int[][] MAZE = new int[][] {{\n  new int[] {{{}}},\n}};",
            digits.join("},\n  new int[] {")
        ),
        format!(
            "maze = [  # 1's are walls\n    [{}],\n]\n",
            digits.join("],  # row\n    [")
        ),
        format!("maze = np.array([[{}]], dtype=int)", digits.join("], [")),
        format!("[[{}]]", digits.join("]\n [").replace(',', "")),
        format!("[{}]", digits.join("]\n[")),
        format!("MAZE = (({}))", digits.join("),\n(")),
        format!("char m[5][7] = {{{{{}}}}};", letters.join("},{")),
        format!(
            "int dx[4] = {{0, 1, 0, -1}};\nint m[5][7] = {{{}}};\nint d[4][2] = {{{{0,1}},{{1,0}},{{0,-1}},{{-1,0}}}};",
            digits.join(",\n")
        ),
        format!("m = [{}];", digits.join("; ").replace(',', "")),
        format!(
            "[[{}]]",
            respelled(CLEAN, ["1.", "0.0", "2.", "3."], ", ").join("],\n [")
        ),
        format!("List.of(\nList.of({}));", digits.join("),\nList.of(")),
        format!("maze = [list(\"{}\")]", strings.join("\"),\n list(\"")),
        format!(
            "char[][] m = {{\"{}\".toCharArray()}};",
            strings.join("\".toCharArray(),\n\"")
        ),
        format!("maze = \"\"\"{}\"\"\"\n", CLEAN.trim_end()),
        format!("char m[5][8] = {{\n\"{}\"}};", strings.join("\",\n\"")),
    ];
    for text in literals {
        assert!(read(&text) == read(CLEAN), "{text}");
    }
}

#[test]
fn the_classic_c_array_asks_for_just_its_ends() {
    let rows = "1111111111 1001000101 1001000101 1000011001 1011100001 1000100001 1010001001 1011101101 1100000001 1111111111";
    let rows: Vec<String> = rows
        .split(' ')
        .map(|row| {
            format!(
                "{{{}}}",
                row.chars().map(String::from).collect::<Vec<_>>().join(",")
            )
        })
        .collect();
    let scratch = Scratch::new();
    scratch.write(
        "mg.txt",
        format!("int mg[M+2][N+2]=\n{{\t{}\n}};\n", rows.join(",\n\t")),
    );
    let refused = scratch
        .run("show mg.txt")
        .exits(2)
        .says("or try --start 1,1 --exit -2,-2 (10 x 10, 14 steps)\n");
    assert_eq!(
        scratch
            .run("show mg.txt --start 1,1 --exit -2,-2 -s count")
            .stdout,
        "84\n"
    );
    scratch.write(
        "mazekit.toml",
        &refused.stderr[refused.stderr.find("# or put").unwrap()..],
    );
    assert_eq!(scratch.run("show mg.txt -s count").stdout, "84\n");
}

#[test]
fn thin_walls_are_read_in_each_style() {
    let expected =
        read("+---+---+---+\n| S     |   |\n+---+   +   +\n| E         |\n+---+---+---+");
    assert_eq!(
        (
            expected.rows(),
            expected.cols(),
            expected
                .shortest_path(Order::NESW)
                .unwrap()
                .moves()
                .as_str()
        ),
        (2, 3, "RDL")
    );
    let styles = [
        "o---o---o---o\n| S     |   |\no---o   o   o\n| G         |\no---o---o---o\n",
        "Contest maze\n2 3\n  +-+-+-+\n  |s  | |\n  +-+ + +\n  |e    |\n  +-+-+-+",
        " - - - \n|S .|.|\n -\n|F . .|\n - - - ",
        "+-----------+\n| S     |   |\n+---+   +   |\n| E         |\n+-----------+",
        "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+  +--+--+",
        "+--+--+--+\nS     |  |\n+--+  +  +\n|        |\n+E +--+--+",
        "+---+---+---+\n| S     |\n+---+   +   +\n| E",
    ];
    for text in styles {
        assert!(read(text) == expected, "{text}");
    }
}

#[test]
fn two_gaps_in_the_border_are_the_ends() {
    let ends = |text| (read(text).start(), read(text).exits()[0]);
    assert_eq!(ends("##.#\n...#\n####"), (Cell::new(0, 2), Cell::new(1, 0)));
    assert_eq!(
        ends("####\n#...\n...#\n####"),
        (Cell::new(2, 0), Cell::new(1, 3))
    );
    assert_eq!(ends("####\n#\n# ##"), (Cell::new(1, 3), Cell::new(2, 1)));
    assert_eq!(
        ends("#####\n     \n#####"),
        (Cell::new(1, 0), Cell::new(1, 4))
    );
}

#[test]
fn shapes_that_other_tools_get_wrong_are_read() {
    let moves = |text| read(text).shortest_path(Order::NESW).unwrap().moves();
    assert_eq!(moves("######\n#S..E#\n######\n\n"), "RRR");
    assert_eq!(moves("###\n#S#\n#.#\n#.#\n#E#\n###"), "DDD");
    assert_eq!(moves("####\n#S#.\n#..E"), "DRR");
    assert_eq!(moves("####\n#S\n# #\n# #E"), "RRDD");
    assert_eq!(read("E.S.e").exits().len(), 2);
}

#[test]
fn whatever_could_change_the_maze_is_an_error_that_points_at_it() {
    let cases = [
        ("#####\n#S.?#\n#..E#\n#####", "2:4: unknown symbol '?'"),
        ("#####\n#S.X#\n#..E#\n#####", "2:4: unknown symbol 'X'"),
        (
            "#####\n#S.#\n#..E#\n#####",
            "2:5: this row has 4 cells and the others have 5",
        ),
        (
            "#####\n#S..##\n#..E#\n#####",
            "2:6: this row has 6 cells and the others have 5",
        ),
        (
            "1,1,1,1\n1,S,0\n1,0,E,1\n1,1,1,1",
            "2:6: this row has 3 cells",
        ),
        (
            "#####\n#S  #\n\n#  E#\n#####",
            "3:1: an empty line where the floor is a space",
        ),
        (
            "####\n#SE#\n####\n\n####\n#..#\n####",
            "5:1: this may be a second grid",
        ),
        (
            "4 6\n#####\n#S.E#\n#####",
            "1:1: the size line says 4 x 6, but the grid is 3 x 5",
        ),
        (
            "3 5\n1 1\n#####\n#S.E#\n#####",
            "1:1: numbers that are neither",
        ),
        ("#.###\n#...#\n###.#\n1 1", "4:1: numbers that are neither"),
        (
            "#.###\n#...#\n###.#\nstart: 1,2",
            "4:1: this seems to place the start",
        ),
        ("S 0 1\n1 0 E", "1:1: can't tell which symbol is the wall"),
        (
            "...\n.#.\n...",
            "1:1: can't tell where the start and exit are; mark them S and E, or try `start = 0,0` `exit = -1,-1`",
        ),
        (
            "#..#\n#..#\n####",
            "1:1: can't tell where the start and exit are",
        ),
        ("S.E\n..G", "1:1: several markers could be"),
        (
            "+--+--+\n|     |\n+--+--+",
            "2:2: can't tell where the start and exit are; mark them S and E, or try `start = 0,0` `exit = -1,-1`",
        ),
        ("+--+---+\n|S    E|\n+--+---+", "1:8: this does not line up"),
        (
            "int m[3][5] = {{1,1,1,1},{1,2,3,1},{1,1,1,1}};",
            "1:10: the declaration says 5, but the array is 3 x 4",
        ),
        (
            "{{1,1,1,1},{1,2,3},{1,1,1,1}}",
            "1:18: this row has 3 cells",
        ),
        (
            "m = [[1,1,1,1],[1,2,3,1],[1,1,1,1]]\nd = [[0,1],[1,0]]",
            "2:7: there is more than one array",
        ),
        (
            "m = [[1,1,1,1],[1,2,3,1],[1,1,1,1]]\nm[1][2] = 1",
            "2:6: this changes the array",
        ),
        (
            "m = [[1,1,1,1],[1,2,3,1],[1,1,1,1]][::-1]",
            "1:37: this changes the array",
        ),
        (
            "[[1 1 ... 1]\n [1 2 ... 1]]",
            "2:7: part of the array is left out",
        ),
        (
            "#####   S = start\n#S.E#\n#####",
            "1:1: this line seems to be part row",
        ),
        (
            "S##E\n.##.\n....  last row",
            "3:1: this line seems to be part row",
        ),
        (
            "X,X,X,X,,X = wall\nX,S,E,X,,\nX,X,X,X,,",
            "1:1: this line seems to be part row",
        ),
        (
            "1 1 1 1 // top\n1 2 3 1\n1 1 1 1",
            "1:1: this line seems to be part row",
        ),
        (
            "S,#,E\n,#,\n,,\n",
            "3:1: an empty line where the floor is a space",
        ),
        ("S,,\n#,#,\nE,,\n", "1:4: an empty last column"),
        ("S  \n## \nE  \n", "1:2: an empty last column"),
        (
            "0,1,2,3\n0,0,0,0\n1,1,1,0",
            "1:1: the first row seems to name the columns",
        ),
        (
            "0,#,#\n1,S,E\n2,#,#\n3,#,#",
            "2:1: the first column seems to number the rows",
        ),
        (
            "3 2\n0 1\n0 0\n0 0",
            "1:1: this may be the grid's size or its first row",
        ),
        (
            "Maze\n----\nS##E\n-##-",
            "2:1: this may be the title's underline",
        ),
        (
            "Size: 6 x 5\n#####\n#S.E#\n#####",
            "1:1: the size line says 6 x 5",
        ),
        (
            "+--+--+\n|S  E |\n+--+--+\n\n+--+--+\n|     |\n+--+--+",
            "4:1: an empty line among thin walls",
        ),
        (
            "{{1,1,1,1},{1,2,3,1},{1,1,1,1},",
            "1:1: this bracket is never closed",
        ),
        (" \n\n", "there is no maze: it is empty"),
    ];
    for (text, expected) in cases {
        assert!(
            refusal(text).starts_with(expected),
            "{text}\n{}",
            refusal(text)
        );
    }
}

#[test]
fn an_end_on_a_wall_or_outside_is_an_error() {
    let with_exit = |exit: &str| {
        Maze::parse(
            CLEAN,
            &Settings {
                exit: exit.parse().ok(),
                ..Settings::default()
            },
        )
        .unwrap_err()
        .to_string()
    };
    assert!(with_exit("2,2").starts_with("3:3: the exit (2,2) is on a wall"));
    assert!(with_exit("5,0").starts_with("the exit (5,0) is outside the 5 x 7 grid"));
    assert!(with_exit("Z").starts_with("the exit symbol 'Z' does not occur"));
}

#[test]
fn a_wall_symbol_that_does_not_occur_never_clears_the_walls() {
    let scratch = Scratch::new();
    scratch
        .write("digits.txt", "11111\n12131\n11111")
        .write("stars.txt", "S*E\n.*.")
        .write("open.txt", "S00\n00E");
    for name in ["digits.txt", "stars.txt"] {
        scratch
            .run(&format!("show {name} --wall #"))
            .exits(2)
            .says("the wall symbol '#' does not occur");
    }
    assert_eq!(scratch.run("show open.txt --wall 1 -s count").stdout, "4\n");
    scratch.write("mazekit.toml", "wall = '#'");
    assert_eq!(scratch.run("show digits.txt -s count").stdout, "0\n");
    scratch.run("show stars.txt").exits(2);
}

#[test]
fn an_error_shows_its_line_with_a_marker() {
    let scratch = Scratch::new();
    scratch.write("m.txt", "#####\n#S.?#\n#..E#\n#####");
    scratch
        .run("show m.txt")
        .exits(2)
        .says("2 | #S.?#")
        .says("\n  |    ^\n")
        .says("[files.\"m.txt\"]\nwall = \"#\"");
}

#[test]
fn a_flag_outranks_markers_which_outrank_the_nearest_settings_file() {
    let scratch = Scratch::new();
    scratch.write(
        "mazekit.toml",
        "wall = 0\nstart = [0, 0]\nexit = \"-1,-1\"\n[files.\"odd*\"]\nlines = \"2-\"\nwall = ['*', '@']",
    );
    scratch
        .write("in/digits.txt", "110\n011")
        .write("in/marked.txt", "..E\nS#.")
        .write("in/odd.txt", "9 9 9\n..*\n@..");
    scratch
        .write("in/sub/mazekit.toml", "start = '0,1'")
        .write("in/sub/digits.txt", "110\n011");
    scratch.run("solve in").exits(0);
    assert_eq!(
        column(&scratch, "start"),
        ["(0,0)", "(1,0)", "(0,0)", "(0,1)"]
    );
    assert_eq!(column(&scratch, "min_steps"), ["3", "3", "3", "2"]);
    scratch.run("solve in --start 0,1").exits(0);
    assert_eq!(column(&scratch, "start"), ["(0,1)"; 4]);
    scratch.write("in/sub/mazekit.toml", "strat = '0,1'");
    scratch
        .run("solve in")
        .exits(1)
        .says("mazekit.toml:1:1: unknown key `strat`; did you mean `start`?");
    assert_eq!(
        column(&scratch, "status"),
        ["solved", "solved", "solved", "error"]
    );
}

#[test]
fn patterns_ignore_letter_case() {
    let scratch = Scratch::new();
    scratch
        .write("in/Drafts/a.txt", "S?E")
        .write("in/OLD.TXT", "S?E")
        .write("in/Stars.txt", "S*E\n...");
    scratch.write("in/mazekit.toml", "[files.'stars.*']\nwall = '*'");
    scratch
        .run("solve in --exclude drafts --exclude old.txt")
        .exits(0);
    assert_eq!(column(&scratch, "min_steps"), ["4"]);
}

#[test]
fn toml_mazes_take_every_form_and_point_into_their_file() {
    let toml = |text: &str| {
        Maze::parse_toml(text, &Settings::default()).map_err(|error| error.to_string())
    };
    let documents = [
        format!("title = 'x'\ngrid = '''\n{CLEAN}'''\n[expect]\npaths = '2'"),
        format!("grid = \"{}\"", CLEAN.replace('\n', "\\n")),
        format!("grid = {:?}", CLEAN.lines().collect::<Vec<_>>()),
        format!(
            "start = [1, 1]\nexit = [-2, -2]\nwall = 7\ngrid = [[{}]]",
            respelled(CLEAN, ["7", "0", "0", "0"], ",").join("], # row\n[")
        ),
        "size = [5, 7]\nwalls = [[1, 4], [2, 2], [3, 4]]\nstart = [1, 1]\nexit = [3, 5]".to_owned(),
    ];
    for text in documents {
        assert_eq!(toml(&text), Ok(read(CLEAN)), "{text}");
    }
    let faults = [
        (
            "title = 'x'\ngrid = '''\nS.S\n..E\n'''",
            "3:3: second start marker",
        ),
        (
            "title = 'x'\r\ngrid = '''\r\nS.E\r\n..S\r\n'''",
            "4:3: second start marker",
        ),
        (
            "gird = 'S.E'",
            "1:1: unknown key `gird`; did you mean `grid`?",
        ),
        (
            "size = [5, 5]\nwalls = [[2, 2], [9, 9]]",
            "2:18: the wall (9,9) is outside",
        ),
        (
            "size = [5, 5]\nstart = [1, 1]\nexit = [4, 4]",
            "3:8: the exit (4,4) is on a wall",
        ),
        (
            "size = [20000, 20000]",
            "1:8: a maze may have 1 to 100 million cells",
        ),
        (
            "size = [9223372036854775807, 9223372036854775807]",
            "1:8: a maze may have 1 to 100 million cells",
        ),
    ];
    for (text, expected) in faults {
        assert!(
            toml(text).unwrap_err().starts_with(expected),
            "{:?}",
            toml(text)
        );
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    let ragged = format!("S{}E\n{}", "#".repeat(20_000), "#\n".repeat(20_000));
    assert!(refusal(&ragged).contains("100 million cells"));
    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("big.txt"))
        .unwrap()
        .set_len((512 << 20) + 1)
        .unwrap();
    scratch.run("show big.txt").exits(2).says("512 MiB");
}

#[test]
fn damaged_text_never_panics() {
    let pieces = [
        "\n", "\r", " ", "\t", ",", "\"", "'", "{", "}", "[", "]", "+", "|", "-", "█", "é", "7",
        "/*", "#", "S", "\n\n", "Maze",
    ];
    let mut seeds: Vec<String> = spellings(CLEAN)
        .iter()
        .map(|rows| rows.join("\n"))
        .collect();
    seeds.extend((0..40).map(|seed| Board::random(seed, 3).text()));
    seeds.extend(std::iter::repeat_n(
        "int m[3][4] = {{1,1,1,1},\n{1,2,3,1},\n{1,1,1,1}};".to_owned(),
        20,
    ));
    let (mut dice, mut read_count) = (Dice::new(7), 0);
    for _ in 0..30_000 {
        let mut text = seeds[dice.below(seeds.len())].clone();
        for _ in 0..=dice.below(3) {
            let from = text.floor_char_boundary(dice.below(text.len() + 1));
            let to = text.floor_char_boundary(from + [0, 1, 9][dice.below(3)]);
            text.replace_range(from..to, pieces[dice.below(pieces.len())]);
        }
        read_count += usize::from(text.parse::<Maze>().is_ok());
    }
    assert!((1000..29_000).contains(&read_count));
}
