//! A teacher's CSV file, read so that single cells can be changed and all other bytes kept.

use std::ops::Range;
use std::path::Path;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::read_small_file;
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
    pub(crate) delimiter: u8,
    /// Without the empty ones.
    pub(crate) rows: Vec<Vec<Field>>,
}

impl Sheet {
    pub(crate) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let mut bytes = read_small_file(path)?;
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(Diagnostic::new("this is a workbook, not a CSV file", "save it as CSV").in_file(path));
        }
        if encoding_rs::Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8) {
            bytes = format!("{BYTE_ORDER_MARK}{}", encoding_rs::UTF_8.decode(&bytes).0).into_bytes();
        }
        // The right delimiter gives the most rows of one width.
        let regularity = |&delimiter: &u8| {
            let widths: Vec<usize> = rows(&bytes, delimiter).take(SAMPLE_ROWS).map(|row| row.len()).collect();
            let tally = |&width: &usize| (widths.iter().filter(|&&other| other == width).count(), width);
            widths.iter().filter(|&&width| width > 1).map(tally).max()
        };
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(regularity).unwrap_or(b',');
        let rows = rows(&bytes, delimiter).collect();
        Ok(Self { name: path.to_owned(), bytes, delimiter, rows })
    }

    /// An error about the whole file.
    pub(crate) fn error(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::new(cause, remedy).in_file(&self.name)
    }

    /// An error that points at a cell.
    pub(crate) fn error_at(&self, field: &Field, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        let offset = String::from_utf8_lossy(&self.bytes[..field.span.start]).len();
        self.error(cause, remedy).at(&String::from_utf8_lossy(&self.bytes), offset)
    }

    /// The file with these cells, which are in order and hold no quotes, replaced.
    pub(crate) fn with_cells<'a>(&self, changes: impl IntoIterator<Item = (&'a Field, String)>) -> Vec<u8> {
        let (mut changed, mut copied) = (Vec::new(), 0);
        for (field, text) in changes {
            let was_quoted = self.bytes[field.span.clone()].starts_with(b"\"");
            let quote = if was_quoted || text.as_bytes().contains(&self.delimiter) { "\"" } else { "" };
            changed.extend(&self.bytes[copied..field.span.start]);
            changed.extend(format!("{quote}{text}{quote}").bytes());
            copied = field.span.end;
        }
        changed.extend(&self.bytes[copied..]);
        changed
    }
}

fn rows(bytes: &[u8], delimiter: u8) -> impl Iterator<Item = Vec<Field>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut at = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK.len() } else { 0 };
    let mut unquoted = vec![0; bytes.len() + 1];
    let mut next_field = move |opens_row: bool| {
        let line_ends = bytes[at..].iter().take_while(|byte| opens_row && b"\r\n".contains(byte)).count();
        let (start, mut length) = (at + line_ends, 0);
        loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut unquoted[length..]);
            (at, length) = (at + read, length + written);
            match result {
                ReadFieldResult::Field { record_end } => {
                    // What was read includes the delimiter or line end, if there is one.
                    let span = start..start.max(at - usize::from(read > 0));
                    let text = String::from_utf8_lossy(&unquoted[..length]).trim().to_owned();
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
    let thousands = if text[whole.len()..].starts_with('.') { ',' } else { '.' };
    let plain = format!("{}.{fraction}", whole.replace(thousands, ""));
    text.parse().or(plain.parse()).ok().filter(|number: &f64| number.is_finite())
}
