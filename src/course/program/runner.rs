//! Takes each student's files through finding, building and running, reusing what was kept.
//!
//! Two live processes can always find a way to talk. So a program is tried in two steps, and the
//! caller ends the first for the whole class before it begins the second for anyone: no build and
//! no visible run is then left to hear of a hidden maze.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::allowance::Allowance;
use super::find::{self, Hints, Program};
use super::kept::{self, Build, Journal, Key};
use super::language::{Language, Plan};
use super::rules::{BUILD_LIMITS, Rules};
use super::run::{Input, Run};
use super::source::{self, Source};
use super::workshop::{Bench, Site, Workshop};
use super::{doubt, wants};
use crate::course::program::sandbox::{Outcome, Role, Sandbox, Scratch};

const SET_ASIDE_FILE: &str = "runs";

/// A program whose build and visible runs have ended.
pub(crate) struct Started<'a> {
    build_log: Vec<u8>,
    can_read_secrets: bool,
    progress: Result<Progress<'a>, Unrunnable>,
}

/// What came of one student's program.
pub(crate) struct Trial {
    pub(crate) build_log: Vec<u8>,
    /// Whether all that it printed, and its build's messages, could tell of a hidden maze.
    pub(crate) can_read_secrets: bool,
    pub(crate) language: Option<Language>,
    /// One for each input, with what the run seems to have wanted in case no maze was solved.
    pub(crate) runs: Result<Vec<(Run, Option<String>)>, Unrunnable>,
}

pub(crate) enum Unrunnable {
    BuildFailed,
    /// For a reason that the teacher must look into.
    Doubt(String),
}

/// Runs a class's programs.
pub(crate) struct Runner {
    sandbox: Sandbox,
    rules: Rules,
    inputs: Vec<Input>,
    /// A run that was hidden never stands in for a visible one.
    input_keys: Vec<Key>,
    kept_folder: Option<PathBuf>,
    built_in: [OnceLock<Result<Workshop, String>>; Language::COUNT],
    custom: OnceLock<Workshop>,
}

/// A program that was found, and the workshop for it.
struct Found<'a> {
    workshop: &'a Workshop,
    /// Under the assignment's own commands it may be missing, and serves only to explain a failure.
    program: Option<Program>,
    /// The plan of the assignment's own commands, where those are used.
    custom: Option<Plan>,
}

impl Found<'_> {
    fn built_in(&self) -> Option<&Program> {
        self.program.as_ref().filter(|_| self.custom.is_none())
    }
}

/// A program that builds, and its runs so far.
struct Progress<'a> {
    found: Found<'a>,
    /// None if every run was kept.
    bench: Option<Bench>,
    journal: Journal,
    /// A place for each input.
    runs: Vec<Option<Run>>,
    /// Holds `runs` in a file while the rest of the class is started.
    set_aside: Option<Scratch>,
}

impl Started<'_> {
    /// For files that can't be a program.
    pub(crate) fn not_at_all(why: String) -> Self {
        Self { build_log: Vec::new(), can_read_secrets: false, progress: Err(Unrunnable::Doubt(why)) }
    }
}

impl Runner {
    pub(crate) fn new(sandbox: Sandbox, rules: Rules, inputs: Vec<Input>, kept_folder: Option<PathBuf>) -> Self {
        let kept_folder = kept_folder.filter(|folder| fs::create_dir_all(folder).is_ok());
        let input_keys = inputs.iter().map(kept::key).collect();
        Self { sandbox, rules, inputs, input_keys, kept_folder, built_in: Default::default(), custom: OnceLock::new() }
    }

