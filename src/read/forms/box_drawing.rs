//! Thin walls in box-drawing characters, in either of two styles.
//!
//! ```text
//! ┌───┬───┐      ┌─┬─┐      On the left, rooms have lines of their own, as with `+--+`.
//! │ S     │      │ ╵ │      On the right, every line is a row of posts, and the arms of
//! └───┴───┘      └───┘      each post are its walls.
//! ```

use super::input::Input;
use super::thin_walls::Drawing;
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Direction};
use crate::read::grid::{Grid, Rooms};
use crate::read::memory::reserve_cells;
use crate::read::text::{CellPlaces, Source, Split};

/// The characters that have an arm to the north, east, south and west.
const ARMS: [&str; 4] = [
    "│┃║└┗╚╰┘┛╝╯├┣╠┤┫╣┴┻╩┼╋╬╵╹╘╙╛╜╞╟╡╢╧╨╪╫",
    "─━═┌┏╔╭└┗╚╰├┣╠┬┳╦┴┻╩┼╋╬╶╺╒╓╘╙╞╟╤╥╧╨╪╫",
    "│┃║┌┏╔╭┐┓╗╮├┣╠┤┫╣┬┳╦┼╋╬╷╻╒╓╕╖╞╟╡╢╤╥╪╫",
    "─━═┐┓╗╮┘┛╝╯┤┫╣┬┳╦┴┻╩┼╋╬╴╸╕╖╛╜╡╢╤╥╧╨╪╫",
];

/// A [`Direction::bit`] for each arm.
fn arms(c: char) -> u8 {
    if c.is_ascii() {
        return 0;
    }
    Direction::ALL
        .into_iter()
        .filter(|&way| ARMS[way as usize].contains(c))
        .map(Direction::bit)
        .sum()
}

const ACROSS: u8 = Direction::East.bit() | Direction::West.bit();
const UPRIGHT: u8 = Direction::North.bit() | Direction::South.bit();

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    let (source, sections) = (input.text()?.source, input.sections()?);
    let lines = &sections.rows[..];
    let top = || lines[0].chars().filter(|&c| c != ' ').take(64);
    let are_blocks = || {
        input
            .settings
            .walls()
            .any(|wall| wall.chars().any(|c| arms(c) != 0))
    };
    if lines.len() < 2
        || 2 * top().filter(|&c| arms(c) != 0).count() <= top().count()
        || are_blocks()
    {
        return Ok(None);
    }
    let indents = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|it| it.len() - it.trim_start_matches(' ').len());
    let indent = indents.min().unwrap_or(0);
    let lines: Vec<&str> = lines
        .iter()
        .map(|line| &line[indent.min(line.len())..])
        .collect();
    let has_room_lines = lines.len() % 2 == 1
        && lines
            .iter()
            .skip(1)
            .step_by(2)
            .flat_map(|line| line.chars())
            .all(|c| [0, UPRIGHT].contains(&arms(c)));
    let mut grid = if has_room_lines {
        with_room_lines(source, &lines)?
    } else {
        of_posts(source, &lines)?
    };
    sections.check_size(&[grid.symbols.size(), (lines.len(), lines[0].chars().count())])?;
    sections.add_notes_to(&mut grid);
    Ok(Some(grid))
}

