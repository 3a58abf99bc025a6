//! Trying settings before they are suggested.
//!
//! A reader that can't go on names candidates for the one thing that stops it, such as the wall.
//! The file is read again under each. That may stop at the next thing, such as the ends, whose
//! candidates are then tried in turn. Only settings that lead all the way to a maze are offered.

use std::time::Duration;

use super::document::Document;
use super::reading::Reading;
use super::settings::{End, RankedSettings, Settings};
use crate::budget::{Budget, Stopped};
use crate::diagnostic::{Candidate, Diagnostic, Suggestion, counted};
use crate::maze::{Maze, Order};

const MAX_SUGGESTIONS: usize = 4;
/// A reading that takes more symbols than this for floor has not understood the file.
const MAX_UNUSUAL_FLOORS: usize = 3;
/// The bytes, or cells, that all trials of one file may read together, and the bounds on their number.
const TRIAL_BYTES: usize = 64 << 20;
const MIN_TRIALS: usize = 6;
const MAX_TRIALS: usize = 300;
/// A larger maze is not shown beside its suggestion.
const MAX_SHOWN_CELLS: usize = 40 * 40;
/// For the search under one trial's rules.
const TRIAL_TIME: Duration = Duration::from_millis(500);
/// The order in which settings are shown.
const KEY_ORDER: [&str; 6] = ["encoding", "lines", "layout", "wall", "start", "exit"];

/// Makes sure of the result of reading `document`: an error gets suggestions, and a doubtful maze becomes one.
pub(super) fn reviewed(
    result: Result<Reading, Diagnostic>,
    document: Document<'_>,
    settings: RankedSettings<'_>,
) -> Result<Reading, Diagnostic> {
    let left = (TRIAL_BYTES / document.bytes.len().max(1)).clamp(MIN_TRIALS, MAX_TRIALS);
    let mut trials = Trials {
        document,
        settings,
        left,
    };
    match result {
        Ok(reading) => trials.question_no_path(reading),
        Err(error) => {
            let outcomes = trials.follow(error.candidates(), &[]);
            Err(error.with_suggestions(plausible(outcomes)))
        }
    }
}

struct Trials<'a> {
    document: Document<'a>,
    settings: RankedSettings<'a>,
    left: usize,
}

/// What some settings gave.
struct Outcome {
    settings: Candidate,
    /// The file's first maze, and the steps of its shortest path.
    reading: Reading,
    steps: Result<Option<usize>, Stopped>,
    maze_count: usize,
    /// Whether any of the file's mazes has one.
    has_path: bool,
}

