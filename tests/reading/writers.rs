//! Random mazes, written in every form by code that shares nothing with the readers.

use std::collections::BTreeSet;
use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use mazekit::Settings;

use super::settings;
use crate::oracle::{Board, Dice, Spot};

/// A maze of rooms as a depth-first search carves it, with a few more doors.
pub(crate) fn rooms(dice: &mut Dice, rows: usize, cols: usize) -> Board {
    let mut board = Board {
        rows,
        cols,
        ..Board::default()
    };
    let pairs = board
        .spots()
        .into_iter()
        .flat_map(|(row, col)| [((row, col), (row + 1, col)), ((row, col), (row, col + 1))]);
    let mut walls: BTreeSet<(Spot, Spot)> = pairs.filter(|_| !dice.chance(5)).collect();
    let (mut trail, mut seen) = (vec![(0, 0)], BTreeSet::from([(0, 0)]));
    while let Some(&here) = trail.last() {
        let next: Vec<Spot> = "URDL"
            .chars()
            .filter_map(|way| board.step(here, way))
            .filter(|it| !seen.contains(it))
            .collect();
        if next.is_empty() {
            trail.pop();
            continue;
        }
        let next = next[dice.below(next.len())];
        walls.remove(&(here.min(next), here.max(next)));
        seen.insert(next);
        trail.push(next);
    }
    board.thin_walls = Some(walls);
    board.start = (dice.below(rows), 0);
    board.exits = [(dice.below(rows), cols - 1)].into();
    board
}

/// The same maze with a block for each wall and post.
pub(crate) fn blocks(rooms: &Board) -> Board {
    let mut board = Board {
        rows: 2 * rooms.rows + 1,
        cols: 2 * rooms.cols + 1,
        ..Board::default()
    };
    let centre = |(row, col): Spot| (2 * row + 1, 2 * col + 1);
    board.blocks = board.spots().into_iter().collect();
    for room in rooms.spots() {
        for next in "RD"
            .chars()
            .filter_map(|way| rooms.step(room, way))
            .chain([room])
        {
            board
                .blocks
                .remove(&(room.0 + next.0 + 1, room.1 + next.1 + 1));
        }
    }
    Board {
        start: centre(rooms.start),
        exits: rooms.exits.iter().copied().map(centre).collect(),
        ..board
    }
}

/// A file, and the settings that it needs.
pub(super) struct Written {
    pub(super) form: &'static str,
    pub(super) bytes: Vec<u8>,
    pub(super) settings: Settings,
}

fn written(form: &'static str, bytes: impl Into<Vec<u8>>, settings: &Settings) -> Written {
    Written {
        form,
        bytes: bytes.into(),
        settings: settings.clone(),
    }
}

fn exit(board: &Board) -> Spot {
    *board.exits.first().unwrap()
}

fn ends(board: &Board) -> Settings {
    let [start, exit] = [board.start, exit(board)].map(|(row, col)| format!("{row},{col}"));
    settings([("start", &start[..]), ("exit", &exit[..])])
}

/// The board's rows, with `cell` for each spot.
fn lines(board: &Board, separator: &str, cell: impl Fn(Spot) -> String) -> Vec<String> {
    (0..board.rows)
        .map(|row| {
            (0..board.cols)
                .map(|col| cell((row, col)))
                .collect::<Vec<_>>()
                .join(separator)
        })
        .collect()
}

/// 0 for a wall, 1 for floor, 2 for the start and 3 for an exit.
fn kind(board: &Board, spot: Spot) -> usize {
    match spot {
        _ if spot == board.start => 2,
        _ if board.exits.contains(&spot) => 3,
        _ => usize::from(!board.blocks.contains(&spot)),
    }
}

