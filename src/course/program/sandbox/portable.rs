//! Runs a job where there is no launcher: unconfined, within limits on output and wall time only.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::capture::{Capture, Stderr, Stdout};
use super::job::{Job, Limit, Outcome, Termination};

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// Wall time stands in for CPU time here, so it is stretched to allow for a busy machine.
const WALL_TIME_FACTOR: u32 = 5;
/// How long to wait for a pipe that a process left behind may hold open for ever.
const DRAIN_TIME: Duration = Duration::from_secs(2);

pub(super) fn run(job: &Job, cancel: &AtomicBool) -> io::Result<Outcome> {
    let (program, arguments) = job
        .command
        .split_first()
        .ok_or_else(|| io::Error::other("empty command"))?;
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(&job.folder)
        .env_clear()
        .envs(job.variables());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    let mut child = command.spawn().map_err(|error| job.not_started(&error))?;
    let started = Instant::now();
    let (stdin, input) = (child.stdin.take(), job.stdin.clone());
    // A program need not read its input.
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    let stdout = Reader::start(child.stdout.take(), Stdout::new(job.limits.output_bytes));
    let stderr = Reader::start(child.stderr.take(), Stderr::default());

    let termination = loop {
        match child.try_wait() {
            Err(error) => break Err(error),
            Ok(Some(status)) => break Ok(status.into()),
            Ok(None) if cancel.load(Ordering::Relaxed) => {
                break Err(io::ErrorKind::Interrupted.into());
            }
            Ok(None) if stdout.lock().flooded() => break Ok(Termination::Exceeded(Limit::Output)),
            Ok(None) if started.elapsed() / WALL_TIME_FACTOR > job.limits.cpu => {
                break Ok(Termination::Exceeded(Limit::Cpu));
            }
            Ok(None) => thread::sleep(POLL_INTERVAL),
        }
    };
    let cpu = started.elapsed();
    end(&mut child);
    let stdout = stdout.finish(Stdout::new(0));
    let termination = if stdout.flooded() {
        Termination::Exceeded(Limit::Output)
    } else {
        termination?
    };
    Ok(Outcome {
        termination,
        stdout: stdout.into_bytes(termination),
        stderr: stderr.finish(Stderr::default()).into_bytes(),
        cpu,
        unmet: Default::default(),
    })
}

/// Failures are ignored: they mean that nothing was left to end.
fn end(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

/// A thread that empties a pipe.
struct Reader<C> {
    capture: Arc<Mutex<C>>,
    thread: JoinHandle<()>,
}

impl<C: Capture + Send + 'static> Reader<C> {
    fn start(mut pipe: Option<impl Read + Send + 'static>, capture: C) -> Self {
        let capture = Arc::new(Mutex::new(capture));
        let shared = Arc::clone(&capture);
        let thread = thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Some(Ok(count @ 1..)) = pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
                shared
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(&buffer[..count]);
            }
        });
        Self { capture, thread }
    }

    fn lock(&self) -> MutexGuard<'_, C> {
        self.capture.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self, empty: C) -> C {
        let started = Instant::now();
        while !self.thread.is_finished() && started.elapsed() < DRAIN_TIME {
            thread::sleep(POLL_INTERVAL);
        }
        std::mem::replace(&mut self.lock(), empty)
    }
}
