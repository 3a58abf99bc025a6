//! Grids that look like mazes, but belong to games with other rules.
//!
//! Taking their symbols for floor would give a confident wrong answer, so only their rule is suggested, if there is one.

use super::markers::Markers;
use crate::read::grid::{BLANK, Code};

/// Whether a `G` is Pacman's ghost and not a goal: there is a `P`, and the dots are food rather than floor.
pub(super) fn has_ghosts(markers: &Markers<'_>) -> bool {
    is_pacman(markers) && markers.roles.others.contains(&b'G')
}

fn is_pacman(markers: &Markers<'_>) -> bool {
    let roles = markers.roles;
    let dots_are_food = roles.floors.contains(&BLANK) || roles.walls == [b'%'];
    let collects_dots = markers
        .settings
        .rules()
        .is_some_and(|rules| rules.collects("."));
    roles.others.contains(&b'P')
        && (collects_dots || (roles.floors.contains(&b'.') && dots_are_food))
}

/// What the grid seems to have that a plain maze does not, and the rule for that if there is one.
pub(super) fn other_game(
    markers: &Markers<'_>,
) -> Option<(&'static str, Option<(&'static str, &'static str)>)> {
    let others = &markers.roles.others;
    let is_key =
        |code: &Code| code.is_ascii_lowercase() && others.contains(&code.to_ascii_uppercase());
    let is_bulk_digit =
        |code: &&Code| code.is_ascii_digit() && !markers.grid.symbols.is_lone(**code);
    let digits = others.iter().filter(|code| code.is_ascii_digit()).count();
    let has_arrows =
        others.iter().any(|code| b"<>^".contains(code)) && !are_the_ends(markers, b"<>^");
    let has_food =
        is_pacman(markers) && markers.roles.floors.contains(&b'.') && !markers.roles.has_lone_dot;
    let games = [
        (has_ghosts(markers), "Pacman's ghosts", None),
        (has_food, "Pacman's dots to collect", Some(("collect", "."))),
        (
            b"PCE".iter().all(|code| others.contains(code)),
            "things to collect",
            Some(("collect", "C")),
        ),
        (has_arrows, "one-way arrows", Some(("one_way", "true"))),
        (others.iter().any(is_key), "keys and doors", None),
        (
            digits > 2 && others.iter().filter(is_bulk_digit).count() != 1,
            "digits for costs or places to visit",
            Some(("cost", "digits")),
        ),
    ];
    games
        .into_iter()
        .find_map(|(applies, what, rule)| applies.then_some((what, rule)))
}

/// Whether such marks stand only in the border, or there are just two lone symbols, as where `>` marks a way in.
fn are_the_ends(markers: &Markers<'_>, marks: &[Code]) -> bool {
    let (symbols, others) = (&markers.grid.symbols, &markers.roles.others);
    marks
        .iter()
        .all(|&code| symbols.count_on_border(code) == symbols.count(code))
        || (others.len() == 2 && others.iter().all(|&code| symbols.is_lone(code)))
}

#[cfg(test)]
mod tests {
    use crate::maze::Maze;

    #[test]
    fn another_game_is_named_and_is_offered_only_its_rule() {
        let cases = [
            ("%%%%%%\n%.P G%\n%%%%%%", "ghosts", None),
            ("%%%%%%\n%.P .%\n%%%%%%", "dots", Some("collect")),
            ("#.###\n#.>.#\n###.#", "arrows", Some("one_way")),
            ("S.B.E\n####b", "keys", None),
            ("S154\n#41E", "costs", Some("cost")),
        ];
        for (text, game, rule) in cases {
            let error = text.parse::<Maze>().unwrap_err();
            assert!(error.cause().contains(game), "{error}");
            assert_eq!(error.settings().map(|(key, _)| key).next(), rule, "{error}");
        }
    }
}
