//! Results to bytes, and bytes to the disk.

pub(crate) mod csv;
pub(crate) mod draw;
pub(crate) mod listing;
pub(crate) mod output;
pub(crate) mod report;
