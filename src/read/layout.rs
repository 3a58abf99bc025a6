//! How a row of text divides into cells.

use super::Form;
use super::lexer;

/// What may stand between cells, besides spaces.
pub(super) const SEPARATORS: [char; 3] = [';', ',', '\t'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// A cell every `pitch` characters, after `skip` of them: 1 for `#S.#`, 2 for `# S . #`.
    Columns { skip: usize, pitch: usize },
    /// Cells of any length between separators.
    Split(char),
    /// Cells of any length between runs of spaces.
    Words,
    /// The items of one row of an array literal.
    Items,
}

impl Layout {
    pub(super) fn of(rows: &[&str]) -> Self {
        let filled = || rows.iter().copied().filter(|row| !row.is_empty());
        let separates = |separator: char| {
            let has_it = |row: &&str| memchr::memchr(separator as u8, row.trim_start().as_bytes()).is_some();
            let sample = || filled().take(64);
            2 * sample().filter(has_it).count() > sample().count()
        };
        if let Some(separator) = SEPARATORS.into_iter().find(|&separator| separates(separator)) {
            let is_regular = |row: &str| {
                let is_cell = |byte: u8| byte.is_ascii() && ![b'"', separator as u8].contains(&byte);
                row.as_bytes()
                    .chunks(2)
                    .all(|pair| is_cell(pair[0]) && pair[1..].iter().all(|&gap| gap == separator as u8))
                    && row.len() % 2 == 1
            };
            return if filled().all(is_regular) { Self::Columns { skip: 0, pitch: 2 } } else { Self::Split(separator) };
        }
        let indent =
            |blank: &[u8]| filled().map(|row| row.bytes().take_while(|byte| blank.contains(byte)).count()).min();
        let tabs = indent(b"\t").unwrap_or(0);
        let skip = tabs + (indent(b"\t ").unwrap_or(0) - tabs) % 2;
        if filled().any(|row| row[skip..].chars().nth(2).is_some())
            && filled().all(|row| row[skip..].chars().skip(1).step_by(2).all(|gap| gap == ' '))
        {
            Self::Columns { skip, pitch: 2 }
        } else if are_words(filled) {
            Self::Words
        } else {
            Self::Columns { skip: tabs, pitch: 1 }
        }
    }

    pub(super) fn form(self) -> Form {
        match self {
            Self::Columns { pitch: 1, .. } => Form::Characters,
            Self::Columns { .. } | Self::Split(_) | Self::Words => Form::Separated,
            Self::Items => Form::Literal,
        }
    }

    /// Calls `visit` with each cell's symbol, which is blank for an empty cell.
    pub(super) fn each_cell<'a>(self, row: &'a str, mut visit: impl FnMut(&'a str)) {
        match self {
            Self::Columns { skip, pitch } => {
                row.char_indices().skip(skip).step_by(pitch).for_each(|(at, c)| visit(&row[at..at + c.len_utf8()]));
            }
            Self::Split(separator) => {
                let mut quoted = false;
                let ends_cell = |c| {
                    quoted ^= c == '"';
                    c == separator && !quoted
                };
                row.split(ends_cell).map(|cell| plain(cell.trim())).for_each(visit);
            }
            Self::Words => row.split_whitespace().map(plain).for_each(visit),
            Self::Items => lexer::items(row).map(plain).for_each(visit),
        }
    }

    /// The row's number of cells, without the empty ones that a spreadsheet leaves at its end.
    pub(super) fn width(self, row: &str) -> usize {
        let (mut cells, mut width) = (0, 0);
        self.each_cell(row, |symbol| {
            cells += 1;
            if matches!(self, Self::Items | Self::Columns { .. }) || !symbol.trim().is_empty() {
                width = cells;
            }
        });
        width
    }
}

/// A cell without its quotes, and `1.0` or `1.` as `1`.
fn plain(cell: &str) -> &str {
    let cell = unquoted(cell);
    match cell.split_once('.') {
        Some((whole, zeros)) if whole.parse::<i32>().is_ok() && zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => cell,
    }
}

pub(super) fn unquoted(cell: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(cell)
}

/// Whether runs of spaces separate cells, as in ` 0 -1  0`, and are not floor, as in `0 000  0`.
fn are_words<'a, Rows: Iterator<Item = &'a str>>(rows: impl Fn() -> Rows) -> bool {
    let words = || rows().flat_map(str::split_whitespace);
    let is_short = |word: &str| {
        plain(word) == "-1"
            || (word.contains(".0") && plain(word).len() == 1)
            || unquoted(word).chars().nth(1).is_none()
    };
    let is_number = |word: &str| word.len() < 10 && !word.starts_with('0') && word.parse::<i32>().is_ok();
    let counts = || rows().map(|row| row.split_whitespace().count());
    if rows().take(64).all(|row| memchr::memchr(b' ', row.as_bytes()).is_none()) {
        return false;
    }
    words().all(|word| is_short(word) || is_number(word))
        && words().any(|word| [".", "-", "O", "0", "-1"].contains(&plain(word)))
        && counts().any(|count| count > 1)
        && (words().all(is_short) || counts().min() == counts().max())
}
