//! Which symbols are walls, and which are floor.

use crate::diagnostic::Diagnostic;
use crate::maze::Cell;
use crate::read::alphabet::{FLOORS, WALLS, is_marker_letter};
use crate::read::grid::{BLANK, Code, Symbols};
use crate::read::settings::RankedSettings;

/// How sure the choice of walls is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Certainty {
    /// A setting names them, so every other symbol is floor.
    Told,
    /// They are certain, and any symbol without a known meaning is a fault.
    Known,
    /// They are only a value worth suggesting.
    Guess,
}

/// What the symbols of one grid stand for.
pub(super) struct Roles {
    pub(super) walls: Vec<Code>,
    pub(super) certainty: Certainty,
    /// The symbols that are neither wall nor known floor: markers, or strays.
    pub(super) others: Vec<Code>,
    /// Whether a lone `.` stands in blank floor, as Pacman's goal does.
    pub(super) has_lone_dot: bool,
}

impl Roles {
    /// For the rooms of a maze with thin walls.
    pub(super) fn without_walls(symbols: &Symbols) -> Self {
        let others = symbols.present().into_iter().filter(|&code| code != BLANK).collect();
        Self { walls: Vec::new(), certainty: Certainty::Known, others, has_lone_dot: false }
    }

    pub(super) fn of(symbols: &Symbols, settings: RankedSettings<'_>) -> Result<Self, Diagnostic> {
        let census = Census { symbols, present: symbols.present(), settings };
        let (walls, certainty) = census.walls()?;
        let has = |code: Code| census.present.contains(&code);
        let is_open = |code: &Code| !walls.contains(code) && *code != BLANK;
        let has_lone_dot = has(BLANK) && has(b'.') && is_open(&b'.') && symbols.is_lone(b'.');
        let is_start_of_o_and_star = |code: Code| code == b'O' && has(b'*') && symbols.is_lone(code);
        let floors = FLOORS.into_iter().filter(|&code| has(code) && is_open(&code) && !is_start_of_o_and_star(code));
        let is_digits = certainty != Certainty::Told && census.usual_wall().is_none();
        let floor = census.digits().1.filter(|_| is_digits).or_else(|| symbols.commonest(floors));
        let others = census.present.iter().copied().filter(|code| is_open(code) && Some(*code) != floor).collect();
        Ok(Self { walls, certainty, others, has_lone_dot })
    }
}

/// A grid with the list of the symbols in it.
struct Census<'a> {
    symbols: &'a Symbols,
    present: Vec<Code>,
    settings: RankedSettings<'a>,
}

