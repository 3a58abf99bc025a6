//! What a batch tells its caller while it runs.

/// How far a batch has come. Callbacks get it from any thread.
///
/// ```
/// let report = |progress: mazekit::Progress<'_>| eprintln!("{} of {}", progress.done, progress.total);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Items finished.
    pub done: usize,
    /// Items in all.
    pub total: usize,
    /// An item that is taking long, and the fraction of it that is done.
    pub current: Option<(&'a str, f64)>,
}
