//! The memory and progress of one count, shared by its threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::budget::{Meter, Stopped};

/// Work below this many predicted nanoseconds stays on one thread.
pub(super) const PARALLEL_NANOS: f64 = 3e6;

pub(super) struct Tracker<'a> {
    pub(super) meter: Meter<'a>,
    /// The memory of all tables and indexes that are alive.
    bytes: AtomicUsize,
    /// Work is measured in the nanoseconds that were predicted for it.
    nanos_done: Mutex<f64>,
    total_nanos: f64,
}

impl<'a> Tracker<'a> {
    pub(super) fn new(meter: Meter<'a>, total_nanos: f64) -> Self {
        Self {
            meter,
            bytes: AtomicUsize::new(0),
            nanos_done: Mutex::new(0.0),
            total_nanos,
        }
    }

    /// The memory of what is alive.
    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    pub(super) fn is_parallel(&self) -> bool {
        self.total_nanos > PARALLEL_NANOS
    }

    pub(super) fn take(&self, bytes: usize) -> Result<(), Stopped> {
        self.meter
            .holding(self.bytes.fetch_add(bytes, Ordering::Relaxed) + bytes)
            .map(drop)
    }

    /// Charges for a buffer that is never freed, of which `taken` bytes are charged for already.
    pub(super) fn grow(&self, taken: &mut usize, bytes: usize) -> Result<(), Stopped> {
        if bytes > *taken {
            self.take(bytes - std::mem::replace(taken, bytes))
        } else {
            Ok(())
        }
    }

    pub(super) fn release(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Ordering::Relaxed);
    }

    /// Reports work done, unless it is too little to show.
    pub(super) fn advance(&self, nanos: f64) {
        if nanos > self.total_nanos / 10_000.0 && self.is_parallel() {
            let mut done = self
                .nanos_done
                .lock()
                .expect("nothing panics under this lock");
            *done += nanos;
            self.meter.report(*done / self.total_nanos);
        }
    }
}
