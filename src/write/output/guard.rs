//! What a run may not write over: its own inputs, ever, and the user's other files unless forced.

use std::collections::HashSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, ErrorKind, option};
use crate::read::files::SETTINGS_FILE;

/// The files that a run reads. They are known by identity, so no other spelling, symbolic link or
/// hard link hides one.
#[derive(Debug, Default)]
pub(crate) struct InputFiles {
    files: Vec<PathBuf>,
    mazes: Vec<PathBuf>,
    /// Looked up only once something is to be replaced, which in a new folder is never.
    ids: OnceLock<HashSet<FileId>>,
}

impl InputFiles {
    /// Adds files. A folder stands only for itself, not for what is in it.
    pub(crate) fn with_files(
        mut self,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        self.files.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Adds maze files, and the settings files in the folders above them.
    pub(crate) fn with_mazes(
        mut self,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        self.mazes.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Refuses if `path` is one of the inputs, or a link to one.
    pub(crate) fn check(&self, path: &Path) -> Result<(), Diagnostic> {
        path.metadata()
            .map_or(Ok(()), |found| self.check_found(path, &found))
    }

    /// The same, for a caller that has the metadata of what `path` leads to.
    pub(super) fn check_found(&self, path: &Path, found: &Metadata) -> Result<(), Diagnostic> {
        if FileId::of(path, found).is_some_and(|id| self.ids().contains(&id)) {
            let remedy = "write somewhere else, or move it and name it there";
            return Err(conflict(
                path,
                "this is one of the run's inputs, and the output would replace it",
                remedy,
            ));
        }
        Ok(())
    }

    /// Looks the inputs up on all threads. Call it before checking from several, or each would do it again.
    pub(super) fn look_up(&self) {
        self.ids();
    }

    fn ids(&self) -> &HashSet<FileId> {
        self.ids.get().unwrap_or_else(|| {
            let settings = self.settings_files();
            let paths = self.files.par_iter().chain(&self.mazes).chain(&settings);
            let ids = paths
                .filter_map(|path| FileId::of(path, &path.metadata().ok()?))
                .collect();
            self.ids.get_or_init(|| ids)
        })
    }

    /// Wherever a maze's settings could be: above its folder as named, and above where that really is.
    fn settings_files(&self) -> Vec<PathBuf> {
        let mut folders: Vec<&Path> = self.mazes.iter().filter_map(|maze| maze.parent()).collect();
        folders.dedup();
        let named: HashSet<&Path> = folders.into_iter().flat_map(Path::ancestors).collect();
        let real: Vec<PathBuf> = named
            .iter()
            .flat_map(|folder| Path::new(".").join(folder).canonicalize())
            .collect();
        let above: HashSet<&Path> = real.iter().flat_map(|folder| folder.ancestors()).collect();
        above
            .into_iter()
            .map(|folder| folder.join(SETTINGS_FILE))
            .collect()
    }
}

/// What all names of one file have in common.
#[derive(Debug, PartialEq, Eq, Hash)]
struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl FileId {
    /// `None` for a terminal or a pipe, which can be read and written without loss.
    fn of(_path: &Path, found: &Metadata) -> Option<Self> {
        if !found.is_file() && !found.is_dir() {
            return None;
        }
        cfg_select! {
            unix => {
                use std::os::unix::fs::MetadataExt;
                Some(Self((found.dev(), found.ino())))
            }
            // Hard links go unnoticed here. Output replaces a name, so the input's own name keeps its bytes.
            _ => _path.canonicalize().ok().map(Self),
        }
    }
}

pub(super) fn conflict(path: &Path, cause: &str, remedy: impl Into<String>) -> Diagnostic {
    Diagnostic::new(cause, remedy)
        .of_kind(ErrorKind::OutputConflict)
        .in_file(path)
}

pub(super) fn not_ours(path: &Path) -> Diagnostic {
    conflict(
        path,
        "this is in the way, and mazekit did not write it or it was changed since",
        force_remedy(),
    )
}

pub(super) fn changed(path: &Path) -> Diagnostic {
    conflict(
        path,
        "this was changed since mazekit wrote it",
        force_remedy(),
    )
}

fn force_remedy() -> String {
    format!(
        "move it, write somewhere else, or replace it with {}",
        option("force")
    )
}
