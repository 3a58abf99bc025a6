//! Takes each student's files through finding, building and running, reusing what was kept.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::allowance::Allowance;
use super::doubt::{self, Run};
use super::find::{self, Hints, Program};
use super::kept::{self, Build, Journal, Key};
use super::language::{Language, Plan};
use super::rules::{BUILD_LIMITS, Rules};
use super::source::{self, Source};
use super::workshop::{Bench, Site, Workshop};
use crate::course::program::sandbox::{Outcome, Role, Sandbox};

/// What came of one student's program.
pub(crate) struct Trial {
    pub(crate) build_log: String,
    /// One for each input.
    pub(crate) runs: Result<Vec<Run>, Unrunnable>,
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
    kept_folder: Option<PathBuf>,
    built_in: [OnceLock<Result<Workshop, String>>; Language::COUNT],
    custom: OnceLock<Workshop>,
}

/// A program that was found, and the workshop for it.
struct Found<'a> {
    workshop: &'a Workshop,
    /// None under the assignment's own commands, which give their plan at once.
    program: Option<Program>,
    plan: Option<Plan>,
}

impl Runner {
    pub(crate) fn new(sandbox: Sandbox, rules: Rules, kept_folder: Option<PathBuf>) -> Self {
        let kept_folder = kept_folder.filter(|folder| fs::create_dir_all(folder).is_ok());
        Self { sandbox, rules, kept_folder, built_in: Default::default(), custom: OnceLock::new() }
    }

