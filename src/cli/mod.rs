//! The command: the only place that knows flags, terminals and exit codes.

mod args;
mod check;
mod generate;
mod grade;
mod init;
mod messages;
mod progress;
mod show;
mod solve;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::diagnostic::{Diagnostic, spell_options_with};

/// How a command that did its job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done,
    /// Some item was unreadable, hit a limit, failed a check or needs review.
    Problems,
    Interrupted,
    /// The status that an online judge expects.
    Judged(u8),
}

impl Exit {
    fn unless(has_problems: bool) -> Self {
        if has_problems { Self::Problems } else { Self::Done }
    }

    fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Problems => 1,
            Self::Interrupted => 130,
            Self::Judged(code) => code,
        }
    }
}

/// The status for a job that could not be done.
const FAILED: u8 = 2;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    spell_options_with(messages::flag);
    let result = match Cli::try_parse().unwrap_or_else(|error| verify::refuse_arguments(&error)).command {
        Command::Solve(args) => solve::run(args),
        Command::Show(args) => show::run(args),
        Command::Check(args) => check::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Init(args) => init::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mazekit", &mut script);
            printed(io::stdout().write_all(&script)).map(|_| Exit::Done)
        }
    };
    ExitCode::from(result.map(Exit::code).unwrap_or_else(|diagnostic| {
        messages::error(&diagnostic);
        FAILED
    }))
}

/// The outcome of writing to standard output; `None` if the reader has gone, which is no fault.
fn printed<T>(result: io::Result<T>) -> Result<Option<T>, Diagnostic> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(None),
        Err(error) => Err(Diagnostic::io("write to", "<standard output>".as_ref(), &error)),
    }
}

/// Makes Ctrl-C set `cancel`, so that finished work can be kept. A second one ends the process, as
/// does the first if `cancel` is set already.
fn cancel_on_interrupt(cancel: &Arc<AtomicBool>) {
    // Without a handler Ctrl-C still ends the process, and output is staged so that this is safe.
    let _ = flag::register_conditional_shutdown(SIGINT, Exit::Interrupted.code().into(), Arc::clone(cancel));
    let _ = flag::register(SIGINT, Arc::clone(cancel));
}

/// For commands that have nothing to keep.
fn exit_on_interrupt() {
    cancel_on_interrupt(&Arc::new(AtomicBool::new(true)));
}
