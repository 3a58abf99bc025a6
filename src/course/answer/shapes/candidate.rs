//! The routes that the readers of the different shapes find, any of which could be the answer.

use super::picture::Picture;
use crate::course::answer::scan::heading::Rank;
use crate::course::answer::walk::Point;
use crate::course::answer::wanted::AnswerKind;
use crate::maze::{Direction, Maze};

/// Mentions that are kept, and routes of any other rank where the task asks for one.
const MAX_MENTIONS: usize = 64;
const MAX_RIVALS: usize = 10_000;
/// Routes that are kept where the task asks for every path.
const MAX_LISTED: usize = 5_000_000;

pub(crate) const TOO_NARROW: &str = "in so narrow a maze, a grid looks like a list";

/// The way that a route is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Coordinates,
    Numbered,
    Moves,
    Picture,
}

/// A route as printed, before the student's conventions are known.
#[derive(Clone, Debug)]
pub(crate) enum Outline {
    /// May hold several routes, one straight after the other.
    Coordinates(Vec<Point>),
    Numbered(Vec<Point>),
    Moves(Vec<Direction>),
    Picture(Box<Picture>),
}

impl Outline {
    pub(crate) fn shape(&self) -> Shape {
        match self {
            Self::Coordinates(_) => Shape::Coordinates,
            Self::Numbered(_) => Shape::Numbered,
            Self::Moves(_) => Shape::Moves,
            Self::Picture(_) => Shape::Picture,
        }
    }
}

/// Where a route begins, and how it is introduced.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) rank: Rank,
    pub(crate) called_path: bool,
    /// Tells labels apart by their words; 0 for none.
    pub(crate) label: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) place: Place,
    pub(crate) outline: Outline,
}

/// What the readers of the different shapes have found so far.
pub(crate) struct Candidates<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) list: Vec<Candidate>,
    /// Lines that look like part of a grid or a list, and were not understood.
    pub(crate) unread_rows: usize,
    /// Why a verdict of `wrong` would not be safe.
    pub(crate) doubt: Option<&'static str>,
    /// Some routes were not kept.
    pub(crate) is_overfull: bool,
    /// How many more routes of each rank are kept.
    room: [usize; Rank::Echo as usize + 1],
    /// Whether a path could be so short that two coordinates spell it out.
    ends_are_close: bool,
}

impl<'a> Candidates<'a> {
    pub(crate) fn new(maze: &'a Maze, kind: AnswerKind) -> Self {
        let most = if kind == AnswerKind::Listing {
            MAX_LISTED
        } else {
            MAX_RIVALS
        };
        let start = maze.start();
        Self {
            maze,
            list: Vec::new(),
            unread_rows: 0,
            doubt: None,
            is_overfull: false,
            room: [most, most, MAX_RIVALS, MAX_RIVALS, MAX_MENTIONS, 0],
            ends_are_close: maze.exits().iter().any(|exit| exit.distance(start) <= 3),
        }
    }

    pub(crate) fn add(&mut self, candidate: Candidate) {
        let rank = candidate.place.rank;
        if rank == Rank::Mention
            && candidate.outline.shape() == Shape::Coordinates
            && !self.ends_are_close
        {
            return;
        }
        match self.room[rank as usize].checked_sub(1) {
            Some(room) => {
                self.room[rank as usize] = room;
                self.list.push(candidate);
            }
            None => self.is_overfull |= rank <= Rank::Secondary,
        }
    }
}
