//! Random mazes in every form are read back as they were, and a damaged file never gives a far-off maze.

use std::collections::BTreeMap;

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use mazekit::{Cell, Direction, Maze, Settings};

use super::read_checked;
use super::writers::{self, BLACK, WHITE, Written};
use crate::oracle::{Board, Dice};

/// Each file of one random maze, with the board that it stands for.
fn files(seed: u64, with_images: bool) -> Vec<(Written, Board)> {
    let mut dice = Dice::new(seed);
    let (rows, cols) = (4 + dice.below(5), 4 + dice.below(5));
    let rooms = writers::rooms(&mut dice, rows, cols);
    let blocks = writers::blocks(&rooms);
    let (mut thin, mut thick) = (
        writers::thin_texts(&rooms, &mut dice),
        writers::block_texts(&blocks),
    );
    if with_images {
        thin.extend(writers::thin_images(&rooms, &mut dice));
        thick.extend(writers::block_images(&blocks, &mut dice));
    }
    thin.into_iter()
        .map(|file| (file, rooms.clone()))
        .chain(thick.into_iter().map(|file| (file, blocks.clone())))
        .collect()
}

/// The cells whose ways out differ between the two, or `None` if their sizes do.
fn differing_cells(maze: &Maze, board: &Board) -> Option<usize> {
    let differs = |&(row, col): &(usize, usize)| {
        let is_open = !board.blocks.contains(&(row, col));
        let can_step = |way: Direction| is_open && board.step((row, col), way.letter()).is_some();
        Direction::ALL
            .into_iter()
            .any(|way| maze.step(Cell::new(row, col), way).is_some() != can_step(way))
    };
    ((maze.rows(), maze.cols()) == (board.rows, board.cols))
        .then(|| board.spots().iter().filter(|it| differs(it)).count())
}

