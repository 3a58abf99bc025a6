//! Starts a job's first process: limits, then no privileges, then Landlock, then seccomp.

use std::collections::HashMap;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{fchown, lchown};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, make_bitflags,
};
use rustix::process::{self, Gid, Pid, Signal, Uid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::spawn::spawn;
use super::{backstops, filter, usage};
use crate::course::program::sandbox::{Job, Role};

/// The newest rights that were tested. Older kernels enforce those that they know.
const LANDLOCK: ABI = ABI::V6;
const NOBODY: u32 = 65_534;

/// A started job and the launcher's ends of its pipes.
pub(super) struct Started {
    /// The first process, which leads the job's process group.
    pub(super) leader: Pid,
    pub(super) stdin: PipeWriter,
    pub(super) stdout: PipeReader,
    pub(super) stderr: PipeReader,
}

/// What all the jobs of one launcher share.
pub(super) struct Confiner {
    /// For builds and for runs; none if unconfined.
    filters: Option<[BpfProgram; 2]>,
    opened: HashMap<PathBuf, (PathFd, bool)>,
}

impl Confiner {
    pub(super) fn new(confined: bool) -> io::Result<Self> {
        if usage::own_threads() != Some(1) {
            return Err(io::Error::other(
                "the launcher has other threads; call `serve_as_launcher` before starting any",
            ));
        }
        let mut filters = None;
        if confined {
            let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
            if required().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_err() {
                return Err(io::Error::other("this kernel or container does not offer Landlock"));
            }
            let signals_are_scoped = required().scope(Scope::Signal).is_ok();
            let compile = |role| filter::compile(role, signals_are_scoped);
            filters = Some([compile(Role::Build)?, compile(Role::Run)?]);
        }
        Ok(Self { filters, opened: HashMap::new() })
    }

    pub(super) fn start(&mut self, job: &Job) -> io::Result<Started> {
        let ((their_stdin, stdin), (stdout, their_stdout), (stderr, their_stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        // In a container without that user, root stays root, though without its capabilities.
        let as_nobody = job.reach.open_to_all
            && process::geteuid().is_root()
            && give_to_nobody(&job.folder, [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()]).is_ok();
        let ruleset = self.filters.is_some().then(|| self.ruleset(job)).transpose().map_err(io::Error::other)?;
        let confinement = ruleset.zip(self.filters.as_ref().map(|filters| &filters[job.role as usize]));
        let limits = backstops::effective(&job.limits);
        let enter = || {
            process::setsid()?;
            for (resource, limit) in limits {
                process::setrlimit(resource, limit)?;
            }
            drop_privileges(as_nobody)?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some((ruleset, filter)) = &confinement {
                ruleset.try_clone()?.restrict_self().map_err(|_| io::Error::last_os_error())?;
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
            }
            Ok(())
        };
        let streams = [their_stdin.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()];
        // SAFETY: `new` found one thread, and a launcher starts no other.
        let leader = unsafe { spawn(job, streams, enter) }.map_err(|error| job.not_started(&error))?;
        Ok(Started { leader, stdin, stdout, stderr })
    }

    fn ruleset(&mut self, job: &Job) -> Result<RulesetCreated, Box<dyn std::error::Error + Send + Sync>> {
        let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
        let devices = make_bitflags!(AccessFs::{MakeChar | MakeBlock | IoctlDev});
        let mut ruleset = Ruleset::default().handle_access(all)?.scope(Scope::from_all(LANDLOCK))?.create()?;
        ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(&job.folder)?, all & !devices))?;
        if let Some(folder) = &job.program_folder {
            ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(folder)?, read))?;
        }
        let null = (Path::new("/dev/null"), make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate}));
        for (path, rights) in job.reach.paths.iter().map(|path| (path.as_path(), read)).chain([null]) {
            if let Some(rule) = self.rule(path, rights) {
                ruleset = ruleset.add_rule(rule)?;
            }
        }
        Ok(ruleset)
    }

    /// A path that can't be opened needs no rule.
    fn rule(&mut self, path: &Path, rights: BitFlags<AccessFs>) -> Option<PathBeneath<&PathFd>> {
        if !self.opened.contains_key(path) {
            self.opened.insert(path.to_owned(), (PathFd::new(path).ok()?, path.is_dir()));
        }
        let (descriptor, is_folder) = self.opened.get(path)?;
        Some(PathBeneath::new(descriptor, if *is_folder { rights } else { rights & AccessFs::from_file(LANDLOCK) }))
    }
}

/// The pipes too, since programs open them again as `/dev/stdin` and `/dev/stdout`.
fn give_to_nobody(folder: &Path, pipes: [BorrowedFd<'_>; 3]) -> io::Result<()> {
    pipes.into_iter().try_for_each(|pipe| fchown(pipe, Some(NOBODY), Some(NOBODY)))?;
    walkdir::WalkDir::new(folder).into_iter().try_for_each(|entry| lchown(entry?.path(), Some(NOBODY), Some(NOBODY)))
}

fn drop_privileges(as_nobody: bool) -> io::Result<()> {
    if as_nobody {
        thread::set_thread_groups(&[])?;
        thread::set_thread_gid(Gid::from_raw(NOBODY))?;
        thread::set_thread_uid(Uid::from_raw(NOBODY))?;
    }
    let none = CapabilitySet::empty();
    thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // Without this, `exec` would give root its capabilities back.
    Ok(thread::set_no_new_privs(true)?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_launcher_with_a_second_thread_starts_nothing() {
        let refusal = std::thread::spawn(|| super::Confiner::new(false).err()).join().unwrap();
        assert!(refusal.unwrap().to_string().contains("other threads"));
    }
}
