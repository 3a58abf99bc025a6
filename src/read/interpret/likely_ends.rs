//! Ends worth trying, where neither settings nor the usual markers give them.

use super::gaps::doors;
use super::markers::{END_NAMES, EXIT, Markers, START};
use crate::diagnostic::{Candidate, Diagnostic};
use crate::maze::{Cell, Direction};
use crate::read::grid::Code;
use crate::read::settings::{End, cell_at};

/// A symbol in more cells than this does not mark exits.
const MAX_MARKED_CELLS: usize = 4;
/// Symbols that, by custom, stand for whoever walks the maze.
const WALKERS: [&str; 9] = ["@", "R", "r", "M", "m", "🐭", "🐁", "🚩", "#00ff00"];

/// A start and an exit, of which either may be unknown.
type Pair = [Option<End>; 2];

/// Adds candidates for the `missing` ends to an error. They come from the first source that has any.
pub(super) fn suggest_ends(
    markers: &Markers<'_>,
    missing: &[usize],
    error: Diagnostic,
) -> Diagnostic {
    let sources: [&dyn Fn() -> Vec<Pair>; 5] = [
        &|| marked(markers, missing),
        &|| {
            markers
                .grid
                .likely_ends
                .iter()
                .map(|pair| pair.clone().map(Some))
                .collect()
        },
        &|| at_doors(markers, missing),
        &|| micromouse(markers),
        &|| corners(markers),
    ];
    let candidate = |pair: Pair| -> Candidate {
        missing
            .iter()
            .filter_map(|&end| Some((END_NAMES[end], pair[end].as_ref()?.to_string())))
            .collect()
    };
    let candidates = |source: &&dyn Fn() -> Vec<Pair>| {
        let mut candidates: Vec<Candidate> = source()
            .into_iter()
            .map(candidate)
            .filter(|it| !it.is_empty())
            .collect();
        candidates.dedup();
        candidates
    };
    let keys: Vec<_> = missing.iter().map(|&end| END_NAMES[end]).collect();
    error
        .or_trying(
            sources
                .iter()
                .map(candidates)
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
        )
        .asking_for(&keys)
}

/// Whether a symbol is rare enough to mark an end.
pub(super) fn may_mark_an_end(markers: &Markers<'_>, code: Code) -> bool {
    let symbols = &markers.grid.symbols;
    symbols
        .find(code)
        .nth(MAX_MARKED_CELLS.min(symbols.codes.len() / 16).max(1))
        .is_none()
}

/// Rival pairs of markers, a marker without its partner, or symbols that stand in just one cell, as in `@..$`.
fn marked(markers: &Markers<'_>, missing: &[usize]) -> Vec<Pair> {
    let symbols = &markers.grid.symbols;
    let end = |code: Code| End::Symbol(symbols.name(code));
    let rivals = markers.pairs([START, EXIT].map(|it| !missing.contains(&it)));
    if rivals.len() > 1 {
        let code = |marker: Code| markers.codes(marker).first().copied();
        let is_rare = |pair: &&[Code; 2]| {
            pair.iter()
                .filter_map(|&it| code(it))
                .all(|it| may_mark_an_end(markers, it))
        };
        return rivals
            .iter()
            .rev()
            .filter(is_rare)
            .map(|pair| pair.map(|marker| code(marker).map(end)))
            .collect();
    }
    let letters = [START, EXIT].map(|it| {
        markers.letter(it).filter(|&code| {
            if it == EXIT {
                may_mark_an_end(markers, code)
            } else {
                symbols.is_lone(code)
            }
        })
    });
    if missing.iter().any(|&it| letters[it].is_some()) {
        return vec![letters.map(|letter| letter.map(end))];
    }
    let is_taken = |code: Code| {
        letters.contains(&Some(code)) || markers.settings.names_as_end(&symbols.name(code))
    };
    let mut rare = markers.roles.others.clone();
    rare.retain(|&code| !is_taken(code) && may_mark_an_end(markers, code));
    if rare.iter().filter(|&&code| symbols.is_lone(code)).count() >= missing.len() {
        rare.retain(|&code| symbols.is_lone(code));
    }
    let is_walker = |code: Code| WALKERS.contains(&symbols.name(code).as_str());
    let number = |code: Code| symbols.name(code).parse::<i64>().ok();
    rare.sort_by_cached_key(|&code| (!is_walker(code), number(code), symbols.find(code).next()));
    let pair = |start: Code, exit: Code| [Some(end(start)), Some(end(exit))];
    // One symbol may mark both ends.
    if let (&[only], [_, _]) = (&rare[..], missing)
        && let [start, exit] = symbols.find(only).take(3).collect::<Vec<_>>()[..]
    {
        return vec![[start, exit].map(|cell| Some(End::at(cell)))];
    }
    match (&rare[..], missing) {
        (&[only], [_, _]) if is_walker(only) => vec![[Some(end(only)), None]],
        (&[only], [_, _]) => vec![[None, Some(end(only))]],
        // Red is the start for some authors and the exit for others, so a colour never decides.
        (&[start, exit], [_, _])
            if markers.grid.has_markers && (is_walker(start) || number(start).is_some()) =>
        {
            vec![pair(start, exit)]
        }
        (&[first, second], [_, _]) => vec![pair(first, second), pair(second, first)],
        ([_] | [_, _], [_]) => rare.iter().map(|&code| pair(code, code)).collect(),
        _ => Vec::new(),
    }
}

