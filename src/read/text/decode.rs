//! A maze file's bytes as text.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::diagnostic::Diagnostic;

/// Decodes by the byte-order mark, or else as `encoding`. Nothing is guessed.
pub(in crate::read) fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Diagnostic> {
    let (text, _, is_malformed) = encoding.decode(bytes);
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let cause = "this is not text, or is UTF-16 without a byte-order mark";
        return Err(
            Diagnostic::new(cause, "save it as UTF-8, or try").suggesting([("encoding", "utf-16le".to_owned())])
        );
    }
    if is_malformed && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let cause = format!("this is not valid {}", encoding.name());
        let error = Diagnostic::new(cause, "save it as UTF-8, or name its encoding, such as gbk or");
        return Err(error.at(&text, at).suggesting([("encoding", "windows-1252".to_owned())]));
    }
    Ok(text)
}
