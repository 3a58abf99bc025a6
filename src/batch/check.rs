//! The `check` pipeline: how each maze was read, and whether it is what its author expects.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Progress;
use super::turn::{Turn, Unread};
use crate::budget::{Budget, Meter};
use crate::diagnostic::{Diagnostic, counted};
use crate::maze::Order;
use crate::read::Reading;
use crate::read::files::{self, FileList, Inputs, MazeFile};
use crate::solve::count::{self, Effort};
use crate::write::report::summary::cell_list;

/// What `check` found in one file.
pub(crate) struct Checked {
    pub(crate) name: String,
    pub(crate) findings: Result<Findings, Diagnostic>,
}

pub(crate) struct Findings {
    /// The form, wall symbols, size and ends, and the shortest path's steps.
    pub(crate) description: String,
    pub(crate) has_expectations: bool,
    /// Why it fails the check.
    pub(crate) faults: Vec<String>,
}

impl Checked {
    pub(crate) fn passed(&self) -> bool {
        self.findings.as_ref().is_ok_and(|findings| findings.faults.is_empty())
    }
}

enum Attempt {
    NotAMaze,
    PutOff,
    Checked(Checked),
}

/// The findings for each maze, and the number of files passed over.
pub(crate) fn check(
    inputs: &Inputs,
    budget: &Budget,
    progress: impl Fn(Progress<'_>) + Sync,
) -> Result<(Vec<Checked>, usize), Diagnostic> {
    let FileList { files, passed_over } = files::find(inputs)?;
    let done = AtomicUsize::new(0);
    let attempt = |file: &MazeFile, turn: Turn, effort: Effort| {
        let report = |current| progress(Progress { done: done.load(Ordering::Relaxed), total: files.len(), current });
        let report_fraction = |fraction| report(Some((&file.name, fraction)));
        let checked = |findings| Attempt::Checked(Checked { name: file.name.clone(), findings });
        let attempt = match turn.read(file, &inputs.settings, budget) {
            Ok(reading) => match examine(&reading, turn.meter(budget).reporting_to(&report_fraction), effort) {
                Some(findings) => checked(Ok(findings)),
                None => return Attempt::PutOff,
            },
            Err(Unread::NotAMaze) => Attempt::NotAMaze,
            Err(Unread::Bad(diagnostic)) => checked(Err(diagnostic)),
            Err(Unread::PutOff) => return Attempt::PutOff,
            Err(Unread::TooLarge(stopped)) => checked(Err(Diagnostic::from(stopped).in_file(&file.path))),
        };
        done.fetch_add(1, Ordering::Relaxed);
        report(None);
        attempt
    };
    let first: Vec<Attempt> =
        files.par_iter().map(|file| attempt(file, Turn::among(files.len()), Effort::Quick)).collect();
    let mut checked = Vec::new();
    for (mut result, file) in first.into_iter().zip(&files) {
        if let Attempt::PutOff = result {
            result = attempt(file, Turn::ALONE, Effort::Full);
        }
        if let Attempt::Checked(maze) = result {
            checked.push(maze);
        }
    }
    let passed_over = passed_over + files.len() - checked.len();
    if checked.is_empty() { Err(FileList::nothing(inputs, passed_over)) } else { Ok((checked, passed_over)) }
}

/// `None` if it takes more than that effort.
fn examine(reading: &Reading, meter: Meter<'_>, effort: Effort) -> Option<Findings> {
    let Reading { maze, form, walls, expect, .. } = reading;
    let min_steps = maze.shortest_path(Order::NESW).map(|path| path.step_count());
    let mut faults = Vec::new();
    if let Some(expected) = expect.min_steps.filter(|&expected| Some(expected) != min_steps) {
        let found = min_steps.map_or_else(|| "no path".to_owned(), |steps| steps.to_string());
        faults.push(format!("expected min_steps = {expected}, found {found}"));
    }
    match &expect.paths {
        Some(expected) => match count::count(maze, meter, effort) {
            Ok(Some(found)) => {
                faults.extend((found != *expected).then(|| format!("expected paths = {expected}, found {found}")))
            }
            Err(stopped) if effort == Effort::Full => {
                faults.push(format!("can't confirm paths: {}", Diagnostic::from(stopped)))
            }
            Ok(None) | Err(_) => return None,
        },
        None if min_steps.is_none() && faults.is_empty() => {
            faults.push("if that is meant, make it a TOML maze with `paths = 0` under [expect]".to_owned());
        }
        None => {}
    }
    let walls: String = walls.iter().map(|wall| format!(", wall '{wall}'")).collect();
    let description = format!(
        "{form}{walls}, {} x {}, start {}, exit {}, {}",
        maze.rows(),
        maze.cols(),
        maze.start(),
        cell_list(maze.exits(), 4),
        min_steps.map_or_else(|| "no path".to_owned(), |steps| format!("solvable in {}", counted(steps, "step"))),
    );
    Some(Findings { description, has_expectations: expect.paths.is_some() || expect.min_steps.is_some(), faults })
}
