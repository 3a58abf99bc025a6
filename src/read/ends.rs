//! Where the start and the exits are: by settings, by markers, or by gaps in the border.

use super::alphabet::{PAIRS, letter_pairs};
use super::symbols::{Code, Symbols};
use super::walls::{Basis, Palette};
use super::{End, Rules};
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Direction};

const ROLES: [&str; 2] = ["start", "exit"];

/// The sides of a maze, in the order in which a gap is taken for the start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Top,
    Left,
    Other,
}

impl Side {
    pub(super) fn facing(direction: Direction) -> Self {
        match direction {
            Direction::North => Self::Top,
            Direction::West => Self::Left,
            Direction::East | Direction::South => Self::Other,
        }
    }
}

/// An opening in the border.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub(super) side: Side,
    pub(super) cell: Cell,
}

/// The openings in a border of block walls; none where two touch, as they may be one wide door.
pub(super) fn block_gaps(symbols: &Symbols<'_>, walls: &[Code]) -> Vec<Gap> {
    let (rows, cols) = (symbols.rows(), symbols.cols);
    let is_open = |cell: Cell| cell.row < rows && cell.col < cols && !walls.contains(&symbols.at(cell));
    let is_rounded_corner =
        |cell: Cell| symbols.is_corner(cell) && !Direction::ALL.iter().any(|&way| is_open(cell.toward(way)));
    let cells: Vec<Cell> = symbols.border().filter(|&cell| is_open(cell) && !is_rounded_corner(cell)).take(3).collect();
    if rows < 3 || cols < 3 || matches!(cells[..], [a, b] if a.distance(b) == 1) {
        return Vec::new();
    }
    let side = |cell: Cell| {
        if cell.row == 0 {
            Side::Top
        } else if cell.col == 0 {
            Side::Left
        } else {
            Side::Other
        }
    };
    cells.into_iter().map(|cell| Gap { side: side(cell), cell }).collect()
}

pub(super) struct Ends {
    pub(super) start: Cell,
    pub(super) exits: Vec<Cell>,
}

/// Everything that is known about a grid before its ends are.
pub(super) struct Evidence<'a> {
    pub(super) symbols: &'a Symbols<'a>,
    pub(super) palette: &'a Palette,
    pub(super) rules: &'a Rules,
    pub(super) gaps: &'a dyn Fn() -> Vec<Gap>,
    /// A note beside the grid that seems to place an end, and so casts doubt on the gaps.
    pub(super) note: &'a dyn Fn() -> Option<&'a str>,
}

/// The cells of one end, and the symbols that it accounts for.
#[derive(Default)]
struct Found {
    cells: Vec<Cell>,
    codes: Vec<Code>,
}

