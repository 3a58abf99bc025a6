//! Has the kernel kill a job's processes if their launcher dies, even by `SIGKILL`.
//!
//! When one end of a pipe is closed, the kernel signals the owner of the other end if that asked
//! for it. The launcher alone holds both ends, and names the job's process group as their owner.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::process::Pid;

const F_SETSIG: c_int = 10;

pub(super) struct GroupKiller([OwnedFd; 2]);

impl GroupKiller {
    pub(super) fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let killer = Self([reader.into(), writer.into()]);
        killer.set(F_SETSIG, libc::SIGKILL)?;
        killer.set(libc::F_SETFL, libc::O_ASYNC)?;
        Ok(killer)
    }

    /// The kernel remembers the group itself, so a later one with the same number is safe.
    pub(super) fn aim_at(&self, group: Pid) -> io::Result<()> {
        self.set(libc::F_SETOWN, -group.as_raw_pid())
    }

    /// On both ends, since either may be closed first.
    fn set(&self, command: c_int, value: c_int) -> io::Result<()> {
        // SAFETY: each of the commands takes an integer.
        let has_failed = self
            .0
            .iter()
            .any(|end| unsafe { libc::fcntl(end.as_raw_fd(), command, value) } < 0);
        if has_failed {
            Err(io::Error::last_os_error())
        } else {
            Ok(())
        }
    }
}
