//! Telling the files in a folder that are plainly not mazes from those that may be.

use std::path::Path;

use super::folder_settings::SETTINGS_FILE;
use crate::read::forms::may_hold_an_array;
use crate::read::text::{line_kinds, split_lines};
use crate::read::toml_maze::has_maze_keys;

const OTHER_NAMES: [&str; 5] = [
    SETTINGS_FILE,
    "assignment.toml",
    "cmakelists.txt",
    "requirements.txt",
    "thumbs.db",
];
const OTHER_STEMS: &str = "readme license licence copying changelog makefile dockerfile";
const OTHER_EXTENSIONS: &str = "\
    md markdown rst tex html htm css xml yaml yml ini cfg lock log bak swp pdf doc docx odt rtf ppt pptx xls xlsx ods \
    jpg jpeg svg webp ico tif tiff pbm pgm ppm mp3 mp4 wav zip gz tgz bz2 xz zst tar 7z rar \
    c h cc cpp cxx hpp cs java kt scala py ipynb rs go js ts rb pl php hs swift lua r m sh bat ps1 \
    o a so dll exe class jar pyc";

/// Whether a name shows that its file is something else, such as `README.txt`, `solver.py` or `maze.txt~`.
pub(super) fn is_other_name(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    OTHER_NAMES.contains(&name.as_str())
        || name.ends_with('~')
        || name.starts_with("~$")
        || is_in(OTHER_STEMS, stem)
        || (extension != "txt" && is_in(OTHER_EXTENSIONS, extension))
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|extension| own.eq_ignore_ascii_case(extension))
    })
}

pub(super) fn is_image_name(path: &Path) -> bool {
    has_extension(path, &["png", "bmp", "gif"])
}

/// Whether a file that could not be read as a maze was plainly never meant as one.
pub(super) fn is_other_content(path: &Path, text: &str) -> bool {
    let is_toml = has_extension(path, &["toml"]);
    // The answers that go with a judge's mazes may look like anything.
    if has_extension(path, &["out", "ans"]) {
        return true;
    }
    // Zero bytes alone may be a maze in UTF-16, and a `.maz` is a broken maze rather than something else.
    let is_binary = !has_extension(path, &["maz"])
        && text.contains('\0')
        && text.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\0');
    let is_other_toml = || {
        let is_tables = |document: toml::Table| {
            document.values().any(toml::Value::is_table) && !document.contains_key("expect")
        };
        !has_maze_keys(text) && text.parse().is_ok_and(is_tables)
    };
    let is_prose = || {
        !may_hold_an_array(text)
            && line_kinds::is_prose(&split_lines(text).take(100_000).collect::<Vec<_>>())
    };
    is_binary || if is_toml { is_other_toml() } else { is_prose() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_files_are_known_by_name_or_content() {
        assert!(
            ["README.txt", "solver.PY", "maze.txt~"]
                .iter()
                .all(|name| is_other_name(name.as_ref()))
        );
        assert!(
            !["maze.txt", "1.in", "maze"]
                .iter()
                .any(|name| is_other_name(name.as_ref()))
        );
        assert!(
            is_other_content("a.txt".as_ref(), "Hand in by Friday.")
                && is_other_content("a.toml".as_ref(), "[package]\nname = 'a'")
        );
        assert!(
            !is_other_content("a.txt".as_ref(), "S?E\n###")
                && !is_other_content("a.toml".as_ref(), "gird = 'S.E'")
        );
    }
}
