//! From a download to each student's files.
//!
//! Uploads are unpacked in memory and no link is followed, so no name in an upload can reach another
//! file. Whatever is wrong with an upload is held against that student alone.

mod answers;
mod naming;
mod roster;
mod unpack;

pub(crate) use answers::MazeNames;
pub(crate) use naming::Site;
pub(crate) use roster::{Roster, Student};
pub(crate) use unpack::File;
