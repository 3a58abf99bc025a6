//! The grader: from an assignment and a course site's download to scores and feedback.

pub(crate) mod answer;
pub(crate) mod assignment;
pub(crate) mod class;
pub(crate) mod duration;
pub(crate) mod encoding;
pub(crate) mod faulty;
mod file_name;
#[cfg(feature = "cli")]
pub(crate) mod init;
pub(crate) mod judge;
mod own_output;
pub(crate) mod pattern;
pub(crate) mod program;
pub(crate) mod report;
pub(crate) mod score;
mod sheet;
pub(crate) mod site;
mod small_file;
pub(crate) mod submission;
#[cfg(feature = "cli")]
pub(crate) mod verify;
