//! Keeps all jobs together within half of the machine's memory.
//!
//! Few programs need what their limit allows, so reserving that for each would idle most cores of a
//! small machine. A job first gets an equal part instead, and less once it falls asleep and leaves
//! its core to another. If it outgrows that, it is started again when there is room for its whole limit.

use std::sync::{Condvar, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

/// What a job may hold once it has left its core to another. Enough for Java's runtime.
pub(super) const SLEEPER_BYTES: u64 = 64 << 20;

/// How much of its limit on memory a job may use at this try.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Allotment {
    pub(super) bytes: u64,
    /// Whether it gives up its core when it sleeps, and with that all but [`SLEEPER_BYTES`].
    pub(super) may_yield: bool,
}

/// The jobs' share of the machine.
pub(super) struct MemoryShare {
    /// Holders never wait for other work, so waiting for them ends.
    pub(super) awake: Pool,
    pub(super) asleep: Pool,
    /// One thread's part of `awake`.
    pub(super) equal_part: u64,
}

impl MemoryShare {
    pub(super) fn new(machine_bytes: u64, threads: usize) -> Self {
        let (awake, asleep) = (machine_bytes / 8 * 3, machine_bytes / 8);
        let equal_part = (awake / threads as u64).max(SLEEPER_BYTES);
        Self {
            awake: Pool::new(awake),
            asleep: Pool::new(asleep),
            equal_part,
        }
    }
}

pub(super) struct Pool {
    total: u64,
    free: Mutex<u64>,
    freed: Condvar,
}

/// Bytes of a pool, until this is dropped.
pub(super) struct Reservation<'a>(&'a Pool, u64);

impl Pool {
    fn new(total: u64) -> Self {
        Self {
            total,
            free: Mutex::new(total),
            freed: Condvar::new(),
        }
    }

    /// Waits for room. A job that needs more than there is gets the pool to itself.
    pub(super) fn reserve(&self, bytes: u64) -> Reservation<'_> {
        let bytes = bytes.min(self.total);
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *self
            .freed
            .wait_while(free, |free| *free < bytes)
            .unwrap_or_else(PoisonError::into_inner) -= bytes;
        Reservation(self, bytes)
    }

    pub(super) fn try_reserve(&self, bytes: u64) -> Option<Reservation<'_>> {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *free = free.checked_sub(bytes)?;
        Some(Reservation(self, bytes))
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += self.1;
        self.0.freed.notify_all();
    }
}
