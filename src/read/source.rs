//! A file's text, and errors that point into it.

use crate::diagnostic::Diagnostic;

/// The whole text. Readers pass around slices of it, so any slice knows its own place.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    /// Asked before each large allocation.
    pub(super) admit: Admit<'a>,
}

/// May refuse to let reading, and then searching the maze, take this many bytes.
pub(crate) type Admit<'a> = &'a dyn Fn(usize) -> Result<(), Diagnostic>;

/// Memory for a cell, a search's scratch copy of it, and its part of a path.
pub(super) const BYTES_PER_CELL: usize = 4;

impl<'a> Source<'a> {
    pub(super) fn unlimited(text: &'a str) -> Self {
        Self { text, admit: &|_| Ok(()) }
    }

    pub(super) fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// An error at the start of `part`.
    pub(super) fn error(self, part: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::new(cause, remedy).at(self.text, self.offset(part))
    }

    /// The number of the line that `part` starts on.
    pub(super) fn line_number(self, part: &str) -> usize {
        split_lines(&self.text[..self.offset(part)]).count()
    }

    /// The text from the start of `first` to the end of `last`.
    pub(super) fn span(self, first: &str, last: &str) -> &'a str {
        &self.text[self.offset(first)..self.offset(last) + last.len()]
    }

    /// The value of `lines` that selects these rows.
    pub(super) fn lines_setting(self, rows: &[&str]) -> Option<(&'static str, String)> {
        Some(("lines", format!("{}-{}", self.line_number(rows.first()?), self.line_number(rows.last()?))))
    }
}

/// Splits at LF, CRLF and CR. Text that ends with one of them has an empty last line.
pub(super) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return Some(text) };
        rest = Some(text[end..].strip_prefix("\r\n").unwrap_or(&text[end + 1..]));
        Some(&text[..end])
    })
}

/// The empty slice at the end of `part`.
pub(super) fn end_of(part: &str) -> &str {
    &part[part.len()..]
}
