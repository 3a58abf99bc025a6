//! What a job's processes use, as `/proc` tells it.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rustix::process::Pid;

/// More files and folders than this count as a full scratch folder.
const MAX_FILES: usize = 4096;
/// The kernel's `PF_EXITING`.
const EXITING: u64 = 0x4;

/// The sums over one process group.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) memory_bytes: u64,
    pub(super) threads: u64,
    /// Whether some thread is running, or waiting for a core or a disk.
    pub(super) is_active: bool,
    /// Files that were removed but are still open take space and are in no folder.
    pub(super) unlinked_bytes: u64,
}

/// The CPU time of a group over all looks. That of a child whom nobody waits for, as when SIGCHLD
/// is ignored, is added to no parent's and would vanish with it.
#[derive(Default)]
pub(super) struct Ledger {
    /// Each process's own ticks when last seen, by its number and the time of its start.
    own_ticks: HashMap<(i32, u64), u64>,
    ticks: u64,
}

impl Ledger {
    pub(super) fn cpu(&self) -> Duration {
        Duration::from_millis(self.ticks * 1000 / rustix::param::clock_ticks_per_second())
    }
}

impl Usage {
    /// Stops adding once there are more than `max_threads`, so that a fork bomb can't outrun it.
    pub(super) fn of_group(group: Pid, max_threads: u64, ledger: &mut Ledger) -> io::Result<Self> {
        let mut usage = Self::default();
        let mut ticks = 0;
        for entry in fs::read_dir("/proc")?.flatten() {
            let pid = entry.file_name().to_str().and_then(|name| name.parse().ok());
            // SAFETY: takes and returns integers. rustix's wrapper rejects the group 0 of kernel threads.
            let Some(pid) = pid.filter(|&pid| unsafe { libc::getpgid(pid) } == group.as_raw_pid()) else { continue };
            let process = entry.path();
            let Some(stat) = Stat::read(&process) else { continue };
            let [own, children] =
                [Stat::OWN_TICKS, Stat::CHILDREN_TICKS].map(|[user, system]| stat.number(user) + stat.number(system));
            ledger.own_ticks.insert((pid, stat.number(Stat::START_TIME)), own);
            ticks += own + children;
            usage.threads += stat.number(Stat::THREADS).max(1);
            if usage.threads > max_threads {
                break;
            }
            let mut pages = stat.number(Stat::RESIDENT_PAGES);
            usage.is_active |= stat.is_active();
            if stat.number(Stat::THREADS) > 1 {
                // The first thread may be asleep or gone, and then shows no memory.
                for thread in entries(&process.join("task")).filter_map(|thread| Stat::read(&thread.path())) {
                    usage.is_active |= thread.is_active();
                    pages = pages.max(thread.number(Stat::RESIDENT_PAGES));
                }
            }
            usage.memory_bytes += pages * rustix::param::page_size() as u64;
            let open_files = entries(&process.join("fd")).filter_map(|file| fs::metadata(file.path()).ok());
            usage.unlinked_bytes += open_files.filter(|file| file.nlink() == 0).map(|file| file.len()).sum::<u64>();
        }
        // A child that was waited for is in both sums, so they can't be added.
        ledger.ticks = ticks.max(ledger.own_ticks.values().sum());
        Ok(usage)
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The fields of a `stat` file from the third on, numbered as in proc_pid_stat(5).
struct Stat(String);

impl Stat {
    const FLAGS: usize = 9;
    const OWN_TICKS: [usize; 2] = [14, 15];
    const CHILDREN_TICKS: [usize; 2] = [16, 17];
    const THREADS: usize = 20;
    const START_TIME: usize = 22;
    const RESIDENT_PAGES: usize = 24;

    fn read(process: &Path) -> Option<Self> {
        let bytes = fs::read(process.join("stat")).ok()?;
        // A program chooses its own name, the second field, brackets and all.
        let after_name = bytes.get(memchr::memrchr(b')', &bytes)? + 2..)?;
        Some(Self(String::from_utf8_lossy(after_name).into_owned()))
    }

    fn is_active(&self) -> bool {
        self.0.starts_with(['R', 'D'])
    }

    fn number(&self, field: usize) -> u64 {
        self.0.split(' ').nth(field - 3).and_then(|text| text.parse().ok()).unwrap_or(0)
    }
}

pub(super) fn own_threads() -> Option<u64> {
    Stat::read(Path::new("/proc/self")).map(|stat| stat.number(Stat::THREADS))
}

pub(super) fn is_exiting(pid: i32) -> bool {
    Stat::read(Path::new(&format!("/proc/{pid}"))).is_none_or(|stat| stat.number(Stat::FLAGS) & EXITING != 0)
}

/// The bytes in a folder, or `u64::MAX` if it has too many files or hides some.
pub(super) fn folder_bytes(folder: &Path) -> u64 {
    let mut bytes = 0_u64;
    for (count, entry) in walkdir::WalkDir::new(folder).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            _ if count > MAX_FILES => return u64::MAX,
            Ok(metadata) => bytes = bytes.saturating_add(metadata.len()),
            Err(error) if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound) => {}
            Err(_) => return u64::MAX,
        }
    }
    bytes
}

pub(super) fn threads_on_machine() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split([' ', '/']).nth(4).and_then(|count| count.parse().ok()).unwrap_or(u64::MAX)
}
