//! The error for a grid whose walls or ends are not certain.

use super::census::Census;
use super::likely_ends::{may_mark_an_end, suggest_ends};
use super::markers::{END_NAMES, EXIT, Markers, START};
use super::other_games::other_game;
use super::roles::Certainty;
use crate::diagnostic::Diagnostic;
use crate::maze::Cell;
use crate::read::alphabet::PAIRS;
use crate::read::grid::Code;

/// What keeps a grid from being a maze, once its walls are known.
#[derive(Default)]
pub(super) struct Missing {
    pub(super) ends: Vec<usize>,
    /// A cell whose symbol nothing explains.
    pub(super) stray: Option<Cell>,
}

impl Missing {
    /// The error, with candidates for the first thing that must be decided: the wall, or else the ends.
    pub(super) fn error(&self, markers: &Markers<'_>) -> Diagnostic {
        let grid = markers.grid;
        let suggest_walls = |error| Census::of(grid, markers.settings).suggest_walls(error);
        let colours = grid.colour_list();
        if markers.roles.certainty == Certainty::Unknown {
            let remedy = if grid.has_markers {
                "draw the walls as #"
            } else {
                ""
            };
            return suggest_walls(grid.general_error(
                format!("can't tell which symbol is the wall{colours}"),
                remedy,
            ));
        }
        let is_set = [START, EXIT].map(|end| markers.setting(end).is_some());
        let has_rivals = markers.pairs(is_set).len() > 1;
        let is_unexplained =
            |cell: &Cell| self.ends.is_empty() || !may_mark_an_end(markers, grid.symbols.at(*cell));
        let stray = self.stray.filter(|_| !has_rivals).filter(is_unexplained);
        let unknown = stray.map(|cell| {
            format!(
                "unknown symbol '{}'",
                grid.symbols.name(grid.symbols.at(cell))
            )
        });
        let causes: Vec<String> = unknown
            .into_iter()
            .chain(self.cause_for_ends(markers, has_rivals))
            .collect();
        let cause = causes.join(", and ") + &colours;
        let error = |cause: String, remedy: &str| match stray {
            Some(cell) => grid.error(cell, cause, remedy),
            None => grid.general_error(cause, remedy),
        };
        if let Some((game, rule)) = other_game(markers) {
            let cause = format!("{cause}: this seems to be a game with {game}");
            let keys: Vec<_> = ["wall"]
                .into_iter()
                .chain(self.ends.iter().map(|&end| END_NAMES[end]))
                .collect();
            let error =
                error(cause, "redraw it as a maze of walls, floor and ends").asking_for(&keys);
            return error.or_trying(rule.map(|(key, value)| vec![(key, value.to_owned())]));
        }
        match stray {
            Some(_) if grid.rooms.is_some() && self.ends.is_empty() => {
                error(cause, "remove it").asking_for(&["wall"])
            }
            Some(_) if grid.rooms.is_none() => suggest_walls(error(
                cause,
                if grid.has_markers {
                    "replace it with a wall or floor"
                } else {
                    ""
                },
            )),
            _ if has_rivals => suggest_ends(markers, &self.ends, error(cause, "keep one pair")),
            _ if grid.has_markers => {
                suggest_ends(markers, &self.ends, error(cause, "mark them S and E"))
            }
            _ => suggest_ends(markers, &self.ends, error(cause, "")),
        }
    }

    fn cause_for_ends(&self, markers: &Markers<'_>, has_rivals: bool) -> Option<String> {
        match self.ends[..] {
            [] => None,
            _ if has_rivals => {
                let is_marker =
                    |code: &&Code| PAIRS.as_flattened().contains(&code.to_ascii_uppercase());
                let rivals = markers.roles.others.iter().filter(is_marker);
                let names: Vec<String> = rivals
                    .map(|&code| markers.grid.symbols.name(code))
                    .collect();
                Some(format!(
                    "several markers could be the start or the exit: {}",
                    names.join(" ")
                ))
            }
            [end] => Some(format!("can't tell where the {} is", END_NAMES[end])),
            _ => Some("can't tell where the start and exit are".to_owned()),
        }
    }
}
