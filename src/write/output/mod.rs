//! Writing files so that each appears whole, and nothing of the user's is lost.

#[cfg(feature = "cli")]
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod guard;
pub(crate) mod staging;
mod swap;
