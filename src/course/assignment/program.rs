//! How students' programs are given their mazes, built, run and limited.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;

use super::file::Parsed;
use super::{Assignment, InputForm, SetMaze};
use crate::budget::parse_duration;
use crate::diagnostic::Diagnostic;
use crate::read::TextList;
use crate::read::files::Glob;

const MAX_TIMEOUT: Duration = Duration::from_secs(3600);
const MIN_MEMORY: ByteSize = ByteSize::mib(16);

/// What a student's program is given, and what it may use.
///
/// ```
/// use mazekit::{Assignment, InputForm, Task};
///
/// let mut assignment = Assignment::new(Task::Any, "mazes");
/// assignment.program.input = InputForm::Matrix;
/// assignment.program.input_file = Some("maze.txt".into());
/// ```
#[derive(Clone, Debug)]
pub struct ProgramSettings {
    /// The form of the maze, which always comes on standard input.
    pub input: InputForm,
    /// The name of a file in the working folder that holds the maze too.
    pub input_file: Option<String>,
    /// Whether the name of a file that holds the maze is the program's argument.
    pub argument: bool,
    /// CPU time for one run. The default is 2 seconds.
    pub timeout: Duration,
    /// Bytes of memory for one run. The default is 512 MiB.
    pub memory: u64,
    pub(crate) disk: u64,
    pub(crate) processes: u64,
    pub(crate) main: Option<Glob>,
    pub(crate) build: Option<String>,
    pub(crate) run: Option<String>,
    pub(crate) provided: Vec<PathBuf>,
    pub(crate) starters: Vec<PathBuf>,
    pub(crate) readable: Vec<PathBuf>,
}

impl Default for ProgramSettings {
    fn default() -> Self {
        Self {
            input: InputForm::default(),
            input_file: None,
            argument: false,
            timeout: Duration::from_secs(2),
            memory: 512 << 20,
            disk: 64 << 20,
            processes: 64,
            main: None,
            build: None,
            run: None,
            provided: Vec::new(),
            starters: Vec::new(),
            readable: Vec::new(),
        }
    }
}

/// The `[program]` table: the keys that have no flag.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProgramTable {
    main: Option<Glob>,
    build: Option<String>,
    run: Option<String>,
    provided: Option<TextList>,
    starters: Option<TextList>,
    readable: Option<TextList>,
    disk: Option<Parsed<ByteSize>>,
    processes: Option<std::num::NonZeroU16>,
}

/// Seconds, or text with a unit.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Time(pub(super) Duration);

impl TryFrom<toml::Value> for Time {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        parse_duration(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).map(Self)
    }
}

impl ProgramTable {
    /// Its paths are relative to `folder`, or after `~/` to the home folder.
    pub(super) fn into_settings(self, folder: &Path) -> ProgramSettings {
        let place = |name: String| match (name.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => folder.join(name),
        };
        let places = |names: Option<TextList>| names.into_iter().flat_map(TextList::into_vec).map(place).collect();
        let defaults = ProgramSettings::default();
        ProgramSettings {
            disk: self.disk.map_or(defaults.disk, |size| size.0.as_u64()),
            processes: self.processes.map_or(defaults.processes, |count| count.get().into()),
            main: self.main,
            build: self.build,
            run: self.run,
            provided: places(self.provided),
            starters: places(self.starters),
            readable: places(self.readable),
            ..defaults
        }
    }
}

impl ProgramSettings {
    /// Whether the teacher has said anything that only programs need.
    pub(crate) fn expects_programs(&self) -> bool {
        let names_files = self.main.is_some() || !self.provided.is_empty() || !self.starters.is_empty();
        names_files || self.input != InputForm::File || self.input_file.is_some() || self.argument || self.run.is_some()
    }
}

impl Assignment {
    /// What a program is given for each maze. Fails where a correct program could not pass.
    pub(crate) fn program_inputs(&self, mazes: &[SetMaze]) -> Result<Vec<Vec<u8>>, Diagnostic> {
        self.check_program_settings()?;
        let form = self.program.input;
        let input = |maze: &SetMaze| match form.write(maze.maze(), &maze.text(), mazes[0].maze()) {
            Ok(input) => Ok(input.into_bytes()),
            Err(why) => {
                let cause = format!("the input form `{form}` can't express this maze: {why}");
                Err(Diagnostic::new(cause, "leave the maze out, or choose another --input").in_file(&maze.path))
            }
        };
        mazes.iter().map(input).collect()
    }

    fn check_program_settings(&self) -> Result<(), Diagnostic> {
        let program = &self.program;
        let is_plain_name = |name: &String| {
            !name.is_empty() && Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        let names_main = program.build.iter().chain(&program.run).any(|line| line.contains("{main}"));
        let (key, cause, remedy) = if program.timeout.is_zero() || program.timeout > MAX_TIMEOUT {
            ("timeout", "the timeout must be above 0 and at most an hour", "give one such as 2s")
        } else if program.memory < MIN_MEMORY.as_u64() {
            ("memory", "no program runs in less than 16 MiB of memory", "give a size such as 512MiB")
        } else if !program.input_file.iter().all(is_plain_name) {
            ("input_file", "the input file must lie in the program's working folder", "give a name such as maze.txt")
        } else if program.build.is_some() && program.run.is_none() {
            ("build", "there is a `build` command but no `run` command", "add `run`, such as \"./solver\"")
        } else if program.run.as_ref().is_some_and(|line| line.trim().is_empty()) {
            ("run", "the `run` command is empty", "give one such as \"./solver\", or remove it")
        } else if names_main && program.main.is_none() {
            ("{main}", "nothing says which file {main} is", "add `main`, such as \"*.rs\"")
        } else {
            return Ok(());
        };
        Err(self.error(key, cause, remedy))
    }
}
