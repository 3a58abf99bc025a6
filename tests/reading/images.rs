//! Images that are not plain mazes, and images in folders.

use image::{ImageFormat, Rgba, RgbaImage};
use mazekit::{ErrorKind, Settings};

use super::read_checked;
use super::writers::{self, BLACK, WHITE, encoded, painted};
use crate::oracle::{Board, Dice};
use crate::solve::column;
use crate::support::Scratch;

const COLOURS: [Rgba<u8>; 4] = [BLACK, WHITE, Rgba([0, 0, 255, 255]), Rgba([255, 0, 0, 255])];

fn board() -> Board {
    writers::blocks(&writers::rooms(&mut Dice::new(1), 6, 6))
}

/// The board with gaps in its border for ends.
fn with_gaps() -> RgbaImage {
    let mut board = board();
    board
        .blocks
        .retain(|&spot| spot != (0, 1) && spot != (12, 11));
    painted(&board, [8, 8], [BLACK, WHITE, WHITE, WHITE])
}

fn photo() -> RgbaImage {
    let mut dice = Dice::new(2);
    RgbaImage::from_fn(120, 90, |x, y| {
        Rgba([2 * x as u8, 2 * y as u8, dice.below(90) as u8, 255])
    })
}

#[test]
fn colours_are_listed_and_neither_is_taken_for_the_start() {
    let error = read_checked(
        &encoded(&painted(&board(), [8, 8], COLOURS), ImageFormat::Png),
        &Settings::default(),
    )
    .unwrap_err();
    assert!(
        [
            "#000000 in",
            "#ffffff in",
            "#0000ff in 1 cell",
            "#ff0000 in 1 cell"
        ]
        .iter()
        .all(|it| error.cause().contains(it)),
        "{error}"
    );
    let starts: Vec<_> = error
        .suggestions()
        .iter()
        .map(|it| it.settings().next().unwrap())
        .collect();
    assert!(
        starts.len() == 2
            && starts.contains(&("start", "#0000ff"))
            && starts.contains(&("start", "#ff0000"))
    );
}

#[test]
fn what_is_not_drawn_on_a_grid_is_refused() {
    let mut screenshot = RgbaImage::from_pixel(300, 200, Rgba([230, 230, 230, 255]));
    image::imageops::replace(&mut screenshot, &with_gaps(), 150, 40);
    image::imageops::replace(
        &mut screenshot,
        &RgbaImage::from_pixel(300, 21, Rgba([20, 20, 60, 255])),
        0,
        0,
    );
    image::imageops::replace(
        &mut screenshot,
        &RgbaImage::from_pixel(61, 19, BLACK),
        13,
        67,
    );
    // One wall runs through the middle of some rooms.
    let mut sketch = painted(&board(), [2, 30], [BLACK, WHITE, WHITE, WHITE]);
    image::imageops::replace(&mut sketch, &RgbaImage::from_pixel(60, 2, BLACK), 2, 49);
    for image in [
        photo(),
        screenshot,
        sketch,
        RgbaImage::from_pixel(9, 9, WHITE),
    ] {
        let error =
            read_checked(&encoded(&image, ImageFormat::Png), &Settings::default()).unwrap_err();
        assert!(
            error.cause().starts_with("found no maze in this image: "),
            "{error}"
        );
    }
}

#[test]
fn an_image_past_the_limit_is_refused_from_its_heading() {
    let mut bytes = encoded(&RgbaImage::new(1, 1), ImageFormat::Bmp);
    bytes[18..26].copy_from_slice([20_000u32.to_le_bytes(); 2].as_flattened());
    let error = read_checked(&bytes, &Settings::default()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Limit && error.cause().contains("20000 x 20000"),
        "{error}"
    );
}

#[test]
fn in_a_folder_only_an_image_that_is_a_maze_of_its_own_counts() {
    let (scratch, png) = (Scratch::new(), |image| encoded(&image, ImageFormat::Png));
    scratch
        .write("in/drawn.png", png(with_gaps()))
        .write("in/photo.png", png(photo()));
    scratch
        .write("in/text.txt", "S.E")
        .write("in/text.png", png(with_gaps()))
        .write("in/marked.png", png(painted(&board(), [8, 8], COLOURS)));
    scratch
        .run("show in/drawn.png --png in/solved.png")
        .exits(0);
    scratch.run("solve in").exits(1).says("3 passed over");
    assert_eq!(
        column(&scratch, "maze"),
        ["drawn.png", "marked.png", "text.txt"]
    );
    assert_eq!(column(&scratch, "status"), ["solved", "error", "solved"]);
}
