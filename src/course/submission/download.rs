//! What lies at the top of a download, which is a folder or a zip.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use super::names::{folder_names, is_folder_name, parts, zip_names};
use super::unpack::{File, Unpacker};
use crate::course::file_name::{has_extension, is_litter};
use crate::diagnostic::Diagnostic;

/// Gradescope's list of submissions holds the output of every attempt.
const MAX_SITE_FILE_BYTES: u64 = 512 << 20;

#[derive(Clone, Debug)]
enum Location {
    Disk(PathBuf),
    /// Entries of the zip by index, each with its path below the top: empty for a file at the top.
    Zip(Vec<(usize, String)>),
}

/// A file or folder at the top of a download.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) is_folder: bool,
    location: Location,
}

impl Entry {
    /// The names that a file called `name`, or the files in a folder, have in a submission.
    pub(super) fn file_names(&self, name: Option<&str>) -> Vec<String> {
        let names: Vec<String> = match &self.location {
            _ if !self.is_folder => name.into_iter().map(str::to_owned).collect(),
            Location::Zip(files) => files.iter().map(|(_, below)| below.clone()).collect(),
            Location::Disk(folder) => {
                let found = walkdir::WalkDir::new(folder)
                    .sort_by_file_name()
                    .into_iter()
                    .flatten();
                let files = found.filter(|found| found.file_type().is_file());
                files
                    .filter_map(|file| {
                        Some(
                            file.path()
                                .strip_prefix(folder)
                                .ok()?
                                .to_string_lossy()
                                .into_owned(),
                        )
                    })
                    .collect()
            }
        };
        names
            .into_iter()
            .filter(|name| !is_folder_name(name) && !parts(name).any(is_litter))
            .collect()
    }

    /// Its real path, unless it lies in a zip.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.location {
            Location::Disk(path) => Some(path),
            Location::Zip(_) => None,
        }
    }
}

pub(crate) struct Download {
    pub(crate) path: PathBuf,
    pub(crate) entries: Vec<Entry>,
    /// Names that can be no student's.
    pub(crate) strays: Vec<String>,
    /// The real paths of the teacher's files and folders, which are in nobody's submission.
    teachers: HashSet<PathBuf>,
    archive: Option<Mutex<ZipArchive<BufReader<fs::File>>>>,
}

impl Download {
    /// Lists a class's folder or zip. `is_from_site` says whether a course site gave an entry its name.
    pub(crate) fn open(
        path: &Path,
        teachers: HashSet<PathBuf>,
        is_from_site: impl Fn(&Entry) -> bool,
    ) -> Result<Self, Diagnostic> {
        let mut download = Self::empty(path, teachers);
        let cant_read = |error| Diagnostic::io("read", path, &error);
        let metadata = fs::metadata(path).map_err(cant_read)?;
        download.entries = match metadata.is_dir() {
            true => fs::canonicalize(path)
                .and_then(|real| download.list_folder(&real))
                .map_err(cant_read)?,
            false => download.list_zip(&metadata)?,
        };
        let mut is_outermost = true;
        while let [lone] = &download.entries[..]
            && lone.is_folder
            && !is_from_site(lone)
        {
            let inner = match &lone.location {
                Location::Disk(folder) => download.list_folder(folder).map_err(cant_read)?,
                Location::Zip(files) => top_entries(files.iter().cloned()),
            };
            // Whoever zips a class zips its folder. A student's own folder has files in it.
            let is_zipped_class = is_outermost
                && download.archive.is_some()
                && (path.file_stem().is_some_and(|stem| *stem == *lone.name)
                    || inner
                        .iter()
                        .any(|entry| entry.is_folder || has_extension(&entry.name, "zip")));
            if !(is_zipped_class
                || lone.name.to_lowercase().contains("submissions")
                || inner.iter().any(&is_from_site))
            {
                break;
            }
            (download.entries, is_outermost) = (inner, false);
        }
        Ok(download)
    }

