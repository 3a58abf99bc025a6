//! Builds and runs the programs of one toolchain in the sandbox.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use super::find::{self, Hints};
use super::kept::{Build, Key};
use super::language::{self, Language, Plan, Setting};
use super::rules::{BUILD_LIMITS, Rules};
use super::source::Source;
use super::toolchain::{Toolchain, fingerprint};
use crate::course::program::sandbox::{Ending, Job, Limits, Outcome, Reach, Role, Sandbox, Scratch};

/// A toolchain, ready for use.
pub(super) struct Workshop {
    toolchain: Toolchain,
    /// Of the tools, and of what else the assignment lets them read.
    pub(super) fingerprint: Key,
    reach: Reach,
    support: OnceLock<Result<Scratch, String>>,
    known_good: OnceLock<Result<Outcome, String>>,
    can_read_secrets: OnceLock<bool>,
}

/// A program in the folder where it is built.
pub(super) struct Bench {
    pub(super) folder: Scratch,
    pub(super) plan: Plan,
}

/// Where a workshop works.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) sandbox: &'a Sandbox,
    pub(super) rules: &'a Rules,
}

impl Workshop {
    pub(super) fn new(mut toolchain: Toolchain, site: Site<'_>) -> Self {
        toolchain.readable.extend(site.rules.readable.iter().cloned());
        let reach = Reach::new(&toolchain.readable, &site.rules.private, site.sandbox.root());
        let fingerprint = fingerprint(&toolchain, &site.rules.readable);
        Self {
            toolchain,
            fingerprint,
            reach,
            support: OnceLock::new(),
            known_good: OnceLock::new(),
            can_read_secrets: OnceLock::new(),
        }
    }

    /// Plans a program of a built-in language.
    pub(super) fn bench(&self, program: &find::Program, files: &[Source], site: Site<'_>) -> io::Result<Bench> {
        let language = program.main.language;
        let support =
            self.support.get_or_init(|| self.build_support(language, site).map_err(|error| error.to_string()));
        let support = support.as_ref().map_err(|why| io::Error::other(why.clone()))?.path();
        let (folder, memory_bytes) = (site.sandbox.scratch()?, site.rules.limits.memory_bytes);
        let setting = Setting { toolchain: &self.toolchain, support, folder: folder.path(), memory_bytes };
        Ok(Bench { plan: language.plan(program, files, setting), folder })
    }

    /// All that would be written and run for a program, with fixed names for the scratch folders.
    pub(super) fn recipe(&self, program: &find::Program, files: &[Source], site: Site<'_>) -> [Plan; 2] {
        let (language, memory_bytes) = (program.main.language, site.rules.limits.memory_bytes);
        let (support, folder) = (Path::new("<support>"), Path::new("<folder>"));
        let setting = Setting { toolchain: &self.toolchain, support, folder, memory_bytes };
        [language.support(&self.toolchain), language.plan(program, files, setting)]
    }

    fn build_support(&self, language: Language, site: Site<'_>) -> io::Result<Scratch> {
        let bench = Bench { folder: site.sandbox.scratch()?, plan: language.support(&self.toolchain) };
        match self.build(&bench, site)? {
            (Build { succeeded: true, .. }, _) => Ok(bench.folder),
            (Build { log, .. }, _) => Err(io::Error::other(broken(language, &log))),
        }
    }

    /// Also gives the outcome that the log tells of, if anything was run.
    pub(super) fn build(&self, bench: &Bench, site: Site<'_>) -> io::Result<(Build, Option<Outcome>)> {
        let fill = || bench.plan.files.iter().try_for_each(|file| bench.folder.write(&file.name, &file.bytes));
        fill()?;
        let support = self.support.get().and_then(|support| support.as_ref().ok()).map(Scratch::path);
        let mut shown: Option<Outcome> = None;
        for (at, command) in bench.plan.builds.iter().enumerate() {
            let job = self.job(Role::Build, command.clone(), &bench.plan, (bench.folder.path(), support), BUILD_LIMITS);
            let outcome = site.sandbox.run(&job, &fill, None)?;
            let is_last = !matches!(outcome.ending, Ending::Exited(1..));
            if is_last || at == bench.plan.plainest_build {
                shown = Some(outcome);
            }
            if is_last {
                break;
            }
        }
        bench.folder.make_executable()?;
        let succeeded = shown.as_ref().is_none_or(Outcome::succeeded);
        let log = shown.as_ref().map(|outcome| log_of(outcome, site.sandbox.root())).unwrap_or_default();
        Ok((Build { log, succeeded }, shown))
    }

    /// Runs a built program on one maze in a fresh folder.
    pub(super) fn run(
        &self,
        bench: &Bench,
        input: &[u8],
        site: Site<'_>,
        other_work: Option<&dyn Fn() -> bool>,
    ) -> io::Result<Outcome> {
        let (plan, rules, folder) = (&bench.plan, site.rules, site.sandbox.scratch()?);
        let fill = || fill_for_run(&folder, bench, input, rules.maze_file());
        fill()?;
        let mut command = plan.run.clone();
        command.extend(rules.maze_file().filter(|_| rules.argument).map(Into::into));
        let job = self.job(Role::Run, command, plan, (folder.path(), Some(bench.folder.path())), rules.limits);
        let mut outcome = site.sandbox.run(&Job { stdin: input.to_vec(), ..job }, &fill, other_work)?;
        outcome.stderr = without_scratch(&outcome.stderr, site.sandbox.root());
        Ok(outcome)
    }

