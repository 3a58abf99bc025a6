//! What was assumed in reading a maze, and the other ordinary readings of it.

use super::ends::Ends;
use super::markers::Markers;
use crate::diagnostic::Candidate;
use crate::maze::Cell;
use crate::read::reading::Guess;
use crate::read::settings::End;

/// The whole border of a larger maze does not look like a wall with two gaps by chance, so it is not searched.
const MAX_DOUBTED_CELLS: usize = 100 * 100;

/// `None` where the maze has no other ordinary reading.
pub(super) fn of(markers: &Markers<'_>, ends: &Ends) -> Option<Box<Guess>> {
    let (grid, roles, symbols) = (markers.grid, markers.roles, &markers.grid.symbols);
    // Markers inside a closed border of 1s leave no doubt. A colour, or an `o`, is weaker evidence.
    let rival_wall = roles
        .rival_wall
        .filter(|&wall| ends.are_gaps || wall == b'o' || grid.dark_and_light.is_some());
    let has_rival_ends = ends.are_gaps && inner_corners_are_rivals(markers, ends);
    if symbols.codes.len() > MAX_DOUBTED_CELLS || (rival_wall.is_none() && !has_rival_ends) {
        return None;
    }
    let pair = |start: String, exit: String| vec![("start", start), ("exit", exit)];
    let (mut settings, mut rivals, mut assumptions): (Candidate, Vec<Candidate>, _) =
        (vec![], vec![], vec![]);
    if let Some((rival, &wall)) = rival_wall.zip(roles.walls.first()) {
        settings.push(("wall", symbols.name(wall)));
        rivals.push(vec![("wall", symbols.name(rival))]);
        assumptions.push(format!("'{}' is the wall", symbols.name(wall)));
    }
    if ends.are_gaps {
        settings.extend(pair(
            End::at(ends.start).to_string(),
            End::at(ends.exits[0]).to_string(),
        ));
        rivals.extend(has_rival_ends.then(|| pair("1,1".to_owned(), "-2,-2".to_owned())));
        assumptions.push("the gaps in the border are the ends".to_owned());
    }
    Some(Box::new(Guess {
        assumption: assumptions.join(" and "),
        settings,
        rivals,
    }))
}

/// Whether the cells just inside the top left and bottom right are open, and are not simply behind the gaps.
fn inner_corners_are_rivals(markers: &Markers<'_>, ends: &Ends) -> bool {
    let (rows, cols) = markers.grid.symbols.size();
    if markers.grid.rooms.is_some() {
        return false;
    }
    let corners = [Cell::new(1, 1), Cell::new(rows - 2, cols - 2)];
    let is_behind_a_gap = |corner: &Cell| {
        [ends.start, ends.exits[0]]
            .iter()
            .any(|gap| gap.distance(*corner) == 1)
    };
    corners[0] != corners[1]
        && corners.iter().all(|&it| markers.is_open(it))
        && !corners.iter().all(is_behind_a_gap)
}
