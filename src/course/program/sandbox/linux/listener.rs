//! Notes what a run asks for and does not get.
//!
//! A refused `fopen` shows only as a crash or as silence, which looks like the student's fault. So the
//! filter holds each call that opens a file, and each that it denies, until the launcher has seen it.
//! Landlock still decides about files: a program that changes a path after it was read here changes
//! only the note.

use std::ffi::{OsStr, c_int, c_long};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use rustix::process::{Pid, getpgid};

use super::filter;
use crate::course::program::sandbox::job::{Job, Unmet};

const MAX_NOTES: usize = 16;
const MAX_PATH_BYTES: usize = 512;
/// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`: the launcher and the program take turns on one core.
const SYNC_WAKE_UP: usize = 1;
/// What a program may read about itself under `/proc`, as one that reports its memory does.
const OWN_FIGURES: [&str; 3] = ["stat", "statm", "status"];
/// The program's own streams.
const STREAMS: [&str; 6] = [
    "/dev/stdin",
    "/dev/stdout",
    "/dev/stderr",
    "/dev/null",
    "/dev/fd",
    "/proc/self/fd",
];
/// Runtimes look here unasked, and do without.
const PROBED_BY_RUNTIMES: [&str; 12] = [
    "/sys",
    "/proc/sys",
    "/proc/net",
    "/proc/cgroups",
    "/proc/self/cgroup",
    "/proc/self/coredump_filter",
    "/proc/self/maps",
    "/proc/self/mountinfo",
    "/etc/locale.alias",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    "/etc/timezone",
];

/// The launcher's end of one run's filter.
pub(super) struct Listener<'a> {
    descriptor: OwnedFd,
    job: &'a Job,
    group: Pid,
    pub(super) unmet: Unmet,
}

enum Reply {
    Proceed,
    Deny,
    /// The call succeeds with this file.
    Give(File),
}

impl AsFd for Listener<'_> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.descriptor.as_fd()
    }
}

impl<'a> Listener<'a> {
    pub(super) fn new(descriptor: OwnedFd, job: &'a Job, group: Pid) -> Self {
        // SAFETY: the request takes an integer. Kernels before 6.6 decline it, and are only slower.
        unsafe {
            libc::ioctl(
                descriptor.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS,
                SYNC_WAKE_UP,
            )
        };
        Self {
            descriptor,
            job,
            group,
            unmet: Unmet::default(),
        }
    }

