//! Puts a new result in the old one's place, so that a kill at any moment leaves one of them whole.
//!
//! No system call changes several names at once, but names that all lead through one symbolic link
//! change together when that link does. With `S` for `.mazekit/swap`:
//!
//! | Step | `summary.csv` and `paths` are | `S/current` leads to |
//! |---|---|---|
//! | 1. Each trades places with a link | links into `S/current` | `S/old`, where they now lie |
//! | 2. One rename | links into `S/current` | the staging folder |
//! | 3. Each link trades places with its target | the new files | |
//!
//! Step 3 changes nothing that a reader sees, so it is also how the next run [recovers](recover)
//! from a kill. A folder that holds only mazekit's files is swapped as one name, whatever its size.
//!
//! Where there are no such links or trades (Windows, FAT, NFS), the files are
//! [moved one by one](Swap::move_one_by_one). A table and the files that it names are then still
//! all there and whole, but after a kill some of those files may be newer than the table.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::manifest::{self, Entry, STATE_FOLDER};

/// The manifest that lists the links while there are any. A search for mazes passes over what any
/// manifest lists, so it does not report those that lead nowhere yet.
const LINKS_MANIFEST: &str = "swap";

/// One change of an output folder. Files are named by their path below it, with `/`.
pub(super) struct Swap<'a> {
    root: &'a Path,
    old: HashSet<&'a str>,
    new: HashSet<&'a str>,
    /// Folders that must stay where they are, because they hold something of the user's.
    shared: HashSet<&'a str>,
    /// Files in those folders that already have their new bytes.
    unchanged: HashSet<&'a str>,
    /// Called after each change to the folder. The tests look at what a kill there would leave.
    after_change: &'a dyn Fn(),
}

impl<'a> Swap<'a> {
    /// A swap of the `old` files in `root` for the `new` ones in its [`staging`] folder.
    pub(super) fn new(
        root: &'a Path,
        old: HashSet<&'a str>,
        new: HashSet<&'a str>,
    ) -> io::Result<Self> {
        let old_folders = folders_of(&old);
        let mut shared = HashSet::new();
        for &folder in old_folders.union(&folders_of(&new)) {
            let is_ours = |name: &str| old.contains(name) || old_folders.contains(name);
            let is_shared = match root.join(folder).symlink_metadata() {
                Ok(_) if old.contains(folder) => false,
                Ok(found) if found.is_dir() && old_folders.contains(folder) => {
                    !holds_only(root, folder, is_ours)?
                }
                found => found.is_ok(),
            };
            if is_shared {
                shared.extend(folders_above(folder).chain([folder]));
            }
        }
        Ok(Self {
            root,
            old,
            new,
            shared,
            unchanged: HashSet::new(),
            after_change: &|| {},
        })
    }

    /// Leaves these files alone where they would need a link each, which is in a shared folder.
    pub(super) fn skip_unchanged(&mut self, names: impl Iterator<Item = &'a str>) {
        if !self.shared.is_empty() {
            let is_in_shared = |name: &&str| {
                name.rsplit_once('/')
                    .is_some_and(|(folder, _)| self.shared.contains(folder))
            };
            self.unchanged = names.filter(is_in_shared).collect();
        }
    }

    /// A new file whose place is taken by a folder with something of the user's in it.
    pub(super) fn blocked_file(&self) -> Option<&str> {
        self.shared
            .iter()
            .copied()
            .find(|folder| self.new.contains(folder))
    }

    pub(super) fn run(&self) -> io::Result<()> {
        if self.old.is_empty() {
            // With no old table to keep true, it is enough that the new one comes last.
            return self.move_one_by_one();
        }
        let switched = self.switch_links();
        replace_links(self.root, self.after_change)?;
        if switched.is_ok() {
            // Deleting is most of a large swap's time, so all threads do it. What fails is cleared later.
            let (old, staging) = (swap_folder(self.root).join("old"), staging(self.root));
            let unchanged = &self.unchanged;
            let unused = |name: &str| {
                if unchanged.contains(name) {
                    staging.join(name)
                } else {
                    old.join(name)
                }
            };
            self.old
                .par_iter()
                .for_each(|name| _ = fs::remove_file(unused(name)));
            Ok(())
        } else {
            self.move_one_by_one()
        }
    }