/// Two doors in the border, or one as the end that is missing, or any of a few as the way out. Open corners come first.
fn at_doors(markers: &Markers<'_>, missing: &[usize]) -> Vec<Pair> {
    let (rows, cols) = markers.grid.symbols.size();
    if missing.len() == 2
        && markers.grid.rooms.is_none()
        && markers.is_open(Cell::new(0, 0))
        && markers.is_open(Cell::new(rows - 1, cols - 1))
    {
        return Vec::new();
    }
    let mut doors = doors(markers.grid, &markers.roles.walls);
    let is_marker =
        |code: Code| markers.roles.others.contains(&code) && may_mark_an_end(markers, code);
    let is_set = |door: Cell| markers.settings.ends().any(|end| *end == End::at(door));
    doors.retain(|&door| !is_marker(markers.grid.symbols.at(door)) && !is_set(door));
    let at = |cell: Cell| Some(End::at(cell));
    match (&doors[..], missing) {
        (&[start, exit], [_, _]) => vec![[at(start), at(exit)]],
        (&[only], [_, _]) => vec![[None, at(only)]],
        (&[start, _, _] | &[start, _, _, _], [_, _]) => vec![[at(start), Some(End::Border)]],
        ([_] | [_, _], [START]) | ([_], [EXIT]) => {
            doors.iter().map(|&door| [at(door), at(door)]).collect()
        }
        ([_, _, ..], [EXIT]) => vec![[None, Some(End::Border)]],
        _ => Vec::new(),
    }
}

/// A micromouse starts at the bottom left, walled in but for the way north, and heads for the centre of a square.
fn micromouse(markers: &Markers<'_>) -> Vec<Pair> {
    let (rows, cols) = markers.grid.symbols.size();
    let is_contest_maze = markers.grid.rooms.as_ref().is_some_and(|rooms| {
        let starts_north = !rooms.is_open(Cell::new(rows - 1, 0), Direction::East);
        rows == cols && rows >= 4 && rows % 2 == 0 && starts_north && rooms.gaps().next().is_none()
    });
    if is_contest_maze {
        vec![[Some(End::At { row: -1, col: 0 }), Some(End::Centre)]]
    } else {
        Vec::new()
    }
}

/// The top left and the bottom right: the very corners, or else just inside them.
fn corners(markers: &Markers<'_>) -> Vec<Pair> {
    let is_open = |at: i64| {
        cell_at("", (at, at), markers.grid.symbols.size()).is_ok_and(|it| markers.is_open(it))
    };
    let corner = |end: usize| {
        let [outer, inner] = [[0, 1], [-1, -2]][end];
        let is_framed = markers
            .grid
            .symbols
            .border()
            .filter(|&cell| markers.is_open(cell))
            .nth(2)
            .is_none();
        let at = if is_open(outer) {
            Some(outer)
        } else {
            Some(inner).filter(|&at| is_framed && is_open(at))
        };
        at.map(|at| End::At { row: at, col: at })
    };
    vec![[corner(START), corner(EXIT)]]
}

#[cfg(test)]
mod tests {
    use crate::maze::Maze;

    #[test]
    fn a_lone_symbol_is_suggested_before_a_door_and_a_door_before_a_corner() {
        let cases = [
            ("#.##\n#$@#\n####", ["@", "$"]),
            ("#..###\n#....#\n###..#", ["0,1", "2,3"]),
            ("####\n#...\n####", ["1,1", "1,3"]),
            ("..\n#.", ["0,0", "-1,-1"]),
        ];
        for (text, [start, exit]) in cases {
            let error = text.parse::<Maze>().unwrap_err();
            assert_eq!(
                error.settings().collect::<Vec<_>>(),
                [("start", start), ("exit", exit)],
                "{text}"
            );
        }
    }
}
