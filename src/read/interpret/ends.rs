//! Where the start and the exits are: by settings, by markers, or by gaps in the border.

use super::gaps::gaps;
use super::likely_ends::{may_mark_an_end, suggest_ends};
use super::markers::{END_NAMES, EXIT, Markers, START};
use super::missing::Missing;
use super::other_games::has_ghosts;
use super::roles::Certainty;
use crate::diagnostic::{Diagnostic, option};
use crate::maze::Cell;
use crate::read::grid::{Code, Symbols};
use crate::read::settings::{End, cell_at};

pub(super) struct Ends {
    pub(super) start: Cell,
    pub(super) exits: Vec<Cell>,
    /// Whether gaps in the border gave both.
    pub(super) are_gaps: bool,
    /// The symbols that mark them, or did until a setting overrode them.
    pub(super) markers: Vec<Code>,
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
    let (symbols, roles) = (&markers.grid.symbols, markers.roles);
    if roles.certainty == Certainty::Unknown {
        return Err(Missing::default().error(markers));
    }
    let settings = [START, EXIT].map(|end| markers.setting(end));
    let is_set = settings.map(|setting| setting.is_some());
    let mut pairs = markers.pairs(is_set);
    // A route that collects needs no exit, unless something seems to mark one. Ghosts are floor if the walls are told.
    let is_ghost = || roles.certainty == Certainty::Told && has_ghosts(markers);
    let may_lack_exit = markers.settings.collects()
        && !is_set[EXIT]
        && (markers.letter(EXIT).is_none() || is_ghost());
    if may_lack_exit && pairs.is_empty() {
        pairs = markers.pairs([is_set[START], true]);
    }
    let cells_of = |end: usize, start: &[Cell]| match (settings[end], &pairs[..]) {
        (Some(setting), _) => locate(markers, end, setting, start),
        (None, [pair]) => Ok(EndCells::marked(symbols, markers.codes(pair[end]))),
        (None, _) => Ok(EndCells::default()),
    };
    let start = cells_of(START, &[])?;
    let exit = cells_of(EXIT, &start.cells)?;
    let mut ends = [start, exit];
    if !is_set[EXIT] && has_ghosts(markers) {
        ends[EXIT].cells.clear();
    }
    let are_gaps = ends.iter().all(|end| end.cells.is_empty());
    let has_a_letter = || {
        [START, EXIT]
            .into_iter()
            .any(|end| !is_set[end] && markers.letter(end).is_some())
    };
    // Two symbols that are not understood may well be the ends, wherever the gaps are.
    let has_own_markers = || {
        let are_rare = || {
            roles
                .others
                .iter()
                .all(|&code| may_mark_an_end(markers, code))
        };
        are_gaps && roles.certainty == Certainty::Known && roles.others.len() == 2 && are_rare()
    };
    if pairs.is_empty()
        && ends.iter().any(|end| end.cells.is_empty())
        && !has_a_letter()
        && !has_own_markers()
    {
        fill_from_gaps(markers, &mut ends)?;
    }
    let explained = explained_codes(markers, &ends, is_set);
    let strays = roles
        .others
        .iter()
        .filter(|code| roles.certainty == Certainty::Known && !explained.contains(code));
    let needed = if may_lack_exit {
        &[START][..]
    } else {
        &[START, EXIT]
    };
    let missing = Missing {
        ends: needed
            .iter()
            .copied()
            .filter(|&end| ends[end].cells.is_empty())
            .collect(),
        stray: strays.filter_map(|&code| symbols.find(code).next()).min(),
    };
    if missing.stray.is_some() || !missing.ends.is_empty() {
        return Err(missing.error(markers));
    }
    let [start, exit] = ends;
    if let [_, second, ..] = start.cells[..] {
        if start.codes.is_empty() {
            return Err(Diagnostic::new(
                "the start setting names several cells",
                "name one, since a maze has one start",
            ));
        }
        let remedy = format!("keep only one '{}'", symbols.name(symbols.at(second)));
        return Err(markers.grid.error(second, "second start marker", remedy));
    }
    Ok(Ends {
        start: start.cells[0],
        exits: exit.cells,
        are_gaps,
        markers: explained,
    })
}

