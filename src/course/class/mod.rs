//! The `grade` pipeline: each student's files are read, judged and reported on one thread.
//!
//! With hidden mazes there are two passes over the class, and programs are judged in the second.

mod answer_files;
mod attempts;
mod doubts;
mod endings;
mod options;
mod output;
mod programs;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::batch::Progress;
use crate::budget::Stopped;
use crate::course::assignment::{AssignedMaze, LoadedAssignment, Override};
use crate::course::judge::{
    AnswerKey, Ending, JudgedStudent, Rules, Zeros, judge_student, uncountable,
};
use crate::course::program::{StartedProgram, looks_like_code};
use crate::course::score::Grade;
use crate::course::submission::Student;
use crate::diagnostic::{Diagnostic, ErrorKind};
use attempts::{Attempts, HandedIn};
pub use options::GradeOptions;
pub use output::ClassReport;
use output::Reports;
#[cfg(feature = "cli")]
pub(crate) use output::write_autograder_failure;
use programs::{Programs, Work};

/// Where a student stands after the first pass.
enum FirstPass<'a> {
    Graded(Box<Grade>),
    AwaitsHiddenMazes(Box<StartedProgram<'a>>),
}

fn keys<'a>(
    options: &GradeOptions,
    mazes: &'a [AssignedMaze],
) -> Result<Vec<AnswerKey<'a>>, Diagnostic> {
    let key = |maze: &'a AssignedMaze| match AnswerKey::new(
        maze.maze(),
        options.assignment.rules.wanted(),
        &options.budget,
    ) {
        Ok(key) => Ok(key),
        Err(Stopped::Cancelled) => Err(interrupted()),
        Err(stopped) => Err(uncountable(stopped).in_file(&maze.path)),
    };
    mazes.iter().map(key).collect()
}

fn interrupted() -> Diagnostic {
    Diagnostic::new("interrupted", "the grades are as they were; run it again")
        .of_kind(ErrorKind::Cancelled)
}

