//! What an earlier `grade` wrote, so that it is not taken for a submission.

use std::collections::HashSet;
use std::path::Path;

use crate::manifest;

/// The names of its files and folders at the top of `folder`.
pub(crate) fn top_names(folder: &Path) -> HashSet<String> {
    let entries = manifest::read(&manifest::path(folder, "grade")).unwrap_or_default();
    entries
        .iter()
        .filter_map(|entry| entry.name.split('/').next())
        .map(str::to_owned)
        .collect()
}
