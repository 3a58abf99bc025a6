//! Files that people keep mazes in and mazekit does not read, with what to do instead.

use super::input::Input;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::read::grid::Grid;

const AS_CSV: &str = "save the sheet with the maze as CSV, or the maze as plain text";
const AS_PNG: &str = "save the maze as PNG, BMP or GIF from the program that drew it";
const WITH_FEATURE: &str = "build mazekit with the feature `image`";

/// How each kind of file begins, what it is, and the remedy.
const KINDS: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a workbook, a document or a zip", AS_CSV),
    (b"\xd0\xcf\x11\xe0", "a workbook or a document", AS_CSV),
    (b"%PDF-", "a PDF", AS_PNG),
    (
        b"\xff\xd8\xff",
        "a JPEG, which blurs walls and colours",
        AS_PNG,
    ),
    (b"RIFF", "a WebP image or a recording", AS_PNG),
    (b"II*\0", "a TIFF image", AS_PNG),
    (b"MM\0*", "a TIFF image", AS_PNG),
    (b"\x89PNG", "an image", WITH_FEATURE),
    (b"GIF8", "an image", WITH_FEATURE),
    (b"BM", "an image", WITH_FEATURE),
];

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Option<Grid<'a>>, Diagnostic> {
    match KINDS
        .iter()
        .find(|(start, ..)| input.bytes.starts_with(start))
    {
        Some((_, kind, remedy)) if !input.is_text() => {
            Err(Diagnostic::new(format!("this is {kind}"), *remedy)
                .of_kind(ErrorKind::NothingFound))
        }
        _ => Ok(None),
    }
}
