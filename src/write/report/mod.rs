//! What `solve` says about a whole batch: `summary.csv` and `report.html`.

#[cfg(feature = "html")]
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod summary;
