//! Whose an entry of a download is, going by the names that course sites give.

use std::sync::LazyLock;

use regex::Regex;

use crate::course::answer::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Canvas,
    Moodle,
    Blackboard,
}

/// A file or folder at the top of a download.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Owned<'a> {
    pub(super) student: &'a str,
    /// The course site's number for the student.
    pub(super) id: Option<&'a str>,
    pub(super) late: bool,
    pub(super) site: Option<Site>,
    /// The name that the student gave the file; empty for a folder, or for a receipt that the site added.
    pub(super) file: &'a str,
}

/// Each has the groups `student` and `file`, and perhaps `id` and `late`.
const NAMINGS: [(Site, &str); 5] = [
    (Site::Moodle, r"^(?<student>.*?)_(?<id>[0-9]+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$"),
    (Site::Blackboard, r"^.*_(?<student>[^_]+)_attempt_[0-9]{4}(?:-[0-9]{2}){5}(?:\.txt|_(?<file>.+))$"),
    (Site::Canvas, r"^(?<late>LATE_)?(?<student>anon_[0-9A-Za-z]+)(?:_LATE)?_(?:[0-9]+_)?(?<file>.+)$"),
    // A name may end in a small number, as a group's does.
    (
        Site::Canvas,
        r"^(?<student>.*?)(?<late>_LATE|_late)?_(?<id>[0-9]{3,})_(?:[0-9]+_(?<file>.+)|(?<typed>(?:text|link)\.html))$",
    ),
    (
        Site::Canvas,
        r"^(?<student>.*?)(?<late>_LATE|_late)?_(?<id>[0-9]+)_(?:[0-9]+_(?<file>.+)|(?<typed>(?:text|link)\.html))$",
    ),
];

/// The site whose naming fits most of these names, each with whether it is a folder's.
///
/// One download comes from one site. A student chooses the end of a file's name, and could otherwise
/// make it read as a classmate's in another site's naming.
pub(super) fn site_of<'a>(names: impl Iterator<Item = (&'a str, bool)> + Clone) -> Option<Site> {
    let fitting =
        |site| names.clone().filter(|&(name, is_folder)| owner(name, is_folder, Some(site)).site.is_some()).count();
    // Of equals the last wins, and Canvas's naming is the easiest to fit by chance.
    let counts = [Site::Canvas, Site::Blackboard, Site::Moodle].map(|site| (fitting(site), site));
    counts.into_iter().max_by_key(|&(count, _)| count).filter(|&(count, _)| count > 0).map(|(_, site)| site)
}

pub(super) fn owner(name: &str, is_folder: bool, site: Option<Site>) -> Owned<'_> {
    static PATTERNS: LazyLock<[(Site, Regex); 5]> =
        LazyLock::new(|| NAMINGS.map(|(site, source)| (site, pattern(source))));
    let site = site.filter(|&site| name.contains('_') && (!is_folder || site == Site::Moodle));
    let captures = |site| PATTERNS.iter().filter(|(own, _)| *own == site).find_map(|(_, naming)| naming.captures(name));
    if let Some((site, parts)) = site.and_then(|site| Some((site, captures(site)?))) {
        let part = |group| parts.name(group).map(|found| found.as_str());
        let file = part("file").or(part("typed")).unwrap_or_default();
        let student = part("student").filter(|student| !student.is_empty()).or(part("id")).unwrap_or(name);
        return Owned { student, id: part("id"), late: part("late").is_some(), site: Some(site), file };
    }
    let (student, file) = if is_folder { (name, "") } else { (stem(name), name) };
    Owned { student, id: None, late: false, site: None, file }
}

/// A file's name without its folders and extension.
pub(super) fn stem(name: &str) -> &str {
    let name = name.rsplit('/').next().unwrap_or(name);
    &name[..name.len() - extension(name).map_or(0, |extension| extension.len() + 1)]
}

pub(super) fn extension(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_extension =
        extension.len() <= 5 && !extension.contains('/') && extension.contains(|c: char| c.is_ascii_alphabetic());
    (is_extension && !stem.is_empty()).then_some(extension)
}

/// Whether the file's extension is one of these, which are separated by spaces.
pub(super) fn has_extension(name: &str, extensions: &str) -> bool {
    extension(name).is_some_and(|own| extensions.split(' ').any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether a file or folder of this name is something that a system or an editor left behind.
pub(super) fn is_litter(name: &str) -> bool {
    const LITTER: [&str; 6] = ["__MACOSX", "__pycache__", "node_modules", "venv", "Thumbs.db", "desktop.ini"];
    (name.starts_with('.') && name != "..") || name.ends_with('~') || LITTER.contains(&name)
}
