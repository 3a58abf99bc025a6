//! What the teacher decides: the task, the mazes, the points, and any overrides.

mod file;
mod input;
mod loose_glob;
mod mazes;
mod overrides;
mod program;
mod program_inputs;
mod settings;
mod values;

#[cfg(feature = "cli")]
pub(crate) use file::ASSIGNMENT_FILE;
pub use input::InputForm;
pub(crate) use mazes::{AssignedMaze, LoadedAssignment};
pub(crate) use overrides::{Override, Subject, read_overrides};
pub use program::ProgramSettings;
pub use settings::Assignment;
pub(crate) use values::points_text;
