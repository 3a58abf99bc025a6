//! A program's source files, once they have been read.

use super::file::Source;
use super::language::Language;

/// A source file, and what was found in it.
#[derive(Clone)]
pub(crate) struct Unit {
    pub(crate) source: Source,
    pub(crate) language: Language,
    pub(crate) is_program: bool,
    /// The text with comments and literals blanked, each byte in its place.
    pub(crate) code: String,
    /// Where in `code` the main program begins.
    pub(crate) entry: usize,
}

impl Unit {
    /// The main program, and for a script the `main` function that it calls.
    pub(crate) fn entry_code(&self) -> &str {
        &self.code[self
            .code
            .find("def main")
            .map_or(self.entry, |at| at.min(self.entry))..]
    }

    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        self.language == other.language && self.source.bytes == other.source.bytes
    }
}

/// A main program, and the other source files of its language that are no programs of their own.
pub(crate) struct Program {
    pub(crate) main: Unit,
    pub(crate) parts: Vec<Unit>,
}

impl Program {
    /// The main file first.
    pub(crate) fn units(&self) -> impl Iterator<Item = &Unit> {
        [&self.main].into_iter().chain(&self.parts)
    }
}

pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
}
