//! The named mistakes, to which an assignment may attach partial credit.

use serde::Deserialize;

/// What is wrong with a wrong answer.
///
/// ```
/// assert_eq!(mazekit::Mistake::ThroughWall.to_string(), "through-wall");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Mistake {
    /// A step goes into or across a wall.
    ThroughWall,
    /// A step leaves the maze.
    OffGrid,
    /// A step goes further than a neighbour.
    Jump,
    /// A step changes both row and column.
    Diagonal,
    /// A cell is visited twice, or a dead end is marked.
    Revisit,
    /// The route does not begin at the start.
    WrongStart,
    /// The route does not end at the first exit that it reaches.
    WrongEnd,
    /// There is a shorter path.
    NotShortest,
    /// A depth-first search finds another path first.
    NotFirst,
    /// Some paths are not listed.
    MissingPaths,
    /// A path is listed twice.
    DuplicatePath,
    /// The count or the length is wrong.
    WrongNumber,
    /// There is a path, and the answer says that there is none.
    FalseNoPath,
    /// There is no path, and the answer gives one.
    FalsePath,
    /// A right route breaks the assignment's fixed conventions. Only a single answer gets this; in a class it
    /// costs the format penalty instead.
    #[serde(skip_deserializing)]
    Format,
}

impl Mistake {
    /// Its name in reports and in `assignment.toml`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
