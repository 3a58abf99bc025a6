//! A long listing, a buffer at a time.

use std::io::{self, Write};

use crate::budget::{Meter, Stopped};
use crate::maze::Direction;
use crate::solve::Paths;
use crate::write::listing::Listing;

/// Enough to make system calls and passing buffers between threads rare, and few enough to stay in cache.
const BUFFER_BYTES: usize = 384 << 10;
/// The clock is read after this many junctions might have been searched.
const WORK_PER_CHECK: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) paths: u64,
    pub(super) bytes: u64,
}

/// Why a listing does not hold every path.
#[derive(PartialEq)]
pub(super) enum Cut {
    MaxPaths,
    Stopped(Stopped),
}

#[derive(PartialEq)]
pub(super) enum State {
    More,
    Complete,
    Cut(Cut),
}

pub(super) struct Lister<'a> {
    paths: Paths,
    listing: Listing<'a>,
    limits: Limits,
    /// The steps of the first path.
    pub(super) first: Option<Vec<Direction>>,
}

impl<'a> Lister<'a> {
    pub(super) fn new(paths: Paths, listing: Listing<'a>, limits: Limits) -> Self {
        Self {
            paths,
            listing,
            limits,
            first: None,
        }
    }

    pub(super) fn path_count(&self) -> u64 {
        self.listing.path_count()
    }

    /// Writes `full` and the buffers after it, each while the next is filled. The last is left in `full`.
    pub(super) fn stream(
        &mut self,
        full: &mut Vec<u8>,
        out: &mut (dyn Write + Send),
        expected: u64,
        is_parallel: bool,
        meter: Meter<'_>,
    ) -> io::Result<State> {
        let mut next = Vec::new();
        loop {
            meter.report(self.path_count() as f64 / expected as f64);
            let (mut fill, mut write) = (|| self.fill(&mut next, meter), || out.write_all(full));
            let (state, written) = if is_parallel {
                rayon::join(fill, write)
            } else {
                (fill(), write())
            };
            written?;
            std::mem::swap(full, &mut next);
            if state != State::More {
                return Ok(state);
            }
        }
    }

    /// Replaces what is in `buffer` with the next paths. The first path is listed whatever the time.
    pub(super) fn fill(&mut self, buffer: &mut Vec<u8>, meter: Meter<'_>) -> State {
        buffer.clear();
        let stopped = meter.check().err().filter(|_| self.path_count() > 0);
        for _ in 0..=WORK_PER_CHECK / self.paths.size() {
            let (steps, shared) = match self.paths.advance_within(meter) {
                Ok(Some(path)) => path,
                Ok(None) => return State::Complete,
                Err(stopped) => return State::Cut(Cut::Stopped(stopped)),
            };
            if self.listing.path_count() == self.limits.paths {
                return State::Cut(Cut::MaxPaths);
            }
            if let Some(stopped) = stopped {
                return State::Cut(Cut::Stopped(stopped));
            }
            if !self.listing.add(steps, shared, self.limits.bytes, buffer) {
                return State::Cut(Cut::MaxPaths);
            }
            self.first.get_or_insert_with(|| steps.to_vec());
            if buffer.len() >= BUFFER_BYTES {
                break;
            }
        }
        State::More
    }
}