pub(super) fn block_texts(board: &Board) -> Vec<Written> {
    let drawn = |symbols: [&str; 4], separator| {
        lines(board, separator, |spot| symbols[kind(board, spot)].into()).join("\n")
    };
    let (none, ends) = (Settings::default(), ends(board));
    let (rows, cols, (start_row, start_col), (exit_row, exit_col)) =
        (board.rows, board.cols, board.start, exit(board));
    let (one, zero) = ("1.000000000000000000e+00", "0.000000000000000000e+00");
    let json = drawn(["1", "0", "0", "0"], ", ").replace('\n', "],\n  [");
    let judge = r#"{ text = "{rows} {cols}\n{grid}\n{start_row} {start_col} {exit_row} {exit_col}", wall = 0, floor = 1, separator = " ", count_from = 1 }"#;
    let list = r#"{ text = "{cols} {rows} {wall_count}\n{start_col} {start_row} {exit_col} {exit_row}\n{walls}", wall_line = "({col},{row})" }"#;
    let walls: String = board
        .blocks
        .iter()
        .map(|(row, col)| format!("({col},{row})\n"))
        .collect();
    let numbers = [start_row, start_col, exit_row, exit_col]
        .map(|at| (at + 1).to_string())
        .join(" ");
    vec![
        written("characters", drawn(["#", ".", "S", "E"], ""), &none),
        written("stars", drawn(["*", " ", "S", "E"], ""), &none),
        written(
            "letters",
            drawn(["H", "F", "S", "G"], ""),
            &settings([("wall", "H"), ("exit", "G")]),
        ),
        written("spaced out", drawn(["#", " ", "S", "E"], "   "), &none),
        written("two wide", drawn(["██", "  ", "S ", " E"], ""), &none),
        written("three wide", drawn(["###", "   ", " S ", " E "], ""), &none),
        written("brackets", drawn(["[]", "  ", "SS", "EE"], ""), &none),
        written(
            "emoji",
            drawn(["⬛\u{fe0f}", "⬜", "🐭", "🧀"], ""),
            &settings([("start", "🐭"), ("exit", "🧀")]),
        ),
        written(
            "emoji and spaces",
            drawn(["🧱", "  ", "S ", "E "], ""),
            &none,
        ),
        written(
            "blank walls",
            drawn([" ", "#", "S", "E"], ""),
            &settings([("wall", " ")]),
        ),
        written("savetxt", drawn([one, zero, zero, zero], " "), &ends),
        written(
            "JSON",
            format!(
                "{{\"name\": \"week 1\", \"size\": [{rows}, {cols}], \"grid\": [\n  [{json}]]}}"
            ),
            &ends,
        ),
        written(
            "Moving AI",
            format!(
                "type octile\nheight {rows}\nwidth {cols}\nmap\n{}\n",
                drawn(["T", ".", "G", "S"], "")
            ),
            &ends,
        ),
        written(
            "layout",
            format!(
                "{rows} {cols}\n{}\n{numbers}\n",
                drawn(["0", "1", "1", "1"], " ")
            ),
            &settings([("layout", judge)]),
        ),
        written(
            "list of walls",
            format!(
                "{cols} {rows} {}\n{start_col} {start_row} {exit_col} {exit_row}\n{walls}",
                board.blocks.len()
            ),
            &settings([("layout", list)]),
        ),
    ]
}

fn has_wall(board: &Board, spot: Spot, way: char) -> bool {
    board.step(spot, way).is_none()
}

/// A room's walls as bits, the lowest for the first of `order`.
pub(super) fn wall_bits(board: &Board, spot: Spot, order: &str) -> u8 {
    order
        .chars()
        .enumerate()
        .map(|(bit, way)| u8::from(has_wall(board, spot, way)) << bit)
        .sum()
}

/// Whether a wall leads from a post up, right, down and left.
fn arms(board: &Board, (row, col): Spot) -> [bool; 4] {
    let across =
        |col: usize| col < board.cols && (row == 0 || has_wall(board, (row - 1, col), 'D'));
    let upright =
        |row: usize| row < board.rows && (col == 0 || has_wall(board, (row, col - 1), 'R'));
    [
        upright(row.wrapping_sub(1)),
        across(col),
        upright(row),
        across(col.wrapping_sub(1)),
    ]
}