    /// The outermost files and folders that are wholly mazekit's.
    fn outermost(&self) -> BTreeSet<&'a str> {
        let outermost = |&name: &&'a str| {
            folders_above(name)
                .find(|it| !self.shared.contains(it))
                .unwrap_or(name)
        };
        self.old
            .union(&self.new)
            .filter(|name| !self.unchanged.contains(*name))
            .map(outermost)
            .collect()
    }

    /// Steps 1 and 2.
    fn switch_links(&self) -> io::Result<()> {
        if self
            .shared
            .iter()
            .any(|folder| self.root.join(folder).is_symlink())
        {
            // A relative link inside it would lead somewhere else.
            return Err(ErrorKind::Unsupported.into());
        }
        let (swap, names) = (swap_folder(self.root), self.outermost());
        let old = swap.join("old");
        fs::create_dir_all(&old)?;
        self.shared
            .iter()
            .try_for_each(|folder| fs::create_dir_all(old.join(folder)))?;
        symlink("old".as_ref(), &swap.join("current"))?;
        let links: Vec<Entry> = names
            .iter()
            .map(|&name| Entry {
                name: name.to_owned(),
                checksum: 0,
            })
            .collect();
        manifest::write(&manifest::path(self.root, LINKS_MANIFEST), &links)?;
        for name in names {
            let place = self.root.join(name);
            if place.symlink_metadata().is_ok() {
                symlink(&link_target(name), &old.join(name))?;
                exchange(&old.join(name), &place)?;
            } else {
                symlink(&link_target(name), &place)?;
            }
            (self.after_change)();
        }
        symlink("../staging".as_ref(), &swap.join("next"))?;
        fs::rename(swap.join("next"), swap.join("current"))?;
        (self.after_change)();
        Ok(())
    }

    /// Moves the new files over the old, the tables last, and then removes the old that are left.
    fn move_one_by_one(&self) -> io::Result<()> {
        let (in_the_way, stale) = self.stale_files();
        self.remove(&in_the_way)?;
        self.move_into(&staging(self.root), self.root)?;
        self.remove(&stale)
    }

    /// The old files that no new one replaces: those that have to go first, and the others.
    ///
    /// First go the tables, which would outlive their details, and whatever a file system that
    /// ignores case would find in the place of a new file or folder.
    fn stale_files(&self) -> (Vec<&'a str>, Vec<&'a str>) {
        if self.old.is_subset(&self.new) {
            return Default::default();
        }
        let lower_case = |names: &HashSet<&str>| {
            names
                .iter()
                .map(|name| name.to_lowercase())
                .collect::<HashSet<_>>()
        };
        let (files, folders) = (lower_case(&self.new), lower_case(&folders_of(&self.new)));
        self.old.difference(&self.new).partition(|name| {
            let name = name.to_lowercase();
            let is_table = !name.contains('/');
            is_table
                || folders.contains(&name)
                || folders_above(&name)
                    .chain([&*name])
                    .any(|it| files.contains(it))
        })
    }

    /// Removes files, and the folders that this empties.
    fn remove(&self, names: &[&str]) -> io::Result<()> {
        for name in names {
            ignoring_absence(fs::remove_file(self.root.join(name)))?;
            (self.after_change)();
        }
        let folders: BTreeSet<&str> = names.iter().flat_map(|name| folders_above(name)).collect();
        for folder in folders.iter().rev() {
            // This fails, as it should, where something else is in the folder.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(())
    }

    /// Moves what is in `from` into `to`: folders first, and whole where `to` has none of that name.
    fn move_into(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = Vec::new();
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let target = to.join(entry.file_name());
            if !entry.file_type()?.is_dir() {
                files.push((entry.path(), target));
            } else if target.is_dir() {
                self.move_into(&entry.path(), &target)?;
            } else {
                fs::rename(entry.path(), target)?;
                (self.after_change)();
            }
        }
        for (file, target) in files {
            fs::rename(file, target)?;
            (self.after_change)();
        }
        Ok(())
    }
}

