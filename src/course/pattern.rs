//! The regular expressions that are written out in the source.

use regex::Regex;

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant")
}
