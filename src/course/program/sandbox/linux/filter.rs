//! The seccomp filter: what Landlock leaves open.
//!
//! It lists what is denied, because a list of what is allowed breaks with each new runtime. Calls
//! that are newer than the list are reported as missing, which every runtime already copes with.

// The constants' types differ between processors and C libraries.
#![allow(clippy::unnecessary_cast)]

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use crate::course::program::sandbox::job::Role;

/// `fchmodat2`. From here up lie also the newer ways to set attributes, and the whole x32 interface.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// A message can also carry a descriptor, and so hold a removed file where no process shows it.
const NETWORK: &[c_long] = &[SYS_socket, SYS_connect, SYS_bind, SYS_sendmsg, SYS_sendmmsg];
/// The supervisor finds and ends a job by its process group.
const LEAVING: &[c_long] = &[SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns];
const OTHER_PROCESSES: &[c_long] = &[
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_process_madvise,
    SYS_pidfd_getfd,
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_migrate_pages,
    SYS_move_pages,
];
/// State that other processes share, or that outlives the job.
const SHARED_STATE: &[c_long] = &[
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
    SYS_syslog,
    SYS_sync,
    SYS_syncfs,
];
/// With `seccomp`, a program could answer this filter's questions itself.
const KERNEL_INTERFACES: &[c_long] = &[
    SYS_seccomp,
    SYS_bpf,
    SYS_perf_event_open,
    SYS_userfaultfd,
    SYS_open_by_handle_at,
];
const FILE_CHANGES: &[c_long] = &[
    // Landlock governs this only from Linux 6.2 on.
    SYS_truncate,
    SYS_fchown,
    SYS_fchownat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    SYS_chown,
    #[cfg(target_arch = "x86_64")]
    SYS_lchown,
];
/// Build tools give up if these fail, so in a build they report success and do nothing.
const MODES_AND_TIMES: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    SYS_utime,
    #[cfg(target_arch = "x86_64")]
    SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    SYS_futimesat,
];
/// Denied only where Landlock can't keep signals inside the job, which it does from Linux 6.12 on.
const SIGNALS: &[c_long] = &[
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
    SYS_pidfd_send_signal,
];
/// These hide their arguments from a filter, or take space faster than it can be watched or where it can't be seen.
/// Callers fall back to older calls when they are missing.
const MISSING: &[c_long] = &[
    SYS_clone3,
    SYS_openat2,
    SYS_io_uring_setup,
    SYS_memfd_create,
    SYS_memfd_secret,
    SYS_fallocate,
    SYS_vmsplice,
    SYS_landlock_create_ruleset,
];
/// The calls that [`opening`] knows, `openat` first.
const OPENINGS: &[c_long] = &[
    SYS_openat,
    SYS_mkdirat,
    #[cfg(target_arch = "x86_64")]
    SYS_open,
    #[cfg(target_arch = "x86_64")]
    SYS_creat,
    #[cfg(target_arch = "x86_64")]
    SYS_mkdir,
];
/// The calls that are always denied, with what a program wants of them.
const DENIED: [(&[c_long], &str); 6] = [
    (NETWORK, "use the network"),
    (LEAVING, "leave its process group"),
    (OTHER_PROCESSES, "inspect a process or change its priority"),
    (
        SHARED_STATE,
        "use shared memory or other state of the machine",
    ),
    (KERNEL_INTERFACES, "use the kernel's tracing or filters"),
    (FILE_CHANGES, "change a file's owner or length"),
];

const F_SETOWN_EX: c_int = 15;
const SOCK_TYPE_MASK: u64 = 0xf;
/// The requests of terminals and pipes, which runtimes make to learn what their streams are.
const TERMINAL_IOCTLS: (c_int, c_int) = (0x5400, 0x54ff);

/// A call, which of its arguments is tested, and how.
type Use = (c_long, u8, SeccompCmpOp, c_int);

/// Such pages stay in memory when no process maps them, and then count against none.
const SHARED_PAGES: Use = (
    SYS_mmap,
    3,
    MaskedEq((MAP_SHARED | MAP_ANONYMOUS) as u64),
    MAP_SHARED | MAP_ANONYMOUS,
);
/// `fopen` and `ifstream` do not use the flags with which libraries are loaded. Python does.
const NOT_THE_LOADERS: Use = (SYS_openat, 2, Ne, O_RDONLY | O_CLOEXEC);
const ACTION_ON_CHILDREN: Use = (SYS_rt_sigaction, 0, Eq, SIGCHLD);