#[test]
fn every_form_gives_back_the_maze_that_was_written() {
    let mut failures = BTreeMap::new();
    for seed in 0..40 {
        for (
            Written {
                form,
                bytes,
                settings,
            },
            board,
        ) in files(seed, seed < 8)
        {
            let maze = read_checked(&bytes, &settings);
            let exits: Vec<Cell> = board
                .exits
                .iter()
                .map(|&(row, col)| Cell::new(row, col))
                .collect();
            let has_the_ends = |maze: &Maze| {
                maze.start() == Cell::new(board.start.0, board.start.1) && maze.exits() == exits
            };
            if !maze
                .as_ref()
                .is_ok_and(|maze| differing_cells(maze, &board) == Some(0) && has_the_ends(maze))
            {
                let found = maze.map_or_else(
                    |error| error.to_string(),
                    |maze| format!("{} x {}", maze.rows(), maze.cols()),
                );
                failures.entry(form).or_insert(format!(
                    "seed {seed}, {} x {}: {found}",
                    board.rows, board.cols
                ));
            }
            // Without its settings, a file is refused with true suggestions, or has the same walls.
            if let Ok(maze) = read_checked(&bytes, &Settings::default()) {
                assert!(
                    differing_cells(&maze, &board) == Some(0) || form == "blank walls",
                    "{form}, seed {seed}"
                );
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_maz_file_has_the_contest_s_ends() {
    for side in [16, 32] {
        let mut board = writers::rooms(&mut Dice::new(side as u64), side, side);
        let mut bytes: Vec<u8> = (0..side * side)
            .map(|at| writers::wall_bits(&board, (side - 1 - at % side, at / side), "URDL"))
            .collect();
        let middle = side / 2;
        board.start = (side - 1, 0);
        board.exits = [
            (middle - 1, middle - 1),
            (middle - 1, middle),
            (middle, middle - 1),
            (middle, middle),
        ]
        .into();
        assert_eq!(read_checked(&bytes, &Settings::default()), Ok(board.maze()));
        bytes[side + 3] ^= 2;
        assert!(
            read_checked(&bytes, &Settings::default())
                .unwrap_err()
                .cause()
                .contains("disagree")
        );
    }
}

/// One character is changed, added or lost. At most one cell's ways, and its neighbours', can truly change with it.
#[test]
fn a_slip_in_a_text_changes_one_cell_or_is_refused() {
    let (mut failures, mut read_count, mut refused_count) = (BTreeMap::new(), 0, 0);
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        for (
            Written {
                form,
                bytes,
                settings,
            },
            board,
        ) in files(seed, false)
        {
            let clean: Vec<char> = String::from_utf8(bytes).unwrap().chars().collect();
            for _ in 0..12 {
                let (mut text, at) = (clean.clone(), dice.below(clean.len()));
                let other = clean[dice.below(clean.len())];
                // Where the floor is blank a row may be short, so a lost or added character truly shifts the rest of its row.
                let shifts = dice.chance(40);
                match (shifts, dice.chance(50)) {
                    (true, true) => text.insert(at, other),
                    (true, false) => drop(text.remove(at)),
                    (false, _) => text[at] = other,
                }
                let moves_lines = [clean[at], other].iter().any(|c| "\r\n".contains(*c));
                let has_blank_cells = [
                    "stars",
                    "blank walls",
                    "spaced out",
                    "two wide",
                    "three wide",
                    "brackets",
                    "emoji and spaces",
                ]
                .contains(&form);
                // And a list of walls is true to any size that it states.
                if (has_blank_cells && (shifts || moves_lines))
                    || (form == "list of walls" && at < 6)
                {
                    continue;
                }
                let text: String = text.into_iter().collect();
                let Ok(maze) = read_checked(text.as_bytes(), &settings) else {
                    refused_count += 1;
                    continue;
                };
                read_count += 1;
                if differing_cells(&maze, &board).is_none_or(|cells| cells > 10) {
                    failures.entry(form).or_insert(format!(
                        "{} x {}\n{text}",
                        maze.rows(),
                        maze.cols()
                    ));
                }
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{}",
        failures
            .iter()
            .map(|(form, text)| format!("{form}: {text}\n"))
            .collect::<String>()
    );
    assert!(
        read_count > 500 && refused_count > 500,
        "{read_count} read, {refused_count} refused"
    );
}

#[test]
fn a_speck_on_an_image_changes_one_cell_or_is_refused() {
    let mut read_count = 0;
    for seed in 0..6 {
        let mut dice = Dice::new(seed);
        for (
            Written {
                form,
                bytes,
                settings,
            },
            board,
        ) in files(seed, true)
        {
            let Ok(mut image) = image::load_from_memory(&bytes).map(|image| image.into_rgba8())
            else {
                continue;
            };
            let (x, y) = (
                dice.below(image.width() as usize) as u32,
                dice.below(image.height() as usize) as u32,
            );
            image.put_pixel(x, y, [BLACK, WHITE][dice.below(2)]);
            if let Ok(maze) = read_checked(&writers::encoded(&image, ImageFormat::Png), &settings) {
                assert!(
                    differing_cells(&maze, &board).is_some_and(|cells| cells <= 5),
                    "{form}, seed {seed}, at {x},{y}"
                );
                read_count += 1;
            }
        }
    }
    assert!(read_count > 60, "{read_count}");
}

fn defaced(mut image: RgbaImage, dice: &mut Dice) -> RgbaImage {
    let (width, height) = image.dimensions();
    for _ in 0..dice.below(4) {
        let colour = [
            BLACK,
            WHITE,
            Rgba([0, 1, 2, 3].map(|_| dice.below(256) as u8)),
        ][dice.below(3)];
        let [across, down, x, y] =
            [width, height, width, height].map(|len| dice.below(len as usize) as u32);
        imageops::replace(
            &mut image,
            &RgbaImage::from_pixel(across / 2 + 1, down / 4 + 1, colour),
            x.into(),
            y.into(),
        );
    }
    let [x, y] = [width, height].map(|len| {
        if dice.chance(30) {
            dice.below(len as usize) as u32
        } else {
            0
        }
    });
    imageops::crop_imm(&image, x, y, width - x, height - y).to_image()
}

/// `MAZEKIT_FUZZ_SECONDS=600` makes a long run of it.
#[test]
fn no_bytes_make_a_reader_panic() {
    let seconds =
        std::env::var("MAZEKIT_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (began, mut seed) = (std::time::Instant::now(), 0);
    let pieces: [&[u8]; 14] = [
        b"\n",
        b" ",
        b"0",
        b"9999999999",
        b"-1",
        b",",
        b"_",
        b"|",
        "┼".as_bytes(),
        "🧱".as_bytes(),
        b"\xff",
        b"\0",
        b"S",
        b"{",
    ];
    while seed < 3 || began.elapsed().as_secs() < seconds {
        let mut dice = Dice::new(seed);
        let files = files(seed, true);
        for (file, _) in files.iter().flat_map(|file| [file; 12]) {
            let mut bytes = file.bytes.clone();
            // A damaged image file seldom gets past its decoder, so images are also painted over and cut.
            if let Some(image) = image::load_from_memory(&bytes)
                .ok()
                .filter(|_| dice.chance(60))
            {
                let _ = read_checked(
                    &writers::encoded(&defaced(image.into_rgba8(), &mut dice), ImageFormat::Bmp),
                    &file.settings,
                );
                continue;
            }
            for _ in 0..=dice.below(4) {
                let from = dice.below(bytes.len() + 1);
                let to = bytes
                    .len()
                    .min(from + [0, 1, 1, 7, 60, usize::MAX / 2][dice.below(6)]);
                let piece = if dice.chance(30) {
                    &file.bytes[..dice.below(file.bytes.len().min(30))]
                } else {
                    pieces[dice.below(pieces.len())]
                };
                bytes.splice(from..to, piece.iter().copied());
            }
            let settings = if dice.chance(60) {
                &file.settings
            } else {
                &files[dice.below(files.len())].0.settings
            };
            let _ = read_checked(&bytes, settings);
        }
        seed += 1;
    }
}
