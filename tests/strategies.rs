//! The four strategies against the textbook programs.

use std::collections::BTreeSet;

use mazekit::{Budget, Cell, Maze, Order, Tile};

use crate::oracle::{Board, letters};

#[test]
fn every_strategy_in_every_order_gives_the_textbook_s_paths() {
    let mut covered = BTreeSet::new();
    for seed in 0..400 {
        let board = Board::random(seed, if seed % 20 == 0 { 5 } else { 4 });
        let (maze, text) = (board.maze(), board.text());
        for order in Order::all() {
            let expected = board.all_paths(&letters(order));
            assert_eq!(
                maze.paths(order)
                    .map(|path| path.moves())
                    .collect::<Vec<_>>(),
                expected,
                "{order}\n{text}"
            );
            assert_eq!(
                maze.first_path(order).map(|path| path.moves()).as_ref(),
                expected.first(),
                "{order}\n{text}"
            );
            assert_eq!(
                maze.shortest_path(order).map(|path| path.moves()),
                board.shortest_path(&letters(order)),
                "{order}\n{text}"
            );
        }
        let count = board.all_paths("URDL").len();
        assert_eq!(
            maze.count_paths(&Budget::default()),
            Ok(count.into()),
            "\n{text}"
        );
        let features = [
            ("no path", count == 0),
            ("start on exit", board.exits.contains(&board.start)),
            ("several exits", board.exits.len() > 1 && count > 1),
            ("thin walls", board.thin_walls.is_some() && count > 1),
            ("no border", !board.blocks.contains(&(0, 0))),
            ("one row", board.rows == 1 && board.cols > 2),
            ("not square", board.rows != board.cols),
        ];
        covered.extend(
            features
                .into_iter()
                .filter(|feature| feature.1)
                .map(|feature| feature.0),
        );
    }
    assert_eq!(covered.len(), 7, "{covered:?}");
}

#[test]
fn shortest_paths_are_the_textbook_s_on_larger_mazes() {
    for seed in 0..600 {
        let board = Board::random(seed, if seed % 10 == 0 { 150 } else { 25 });
        let maze = board.maze();
        for order in Order::all().skip(seed as usize % 8).step_by(8) {
            let expected = board.shortest_path(&letters(order));
            assert_eq!(
                maze.shortest_path(order).map(|path| path.moves()),
                expected,
                "seed {seed}, {order}"
            );
        }
    }
}

#[test]
fn the_cursor_says_how_much_each_path_shares_with_the_last() {
    for seed in 0..100 {
        let mut paths = Board::random(seed, 5).maze().paths(Order::ENWS);
        let mut last = Vec::new();
        while let Some((steps, shared)) = paths.advance() {
            assert_eq!(
                shared,
                steps.iter().zip(&last).take_while(|(a, b)| a == b).count()
            );
            last = steps.to_vec();
        }
        assert!(paths.advance().is_none());
    }
}

#[test]
fn a_corridor_of_two_million_cells_works_under_every_strategy() {
    let (rows, cols) = (2001, 2000);
    let tile = |cell: Cell| match (cell.row, cell.col) {
        (0, 0) => Tile::Start,
        (2000, 1999) => Tile::Exit,
        (row, col) if row % 2 == 0 || col == [cols - 1, 0][row / 2 % 2] => Tile::Floor,
        _ => Tile::Wall,
    };
    let maze = Maze::from_fn(rows, cols, tile).unwrap();
    let steps = 1001 * 2000 + 1000 - 1;
    assert_eq!(maze.first_path(Order::NESW).unwrap().step_count(), steps);
    assert_eq!(maze.shortest_path(Order::NESW).unwrap().step_count(), steps);
    assert_eq!(
        maze.paths(Order::ENWS)
            .map(|path| path.step_count())
            .collect::<Vec<_>>(),
        [steps]
    );
    assert_eq!(maze.count_paths(&Budget::default()), Ok(1u8.into()));
}

/// The textbook search would not come out of either room in the age of the universe.
#[test]
fn dead_end_rooms_do_not_hold_up_the_listing() {
    let room = |door: char| format!("{door}{}\n", ".".repeat(40));
    let one_door = format!(
        "S{}\n{}{}",
        room('.').trim_end(),
        (room('#').replacen('#', ".#", 1)).repeat(39),
        format_args!("E{}", "#".repeat(41))
    );
    let maze: Maze = one_door.parse().unwrap();
    assert_eq!(
        maze.paths(Order::ENWS)
            .map(|path| path.moves())
            .collect::<Vec<_>>(),
        ["D".repeat(40)]
    );
    assert_eq!(maze.first_path(Order::ENWS).unwrap().step_count(), 40);

    // Here the room is a dead end only once the path has passed both its doors.
    let two_doors = format!(
        "#####E{}\nS.....{0}\n#.#.##{0}\n{}",
        "#".repeat(35),
        room('.').repeat(40)
    );
    let maze: Maze = two_doors.parse().unwrap();
    let order = "ESWN".parse().unwrap();
    assert_eq!(maze.paths(order).next().unwrap().moves(), "RRRRRU");
    assert_eq!(maze.paths(order).take(1000).count(), 1000);
}

#[test]
fn an_exit_on_an_island_has_no_path() {
    let maze: Maze = "S....\n.###.\n.#E#.\n.###.\n.....".parse().unwrap();
    assert_eq!(
        (
            maze.first_path(Order::NESW),
            maze.shortest_path(Order::NESW)
        ),
        (None, None)
    );
    assert_eq!(maze.paths(Order::ENWS).count(), 0);
    assert_eq!(maze.count_paths(&Budget::default()), Ok(0u8.into()));
}
