//! Which symbols are walls, and which are floor.

use super::Rules;
use super::alphabet::{FLOORS, WALLS, is_marker_letter};
use super::symbols::{BLANK, Code, Symbols};
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;

/// How sure the choice of walls is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    /// A setting names them, so every other symbol is floor.
    Told,
    /// They are certain, and any symbol without a known meaning is a fault.
    Known,
    /// They are only a value worth suggesting.
    Guess,
}

pub(super) struct Palette {
    pub(super) walls: Vec<Code>,
    pub(super) basis: Basis,
    /// The symbols that are neither wall nor known floor: markers, or strays.
    pub(super) others: Vec<Code>,
    /// Whether a lone `.` stands in blank floor, as Pacman's goal does.
    pub(super) has_lone_dot: bool,
}

impl Palette {
    /// For the rooms of a maze with thin walls.
    pub(super) fn without_walls(symbols: &Symbols<'_>) -> Self {
        let others = symbols.present().into_iter().filter(|&code| code != BLANK).collect();
        Self { walls: Vec::new(), basis: Basis::Known, others, has_lone_dot: false }
    }

    pub(super) fn of(symbols: &Symbols<'_>, rules: &Rules) -> Result<Self, Diagnostic> {
        let present = symbols.present();
        let code = |symbol: &str| symbols.code(symbol).filter(|code| present.contains(code));
        let is_end = |symbol: &str| rules.end_symbols().any(|end| end == symbol);
        let commonest = |codes: &mut dyn Iterator<Item = Code>| match codes.collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref several => several.iter().copied().max_by_key(|&code| symbols.count(code)),
        };
        let known_wall = commonest(&mut WALLS.into_iter().filter(|wall| !is_end(wall)).filter_map(code));

        // With one symbol for the floor, and a few markers, there are plainly no walls.
        let is_marker = |code: Code| {
            let many = 4.max(symbols.codes.len() / 4);
            is_end(&symbols.name(code))
                || symbols.find(code).nth(if is_marker_letter(code.into()) { many } else { 1 }).is_none()
        };
        let fillers =
            || present.iter().copied().filter(|&code| FLOORS.contains(&code) || code == BLANK || !is_marker(code));
        let ones_are_floor = rules.given.wall.iter().chain(&rules.folder.wall).any(|wall| wall == "0");
        let is_one_floor = || known_wall.is_none() && fillers().count() < 2 && (code("1").is_none() || ones_are_floor);
        let digits = if code("-1").is_some() { ["0", "-1"] } else { ["1", "0"] };
        let guess = || known_wall.or_else(|| likely_wall(symbols, &present, code(digits[0])));

        let told = |names: &[String]| names.iter().filter_map(|name| code(name)).collect::<Vec<_>>();
        let (given, by_folder) = (told(&rules.given.wall), told(&rules.folder.wall));
        let mut floor = None;
        let (walls, basis) = if let Some(name) = rules.given.wall.first() {
            if given.is_empty() && !is_one_floor() {
                let cause = format!("the wall symbol '{name}' does not occur");
                return Err(Diagnostic::new(cause, "name another, such as with")
                    .suggesting(guess().map(|wall| ("wall", symbols.name(wall)))));
            }
            (given, Basis::Told)
        } else if !by_folder.is_empty() || (!rules.folder.wall.is_empty() && is_one_floor()) {
            (by_folder, Basis::Told)
        } else if let Some(wall) = known_wall {
            (vec![wall], Basis::Known)
        } else {
            floor = code(digits[1]);
            match code(digits[0]) {
                Some(wall) if is_border(symbols, wall) => (vec![wall], Basis::Known),
                None if floor.is_none()
                    && is_one_floor()
                    && fillers().all(|code| code == BLANK || FLOORS.contains(&code)) =>
                {
                    (Vec::new(), Basis::Known)
                }
                _ => (guess().into_iter().collect(), Basis::Guess),
            }
        };
        let is_open = |code: &Code| !walls.contains(code) && *code != BLANK;
        let has_lone_dot =
            present.contains(&BLANK) && present.contains(&b'.') && is_open(&b'.') && symbols.is_lone(b'.');
        let is_lone_o = |code: Code| code == b'O' && present.contains(&b'*') && symbols.is_lone(code);
        let mut floors = FLOORS.into_iter().filter(|code| present.contains(code) && is_open(code) && !is_lone_o(*code));
        let floor = floor.or_else(|| commonest(&mut floors));
        let others = present.iter().copied().filter(|code| is_open(code) && Some(*code) != floor).collect();
        Ok(Self { walls, basis, others, has_lone_dot })
    }
}

/// Whether the border is all `wall`, apart from at most two openings that are not corners.
fn is_border(symbols: &Symbols<'_>, wall: Code) -> bool {
    let (rows, cols) = (symbols.rows(), symbols.cols);
    let openings: Vec<Cell> = symbols.border().filter(|&cell| symbols.at(cell) != wall).take(3).collect();
    rows > 2 && cols > 2 && openings.len() <= 2 && !openings.iter().any(|&cell| symbols.is_corner(cell))
}

/// The symbol that fills most of the border, or else the digit that is a wall more often.
fn likely_wall(symbols: &Symbols<'_>, present: &[Code], digit: Option<Code>) -> Option<Code> {
    let mut on_border = [0; 256];
    symbols.border().for_each(|cell| on_border[usize::from(symbols.at(cell))] += 1);
    let candidates = || present.iter().copied().filter(|&code| code != BLANK);
    let fills_border = |&code: &Code| 10 * on_border[usize::from(code)] > 9 * on_border.iter().sum::<usize>();
    let unknown = candidates().filter(|code| !FLOORS.contains(code)).max_by_key(|&code| symbols.count(code));
    candidates().find(fills_border).or(digit).or(unknown)
}
