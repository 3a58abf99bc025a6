//! Rows of emoji, which are two columns wide and may be several characters long.

use unicode_segmentation::UnicodeSegmentation;

/// Whether a character is drawn two columns wide, or joins or restyles an emoji.
pub(super) fn is_emoji(c: char) -> bool {
    matches!(
        c,
        '⬛' | '⬜' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f300}'..='\u{1faff}'
    )
}

/// Calls `visit` with each cell. With `pairs`, two ASCII characters fill one cell, as an emoji does.
pub(super) fn each_cell<'a>(row: &'a str, pairs: bool, mut visit: impl FnMut(&'a str)) {
    let mut graphemes = row.graphemes(true).peekable();
    while let Some(first) = graphemes.next() {
        match graphemes.next_if(|second| pairs && first.is_ascii() && second.is_ascii()) {
            Some(second) if first == " " => visit(second),
            _ => visit(first),
        }
    }
}

/// Whether the rows line up on a screen only if two spaces count as one cell, as in `🧱  🧱` below `🧱🧱🧱`.
pub(super) fn has_pairs<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let widths = || rows.clone().map(|row| row.graphemes(true).count());
    let paired = rows
        .clone()
        .filter(|row| row.contains("  ") && is_paired(row))
        .count();
    widths().min() != widths().max()
        && paired > 2 * rows.clone().filter(|row| !is_paired(row)).count()
}

/// Whether a row's ASCII characters come in twos that can each be one cell.
pub(super) fn is_paired(row: &str) -> bool {
    let is_one_cell = |pair: &[u8]| matches!(pair, [a, b] if a == b || *a == b' ' || *b == b' ');
    // The last run may have lost its trailing space.
    row.rsplit(|c: char| !c.is_ascii())
        .skip(1)
        .all(|run| run.as_bytes().chunks(2).all(is_one_cell))
}

/// Whether a single space stands between all cells.
pub(super) fn are_spaced<'a>(mut rows: impl Iterator<Item = &'a str>) -> bool {
    rows.all(|row| {
        row.trim_start()
            .split(' ')
            .all(|cell| cell.graphemes(true).count() == 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_or_two_spaces_are_one_cell() {
        assert!(
            has_pairs(["🧱🧱🧱🧱", "🧱S   🧱"].into_iter())
                && !has_pairs(["🧱🧱🧱🧱", "🧱  🧱"].into_iter())
        );
        let mut cells = Vec::new();
        each_cell("⬛\u{fe0f} S  🧑\u{200d}🚀", true, |cell| {
            cells.push(cell)
        });
        assert_eq!(cells, ["⬛\u{fe0f}", "S", " ", "🧑\u{200d}🚀"]);
    }
}
