//! A teacher's CSV file, read so that single cells can be changed and all other bytes kept.
//!
//! The cells are found in the bytes, since no code page uses a quote or a delimiter within a character.
//! Only UTF-16 is turned into UTF-8 first, and back at the end.

use std::ops::Range;
use std::path::Path;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::encoding::encoding_of;
use super::small_file::read_small_file;
use crate::diagnostic::Diagnostic;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Rows that decide the delimiter.
const SAMPLE_ROWS: usize = 50;

pub(crate) struct Field {
    /// Without quotes or surrounding spaces.
    pub(crate) text: String,
    span: Range<usize>,
}

pub(crate) struct Sheet {
    name: std::path::PathBuf,
    bytes: Vec<u8>,
    /// That of `bytes`.
    encoding: &'static Encoding,
    /// That of the file.
    saved_as: &'static Encoding,
    pub(crate) delimiter: u8,
    /// Without the empty ones.
    pub(crate) rows: Vec<Vec<Field>>,
}

impl Sheet {
    pub(crate) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let mut bytes = read_small_file(path)?;
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(
                Diagnostic::new("this is a workbook, not a CSV file", "save it as CSV")
                    .in_file(path),
            );
        }
        let saved_as = Encoding::for_bom(&bytes)
            .map_or_else(|| encoding_of([&bytes[..]]), |(marked, _)| marked);
        let encoding = if saved_as.is_ascii_compatible() {
            saved_as
        } else {
            UTF_8
        };
        if encoding != saved_as {
            bytes = saved_as
                .decode_without_bom_handling(&bytes)
                .0
                .into_owned()
                .into_bytes();
        }
        // The right delimiter gives the most rows of one width.
        let regularity = |&delimiter: &u8| {
            let widths: Vec<usize> = rows(&bytes, encoding, delimiter)
                .take(SAMPLE_ROWS)
                .map(|row| row.len())
                .collect();
            let tally = |&width: &usize| {
                (
                    widths.iter().filter(|&&other| other == width).count(),
                    width,
                )
            };
            widths.iter().filter(|&&width| width > 1).map(tally).max()
        };
        let delimiter = [b'\t', b';', b',']
            .into_iter()
            .max_by_key(regularity)
            .unwrap_or(b',');
        let rows = rows(&bytes, encoding, delimiter).collect();
        let sheet = Self {
            name: path.to_owned(),
            bytes,
            encoding,
            saved_as,
            delimiter,
            rows,
        };
        match sheet
            .rows
            .iter()
            .flatten()
            .find(|field| is_left_open(&sheet.bytes[field.span.clone()]))
        {
            Some(field) => Err(sheet.open_quote(field)),
            None => Ok(sheet),
        }
    }

    /// The error for a cell that has swallowed the rows below it.
    pub(crate) fn open_quote(&self, field: &Field) -> Diagnostic {
        let remedy = "close it at the end of the cell, and write a quote within a cell twice";
        self.error_at(
            field,
            "this quote is not closed where its cell ends",
            remedy,
        )
    }

    /// An error about the whole file.
    pub(crate) fn error(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::new(cause, remedy).in_file(&self.name)
    }

    /// An error that points at a cell.
    pub(crate) fn error_at(
        &self,
        field: &Field,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        let text = |bytes| self.encoding.decode_with_bom_removal(bytes).0;
        self.error(cause, remedy).at(
            &text(&self.bytes),
            text(&self.bytes[..field.span.start]).len(),
        )
    }

    /// The file with these cells, which are in order and hold ASCII without quotes, replaced.
    pub(crate) fn with_cells<'a>(
        &self,
        changes: impl IntoIterator<Item = (&'a Field, String)>,
    ) -> Vec<u8> {
        let (mut changed, mut copied) = (Vec::new(), 0);
        for (field, text) in changes {
            let was_quoted = self.bytes[field.span.clone()].starts_with(b"\"");
            let quote = if was_quoted || text.as_bytes().contains(&self.delimiter) {
                "\""
            } else {
                ""
            };
            changed.extend(&self.bytes[copied..field.span.start]);
            changed.extend(format!("{quote}{text}{quote}").bytes());
            copied = field.span.end;
        }
        changed.extend(&self.bytes[copied..]);
        match self.saved_as {
            saved_as if saved_as == UTF_16LE => utf_16(&changed, u16::to_le_bytes),
            saved_as if saved_as == UTF_16BE => utf_16(&changed, u16::to_be_bytes),
            _ => changed,
        }
    }
}

/// `encoding_rs` reads UTF-16, but does not write it.
fn utf_16(utf_8: &[u8], unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    String::from_utf8_lossy(utf_8)
        .encode_utf16()
        .flat_map(unit_bytes)
        .collect()
}

/// Whether a cell opens a quote that runs to the end of the file, or to the opening quote of a later row's cell.
///
/// `"Good" work` is not good CSV either, but it stays on its line and so loses nothing.
fn is_left_open(cell: &[u8]) -> bool {
    let Some(inside) = cell.strip_prefix(b"\"") else {
        return false;
    };
    let mut runs = inside.chunk_by(|a, b| (*a == b'"') == (*b == b'"'));
    // Quotes in pairs stand for themselves.
    let is_closed = runs.any(|run| run[0] == b'"' && run.len() % 2 == 1);
    let goes_on = runs.any(|run| !run.trim_ascii().is_empty());
    !is_closed || (goes_on && cell.iter().any(|byte| b"\r\n".contains(byte)))
}

fn rows<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
    delimiter: u8,
) -> impl Iterator<Item = Vec<Field>> + 'a {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut at = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        BYTE_ORDER_MARK.len()
    } else {
        0
    };
    let mut unquoted = vec![0; bytes.len() + 1];
    let mut next_field = move |opens_row: bool| {
        let line_ends = bytes[at..]
            .iter()
            .take_while(|byte| opens_row && b"\r\n".contains(byte))
            .count();
        let (start, mut length) = (at + line_ends, 0);
        loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut unquoted[length..]);
            (at, length) = (at + read, length + written);
            match result {
                ReadFieldResult::Field { record_end } => {
                    // What was read includes the delimiter or line end, if there is one.
                    let span = start..start.max(at - usize::from(read > 0));
                    let text = encoding
                        .decode_without_bom_handling(&unquoted[..length])
                        .0
                        .trim()
                        .to_owned();
                    return Some((Field { text, span }, record_end));
                }
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
    };
    let all = std::iter::from_fn(move || {
        let mut row = Vec::new();
        loop {
            let (field, ends_row) = next_field(row.is_empty())?;
            row.push(field);
            if ends_row {
                return Some(row);
            }
        }
    });
    all.filter(|row| row.iter().any(|field| !field.text.is_empty()))
}

/// A cell's text, or nothing where the row is short.
pub(crate) fn text_at(row: &[Field], column: usize) -> &str {
    row.get(column).map_or("", |field| &field.text)
}

/// A number of points, with a decimal point or a decimal comma. Of both, the earlier marks thousands.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let thousands = if text[whole.len()..].starts_with('.') {
        ','
    } else {
        '.'
    };
    let plain = format!("{}.{fraction}", whole.replace(thousands, ""));
    text.parse()
        .or(plain.parse())
        .ok()
        .filter(|number: &f64| number.is_finite())
}
