//! Lanes of every width against the oracle. Narrow ones give even a small maze walls and detours.

use super::ways::Ways;
use super::{LowerBound, ways_through};
use crate::oracle::Board;
use crate::{BigUint, Budget, Maze, MazeKind, Recipe};

fn bound(maze: &Maze, width: usize) -> BigUint {
    let ways = ways_through(maze, |_| width, Budget::default().meter()).unwrap();
    BigUint::from(ways.mantissa) << ways.shift
}

#[test]
fn no_width_finds_more_paths_than_the_oracle() {
    let mut with_walls_added = 0;
    for board in (0..400).map(|seed| Board::random(seed, 5)) {
        let paths = BigUint::from(board.all_paths("URDL").len());
        for width in [4, 5, 7] {
            let bound = bound(&board.maze(), width);
            assert!(
                bound <= paths && (bound == BigUint::ZERO) == (paths == BigUint::ZERO),
                "{bound}\n{}",
                board.text()
            );
            with_walls_added += usize::from(bound < paths);
        }
    }
    assert!(with_walls_added > 10);
}

#[test]
fn a_room_that_fits_one_lane_is_counted_in_full() {
    let maze = "S..\n...\n...\n..E".parse().unwrap();
    assert_eq!(bound(&maze, 8), 38u8.into());
}

#[test]
fn detours_of_detours_stay_below_the_exact_count() {
    for seed in 0..12 {
        let (kind, side) = [(MazeKind::Scattered, 22), (MazeKind::Braided, 71)][seed as usize % 2];
        let maze = Recipe::new(kind, side, side).maze(seed).unwrap();
        let paths = maze.count_paths(&Budget::default()).unwrap();
        assert!(
            (4..=8).all(|width| bound(&maze, width) <= paths),
            "seed {seed}"
        );
    }
}

#[test]
fn arithmetic_rounds_down() {
    let exact = |ways: Ways| BigUint::from(ways.mantissa) << ways.shift;
    let (mut ways, mut expected) = (Ways::ONE, BigUint::from(1u8));
    for number in 1..300usize {
        ways = ways * Ways::of(number) + Ways::of(number << 20);
        expected = expected * number + (number << 20);
        assert!(exact(ways) <= expected && exact(ways) * 1_000_001u32 > &expected * 1_000_000u32);
    }
}

#[test]
fn a_power_of_ten_is_told_from_its_neighbours() {
    for power in [1, 3, 15, 22, 400] {
        let count = BigUint::from(10u8).pow(power);
        let [below, at] = [&count - 1u8, count].map(|count| LowerBound::of(&count).unwrap());
        assert_eq!(at.to_string(), format!("{power}.000"));
        assert!(below < at);
        assert_eq!(at.power_of_ten_exceeded(), Some(u64::from(power) - 1));
    }
    assert_eq!(LowerBound::of(&BigUint::ZERO), None);
}
