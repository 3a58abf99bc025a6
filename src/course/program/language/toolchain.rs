//! Finds the teacher's compilers and interpreters, wherever they are installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use walkdir::WalkDir;

use crate::course::program::fingerprint::{Fingerprint, fingerprint};
use crate::course::program::sandbox::Readable;

const FILES_STAMPED: usize = 20_000;
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// The installed tools that one kind of program needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Toolchain {
    /// In the order that their language asked for them.
    pub(crate) tools: Vec<PathBuf>,
    pub(crate) readable: Vec<PathBuf>,
    /// Folders of installed packages.
    pub(crate) packages: Vec<PathBuf>,
    pub(crate) variables: Vec<(&'static str, OsString)>,
}

impl Toolchain {
    /// Adds a tool, and the software that was installed with it.
    pub(crate) fn add(&mut self, tool: PathBuf) {
        for place in [Some(tool.clone()), fs::canonicalize(&tool).ok()]
            .into_iter()
            .flatten()
        {
            let bin = place.parent().filter(|folder| folder.ends_with("bin"));
            self.readable.extend(
                bin.and_then(Path::parent)
                    .into_iter()
                    .flat_map(Readable::software_in),
            );
            self.readable.push(place);
        }
        self.tools.push(tool);
    }

    /// Changes when a tool does, an installed package, or one of the first thousands of files in `readable`.
    pub(crate) fn fingerprint(&self, readable: &[PathBuf]) -> Fingerprint {
        let walk = |path| WalkDir::new(path).sort_by_file_name();
        let whole = self
            .tools
            .iter()
            .chain(readable)
            .flat_map(|path| walk(path).into_iter().take(FILES_STAMPED));
        // Installing a package rewrites its record at this depth. Merely using one rewrites the cache.
        let packages = self.packages.iter().flat_map(|path| {
            walk(path)
                .max_depth(2)
                .into_iter()
                .filter_entry(|entry| entry.file_name() != "__pycache__")
        });
        let stamp = |path: PathBuf| {
            (
                fs::metadata(&path)
                    .ok()
                    .map(|it| (it.len(), it.modified().ok())),
                path,
            )
        };
        let files = whole
            .chain(packages)
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(|path| !path.is_dir());
        fingerprint(&(files.map(stamp).collect::<Vec<_>>(), self.environment()))
    }

    /// The environment of a build or a run. Nothing else of the teacher's gets through.
    pub(crate) fn environment(&self) -> Vec<(OsString, OsString)> {
        let folders = self
            .tools
            .iter()
            .filter_map(|tool| tool.parent())
            .chain(SYSTEM_PATH.map(Path::new));
        let common = [
            ("PATH", env::join_paths(folders).unwrap_or_default()),
            ("LANG", "C.UTF-8".into()),
        ];
        common
            .into_iter()
            .chain(self.variables.iter().cloned())
            .map(|(name, value)| (name.into(), value))
            .collect()
    }
}

/// The commands of these names on the `PATH`, best first.
pub(crate) fn on_path(names: &[&str]) -> Vec<PathBuf> {
    // A compiler cache would need its own folder, and a relative entry could find a student's file.
    let is_cache =
        |tool: &PathBuf| fs::canonicalize(tool).is_ok_and(|real| real.ends_with("ccache"));
    let found = names
        .iter()
        .filter_map(|name| which::which_all_global(name).ok())
        .flatten();
    found
        .filter(|tool| tool.is_absolute() && !is_cache(tool))
        .collect()
}

pub(crate) fn not_installed(what: &str) -> String {
    format!("{what} was not found on this machine; install it and grade again")
}

/// Asks a tool about itself, since the one on the `PATH` may be a version manager's stand-in.
/// This is the teacher's own software and sees nothing of a student's, so it runs unconfined.
pub(crate) fn ask(tool: &Path, arguments: &[&str]) -> Option<(String, String)> {
    let output = Command::new(tool)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    output
        .status
        .success()
        .then(|| (text(&output.stdout), text(&output.stderr)))
}