/// Denied without a note, since it is runtimes that try these, and they do without.
fn denied_uses() -> Vec<Use> {
    let truncating_read = || MaskedEq((O_ACCMODE | O_TRUNC) as u64);
    vec![
        (SYS_clone, 0, MaskedEq(CLONE_NEWUSER as u64), CLONE_NEWUSER),
        // The supervisor must see every file that a process holds, and know the size of its buffers.
        (
            SYS_clone,
            0,
            MaskedEq((CLONE_THREAD | CLONE_FILES) as u64),
            CLONE_THREAD,
        ),
        (
            SYS_close_range,
            2,
            MaskedEq(CLOSE_RANGE_UNSHARE as u64),
            CLOSE_RANGE_UNSHARE as c_int,
        ),
        (SYS_prctl, 0, Eq, PR_SET_DUMPABLE),
        (SYS_fcntl, 1, Eq, F_SETPIPE_SZ),
        (SYS_setsockopt, 2, Eq, SO_SNDBUF),
        // A datagram pair can send to any local socket. A raw one is a datagram pair too.
        (SYS_socketpair, 1, MaskedEq(SOCK_TYPE_MASK), SOCK_DGRAM),
        (SYS_socketpair, 1, MaskedEq(SOCK_TYPE_MASK), SOCK_RAW),
        (SYS_socketpair, 0, Ne, AF_UNIX),
        (SYS_ioctl, 1, Lt, TERMINAL_IOCTLS.0),
        (SYS_ioctl, 1, Gt, TERMINAL_IOCTLS.1),
        // The owner of a descriptor is sent signals.
        (SYS_fcntl, 1, Eq, F_SETOWN),
        (SYS_fcntl, 1, Eq, F_SETOWN_EX),
        (SYS_fcntl, 1, Eq, F_SETLEASE),
        // Process 0 is the caller.
        (SYS_prlimit64, 0, Ne, 0),
        (SYS_sched_setaffinity, 0, Ne, 0),
        (SYS_sched_setattr, 0, Ne, 0),
        (SYS_sched_setparam, 0, Ne, 0),
        (SYS_sched_setscheduler, 0, Ne, 0),
        (SYS_openat, 2, truncating_read(), O_TRUNC),
        (SYS_openat, 2, truncating_read(), O_TRUNC | O_ACCMODE),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, 1, truncating_read(), O_TRUNC),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, 1, truncating_read(), O_TRUNC | O_ACCMODE),
    ]
}

/// Which calls a filter holds until a [listener](super::listener) has answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asks {
    Nothing,
    /// Every opening, and what is denied.
    Everything,
    /// The same, less the openings of libraries and modules, so that a plain program seldom waits.
    AllButLoading,
}

pub(super) fn compile(role: Role, signals_are_scoped: bool, asks: Asks) -> io::Result<BpfProgram> {
    let fail = |errno: c_int| u32::from(SeccompAction::Errno(errno as u32));
    let refuse = if asks == Asks::Nothing {
        fail(EPERM)
    } else {
        SECCOMP_RET_USER_NOTIF
    };
    let (refused_uses, openings) = match asks {
        Asks::Nothing => (vec![SHARED_PAGES], &[][..]),
        Asks::Everything => (vec![SHARED_PAGES, ACTION_ON_CHILDREN], OPENINGS),
        Asks::AllButLoading => (
            vec![SHARED_PAGES, ACTION_ON_CHILDREN, NOT_THE_LOADERS],
            &OPENINGS[1..],
        ),
    };
    let mut program = Vec::new();
    for (uses, answer) in [(denied_uses(), fail(EPERM)), (refused_uses, refuse)] {
        program.extend(
            by_argument(uses, answer)
                .map_err(|error| io::Error::other(format!("no seccomp filter: {error}")))?,
        );
    }

    // seccompiler knows one answer a filter and no ranges, so whole calls are tested here.
    program.push(instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0));
    let mut answer = |test, call, action| {
        program.push(instruction(BPF_JMP | test | BPF_K, call, 1));
        program.push(instruction(BPF_RET | BPF_K, action, 0));
    };
    answer(BPF_JGE, FIRST_UNKNOWN_CALL, fail(ENOSYS));
    let answers = [
        (MISSING, fail(ENOSYS)),
        (
            MODES_AND_TIMES,
            if role == Role::Build { fail(0) } else { refuse },
        ),
        (if signals_are_scoped { &[] } else { SIGNALS }, fail(EPERM)),
        (openings, SECCOMP_RET_USER_NOTIF),
    ];
    for (calls, action) in answers
        .into_iter()
        .chain(DENIED.map(|(calls, _)| (calls, refuse)))
    {
        calls
            .iter()
            .for_each(|&call| answer(BPF_JEQ, call as u32, action));
    }
    program.push(instruction(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0));
    Ok(program)
}

