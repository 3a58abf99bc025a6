//! What programs and their tools say, made fit to search and to quote.

use std::sync::LazyLock;

use regex::Regex;

use crate::course::pattern::pattern;

/// Characters of a program's or a compiler's own message that are quoted.
const QUOTE_CHARS: usize = 200;

/// An object's place in memory, which differs from one run to the next.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r" at 0x[0-9a-f]+"));

pub(crate) fn quoted(line: &str) -> String {
    ADDRESS
        .replace_all(line.trim(), "")
        .chars()
        .take(QUOTE_CHARS)
        .collect()
}

pub(super) fn line_with<'a>(messages: &'a str, signs: &[&str]) -> Option<&'a str> {
    messages
        .lines()
        .find(|line| signs.iter().any(|sign| line.contains(sign)))
}

/// For messages that are saved, and so must keep their own bytes.
pub(super) fn bytes_pattern(source: &str) -> regex::bytes::Regex {
    regex::bytes::Regex::new(source).expect("the pattern is valid")
}