    fn site(&self) -> Site<'_> {
        Site { sandbox: &self.sandbox, rules: &self.rules }
    }

    /// Drops what was kept for anyone but these students.
    pub(crate) fn keep_only<'a>(&self, students: impl Iterator<Item = &'a str>) {
        let current: HashSet<_> = students.map(kept::file_name).collect();
        self.kept_folder.iter().for_each(|folder| kept::prune(folder, |name| current.contains(name)));
    }

    /// Builds a student's program and runs it on the visible mazes. `student` is unique in the class.
    pub(crate) fn start(&self, student: &str, files: Vec<Source>) -> Started<'_> {
        let files = self.with_provided(source::tidy(files));
        let found = match self.find(&files) {
            Ok(found) => found,
            Err(why) => return Started::not_at_all(why),
        };
        let (mut build_log, can_read_secrets) = (Vec::new(), found.workshop.can_read_secrets(self.site()));
        let mut progress = self.prepare(student, &files, found, &mut build_log);
        if let Ok(progress) = &mut progress {
            self.run_all(progress, false);
            if self.inputs.iter().any(|input| input.is_hidden) {
                self.set_aside(progress);
            }
        }
        Started { build_log, can_read_secrets, progress }
    }

    /// Runs it on the hidden mazes, if there are any.
    pub(crate) fn finish(&self, Started { build_log, can_read_secrets, progress }: Started<'_>) -> Trial {
        let language = progress.as_ref().ok().and_then(|progress| Some(progress.found.program.as_ref()?.main.language));
        let runs = progress.and_then(|mut progress| {
            if let Some(folder) = progress.set_aside.take() {
                let bytes = fs::read(folder.path().join(SET_ASIDE_FILE)).unwrap_or_default();
                let lost =
                    |_| Unrunnable::Doubt("its runs were lost from the temporary folder; grade again".to_owned());
                progress.runs = postcard::from_bytes(&bytes).map_err(lost)?;
            }
            self.run_all(&mut progress, true);
            let runs: Vec<Run> = progress.runs.into_iter().flatten().collect();
            let wants = match &progress.found.program {
                Some(program) => wants::of_runs(&runs, &self.inputs, program, &self.rules),
                None => vec![None; runs.len()],
            };
            Ok(runs.into_iter().zip(wants).collect())
        });
        Trial { build_log, can_read_secrets, language, runs }
    }

    /// Takes what was kept, and builds the program if any run is left to make.
    fn prepare<'a>(
        &self,
        student: &str,
        files: &[Source],
        found: Found<'a>,
        log: &mut Vec<u8>,
    ) -> Result<Progress<'a>, Unrunnable> {
        let (journal, kept) = match &self.kept_folder {
            Some(folder) => {
                let wanted: HashSet<_> = self.input_keys.iter().collect();
                let path = folder.join(kept::file_name(student));
                Journal::open(&path, self.program_key(files, &found), |run| wanted.contains(&run))
            }
            None => (Journal::none(), Default::default()),
        };
        let (kept_build, outcomes) = kept.into_parts(&self.input_keys);
        let runs: Vec<_> = outcomes.into_iter().map(|outcome| outcome.map(Run::Finished)).collect();
        let (bench, build) = match kept_build {
            Some(build) if !build.succeeded || runs.iter().all(Option::is_some) => (None, build),
            kept_build => {
                let (bench, build) = self.build(&found, files, log).map_err(Unrunnable::Doubt)?;
                if kept_build.as_ref() != Some(&build) {
                    journal.keep_build(&build);
                }
                (Some(bench), build)
            }
        };
        *log = build.log;
        if !build.succeeded {
            return Err(Unrunnable::BuildFailed);
        }
        Ok(Progress { found, bench, journal, runs, set_aside: None })
    }

    /// Makes the hidden runs or the others, in parallel.
    fn run_all(&self, Progress { found, bench, journal, runs, .. }: &mut Progress<'_>, hidden: bool) {
        let mut due: Vec<_> =
            runs.iter_mut().enumerate().filter(|(at, _)| self.inputs[*at].is_hidden == hidden).collect();
        let allowance = Allowance::new(self.rules.limits.output_bytes, due.len());
        for (_, slot) in &mut due {
            **slot = slot.take().map(|kept| allowance.admit(kept));
        }
        if let Some(bench) = bench {
            due.par_iter_mut().with_max_len(1).filter(|(_, slot)| slot.is_none()).for_each(|(at, slot)| {
                let run = allowance.admit(self.run(found, bench, &self.inputs[*at].bytes));
                if let Run::Finished(outcome) = slot.insert(run) {
                    journal.keep_run(self.input_keys[*at], outcome);
                }
            });
        }
        for (_, slot) in due {
            *slot = slot.take().map(|run| allowance.trim(run));
        }
    }

    /// A class's outputs together may not fit in memory. They stay there only if the disk won't take them.
    fn set_aside(&self, progress: &mut Progress<'_>) {
        let write = |folder: Scratch| {
            let bytes = postcard::to_stdvec(&progress.runs).ok()?;
            folder.write(SET_ASIDE_FILE, &bytes).ok().map(|()| folder)
        };
        progress.set_aside = self.sandbox.scratch().ok().and_then(write);
        if progress.set_aside.is_some() {
            progress.runs = Vec::new();
        }
    }

    /// A provided file takes the place of the student's copy, wherever they put that.
    fn with_provided(&self, mut files: Vec<Source>) -> Vec<Source> {
        for provided in &self.rules.provided {
            let copies = files.iter_mut().filter(|file| file.file_name() == provided.file_name());
            copies.for_each(|copy| *copy = Source { name: copy.name.clone(), ..provided.clone() });
            if files.iter().all(|file| file.name != provided.name) {
                files.push(provided.clone());
            }
        }
        files
    }

    fn find(&self, files: &[Source]) -> Result<Found<'_>, String> {
        let Rules { commands, main, provided, starters, .. } = &self.rules;
        let program = find::find(files, Hints { main: main.as_ref(), provided, starters });
        if let Some(commands) = commands
            && let Some(plan) = commands.plan(files, main.as_ref())
        {
            let workshop = self.custom.get_or_init(|| Workshop::new(commands.toolchain(), self.site()));
            let is_meant = |program: &Program| main.as_ref().is_none_or(|glob| glob.matches(&program.main.source.name));
            return Ok(Found { workshop, program: program.ok().filter(is_meant), custom: Some(plan?) });
        }
        let program = program?;
        Ok(Found { workshop: self.workshop(program.main.language)?, program: Some(program), custom: None })
    }

    fn workshop(&self, language: Language) -> Result<&Workshop, &String> {
        let set_up = || language.toolchain().map(|toolchain| Workshop::new(toolchain, self.site()));
        self.built_in[language as usize].get_or_init(set_up).as_ref()
    }

    /// What the language's runtime is refused in every run, which a correct program does without.
    pub(crate) fn usual_refusals(&self, language: Language) -> &[String] {
        let known_good =
            self.workshop(language).and_then(|workshop| workshop.known_good(language, self.site()).as_ref());
        known_good.map_or(&[], |outcome| &outcome.unmet.refused)
    }

    /// All that a program's outcomes depend on, apart from the input.
    fn program_key(&self, files: &[Source], found: &Found<'_>) -> Key {
        let Rules {
            commands,
            main,
            readable,
            argument,
            input_file,
            limits,
            provided: _,
            starters: _,
            private: _,
            secrets: _,
        } = &self.rules;
        let main =
            (main.as_ref().map(|glob| glob.as_str()), found.program.as_ref().map(|program| &program.main.source.name));
        let machine = (found.workshop.fingerprint, self.sandbox.is_confined());
        let recipe = found.built_in().map(|program| found.workshop.recipe(program, files, self.site()));
        let limits = [*limits, BUILD_LIMITS].map(|limits| (limits, limits.inherited()));
        kept::key(&(files, main, machine, recipe, &found.custom, commands, readable, argument, input_file, limits))
    }

    fn build(&self, found: &Found<'_>, files: &[Source], log: &mut Vec<u8>) -> Result<(Bench, Build), String> {
        let bench = match found.built_in() {
            Some(program) => found.workshop.bench(program, files, self.site()),
            None => {
                self.sandbox.scratch().map(|folder| Bench { folder, plan: found.custom.clone().unwrap_or_default() })
            }
        };
        let not_built = |error| format!("could not be built: {error}");
        let bench = bench.map_err(not_built)?;
        let (build, outcome) = found.workshop.build(&bench, self.site()).map_err(not_built)?;
        log.clone_from(&build.log);
        match outcome.and_then(|outcome| self.doubt(found, &bench, &outcome, Role::Build)) {
            Some(doubt) => Err(doubt),
            None => Ok((bench, build)),
        }
    }

    fn run(&self, found: &Found<'_>, bench: &Bench, input: &[u8]) -> Run {
        let other_work = || rayon::yield_now() == Some(rayon::Yield::Executed);
        let run = || found.workshop.run(bench, input, self.site(), Some(&other_work));
        // The kernel, or someone at the machine, seldom strikes twice.
        let outcome = run().and_then(|first| match doubt::outside_signal(first.ending, found.built_in()) {
            Some(_) => run(),
            None => Ok(first),
        });
        match outcome {
            Ok(outcome) => match self.doubt(found, bench, &outcome, Role::Run) {
                Some(doubt) => Run::Doubted(doubt, outcome),
                None => Run::Finished(outcome),
            },
            Err(error) => Run::Unusable(format!("could not be run: {error}"), None),
        }
    }

    fn doubt(&self, found: &Found<'_>, bench: &Bench, outcome: &Outcome, role: Role) -> Option<String> {
        let fault = |program: &Program| found.workshop.known_good(program.main.language, self.site()).clone().err();
        let failed = (!outcome.succeeded()).then_some(outcome)?;
        doubt::of_failure(failed, role, &bench.folder, found.program.as_ref(), found.custom.is_some())
            .or_else(|| doubt::of_lowered_limit(failed, &self.rules).filter(|_| role == Role::Run))
            .or_else(|| fault(found.built_in()?))
    }
}