/// Gives `answer` to any of the uses, and passes other calls on to the instructions that follow.
/// It also kills a process that makes the calls of another processor.
fn by_argument(uses: Vec<Use>, answer: u32) -> Result<BpfProgram, BackendError> {
    let mut rules = BTreeMap::<i64, Vec<SeccompRule>>::new();
    for (call, argument, test, value) in uses {
        let condition =
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
        rules
            .entry(call as i64)
            .or_default()
            .push(SeccompRule::new(vec![condition])?);
    }
    let (unmatched, matched) = (SeccompAction::Allow, SeccompAction::Trap);
    let filter = SeccompFilter::new(
        rules,
        unmatched,
        matched,
        std::env::consts::ARCH.try_into()?,
    )?;
    let mut program = BpfProgram::try_from(filter)?;
    for (left, step) in program.iter_mut().rev().enumerate() {
        match step.k {
            _ if u32::from(step.code) != BPF_RET | BPF_K => {}
            SECCOMP_RET_ALLOW => *step = instruction(BPF_JMP | BPF_JA, left as u32, 0),
            SECCOMP_RET_TRAP => step.k = answer,
            _ => {}
        }
    }
    Ok(program)
}

/// Applies a filter that asks, and gives the descriptor on which it does.
pub(super) fn apply_with_listener(filter: &BpfProgram) -> io::Result<OwnedFd> {
    let program = sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut().cast(),
    };
    // SAFETY: both `sock_filter`s have the kernel's layout, and the kernel only copies the program.
    // What it returns is a new descriptor.
    unsafe {
        match syscall(
            SYS_seccomp,
            SECCOMP_SET_MODE_FILTER,
            SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &raw const program,
        ) {
            descriptor @ 0.. => Ok(OwnedFd::from_raw_fd(descriptor as c_int)),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

/// For a call that opens or makes a file: its arguments as `openat` takes them.
pub(super) fn opening(
    call: c_long,
    [first, second, third, ..]: [u64; 6],
) -> Option<(c_int, u64, c_int)> {
    match call {
        libc::SYS_openat => Some((first as c_int, second, third as c_int)),
        libc::SYS_mkdirat => Some((first as c_int, second, O_CREAT)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open => Some((AT_FDCWD, first, second as c_int)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_creat | libc::SYS_mkdir => Some((AT_FDCWD, first, O_CREAT)),
        _ => None,
    }
}

/// What a program wanted of a call that it is denied, unless that is not worth a note.
pub(super) fn purpose(call: c_long, arguments: [u64; 6]) -> Option<&'static str> {
    match call {
        // Runtimes make sockets to see which kinds there are, and to look up the user's name.
        libc::SYS_socket if arguments[0] == AF_UNIX as u64 => None,
        libc::SYS_mmap => Some("use shared memory"),
        _ if MODES_AND_TIMES.contains(&call) => Some("change a file's mode or times"),
        _ => DENIED
            .iter()
            .find(|(calls, _)| calls.contains(&call))
            .map(|&(_, purpose)| purpose),
    }
}

fn instruction(code: u32, operand: u32, skip_if_false: u8) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_if_false,
        k: operand,
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::net::{UnixDatagram, UnixStream};
    use std::{fs, thread};

    use rustix::fs::{Mode, OFlags};
    use rustix::process::{getpid, test_kill_process};

    use super::{Asks, Role, compile};

    /// A filter binds only the thread that applies it.
    fn filtered<T: Send>(signals_are_scoped: bool, attempt: impl FnOnce() -> T + Send) -> T {
        let filter = compile(Role::Run, signals_are_scoped, Asks::Nothing).unwrap();
        let run = || {
            seccompiler::apply_filter(&filter)
                .map(|()| attempt())
                .unwrap()
        };
        thread::scope(|scope| scope.spawn(run).join().unwrap())
    }

    #[test]
    fn it_stands_in_for_what_an_older_landlock_lacks() {
        assert!(filtered(true, || test_kill_process(getpid())).is_ok());
        assert!(filtered(false, || test_kill_process(getpid())).is_err());

        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "kept").unwrap();
        let open = |flags| filtered(true, || rustix::fs::open(file.path(), flags, Mode::empty()));
        assert!(open(OFlags::RDONLY).is_ok() && open(OFlags::RDONLY | OFlags::TRUNC).is_err());
        assert_eq!(fs::read(&file).unwrap(), b"kept");
    }

    #[test]
    fn only_a_pair_that_can_reach_nothing_else_is_allowed() {
        assert!(filtered(true, UnixStream::pair).is_ok());
        assert!(filtered(true, UnixDatagram::pair).is_err());
    }
}
