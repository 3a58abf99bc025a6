//! The names that mazes go by in reports.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Component, Path};

/// `maze2` before `maze10`.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a, b).then_with(|| a.cmp(b))
}

/// The last `depth` parts of a path, joined by `/`.
pub(super) fn last_parts(path: &Path, depth: usize) -> String {
    let parts = path.components().rev().filter_map(|part| {
        if let Component::Normal(part) = part {
            Some(part)
        } else {
            None
        }
    });
    let mut parts: Vec<&OsStr> = parts.take(depth).collect();
    let mut name = String::new();
    while let Some(part) = parts.pop() {
        // Escaping the bytes that are not UTF-8 keeps different files' names different.
        for chunk in part.as_encoded_bytes().utf8_chunks() {
            name.push_str(chunk.valid());
            for byte in chunk.invalid() {
                let _ = write!(name, "%{byte:02X}");
            }
        }
        name.extend((!parts.is_empty()).then_some('/'));
    }
    name
}

/// Lengthens shared names by a folder at a time. `paths` are absolute, and all different.
pub(super) fn tell_apart(names: &mut [&mut String], paths: &[&Path]) {
    loop {
        let mut users: HashMap<&str, Vec<usize>> = HashMap::new();
        for (file, name) in names.iter().enumerate() {
            users.entry(name).or_default().push(file);
        }
        let shared: Vec<Vec<usize>> = users
            .into_values()
            .filter(|files| files.len() > 1)
            .collect();
        if shared.is_empty() {
            return;
        }
        for files in shared {
            let whole = |file: usize| last_parts(paths[file], usize::MAX);
            // An escaped byte may spell another file's very name, and then no folder helps.
            let are_alike = files.iter().all(|&file| whole(file) == whole(files[0]));
            for (place, &file) in files.iter().enumerate() {
                if !are_alike {
                    *names[file] = last_parts(paths[file], names[file].split('/').count() + 1);
                } else if place > 0 {
                    let _ = write!(names[file], " ({})", place + 1);
                }
            }
        }
    }
}