    /// A download whose only entry is this file or folder.
    pub(crate) fn single(path: &Path, teachers: HashSet<PathBuf>) -> Result<Self, Diagnostic> {
        let real = fs::canonicalize(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        let name = real
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let entry = Entry {
            name,
            is_folder: real.is_dir(),
            location: Location::Disk(real),
        };
        Ok(Self {
            entries: vec![entry],
            ..Self::empty(path, teachers)
        })
    }

    fn empty(path: &Path, teachers: HashSet<PathBuf>) -> Self {
        Self {
            path: path.to_owned(),
            entries: Vec::new(),
            strays: Vec::new(),
            teachers,
            archive: None,
        }
    }

    /// Adds a file under `name`, or what a folder holds below it.
    pub(super) fn unpack(
        &self,
        entry: &Entry,
        name: &str,
        unpacker: &mut Unpacker,
    ) -> Result<(), String> {
        match (&entry.location, &self.archive) {
            (Location::Disk(path), _) => unpacker.add_path(path, name, &self.teachers),
            (Location::Zip(files), Some(archive)) => files.iter().try_for_each(|(index, below)| {
                let name = [name, below]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join("/");
                unpacker.add_entry(
                    &mut archive.lock().unwrap_or_else(PoisonError::into_inner),
                    *index,
                    &name,
                    0,
                )
            }),
            (Location::Zip(_), None) => {
                unreachable!("such entries are listed only from an archive")
            }
        }
    }

    /// The text of a file that the course site added, or why it can't be read.
    pub(crate) fn read_text(&self, entry: &Entry) -> Result<String, String> {
        let mut unpacker = Unpacker::new(MAX_SITE_FILE_BYTES);
        self.unpack(entry, &entry.name, &mut unpacker)?;
        unpacker.files.first().map_or(Ok(String::new()), File::text)
    }

    fn list_folder(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let found = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        let names = folder_names(
            &found
                .iter()
                .map(fs::DirEntry::file_name)
                .collect::<Vec<_>>(),
        );
        let mut entries = Vec::new();
        for (found, name) in found.iter().zip(names) {
            if !is_litter(&name) && !self.is_teachers(&found.path()) {
                entries.push(Entry {
                    name,
                    is_folder: found.file_type()?.is_dir(),
                    location: Location::Disk(found.path()),
                });
            }
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Whether this is one of the teacher's paths, or a folder that is there only to hold some.
    fn is_teachers(&self, path: &Path) -> bool {
        let holds_no_other = || {
            let mut inner = fs::read_dir(path).into_iter().flatten().flatten();
            inner.all(|found| {
                is_litter(&found.file_name().to_string_lossy()) || self.is_teachers(&found.path())
            })
        };
        self.teachers.contains(path)
            || (self.teachers.iter().any(|own| own.starts_with(path)) && holds_no_other())
    }

    fn list_zip(&mut self, metadata: &fs::Metadata) -> Result<Vec<Entry>, Diagnostic> {
        let path = &self.path;
        let unusable = |cause: String| {
            Diagnostic::new(cause, "download it again, or unpack it and name the folder")
                .in_file(path)
        };
        if !metadata.is_file() {
            return Err(unusable("this is neither a folder nor a zip".to_owned()));
        }
        let file = fs::File::open(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| {
            unusable(format!(
                "this is neither a folder nor a whole zip ({error})"
            ))
        })?;
        if archive.has_duplicate_names() {
            return Err(unusable(
                "the zip holds two files of the same name".to_owned(),
            ));
        }
        let leads_out =
            |(_, name): &(usize, String)| name.starts_with('/') || parts(name).next() == Some("..");
        let (outside, inside): (Vec<_>, Vec<_>) = zip_names(&mut archive)
            .into_iter()
            .enumerate()
            .partition(leads_out);
        self.strays
            .extend(outside.into_iter().map(|(_, name)| name));
        self.archive = Some(Mutex::new(archive));
        Ok(top_entries(inside))
    }
}

/// Gathers a zip's entries by the first part of their names.
fn top_entries(files: impl IntoIterator<Item = (usize, String)>) -> Vec<Entry> {
    let mut tops: BTreeMap<(String, bool), Vec<(usize, String)>> = BTreeMap::new();
    for (index, name) in files {
        let mut parts = parts(&name);
        let Some(top) = parts.next().filter(|top| !is_litter(top)) else {
            continue;
        };
        let mut below = parts.collect::<Vec<_>>().join("/");
        if is_folder_name(&name) {
            below.push('/');
        }
        tops.entry((top.to_owned(), !below.is_empty()))
            .or_default()
            .push((index, below));
    }
    tops.into_iter()
        .map(|((name, is_folder), files)| Entry {
            name,
            is_folder,
            location: Location::Zip(files),
        })
        .collect()
}
