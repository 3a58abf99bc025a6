//! Failures that may not be the student's. They go to review, where the teacher decides.

use std::sync::LazyLock;

use regex::Regex;

use super::find::Program;
use super::language::{Language, line_with};
use super::rules::Rules;
use crate::course::answer::pattern;
use crate::course::program::sandbox::{Ending, Limit, Outcome, Role, Scratch};

/// How the system says that it, and not the program, ran out of something.
const EXHAUSTION_SIGNS: [&str; 7] = [
    "virtual memory exhausted",
    "internal compiler error",
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files in system",
    "signal terminated program",
];
/// How confinement shows in a tool's messages.
const REFUSALS: [&str; 2] = ["Permission denied", "Operation not permitted"];
/// How Python and Java say that there is no more input.
const END_OF_INPUT: [&str; 2] = ["EOFError", "No line found"];
/// The shell's statuses for a command that can't be executed or found.
const NOT_RUNNABLE: [i32; 2] = [126, 127];
/// Hang-up, interrupt, kill and terminate: what a person sends, or the kernel when memory runs out.
const OUTSIDE_SIGNALS: [i32; 4] = [1, 2, 9, 15];

static OPENS_A_FILE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"open(?:_s)?\s*\(|fstream\s+\w|new\s+File|Files\.|read_text|loadtxt"));
static USES_AN_ARGUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"arg[sv]\s*\[\s*[01]|parse_args"));

/// One run of a program.
pub(crate) enum Run {
    Finished(Outcome),
    /// It could not be made, or its failure may not be the student's.
    Doubt(String, Option<Outcome>),
}

/// The signal that ended a job, if it is one that comes from outside.
pub(super) fn outside_signal(ending: Ending, program: Option<&Program>) -> Option<i32> {
    // A shell and Java's runtime turn a signal into a status. From `void main`, any status is chance.
    let has_go_between = program.is_none_or(|program| program.main.language == Language::Java);
    ending.signal(has_go_between).filter(|signal| OUTSIDE_SIGNALS.contains(signal))
}

/// A crash may be the doing of a limit that the teacher's shell passed down.
pub(super) fn of_lowered_limit(outcome: &Outcome, rules: &Rules) -> Option<String> {
    let crashed = match outcome.ending {
        Ending::Exited(_) => outcome.stdout.is_empty() || !outcome.stderr.is_empty(),
        Ending::Signalled(_) | Ending::Exceeded(Limit::Disk) => true,
        Ending::Exceeded(_) => false,
    };
    let (flag, _) = *rules.limits.inherited().lowered.first().filter(|_| crashed)?;
    Some(format!("the program crashed under this machine's low `ulimit -H{flag}`; raise that and grade again"))
}

/// What in a failed build or run points away from the student. `program` is none under the
/// assignment's own commands.
pub(super) fn of_failure(outcome: &Outcome, role: Role, folder: &Scratch, program: Option<&Program>) -> Option<String> {
    if folder.is_on_a_full_disk() {
        return Some(format!("the disk that holds {} is full", std::env::temp_dir().display()));
    }
    if let Some(signal) = outside_signal(outcome.ending, program) {
        return Some(format!("it was ended by signal {signal}, as when the machine runs out of memory"));
    }
    let messages = String::from_utf8_lossy(&outcome.stderr);
    match (outcome.ending, line_with(&messages, &EXHAUSTION_SIGNS), program) {
        (Ending::Signalled(_), ..) if role == Role::Build => Some("the compiler was killed or crashed".to_owned()),
        (Ending::Exited(_), Some(line), _) => Some(format!("the machine ran short: {}", line.trim())),
        (Ending::Exited(_), ..) if role == Role::Build && messages.contains(char::REPLACEMENT_CHARACTER) => {
            Some("the source is not UTF-8, and does not build where that matters; save it as UTF-8".to_owned())
        }
        (.., Some(program)) => program.main.language.doubt(&messages, program),
        // No known-good program can vouch for the assignment's commands.
        (Ending::Exited(status), ..) if NOT_RUNNABLE.contains(&status) => {
            Some(format!("the assignment's command could not be run: {}", messages.lines().last().unwrap_or_default()))
        }
        _ => line_with(&messages, &REFUSALS).filter(|_| role == Role::Build || outcome.stdout.is_empty()).map(|line| {
            format!(
                "the assignment's command was refused something ({}); if its tools need that, add it to `readable`",
                line.trim()
            )
        }),
    }
}

/// A program that fails alike on every maze, and wants a file or input that it was not given, never got to solve one.
pub(super) fn spare_file_readers(runs: Vec<Run>, program: Option<&Program>, rules: &Rules) -> Vec<Run> {
    let fails_alike = |run: &Run| match (run, &runs[0]) {
        (Run::Finished(outcome), Run::Finished(first)) => {
            let was_refused = || REFUSALS.iter().any(|sign| String::from_utf8_lossy(&outcome.stderr).contains(sign));
            let (ending, stdout) = (outcome.ending, &outcome.stdout);
            // Reading a file that is not open ends in a crash or goes on for ever.
            let may_lack_a_file =
                !matches!(ending, Ending::Exited(0) | Ending::Exceeded(Limit::Idle | Limit::Disk | Limit::Processes));
            may_lack_a_file && (ending, stdout) == (first.ending, &first.stdout) && !was_refused()
        }
        _ => false,
    };
    let Some(program) = program.filter(|_| runs.iter().all(fails_alike)) else { return runs };
    let text: String = program.units().map(|unit| unit.source.text()).collect();
    let opens_its_own = OPENS_A_FILE.is_match(&text) && rules.maze_file().is_none_or(|name| !text.contains(name));
    let reads_too_far = |run: &Run| matches!(run, Run::Finished(outcome) if line_with(&String::from_utf8_lossy(&outcome.stderr), &END_OF_INPUT).is_some());
    let why = match USES_AN_ARGUMENT.is_match(&text) {
        true if !rules.argument => "expects a file's name as its argument; --argument gives it one",
        false if opens_its_own => "opens a file of its own; --input-file gives it the maze under that name",
        _ if runs.iter().all(reads_too_far) => "reads past the end of its input, as if it expected another form",
        _ => return runs,
    };
    let is_one_of_several = runs.len() > 1;
    let doubted = |run| match run {
        // With one maze, a right answer before the failure is still the same on every maze.
        Run::Finished(outcome) if outcome.stdout.is_empty() || is_one_of_several => {
            Run::Doubt(format!("the program fails alike on every maze, and {why}"), Some(outcome))
        }
        run => run,
    };
    runs.into_iter().map(doubted).collect()
}
