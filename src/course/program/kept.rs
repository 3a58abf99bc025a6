//! Finished builds and runs, kept so that a later grading need not repeat them.
//!
//! Each student has one journal: a header that names the format and the exact program, then
//! records that are appended as runs finish. Each record carries a checksum, so whatever a kill or
//! a full disk tore is dropped. Keeping is an economy, so a failure to keep is no error.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use twox_hash::{XxHash3_64, XxHash3_128};

use crate::course::program::sandbox::Outcome;

/// Raise this with any change to [`Record`], or to how programs are confined or their endings weighed.
const FORMAT_VERSION: u32 = 3;
/// A record's length and checksum.
const FRAME_BYTES: usize = 16;
const EXTENSION: &str = "runs";

/// Stands for everything that could change an outcome.
pub(super) type Key = u128;

pub(super) fn key(value: &impl Hash) -> Key {
    let mut hasher = WideHasher(XxHash3_128::new());
    value.hash(&mut hasher);
    hasher.0.finish_128()
}

/// Lets `Hash` feed a hash that is wider than `Hasher` can return.
struct WideHasher(XxHash3_128);

impl Hasher for WideHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finish_128() as u64
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Build {
    pub(super) log: Vec<u8>,
    pub(super) succeeded: bool,
}

#[derive(Serialize, Deserialize)]
enum Record<B, O> {
    Build(B),
    Run(Key, O),
}

/// What was kept of one program.
#[derive(Default)]
pub(super) struct Kept {
    pub(super) build: Option<Build>,
    pub(super) runs: HashMap<Key, Outcome>,
}

impl Kept {
    /// The build, and the run for each of these inputs.
    pub(super) fn into_parts(mut self, inputs: &[Key]) -> (Option<Build>, Vec<Option<Outcome>>) {
        // Two mazes may give the same input.
        let last_use: HashMap<Key, usize> = inputs.iter().copied().zip(0..).collect();
        let take = |(at, key)| if last_use[key] > at { self.runs.get(key).cloned() } else { self.runs.remove(key) };
        (self.build, inputs.iter().enumerate().map(take).collect())
    }
}

/// Where more is kept. It holds no file open, since a whole class may wait for its hidden runs.
pub(super) struct Journal(Mutex<Option<PathBuf>>);

pub(super) fn file_name(student: &str) -> String {
    format!("{:032x}.{EXTENSION}", key(&student))
}

/// Removes the journals of students who are no longer in the class.
pub(super) fn prune(folder: &Path, is_current: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_stale = |name: &str| name.len() == file_name("").len() && name.ends_with(EXTENSION) && !is_current(name);
        if entry.file_name().to_str().is_some_and(is_stale) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Journal {
    pub(super) fn none() -> Self {
        Self(Mutex::new(None))
    }

    /// Gives what the file holds of this program, and sheds all but the `wanted` runs.
    pub(super) fn open(path: &Path, program: Key, wanted: impl Fn(Key) -> bool) -> (Self, Kept) {
        let version = env!("CARGO_PKG_VERSION");
        let header = format!("mazekit kept runs, format {FORMAT_VERSION}\nmazekit {version}, program {program:032x}\n");
        let bytes = fs::read(path).unwrap_or_default();
        let records = bytes.strip_prefix(header.as_bytes());
        let (mut rest, mut is_clean) = (records.unwrap_or_default(), records.is_some());
        let mut kept = Kept::default();
        while let Some(record) = take_record(&mut rest) {
            match record {
                Record::Build(build) => kept.build = Some(build),
                Record::Run(run, outcome) if wanted(run) => _ = kept.runs.insert(run, outcome),
                Record::Run(..) => is_clean = false,
            }
        }
        if is_clean && rest.is_empty() {
            return (Self(Mutex::new(Some(path.to_owned()))), kept);
        }
        let journal = Self(Mutex::new(fs::write(path, header).ok().map(|()| path.to_owned())));
        kept.build.iter().for_each(|build| journal.keep_build(build));
        kept.runs.iter().for_each(|(&run, outcome)| journal.keep_run(run, outcome));
        (journal, kept)
    }

    pub(super) fn keep_build(&self, build: &Build) {
        self.append(&Record::Build(build));
    }

    pub(super) fn keep_run(&self, run: Key, outcome: &Outcome) {
        self.append(&Record::Run(run, outcome));
    }

    fn append(&self, record: &Record<&Build, &Outcome>) {
        let Ok(mut framed) = postcard::to_extend(record, vec![0; FRAME_BYTES]) else { return };
        let (frame, body) = framed.split_at_mut(FRAME_BYTES);
        frame.copy_from_slice([body.len() as u64, XxHash3_64::oneshot(body)].map(u64::to_le_bytes).as_flattened());
        let mut path = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Nothing after a torn record could be read back.
        path.take_if(|path| {
            File::options().append(true).open(path).and_then(|mut file| file.write_all(&framed)).is_err()
        });
    }
}

/// Moves past the next record only if it is whole.
fn take_record(bytes: &mut &[u8]) -> Option<Record<Build, Outcome>> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (body, rest) = rest.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
    let record =
        (XxHash3_64::oneshot(body) == u64::from_le_bytes(*checksum)).then(|| postcard::from_bytes(body).ok())??;
    *bytes = rest;
    Some(record)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::course::program::sandbox::Ending;

    fn outcome(run: Key) -> Outcome {
        Outcome {
            ending: Ending::Exited(0),
            stdout: format!("answer {run}").into(),
            stderr: vec![],
            cpu: Duration::ZERO,
            unmet: Default::default(),
        }
    }

    fn journal_of_three_runs(path: &Path) -> Vec<u8> {
        let (journal, _) = Journal::open(path, 7, |_| true);
        (0..3).for_each(|run| journal.keep_run(run, &outcome(run)));
        fs::read(path).unwrap()
    }

    #[test]
    fn a_journal_cut_or_damaged_anywhere_gives_only_true_runs_and_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let whole = journal_of_three_runs(&path);
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for bytes in [&whole[..at], &flipped] {
                fs::write(&path, bytes).unwrap();
                let (journal, kept) = Journal::open(&path, 7, |_| true);
                assert!(kept.runs.len() < 3 && kept.runs.iter().all(|(&run, found)| *found == outcome(run)));
                journal.keep_run(9, &outcome(9));
                assert_eq!(Journal::open(&path, 7, |_| true).1.runs.len(), kept.runs.len() + 1);
            }
        }
    }

    #[test]
    fn another_program_or_format_gets_nothing_and_unwanted_runs_are_shed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let mut newer = journal_of_three_runs(&path);
        assert_eq!(Journal::open(&path, 7, |run| run != 1).1.runs.len(), 2);
        assert_eq!(Journal::open(&path, 7, |_| true).1.runs.len(), 2);
        assert!(Journal::open(&path, 8, |_| true).1.runs.is_empty());
        newer["mazekit kept runs, format ".len()] += 1;
        fs::write(&path, newer).unwrap();
        assert!(Journal::open(&path, 7, |_| true).1.runs.is_empty());
    }
}