    /// Answers the call that is waiting. A request fails only if the caller has gone meanwhile.
    pub(super) fn serve(&mut self) {
        let descriptor = self.descriptor.as_raw_fd();
        // SAFETY: all zeros is a valid `seccomp_notif`, and is what the request wants to fill in.
        let call = unsafe {
            let mut call: seccomp_notif = std::mem::zeroed();
            if libc::ioctl(descriptor, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) < 0 {
                return;
            }
            call
        };
        let mut response = seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: 0,
            flags: 0,
        };
        match self.reply(&call) {
            Reply::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Reply::Deny => response.error = -libc::EPERM,
            Reply::Give(file) => {
                let (srcfd, newfd_flags) = (file.as_raw_fd() as u32, libc::O_CLOEXEC as u32);
                let gift = seccomp_notif_addfd {
                    id: call.id,
                    flags: 0,
                    srcfd,
                    newfd: 0,
                    newfd_flags,
                };
                // SAFETY: the request reads a `seccomp_notif_addfd`.
                match unsafe {
                    libc::ioctl(descriptor, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw const gift)
                } {
                    number @ 0.. => response.val = number.into(),
                    _ => response.error = -libc::EMFILE,
                }
            }
        }
        // SAFETY: the request reads a `seccomp_notif_resp`.
        unsafe {
            libc::ioctl(
                descriptor,
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &raw mut response,
            )
        };
    }

    fn reply(&mut self, call: &seccomp_notif) -> Reply {
        let (number, arguments) = (c_long::from(call.data.nr), call.data.args);
        let caller = PathBuf::from(format!("/proc/{}", call.pid));
        if let Some((folder, address, flags)) = filter::opening(number, arguments) {
            let mut bytes = [0; MAX_PATH_BYTES];
            read_memory(&caller, address, &mut bytes);
            let name = Path::new(OsStr::from_bytes(
                bytes.split(|&byte| byte == 0).next().unwrap_or_default(),
            ));
            return self.open(&caller, folder, name, flags);
        }
        if number == libc::SYS_rt_sigaction {
            return if disowns_children(&caller, arguments[1]) {
                Reply::Deny
            } else {
                Reply::Proceed
            };
        }
        if let Some(purpose) = filter::purpose(number, arguments) {
            note(&mut self.unmet.refused, purpose.to_owned());
        }
        Reply::Deny
    }

    /// `folder` is the descriptor at which a relative name starts.
    fn open(&mut self, caller: &Path, folder: c_int, name: &Path, flags: c_int) -> Reply {
        let creates = flags & libc::O_CREAT != 0;
        let writes = creates || flags & libc::O_ACCMODE != libc::O_RDONLY;
        let is_below = |places: &[&str]| places.iter().any(|place| name.starts_with(place));
        let is_needless =
            is_below(&STREAMS) || is_below(&PROBED_BY_RUNTIMES) || name.as_os_str().is_empty();
        if is_needless || flags & libc::O_PATH != 0 || self.job.may_open(name, writes) {
            return Reply::Proceed;
        }
        if let Some(file) = self.own_figures(caller, name).filter(|_| !writes) {
            return Reply::Give(file);
        }
        let start = if folder == libc::AT_FDCWD {
            "cwd".to_owned()
        } else {
            format!("fd/{folder}")
        };
        let path = caller.join(start).join(name);
        let place = fs::canonicalize(&path).or_else(|error| match path.parent() {
            Some(parent) if creates => fs::canonicalize(parent),
            _ => Err(error),
        });
        match place {
            Ok(place) if self.job.may_open(&place, writes) => {}
            Err(error) if error.kind() != ErrorKind::PermissionDenied => {
                note(&mut self.unmet.missing_files, name.display().to_string());
            }
            _ => note(
                &mut self.unmet.refused,
                format!(
                    "{} {}",
                    if writes { "write" } else { "read" },
                    name.display()
                ),
            ),
        }
        Reply::Proceed
    }

    /// Landlock can't allow these beforehand, since each process has its own.
    fn own_figures(&self, caller: &Path, name: &Path) -> Option<File> {
        let (process, file) = name.to_str()?.strip_prefix("/proc/")?.split_once('/')?;
        let is_in_group = |pid| getpgid(Some(pid)) == Ok(self.group);
        let folder = match process {
            _ if !OWN_FIGURES.contains(&file) => return None,
            "self" => caller,
            _ => Pid::from_raw(process.parse::<u32>().ok()?.try_into().ok()?)
                .filter(|&pid| is_in_group(pid))
                .and(name.parent())?,
        };
        File::open(folder.join(file)).ok()
    }
}

/// Leaves as they were the bytes that can't be read.
fn read_memory(process: &Path, address: u64, bytes: &mut [u8]) {
    let _ = File::open(process.join("mem")).and_then(|memory| memory.read_at(bytes, address));
}

/// Whether this action for `SIGCHLD` has the kernel discard ended children, and their CPU time with them.
fn disowns_children(caller: &Path, action: u64) -> bool {
    let mut words = [[0; size_of::<usize>()]; 2];
    read_memory(caller, action, words.as_flattened_mut());
    let [handler, flags] = words.map(usize::from_ne_bytes);
    handler == libc::SIG_IGN || flags & libc::SA_NOCLDWAIT as usize != 0
}

pub(super) fn note(notes: &mut Vec<String>, new: String) {
    if notes.len() < MAX_NOTES && !notes.contains(&new) {
        notes.push(new);
    }
}
