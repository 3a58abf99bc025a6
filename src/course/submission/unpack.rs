//! One student's files read into memory, through any zips and within limits.

use std::collections::HashSet;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use zip::ZipArchive;

use super::names::{is_folder_name, parts, zip_names};
use crate::course::encoding::encoding_of;
use crate::course::file_name::{has_extension, is_litter};
use crate::read::files::limited::{self, ReadError};

const MAX_FILES: usize = 5_000;
/// Zips within zips.
const MAX_DEPTH: usize = 3;
/// A student's files together may be this many times the limit on one.
const FILES_AT_LIMIT: u64 = 4;
/// The limit on one file is never below this, whatever the limit on an answer.
const MIN_FILE_BYTES: u64 = 64 << 20;

/// One of a student's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct File {
    /// Its path in the submission, with `/` and no `..`. A zip is a folder named without `.zip`.
    pub(crate) name: String,
    /// Its bytes, or why they were not read.
    pub(crate) content: Result<Vec<u8>, String>,
}

impl File {
    pub(super) fn text(&self) -> Result<String, String> {
        let bytes = self.content.as_deref().map_err(String::clone)?;
        Ok(encoding_of([bytes]).decode(bytes).0.into_owned())
    }
}

/// The files read so far. An `Err` from a method is why the whole submission can't be used.
pub(super) struct Unpacker {
    pub(super) files: Vec<File>,
    file_limit: u64,
    bytes_left: u64,
    entries_left: usize,
}

fn joined(folder: &str, name: &str) -> String {
    parts(folder)
        .chain(parts(name))
        .collect::<Vec<_>>()
        .join("/")
}

impl Unpacker {
    pub(super) fn new(max_answer: u64) -> Self {
        let file_limit = max_answer.max(MIN_FILE_BYTES);
        Self {
            files: Vec::new(),
            file_limit,
            bytes_left: file_limit.saturating_mul(FILES_AT_LIMIT),
            entries_left: MAX_FILES,
        }
    }

    /// Adds a file, or all that is below a folder but the `teachers` paths, under `name`.
    pub(super) fn add_path(
        &mut self,
        path: &Path,
        name: &str,
        teachers: &HashSet<PathBuf>,
    ) -> Result<(), String> {
        let walk = walkdir::WalkDir::new(path)
            .follow_root_links(false)
            .sort_by_file_name()
            .into_iter();
        let is_work = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !(is_litter(&entry.file_name().to_string_lossy())
                    || teachers.contains(entry.path()))
        };
        for entry in walk.filter_entry(is_work) {
            let entry = entry.map_err(|error| {
                format!(
                    "the submission can't be read: {}",
                    io::Error::from(error).kind()
                )
            })?;
            let name = joined(
                name,
                &entry
                    .path()
                    .strip_prefix(path)
                    .unwrap_or(path)
                    .to_string_lossy(),
            );
            // Here a backslash may be part of a name, but `joined` takes it for a separator.
            if parts(&name).any(|part| part == "..") {
                return Err(format!("the path {name} leads out of its folder"));
            }
            match entry.file_type() {
                kind if kind.is_dir() => {}
                kind if kind.is_file() => {
                    match std::fs::File::open(entry.path())
                        .and_then(|it| Ok((it.metadata()?.len(), it)))
                    {
                        Ok((size, file)) => self.add(name, size, file, 0)?,
                        Err(error) => self.refuse(name, &format!("can't be read: {error}"))?,
                    }
                }
                _ => self.refuse(name, "is a link or a device, not a file")?,
            }
        }
        Ok(())
    }

    /// Adds one entry of a zip under `name`.
    pub(super) fn add_entry<R: Read + Seek>(
        &mut self,
        archive: &mut ZipArchive<R>,
        index: usize,
        name: &str,
        depth: usize,
    ) -> Result<(), String> {
        let climbs = archive
            .by_index_data(index)
            .is_ok_and(|entry| entry.enclosed_name().is_none());
        if climbs || parts(name).any(|part| part == "..") {
            return Err(format!("the path {name} leads out of its archive"));
        }
        if is_folder_name(name) || parts(name).any(is_litter) {
            return Ok(());
        }
        let name = joined("", name);
        match archive.by_index(index) {
            Ok(entry) if entry.is_symlink() => self.refuse(name, "is a link, not a file"),
            Ok(entry) => self.add(name, entry.size(), entry, depth),
            Err(error) => self.refuse(name, &format!("can't be unpacked: {error}")),
        }
    }

    fn refuse(&mut self, name: String, why: &str) -> Result<(), String> {
        self.count_entry()?;
        let subject = if name.is_empty() {
            "the submission"
        } else {
            &name
        };
        self.files.push(File {
            content: Err(format!("{subject} {why}")),
            name,
        });
        Ok(())
    }

    fn count_entry(&mut self) -> Result<(), String> {
        self.entries_left = self
            .entries_left
            .checked_sub(1)
            .ok_or_else(|| format!("the submission has more than {MAX_FILES} files"))?;
        Ok(())
    }

    fn add(
        &mut self,
        name: String,
        stated_size: u64,
        source: impl Read,
        depth: usize,
    ) -> Result<(), String> {
        let mut bytes = Vec::new();
        let read = limited::read_into(&mut bytes, source, stated_size, self.file_limit);
        let total = self.file_limit.saturating_mul(FILES_AT_LIMIT);
        let too_much = || {
            format!(
                "the submission is larger than {} when unpacked",
                ByteSize(total)
            )
        };
        self.bytes_left = self
            .bytes_left
            .checked_sub(bytes.len() as u64)
            .ok_or_else(too_much)?;
        match read {
            Err(ReadError::Io(error)) => return self.refuse(name, &format!("is damaged: {error}")),
            Err(ReadError::TooLarge) => {
                return self.refuse(
                    name,
                    &format!("is larger than {}", ByteSize(self.file_limit)),
                );
            }
            Ok(()) => {}
        }
        self.count_entry()?;
        if has_extension(&name, "zip") {
            return self.add_zip(&name, bytes, depth + 1);
        }
        self.files.push(File {
            name,
            content: Ok(bytes),
        });
        Ok(())
    }

    fn add_zip(&mut self, name: &str, bytes: Vec<u8>, depth: usize) -> Result<(), String> {
        if depth > MAX_DEPTH {
            return Err(format!("{name} lies inside {MAX_DEPTH} other zips"));
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| format!("{name} is a broken zip, perhaps cut short"))?;
        if archive.has_duplicate_names() {
            return Err(format!("{name} holds two files of the same name"));
        }
        let folder = &name[..name.len() - ".zip".len()];
        let mut names = zip_names(&mut archive).into_iter().enumerate();
        names.try_for_each(|(index, name)| {
            self.add_entry(&mut archive, index, &format!("{folder}/{name}"), depth)
        })
    }
}