/// The cells that a setting names.
fn locate(
    markers: &Markers<'_>,
    end: usize,
    setting: &End,
    start: &[Cell],
) -> Result<EndCells, Diagnostic> {
    let (Markers { grid, settings, .. }, name) = (markers, END_NAMES[end]);
    let symbols = &grid.symbols;
    let fail = |error: Diagnostic| Err(suggest_ends(markers, &[end], error));
    let mut located = EndCells::default();
    for part in setting.parts() {
        let mut cells = match *part {
            End::Symbol(ref symbol) => {
                let marked = EndCells::marked(symbols, symbols.code(symbol).into_iter().collect());
                located.codes.extend(marked.codes);
                marked.cells
            }
            End::At { row, col } => vec![cell_at(name, (row, col), symbols.size())?],
            End::Border => border_cells(markers)
                .filter(|cell| !start.contains(cell))
                .collect(),
            End::Centre => centre_cells(symbols),
            End::Several(_) => locate(markers, end, part, start)?.cells,
        };
        // A closed border is an end on a wall.
        if cells.is_empty() && *part == End::Border && settings.blocked_ends() {
            cells.extend(symbols.border().find(|&cell| !markers.is_open(cell)));
        }
        let Some(&first) = cells.first() else {
            let cause = match part {
                End::Symbol(_) => format!(
                    "the {name} symbol '{part}' does not occur{}",
                    grid.colour_list()
                ),
                _ => format!("the border has no opening for the {name}"),
            };
            return fail(Diagnostic::new(cause, "check that this is the right file"));
        };
        if cells.iter().any(|&cell| markers.is_open(cell)) {
            cells.retain(|&cell| markers.is_open(cell));
        } else if !settings.blocked_ends() {
            let error = |remedy: &str| {
                grid.error(first, format!("the {name} {first} is on a wall"), remedy)
            };
            let remedy = match part {
                End::At { .. } => "count its row and column from 0, border included",
                _ => "choose an open cell",
            };
            // Where the file itself puts an end on a wall, other ends would be another maze.
            let is_stated = [&grid.stated.start, &grid.stated.exit][end].as_ref() == Some(setting);
            if is_stated {
                return Err(error(remedy).asking_for(&["blocked_ends"]));
            }
            return fail(error(&format!(
                "{remedy}, or give {} if that is meant",
                option("blocked_ends")
            )));
        }
        located.cells.extend(cells);
    }
    if located.cells.iter().any(|&cell| markers.is_open(cell)) {
        located.cells.retain(|&cell| markers.is_open(cell));
    }
    Ok(located)
}

/// The cells from which one can step out of the maze.
fn border_cells(markers: &Markers<'_>) -> impl Iterator<Item = Cell> {
    let is_block_maze = markers.grid.rooms.is_none();
    let blocks = markers
        .grid
        .symbols
        .border()
        .filter(move |&cell| is_block_maze && markers.is_open(cell));
    blocks.chain(
        markers
            .grid
            .rooms
            .iter()
            .flat_map(|rooms| rooms.gaps())
            .map(|(room, _)| room),
    )
}

fn centre_cells(symbols: &Symbols) -> Vec<Cell> {
    let middle = |len: usize| (len - 1) / 2..=len / 2;
    middle(symbols.rows)
        .flat_map(|row| middle(symbols.cols).map(move |col| Cell::new(row, col)))
        .collect()
}

/// Takes exactly two gaps in the border for the ends, or the second for one end if the other is at the first.
fn fill_from_gaps(markers: &Markers<'_>, ends: &mut [EndCells; 2]) -> Result<(), Diagnostic> {
    let [first, second] = gaps(markers.grid, &markers.roles.walls)[..] else {
        return Ok(());
    };
    if let Some(doubt) = &markers.grid.doubt_on_gaps {
        let missing: Vec<usize> = [START, EXIT]
            .into_iter()
            .filter(|&end| ends[end].cells.is_empty())
            .collect();
        return Err(suggest_ends(markers, &missing, doubt.clone()));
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

/// The symbols that the ends account for. A marker that a setting overrides is plain floor.
fn explained_codes(markers: &Markers<'_>, ends: &[EndCells; 2], is_set: [bool; 2]) -> Vec<Code> {
    let mut codes = Vec::new();
    for end in [START, EXIT] {
        codes.extend(&ends[end].codes);
        if is_set[end] || ends[end].cells.is_empty() {
            let is_marker = |code: &Code| is_set[end] || may_mark_an_end(markers, *code);
            codes.extend(markers.own(end).into_iter().filter(is_marker));
        }
    }
    codes
}
