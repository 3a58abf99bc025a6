//! Fingerprints of routes, so that many can be compared without being kept.

use twox_hash::XxHash3_128;

use crate::course::answer::{Body, Point};
use crate::maze::Maze;

/// A route's fingerprint in order, and as the set of cells that a picture of it would mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fingerprint {
    ordered: u128,
    marked: u128,
}

/// The fingerprint of points in order. A point off the grid counts as the cell that it wraps round to.
pub(super) fn ordered(maze: &Maze, points: &[Point]) -> u128 {
    let (rows, cols) = (maze.rows() as i32, maze.cols() as i32);
    let wrapped = |at: i32, size: i32| {
        if (0..size).contains(&at) {
            at
        } else {
            at.rem_euclid(size)
        }
    };
    let indices: Vec<[u8; 4]> = points
        .iter()
        .map(|it| (wrapped(it.row, rows) * cols + wrapped(it.col, cols)).to_le_bytes())
        .collect();
    XxHash3_128::oneshot(indices.as_flattened())
}

/// The cells of a walk between its ends, in reading order.
pub(super) fn marks_of(maze: &Maze, walk: &[Point]) -> Vec<Point> {
    let mut marks = walk.to_vec();
    marks.retain(|point| point.cell() != maze.start() && !maze.is_exit(point.cell()));
    marks.sort_unstable();
    marks.dedup();
    marks
}

impl Fingerprint {
    /// The fingerprint of some walks, in any order.
    pub(super) fn of(maze: &Maze, walks: impl IntoIterator<Item = Vec<Point>>) -> Self {
        walks.into_iter().fold(Self::default(), |sum, walk| Self {
            ordered: sum.ordered.wrapping_add(ordered(maze, &walk)),
            marked: sum
                .marked
                .wrapping_add(ordered(maze, &marks_of(maze, &walk))),
        })
    }

    pub(super) fn matches(self, claimed: ClaimedFingerprint) -> bool {
        claimed.0 == self.ordered || claimed.0 == self.marked
    }
}

/// The fingerprint of a student's routes of one shape, which are either all in order or all pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClaimedFingerprint(u128);

impl ClaimedFingerprint {
    pub(super) fn of<'a>(maze: &Maze, bodies: impl IntoIterator<Item = &'a Body>) -> Self {
        Self(
            bodies
                .into_iter()
                .map(|body| ordered(maze, body.points()))
                .fold(0, u128::wrapping_add),
        )
    }
}
