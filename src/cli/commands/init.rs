//! `mazekit init`, and what `check` says about an assignment.

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{HELP, named};
use crate::cli::exit::{Exit, exit_on_interrupt};
use crate::cli::messages::{say, shown};
use crate::course::assignment::{ASSIGNMENT_FILE, InputForm};
use crate::course::init::seed::{self, Seed};
use crate::course::init::{BugCoverage, InitOptions, init};
use crate::course::judge::Task;
use crate::diagnostic::{Diagnostic, counted};

#[derive(Args)]
#[command(help_template = HELP, before_help = "\
Examples:
  mazekit init lab --task shortest
  mazekit init lab --task all --input walls --size 5x5")]
pub(super) struct InitArgs {
    /// The folder to write the assignment into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What the students are to find
    #[arg(short, long, value_parser = named::<Task>())]
    task: Task,
    /// The form in which programs get a maze
    #[arg(long, value_name = "FORM", default_value = "file", value_parser = named::<InputForm>())]
    input: InputForm,
    /// The largest mazes: N, or ROWSxCOLS, border included [default: 11x15; for walls, 7x9]
    #[arg(long, value_parser = super::generate::size)]
    size: Option<(usize, usize)>,
    /// Write an earlier set of mazes again [default: a fresh secret, noted in assignment.toml]
    #[arg(long)]
    seed: Option<Seed>,
    /// Replace files that differ
    #[arg(long)]
    force: bool,
}

pub(super) fn run(
    InitArgs {
        folder,
        task,
        input,
        size,
        seed,
        force,
    }: InitArgs,
) -> Result<Exit, Diagnostic> {
    exit_on_interrupt();
    let seed = seed.map_or_else(seed::fresh, Ok)?;
    let (maze_count, coverage) = init(
        &folder,
        InitOptions {
            task,
            input,
            size,
            seed,
        },
        force,
    )?;
    say(format_args!(
        "Wrote {}, {} and a handout to {}",
        ASSIGNMENT_FILE,
        counted(maze_count, "maze"),
        shown(&folder)
    ));
    say(coverage_text(&coverage).trim_end());
    if seed::is_guessable(seed) {
        say(
            "A student could guess so short a seed, and with it the mazes. Leave out --seed for a secret one.",
        );
    }
    say(format_args!(
        "Hand out {}, and keep the rest. Then grade with:",
        shown(&folder.join("handout"))
    ));
    say(format_args!(
        "  mazekit grade submissions.zip --assignment {}",
        shown(&folder.join(ASSIGNMENT_FILE))
    ));
    Ok(Exit::Done)
}

pub(super) fn coverage_text(BugCoverage { missed, untried }: &BugCoverage) -> String {
    if missed.is_empty() {
        return "The mazes expose every known bug.\n".to_owned();
    }
    let bugs: String = missed
        .iter()
        .map(|bug| format!("  {}\n", bug.name()))
        .collect();
    let caveat = match untried {
        0 => String::new(),
        count => format!(
            "That leaves aside {} too large for a textbook search.\n",
            counted(count, "maze")
        ),
    };
    format!(
        "These mazes could give full marks to a program that:\n{bugs}{caveat}`mazekit init` writes mazes that expose them.\n"
    )
}