impl Census<'_> {
    fn walls(&self) -> Result<(Vec<Code>, Certainty), Diagnostic> {
        let RankedSettings { given, folder } = self.settings;
        let codes = |names: &[String]| names.iter().filter_map(|name| self.code(name)).collect::<Vec<_>>();
        if let Some(name) = given.wall.first() {
            let walls = codes(&given.wall);
            if walls.is_empty() && !self.is_open_room() {
                let cause = format!("the wall symbol '{name}' does not occur");
                let likely = self.likely_wall().map(|wall| ("wall", self.symbols.name(wall)));
                return Err(Diagnostic::new(cause, "name another, such as with").suggesting(likely));
            }
            return Ok((walls, Certainty::Told));
        }
        let walls = codes(&folder.wall);
        if !walls.is_empty() || (!folder.wall.is_empty() && self.is_open_room()) {
            return Ok((walls, Certainty::Told));
        }
        if let Some(wall) = self.usual_wall() {
            return Ok((vec![wall], Certainty::Known));
        }
        Ok(match self.digits() {
            (Some(wall), _) if is_border(self.symbols, wall) => (vec![wall], Certainty::Known),
            (None, None) if self.is_open_room() && self.fillers().all(is_known_floor) => (Vec::new(), Certainty::Known),
            _ => (self.likely_wall().into_iter().collect(), Certainty::Guess),
        })
    }

    /// The symbol's code, if it occurs.
    fn code(&self, symbol: &str) -> Option<Code> {
        self.symbols.code(symbol).filter(|code| self.present.contains(code))
    }

    /// The commonest of the symbols that are walls by custom, such as `#`.
    fn usual_wall(&self) -> Option<Code> {
        let walls = WALLS.into_iter().filter(|wall| !self.settings.names_as_end(wall));
        self.symbols.commonest(walls.filter_map(|wall| self.code(wall)))
    }

    /// The digits that are more often the wall and the floor: 1 and 0, or 0 and -1.
    fn digits(&self) -> (Option<Code>, Option<Code>) {
        match self.code("-1") {
            Some(minus_one) => (self.code("0"), Some(minus_one)),
            None => (self.code("1"), self.code("0")),
        }
    }

    /// The symbols that fill the grid, as against marking a few of its cells.
    fn fillers(&self) -> impl Iterator<Item = Code> {
        let is_marker = |code: Code| {
            let most = if is_marker_letter(code.into()) { 4.max(self.symbols.codes.len() / 4) } else { 1 };
            self.settings.names_as_end(&self.symbols.name(code)) || self.symbols.find(code).nth(most).is_none()
        };
        self.present.iter().copied().filter(move |&code| is_known_floor(code) || !is_marker(code))
    }

    /// Whether there are plainly no walls: one symbol for the floor, and a few markers, as in `S00` above `00E`.
    fn is_open_room(&self) -> bool {
        let ones_are_floor = self.settings.walls().any(|wall| wall == "0");
        self.usual_wall().is_none() && self.fillers().count() < 2 && (self.code("1").is_none() || ones_are_floor)
    }

    /// A wall worth suggesting: a usual one, what fills most of the border, a digit, or the commonest unknown symbol.
    fn likely_wall(&self) -> Option<Code> {
        let mut on_border = [0; 256];
        self.symbols.border().for_each(|cell| on_border[usize::from(self.symbols.at(cell))] += 1);
        let fills_border = |&code: &Code| 10 * on_border[usize::from(code)] > 9 * on_border.iter().sum::<usize>();
        let marks = || self.present.iter().copied().filter(|&code| code != BLANK);
        let unknown = || self.symbols.commonest(marks().filter(|code| !FLOORS.contains(code)));
        self.usual_wall().or_else(|| marks().find(fills_border)).or(self.digits().0).or_else(unknown)
    }
}

fn is_known_floor(code: Code) -> bool {
    code == BLANK || FLOORS.contains(&code)
}

/// Whether the border is all `wall`, apart from at most two openings that are not corners.
fn is_border(symbols: &Symbols, wall: Code) -> bool {
    let openings: Vec<Cell> = symbols.border().filter(|&cell| symbols.at(cell) != wall).take(3).collect();
    symbols.rows > 2 && symbols.cols > 2 && openings.len() <= 2 && !openings.iter().any(|&cell| symbols.is_corner(cell))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walls(rows: &str) -> (Vec<Code>, Certainty) {
        let roles = Roles::of(&Symbols::of(rows), RankedSettings::default()).unwrap();
        (roles.walls, roles.certainty)
    }

    #[test]
    fn walls_are_known_by_custom_by_the_border_or_to_be_absent() {
        assert_eq!(walls("S#X/##E"), (vec![b'#'], Certainty::Known));
        assert_eq!(walls("1011/1001/1101"), (vec![b'1'], Certainty::Known));
        assert_eq!(walls("S../..E"), (vec![], Certainty::Known));
    }

    #[test]
    fn any_other_wall_is_a_guess() {
        assert_eq!(walls("0111/1001/1101"), (vec![b'1'], Certainty::Guess));
        assert_eq!(walls("0000/0110/0000"), (vec![b'0'], Certainty::Guess));
        assert_eq!(walls("S@./.@E"), (vec![b'@'], Certainty::Guess));
    }
}
