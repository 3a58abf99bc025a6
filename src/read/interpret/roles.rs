//! Which symbols are walls, and which are floor.

use super::census::{Census, is_border};
use crate::diagnostic::Diagnostic;
use crate::read::grid::{BLANK, Code, Grid};
use crate::read::settings::RankedSettings;

/// How sure the choice of walls is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Certainty {
    /// A setting names them, so every other symbol is floor.
    Told,
    /// They are certain, and any symbol without a known meaning is a fault.
    Known,
    /// There may be walls, but nothing shows which symbol they are.
    Unknown,
}

/// What the symbols of one grid stand for.
pub(super) struct Roles {
    pub(super) walls: Vec<Code>,
    pub(super) certainty: Certainty,
    /// The symbols that are known to be floor.
    pub(super) floors: Vec<Code>,
    /// The symbols that are neither: markers, or strays.
    pub(super) others: Vec<Code>,
    /// Whether a lone `.` stands in blank floor, as Pacman's goal does.
    pub(super) has_lone_dot: bool,
    /// The floor, where other authors use it for the wall, as with 0 and 1.
    pub(super) rival_wall: Option<Code>,
}

impl Roles {
    pub(super) fn of(grid: &Grid<'_>, settings: RankedSettings<'_>) -> Result<Self, Diagnostic> {
        let (census, symbols) = (Census::of(grid, settings), &grid.symbols);
        let (walls, certainty) = match grid.rooms {
            Some(_) if settings.given.wall.is_empty() => (Vec::new(), Certainty::Known),
            Some(_) => (Vec::new(), Certainty::Told),
            None => walls(&census)?,
        };
        let stated = census.codes(&grid.stated.floors);
        let (pair_wall, pair_floor) = census.usual_pair();
        let is_pair = pair_wall.is_some_and(|wall| walls.contains(&wall));
        let floor = match pair_floor {
            _ if !stated.is_empty() || grid.rooms.is_some() => None,
            Some(floor) if is_pair => Some(floor),
            _ => census.usual_floor(&walls),
        };
        let mut floors: Vec<Code> = stated
            .into_iter()
            .chain(floor)
            .chain(census.code(" "))
            .collect();
        floors.retain(|floor| !walls.contains(floor));
        let mut others = census.present.clone();
        others.retain(|code| !walls.contains(code) && !floors.contains(code));
        let is_guessed = certainty == Certainty::Known && grid.stated.walls.is_empty();
        Ok(Self {
            has_lone_dot: floors.contains(&BLANK)
                && floors.contains(&b'.')
                && symbols.is_lone(b'.'),
            rival_wall: floor.filter(|&floor| is_guessed && (is_pair || floor == b'o')),
            walls,
            certainty,
            floors,
            others,
        })
    }
}

fn walls(census: &Census<'_>) -> Result<(Vec<Code>, Certainty), Diagnostic> {
    let (RankedSettings { given, folder }, grid) = (census.settings, census.grid);
    if let Some(name) = given.wall.first() {
        let walls = census.codes(&given.wall);
        if walls.is_empty() && !census.is_open_room() {
            let cause = format!(
                "the wall symbol '{name}' does not occur{}",
                grid.colour_list()
            );
            return Err(
                census.suggest_walls(Diagnostic::new(cause, "check that this is the right file"))
            );
        }
        return Ok((walls, Certainty::Told));
    }
    if !grid.stated.walls.is_empty() {
        return Ok((census.codes(&grid.stated.walls), Certainty::Known));
    }
    let walls = census.codes(&folder.wall);
    if !walls.is_empty() || (!folder.wall.is_empty() && census.is_open_room()) {
        return Ok((walls, Certainty::Told));
    }
    let pair_wall = || {
        census
            .usual_pair()
            .0
            .filter(|&wall| is_border(&grid.symbols, wall))
    };
    Ok(
        match census
            .usual_wall()
            .or_else(pair_wall)
            .or_else(|| census.border_mark())
        {
            Some(wall) => (vec![wall], Certainty::Known),
            None if census.has_only_floor() => (Vec::new(), Certainty::Known),
            None => (Vec::new(), Certainty::Unknown),
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roles(rows: &str) -> Roles {
        Roles::of(&Grid::of(rows), RankedSettings::default()).unwrap()
    }

    #[test]
    fn walls_are_known_by_custom_by_the_border_or_to_be_absent() {
        for (rows, walls) in [
            ("S#X/##E", "#"),
            ("1011/1001/1101", "1"),
            ("****/*SE*/****", "*"),
            ("S../..E", ""),
        ] {
            assert_eq!(
                (roles(rows).walls, roles(rows).certainty),
                (walls.into(), Certainty::Known),
                "{rows}"
            );
        }
    }

    #[test]
    fn any_other_wall_is_unknown() {
        for rows in ["0111/1001/1101", "0000/0110/0000", "S@./.@E"] {
            assert_eq!(roles(rows).certainty, Certainty::Unknown, "{rows}");
        }
    }

    #[test]
    fn a_small_o_is_floor_only_where_it_fills_the_maze() {
        assert_eq!(roles("sxoo/ooxe").floors, b"o");
        assert_eq!(roles("S# o/o  E").others, b"ESo");
    }
}