impl Evidence<'_> {
    pub(super) fn ends(&self) -> Result<Ends, Diagnostic> {
        let told = [0, 1].map(|role| self.told(role));
        let pairs = self.pairs(told.map(|end| end.is_some()));
        let mut found = [Found::default(), Found::default()];
        for role in 0..2 {
            found[role] = match (told[role], &pairs[..]) {
                (Some(end), _) => self.locate(role, end)?,
                (None, [pair]) => self.marked(self.markers(pair[role])),
                (None, _) => Found::default(),
            };
        }
        let has_markers = (0..2).any(|role| told[role].is_none() && self.letter_marker(role).is_some());
        if pairs.is_empty() && !has_markers && found.iter().any(|end| end.cells.is_empty()) {
            self.fill_from_gaps(&mut found)?;
        }
        let stray = self.stray(&found, told.map(|end| end.is_some()));
        if self.palette.basis == Basis::Guess || stray.is_some() || found.iter().any(|end| end.cells.is_empty()) {
            return Err(self.what_is_missing(&found, stray, pairs.len() > 1));
        }
        let [start, exit] = found;
        if let [_, second, ..] = start.cells[..] {
            let remedy = format!("keep only one '{}'", self.symbols.name(self.symbols.at(second)));
            return Err(self.symbols.error(second, "second start marker", remedy));
        }
        Ok(Ends { start: start.cells[0], exits: exit.cells })
    }

    /// The setting that decides an end. A folder's setting yields to the maze's own marker.
    fn told(&self, role: usize) -> Option<&End> {
        let [given, folder] =
            [&self.rules.given, &self.rules.folder].map(|settings| [&settings.start, &settings.exit][role].as_ref());
        let occurs =
            |symbol: &str| self.symbols.code(symbol).is_some_and(|code| self.symbols.find(code).next().is_some());
        let has_own = || !self.pairs([false, false]).is_empty() || self.letter_marker(role).is_some();
        given.or(folder.filter(|end| end.symbol().is_some_and(occurs) || !has_own()))
    }

    /// The codes in the grid that are this marker, in either case.
    fn markers(&self, marker: Code) -> Vec<Code> {
        if marker == b'.' {
            return if self.palette.has_lone_dot { vec![marker] } else { Vec::new() };
        }
        let is_named = |code: Code| self.rules.given_end_symbols().any(|symbol| symbol.as_bytes() == [code]);
        self.palette
            .others
            .iter()
            .copied()
            .filter(|code| code.eq_ignore_ascii_case(&marker) && !is_named(*code))
            .collect()
    }

    /// A letter in the grid that is a known marker for this end.
    fn letter_marker(&self, role: usize) -> Option<Code> {
        letter_pairs().flat_map(|pair| self.markers(pair[role])).next()
    }

    /// The different ways in which markers supply the ends that are not `told`.
    fn pairs(&self, told: [bool; 2]) -> Vec<[Code; 2]> {
        let occurs = |marker: Code| !self.markers(marker).is_empty();
        let is_complete = |pair: &[Code; 2]| pair.iter().all(|&marker| occurs(marker));
        let is_half = |pair: &[Code; 2]| {
            (0..2).all(|role| told[role] || (pair[role].is_ascii_alphabetic() && occurs(pair[role])))
        };
        let usable = PAIRS.iter().filter(|pair| told != [true; 2] && (is_complete(pair) || is_half(pair)));
        let mut pairs: Vec<_> = usable.map(|pair| [0, 1].map(|role| if told[role] { 0 } else { pair[role] })).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    fn marked(&self, codes: Vec<Code>) -> Found {
        let mut cells: Vec<Cell> = codes.iter().flat_map(|&code| self.symbols.find(code)).collect();
        cells.sort_unstable();
        Found { cells, codes }
    }

    fn locate(&self, role: usize, end: &End) -> Result<Found, Diagnostic> {
        let (symbols, name) = (self.symbols, ROLES[role]);
        let found = match *end {
            End::Symbol(ref symbol) => self.marked(symbols.code(symbol).into_iter().collect()),
            End::At { row, col } => {
                Found { cells: vec![cell_at(name, (row, col), (symbols.rows(), symbols.cols))?], codes: Vec::new() }
            }
        };
        match found.cells.first() {
            None => Err(Diagnostic::new(format!("the {name} symbol '{end}' does not occur"), "try")
                .suggesting([self.suggestion(role)])),
            Some(&cell) if self.palette.basis != Basis::Guess && self.palette.walls.contains(&symbols.at(cell)) => {
                let remedy = "cells count from 0, border included; try";
                Err(symbols
                    .error(cell, format!("the {name} {cell} is on a wall"), remedy)
                    .suggesting([self.suggestion(role)]))
            }
            Some(_) => Ok(found),
        }
    }

    fn fill_from_gaps(&self, found: &mut [Found; 2]) -> Result<(), Diagnostic> {
        let Ok(mut gaps) = <[Gap; 2]>::try_from((self.gaps)()) else { return Ok(()) };
        gaps.sort_unstable();
        if let Some(note) = (self.note)() {
            let remedy = "give the ends as settings; the gaps in the border are";
            let error = self.symbols.source.error(
                note,
                "this seems to place the start or exit, and notes are not read",
                remedy,
            );
            return Err(error.suggesting([0, 1].map(|role| self.suggestion(role))));
        }
        let cells = gaps.map(|gap| gap.cell);
        match found.each_ref().map(|end| end.cells.first().copied()) {
            [None, None] => (found[0].cells, found[1].cells) = (vec![cells[0]], vec![cells[1]]),
            [Some(start), _] if cells.contains(&start) => found[1].cells = vec![cells[usize::from(start == cells[0])]],
            [_, Some(exit)] if cells.contains(&exit) => found[0].cells = vec![cells[usize::from(exit == cells[0])]],
            _ => {}
        }
        Ok(())
    }

    /// The first symbol that nothing explains. A marker that a setting overrides is plain floor.
    fn stray(&self, found: &[Found; 2], told: [bool; 2]) -> Option<Cell> {
        let own = self.pairs([false, false]);
        let overridden = |role: usize| match own[..] {
            [pair] => self.markers(pair[role]),
            _ => self.letter_marker(role).into_iter().collect(),
        };
        let is_explained = |code: &Code| {
            (0..2).any(|role| {
                found[role].codes.contains(code)
                    || ((told[role] || found[role].cells.is_empty()) && overridden(role).contains(code))
            })
        };
        let strays =
            self.palette.others.iter().filter(|code| self.palette.basis == Basis::Known && !is_explained(code));
        strays.filter_map(|&code| self.symbols.find(code).next()).min()
    }

    /// A value worth trying for an end: a marker, a lone symbol, a gap or a corner.
    fn suggestion(&self, role: usize) -> (&'static str, String) {
        let symbols = self.symbols;
        let is_lone = |code: &&Code| symbols.is_lone(**code) && Some(**code) != self.letter_marker(1 - role);
        let mut lone: Vec<Code> = self.palette.others.iter().filter(is_lone).copied().collect();
        lone.sort_by_key(|&code| symbols.find(code).next());
        let lone = if lone.len() == 2 {
            Some(lone[role])
        } else {
            lone.first().copied().filter(|_| self.letter_marker(1 - role).is_some())
        };
        if let Some(code) = self.letter_marker(role).or(lone) {
            return (ROLES[role], symbols.name(code));
        }
        let mut gaps = (self.gaps)();
        gaps.retain(|gap| !self.palette.others.contains(&symbols.at(gap.cell)));
        gaps.sort_unstable();
        let is_open = |cell: Cell| !self.palette.walls.contains(&symbols.at(cell));
        let size = (symbols.rows(), symbols.cols);
        let corner = [[0, 1], [-1, -2]][role].into_iter().find(|&at| cell_at("", (at, at), size).is_ok_and(is_open));
        let mut cells = (0..symbols.codes.len())
            .map(|index| Cell::new(index / size.1, index % size.1))
            .filter(|&cell| is_open(cell));
        let cell = match (&gaps[..], corner) {
            ([only], _) if role == 1 || self.letter_marker(1).is_some() => Some(only.cell),
            ([_, _], _) => Some(gaps[role].cell),
            (_, Some(at)) => return (ROLES[role], format!("{at},{at}")),
            _ if role == 0 => cells.next(),
            _ => cells.next_back(),
        };
        (ROLES[role], cell.map_or_else(|| "0,0".to_owned(), |cell| format!("{},{}", cell.row, cell.col)))
    }

    /// One error that names every setting that the grid needs.
    fn what_is_missing(&self, found: &[Found; 2], stray: Option<Cell>, is_ambiguous: bool) -> Diagnostic {
        let symbols = self.symbols;
        let missing: Vec<usize> = (0..2).filter(|&role| found[role].cells.is_empty()).collect();
        let mut settings: Vec<_> = missing.iter().map(|&role| self.suggestion(role)).collect();
        let is_suggested = |code: Code| settings.iter().any(|(_, value)| *value == symbols.name(code));
        let stray = stray.filter(|&cell| !is_suggested(symbols.at(cell)) && !is_ambiguous);
        let mut causes = Vec::new();
        if self.palette.basis == Basis::Guess {
            causes.push("can't tell which symbol is the wall".to_owned());
        }
        causes.extend(stray.map(|cell| format!("unknown symbol '{}'", symbols.name(symbols.at(cell)))));
        if let (false, Some(&wall)) = (causes.is_empty(), self.palette.walls.first()) {
            settings.insert(0, ("wall", symbols.name(wall)));
        }
        causes.extend(match missing[..] {
            [] => None,
            _ if is_ambiguous => {
                let markers = self
                    .palette
                    .others
                    .iter()
                    .filter(|&&code| PAIRS.as_flattened().contains(&code.to_ascii_uppercase()));
                let names: Vec<String> = markers.map(|&code| symbols.name(code)).collect();
                Some(format!("several markers could be the start or the exit: {}", names.join(" ")))
            }
            [role] => Some(format!("can't tell where the {} is", ROLES[role])),
            _ => Some("can't tell where the start and exit are".to_owned()),
        });
        let remedy = match (stray, self.palette.basis) {
            (Some(_), _) if settings.is_empty() => "remove it",
            (Some(_), _) => "remove it or, if it is plain floor, try",
            (None, Basis::Guess) => "say so, as either may be meant; perhaps",
            (None, _) if is_ambiguous => "keep one pair, or try",
            (None, _) => "mark them S and E, or try",
        };
        symbols.error(stray.unwrap_or(Cell::new(0, 0)), causes.join(", and "), remedy).suggesting(settings)
    }
}

/// The cell that a setting names, counting negative numbers from the far side.
pub(super) fn cell_at(what: &str, (row, col): (i64, i64), (rows, cols): (usize, usize)) -> Result<Cell, Diagnostic> {
    let resolve =
        |at: i64, len: usize| usize::try_from(if at < 0 { at + len as i64 } else { at }).ok().filter(|&at| at < len);
    resolve(row, rows).zip(resolve(col, cols)).map(|(row, col)| Cell::new(row, col)).ok_or_else(|| {
        let cause = format!("the {what} ({row},{col}) is outside the {rows} x {cols} grid");
        Diagnostic::new(cause, format!("rows count from 0 to {} and columns from 0 to {}", rows - 1, cols - 1))
    })
}
