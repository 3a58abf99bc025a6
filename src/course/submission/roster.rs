//! The students of a download: a folder or a zip with a folder, a file or a zip for each.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use zip::ZipArchive;

use super::naming::{Site, has_extension, is_litter, owner, site_of, stem};
use super::unpack::{File, Unpacker, entry_name, parts};
use crate::diagnostic::Diagnostic;

/// Where some of a student's files are.
#[derive(Clone, Debug)]
enum Source {
    Path(PathBuf),
    /// An entry of the download, by index.
    Entry(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Student {
    /// Different from every other student's.
    pub(crate) name: String,
    /// The course site's number for the student.
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    /// Each with the name that it has in the submission.
    sources: Vec<(String, Source)>,
}

impl Student {
    /// Whether the submission is one file that may be a single answer.
    pub(crate) fn is_one_file(&self) -> bool {
        let is_whole = |name: &str| has_extension(name, "zip") || crate::course::program::looks_like_code(name);
        matches!(&self.sources[..], [(name, _)] if stem(name) == self.name && !is_whole(name))
    }
}

/// A file or folder of the download.
struct Listed {
    parts: Vec<String>,
    /// Whether the first part is a folder.
    in_folder: bool,
    source: Source,
}

pub(crate) struct Roster {
    /// In natural order of name.
    pub(crate) students: Vec<Student>,
    pub(crate) site: Option<Site>,
    /// Names in the download that are no student's.
    pub(crate) strays: Vec<String>,
    archive: Option<Mutex<ZipArchive<BufReader<fs::File>>>>,
}

impl Roster {
    /// Lists the students. `own_paths` are the teacher's, such as the output folder, and are never one.
    pub(crate) fn open(path: &Path, own_paths: &[&Path]) -> Result<Self, Diagnostic> {
        let mut roster = Self { students: Vec::new(), site: None, strays: Vec::new(), archive: None };
        let listed = if metadata(path)?.is_dir() { list_folder(path, own_paths)? } else { roster.list_zip(path)? };
        roster.enrol(listed);
        if roster.students.is_empty() {
            let remedy = "name a folder or a zip that has a folder, a file or a zip for each student";
            return Err(Diagnostic::new("there are no submissions here", remedy).in_file(path));
        }
        Ok(roster)
    }

    /// A class of one, whose submission is this file or folder.
    pub(crate) fn single(path: &Path) -> Result<Self, Diagnostic> {
        let real = fs::canonicalize(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let sources = vec![(if real.is_dir() { String::new() } else { name.clone() }, Source::Path(real))];
        let students = vec![Student { name: stem(&name).to_owned(), id: None, late: false, sources }];
        Ok(Self { students, site: None, strays: Vec::new(), archive: None })
    }

    /// A student's files, or why the submission as a whole can't be used.
    pub(crate) fn files(&self, student: &Student, max_answer: u64) -> Result<Vec<File>, String> {
        let mut unpacker = Unpacker::new(max_answer);
        for (name, source) in &student.sources {
            match (source, &self.archive) {
                (Source::Path(path), _) => unpacker.add_path(path, name)?,
                (Source::Entry(index), Some(archive)) => {
                    unpacker.add_entry(&mut archive.lock().unwrap_or_else(PoisonError::into_inner), *index, name, 0)?;
                }
                (Source::Entry(_), None) => unreachable!("entries are listed only from an archive"),
            }
        }
        Ok(unpacker.files)
    }

    fn list_zip(&mut self, path: &Path) -> Result<Vec<Listed>, Diagnostic> {
        let unusable =
            |cause: String| Diagnostic::new(cause, "download it again, or unpack it and name the folder").in_file(path);
        if !metadata(path)?.is_file() {
            return Err(unusable("this is neither a folder nor a zip".to_owned()));
        }
        let file = fs::File::open(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        let archive = ZipArchive::new(BufReader::new(file))
            .map_err(|error| unusable(format!("this is neither a folder nor a whole zip ({error})")))?;
        if archive.has_duplicate_names() {
            return Err(unusable("the zip holds two files of the same name".to_owned()));
        }
        let mut listed = Vec::new();
        for index in 0..archive.len() {
            let name = entry_name(&archive, index);
            let parts: Vec<String> = parts(&name).map(str::to_owned).collect();
            match parts.first() {
                Some(top) if top == ".." || name.starts_with('/') => self.strays.push(name),
                Some(top) if !is_litter(top) => {
                    listed.push(Listed {
                        in_folder: parts.len() > 1 || name.ends_with(['/', '\\']),
                        parts,
                        source: Source::Entry(index),
                    });
                }
                _ => {}
            }
        }
        self.archive = Some(Mutex::new(archive));
        Ok(without_wrapper(listed, &path.file_stem().unwrap_or_default().to_string_lossy()))
    }

    fn enrol(&mut self, listed: Vec<Listed>) {
        self.site = site_of(listed.iter().map(|entry| (entry.parts[0].as_str(), entry.in_folder)));
        let mut owners: Vec<_> =
            listed.iter().map(|entry| owner(&entry.parts[0], entry.in_folder, self.site)).collect();
        // A number that several names share, such as a year, is no student's number.
        let names_by_id: HashMap<&str, &str> =
            owners.iter().filter_map(|owned| Some((owned.id?, owned.student))).collect();
        let shared: hashbrown::HashSet<&str> =
            owners.iter().filter_map(|owned| owned.id.filter(|id| names_by_id[id] != owned.student)).collect();
        owners.iter_mut().for_each(|owned| owned.id = owned.id.filter(|id| !shared.contains(id)));
        let mut known = HashMap::new();
        for (entry, owned) in listed.iter().zip(&owners) {
            let is_teachers =
                has_extension(owned.file, "csv xlsx toml") || stem(owned.file).eq_ignore_ascii_case("readme");
            if owned.site.is_none() && is_teachers {
                self.strays.push(entry.parts.join("/"));
                continue;
            }
            let index = *known.entry(owned.id.ok_or(owned.student)).or_insert(self.students.len());
            if index == self.students.len() {
                let id = owned.id.map(str::to_owned);
                self.students.push(Student { name: owned.student.to_owned(), id, late: false, sources: Vec::new() });
            }
            self.students[index].late |= owned.late;
            if entry.in_folder || !owned.file.is_empty() {
                let below = [owned.file].into_iter().chain(entry.parts[1..].iter().map(String::as_str));
                self.students[index].sources.push((below.collect::<Vec<_>>().join("/"), entry.source.clone()));
            }
        }
        let mut bearers: HashMap<String, usize> = HashMap::new();
        for student in &self.students {
            *bearers.entry_ref(&student.name).or_default() += 1;
        }
        for student in &mut self.students {
            if let Some(id) = student.id.as_ref().filter(|_| bearers[&student.name] > 1) {
                student.name += &format!(" ({id})");
            }
        }
        self.students.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    }
}

fn metadata(path: &Path) -> Result<fs::Metadata, Diagnostic> {
    fs::metadata(path).map_err(|error| Diagnostic::io("read", path, &error))
}

/// Whether a lone folder of this name holds the class, as against being its only student.
fn names_a_class(folder: &str) -> bool {
    folder.to_lowercase().contains("submissions")
}

fn list_folder(folder: &Path, own_paths: &[&Path]) -> Result<Vec<Listed>, Diagnostic> {
    let own_paths: Vec<PathBuf> = own_paths.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    let list = || -> std::io::Result<Vec<Listed>> {
        let mut listed = Vec::new();
        for entry in fs::read_dir(fs::canonicalize(folder)?)? {
            let entry = entry?;
            let name = match entry.file_name().into_string() {
                Ok(name) => name,
                // Names that are not UTF-8 must stay different from each other.
                Err(name) => name.as_encoded_bytes().escape_ascii().to_string().replace('\\', "%"),
            };
            if !is_litter(&name) && !own_paths.contains(&entry.path()) {
                listed.push(Listed {
                    parts: vec![name],
                    in_folder: entry.file_type()?.is_dir(),
                    source: Source::Path(entry.path()),
                });
            }
        }
        Ok(listed)
    };
    let mut listed = list().map_err(|error| Diagnostic::io("read", folder, &error))?;
    listed.sort_by(|a, b| a.parts.cmp(&b.parts));
    match &listed[..] {
        [Listed { parts, in_folder: true, source: Source::Path(inner) }] if names_a_class(&parts[0]) => {
            list_folder(inner, &[])
        }
        _ => Ok(listed),
    }
}

/// The entries of a zip without the folder that they all lie in, if that is the class's.
fn without_wrapper(listed: Vec<Listed>, zip_name: &str) -> Vec<Listed> {
    let Some(top) = listed.first().map(|entry| entry.parts[0].clone()) else { return listed };
    let is_lone_folder = listed.iter().all(|entry| entry.in_folder && entry.parts[0] == top)
        && site_of([(top.as_str(), true)].into_iter()).is_none();
    let inner = |entry: &Listed| {
        let is_folder = entry.parts.len() > 2;
        let name = entry.parts.get(1).filter(|name| !is_litter(name))?;
        Some(is_folder || has_extension(name, "zip") || site_of([(name.as_str(), false)].into_iter()).is_some())
    };
    if !is_lone_folder || !(top == zip_name || names_a_class(&top) || listed.iter().filter_map(inner).any(|it| it)) {
        return listed;
    }
    // A folder's own entry can't be told from a file's any more, and what it holds speaks for it.
    let folders: hashbrown::HashSet<String> =
        listed.iter().filter(|it| it.parts.len() > 2).map(|it| it.parts[1].clone()).collect();
    let unwrapped = |mut entry: Listed| {
        entry.parts.remove(0);
        let in_folder = folders.contains(entry.parts.first().filter(|name| !is_litter(name))?);
        Some(Listed { in_folder, ..entry })
    };
    listed.into_iter().filter_map(unwrapped).collect()
}
