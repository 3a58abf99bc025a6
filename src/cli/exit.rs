//! How a command ends: its exit status, a closed pipe, and Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::diagnostic::Diagnostic;

/// How a command that did its job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Done,
    /// Some item was unreadable, hit a limit, failed a check or needs review.
    Problems,
    Interrupted,
    /// The status that an online judge expects.
    Judged(u8),
}

impl Exit {
    pub(super) fn unless(has_problems: bool) -> Self {
        if has_problems {
            Self::Problems
        } else {
            Self::Done
        }
    }

    pub(super) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Problems => 1,
            Self::Interrupted => 130,
            Self::Judged(code) => code,
        }
    }
}

/// The status for a job that could not be done.
pub(super) const FAILED: u8 = 2;

/// The outcome of writing to standard output; `None` if the reader has gone, which is no fault.
pub(super) fn printed<T>(result: io::Result<T>) -> Result<Option<T>, Diagnostic> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(None),
        Err(error) => Err(Diagnostic::io(
            "write to",
            "<standard output>".as_ref(),
            &error,
        )),
    }
}

/// Makes Ctrl-C set `cancel`, so that finished work can be kept. A second one ends the process, as
/// does the first if `cancel` is set already.
pub(super) fn cancel_on_interrupt(cancel: &Arc<AtomicBool>) {
    // Without a handler Ctrl-C still ends the process, and output is staged so that this is safe.
    let _ = flag::register_conditional_shutdown(
        SIGINT,
        Exit::Interrupted.code().into(),
        Arc::clone(cancel),
    );
    let _ = flag::register(SIGINT, Arc::clone(cancel));
}

/// For commands that have nothing to keep.
pub(super) fn exit_on_interrupt() {
    cancel_on_interrupt(&Arc::new(AtomicBool::new(true)));
}
