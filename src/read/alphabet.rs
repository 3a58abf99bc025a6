//! The symbols whose meaning needs no setting.

/// The marks that stand for nothing but a wall, in a maze file or in a student's drawing.
pub(crate) const WALL_MARKS: [char; 6] = ['#', '%', '█', '■', '▓', '⬛'];
/// The walls that a maze file may use without saying so.
pub(crate) const WALLS: [&str; 9] = ["#", "%", "X", "x", "█", "■", "▓", "⬛", "🧱"];
/// Besides a blank.
pub(crate) const FLOORS: [u8; 3] = *b".-O";
/// The floors that go with walls such as `■`.
pub(super) const FLOOR_SQUARES: [&str; 4] = ["□", "⬜", "░", "·"];
/// The markers of a start and its exit. Letters may be in either case.
pub(super) const PAIRS: [[u8; 2]; 9] = [
    *b"SE", *b"SG", *b"SF", *b"ST", *b"AB", *b"PG", *b"O*", *b"23", *b"P.",
];

/// The pairs of two letters.
pub(super) fn letter_pairs() -> impl Iterator<Item = [u8; 2]> {
    PAIRS
        .into_iter()
        .filter(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

pub(super) fn is_marker_letter(symbol: char) -> bool {
    letter_pairs()
        .flatten()
        .any(|letter| symbol.eq_ignore_ascii_case(&letter.into()))
}
