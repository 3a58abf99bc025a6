//! The error for a grid whose walls or ends are not certain, with settings worth trying.

use super::gaps::gaps;
use super::markers::{END_NAMES, EXIT, Markers, START};
use super::roles::Certainty;
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;
use crate::read::alphabet::PAIRS;
use crate::read::grid::Code;
use crate::read::settings::cell_at;

/// What keeps a grid from being a maze, besides a wall that is only a guess.
pub(super) struct Missing {
    pub(super) ends: Vec<usize>,
    /// A cell whose symbol nothing explains.
    pub(super) stray: Option<Cell>,
    pub(super) has_rival_markers: bool,
}

impl Missing {
    /// One error that names every setting that the grid needs.
    pub(super) fn error(&self, markers: &Markers<'_>) -> Diagnostic {
        let (symbols, roles) = (&markers.grid.symbols, markers.roles);
        let mut settings: Vec<_> = self.ends.iter().map(|&end| suggestion(markers, end)).collect();
        let is_suggested = |code: Code| settings.iter().any(|(_, value)| *value == symbols.name(code));
        let stray = self.stray.filter(|&cell| !is_suggested(symbols.at(cell)) && !self.has_rival_markers);
        let mut causes = Vec::new();
        if roles.certainty == Certainty::Guess {
            causes.push("can't tell which symbol is the wall".to_owned());
        }
        causes.extend(stray.map(|cell| format!("unknown symbol '{}'", symbols.name(symbols.at(cell)))));
        if let (false, Some(&wall)) = (causes.is_empty(), roles.walls.first()) {
            settings.insert(0, ("wall", symbols.name(wall)));
        }
        causes.extend(self.cause_for_ends(markers));
        let remedy = match (stray, roles.certainty) {
            (Some(_), _) if settings.is_empty() => "remove it",
            (Some(_), _) => "remove it or, if it is plain floor, try",
            (None, Certainty::Guess) => "say so, as either may be meant; perhaps",
            (None, _) if self.has_rival_markers => "keep one pair, or try",
            (None, _) => "mark them S and E, or try",
        };
        markers.grid.error(stray.unwrap_or(Cell::new(0, 0)), causes.join(", and "), remedy).suggesting(settings)
    }

    fn cause_for_ends(&self, markers: &Markers<'_>) -> Option<String> {
        match self.ends[..] {
            [] => None,
            _ if self.has_rival_markers => {
                let is_marker = |code: &&Code| PAIRS.as_flattened().contains(&code.to_ascii_uppercase());
                let rivals = markers.roles.others.iter().filter(is_marker);
                let names: Vec<String> = rivals.map(|&code| markers.grid.symbols.name(code)).collect();
                Some(format!("several markers could be the start or the exit: {}", names.join(" ")))
            }
            [end] => Some(format!("can't tell where the {} is", END_NAMES[end])),
            _ => Some("can't tell where the start and exit are".to_owned()),
        }
    }
}

/// A value worth trying for an end: a marker, a lone symbol, a gap, a corner, or else any open cell.
pub(super) fn suggestion(markers: &Markers<'_>, end: usize) -> (&'static str, String) {
    let symbols = &markers.grid.symbols;
    let is_open = |cell: Cell| !markers.roles.walls.contains(&symbols.at(cell));
    let written = |cell: Cell| format!("{},{}", cell.row, cell.col);
    let corner = || {
        let mut corners = [[0, 1], [-1, -2]][end].into_iter();
        corners.find(|&at| cell_at("", (at, at), symbols.size()).is_ok_and(is_open)).map(|at| format!("{at},{at}"))
    };
    let any_cell = || {
        let mut open = symbols.cells().filter(|&cell| is_open(cell));
        if end == START { open.next() } else { open.next_back() }.unwrap_or(Cell::new(0, 0))
    };
    let symbol = markers.letter(end).or_else(|| lone_symbol(markers, end)).map(|code| symbols.name(code));
    let value = symbol.or_else(|| unmarked_gap(markers, end).map(written)).or_else(corner);
    (END_NAMES[end], value.unwrap_or_else(|| written(any_cell())))
}

/// Of two symbols that each occur once, as in `@..$`, the first or the second; or the one beside a known marker.
fn lone_symbol(markers: &Markers<'_>, end: usize) -> Option<Code> {
    let (symbols, partner) = (&markers.grid.symbols, markers.letter(1 - end));
    let mut lone = markers.roles.others.clone();
    lone.retain(|&code| symbols.is_lone(code) && Some(code) != partner);
    lone.sort_by_key(|&code| symbols.find(code).next());
    if lone.len() == 2 { Some(lone[end]) } else { lone.first().copied().filter(|_| partner.is_some()) }
}

/// Of two gaps in the border, the first or the second. A single one is the exit, unless that is marked.
fn unmarked_gap(markers: &Markers<'_>, end: usize) -> Option<Cell> {
    let mut gaps = gaps(markers.grid, &markers.roles.walls);
    gaps.retain(|&gap| !markers.roles.others.contains(&markers.grid.symbols.at(gap)));
    match gaps[..] {
        [only] if end == EXIT || markers.letter(EXIT).is_some() => Some(only),
        [_, _] => Some(gaps[end]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::maze::Maze;

    #[test]
    fn a_lone_symbol_is_suggested_before_a_gap_and_a_gap_before_a_corner() {
        let cases =
            [("#.##\n#@$#\n####", ["@", "$"]), ("####\n#...\n####", ["1,1", "1,3"]), ("..\n#.", ["0,0", "-1,-1"])];
        for (text, [start, exit]) in cases {
            let error = text.parse::<Maze>().unwrap_err();
            assert_eq!(error.settings().collect::<Vec<_>>(), [("start", start), ("exit", exit)], "{text}");
        }
    }
}