/// Grades a class, and writes the tables and pages. `progress` counts students.
///
/// A problem with a submission is that student's result. An `Err` means that nothing was changed.
///
/// ```
/// use mazekit::{Assignment, GradeOptions, grade_class};
///
/// let out = tempfile::tempdir()?;
/// let mut options = GradeOptions::new(Assignment::load("tests/class")?, "tests/class/submissions", out.path());
/// options.gradebook = Some("tests/class/canvas-export.csv".into());
/// let report = grade_class(&options, |progress| eprintln!("{} of {}", progress.done, progress.total))?;
///
/// let best = &report.grades[0];
/// assert_eq!((best.student.as_str(), best.score), ("student-a", Some(20.0)));
/// assert!(best.results.iter().all(|result| result.verdict.is_correct()));
/// assert_eq!(report.gradebook.unwrap().in_review, ["student-f"]);
/// assert_eq!(report.changes, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade_class(
    options: &GradeOptions,
    progress: impl Fn(Progress<'_>) + Sync,
) -> Result<ClassReport, Diagnostic> {
    let assignment = &options.assignment;
    let mazes = assignment.load_mazes()?;
    let loaded = LoadedAssignment {
        assignment,
        mazes: &mazes,
    };
    let class = options.class()?;
    let roster = &class.roster;
    let programs = Programs::new(options, &mazes, roster)?;
    let attempts = Attempts::new(assignment, &mazes);
    let is_named_for_maze = |student: &Student| {
        student
            .lone_file()
            .is_some_and(|name| !looks_like_code(name))
            && attempts.is_answer_name(&student.name)
    };
    if class.site.needs_reports()
        && mazes.len() > 1
        && roster.students.iter().all(is_named_for_maze)
    {
        let remedy = "name the folder that has a folder like this for each student";
        return Err(
            Diagnostic::new("these look like one student's answers", remedy)
                .in_file(&options.submissions),
        );
    }
    let overrides = options.overrides(loaded, &roster.students)?;
    let reports = Reports::open(options, loaded, &class, overrides.len())?;
    let keys = keys(options, &mazes)?;

    let every_maze: Vec<usize> = (0..mazes.len()).collect();
    let visible_mazes: Vec<usize> = (0..mazes.len()).filter(|&at| !mazes[at].hidden).collect();
    let has_hidden_mazes = visible_mazes.len() < mazes.len();
    let judge = |chosen: &[usize], work: &Work<'_>, rules: Rules| {
        let keys = chosen.iter().map(|&at| &keys[at]);
        let attempts = chosen
            .iter()
            .map(|&at| work.attempts[at].borrowed())
            .collect();
        let mut judged = judge_student(keys.clone(), rules, attempts);
        let verdicts = judged
            .mazes
            .iter_mut()
            .map(|maze| &mut maze.verdict)
            .zip(keys.map(AnswerKey::has_path));
        let doubts = chosen.iter().filter_map(|&at| work.doubts.get(at));
        doubts::weigh(doubts, verdicts, |refusal| {
            programs.is_usual_refusal(work.language, refusal)
        });
        judged
    };

    let done = AtomicUsize::new(0);
    let report = |done| {
        progress(Progress {
            done,
            total: roster.students.len(),
            current: None,
        })
    };
    report(0);
    let grade = |index: usize, work: Work<'_>| {
        if options.budget.is_cancelled() {
            return Err(interrupted());
        }
        let own: Vec<&Override> = overrides
            .iter()
            .filter(|decision| decision.student == index)
            .collect();
        let judged = judge(&every_maze, &work, assignment.rules);
        let mut grade = Grade::new(&roster.students[index], judged, assignment, &mazes, &own);
        if work.can_read_secrets {
            grade.shows_verdicts_only = true;
            grade.explain_from(&[], JudgedStudent::default());
        } else if has_hidden_mazes && work.was_run() {
            // Whether a program is never right is not for a few of its mazes to say.
            let rules = Rules {
                zeros: Zeros::Final,
                ..assignment.rules
            };
            grade.explain_from(&visible_mazes, judge(&visible_mazes, &work, rules));
        }
        reports.write_student(index, &grade)?;
        report(done.fetch_add(1, Ordering::Relaxed) + 1);
        Ok(grade)
    };
    let finish_program = |index: usize, started: StartedProgram<'_>| {
        grade(
            index,
            programs.finish(started, &|name, bytes| {
                reports.write_evidence(index, name, bytes)
            })?,
        )
    };
    let first_pass = |(index, student): (usize, &Student)| {
        if options.budget.is_cancelled() {
            return Err(interrupted());
        }
        let files = roster.files(student, assignment.max_output);
        let handed_in = match &files {
            Ok(files) => attempts.of(files),
            Err(why) => attempts.all_ending(Ending::Unsure(why.clone())),
        };
        let started = match handed_in {
            HandedIn::Answers(answers) => {
                return grade(index, answers.into())
                    .map(Box::new)
                    .map(FirstPass::Graded);
            }
            HandedIn::Program(files) => programs.start(&student.name, &files)?,
        };
        if has_hidden_mazes {
            return Ok(FirstPass::AwaitsHiddenMazes(Box::new(started)));
        }
        finish_program(index, started)
            .map(Box::new)
            .map(FirstPass::Graded)
    };
    let second_pass = |(index, student): (usize, FirstPass<'_>)| match student {
        FirstPass::Graded(grade) => Ok(*grade),
        FirstPass::AwaitsHiddenMazes(started) => finish_program(index, *started),
    };
    let class: Vec<_> = roster
        .students
        .par_iter()
        .enumerate()
        .with_max_len(1)
        .map(first_pass)
        .collect::<Result<_, _>>()?;
    let grades = class
        .into_par_iter()
        .enumerate()
        .with_max_len(1)
        .map(second_pass)
        .collect::<Result<_, _>>()?;
    reports.finish(grades)
}