/// Where a run writes its files until they are complete.
pub(super) fn staging(root: &Path) -> PathBuf {
    root.join(STATE_FOLDER).join("staging")
}

fn swap_folder(root: &Path) -> PathBuf {
    root.join(STATE_FOLDER).join("swap")
}

/// The folders that [`recover`] empties.
pub(super) fn work_folders(root: &Path) -> [PathBuf; 2] {
    [swap_folder(root), staging(root)]
}

/// Makes plain files of whichever result the folder shows, and clears away the other.
pub(super) fn recover(root: &Path) -> io::Result<()> {
    replace_links(root, &|| {})?;
    work_folders(root)
        .iter()
        .try_for_each(|folder| ignoring_absence(fs::remove_dir_all(folder)))
}

/// Step 3.
fn replace_links(root: &Path, after_change: &dyn Fn()) -> io::Result<()> {
    let (list, current) = (
        manifest::path(root, LINKS_MANIFEST),
        swap_folder(root).join("current"),
    );
    for Entry { name, .. } in manifest::read(&list).map_err(io::Error::other)? {
        let (place, target) = (root.join(&name), current.join(&name));
        if !place
            .read_link()
            .is_ok_and(|found| found == link_target(&name))
        {
            continue;
        }
        match target.symlink_metadata() {
            Ok(_) => exchange(&target, &place)?,
            Err(error) if error.kind() == ErrorKind::NotFound => fs::remove_file(place)?,
            Err(error) => return Err(error),
        }
        after_change();
    }
    ignoring_absence(fs::remove_file(list))
}

/// Relative, so that a folder that is moved or copied after a kill stays whole.
fn link_target(name: &str) -> PathBuf {
    let root: PathBuf = folders_above(name).map(|_| "..").collect();
    swap_folder(&root).join("current").join(name)
}

/// `a` and `a/b` for `a/b/c`.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(at, _)| &name[..at])
}

fn folders_of<'a>(names: &HashSet<&'a str>) -> HashSet<&'a str> {
    names.iter().flat_map(|name| folders_above(name)).collect()
}