/// With `room_lines`, rooms are three characters wide and have lines of their own.
fn box_drawing(board: &Board, room_lines: bool) -> String {
    let mut text = String::new();
    for row in 0..=board.rows {
        let posts: Vec<[bool; 4]> = (0..=board.cols)
            .map(|col| arms(board, (row, col)))
            .collect();
        for arms in &posts {
            let index: usize = (0..4).map(|way| usize::from(arms[way]) << way).sum();
            text.extend(" ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(index));
            text += &if arms[1] { "─" } else { " " }.repeat(if room_lines { 3 } else { 1 });
        }
        text.push('\n');
        if room_lines && row < board.rows {
            let room = |(col, arms): (usize, &[bool; 4])| {
                format!(
                    "{} {} ",
                    if arms[2] { '│' } else { ' ' },
                    ["", " ", "S", "E"][kind(board, (row, col))]
                )
            };
            text.extend(posts.iter().enumerate().map(room).chain(["\n".to_owned()]));
        }
    }
    text
}

fn underscores(board: &Board, width: usize) -> String {
    let room = |spot| {
        let floor = if has_wall(board, spot, 'D') { "_" } else { " " };
        floor.repeat(width)
            + if has_wall(board, spot, 'R') {
                "|"
            } else {
                floor
            }
    };
    format!(
        " {}\n|{}\n",
        "_".repeat((width + 1) * board.cols - 1),
        lines(board, "", room).join("\n|")
    )
}

pub(super) fn thin_texts(board: &Board, dice: &mut Dice) -> Vec<Written> {
    let (none, ends) = (Settings::default(), ends(board));
    let mut ways: Vec<char> = "URDL".chars().collect();
    let order: String = (0..4)
        .map(|taken| ways.remove(dice.below(4 - taken)))
        .collect();
    let flipped = [0, 15][dice.below(2)];
    let bits = |separator, cell: fn(u8) -> String| {
        lines(board, separator, |spot| {
            cell(wall_bits(board, spot, &order) ^ flipped)
        })
    };
    let flags = |spot, order: &str, wall: bool| {
        order
            .chars()
            .map(|way| u8::from(has_wall(board, spot, way) == wall).to_string())
            .collect::<Vec<_>>()
    };
    let listed =
        |line: &dyn Fn(Spot) -> String| board.spots().into_iter().map(line).collect::<String>();
    let pyamaze = listed(&|spot| {
        format!(
            "\"({}, {})\",{}\r\n",
            spot.0 + 1,
            spot.1 + 1,
            flags(spot, "RLUD", false).join(",")
        )
    });
    let num = listed(&|spot| {
        format!(
            "{} {} {}\n",
            spot.1,
            board.rows - 1 - spot.0,
            flags(spot, "URDL", true).join(" ")
        )
    });
    vec![
        written("thin walls", board.text(), &none),
        written("hex", bits("", |it| format!("{it:X}")).join("\n"), &ends),
        written(
            "hex with a title",
            format!(
                "Maze 1\n{} {}\n{}\n\n0,0\n1,1\n",
                board.rows,
                board.cols,
                bits("", |it| format!("{it:x}")).join("\n")
            ),
            &ends,
        ),
        written(
            "decimal",
            bits(",", |it| it.to_string()).join("\r\n"),
            &ends,
        ),
        written(
            "aligned decimal",
            bits(" ", |it| format!("{it:2}")).join("\n"),
            &ends,
        ),
        written(
            "C array",
            format!(
                "int m[][{}] = {{\n{{{}}}}};",
                board.cols,
                bits(", ", |it| format!("{it:#04x}")).join("},\n{")
            ),
            &ends,
        ),
        written("pyamaze", format!("  cell  ,E,W,N,S\r\n{pyamaze}"), &ends),
        written("num", num, &ends),
        written("box drawing", box_drawing(board, true), &none),
        written("posts", box_drawing(board, false), &ends),
        written("underscores", underscores(board, 1), &ends),
        written("wide underscores", underscores(board, 2), &ends),
    ]
}

pub(super) const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
pub(super) const WHITE: Rgba<u8> = Rgba([255; 4]);
const CLEAR: Rgba<u8> = Rgba([0; 4]);
const GREEN: Rgba<u8> = Rgba([0, 170, 0, 255]);
const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);

pub(super) fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A board of blocks with rows and columns of these widths in turn.
pub(super) fn painted(board: &Board, widths: [usize; 2], colours: [Rgba<u8>; 4]) -> RgbaImage {
    let squares = |len: usize| {
        (0..len)
            .flat_map(|at| std::iter::repeat_n(at, widths[at % 2]))
            .collect::<Vec<_>>()
    };
    let (rows, cols) = (squares(board.rows), squares(board.cols));
    RgbaImage::from_fn(cols.len() as u32, rows.len() as u32, |x, y| {
        colours[kind(board, (rows[y as usize], cols[x as usize]))]
    })
}

