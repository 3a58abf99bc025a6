//! Starts a process as `posix_spawn` does, with a step of our own before `exec`.
//!
//! `Command::pre_exec` would fork, and copying the launcher's page tables only to throw them away
//! was a quarter of the cost of a short run.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Pid, WaitOptions, chdir, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use crate::course::program::sandbox::job::Job;

const CHILD_STACK_BYTES: usize = 64 << 10;

/// Runs the job's command, which is an absolute path, once `enter` has succeeded in the new process.
///
/// The two share their descriptors until then, so one that `enter` opens is the caller's afterwards.
/// The caller's standard streams are left as the job's.
///
/// # Safety
///
/// The caller must have no other thread, since the new process borrows its memory.
pub(super) unsafe fn spawn(
    job: &Job,
    [stdin, stdout, stderr]: [BorrowedFd<'_>; 3],
    enter: impl Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let c_string = |parts: &[&OsStr]| CString::new(parts.join(OsStr::new("=")).as_bytes());
    let words = job
        .command
        .iter()
        .map(|word| c_string(&[word]))
        .collect::<Result<Vec<_>, _>>()?;
    let variables = job
        .variables()
        .map(|(name, value)| c_string(&[name, value]))
        .collect::<Result<Vec<_>, _>>()?;
    let (argv, envp) = (pointers(&words), pointers(&variables));
    let become_program = || -> io::Result<Infallible> {
        dup2_stdin(stdin)
            .and(dup2_stdout(stdout))
            .and(dup2_stderr(stderr))
            .and(chdir(&job.folder))?;
        enter()?;
        // SAFETY: both lists end with a null pointer, and their strings outlive the call. Rust's
        // runtime ignores SIGPIPE, which a program must not inherit.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execve(argv[0], argv.as_ptr(), envp.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    let mut failure = None;
    let mut child: &mut dyn FnMut() = &mut || failure = become_program().err();

    extern "C" fn call(child: *mut c_void) -> c_int {
        // SAFETY: this is the pointer given to `clone` below, whose target the waiting parent keeps alive.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        1
    }
    // Its elements give the stack the alignment that the processor needs.
    let mut stack = Box::<[u128]>::new_uninit_slice(CHILD_STACK_BYTES / size_of::<u128>());
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_FILES | libc::SIGCHLD;
    // SAFETY: the child has a stack of its own, and CLONE_VFORK stops our only thread until the
    // child has left our memory by `exec` or by ending.
    let pid = unsafe {
        libc::clone(
            call,
            stack.as_mut_ptr_range().end.cast(),
            flags,
            (&raw mut child).cast(),
        )
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    match failure {
        Some(error) => waitpid(Some(pid), WaitOptions::empty())
            .map_err(Into::into)
            .and(Err(error)),
        None => Ok(pid),
    }
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings
        .iter()
        .map(|string| string.as_ptr())
        .chain([std::ptr::null()])
        .collect()
}
