//! Reading mazes.

mod cases;
mod images;
mod layouts;
mod round_trip;
mod text;
pub(crate) mod writers;

use mazekit::{Diagnostic, Maze, Order, Settings};

/// Settings from keys and values, as a suggestion has them.
fn settings<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Settings {
    let mut settings = Settings::default();
    pairs
        .into_iter()
        .for_each(|(key, value)| settings.set(key, value).unwrap());
    settings
}

fn min_steps(maze: &Maze) -> Option<usize> {
    maze.shortest_path(Order::NESW)
        .map(|path| path.step_count())
}

/// Reads a file. If that fails, each suggestion is applied, and must give what it says.
#[track_caller]
fn read_checked(bytes: &[u8], given: &Settings) -> Result<Maze, Diagnostic> {
    let result = Maze::parse_bytes(bytes, given);
    for suggestion in result
        .as_ref()
        .err()
        .into_iter()
        .flat_map(Diagnostic::suggestions)
    {
        let mut applied = given.clone();
        if suggestion.settings().any(|(key, _)| key == "wall") {
            applied.wall.clear();
        }
        suggestion
            .settings()
            .for_each(|(key, value)| applied.set(key, value).unwrap());
        let (outcome, text) = (suggestion.outcome(), String::from_utf8_lossy(bytes));
        match Maze::parse_bytes(bytes, &applied) {
            Ok(maze) => {
                let path = min_steps(&maze)
                    .map_or_else(|| "no path".to_owned(), |steps| format!("{steps} step"));
                assert!(
                    outcome.starts_with(&format!("{} x {}, {path}", maze.rows(), maze.cols())),
                    "{suggestion}\n{text}"
                );
            }
            // Only the command reads several mazes from one file, and `layouts` tests that.
            Err(error) => assert!(
                error.cause().starts_with("the file holds") && outcome.contains(" mazes"),
                "{suggestion}\n{error}\n{text}"
            ),
        }
    }
    result
}
