//! Which mazes of a batch are drawn in its page.

use crate::read::Reading;
use crate::write::draw::Subject;

pub(crate) const PAGE_FILE: &str = "report.html";
const MAX_PICTURES: usize = 1000;
/// The cells of all pictures together, and of any one, that a browser draws without strain.
const MAX_CELLS_IN_ALL: usize = 128_000_000;
const MAX_CELLS_EACH: usize = 2001 * 2001;

#[cfg_attr(not(feature = "html"), expect(dead_code))]
pub(crate) struct Picture {
    pub(crate) title: Option<String>,
    pub(crate) svg: String,
    /// What it shows beside the maze.
    pub(crate) caption: Option<String>,
    pub(crate) has_set_steps: bool,
}

impl Picture {
    /// The picture of the maze at `index` of `maze_count`, if the page has room for it.
    pub(crate) fn of(
        reading: &Reading,
        subject: &Subject,
        index: usize,
        maze_count: usize,
    ) -> Option<Self> {
        let share = (MAX_CELLS_IN_ALL / maze_count.min(MAX_PICTURES)).min(MAX_CELLS_EACH);
        (index < MAX_PICTURES && reading.maze.bytes().len() <= share).then(|| Self {
            title: reading.title.clone(),
            svg: subject.svg(&reading.maze),
            caption: subject.caption(),
            has_set_steps: reading.maze.rules().steps.is_some(),
        })
    }
}
