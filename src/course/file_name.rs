//! The parts of a file's name, in a path whose folders are divided by `/`.

use std::sync::LazyLock;

use regex::Regex;

use crate::course::pattern::pattern;

/// A file's name without its folders and extension.
pub(crate) fn stem(name: &str) -> &str {
    without_extension(base_name(name))
}

/// A file's name without its folders.
pub(crate) fn base_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

pub(crate) fn without_extension(name: &str) -> &str {
    &name[..name.len() - extension(name).map_or(0, |extension| extension.len() + 1)]
}

/// What follows the last dot, if it is short and has a letter: `maze-1.5`, `a.student` and the maze `a.in#2` have none.
pub(crate) fn extension(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_extension = extension.len() <= 5
        && !extension.contains(['/', '#'])
        && extension.contains(|c: char| c.is_ascii_alphabetic());
    (is_extension && !stem.is_empty()).then_some(extension)
}

/// Whether the file's extension is one of these, which are separated by spaces.
pub(crate) fn has_extension(name: &str, extensions: &str) -> bool {
    extension(name).is_some_and(|own| {
        extensions
            .split(' ')
            .any(|extension| own.eq_ignore_ascii_case(extension))
    })
}

/// What a file may have been called, beginning with its name as it stands.
///
/// Course sites and browsers number a name that is used twice, as in `Maze-1.java` and `maze (2).c`, but the
/// number may also be the student's own. Each further name has one number less.
pub(crate) fn original_names(name: &str) -> impl Iterator<Item = String> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:-[0-9]+| ?\([0-9]+\))(\.[^./]+)?$"));
    let shorter = |name: &String| {
        NUMBER
            .is_match(name)
            .then(|| NUMBER.replace(name, "$1").into_owned())
    };
    std::iter::successors(Some(name.to_owned()), shorter)
}

/// The last of the [`original_names`].
pub(crate) fn without_copy_suffix(name: &str) -> String {
    original_names(name).last().unwrap_or_default()
}

/// Whether a file or folder of this name is something that a system or an editor left behind.
pub(crate) fn is_litter(name: &str) -> bool {
    const LITTER: [&str; 6] = [
        "__MACOSX",
        "__pycache__",
        "node_modules",
        "venv",
        "Thumbs.db",
        "desktop.ini",
    ];
    (name.starts_with('.') && name != "..") || name.ends_with('~') || LITTER.contains(&name)
}