fn holds_only(root: &Path, folder: &str, is_ours: impl Fn(&str) -> bool) -> io::Result<bool> {
    for entry in fs::read_dir(root.join(folder))? {
        if !entry?
            .file_name()
            .to_str()
            .is_some_and(|name| is_ours(&format!("{folder}/{name}")))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn ignoring_absence(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| {
        if error.kind() == ErrorKind::NotFound {
            Ok(())
        } else {
            Err(error)
        }
    })
}

cfg_select! {
    any(target_os = "linux", target_vendor = "apple") => {
        fn symlink(target: &Path, link: &Path) -> io::Result<()> {
            std::os::unix::fs::symlink(target, link)
        }

        /// Makes two names trade places in one step.
        fn exchange(a: &Path, b: &Path) -> io::Result<()> {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
        }
    }
    _ => {
        fn symlink(_: &Path, _: &Path) -> io::Result<()> {
            Err(ErrorKind::Unsupported.into())
        }

        fn exchange(_: &Path, _: &Path) -> io::Result<()> {
            Err(ErrorKind::Unsupported.into())
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeMap;
    use std::process::Command;

    use walkdir::WalkDir;

    use super::*;

    type Files = BTreeMap<String, String>;

    /// Each file holds the name of its run.
    fn files(run: &str, names: &[&str]) -> Files {
        names
            .iter()
            .map(|&name| (name.to_owned(), run.to_owned()))
            .collect()
    }

    fn write(root: &Path, files: &Files) {
        for (name, text) in files {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text).unwrap();
        }
    }

    /// What a reader finds, following links.
    fn visible(root: &Path) -> Files {
        let entries = WalkDir::new(root).follow_links(true).into_iter();
        let entries = entries
            .filter_entry(|entry| entry.file_name() != STATE_FOLDER)
            .flatten();
        let name = |path: &Path| path.strip_prefix(root).unwrap().display().to_string();
        entries
            .filter_map(|entry| Some((name(entry.path()), fs::read_to_string(entry.path()).ok()?)))
            .collect()
    }

    /// Swaps, and after each change passes `check` a copy of the folder as a kill would leave it.
    fn kill_at_each_change(
        [old, new, users]: [&Files; 3],
        run: impl Fn(&Swap<'_>) -> io::Result<()>,
        check: impl Fn(&Path),
    ) {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().join("out");
        write(&root, old);
        write(&root, users);
        write(&staging(&root), new);
        let kills = Cell::new(0);
        let after_change = || {
            let copy = scratch
                .path()
                .join(kills.replace(kills.get() + 1).to_string());
            assert!(
                Command::new("cp")
                    .arg("-a")
                    .args([&root, &copy])
                    .status()
                    .unwrap()
                    .success()
            );
            check(&copy);
        };
        let [old_names, new_names] =
            [old, new].map(|files| files.keys().map(String::as_str).collect());
        run(&Swap {
            after_change: &after_change,
            ..Swap::new(&root, old_names, new_names).unwrap()
        })
        .unwrap();
        assert!(kills.get() >= 4);
        recover(&root).unwrap();
        assert_eq!(
            visible(&root),
            new.clone().into_iter().chain(users.clone()).collect()
        );
    }

    #[test]
    fn a_kill_at_any_step_leaves_one_run_s_files_and_the_user_s() {
        let old = files(
            "old",
            &[
                "table", "page", "a/kept", "a/gone", "a/b/gone", "a/turns", "a/back/x", "c/gone",
            ],
        );
        let new = files(
            "new",
            &[
                "table",
                "sheet",
                "a/kept",
                "a/added",
                "a/b/added",
                "a/turns/x",
                "a/back",
                "d/added",
            ],
        );
        for users in [
            &[][..],
            &["mine"],
            &["a/mine"],
            &["a/b/mine", "c/own/mine", "d/mine"],
        ] {
            let users = files("user", users);
            let whole = [&old, &new].map(|run| {
                run.clone()
                    .into_iter()
                    .chain(users.clone())
                    .collect::<Files>()
            });
            let check = |root: &Path| {
                let left = visible(root);
                assert!(whole.contains(&left), "{left:?}");
                recover(root).unwrap();
                assert_eq!(visible(root), left);
                assert!(
                    WalkDir::new(root)
                        .into_iter()
                        .all(|entry| !entry.unwrap().path_is_symlink())
                );
            };
            kill_at_each_change([&old, &new, &users], |swap| swap.run(), check);
        }
    }

    #[test]
    fn without_links_a_kill_leaves_a_table_and_every_file_that_it_names() {
        let old = files("old", &["table", "a/kept", "a/gone", "c/gone"]);
        let new = files("new", &["table", "a/kept", "a/added", "d/added"]);
        let check = |root: &Path| {
            let left = visible(root);
            let named = if left["table"] == "old" { &old } else { &new };
            assert!(named.keys().all(|name| left.contains_key(name)), "{left:?}");
        };
        kill_at_each_change(
            [&old, &new, &files("user", &["a/mine"])],
            |swap| swap.move_one_by_one(),
            check,
        );
    }

    #[test]
    fn without_links_files_and_folders_can_take_each_other_s_names() {
        let (old, new) = (
            files("old", &["table", "a/x", "a/y/z"]),
            files("new", &["table", "a/x/z", "a/y"]),
        );
        kill_at_each_change(
            [&old, &new, &Files::new()],
            |swap| swap.move_one_by_one(),
            |_| {},
        );
    }
}
