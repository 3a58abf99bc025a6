//! Listings, pictures, CSV, HTML and the output folder.

pub(crate) mod csv;
pub(crate) mod draw;
#[cfg(feature = "grade")]
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod guard;
pub(crate) mod listing;
pub(crate) mod listing_names;
#[cfg(feature = "html")]
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod summary;
mod swap;
