//! Notes that seem to place the start or the exit. They are never obeyed, but they shape what is suggested.

use super::source::Source;
use crate::read::grid::Grid;
use crate::read::settings::End;

const START_WORDS: [&str; 6] = ["start", "entr", "begin", "source", "入口", "起点"];
const EXIT_WORDS: [&str; 8] = [
    "exit", "end", "goal", "finish", "target", "dest", "出口", "终点",
];
/// How far after its word an end's numbers may stand.
const REACH: usize = 60;

/// The first few whole numbers in a text.
pub(in crate::read) fn integers(text: &str) -> Vec<i64> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter_map(|run| run.parse().ok())
        .take(16)
        .collect()
}

/// The two numbers after one of these words, as in `start: (1, 2)`.
fn cell_after(words: &[&str], note: &str) -> Option<[i64; 2]> {
    let note = note.to_lowercase();
    let mut rests = words
        .iter()
        .flat_map(|word| note.match_indices(word))
        .map(|(at, _)| &note[at..]);
    rests.find_map(|rest| {
        integers(&rest[..rest.floor_char_boundary(REACH)])
            .first_chunk()
            .copied()
    })
}

/// Lets notes that place an end cast doubt on the grid's gaps, and speak for the cells that they name.
pub(in crate::read) fn add_to(grid: &mut Grid<'_>, source: Source<'_>, notes: &[&str]) {
    let find = |words: &[&str]| {
        let mut notes = notes.iter().copied().filter(|note| !note.is_empty());
        notes.find_map(|note| Some((note, cell_after(words, note)?)))
    };
    let (start, exit) = (find(&START_WORDS), find(&EXIT_WORDS));
    if let Some((note, _)) = start.or(exit) {
        add_doubt(grid, source, note);
    }
    if let (Some((_, start)), Some((_, exit))) = (start, exit) {
        add_cells(grid, [start, exit]);
    }
}

/// Likewise for lines of nothing but two numbers, such as `0,0` above `19,19`.
pub(in crate::read) fn add_bare_cells_to(grid: &mut Grid<'_>, source: Source<'_>, notes: &[&str]) {
    let is_bare =
        |note: &&str| !note.contains(char::is_alphabetic) && [2, 4].contains(&integers(note).len());
    let bare: Vec<&str> = notes.iter().copied().filter(is_bare).take(3).collect();
    if let Some(note) = bare.first() {
        add_doubt(grid, source, note);
    }
    if let [a, b, c, d] = integers(&bare.join(" "))[..] {
        add_cells(grid, [[a, b], [c, d]]);
    }
}

pub(in crate::read) fn add_doubt(grid: &mut Grid<'_>, source: Source<'_>, note: &str) {
    let cause = "this seems to place the start or exit, and notes are not read";
    grid.doubt_on_gaps.get_or_insert_with(|| {
        source.error(note.trim_start(), cause, "remove it and mark the ends")
    });
}

/// Nothing says whether the row comes first, or whether cells count from 0 or 1.
fn add_cells(grid: &mut Grid<'_>, cells: [[i64; 2]; 2]) {
    for first in [0, 1]
        .into_iter()
        .filter(|first| cells.as_flattened().iter().all(|at| at >= first))
    {
        for row in [0, 1] {
            grid.likely_ends.push(cells.map(|cell| End::At {
                row: cell[row] - first,
                col: cell[1 - row] - first,
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_on_an_end_has_two_numbers() {
        assert_eq!(
            cell_after(&EXIT_WORDS, "Start: (1, 1), Goal: (7, 9)"),
            Some([7, 9])
        );
        assert_eq!(cell_after(&START_WORDS, "S = start, maze 2"), None);
    }
}
