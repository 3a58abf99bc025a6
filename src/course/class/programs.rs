//! The part of `grade` that runs programs: from an assignment to a runner, and from its trials to attempts.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::endings;
use super::options::GradeOptions;
use crate::course::assignment::SetMaze;
use crate::course::judge::{Attempt, Ending};
use crate::course::program::sandbox::{Limits, Sandbox};
use crate::course::program::{Commands, Rules, Run, Runner, Source, Trial, Unrunnable, sources};
use crate::course::report::file_stems;
use crate::course::submission::{File, Roster};
use crate::diagnostic::Diagnostic;
use crate::manifest::STATE_FOLDER;

/// Inside the output folder's own hidden folder.
const KEPT_FOLDER: &str = "kept";

/// Writes a file, by name, in one student's folder under `runs/`.
pub(super) type SaveEvidence<'a> = &'a dyn Fn(&str, &[u8]) -> Result<(), Diagnostic>;

pub(super) struct Programs<'a> {
    options: &'a GradeOptions,
    roster: &'a Roster,
    /// What a program is given for each maze.
    inputs: Vec<Vec<u8>>,
    /// Each maze's name in the names of its evidence.
    stems: Vec<String>,
    rules: Rules,
    /// Set up for the first program, so that answer files are graded on any system.
    runner: OnceLock<Result<Runner, Diagnostic>>,
}

impl<'a> Programs<'a> {
    /// Fails if no correct program could pass under the assignment's settings.
    pub(super) fn new(options: &'a GradeOptions, mazes: &[SetMaze], roster: &'a Roster) -> Result<Self, Diagnostic> {
        let inputs = options.assignment.program_inputs(mazes)?;
        let names: Vec<_> = mazes.iter().map(|maze| Path::new(&maze.name).with_extension("")).collect();
        let stems = file_stems(names.iter().map(|name| name.to_str().unwrap_or_default()));
        Ok(Self { options, roster, inputs, stems, rules: rules(options)?, runner: OnceLock::new() })
    }

    /// One for each maze. An error means that no program can be run at all, or its evidence saved.
    pub(super) fn attempts(
        &self,
        student: &str,
        files: &[&File],
        save: SaveEvidence<'_>,
    ) -> Result<Vec<Attempt<'static>>, Diagnostic> {
        let runner = self.runner.get_or_init(|| self.start_runner()).as_ref().map_err(Diagnostic::clone)?;
        let Trial { build_log, runs } = match sources(files) {
            Ok(sources) => runner.try_program(student, sources, &self.inputs),
            Err(why) => Trial { build_log: String::new(), runs: Err(Unrunnable::Doubt(why)) },
        };
        save("build.log", build_log.as_bytes())?;
        let ending = match runs {
            Ok(runs) => return runs.into_iter().enumerate().map(|(maze, run)| self.attempt(maze, run, save)).collect(),
            Err(Unrunnable::BuildFailed) => Ending::BuildFailed(endings::build_failure(&build_log)),
            Err(Unrunnable::Doubt(why)) => Ending::Unsure(why),
        };
        Ok(vec![Attempt::without_output(ending); self.inputs.len()])
    }

    /// Saves the evidence first, so that the attempt can take the output without a copy.
    fn attempt(&self, maze: usize, run: Run, save: SaveEvidence<'_>) -> Result<Attempt<'static>, Diagnostic> {
        let save = |extension, bytes| save(&format!("{}.{extension}", self.stems[maze]), bytes);
        save("in", &self.inputs[maze])?;
        if let Run::Finished(outcome) | Run::Doubt(_, Some(outcome)) = &run {
            save("out", &outcome.stdout)?;
            if !outcome.stderr.is_empty() {
                save("err", &outcome.stderr)?;
            }
        }
        Ok(match run {
            Run::Doubt(why, _) => Attempt::without_output(Ending::Unsure(why)),
            Run::Finished(outcome) => Attempt {
                ending: endings::ending(&outcome, &self.rules),
                run_ms: Some(outcome.cpu.as_secs_f64() * 1000.0),
                output: into_text(outcome.stdout).into(),
            },
        })
    }

    fn start_runner(&self) -> Result<Runner, Diagnostic> {
        let options = self.options;
        let sandbox = Sandbox::new(options.launcher.as_deref(), !options.unconfined, options.budget.cancel.clone())?;
        let kept_folder = options.keeps_runs().then(|| options.out.join(STATE_FOLDER).join(KEPT_FOLDER));
        let runner = Runner::new(sandbox, self.rules.clone(), kept_folder);
        runner.keep_only(self.roster.students.iter().map(|student| student.name.as_str()));
        Ok(runner)
    }
}

fn into_text(bytes: Vec<u8>) -> String {
    let decoded = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        return decoded(&bytes);
    }
    String::from_utf8(bytes).unwrap_or_else(|error| decoded(error.as_bytes()))
}

fn rules(options: &GradeOptions) -> Result<Rules, Diagnostic> {
    let (assignment, program) = (&options.assignment, &options.assignment.program);
    for path in &program.readable {
        path.metadata().map_err(|error| Diagnostic::io("read", path, &error))?;
    }
    let private = [&options.submissions, &options.out].into_iter().chain(&assignment.mazes.paths);
    let private = private
        .chain(&options.gradebook)
        .chain(options.overrides_file())
        .chain(assignment.source.iter().map(|it| &it.0));
    Ok(Rules {
        commands: program.run.clone().map(|run| Commands { build: program.build.clone(), run }),
        main: program.main.clone(),
        provided: teachers_files(&program.provided)?,
        // The handout is the teacher's to move or delete.
        starters: teachers_files(&program.starters).unwrap_or_default(),
        readable: program.readable.clone(),
        private: private.cloned().collect(),
        argument: program.argument,
        input_file: program.input_file.clone(),
        limits: Limits {
            cpu: program.timeout,
            memory_bytes: program.memory,
            output_bytes: assignment.max_output,
            disk_bytes: program.disk,
            processes: program.processes,
        },
    })
}

/// Each file by its own name, and what each folder holds by its path below it.
fn teachers_files(paths: &[PathBuf]) -> Result<Vec<Source>, Diagnostic> {
    let mut files = Vec::new();
    for top in paths {
        for entry in walkdir::WalkDir::new(top).follow_links(true).sort_by_file_name() {
            let entry = entry.map_err(|error| Diagnostic::io("read", top, &error.into()))?;
            if entry.file_type().is_file() {
                let parts: Vec<_> = entry.path().iter().map(|part| part.to_string_lossy()).collect();
                let bytes =
                    std::fs::read(entry.path()).map_err(|error| Diagnostic::io("read", entry.path(), &error))?;
                files.push(Source { name: parts[parts.len() - entry.depth().max(1)..].join("/"), bytes });
            }
        }
    }
    Ok(files)
}
