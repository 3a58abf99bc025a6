//! The languages that need no configuration. Each has a file that finds its tools, recognises a
//! main program, and plans the build and the run.

mod c;
mod java;
mod python;

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::find::Program;
use super::source::Source;
use super::toolchain::Toolchain;
use crate::course::answer::pattern;

/// Comments, literals and disabled blocks, as C, C++ and Java write them. One that is never
/// closed matches too, or each would cost a search to the end of the file.
static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?s)//[^\n]*|/\*.*?(?:\*/|\z)|""".*?(?:"""|\z)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#[ \t]*if[ \t]+0\s.*?(?:#[ \t]*(?:endif|else)|\z)"#,
    )
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    C,
    Cpp,
    Java,
    Python,
}

/// How to build and run one program.
#[derive(Clone, Default, Hash)]
pub(super) struct Plan {
    pub(super) files: Vec<Source>,
    /// Tried in turn until one succeeds.
    pub(super) builds: Vec<Vec<OsString>>,
    /// The one whose messages are shown where none does.
    pub(super) plainest_build: usize,
    pub(super) run: Vec<OsString>,
    pub(super) variables: Vec<(&'static str, OsString)>,
    /// Whether each run's folder gets all that was built, and not only the student's data files.
    pub(super) runs_in_a_copy: bool,
    /// A script may look for the maze's file beside itself.
    pub(super) main_folder: String,
}

/// What a plan is made for.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) toolchain: &'a Toolchain,
    /// Where the language's [`Language::support`] was built.
    pub(super) support: &'a Path,
    /// Where the program will be built.
    pub(super) folder: &'a Path,
    pub(super) memory_bytes: u64,
}

impl Language {
    pub(super) const COUNT: usize = 4;

    pub(super) fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "cp" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" | "pyw" => Some(Self::Python),
            _ => None,
        }
    }

    /// The language of a command that version managers often stand in for.
    pub(super) fn of_tool(command: &str) -> Option<Self> {
        match command {
            "java" | "javac" => Some(Self::Java),
            "python" | "python3" => Some(Self::Python),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["C", "C++", "Java", "Python"][self as usize]
    }

    pub(super) fn links_with(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|language| matches!(language, Self::C | Self::Cpp))
    }

    pub(super) fn toolchain(self) -> Result<Toolchain, String> {
        match self {
            Self::C | Self::Cpp => c::toolchain(self),
            Self::Java => java::toolchain(),
            Self::Python => python::toolchain(),
        }
    }

    /// Files, and commands to build them, that all programs in the language share.
    pub(super) fn support(self, toolchain: &Toolchain) -> Plan {
        match self {
            Self::C | Self::Cpp => c::support(toolchain),
            Self::Java | Self::Python => Plan::default(),
        }
    }

    /// A correct program that prints `ok`. If it fails, so would any student's.
    pub(super) fn known_good(self) -> Source {
        match self {
            Self::C => Source::new("ok.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }"),
            Self::Cpp => Source::new("ok.cpp", "#include <iostream>\nint main() { std::cout << \"ok\"; }"),
            // Its file library looks at the network when it is loaded.
            Self::Java => Source::new(
                "Ok.java",
                "class Ok { public static void main(String[] a) throws Exception { \
                 java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(\"/dev/null\")); System.out.print(\"ok\"); } }",
            ),
            Self::Python => Source::new("ok.py", "import collections\nprint('ok')"),
        }
    }

    /// The program with one version of each of its parts, or why that would be a guess.
    pub(super) fn settle(self, program: Program, files: &[Source]) -> Result<Program, String> {
        match self {
            Self::C | Self::Cpp => c::settle(program, files),
            Self::Java => java::settle(program),
            Self::Python => Ok(program),
        }
    }

    pub(super) fn plan(self, program: &Program, files: &[Source], setting: Setting<'_>) -> Plan {
        match self {
            Self::C | Self::Cpp => c::plan(program, files, setting),
            Self::Java => java::plan(program, files, setting),
            Self::Python => python::plan(program, files, setting),
        }
    }

    /// How many of its command's arguments the program takes by their place.
    pub(super) fn arguments_used(self, main: &Unit) -> usize {
        let (list, skipped) = match self {
            Self::Java => (java::argument_list(main), 0),
            // The first is the program's own name.
            _ => ("argv", 1),
        };
        let place =
            |after: &str| after.trim_start().strip_prefix('[')?.split([']', ':']).next()?.trim().parse::<u8>().ok();
        let uses = main.code.match_indices(list).filter(|&(at, _)| !main.code[..at].ends_with(char::is_alphanumeric));
        let last = uses.filter_map(|(at, _)| place(&main.code[at + list.len()..])).max();
        last.map_or(main.code.contains("parse_args").into(), |last| usize::from(last) + 1 - skipped)
    }

    /// The assignment's own `build`, if one is needed, and `run` for a plain program.
    pub(super) fn usual_commands(self, main: &Unit) -> (Option<&'static str>, String) {
        match self {
            Self::C => (Some("gcc {main} -o solver -lm"), "./solver".to_owned()),
            Self::Cpp => (Some("g++ {main} -o solver"), "./solver".to_owned()),
            Self::Java => (Some("javac -d . {main}"), format!("java {}", java::main_class(main))),
            Self::Python => (None, "python3 {main}".to_owned()),
        }
    }

    /// Why a failure with these messages may not have happened on the student's own machine.
    pub(super) fn doubt(self, messages: &str, program: &Program) -> Option<String> {
        let line = match self {
            Self::C | Self::Cpp => return c::doubt(messages, program),
            Self::Java => java::foreign_line(messages, program),
            Self::Python => python::foreign_line(messages, program),
        }?;
        Some(format!("the program needs something that this machine's {} lacks: {}", self.name(), line.trim()))
    }
}