impl Trials<'_> {
    /// Asks about a maze that has no path as it was guessed, if another ordinary reading has one.
    fn question_no_path(&mut self, mut reading: Reading) -> Result<Reading, Diagnostic> {
        let Some(guess) = reading.guess.take() else {
            return Ok(reading);
        };
        if min_steps(&reading.maze) != Ok(None) {
            return Ok(reading);
        }
        let mut outcomes = self.follow(&[guess.rivals], &[]);
        outcomes.retain(|outcome| outcome.has_path);
        if outcomes.is_empty() {
            return Ok(reading);
        }
        let mut suggestions = plausible(outcomes);
        let as_read = Outcome {
            settings: guess.settings,
            reading,
            steps: Ok(None),
            maze_count: 1,
            has_path: false,
        };
        suggestions.push(as_read.into_suggestion());
        let cause = format!(
            "there is no path if {}, but read another way the maze has one",
            guess.assumption
        );
        Err(
            Diagnostic::new(cause, "mark the ends S and E and the walls #")
                .with_suggestions(suggestions),
        )
    }

    /// The outcomes of adding each candidate to `chosen`. A later group is tried only if no earlier one gave a path.
    fn follow(
        &mut self,
        groups: &[Vec<Candidate>],
        chosen: &[(&'static str, String)],
    ) -> Vec<Outcome> {
        let is_new = |candidate: &&Candidate| {
            candidate
                .iter()
                .all(|(key, _)| chosen.iter().all(|(it, _)| it != key))
        };
        let mut outcomes = Vec::new();
        for group in groups {
            for candidate in group.iter().filter(is_new) {
                outcomes.extend(self.run([chosen, candidate].concat()));
            }
            if outcomes.iter().any(|outcome| outcome.has_path) {
                break;
            }
        }
        outcomes
    }

    fn run(&mut self, chosen: Candidate) -> Vec<Outcome> {
        let Some(left) = self.left.checked_sub(1) else {
            return Vec::new();
        };
        self.left = left;
        let mut added = Settings::default();
        if chosen
            .iter()
            .any(|(key, value)| added.set(key, value).is_err())
        {
            return Vec::new();
        }
        let given = added.or(self.settings.given);
        let (readings, maze_count) = match self.document.read_some(RankedSettings {
            given: &given,
            ..self.settings
        }) {
            Ok(read) => read,
            Err(error) => return self.follow(error.candidates(), &chosen),
        };
        // A small file, such as an image, may hold a large maze.
        let cell_count: usize = readings
            .iter()
            .map(|reading| reading.maze.bytes().len())
            .sum();
        self.left = self.left.min((TRIAL_BYTES / cell_count.max(1)).max(1));
        let steps: Vec<_> = readings
            .iter()
            .map(|reading| min_steps(&reading.maze))
            .collect();
        // Such a maze might only lead to another question.
        if readings
            .iter()
            .zip(&steps)
            .any(|(reading, steps)| reading.guess.is_some() && *steps == Ok(None))
        {
            return Vec::new();
        }
        let has_path = steps.iter().any(|steps| *steps != Ok(None));
        let outcome = |reading| Outcome {
            settings: chosen,
            reading,
            steps: steps[0].clone(),
            maze_count,
            has_path,
        };
        readings
            .into_iter()
            .next()
            .map(outcome)
            .into_iter()
            .collect()
    }
}

fn min_steps(maze: &Maze) -> Result<Option<usize>, Stopped> {
    let path = maze.shortest_path_within(
        Order::NESW,
        &Budget {
            timeout: TRIAL_TIME,
            ..Budget::default()
        },
    )?;
    Ok(path.map(|path| path.step_count()))
}

/// The outcomes worth offering: those with a path, or else those in which the file itself marks the ends.
fn plausible(mut outcomes: Vec<Outcome>) -> Vec<Suggestion> {
    let any_has_path = outcomes.iter().any(|outcome| outcome.has_path);
    let guesses_a_cell = |(key, value): &(&str, String)| {
        ["start", "exit"].contains(key)
            && value.parse::<End>().is_ok_and(|end| end.symbol().is_none())
    };
    outcomes.retain(|it| it.has_path || !(any_has_path || it.settings.iter().any(guesses_a_cell)));
    // The lines that are passed over may be just what places the ends.
    outcomes.retain(|it| {
        !(it.settings.iter().any(|(key, _)| *key == "lines")
            && it.settings.iter().any(guesses_a_cell))
    });
    outcomes.retain(|outcome| {
        outcome.steps != Ok(Some(0)) && outcome.reading.unusual_floor.len() <= MAX_UNUSUAL_FLOORS
    });
    let mut kept: Vec<Outcome> = Vec::new();
    for outcome in outcomes {
        if kept.len() < MAX_SUGGESTIONS
            && kept
                .iter()
                .all(|other| other.reading.maze != outcome.reading.maze)
        {
            kept.push(outcome);
        }
    }
    kept.into_iter().map(Outcome::into_suggestion).collect()
}

impl Outcome {
    fn into_suggestion(self) -> Suggestion {
        let Self {
            mut settings,
            reading:
                Reading {
                    maze,
                    unusual_floor,
                    ..
                },
            steps,
            maze_count,
            ..
        } = self;
        settings.sort_by_key(|(key, _)| KEY_ORDER.iter().position(|known| known == key));
        let several = if maze_count > 1 {
            format!("{maze_count} mazes, the first ")
        } else {
            String::new()
        };
        let path = match steps {
            Ok(Some(steps)) => counted(steps, "step"),
            Ok(None) => "no path".to_owned(),
            Err(_) => "too hard to solve in a moment".to_owned(),
        };
        let mut outcome = format!("{several}{} x {}, {path}", maze.rows(), maze.cols());
        if !unusual_floor.is_empty() {
            outcome += &format!(", with '{}' as floor", unusual_floor.join("' '"));
        }
        Suggestion::new(
            settings,
            outcome,
            (maze.bytes().len() <= MAX_SHOWN_CELLS).then_some(maze),
        )
    }
}
