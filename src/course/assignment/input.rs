//! The forms in which a program is given a maze.

use std::fmt::Write;

use serde::Deserialize;

use crate::maze::{Cell, Maze, WallStyle};
use crate::write::draw;

/// How a maze is written for a student's program.
///
/// ```
/// assert_eq!("matrix".parse(), Ok(mazekit::InputForm::Matrix));
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum InputForm {
    /// A text maze as it is; of a TOML maze, only the grid.
    #[default]
    File,
    /// A line `rows cols`, then rows of `#`, `.`, `S` and `E`.
    Chars,
    /// A line `rows cols`, rows of 0 and 1 with 1 a wall, then a line each for the start and the exit.
    Matrix,
    /// The number of walls inside the border, then a line `row,col` for each, the start and the exit.
    Walls,
}

impl InputForm {
    /// Whether all mazes have one size and a border, which the input leaves out and a program may rely on.
    #[cfg(feature = "cli")]
    pub(crate) fn has_fixed_frame(self) -> bool {
        self == Self::Walls
    }

    /// The input for a maze whose own file holds `text`, or why this form can't express it.
    /// `first` is the assignment's first maze.
    pub(crate) fn write(self, maze: &Maze, text: &str, first: &Maze) -> Result<String, String> {
        let (rows, cols, start, exit) = (maze.rows(), maze.cols(), maze.start(), maze.exits()[0]);
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
        match self {
            Self::File => Ok(text.to_owned()),
            _ if maze.style() == WallStyle::Thin => Err("it has thin walls".to_owned()),
            Self::Chars if maze.is_exit(start) => Err("its start is on its exit".to_owned()),
            Self::Chars if !maze.is_open(start) || !maze.is_open(exit) => {
                Err("an end is on a wall".to_owned())
            }
            Self::Chars => Ok(format!("{rows} {cols}\n{}", draw::source(maze))),
            _ if maze.exits().len() > 1 => Err("it has several exits".to_owned()),
            Self::Matrix => {
                let mut input = format!("{rows} {cols}\n");
                for cell in cells {
                    input.extend([
                        if maze.is_open(cell) { '0' } else { '1' },
                        if cell.col + 1 < cols { ' ' } else { '\n' },
                    ]);
                }
                Ok(input + &format!("{} {}\n{} {}\n", start.row, start.col, exit.row, exit.col))
            }
            Self::Walls if (rows, cols) != (first.rows(), first.cols()) => Err(format!(
                "it is {rows} x {cols} and the first maze is {} x {}",
                first.rows(),
                first.cols()
            )),
            Self::Walls => {
                if let Some(gap) = cells
                    .clone()
                    .filter(|&cell| maze.is_on_edge(cell))
                    .find(|&cell| maze.is_open(cell))
                {
                    return Err(format!("its border is open at {gap}"));
                }
                let walls = cells.filter(|cell| !maze.is_on_edge(*cell) && !maze.is_open(*cell));
                let mut input = format!("{}\n", walls.clone().count());
                for cell in walls.chain([start, exit]) {
                    let _ = writeln!(input, "{},{}", cell.row, cell.col);
                }
                Ok(input)
            }
        }
    }
}
