//! Bounds what one student's visible runs, or hidden runs, print together, since all of it is held, kept and saved.
//!
//! Past the bound, each run that printed more than an equal share goes to review. Which runs those
//! are does not depend on the order in which they finish.

use std::sync::atomic::{AtomicU64, Ordering};

use bytesize::ByteSize;

use super::result::RunResult;

/// The least that a student is allowed, so that a small `max_output` still suits many mazes.
const MIN_TOTAL_BYTES: u64 = 128 << 20;
/// Bytes of an output that is set aside which remain as evidence.
const SAMPLE_BYTES: usize = 64 << 10;

pub(super) struct OutputQuota {
    total: u64,
    share: u64,
    printed: AtomicU64,
}

impl OutputQuota {
    pub(super) fn new(max_output: u64, runs: usize) -> Self {
        let total = max_output.saturating_mul(2).max(MIN_TOTAL_BYTES);
        Self {
            total,
            share: total / runs.max(1) as u64,
            printed: AtomicU64::new(0),
        }
    }

    /// Counts a run, and gives what may be held of it so far.
    pub(super) fn admit(&self, run: RunResult) -> RunResult {
        self.printed.fetch_add(printed(&run), Ordering::Relaxed);
        self.trim(run)
    }

    /// Final once every run has been admitted.
    pub(super) fn trim(&self, run: RunResult) -> RunResult {
        let is_over =
            self.printed.load(Ordering::Relaxed) > self.total && printed(&run) > self.share;
        match run {
            RunResult::Finished(mut outcome) | RunResult::Doubted(_, mut outcome) if is_over => {
                outcome.stdout.truncate(SAMPLE_BYTES);
                outcome.stdout.shrink_to_fit();
                let total = ByteSize(self.total);
                let why = format!(
                    "the program printed more than {total} over all mazes; a larger `max_output` allows more"
                );
                RunResult::Unusable(why, Some(outcome))
            }
            run => run,
        }
    }
}

fn printed(run: &RunResult) -> u64 {
    run.outcome()
        .map_or(0, |outcome| outcome.stdout.len() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::program::sandbox::{Outcome, Termination};

    fn judged(mebibytes: [usize; 4]) -> [bool; 4] {
        let quota = OutputQuota::new(64 << 20, 4);
        let run = |size: usize| {
            let stdout = vec![0; size << 20];
            RunResult::Finished(Outcome {
                termination: Termination::Exited(0),
                stdout,
                stderr: Vec::new(),
                cpu: Default::default(),
                unmet: Default::default(),
            })
        };
        mebibytes
            .map(|size| quota.admit(run(size)))
            .map(|run| matches!(quota.trim(run), RunResult::Finished(_)))
    }

    #[test]
    fn past_the_total_the_large_outputs_are_set_aside_in_any_order() {
        assert_eq!(judged([60, 60, 4, 4]), [true; 4]);
        assert_eq!(judged([60, 60, 60, 1]), [false, false, false, true]);
        assert_eq!(judged([60, 1, 60, 32]), [false, true, false, true]);
    }
}
