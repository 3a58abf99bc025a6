//! Searching folders for the files that may be mazes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::slice::ParallelSliceMut;
use walkdir::{FileType, WalkDir};

use super::folder_settings::FolderSettings;
use super::glob::Glob;
use super::names::{last_parts, natural_order, tell_apart};
use super::{Inputs, MazeFile, sorting_out};
use crate::diagnostic::Diagnostic;
use crate::manifest;

/// What a search found.
#[derive(Default)]
pub(crate) struct Found {
    /// In natural order of name. Some may yet turn out not to be mazes.
    pub(crate) files: Vec<MazeFile>,
    /// Files and folders that are hidden, excluded, mazekit's own, or plainly something else.
    pub(crate) passed_over: usize,
}

impl Found {
    /// The error for a search that gave no maze.
    pub(crate) fn nothing(inputs: &Inputs, passed_over: usize) -> Diagnostic {
        let places: Vec<_> = inputs.paths.iter().map(|path| path.display().to_string()).collect();
        let remedy = match passed_over {
            0 => "name a maze file, or a folder that holds some".to_owned(),
            count => {
                format!("{count} passed over as hidden, excluded or not mazes; name a file to have it read regardless")
            }
        };
        Diagnostic::new(format!("found no maze in {}", places.join(", ")), remedy)
    }
}

/// Searches the inputs. It is an error if none of them exists, or none holds a file to try.
pub(crate) fn find(inputs: &Inputs) -> Result<Found, Diagnostic> {
    let exclude = inputs.exclude.iter().map(|glob| Glob::new(glob)).collect::<Result<Vec<_>, _>>()?;
    if let Some(first) = inputs.paths.first()
        && let Err(error) = first.metadata()
        && !inputs.paths.iter().any(|path| path.exists())
    {
        return Err(Diagnostic::io("read", first, &error));
    }
    let mut found = Found::default();
    let mut absolute_paths = Vec::new();
    let mut seen = HashSet::new();
    for root in &inputs.paths {
        let absolute_root = absolute(root);
        let mut files = Vec::new();
        if root.is_dir() {
            found.passed_over += walk(root, &absolute_root, &exclude, &mut files);
        } else if exclude.iter().any(|pattern| pattern.matches(root)) {
            found.passed_over += 1;
        } else {
            files.push(named_file(root));
        }
        // Only several inputs can overlap, and only odd bytes can make one input's names collide.
        if inputs.paths.len() == 1 && files.iter().all(|file| file.path.to_str().is_some()) {
            found.files = files;
            continue;
        }
        for file in files {
            let path = absolute_root.join(file.path.strip_prefix(root).unwrap_or(&file.path));
            if seen.insert(path.clone()) {
                absolute_paths.push(path);
                found.files.push(file);
            }
        }
    }
    if !absolute_paths.is_empty() {
        let mut names: Vec<&mut String> = found.files.iter_mut().map(|file| &mut file.name).collect();
        tell_apart(&mut names, &absolute_paths.iter().map(PathBuf::as_path).collect::<Vec<_>>());
    }
    found.files.par_sort_unstable_by(|a, b| natural_order(&a.name, &b.name));
    if found.files.is_empty() { Err(Found::nothing(inputs, found.passed_over)) } else { Ok(found) }
}

/// A file that the user named.
pub(super) fn named_file(path: &Path) -> MazeFile {
    let absolute = absolute(path);
    let kind = path.metadata().map_err(|error| Diagnostic::io("read", path, &error));
    let settings = kind
        .and_then(|kind| regular(path, kind.is_file()))
        .and_then(|()| FolderSettings::above(&absolute).for_file(|| absolute.clone()));
    MazeFile { name: last_parts(path, 1), path: path.to_owned(), settings, was_named: true }
}

/// The real path of a folder, or of a file's folder with the file's own name.
fn absolute(path: &Path) -> PathBuf {
    let in_folder = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    if path.is_dir() { path.canonicalize().ok() } else { in_folder() }.unwrap_or_else(|| path.to_owned())
}

/// Opening a pipe or a device may wait for ever.
fn regular(path: &Path, is_file: bool) -> Result<(), Diagnostic> {
    let (cause, remedy) = match is_file {
        true => return Ok(()),
        false if path.is_dir() => ("this is a folder", "name one maze in it"),
        false => ("this is a pipe or device, not a file", "save the maze to a file, or pipe it to `mazekit show -`"),
    };
    Err(Diagnostic::new(cause, remedy).in_file(path))
}

/// Adds the files below `root`, and returns how many things it passed over.
fn walk(root: &Path, absolute_root: &Path, exclude: &[Glob], files: &mut Vec<MazeFile>) -> usize {
    let mut passed_over = 0;
    // For the current entry's folder and each one above: its settings, and mazekit's outputs in it.
    let mut levels = vec![(FolderSettings::above(absolute_root), HashSet::new())];
    let mut entries = WalkDir::new(root).follow_links(true).into_iter();
    while let Some(entry) = entries.next() {
        let (path, depth, kind) = match entry {
            Ok(entry) => (entry.path().to_owned(), entry.depth(), Ok(entry.file_type())),
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                // A link back to an outer folder leads only to files that are found anyway.
                let Some(cause) = error.io_error() else {
                    passed_over += 1;
                    continue;
                };
                let problem = Diagnostic::io("read", &path, cause);
                (path, error.depth(), Err(problem))
            }
        };
        levels.truncate(depth + 1);
        let (settings, _) = &levels[levels.len() - 1];
        let is_output = || levels.iter().any(|(_, outputs)| outputs.contains(&path));
        let below = path.strip_prefix(root).unwrap_or(&path);
        let is_folder = kind.as_ref().is_ok_and(FileType::is_dir);
        let name = path.file_name().unwrap_or_default();
        let is_other = || if is_folder { name == "__MACOSX" } else { sorting_out::is_other_name(&path) };
        let is_excluded = || exclude.iter().any(|pattern| pattern.matches(below) || pattern.matches(&path));
        if depth > 0 && (name.as_encoded_bytes().starts_with(b".") || is_output() || is_other() || is_excluded()) {
            passed_over += 1;
            if is_folder {
                entries.skip_current_dir();
            }
        } else if is_folder {
            levels.push((settings.within(&absolute_root.join(below)), manifest::outputs_in(&path)));
        } else {
            let settings = kind
                .and_then(|kind| regular(&path, kind.is_file()))
                .and_then(|()| settings.for_file(|| absolute_root.join(below)));
            files.push(MazeFile { name: last_parts(&path, depth.max(1)), path, settings, was_named: false });
        }
    }
    passed_over
}
