//! What `init` is asked to write.

use super::seed::Seed;
use crate::course::assignment::InputForm;
use crate::course::judge::Task;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InitOptions {
    pub(crate) task: Task,
    pub(crate) input: InputForm,
    /// Rows and columns of the largest mazes.
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) seed: Seed,
}
