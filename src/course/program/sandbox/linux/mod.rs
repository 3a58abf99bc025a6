//! Confinement on Linux. This file is the grader's side: a pool of launchers.

mod backstops;
mod confine;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod filter;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod filter {
    pub(super) fn compile(
        _: crate::course::program::sandbox::Role,
        _: bool,
    ) -> std::io::Result<seccompiler::BpfProgram> {
        Err(std::io::Error::other("the system calls of this processor are not known"))
    }
}
mod launcher;
mod self_test;
mod spawn;
mod supervise;
mod usage;
mod wire;

use std::cell::Cell;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use backstops::inherited;
pub(super) use launcher::serve_if_asked;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
pub(super) use self_test::self_test;
use wire::Report;

use super::{Job, Outcome};

const CANCEL_CHECK_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const NO_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 0 };
/// Each sleeping program that a thread leaves for other work keeps a launcher and part of the stack.
const MAX_SLEEPERS_PER_THREAD: u32 = 16;

thread_local! {
    static SLEEPERS: Cell<u32> = const { Cell::new(0) };
}

/// Launchers are started as they are needed and serve one job after another.
pub(super) struct Launchers {
    executable: PathBuf,
    workspace: PathBuf,
    confined: bool,
    idle: Mutex<Vec<Launcher>>,
}

impl Launchers {
    pub(super) fn new(executable: &Path, workspace: &Path, confined: bool) -> Self {
        Self { executable: executable.to_owned(), workspace: workspace.to_owned(), confined, idle: Mutex::default() }
    }

    pub(super) fn run(&self, job: &Job, cancel: &AtomicBool, meanwhile: &dyn Fn() -> bool) -> io::Result<Outcome> {
        let idle = self.idle().pop();
        let mut launcher = idle.map_or_else(|| self.start(), Ok)?;
        let result = launcher.run(job, cancel, meanwhile).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::BrokenPipe => io::Error::other("the launcher stopped"),
            _ => error,
        })?;
        self.idle().push(launcher);
        result.map_err(io::Error::other)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Launcher>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> io::Result<Launcher> {
        let mut command = Command::new(&self.executable);
        command.arg(if self.confined { launcher::CONFINED } else { launcher::UNCONFINED });
        command.arg(&self.workspace).arg(std::process::id().to_string()).env_clear();
        // Its own group keeps it from Ctrl-C, which it must outlive to clean up.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let failed =
            |error| io::Error::other(format!("can't start the launcher {}: {error}", self.executable.display()));
        command.spawn().map(Launcher).map_err(failed)
    }
}

struct Launcher(Child);

impl Launcher {
    /// After an outer error the launcher can't be used again.
    fn run(
        &mut self,
        job: &Job,
        cancel: &AtomicBool,
        meanwhile: &dyn Fn() -> bool,
    ) -> io::Result<Result<Outcome, String>> {
        let (Some(jobs), Some(reports)) = (&mut self.0.stdin, &mut self.0.stdout) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        wire::send(jobs, job)?;
        let (mut asleep, mut was_busy) = (false, false);
        loop {
            if cancel.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let wait = if was_busy { NO_WAIT } else { CANCEL_CHECK_INTERVAL };
            if poll(&mut [PollFd::new(reports, PollFlags::IN)], Some(&wait)).is_ok_and(|ready| ready > 0) {
                match wire::receive(reports)? {
                    Report::Asleep => asleep = true,
                    Report::Finished(result) => return Ok(result),
                }
            }
            was_busy = asleep && SLEEPERS.get() < MAX_SLEEPERS_PER_THREAD && {
                SLEEPERS.set(SLEEPERS.get() + 1);
                let was_busy = meanwhile();
                SLEEPERS.set(SLEEPERS.get() - 1);
                was_busy
            };
        }
    }
}

impl Drop for Launcher {
    /// Closing its pipes tells a launcher to end its job and leave.
    fn drop(&mut self) {
        self.0.stdout = None;
        let _ = self.0.wait();
    }
}
