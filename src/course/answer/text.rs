//! Output without what only a terminal or a person at the keyboard was meant to see.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// Bytes after a prompt's first word in which its closing mark is looked for.
const PROMPT_REACH: usize = 240;

/// A regular expression that is written out in the source.
pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant")
}

/// The text with plain punctuation, LF line ends and no colour codes or NumPy wrappers.
pub(super) fn normalised(output: &str) -> Cow<'_, str> {
    static WRAPPING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\x1b\[[0-9;?]*[A-Za-z]|np\.int[0-9]+\((-?[0-9]+)\)|[\u{feff}\u{fe0f}\u{200b}\x1a]"));
    let mut text = WRAPPING.replace_all(output, "$1");
    if !text.is_ascii() {
        let plain = |c| match c {
            '、' => ',',
            '。' => '.',
            '−' => '-',
            '【' | '〔' => '[',
            '】' | '〕' => ']',
            '’' => '\'',
            _ => c,
        };
        text = text.nfkc().map(plain).collect();
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

/// The line without the report of a crash, whose indexes and line numbers answer nothing.
pub(super) fn before_crash(line: &str) -> &str {
    static CRASH: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r#"Exception in thread|[a-z](?:Exception|Error)(?::|$)|File "[^"]*", line |\.java:[0-9]"#,
            r"|out of bounds for length|Segmentation fault|terminate called|what\(\):",
        ))
    });
    let Some(crash) = CRASH.find(line) else { return line };
    let before = &line[..crash.start()];
    // An answer without a line end runs into the report, but "Index 9" belongs to it.
    before.rsplit_once("Index ").map_or(before, |(answer, _)| answer)
}

/// The text before the line's first prompt, and the text after it.
pub(super) fn split_at_prompt(line: &str) -> Option<(&str, &str)> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i-u:\b(?:please|press)\b)|请|請|按任意|",
            r"(?:^|[:?>.!]) *(?:(?i-u:(?:now )?(?:enter|input|type in|give|choose|select|provide|specify|how many|where is)\b)|输入|輸入)",
        ))
    });
    let opening = OPENING.find(line)?;
    let rest = &line[opening.end()..];
    let near = &rest[..rest.floor_char_boundary(PROMPT_REACH)];
    let after = match near.find([':', '?', '>']).or_else(|| near.find(". ")).or_else(|| near.find("..")) {
        Some(end) => rest[end..].trim_start_matches([':', '?', '>', '.']),
        None => "",
    };
    Some((&line[..opening.start()], after))
}