    fn site(&self) -> Site<'_> {
        Site { sandbox: &self.sandbox, rules: &self.rules }
    }

    /// Drops what was kept for anyone but these students.
    pub(crate) fn keep_only<'a>(&self, students: impl Iterator<Item = &'a str>) {
        let current: HashSet<_> = students.map(kept::file_name).collect();
        self.kept_folder.iter().for_each(|folder| kept::prune(folder, |name| current.contains(name)));
    }

    /// Runs a student's program on every input, in parallel. `student` is unique in the class.
    pub(crate) fn try_program(&self, student: &str, files: Vec<Source>, inputs: &[Vec<u8>]) -> Trial {
        let mut build_log = String::new();
        let files = self.with_provided(source::tidy(files));
        let runs = self.find(&files).map_err(Unrunnable::Doubt).and_then(|mut found| {
            let runs = self.runs(student, &files, &mut found, inputs, &mut build_log)?;
            Ok(doubt::spare_file_readers(runs, found.program.as_ref(), &self.rules))
        });
        Trial { build_log, runs }
    }

    fn runs(
        &self,
        student: &str,
        files: &[Source],
        found: &mut Found<'_>,
        inputs: &[Vec<u8>],
        log: &mut String,
    ) -> Result<Vec<Run>, Unrunnable> {
        let keys: Vec<Key> = inputs.iter().map(kept::key).collect();
        let last_use: HashMap<Key, usize> = keys.iter().copied().zip(0..).collect();
        let (journal, mut kept) = match &self.kept_folder {
            Some(folder) => {
                let path = folder.join(kept::file_name(student));
                Journal::open(&path, self.program_key(files, found), |run| last_use.contains_key(&run))
            }
            None => (Journal::none(), Default::default()),
        };
        let allowance = Allowance::new(self.rules.limits.output_bytes, inputs.len());
        let take_kept = |(at, key): (usize, &Key)| {
            // Two mazes may give the same input.
            let outcome = if last_use[key] > at { kept.runs.get(key).cloned() } else { kept.runs.remove(key) };
            outcome.map(|outcome| allowance.admit(Run::Finished(outcome)))
        };
        let mut runs: Vec<_> = keys.iter().enumerate().map(take_kept).collect();
        if let Some(build) = &kept.build {
            log.clone_from(&build.log);
            if !build.succeeded {
                return Err(Unrunnable::BuildFailed);
            }
        }
        if kept.build.is_none() || runs.iter().any(Option::is_none) {
            let (bench, build) = self.build(found, files, log).map_err(Unrunnable::Doubt)?;
            if kept.build.as_ref() != Some(&build) {
                journal.keep_build(&build);
            }
            if !build.succeeded {
                return Err(Unrunnable::BuildFailed);
            }
            runs.par_iter_mut().enumerate().with_max_len(1).filter(|(_, run)| run.is_none()).for_each(|(at, slot)| {
                if let Run::Finished(outcome) = slot.insert(allowance.admit(self.run(found, &bench, &inputs[at]))) {
                    journal.keep_run(keys[at], outcome);
                }
            });
        }
        Ok(runs.into_iter().flatten().map(|run| allowance.trim(run)).collect())
    }

    /// A provided file takes the place of the student's copy, wherever they put that.
    fn with_provided(&self, mut files: Vec<Source>) -> Vec<Source> {
        for provided in &self.rules.provided {
            let copies = files.iter_mut().filter(|file| file.file_name() == provided.file_name());
            copies.for_each(|copy| copy.bytes.clone_from(&provided.bytes));
            if files.iter().all(|file| file.name != provided.name) {
                files.push(provided.clone());
            }
        }
        files
    }

    fn find(&self, files: &[Source]) -> Result<Found<'_>, String> {
        let Rules { commands, main, provided, starters, .. } = &self.rules;
        if let Some((commands, Some(plan))) =
            commands.as_ref().map(|commands| (commands, commands.plan(files, main.as_ref())))
        {
            let workshop = self.custom.get_or_init(|| Workshop::new(commands.toolchain(), self.site()));
            return Ok(Found { workshop, program: None, plan: Some(plan?) });
        }
        let program = find::find(files, Hints { main: main.as_ref(), provided, starters })?;
        let language = program.main.language;
        let set_up = || language.toolchain().map(|toolchain| Workshop::new(toolchain, self.site()));
        let workshop = self.built_in[language as usize].get_or_init(set_up).as_ref()?;
        Ok(Found { workshop, program: Some(program), plan: None })
    }

    /// All that a program's outcomes depend on, apart from the input.
    fn program_key(&self, files: &[Source], found: &Found<'_>) -> Key {
        let Rules { commands, main, readable, argument, input_file, limits, provided: _, starters: _, private: _ } =
            &self.rules;
        let main =
            (main.as_ref().map(|glob| glob.as_str()), found.program.as_ref().map(|program| &program.main.source.name));
        let machine = (found.workshop.fingerprint, self.sandbox.is_confined());
        let recipe = found.program.as_ref().map(|program| found.workshop.recipe(program, files, self.site()));
        let limits = [*limits, BUILD_LIMITS].map(|limits| (limits, limits.inherited()));
        kept::key(&(files, main, machine, recipe, &found.plan, commands, readable, argument, input_file, limits))
    }

    fn build(&self, found: &mut Found<'_>, files: &[Source], log: &mut String) -> Result<(Bench, Build), String> {
        let bench = match &found.program {
            Some(program) => found.workshop.bench(program, files, self.site()),
            None => self.sandbox.scratch().map(|folder| Bench { folder, plan: found.plan.take().unwrap_or_default() }),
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
        let run = || found.workshop.run(bench, input, self.site(), &other_work);
        // The kernel, or someone at the machine, seldom strikes twice.
        let outcome = run().and_then(|first| match doubt::outside_signal(first.ending, found.program.as_ref()) {
            Some(_) => run(),
            None => Ok(first),
        });
        match outcome {
            Ok(outcome) => match self.doubt(found, bench, &outcome, Role::Run) {
                Some(doubt) => Run::Doubt(doubt, Some(outcome)),
                None => Run::Finished(outcome),
            },
            Err(error) => Run::Doubt(format!("could not be run: {error}"), None),
        }
    }

    fn doubt(&self, found: &Found<'_>, bench: &Bench, outcome: &Outcome, role: Role) -> Option<String> {
        let fault = |program: &Program| found.workshop.fault(program.main.language, self.site());
        let failed = (!outcome.succeeded()).then_some(outcome)?;
        doubt::of_failure(failed, role, &bench.folder, found.program.as_ref())
            .or_else(|| doubt::of_lowered_limit(failed, &self.rules).filter(|_| role == Role::Run))
            .or_else(|| fault(found.program.as_ref()?))
    }
}
