//! The record of which files mazekit wrote into a folder.
//!
//! Each command keeps one under the folder's `.mazekit/`: a version line, then a line for each file
//! with its checksum and its path. It is how a rerun knows what it may replace.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::diagnostic::{Diagnostic, option};

/// The hidden folder for mazekit's own bookkeeping.
pub(crate) const STATE_FOLDER: &str = ".mazekit";
const VERSION_LINE: &str = "mazekit manifest 1";
const EXTENSION: &str = "manifest";

/// A file as it was written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    /// The path below the folder, with `/`.
    pub(crate) name: String,
    /// The XXH3 of its bytes.
    pub(crate) checksum: u64,
}

pub(crate) fn path(folder: &Path, command: &str) -> PathBuf {
    folder
        .join(STATE_FOLDER)
        .join(command)
        .with_extension(EXTENSION)
}

/// The entries of a manifest; none if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Vec<Entry>, Diagnostic> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        text => text.map_err(|error| Diagnostic::io("read", path, &error))?,
    };
    let entry = |line: &str| {
        let (checksum, name) = line
            .split_once(' ')
            .filter(|(_, name)| stays_inside(name))?;
        Some(Entry {
            name: name.to_owned(),
            checksum: u64::from_str_radix(checksum, 16).ok()?,
        })
    };
    let mut lines = text.lines();
    let entries = (lines.next() == Some(VERSION_LINE)).then(|| lines.map(entry).collect());
    entries.flatten().ok_or_else(|| {
        Diagnostic::new(
            "this record is damaged, or from a later mazekit",
            format!(
                "choose another {}, or delete it and use {}",
                option("out"),
                option("force")
            ),
        )
        .in_file(path)
    })
}

/// Replaces a manifest in one step.
pub(crate) fn write<'a>(
    path: &Path,
    entries: impl IntoIterator<Item = &'a Entry>,
) -> io::Result<()> {
    let mut text = format!("{VERSION_LINE}\n");
    for entry in entries {
        let _ = writeln!(text, "{:016x} {}", entry.checksum, entry.name);
    }
    let draft = path.with_extension("draft");
    // A draft that a killed run left is not written through, in case it is a link by now.
    let _ = fs::remove_file(&draft);
    fs::write(&draft, text)?;
    fs::rename(draft, path)
}

/// Whether a name is a plain path below its folder that fits on one line.
pub(crate) fn stays_inside(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(['\n', '\r'])
        && Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}

/// The files in and below `folder` that some command wrote there.
pub(crate) fn outputs_in(folder: &Path) -> HashSet<PathBuf> {
    let records = fs::read_dir(folder.join(STATE_FOLDER))
        .into_iter()
        .flatten()
        .flatten()
        .map(|record| record.path());
    let entries = records
        .filter(|record| record.extension().is_some_and(|it| it == EXTENSION))
        .flat_map(|record| read(&record))
        .flatten();
    entries.map(|entry| folder.join(entry.name)).collect()
}
