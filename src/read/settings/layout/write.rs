//! Writing mazes in a layout.

use super::description::{Description, Layout};
use super::template::Field;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::maze::{Cell, Maze, Steps, WallStyle};

impl Layout {
    /// The mazes as one text, between the layout's `first` and `last`; see [`Layout`] for an example.
    ///
    /// It is an error if the layout can't express one of them, such as thin walls.
    pub fn write(&self, mazes: &[Maze]) -> Result<String, Diagnostic> {
        let layout = &self.0;
        let mut text = layout.first.fill(|_| mazes.len().to_string());
        for (case, maze) in (1..).zip(mazes) {
            if let Some(why) = obstacle(layout, maze) {
                let cause = format!("the layout can't express maze {case}: {why}");
                let error = Diagnostic::new(cause, "leave the maze out, or choose another layout");
                return Err(error.of_kind(ErrorKind::InvalidOption));
            }
            text += &layout.text.fill(|field| value(layout, maze, case, field));
        }
        Ok(text + &layout.last.fill(|_| String::new()))
    }
}

fn cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    (0..maze.rows() * maze.cols()).map(|index| maze.cell(index))
}

/// What would be lost of the maze.
fn obstacle(layout: &Description, maze: &Maze) -> Option<&'static str> {
    let has = |field| layout.text.has(field);
    let has_gap = || cells(maze).any(|cell| maze.is_on_edge(cell) && maze.is_open(cell));
    let hides_a_wall = |marker: &Option<String>, end: Cell| marker.is_some() && !maze.is_open(end);
    let is_blocked =
        hides_a_wall(&layout.start, maze.start()) || hides_a_wall(&layout.exit, maze.exits()[0]);
    let shares_a_cell =
        layout.start.is_some() && layout.exit.is_some() && maze.is_exit(maze.start());
    let obstacles = [
        (maze.style() == WallStyle::Thin, "it has thin walls"),
        (
            has(Field::Size) && maze.rows() != maze.cols(),
            "it is not square",
        ),
        (
            layout
                .size
                .is_some_and(|size| size != [maze.rows(), maze.cols()]),
            "it has another size",
        ),
        (
            has(Field::ExitRow) && maze.exits().len() > 1,
            "it has several exits",
        ),
        (layout.implied_border && has_gap(), "its border is open"),
        (
            has(Field::Steps) && exact_steps(maze).is_none(),
            "it asks for no one number of steps",
        ),
        (shares_a_cell, "its start is on its exit"),
        (is_blocked, "an end is on a wall"),
    ];
    obstacles
        .into_iter()
        .find_map(|(applies, why)| applies.then_some(why))
}

fn exact_steps(maze: &Maze) -> Option<usize> {
    match maze.rules().steps? {
        Steps::Between(from, to) if from == to => Some(from),
        _ => None,
    }
}

fn value(layout: &Description, maze: &Maze, case: usize, field: Field) -> String {
    let place = |at: usize| (at + layout.count_from).to_string();
    let is_listed =
        |cell: &Cell| !(maze.is_open(*cell) || layout.implied_border && maze.is_on_edge(*cell));
    let wall_line = |wall: Cell| {
        layout
            .wall_line
            .fill(|it| place(if it == Field::Row { wall.row } else { wall.col }))
    };
    match field {
        Field::Rows | Field::Size => maze.rows().to_string(),
        Field::Cols => maze.cols().to_string(),
        Field::Grid => grid(layout, maze),
        Field::StartRow => place(maze.start().row),
        Field::StartCol => place(maze.start().col),
        Field::ExitRow => place(maze.exits()[0].row),
        Field::ExitCol => place(maze.exits()[0].col),
        Field::WallCount => cells(maze).filter(is_listed).count().to_string(),
        Field::Walls => cells(maze)
            .filter(is_listed)
            .map(wall_line)
            .collect::<Vec<_>>()
            .join("\n"),
        Field::Steps => exact_steps(maze).unwrap_or_default().to_string(),
        Field::Breaks => maze
            .rules()
            .breaks
            .as_ref()
            .map_or(0, |breaks| breaks.most)
            .to_string(),
        Field::Case => case.to_string(),
        Field::Cases | Field::Row | Field::Col => {
            unreachable!("`text` is checked not to have {field}")
        }
    }
}

fn grid(layout: &Description, maze: &Maze) -> String {
    let symbol = |cell: Cell| match (&layout.start, &layout.exit) {
        (Some(start), _) if cell == maze.start() => start,
        (_, Some(exit)) if maze.is_exit(cell) => exit,
        _ if maze.is_open(cell) => layout.floor.first().map_or(".", String::as_str),
        _ => layout.wall.first().map_or("#", String::as_str),
    };
    let line = |row| {
        (0..maze.cols())
            .map(|col| symbol(Cell::new(row, col)))
            .collect::<Vec<_>>()
            .join(&layout.separator)
    };
    (0..maze.rows()).map(line).collect::<Vec<_>>().join("\n")
}
