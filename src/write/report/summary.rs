//! What solving each maze came to, and `summary.csv`.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

use crate::budget::Stopped;
use crate::diagnostic::Diagnostic;
use crate::maze::{Cell, Cost, Maze};
use crate::solve::{LowerBound, Strategy};
use crate::write::csv::{table, text_cell};

pub(crate) const SUMMARY_FILE: &str = "summary.csv";
const HEADINGS: [&str; 16] = [
    "maze",
    "rows",
    "cols",
    "start",
    "exit",
    "strategy",
    "status",
    "paths",
    "listed",
    "first_steps",
    "min_steps",
    "solve_ms",
    "listing",
    "message",
    "min_cost",
    "log10_lower_bound",
];
/// More exits than this would overflow a spreadsheet's cell.
const MAX_EXITS_SHOWN: usize = 1000;

/// How solving one maze ended.
///
/// ```
/// assert_eq!(mazekit::Status::NoPath.name(), "no-path");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// It has a path, and the strategy finished.
    Solved,
    /// It has none.
    NoPath,
    /// Time or memory ran out, or would have.
    Limit(Stopped),
    /// The batch was cancelled first.
    Interrupted,
    /// The file could not be read.
    Error(Diagnostic),
}

impl Status {
    /// The word in the summary's `status` column.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoPath => "no-path",
            Self::Limit(_) => "limit",
            Self::Interrupted => "interrupted",
            Self::Error(_) => "error",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl From<Stopped> for Status {
    fn from(stopped: Stopped) -> Self {
        if stopped == Stopped::Cancelled {
            Self::Interrupted
        } else {
            Self::Limit(stopped)
        }
    }
}

/// One row of `summary.csv`; see [`solve_batch`](crate::solve_batch) for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The file's path below the folder that was named.
    pub maze: String,
    /// Rows and columns, if the maze was read.
    pub size: Option<(usize, usize)>,
    /// The start, likewise.
    pub start: Option<Cell>,
    /// The exits.
    pub exits: Vec<Cell>,
    /// How it ended.
    pub status: Status,
    /// The exact number of paths, where it was established.
    pub paths: Option<BigUint>,
    /// The log10 of `paths`, rounded down. Where they could not be counted, a proven lower bound on that.
    pub lower_bound: Option<LowerBound>,
    /// Paths in the listing.
    pub listed: u64,
    /// Steps of the first path listed.
    pub first_steps: Option<usize>,
    /// Steps of a shortest path, or under costs of a cheapest, unless the strategy is `first`.
    pub min_steps: Option<usize>,
    /// The cost of a cheapest path, under costs or octile moves.
    pub min_cost: Option<Cost>,
    /// The strategy, where it is not the batch's; see [`Method::is_strategy_chosen`](crate::Method::is_strategy_chosen).
    pub strategy: Option<Strategy>,
    /// Time to solve and list, reading aside.
    pub solve_time: Duration,
    /// The listing's path below the output folder.
    pub listing: Option<String>,
}

impl Row {
    pub(crate) fn new(name: &str, maze: Option<&Maze>, status: Status) -> Self {
        Self {
            maze: name.to_owned(),
            size: maze.map(|maze| (maze.rows(), maze.cols())),
            start: maze.map(Maze::start),
            exits: maze.map_or_else(Vec::new, |maze| maze.exits().to_vec()),
            status,
            paths: None,
            lower_bound: None,
            listed: 0,
            first_steps: None,
            min_steps: None,
            min_cost: None,
            strategy: None,
            solve_time: Duration::ZERO,
            listing: None,
        }
    }

    /// The `N` of "more than 10^N paths", if they could not be counted and that says something.
    pub(crate) fn power_exceeded(&self) -> Option<u64> {
        self.lower_bound
            .filter(|_| self.paths.is_none())?
            .power_of_ten_exceeded()
            .filter(|&power| power > 0)
    }

    /// The limit or the error, if any.
    pub(crate) fn problem(&self) -> Option<Diagnostic> {
        let problem = match &self.status {
            Status::Limit(stopped) => Diagnostic::from(stopped.clone()),
            Status::Error(diagnostic) => diagnostic.clone(),
            Status::Solved | Status::NoPath | Status::Interrupted => return None,
        };
        let Some(power) = self.power_exceeded() else {
            return Some(problem);
        };
        let cause = format!("there are more than 10^{power} paths; {}", problem.cause());
        Some(Diagnostic::new(cause, problem.remedy()).of_kind(problem.kind()))
    }

    pub(crate) fn message(&self) -> String {
        self.problem()
            .map(|problem| problem.to_string())
            .unwrap_or_default()
    }

    /// Milliseconds to three places, if the maze was read.
    pub(crate) fn solve_ms(&self) -> Option<String> {
        let micros = self.solve_time.as_micros();
        self.size
            .map(|_| format!("{}.{:03}", micros / 1000, micros % 1000))
    }
}

/// Cells with a space between them.
pub(crate) fn cell_list(cells: &[Cell], most: usize) -> String {
    let mut words: Vec<String> = cells.iter().take(most).map(Cell::to_string).collect();
    words.extend((cells.len() > most).then(|| format!("and {} more", cells.len() - most)));
    words.join(" ")
}

pub(crate) fn summary_csv(rows: &[Row], strategy: Strategy) -> Vec<u8> {
    fn cell(value: Option<impl ToString>) -> Cow<'static, str> {
        value.map_or(Cow::Borrowed(""), |value| value.to_string().into())
    }
    let strategy = strategy.to_string();
    let cells = rows.iter().map(|row| {
        [
            text_cell(&row.maze),
            cell(row.size.map(|size| size.0)),
            cell(row.size.map(|size| size.1)),
            cell(row.start),
            cell_list(&row.exits, MAX_EXITS_SHOWN).into(),
            row.strategy
                .map_or(strategy.as_str().into(), |own| own.to_string().into()),
            row.status.name().into(),
            cell(row.paths.as_ref()),
            cell(row.size.map(|_| row.listed)),
            cell(row.first_steps),
            cell(row.min_steps),
            row.solve_ms().unwrap_or_default().into(),
            row.listing.as_deref().unwrap_or_default().into(),
            text_cell(&row.message()).into_owned().into(),
            cell(row.min_cost),
            cell(row.lower_bound),
        ]
    });
    table(&HEADINGS, cells)
}

/// `3 solved, 1 without a path`.
pub(crate) fn totals(rows: &[Row]) -> String {
    let mut totals = std::collections::BTreeMap::new();
    for row in rows {
        let place_and_wording = match row.status {
            Status::Solved => (0, "solved"),
            Status::NoPath => (1, "without a path"),
            Status::Limit(_) => (2, "past a limit"),
            Status::Interrupted => (3, "interrupted"),
            Status::Error(_) => (4, "unreadable"),
        };
        *totals.entry(place_and_wording).or_insert(0) += 1;
    }
    totals
        .iter()
        .map(|((_, wording), count)| format!("{count} {wording}"))
        .collect::<Vec<_>>()
        .join(", ")
}
