//! Finished builds and runs, kept so that a later grading need not repeat them.
//!
//! Each student has one file: a header that names the format and the exact program, then
//! records that are appended as runs finish. Each record carries a checksum, so whatever a kill or
//! a full disk tore is dropped. Keeping is an economy, so a failure to keep is no error.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::course::program::build::Build;
use crate::course::program::fingerprint::{Fingerprint, fingerprint};
use crate::course::program::sandbox::Outcome;

/// Raise this with any change to [`Record`], or to how programs are confined or their endings weighed.
const FORMAT_VERSION: u32 = 3;
/// A record's length and checksum.
const FRAME_BYTES: usize = 16;
const EXTENSION: &str = "runs";

#[derive(Serialize, Deserialize)]
enum Record<B, O> {
    Build(B),
    Run(Fingerprint, O),
}

/// What was kept of one program.
#[derive(Default)]
pub(super) struct Cached {
    pub(super) build: Option<Build>,
    pub(super) runs: HashMap<Fingerprint, Outcome>,
}

impl Cached {
    /// The build, and the run for each of these inputs.
    pub(super) fn into_parts(
        mut self,
        inputs: &[Fingerprint],
    ) -> (Option<Build>, Vec<Option<Outcome>>) {
        // Two mazes may give the same input.
        let last_use: HashMap<Fingerprint, usize> = inputs.iter().copied().zip(0..).collect();
        let take = |(at, key)| {
            if last_use[key] > at {
                self.runs.get(key).cloned()
            } else {
                self.runs.remove(key)
            }
        };
        (self.build, inputs.iter().enumerate().map(take).collect())
    }
}

/// One student's file, to which finished runs are added. It holds no file open, since a whole class may wait for its hidden runs.
pub(super) struct RunCache(Mutex<Option<PathBuf>>);

pub(super) fn file_name(student: &str) -> String {
    format!("{:032x}.{EXTENSION}", fingerprint(&student))
}

/// Removes the caches of students who are no longer in the class.
pub(super) fn prune(folder: &Path, is_current: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_stale = |name: &str| {
            name.len() == file_name("").len() && name.ends_with(EXTENSION) && !is_current(name)
        };
        if entry.file_name().to_str().is_some_and(is_stale) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl RunCache {
    pub(super) fn none() -> Self {
        Self(Mutex::new(None))
    }

    /// Gives what the file holds of this program, and sheds all but the `wanted` runs.
    pub(super) fn open(
        path: &Path,
        program: Fingerprint,
        wanted: impl Fn(Fingerprint) -> bool,
    ) -> (Self, Cached) {
        let version = env!("CARGO_PKG_VERSION");
        let header = format!(
            "mazekit kept runs, format {FORMAT_VERSION}\nmazekit {version}, program {program:032x}\n"
        );
        let bytes = fs::read(path).unwrap_or_default();
        let records = bytes.strip_prefix(header.as_bytes());
        let (mut rest, mut is_clean) = (records.unwrap_or_default(), records.is_some());
        let mut kept = Cached::default();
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
        let cache = Self(Mutex::new(
            fs::write(path, header).ok().map(|()| path.to_owned()),
        ));
        kept.build.iter().for_each(|build| cache.keep_build(build));
        kept.runs
            .iter()
            .for_each(|(&run, outcome)| cache.keep_run(run, outcome));
        (cache, kept)
    }

    pub(super) fn keep_build(&self, build: &Build) {
        self.append(&Record::Build(build));
    }

    pub(super) fn keep_run(&self, run: Fingerprint, outcome: &Outcome) {
        self.append(&Record::Run(run, outcome));
    }

    fn append(&self, record: &Record<&Build, &Outcome>) {
        let Ok(mut framed) = postcard::to_extend(record, vec![0; FRAME_BYTES]) else {
            return;
        };
        let (frame, body) = framed.split_at_mut(FRAME_BYTES);
        frame.copy_from_slice(
            [body.len() as u64, XxHash3_64::oneshot(body)]
                .map(u64::to_le_bytes)
                .as_flattened(),
        );
        let mut path = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Nothing after a torn record could be read back.
        path.take_if(|path| {
            File::options()
                .append(true)
                .open(path)
                .and_then(|mut file| file.write_all(&framed))
                .is_err()
        });
    }
}

/// Moves past the next record only if it is whole.
fn take_record(bytes: &mut &[u8]) -> Option<Record<Build, Outcome>> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (body, rest) = rest.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
    let record = (XxHash3_64::oneshot(body) == u64::from_le_bytes(*checksum))
        .then(|| postcard::from_bytes(body).ok())??;
    *bytes = rest;
    Some(record)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::course::program::sandbox::Termination;

    fn outcome(run: Fingerprint) -> Outcome {
        Outcome {
            termination: Termination::Exited(0),
            stdout: format!("answer {run}").into(),
            stderr: vec![],
            cpu: Duration::ZERO,
            unmet: Default::default(),
        }
    }

    fn cache_of_three_runs(path: &Path) -> Vec<u8> {
        let (cache, _) = RunCache::open(path, 7, |_| true);
        (0..3).for_each(|run| cache.keep_run(run, &outcome(run)));
        fs::read(path).unwrap()
    }

    #[test]
    fn a_file_cut_or_damaged_anywhere_gives_only_true_runs_and_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cache");
        let whole = cache_of_three_runs(&path);
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for bytes in [&whole[..at], &flipped] {
                fs::write(&path, bytes).unwrap();
                let (cache, kept) = RunCache::open(&path, 7, |_| true);
                assert!(
                    kept.runs.len() < 3
                        && kept.runs.iter().all(|(&run, found)| *found == outcome(run))
                );
                cache.keep_run(9, &outcome(9));
                assert_eq!(
                    RunCache::open(&path, 7, |_| true).1.runs.len(),
                    kept.runs.len() + 1
                );
            }
        }
    }

    #[test]
    fn another_program_or_format_gets_nothing_and_unwanted_runs_are_shed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cache");
        let mut newer = cache_of_three_runs(&path);
        assert_eq!(RunCache::open(&path, 7, |run| run != 1).1.runs.len(), 2);
        assert_eq!(RunCache::open(&path, 7, |_| true).1.runs.len(), 2);
        assert!(RunCache::open(&path, 8, |_| true).1.runs.is_empty());
        newer["mazekit kept runs, format ".len()] += 1;
        fs::write(&path, newer).unwrap();
        assert!(RunCache::open(&path, 7, |_| true).1.runs.is_empty());
    }
}
