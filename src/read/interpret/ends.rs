//! Where the start and the exits are: by settings, by markers, or by gaps in the border.

use super::gaps::gaps;
use super::markers::{END_NAMES, EXIT, Markers, START};
use super::missing::{Missing, suggestion};
use super::roles::Certainty;
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;
use crate::read::grid::{Code, Symbols};
use crate::read::settings::{End, cell_at};

pub(super) struct Ends {
    pub(super) start: Cell,
    pub(super) exits: Vec<Cell>,
}

/// The cells of one end, and the symbols that it accounts for.
#[derive(Default)]
struct EndCells {
    cells: Vec<Cell>,
    codes: Vec<Code>,
}

impl EndCells {
    fn marked(symbols: &Symbols, codes: Vec<Code>) -> Self {
        let mut cells: Vec<Cell> = codes.iter().flat_map(|&code| symbols.find(code)).collect();
        cells.sort_unstable();
        Self { cells, codes }
    }
}

pub(super) fn find(markers: &Markers<'_>) -> Result<Ends, Diagnostic> {
    let symbols = &markers.grid.symbols;
    let settings = [START, EXIT].map(|end| markers.setting(end));
    let is_set = settings.map(|setting| setting.is_some());
    let pairs = markers.pairs(is_set);
    let cells_of = |end: usize| match (settings[end], &pairs[..]) {
        (Some(setting), _) => locate(markers, end, setting),
        (None, [pair]) => Ok(EndCells::marked(symbols, markers.codes(pair[end]))),
        (None, _) => Ok(EndCells::default()),
    };
    let mut ends = [cells_of(START)?, cells_of(EXIT)?];
    let has_a_letter = || [START, EXIT].into_iter().any(|end| !is_set[end] && markers.letter(end).is_some());
    if pairs.is_empty() && ends.iter().any(|end| end.cells.is_empty()) && !has_a_letter() {
        fill_from_gaps(markers, &mut ends)?;
    }
    let missing = Missing {
        ends: [START, EXIT].into_iter().filter(|&end| ends[end].cells.is_empty()).collect(),
        stray: first_stray(markers, &ends, is_set),
        has_rival_markers: pairs.len() > 1,
    };
    if markers.roles.certainty == Certainty::Guess || missing.stray.is_some() || !missing.ends.is_empty() {
        return Err(missing.error(markers));
    }
    let [start, exit] = ends;
    if let [_, second, ..] = start.cells[..] {
        let remedy = format!("keep only one '{}'", symbols.name(symbols.at(second)));
        return Err(markers.grid.error(second, "second start marker", remedy));
    }
    Ok(Ends { start: start.cells[0], exits: exit.cells })
}

/// The cells that a setting names.
fn locate(markers: &Markers<'_>, end: usize, setting: &End) -> Result<EndCells, Diagnostic> {
    let (Markers { grid, roles, .. }, name) = (markers, END_NAMES[end]);
    let symbols = &grid.symbols;
    let located = match *setting {
        End::Symbol(ref symbol) => EndCells::marked(symbols, symbols.code(symbol).into_iter().collect()),
        End::At { row, col } => EndCells { cells: vec![cell_at(name, (row, col), symbols.size())?], codes: Vec::new() },
    };
    let error = match located.cells.first() {
        None => Diagnostic::new(format!("the {name} symbol '{setting}' does not occur"), "try"),
        Some(&cell) if roles.certainty != Certainty::Guess && roles.walls.contains(&symbols.at(cell)) => {
            grid.error(cell, format!("the {name} {cell} is on a wall"), "cells count from 0, border included; try")
        }
        Some(_) => return Ok(located),
    };
    Err(error.suggesting([suggestion(markers, end)]))
}

/// Takes exactly two gaps in the border for the ends, or the second for one end if the other is at the first.
fn fill_from_gaps(markers: &Markers<'_>, ends: &mut [EndCells; 2]) -> Result<(), Diagnostic> {
    let [first, second] = gaps(markers.grid, &markers.roles.walls)[..] else { return Ok(()) };
    if let Some(doubt) = &markers.grid.doubt_on_gaps {
        return Err(doubt.clone().suggesting([START, EXIT].map(|end| suggestion(markers, end))));
    }
    let other_gap = |cell: Cell| match cell {
        _ if cell == first => vec![second],
        _ if cell == second => vec![first],
        _ => Vec::new(),
    };
    match ends.each_ref().map(|end| end.cells.first().copied()) {
        [None, None] => (ends[START].cells, ends[EXIT].cells) = (vec![first], vec![second]),
        [Some(start), _] => ends[EXIT].cells = other_gap(start),
        [_, Some(exit)] => ends[START].cells = other_gap(exit),
    }
    Ok(())
}

/// The first symbol that nothing explains. A marker that a setting overrides is plain floor.
fn first_stray(markers: &Markers<'_>, ends: &[EndCells; 2], is_set: [bool; 2]) -> Option<Cell> {
    if markers.roles.certainty != Certainty::Known {
        return None;
    }
    let explains = |end: usize, code: &Code| {
        let is_overridden = is_set[end] || ends[end].cells.is_empty();
        ends[end].codes.contains(code) || (is_overridden && markers.own(end).contains(code))
    };
    let strays = markers.roles.others.iter().filter(|code| !explains(START, code) && !explains(EXIT, code));
    strays.filter_map(|&code| markers.grid.symbols.find(code).next()).min()
}