/// Reads the lines as if they were drawn with `+`, `-` and `|`.
fn with_room_lines<'a>(source: Source<'a>, lines: &[&'a str]) -> Result<Grid<'a>, Diagnostic> {
    let plain = |c: char| match arms(c) {
        0 if "·•".contains(c) => '+',
        0 => c,
        ACROSS => '-',
        UPRIGHT => '|',
        _ => '+',
    };
    let mut text: String = lines
        .iter()
        .flat_map(|line| line.chars().map(plain).chain(['\n']))
        .collect();
    // Where the first corner is drawn as the end of a line, it is still a post.
    if text.starts_with(['-', '|', ' ']) {
        text.replace_range(..1, "+");
    }
    let in_file = |error: Diagnostic| match error.position() {
        Some((line, col)) => {
            let line = lines[line - 1];
            error.at(
                source.text,
                source.offset(line)
                    + line
                        .char_indices()
                        .nth(col - 1)
                        .map_or(line.len(), |it| it.0),
            )
        }
        None => error,
    };
    let drawing = Drawing::new(
        Source {
            text: &text,
            ..source
        },
        text.lines().collect(),
    )
    .map_err(in_file)?;
    let (symbols, rooms) = drawing.read().map_err(in_file)?;
    let rows = lines.iter().skip(1).step_by(2).copied().collect();
    let places = CellPlaces {
        source,
        rows,
        split: drawing.split(),
        indent: 0,
    };
    let mut grid = Grid::new("box drawing", symbols, move |room, error| {
        places.point_at(room, error)
    });
    grid.rooms = Some(rooms);
    Ok(grid)
}

fn of_posts<'a>(source: Source<'a>, lines: &[&'a str]) -> Result<Grid<'a>, Diagnostic> {
    let stray = |line: &&'a str| {
        line.find(|c| c != ' ' && arms(c) == 0)
            .map(|at| &line[at..])
    };
    if let Some(stray) = lines.iter().find_map(stray) {
        let cause = "where every line is a row of posts, there is no room for a marker";
        return Err(source
            .error(stray, cause, "remove it")
            .asking_for(&["start", "exit"]));
    }
    let posts: Vec<Vec<u8>> = lines
        .iter()
        .map(|line| line.chars().map(arms).collect())
        .collect();
    let misfits = |pitch: usize| {
        let is_in_place =
            move |(at, arms): (usize, &u8)| at % pitch == 0 || [0, ACROSS].contains(arms);
        let is_misfit = |line: &usize| !posts[*line].iter().enumerate().all(is_in_place);
        (0..posts.len()).filter(is_misfit).collect::<Vec<_>>()
    };
    let pitch = [4, 3, 2]
        .into_iter()
        .find(|&pitch| 2 * misfits(pitch).len() < posts.len() && misfits(pitch).len() < 3)
        .unwrap_or(1);
    let short = (0..posts.len())
        .filter(|&line| posts[line].len() != posts[0].len())
        .nth(1);
    let long =
        (0..posts.len()).find(|&line| posts[line].len() > posts[0].len() || posts[line].is_empty());
    if let Some(line) = misfits(pitch).first().copied().or(long).or(short) {
        let remedy = format!("keep a post every {pitch} columns, from the left wall to the right");
        return Err(source.error(
            lines[line],
            "this line's posts do not line up with the others",
            remedy,
        ));
    }
    let (rows, cols) = (
        lines.len() - 1,
        posts
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(0)
            .saturating_sub(1)
            / pitch,
    );
    reserve_cells(source.memory, rows, cols)?;
    let has_arm = |post: Cell, way: Direction| {
        posts[post.row]
            .get(post.col * pitch)
            .is_some_and(|it| it & way.bit() != 0)
    };
    // A post that is drawn as a whole line has an arm that reaches no other, and that is no wall.
    let joins = |post: Cell, way: Direction| {
        has_arm(post, way) && has_arm(post.toward(way), way.opposite())
    };
    let is_wall_across = |post: Cell| match pitch {
        1 => joins(post, Direction::East),
        _ => posts[post.row].get(post.col * pitch + 1) == Some(&ACROSS),
    };
    let rooms = Rooms::from_fn(rows, cols, |room, side| match side {
        Direction::North => !is_wall_across(room),
        Direction::South => !is_wall_across(room.toward(side)),
        Direction::West => !joins(room, Direction::South),
        _ => !joins(room.toward(side), Direction::South),
    });
    let places = CellPlaces {
        source,
        rows: lines.to_vec(),
        split: Split::Columns { skip: 0, pitch },
        indent: 0,
    };
    Ok(Grid::of_rooms("box drawing", rooms, move |room, error| {
        places.point_at(room, error)
    }))
}
