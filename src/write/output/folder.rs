//! An output folder that changes from one whole result to the next.
//!
//! Files are written under `.mazekit/staging` and [swapped](super::swap) into place at the end, so a
//! run that dies leaves a whole result. A [manifest](crate::manifest) says which files are mazekit's.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use rayon::prelude::*;
use twox_hash::XxHash3_64;
use walkdir::WalkDir;

use super::guard::{InputFiles, changed, conflict, not_ours};
use super::swap::{self, Swap};
use crate::diagnostic::{Diagnostic, option};
use crate::manifest::{self, Entry, STATE_FOLDER};

pub(crate) struct OutputFolder {
    root: PathBuf,
    staging: PathBuf,
    manifest: PathBuf,
    inputs: InputFiles,
    force: bool,
    /// What the last run wrote, and when each of those files that are left was last changed.
    old: Vec<Entry>,
    old_times: HashMap<String, SystemTime>,
    new: Mutex<Vec<Entry>>,
    /// Folders that this run made, innermost first; they go again unless it commits.
    made: Vec<PathBuf>,
    _lock: File,
}

impl OutputFolder {
    /// Claims `root` for `command`, and checks that the `planned` files can go there.
    ///
    /// None of the `inputs` is ever replaced or removed, whatever `force` says: that is an error.
    pub(crate) fn open<'a>(
        root: &Path,
        command: &str,
        planned: impl IntoIterator<Item = &'a str>,
        inputs: InputFiles,
        force: bool,
    ) -> Result<Self, Diagnostic> {
        let state = root.join(STATE_FOLDER);
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = state.ancestors().take_while(is_missing).map(Path::to_owned).collect();
        let cant_write = |error| Diagnostic::io("write to", root, &error);
        fs::create_dir_all(&state).map_err(cant_write)?;
        let lock = File::options().append(true).create(true).open(state.join("lock")).map_err(cant_write)?;
        // A file system without locks is still a fine place for one run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let remedy = format!("wait for it, or choose another {}", option("out"));
            return Err(conflict(root, "another mazekit is writing here", remedy));
        }
        // What a killed run left is about to be cleared.
        for left in swap::work_folders(root).into_iter().flat_map(WalkDir::new).flatten() {
            inputs.check(left.path())?;
        }
        let mut folder = Self {
            root: root.to_owned(),
            staging: swap::staging(root),
            manifest: manifest::path(root, command),
            inputs,
            force,
            old: Vec::new(),
            old_times: HashMap::new(),
            new: Mutex::default(),
            made,
            _lock: lock,
        };
        swap::recover(root).and_then(|()| fs::create_dir(&folder.staging)).map_err(cant_write)?;
        folder.old = manifest::read(&folder.manifest)?;
        folder.old.sort_unstable();
        if !folder.old.is_empty() {
            folder.inputs.look_up();
        }
        folder.inputs.check(&folder.manifest)?;
        let files: Vec<&[Entry]> = folder.old.chunk_by(|a, b| a.name == b.name).collect();
        let times: Vec<_> = files.into_par_iter().map(|versions| folder.verify(versions)).collect();
        folder.old_times = times.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        folder.check_room_for(planned)?;
        Ok(folder)
    }

    /// Checks that an old file is one of the versions that mazekit wrote, and notes its time.
    fn verify(&self, versions: &[Entry]) -> Result<Option<(String, SystemTime)>, Diagnostic> {
        let path = self.root.join(&versions[0].name);
        let fail = |error| Diagnostic::io("read", &path, &error);
        let metadata = match path.symlink_metadata() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            metadata => metadata.map_err(fail)?,
        };
        if metadata.is_symlink() { self.inputs.check(&path) } else { self.inputs.check_found(&path, &metadata) }?;
        if !self.force {
            let mut checksum = Checksum(XxHash3_64::new());
            if metadata.is_file() {
                let mut file = io::BufReader::with_capacity(
                    metadata.len().min(1 << 17) as usize + 1,
                    File::open(&path).map_err(fail)?,
                );
                io::copy(&mut file, &mut checksum).map_err(fail)?;
            }
            if !metadata.is_file() || versions.iter().all(|entry| entry.checksum != checksum.0.finish()) {
                return Err(changed(&path));
            }
        }
        if metadata.is_dir() {
            // What is in it is the user's.
            return Ok(None);
        }
        Ok(Some((versions[0].name.clone(), metadata.modified().map_err(fail)?)))
    }

    fn check_room_for<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<(), Diagnostic> {
        let mut folders_exist: HashMap<&str, bool> = HashMap::new();
        for name in names.into_iter().filter(|name| !self.old_times.contains_key(*name)) {
            if let Some((top, _)) = name.split_once('/')
                && !*folders_exist.entry(top).or_insert_with(|| self.root.join(top).symlink_metadata().is_ok())
            {
                continue;
            }
            let path = self.root.join(name);
            let is_old = |part: &Path| part.to_str().is_some_and(|part| self.old_times.contains_key(part));
            self.inputs.check(&path)?;
            match path.symlink_metadata() {
                Ok(found) if found.is_dir() && self.old_times.keys().any(|old| Path::new(old).starts_with(name)) => {}
                Ok(found) if found.is_dir() => return Err(folder_in_the_way(&path)),
                Ok(_) if !self.force => return Err(not_ours(&path)),
                Err(error) if error.kind() != ErrorKind::NotFound && !Path::new(name).ancestors().any(is_old) => {
                    return Err(Diagnostic::io("write", &path, &error));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Starts a file. `name` is its path below the folder, with `/`.
    pub(crate) fn create(&self, name: &str) -> Staged<'_> {
        Staged { folder: self, name: name.to_owned(), file: None, is_begun: false, checksum: XxHash3_64::new() }
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        let mut file = self.create(name);
        file.write_all(bytes.as_ref()).map_err(|error| file.error(&error))?;
        file.finish()
    }

    /// Replaces the last run's files with the finished ones.
    pub(crate) fn commit(mut self) -> Result<(), Diagnostic> {
        let new = std::mem::take(self.new.get_mut().expect("no writer panicked"));
        self.check_room_for(new.iter().map(|entry| entry.name.as_str()))?;
        let is_changed = |(name, time): &(&String, &SystemTime)| {
            self.root.join(name).symlink_metadata().and_then(|now| now.modified()).is_ok_and(|now| now != **time)
        };
        if let Some((name, _)) = self.old_times.par_iter().find_any(|old| !self.force && is_changed(old)) {
            return Err(changed(&self.root.join(name)));
        }
        let cant_write = |error| Diagnostic::io("write to", &self.root, &error);
        let old_names = self.old_times.keys().map(String::as_str).collect();
        let new_names = new.iter().map(|entry| entry.name.as_str()).collect();
        let swap = Swap::new(&self.root, old_names, new_names).map_err(cant_write)?;
        if let Some(name) = swap.blocked_file() {
            return Err(folder_in_the_way(&self.root.join(name)));
        }
        // Until the swap is over, a file may be either run's.
        manifest::write(&self.manifest, self.old.iter().chain(&new)).map_err(cant_write)?;
        swap.run().map_err(cant_write)?;
        if !self.old.is_empty() {
            manifest::write(&self.manifest, &new).map_err(cant_write)?;
        }
        self.made.clear();
        Ok(())
    }
}

impl Drop for OutputFolder {
    fn drop(&mut self) {
        // Whatever is left behind is hidden, and the next run clears it.
        let _ = swap::recover(&self.root);
        if let Some(state) = self.made.first() {
            let _ = fs::remove_file(state.join("lock"));
            let _ = self.made.iter().try_for_each(fs::remove_dir);
        }
    }
}

fn folder_in_the_way(path: &Path) -> Diagnostic {
    conflict(path, "a folder is in the way", format!("move it, or choose another {}", option("out")))
}

struct Checksum(XxHash3_64);

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An unbuffered file that joins the output only if it is finished.
pub(crate) struct Staged<'a> {
    folder: &'a OutputFolder,
    name: String,
    file: Option<File>,
    is_begun: bool,
    checksum: XxHash3_64,
}

impl Staged<'_> {
    /// Closes the file until the next write, so that any number can wait at once.
    pub(crate) fn close_for_now(&mut self) {
        self.file = None;
    }

    pub(crate) fn error(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::io("write", &self.folder.root.join(&self.name), error)
    }

    pub(crate) fn finish(mut self) -> Result<(), Diagnostic> {
        if !self.is_begun {
            self.open().map(drop).map_err(|error| self.error(&error))?;
        }
        let entry = Entry { name: std::mem::take(&mut self.name), checksum: self.checksum.finish() };
        self.folder.new.lock().expect("no writer panicked").push(entry);
        self.is_begun = false;
        Ok(())
    }

    fn open(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None if !manifest::stays_inside(&self.name) => return Err(ErrorKind::InvalidFilename.into()),
            None => {
                let path = self.folder.staging.join(&self.name);
                let open = || File::options().append(true).create_new(!self.is_begun).open(&path);
                // Making folders only when one is missing keeps the usual case to one system call.
                open().or_else(|error| match path.parent() {
                    // If the staging folder is gone, so are the files that were finished before.
                    Some(parent) if error.kind() == ErrorKind::NotFound && self.folder.staging.is_dir() => {
                        fs::create_dir_all(parent).and_then(|()| open())
                    }
                    _ => Err(error),
                })?
            }
        };
        self.is_begun = true;
        Ok(self.file.insert(file))
    }
}

impl Write for Staged<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.open()?.write(bytes)?;
        self.checksum.write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if self.is_begun {
            self.file = None;
            let _ = fs::remove_file(self.folder.staging.join(&self.name));
        }
    }
}
