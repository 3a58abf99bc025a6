//! The `check` pipeline: how each maze was read, and whether it is what its author expects.

use std::convert::Infallible;

use num_bigint::BigUint;

use super::progress::Progress;
use super::scheduler::{Failure, FirstPass, Input, Scheduler, Work};
use crate::budget::{Budget, Stopped};
use crate::diagnostic::{Diagnostic, counted};
use crate::maze::Order;
use crate::read::Reading;
use crate::read::files::{self, FileList, Inputs, MazeFile};
use crate::solve::count::{count, quick_count};
use crate::write::report::summary::cell_list;

/// What [`check_batch`] found; see there for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// In natural order of name.
    pub mazes: Vec<CheckedMaze>,
    /// Files and folders that were hidden, excluded, or plainly not mazes.
    pub passed_over: usize,
}

/// One file of a [`CheckReport`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedMaze {
    /// The file's path below the folder that was named.
    pub name: String,
    /// What was found, or why the file can't be read.
    pub findings: Result<Findings, Diagnostic>,
}

/// What there is to say about a maze that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The form, wall symbols, size and ends, and the shortest path's steps.
    pub description: String,
    /// Whether the file has an `[expect]` table.
    pub has_expectations: bool,
    /// Why it fails the check.
    pub faults: Vec<String>,
}

impl CheckedMaze {
    /// Whether it was read, and has no fault.
    pub fn passed(&self) -> bool {
        self.findings.as_ref().is_ok_and(|findings| findings.faults.is_empty())
    }
}

/// Checks that every maze in some files and folders can be read, and is solvable or as its
/// `[expect]` table says.
///
/// ```
/// use mazekit::{Budget, Inputs, check_batch};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("ring.txt"), "S..\n.#.\n..E")?;
/// std::fs::write(folder.path().join("shut.txt"), "S#.\n##.\n..E")?;
/// let report = check_batch(&Inputs::new([folder.path()]), &Budget::default(), |_progress| {})?;
/// assert!(report.mazes[0].passed() && !report.mazes[1].passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Only if there is no maze. A bad file is part of the report.
pub fn check_batch(
    inputs: &Inputs,
    budget: &Budget,
    progress: impl Fn(Progress<'_>) + Sync,
) -> Result<CheckReport, Diagnostic> {
    let FileList { files, passed_over } = files::find(inputs)?;
    let mazes = Scheduler::new(&files, &inputs.settings, budget, &progress).run(&Checking)?;
    let passed_over = passed_over + files.len() - mazes.len();
    if mazes.is_empty() { Err(FileList::nothing(inputs, passed_over)) } else { Ok(CheckReport { mazes, passed_over }) }
}

struct Checking;

impl Work for Checking {
    type Output = CheckedMaze;
    type Unfinished = Infallible;

    fn side_by_side(&self, input: Input<'_>) -> Result<FirstPass<CheckedMaze, Infallible>, Diagnostic> {
        let paths = input.reading.expect.paths.as_ref().map(|_| quick_count(&input.reading.maze, input.meter));
        Ok(match paths {
            Some(None) => FirstPass::Retry,
            paths => FirstPass::Done(examine(input, paths.flatten().map(Ok))),
        })
    }

    fn alone(&self, input: Input<'_>, _: Option<Infallible>) -> Result<CheckedMaze, Diagnostic> {
        let paths = input.reading.expect.paths.as_ref().map(|_| count(&input.reading.maze, input.meter));
        Ok(examine(input, paths))
    }

    fn failed(&self, file: &MazeFile, failure: Failure, _: Option<Infallible>) -> Result<CheckedMaze, Diagnostic> {
        let error = match failure {
            Failure::Unreadable(error) => error,
            Failure::Stopped(stopped) => Diagnostic::from(stopped).in_file(&file.path),
        };
        Ok(CheckedMaze { name: file.name.clone(), findings: Err(error) })
    }
}

/// `paths` is how the count ended, for a maze that expects a number of paths.
fn examine(input: Input<'_>, paths: Option<Result<BigUint, Stopped>>) -> CheckedMaze {
    let Reading { maze, expect, .. } = input.reading;
    let min_steps = maze.shortest_path(Order::NESW).map(|path| path.step_count());
    let mut faults = Vec::new();
    if let Some(expected) = expect.min_steps.filter(|&expected| Some(expected) != min_steps) {
        let found = min_steps.map_or_else(|| "no path".to_owned(), |steps| steps.to_string());
        faults.push(format!("expected min_steps = {expected}, found {found}"));
    }
    match expect.paths.as_ref().zip(paths) {
        Some((expected, Ok(found))) if found != *expected => {
            faults.push(format!("expected paths = {expected}, found {found}"));
        }
        Some((_, Err(stopped))) => faults.push(format!("can't confirm paths: {}", Diagnostic::from(stopped))),
        None if min_steps.is_none() && faults.is_empty() => {
            faults.push("if that is meant, make it a TOML maze with `paths = 0` under [expect]".to_owned());
        }
        _ => {}
    }
    let has_expectations = expect.paths.is_some() || expect.min_steps.is_some();
    let findings = Findings { description: describe(input.reading, min_steps), has_expectations, faults };
    CheckedMaze { name: input.file.name.clone(), findings: Ok(findings) }
}

fn describe(Reading { maze, form, walls, .. }: &Reading, min_steps: Option<usize>) -> String {
    let walls: String = walls.iter().map(|wall| format!(", wall '{wall}'")).collect();
    format!(
        "{form}{walls}, {} x {}, start {}, exit {}, {}",
        maze.rows(),
        maze.cols(),
        maze.start(),
        cell_list(maze.exits(), 4),
        min_steps.map_or_else(|| "no path".to_owned(), |steps| format!("solvable in {}", counted(steps, "step"))),
    )
}
