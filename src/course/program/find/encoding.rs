//! The encoding of source code, where a wrong guess changes the program.
//!
//! In Shift JIS, GBK and Big5 the second byte of a character may be that of `\`. A character or two are
//! too few for the detector, which takes `"表"` for `"•\"`. Read so, the string has no end, and a
//! comment swallows the next line. Nobody writes that, so it shows that the two bytes belong together.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8};

use crate::course::encoding::encoding_of;

/// The encoding that one author's source files share.
pub(super) fn encoding_of_code(files: &[&[u8]]) -> &'static Encoding {
    let guess = encoding_of(files.iter().copied());
    let splits_a_character = |encoding: &'static Encoding| {
        files
            .iter()
            .any(|file| encoding.decode(file).0.lines().any(has_stray_backslash))
    };
    if guess == UTF_8 || !splits_a_character(guess) {
        return guess;
    }
    let is_valid = |encoding: &'static Encoding| files.iter().all(|file| !encoding.decode(file).2);
    // Which of them it is matters little, so long as it keeps the character whole.
    [SHIFT_JIS, GBK, BIG5]
        .into_iter()
        .find(|&other| is_valid(other) && !splits_a_character(other))
        .unwrap_or(guess)
}

/// Whether a `\` after a character that is not ASCII ends the line, or leaves a string open.
fn has_stray_backslash(line: &str) -> bool {
    let line = line.trim_end().as_bytes();
    let suspect = |pair: &[u8]| !pair[0].is_ascii() && pair[1] == b'\\';
    match line.windows(2).rposition(suspect) {
        Some(at) if at + 2 == line.len() => true,
        Some(_) => leaves_a_string_open(line),
        None => false,
    }
}

fn leaves_a_string_open(line: &[u8]) -> bool {
    let (mut bytes, mut open_quote) = (line.iter(), None);
    while let Some(&byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' | b'\'' if open_quote.is_none() => open_quote = Some(byte),
            _ if open_quote == Some(byte) => open_quote = None,
            _ => {}
        }
    }
    open_quote.is_some()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_backslash_that_was_meant_is_kept() {
        for (encoding, code) in [
            (WINDOWS_1252, r#"puts("trouvé\n\"café\"");"#),
            (WINDOWS_1251, r#"puts("путь\n");"#),
        ] {
            let bytes = encoding.encode(code).0;
            assert_eq!(
                encoding_of_code(&[&bytes])
                    .decode(&bytes)
                    .0
                    .matches('\\')
                    .count(),
                code.matches('\\').count()
            );
        }
    }
}
