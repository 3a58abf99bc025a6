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
    fault: OnceLock<Option<String>>,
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
        Self { toolchain, fingerprint, reach, support: OnceLock::new(), fault: OnceLock::new() }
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
        bench.plan.files.iter().try_for_each(|file| bench.folder.write(&file.name, &file.bytes))?;
        let support = self.support.get().and_then(|support| support.as_ref().ok()).map(Scratch::path);
        let mut shown: Option<Outcome> = None;
        for (at, command) in bench.plan.builds.iter().enumerate() {
            let job = self.job(Role::Build, command.clone(), &bench.plan, (bench.folder.path(), support), BUILD_LIMITS);
            let outcome = site.sandbox.run(&job, &|| false)?;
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
        meanwhile: &dyn Fn() -> bool,
    ) -> io::Result<Outcome> {
        let (plan, rules, folder) = (&bench.plan, site.rules, site.sandbox.scratch()?);
        if plan.runs_in_a_copy {
            folder.copy_from(&bench.folder)?;
        } else {
            let mut data = plan.files.iter().filter(|file| file.is_data());
            data.try_for_each(|file| folder.write(&file.name, &file.bytes))?;
        }
        let mut command = plan.run.clone();
        if let Some(name) = rules.maze_file() {
            folder.write(name, input)?;
            if !plan.main_folder.is_empty() {
                folder.write(format!("{}{name}", plan.main_folder), input)?;
            }
            command.extend(rules.argument.then(|| name.into()));
        }
        let job = self.job(Role::Run, command, plan, (folder.path(), Some(bench.folder.path())), rules.limits);
        let mut outcome = site.sandbox.run(&Job { stdin: input.to_vec(), ..job }, meanwhile)?;
        if !outcome.stderr.is_empty() {
            outcome.stderr = without_scratch(&String::from_utf8_lossy(&outcome.stderr), site.sandbox.root()).into();
        }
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

    /// Why even a correct program fails here, if it does. Asked only once some program has failed.
    pub(super) fn fault(&self, language: Language, site: Site<'_>) -> Option<String> {
        let tried = || self.try_known_good(language, site).err().map(|error| error.to_string());
        self.fault.get_or_init(tried).clone()
    }

    fn try_known_good(&self, language: Language, site: Site<'_>) -> io::Result<()> {
        let files = [language.known_good()];
        let bench = self.bench(&find::find(&files, Hints::default()).map_err(io::Error::other)?, &files, site)?;
        if let (Build { succeeded: false, log }, _) = self.build(&bench, site)? {
            return Err(io::Error::other(broken(language, &log)));
        }
        let outcome = self.run(&bench, b"", site, &|| false)?;
        if outcome.succeeded() && outcome.stdout.starts_with(b"ok") {
            return Ok(());
        }
        Err(io::Error::other(broken(language, &log_of(&outcome, site.sandbox.root()))))
    }
}

fn broken(language: Language, log: &str) -> String {
    let first_line = log.lines().find(|line| !line.trim().is_empty()).unwrap_or("no message");
    format!("even a correct {} program fails on this machine ({first_line})", language.name())
}

fn log_of(outcome: &Outcome, root: &Path) -> String {
    let printed = [&outcome.stderr, &outcome.stdout].map(|bytes| String::from_utf8_lossy(bytes)).concat();
    let ending = match outcome.ending {
        Ending::Exceeded(limit) => format!("stopped at the limit on {}\n", limit.name()),
        Ending::Signalled(signal) => format!("ended by signal {signal}\n"),
        Ending::Exited(_) => String::new(),
    };
    ending + &language::without_temporary_names(&language::without_staging(&without_scratch(&printed, root)))
}

/// Scratch folders' names mean nothing to a student, and differ from one grading to the next.
fn without_scratch(messages: &str, root: &Path) -> String {
    let root = format!("{}{}", root.display(), std::path::MAIN_SEPARATOR);
    let mut parts = messages.split(&root);
    let first = parts.next();
    let relative = parts.map(|part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        rest.strip_prefix(std::path::MAIN_SEPARATOR).unwrap_or(rest)
    });
    first.into_iter().chain(relative).collect()
}