    fn job(
        &self,
        role: Role,
        command: Vec<OsString>,
        plan: &Plan,
        folders: (&Path, Option<&Path>),
        limits: Limits,
    ) -> Job {
        let mut environment = self.toolchain.environment();
        environment.extend(plan.variables.iter().map(|(name, value)| (name.into(), value.clone())));
        let (folder, program_folder) = (folders.0.to_owned(), folders.1.map(Path::to_owned));
        Job { role, command, environment, folder, program_folder, reach: self.reach.clone(), stdin: Vec::new(), limits }
    }

    /// Whether a program could read a hidden maze for itself, as an unconfined one often can.
    pub(super) fn can_read_secrets(&self, site: Site<'_>) -> bool {
        let try_reading = || {
            let folder = site.sandbox.scratch()?;
            let script = r#"for path; do if test -r "$path"; then exit 1; fi; done"#;
            let mut command: Vec<OsString> = ["/bin/sh", "-c", script, "sh"].map(Into::into).into();
            command.extend(site.rules.secrets.iter().flat_map(std::fs::canonicalize).map(Into::into));
            let job = self.job(Role::Run, command, &Plan::default(), (folder.path(), None), BUILD_LIMITS);
            site.sandbox.run(&job, &|| Ok(()), None)
        };
        let is_at_risk = !site.sandbox.is_confined() && !site.rules.secrets.is_empty();
        is_at_risk && *self.can_read_secrets.get_or_init(|| !try_reading().is_ok_and(|outcome| outcome.succeeded()))
    }

    /// How a correct program fares here, or why even that fails. Asked only once some program has failed.
    pub(super) fn known_good(&self, language: Language, site: Site<'_>) -> &Result<Outcome, String> {
        self.known_good.get_or_init(|| self.try_known_good(language, site).map_err(|error| error.to_string()))
    }

    fn try_known_good(&self, language: Language, site: Site<'_>) -> io::Result<Outcome> {
        let files = [language.known_good()];
        let bench = self.bench(&find::find(&files, Hints::default()).map_err(io::Error::other)?, &files, site)?;
        if let (Build { succeeded: false, log }, _) = self.build(&bench, site)? {
            return Err(io::Error::other(broken(language, &log)));
        }
        let outcome = self.run(&bench, b"", site, None)?;
        if outcome.succeeded() && outcome.stdout.starts_with(b"ok") {
            return Ok(outcome);
        }
        Err(io::Error::other(broken(language, &log_of(&outcome, site.sandbox.root()))))
    }
}

fn fill_for_run(folder: &Scratch, bench: &Bench, input: &[u8], maze_file: Option<&str>) -> io::Result<()> {
    let plan = &bench.plan;
    if plan.runs_in_a_copy {
        folder.copy_from(&bench.folder)?;
    } else {
        let mut data = plan.files.iter().filter(|file| file.is_data());
        data.try_for_each(|file| folder.write(&file.name, &file.bytes))?;
    }
    let Some(name) = maze_file else { return Ok(()) };
    if !plan.main_folder.is_empty() {
        folder.write(format!("{}{name}", plan.main_folder), input)?;
    }
    folder.write(name, input)
}

fn broken(language: Language, log: &[u8]) -> String {
    let log = String::from_utf8_lossy(log);
    let first_line = log.lines().find(|line| !line.trim().is_empty()).unwrap_or("no message");
    format!("even a correct {} program fails on this machine ({first_line})", language.name())
}

fn log_of(outcome: &Outcome, root: &Path) -> Vec<u8> {
    let printed = without_scratch(&[&outcome.stderr[..], &outcome.stdout].concat(), root);
    let ending = match outcome.ending {
        Ending::Exceeded(limit) => format!("stopped at the limit on {}\n", limit.name()),
        Ending::Signalled(signal) => format!("ended by signal {signal}\n"),
        Ending::Exited(_) => String::new(),
    };
    [ending.into_bytes(), language::without_made_up_names(&printed)].concat()
}

/// Scratch folders' names mean nothing to a student, and differ from one grading to the next.
fn without_scratch(mut messages: &[u8], root: &Path) -> Vec<u8> {
    let separator = std::path::MAIN_SEPARATOR_STR.as_bytes();
    let root = [root.as_os_str().as_encoded_bytes(), separator].concat();
    let mut plain = Vec::new();
    while let Some(at) = memchr::memmem::find(messages, &root) {
        plain.extend(&messages[..at]);
        let below = &messages[at + root.len()..];
        let rest = &below[below.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()..];
        messages = rest.strip_prefix(separator).unwrap_or(rest);
    }
    plain.extend(messages);
    plain
}
