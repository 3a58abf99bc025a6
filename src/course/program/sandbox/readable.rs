//! What a confined program may read besides its own files.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Places where systems install software; only their [`SOFTWARE_FOLDERS`] are opened.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SOFTWARE_FOLDERS: [&str; 7] = [
    "bin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "pyvenv.cfg",
];
const SYSTEM_PATHS: [&str; 15] = [
    "/usr/share",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
];
/// Distributions move these runtimes' settings to `/etc`, under names that carry a version.
const RUNTIMES_IN_ETC: [&str; 3] = ["java", "jvm", "python"];

/// Files and folders that can be read and executed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Readable {
    pub(super) paths: Vec<PathBuf>,
    /// Whether any user can get to all of them, so that root can run the job as `nobody`.
    pub(super) open_to_all: bool,
}

impl Readable {
    /// The system's software and `toolchain`, less the `private` paths wherever those lie inside.
    pub(crate) fn new(toolchain: &[PathBuf], private: &[PathBuf], workspace: &Path) -> Self {
        let private = resolved(private.iter().cloned().chain([workspace.to_owned()]));
        let mut paths = Vec::new();
        for path in resolved(system_paths().chain(toolchain.iter().cloned())) {
            add_around(path, &private, &mut paths);
        }
        let is_passable = |folder: &Path| others_may(folder, 0o1);
        let is_open =
            |path: &PathBuf| others_may(path, 0o4) && path.ancestors().skip(1).all(is_passable);
        let open_to_all = workspace.ancestors().all(is_passable)
            && resolved(toolchain.iter().cloned()).iter().all(is_open);
        Self { paths, open_to_all }
    }

    /// The software below an installation prefix. A prefix may be a home folder, so never all of it.
    pub(crate) fn software_in(prefix: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        // Compilers keep their own linker and headers in a folder like `x86_64-conda-linux-gnu`.
        entries(prefix, |name| {
            SOFTWARE_FOLDERS.contains(&name) || name.ends_with("-linux-gnu")
        })
    }
}

fn system_paths() -> impl Iterator<Item = PathBuf> {
    let software = SYSTEM_PREFIXES
        .into_iter()
        .flat_map(|prefix| Readable::software_in(Path::new(prefix)));
    let settings = entries(Path::new("/etc"), |name| {
        RUNTIMES_IN_ETC
            .iter()
            .any(|runtime| name.starts_with(runtime))
    });
    software
        .chain(settings)
        .chain(SYSTEM_PATHS.map(PathBuf::from))
}

fn entries(folder: &Path, wanted: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(wanted))
        .map(|entry| entry.path())
}

/// The real places of those paths that exist, without any that lies in another.
fn resolved(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths
        .filter_map(|path| fs::canonicalize(path).ok())
        .collect();
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}

/// Landlock can only allow, so a folder that holds something private is allowed entry by entry.
fn add_around(path: PathBuf, private: &[PathBuf], paths: &mut Vec<PathBuf>) {
    if !private.iter().any(|secret| secret.starts_with(&path)) {
        paths.push(path);
    } else if !private.contains(&path) {
        entries(&path, |_| true)
            .filter(|entry| !entry.is_symlink())
            .for_each(|entry| add_around(entry, private, paths));
    }
}

#[cfg(unix)]
fn others_may(path: &Path, right: u32) -> bool {
    fs::metadata(path)
        .is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & right != 0)
}

#[cfg(not(unix))]
fn others_may(_path: &Path, _right: u32) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_course_inside_a_toolchain_is_cut_out_of_it() {
        let temporary = tempfile::tempdir().unwrap();
        let top = fs::canonicalize(temporary.path()).unwrap();
        for folder in [
            "lib/python",
            "lib/work/course/mazes",
            "lib/work/tool",
            "Documents",
            "scratch",
        ] {
            fs::create_dir_all(top.join(folder)).unwrap();
        }
        let toolchain: Vec<_> = Readable::software_in(&top).collect();
        let readable = Readable::new(
            &toolchain,
            &[top.join("lib/work/course")],
            &top.join("scratch"),
        );
        let mut allowed: Vec<_> = readable
            .paths
            .iter()
            .filter_map(|path| path.strip_prefix(&top).ok())
            .collect();
        allowed.sort();
        assert_eq!(allowed, ["lib/python", "lib/work/tool"].map(Path::new));
    }
}
