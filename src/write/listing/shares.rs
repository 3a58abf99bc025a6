//! The listing of `usage`: a CSV grid without a heading.

use std::io::{self, Write};

use crate::maze::{Cell, Maze, Usage};

/// Each cell's share to six decimals, and nothing for a wall.
pub(crate) fn write(maze: &Maze, usage: &Usage, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Vec::new();
    for row in 0..maze.rows() {
        for cell in (0..maze.cols()).map(|col| Cell::new(row, col)) {
            if maze.is_open(cell) {
                let millionths = (usage.share(cell) * 1e6).round() as u32;
                write!(
                    text,
                    "{}.{:06}",
                    millionths / 1_000_000,
                    millionths % 1_000_000
                )?;
            } else if maze.cols() == 1 {
                // An empty line would be no row to a CSV reader.
                text.extend(b"\"\"");
            }
            text.push(if cell.col + 1 == maze.cols() {
                b'\n'
            } else {
                b','
            });
        }
        if text.len() > 1 << 16 || row + 1 == maze.rows() {
            out.write_all(&text)?;
            text.clear();
        }
    }
    Ok(())
}
