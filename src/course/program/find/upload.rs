//! A student's files, picked out and put in order for a compiler.

use std::collections::HashSet;

use bytesize::ByteSize;
use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8};

use super::encoding::encoding_of_code;
use crate::course::file_name::without_copy_suffix;
use crate::course::program::source::{Source, is_known_code, looks_like_code};
use crate::course::submission::File;

/// What one program's files may weigh together.
const MAX_PROGRAM_BYTES: u64 = 32 << 20;
/// A larger file that is not source code is taken for a leftover.
const MAX_DATA_BYTES: u64 = 1 << 20;
/// Folders that tools fill with other people's code, `main` functions included.
const TOOL_FOLDERS: [&str; 3] = ["CMakeFiles", "site-packages", "_deps"];

/// Those of a student's files that can be part of a program.
pub(crate) fn sources(files: &[&File]) -> Result<Vec<Source>, String> {
    let is_tool_folder =
        |part: &str| TOOL_FOLDERS.contains(&part) || part.starts_with("cmake-build-");
    let environments: Vec<_> = files
        .iter()
        .filter_map(|file| file.name.strip_suffix("pyvenv.cfg"))
        .filter(|it| it.ends_with('/'))
        .collect();
    let is_own = |name: &str| {
        !name.split('/').any(is_tool_folder)
            && !environments.iter().any(|folder| name.starts_with(folder))
    };
    let (mut sources, mut total_bytes) = (Vec::new(), 0);
    for File { name, content } in files.iter().filter(|file| is_own(&file.name)) {
        match content {
            Err(why) if looks_like_code(name) => return Err(why.clone()),
            Ok(bytes) if looks_like_code(name) || bytes.len() as u64 <= MAX_DATA_BYTES => {
                total_bytes += bytes.len() as u64;
                if total_bytes > MAX_PROGRAM_BYTES {
                    return Err(format!(
                        "the program's files are larger than {}",
                        ByteSize(MAX_PROGRAM_BYTES)
                    ));
                }
                sources.push((name.clone(), bytes.clone()));
            }
            _ => {}
        }
    }
    Ok(from_one_author(sources))
}

/// Files by name and bytes, with the encoding that their code shares.
pub(crate) fn from_one_author(files: Vec<(String, Vec<u8>)>) -> Vec<Source> {
    let code: Vec<_> = files
        .iter()
        .filter(|(name, _)| is_known_code(name))
        .map(|(_, bytes)| &bytes[..])
        .collect();
    let encoding = encoding_of_code(&code);
    files
        .into_iter()
        .map(|(name, bytes)| Source {
            name,
            bytes,
            encoding,
        })
        .collect()
}

/// The files in a code page in which some `\` is the second byte of a character, for a program that doesn't build.
///
/// A lone `"表"` in Shift-JIS is as good a `"•\"` in Windows-1252. Only a compiler can tell which was meant.
pub(crate) fn with_fewer_backslashes(files: &[Source]) -> Option<Vec<Source>> {
    let guessed = || {
        files
            .iter()
            .filter(|file| file.is_code() && file.encoding != UTF_8)
    };
    let takes_one = |encoding: &'static Encoding, file: &Source| {
        let (text, _, is_malformed) = encoding.decode(&file.bytes);
        !is_malformed && text.matches('\\').count() < file.text().matches('\\').count()
    };
    let encoding = [SHIFT_JIS, GBK]
        .into_iter()
        .find(|encoding| guessed().any(|file| takes_one(encoding, file)))?;
    Some(
        files
            .iter()
            .map(|file| Source {
                encoding,
                ..file.clone()
            })
            .collect(),
    )
}

/// Both with their final `/`.
fn parent(folder: &str) -> &str {
    &folder[..folder[..folder.len() - 1].rfind('/').map_or(0, |at| at + 1)]
}

/// Drops the folders that wrap all the code, and gives renamed files their names back.
pub(crate) fn tidy(mut files: Vec<Source>) -> Vec<Source> {
    let has_code = files.iter().any(|file| looks_like_code(&file.name));
    let mut folders = files
        .iter()
        .filter(|file| !has_code || looks_like_code(&file.name))
        .map(Source::folder);
    let mut wrapper = folders.next().unwrap_or_default();
    for folder in folders {
        while !folder.starts_with(wrapper) {
            wrapper = parent(wrapper);
        }
    }
    // A Makefile, or a package's own name, may be needed from further up.
    let keeps_parent = |wrapper: &str| {
        files
            .iter()
            .any(|file| file.name == format!("{wrapper}__init__.py"))
            || (wrapper.ends_with("src/")
                && files.iter().any(|file| !file.name.starts_with(wrapper)))
    };
    if !wrapper.is_empty() && keeps_parent(wrapper) {
        wrapper = parent(wrapper);
    }
    let wrapper = wrapper.to_owned();
    files.retain_mut(|file| {
        file.name
            .strip_prefix(&wrapper)
            .map(str::to_owned)
            .map(|name| file.name = name)
            .is_some()
    });

    files.sort_by(|a, b| a.name.cmp(&b.name));
    let mut taken: HashSet<_> = files.iter().map(|file| file.name.clone()).collect();
    for file in files.iter_mut().filter(|file| file.is_code()) {
        let has_added_txt = file.name.to_ascii_lowercase().ends_with(".txt");
        let name = if has_added_txt {
            &file.name[..file.name.len() - ".txt".len()]
        } else {
            &file.name
        };
        let name = without_copy_suffix(name);
        if taken.insert(name.clone()) {
            file.name = name;
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(names: &[&str]) -> Vec<String> {
        tidy(names.iter().map(|name| Source::new(name, "")).collect())
            .into_iter()
            .map(|file| file.name)
            .collect()
    }

    #[test]
    fn wrapping_folders_go() {
        assert_eq!(
            tidied(&["hw/lab/a.c", "hw/lab/inc/a.h", "hw/report.txt"]),
            ["a.c", "inc/a.h"]
        );
        assert_eq!(tidied(&["ab/x.c", "abc/y.c"]), ["ab/x.c", "abc/y.c"]);
        assert_eq!(
            tidied(&["hw/Makefile", "hw/src/a.c"]),
            ["Makefile", "src/a.c"]
        );
    }

    #[test]
    fn code_gets_its_name_back_and_data_keeps_its_own() {
        let names = [
            "a-1.h",
            "b (2).py",
            "c.cpp.txt",
            "d-1.c",
            "d.c",
            "maze-1.txt",
        ];
        assert_eq!(
            tidied(&names),
            ["a.h", "b.py", "c.cpp", "d-1.c", "d.c", "maze-1.txt"]
        );
    }
}
