//! A maze file's bytes as text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::diagnostic::Diagnostic;

/// Decodes by the byte-order mark, or else as `encoding`. Nothing is guessed.
pub(in crate::read) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, Diagnostic> {
    let has_zero = |bytes: &[u8]| memchr::memchr(0, bytes).is_some();
    let is_utf_16 = [UTF_16LE, UTF_16BE]
        .contains(&Encoding::for_bom(bytes).map_or(encoding, |(marked, _)| marked));
    // An image has a zero among its first bytes, which saves decoding it as text.
    let decoded =
        (is_utf_16 || !has_zero(&bytes[..bytes.len().min(64)])).then(|| encoding.decode(bytes));
    let trying = |error: Diagnostic, names: &[&str]| {
        let each_alone = names
            .iter()
            .map(|name| vec![("encoding", name.to_string())]);
        each_alone
            .fold(error, Diagnostic::trying)
            .asking_for(&["encoding"])
    };
    let Some((text, _, is_malformed)) = decoded.filter(|(text, ..)| !has_zero(text.as_bytes()))
    else {
        let cause = "this is not text, or is UTF-16 without a byte-order mark";
        return Err(trying(
            Diagnostic::new(cause, "save it as UTF-8"),
            &["utf-16le", "utf-16be"],
        ));
    };
    if is_malformed && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let error = Diagnostic::new(
            format!("this is not valid {}", encoding.name()),
            "save it as UTF-8",
        );
        // Bytes that are not valid in the first ones mostly fail there. Any are valid in the last.
        return Err(trying(
            error.at(&text, at),
            &["gbk", "shift_jis", "windows-1252"],
        ));
    }
    Ok(text)
}