/// A source file, looked at.
#[derive(Clone)]
pub(super) struct Unit {
    pub(super) source: Source,
    pub(super) language: Language,
    pub(super) is_program: bool,
    /// The text with comments and literals blanked, each byte in its place.
    code: String,
    /// Where in `code` the main program begins.
    entry: usize,
}

impl Unit {
    pub(super) fn new(source: &Source) -> Option<Self> {
        let (mut language, text) = (source.language()?, source.text());
        let code = blank(if language == Language::Python { &python::NOT_CODE } else { &NOT_CODE }, &text);
        if language == Language::C && c::is_cpp(&code) {
            language = Language::Cpp;
        }
        let entry = match language {
            Language::C | Language::Cpp => c::entry(&code),
            Language::Java => java::entry(&code),
            Language::Python => python::entry(&code),
        };
        Some(Self { source: source.clone(), language, is_program: entry.is_some(), code, entry: entry.unwrap_or(0) })
    }

    pub(super) fn code(&self) -> &str {
        &self.code
    }

    /// The main program, and for a script the `main` function that it calls.
    pub(super) fn entry_code(&self) -> &str {
        &self.code[self.code.find("def main").map_or(self.entry, |at| at.min(self.entry))..]
    }

    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        self.language == other.language && self.source.bytes == other.source.bytes
    }

    /// Whether this file uses any other of the student's, headers included.
    pub(super) fn uses_any(&self, units: &[&Self], files: &[Source]) -> bool {
        match self.language {
            Language::C | Language::Cpp => c::includes(&self.source, files),
            _ => units.iter().any(|other| other.source.name != self.source.name && self.uses(other)),
        }
    }

    /// Whether this file includes, imports or names the other.
    pub(super) fn uses(&self, other: &Self) -> bool {
        self.language.links_with(other.language)
            && match self.language {
                Language::C | Language::Cpp => c::includes(&self.source, [&other.source]),
                Language::Java => java::names(self, other),
                Language::Python => python::imports(self, other),
            }
    }
}

/// A build's messages without the names that mazekit or a compiler made up.
pub(super) fn without_made_up_names(messages: &[u8]) -> Vec<u8> {
    java::STAGING.replace_all(&c::TEMPORARY_OBJECT.replace_all(messages, b"program.o"), b"").into_owned()
}

fn bytes_pattern(source: &str) -> regex::bytes::Regex {
    regex::bytes::Regex::new(source).expect("the pattern is valid")
}

fn blank(not_code: &Regex, text: &str) -> String {
    let spaces =
        |found: &Captures<'_>| found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect::<String>();
    not_code.replace_all(text, spaces).into_owned()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
}

/// The file as UTF-8, which is all that compilers are sure to take.
fn as_utf8(file: &Source) -> Source {
    if file.is_code() { Source::new(&file.name, &file.text()) } else { file.clone() }
}

fn command(tool: &Path, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    [tool.into()].into_iter().chain(arguments.into_iter().map(Into::into)).collect()
}
