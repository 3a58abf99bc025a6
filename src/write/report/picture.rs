//! Which mazes of a batch are drawn in its page.

use crate::maze::Path;
use crate::read::Reading;
use crate::write::draw::{Shown, svg};

pub(crate) const PAGE_FILE: &str = "report.html";
const MAX_PICTURES: usize = 1000;
/// The cells of all pictures together, and of any one, that a browser draws without strain.
const MAX_CELLS_IN_ALL: usize = 128_000_000;
const MAX_CELLS_EACH: usize = 2001 * 2001;

#[cfg_attr(not(feature = "html"), expect(dead_code))]
pub(crate) struct Picture {
    pub(crate) title: Option<String>,
    pub(crate) svg: String,
    /// The steps of the path that it shows.
    pub(crate) step_count: Option<usize>,
}

impl Picture {
    /// The picture of the maze at `index` of `maze_count`, if the page has room for it.
    pub(crate) fn of(reading: &Reading, path: Option<&Path>, index: usize, maze_count: usize) -> Option<Self> {
        let share = (MAX_CELLS_IN_ALL / maze_count.min(MAX_PICTURES)).min(MAX_CELLS_EACH);
        (index < MAX_PICTURES && reading.maze.bytes().len() <= share).then(|| Self {
            title: reading.title.clone(),
            svg: Shown::path_or_reach(path).draw(&reading.maze, svg),
            step_count: path.map(Path::step_count),
        })
    }
}
