//! `mazekit check`.

use std::io::Write;

use clap::Args;
use clap::builder::styling::AnsiColor;

use super::init::coverage_text;
use crate::batch::{CheckReport, CheckedMaze, check_batch};
use crate::cli::args::{HELP, InputArgs, LimitArgs};
use crate::cli::exit::{Exit, exit_on_interrupt, printed};
use crate::cli::messages::{self, say};
use crate::cli::progress::Bar;
use crate::course::assignment::Assignment;
use crate::course::init::BugCoverage;
use crate::diagnostic::{Diagnostic, counted, printable};

#[derive(Args)]
#[command(help_template = HELP, before_help = "\
Examples:
  mazekit check mazes                  exits 1 if a maze is unreadable, unsolvable or not as expected
  mazekit check lab                    for an assignment, also names the bugs that its mazes would miss
  mazekit check old.txt --wall 0       see how a setting makes a file read")]
pub(super) struct CheckArgs {
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: CheckArgs) -> Result<Exit, Diagnostic> {
    exit_on_interrupt();
    let (inputs, budget) = (args.inputs.inputs(), args.limits.budget()?);
    let assignment = Assignment::named_by(&inputs)?;
    let inputs = assignment
        .as_ref()
        .map_or(inputs, |assignment| assignment.mazes.clone());
    let CheckReport { mazes, passed_over } = {
        let bar = Bar::new();
        check_batch(&inputs, &budget, |progress| bar.show(progress))?
    };
    let mut lines: String = mazes.iter().map(line).collect();
    let mut misfit = None;
    if let Some(assignment) = assignment.filter(|_| mazes.iter().all(|maze| maze.findings.is_ok()))
    {
        match BugCoverage::of_assignment(&assignment) {
            Ok(coverage) => lines += &coverage_text(&coverage),
            Err(diagnostic) => misfit = Some(diagnostic),
        }
    }
    let is_read = printed(anstream::stdout().write_all(lines.as_bytes()))?.is_some();
    let failed = mazes.iter().filter(|maze| !maze.passed()).count();
    if is_read {
        let mut errors: Vec<_> = mazes
            .iter()
            .filter_map(|maze| maze.findings.as_ref().err())
            .chain(&misfit)
            .collect();
        // One bad settings file is the same error for every maze that it covers.
        errors.dedup();
        errors.into_iter().for_each(messages::error);
        let total = counted(mazes.len(), "maze");
        say(format_args!(
            "{total}: {} ok, {failed} failed{}",
            mazes.len() - failed,
            messages::passed_over(passed_over)
        ));
    }
    Ok(Exit::unless(failed > 0 || misfit.is_some()))
}

fn line(maze: &CheckedMaze) -> String {
    let (word, colour) = if maze.passed() {
        ("ok  ", AnsiColor::Green)
    } else {
        ("FAIL", AnsiColor::Red)
    };
    let style = colour.on_default().bold();
    let findings = match &maze.findings {
        Ok(findings) if findings.faults.is_empty() && findings.has_expectations => {
            format!("{}, as expected", findings.description)
        }
        Ok(findings) => findings
            .faults
            .iter()
            .fold(findings.description.clone(), |text, fault| {
                text + "; " + fault
            }),
        Err(diagnostic) => diagnostic.cause().to_owned(),
    };
    format!(
        "{style}{word}{style:#} {}: {}\n",
        printable(&maze.name),
        printable(&findings)
    )
}