fn framed(image: &RgbaImage, margin: u32, colour: Rgba<u8>) -> RgbaImage {
    let mut framed = RgbaImage::from_pixel(
        image.width() + 2 * margin + 3,
        image.height() + 2 * margin,
        colour,
    );
    imageops::replace(&mut framed, image, margin.into(), margin.into());
    framed
}

fn scaled(image: &RgbaImage, factor: f64, filter: imageops::FilterType) -> RgbaImage {
    let [width, height] =
        [image.width(), image.height()].map(|side| (f64::from(side) * factor).round() as u32);
    imageops::resize(image, width, height, filter)
}

fn images(
    named: Vec<(&'static str, RgbaImage)>,
    settings: &Settings,
    dice: &mut Dice,
) -> Vec<Written> {
    let mut encode = |(form, image): (_, RgbaImage)| {
        // A GIF has no room for smoothed colours.
        let formats = if form == "smoothed" { 2 } else { 3 };
        written(
            form,
            encoded(
                &image,
                [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif][dice.below(formats)],
            ),
            settings,
        )
    };
    named.into_iter().map(&mut encode).collect()
}

pub(super) fn block_images(board: &Board, dice: &mut Dice) -> Vec<Written> {
    let colours = [BLACK, WHITE, GREEN, RED];
    let scale = 5 + dice.below(6);
    let (pixels, large) = (
        painted(board, [1, 1], colours),
        painted(board, [scale; 2], colours),
    );
    let ruled = |line: Rgba<u8>| {
        let is_line = |at: u32| (at as usize).is_multiple_of(scale);
        RgbaImage::from_fn(large.width() + 1, large.height() + 1, |x, y| {
            if is_line(x) || is_line(y) {
                line
            } else {
                large[(x, y)]
            }
        })
    };
    let named = vec![
        ("a pixel a cell", pixels.clone()),
        ("two pixels a cell", painted(board, [2, 2], colours)),
        ("scaled", large.clone()),
        (
            "unevenly scaled",
            scaled(&pixels, scale as f64 + 0.37, imageops::Nearest),
        ),
        ("margin", framed(&large, 1 + dice.below(25) as u32, WHITE)),
        (
            "transparent",
            framed(
                &painted(board, [scale; 2], [BLACK, CLEAR, GREEN, RED]),
                4,
                CLEAR,
            ),
        ),
        ("grey grid lines", ruled(Rgba([200, 200, 200, 255]))),
        ("black grid lines", ruled(BLACK)),
        ("blue grid lines", ruled(Rgba([0, 90, 255, 255]))),
        (
            "smoothed",
            scaled(&framed(&large, 9, WHITE), 1.43, imageops::Triangle),
        ),
    ];
    images(
        named,
        &settings([("start", "#00AA00"), ("exit", "#ff0000")]),
        dice,
    )
}

pub(super) fn thin_images(board: &Board, dice: &mut Dice) -> Vec<Written> {
    let (blocks, colours) = (blocks(board), [BLACK, WHITE, GREEN, RED]);
    let widths = [1 + dice.below(3), 8 + dice.below(8)];
    let lines = painted(&blocks, widths, colours);
    let named = vec![
        ("thin lines", lines.clone()),
        ("thick lines", painted(&blocks, [6, 10], colours)),
        (
            "thin lines with a margin",
            framed(&lines, 1 + dice.below(40) as u32, WHITE),
        ),
        (
            "light lines on dark",
            framed(
                &painted(&blocks, widths, [WHITE, BLACK, GREEN, RED]),
                7,
                BLACK,
            ),
        ),
        (
            "lines on nothing",
            framed(
                &painted(&blocks, widths, [BLACK, CLEAR, GREEN, RED]),
                5,
                CLEAR,
            ),
        ),
        (
            "smoothed",
            scaled(&framed(&lines, 9, WHITE), 1.37, imageops::Triangle),
        ),
    ];
    images(
        named,
        &settings([("start", "#00aa00"), ("exit", "#ff0000")]),
        dice,
    )
}
