//! Solving one maze: its listing, then its count, then the listing's last line.

use std::io::{self, Write};
use std::str::FromStr;

use num_bigint::BigUint;

use super::lister::{Cut, Limits, Lister, State};
use crate::budget::{Meter, Stopped};
use crate::diagnostic::{Diagnostic, counted, option};
use crate::maze::{Maze, Order, Path};
use crate::solve::count::{self, Effort};
use crate::solve::{Paths, Strategy};
use crate::write::draw::Screen;
use crate::write::listing::{Format, Listing};
use crate::write::report::summary::{Row, Status};

const DEFAULT_PATHS: u64 = 1000;
const DEFAULT_BYTES_EACH: u64 = 16 << 20;
const DEFAULT_BYTES_IN_ALL: u64 = 1 << 30;

/// How many paths a listing holds.
///
/// ```
/// assert_eq!("all".parse(), Ok(mazekit::MaxPaths::All));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MaxPaths {
    /// The first, and more up to 1,000 paths or the maze's share of 1 GiB, 16 MiB at most.
    #[default]
    Default,
    /// Up to this many. With 0 there are no listings.
    AtMost(u64),
    /// Every one.
    All,
}

impl FromStr for MaxPaths {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" {
            Ok(Self::All)
        } else {
            text.parse().map(Self::AtMost).or(Err("expected a number, or `all`"))
        }
    }
}

/// What to find in each maze, and how to list it.
///
/// ```
/// use mazekit::{Format, Method, Strategy};
///
/// let method = Method { format: Some(Format::Moves), ..Method::new(Strategy::Shortest) };
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// What to find.
    pub strategy: Strategy,
    /// The order of directions; by default the strategy's own.
    pub order: Option<Order>,
    /// By default `grid` for `all`, and `coords` otherwise.
    pub format: Option<Format>,
    /// How many paths to list.
    pub max_paths: MaxPaths,
}

impl Method {
    /// A strategy with its defaults.
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, order: None, format: None, max_paths: MaxPaths::Default }
    }

    pub(super) fn lists(&self) -> bool {
        self.strategy != Strategy::Count && self.max_paths != MaxPaths::AtMost(0)
    }

    pub(super) fn order(&self) -> Order {
        self.order.unwrap_or(self.strategy.default_order())
    }

    /// The one path that stands for a maze: the first under `first`, else a shortest.
    pub(super) fn one_path(&self, maze: &Maze) -> Option<Path> {
        if self.strategy == Strategy::First { maze.first_path(self.order()) } else { maze.shortest_path(self.order()) }
    }
}

/// The state of one maze between the steps.
pub(super) struct Job {
    pub(super) row: Row,
    cut: Option<Cut>,
    wants_count: bool,
}

/// What all mazes of a run have in common.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) method: Method,
    pub(super) maze_count: usize,
    pub(super) screen: Screen,
    /// No other maze is being solved, so the threads are this one's.
    pub(super) is_alone: bool,
}

impl Run {
    fn limits(&self) -> Limits {
        let (paths, bytes) = match self.method.max_paths {
            MaxPaths::Default => (DEFAULT_PATHS, DEFAULT_BYTES_EACH.min(DEFAULT_BYTES_IN_ALL / self.maze_count as u64)),
            MaxPaths::AtMost(paths) => (paths, u64::MAX),
            MaxPaths::All => (u64::MAX, u64::MAX),
        };
        Limits { paths, bytes }
    }

    fn format(&self) -> Format {
        self.method.format.unwrap_or(if self.method.strategy == Strategy::All { Format::Grid } else { Format::Coords })
    }

    /// The most memory that writing the maze's listing can take.
    pub(super) fn listing_bytes(&self, maze: &Maze, path: Option<&Path>) -> usize {
        path.filter(|_| self.method.lists()).map_or(0, |path| {
            let longest = if self.method.strategy == Strategy::All { maze.open_count() } else { path.step_count() };
            self.format().bytes_needed(maze, longest)
        })
    }
}

impl Job {
    /// Lists the maze's paths. `path` is the method's [one path](Method::one_path).
    pub(super) fn list(
        name: &str,
        maze: &Maze,
        path: Option<&Path>,
        run: Run,
        mut out: impl Write + Send,
        meter: Meter<'_>,
    ) -> io::Result<Self> {
        let Method { strategy, .. } = run.method;
        let mut job = Self { row: Row::new(name, Some(maze), Status::Solved), cut: None, wants_count: false };
        let Some(path) = path else {
            (job.row.status, job.row.paths) = (Status::NoPath, Some(BigUint::ZERO));
            return if run.method.lists() { out.write_all(b"No path\n").map(|()| job) } else { Ok(job) };
        };
        job.row.min_steps = (strategy != Strategy::First).then(|| path.step_count());
        job.wants_count = matches!(strategy, Strategy::All | Strategy::Count);
        if !run.method.lists() {
            return Ok(job);
        }
        if let Err(stopped) = meter.with_all_memory().holding(run.listing_bytes(maze, Some(path))) {
            job.cut = Some(Cut::Stopped(stopped));
            return Ok(job);
        }
        let mut listing = Listing::new(maze, run.format(), run.screen);
        let mut add_one = |path: &Path, row: &mut Row| {
            let mut buffer = Vec::new();
            listing.add(path.steps(), 0, u64::MAX, &mut buffer);
            (row.listed, row.first_steps) = (1, Some(path.step_count()));
            out.write_all(&buffer)
        };
        match (strategy == Strategy::All).then(|| Paths::new(maze, run.method.order(), meter)) {
            None => add_one(path, &mut job.row)?,
            Some(Err(stopped)) => {
                let first = (stopped != Stopped::Cancelled).then(|| maze.first_path(run.method.order())).flatten();
                first.map_or(Ok(()), |first| add_one(&first, &mut job.row))?;
                job.cut = Some(Cut::Stopped(stopped));
            }
            Some(Ok(paths)) => job.list_all(Lister::new(paths, listing, run.limits()), maze, run, out, meter)?,
        }
        Ok(job)
    }

    fn list_all(
        &mut self,
        mut lister: Lister<'_>,
        maze: &Maze,
        run: Run,
        mut out: impl Write + Send,
        meter: Meter<'_>,
    ) -> io::Result<()> {
        let max_paths = run.limits().paths;
        let mut buffer = Vec::new();
        let mut state = lister.fill(&mut buffer, meter);
        if state == State::More {
            let is_long = max_paths > DEFAULT_PATHS;
            // A long listing may use up the time, so a quick count is taken before it does.
            self.row.paths = is_long.then(|| count::count(maze, meter, Effort::Quick).ok()).flatten().flatten();
            let total = self.row.paths.as_ref().and_then(|total| u64::try_from(total).ok()).unwrap_or(u64::MAX);
            // Waiting for another thread among other mazes could mean taking on one of them.
            let is_parallel = is_long && run.is_alone && rayon::current_num_threads() > 1;
            let mut stream = || lister.stream(&mut buffer, &mut out, total.min(max_paths), is_parallel, meter);
            // From inside the pool a hand-over wakes no thread.
            state = if is_parallel { rayon::scope(|_| stream()) } else { stream() }?;
        }
        (self.row.listed, self.row.first_steps) = (lister.path_count(), lister.first_steps);
        match state {
            State::Cut(cut) => self.cut = Some(cut),
            State::More | State::Complete => self.row.paths = Some(self.row.listed.into()),
        }
        out.write_all(&buffer)
    }

    pub(super) fn needs_count(&self) -> bool {
        self.wants_count && self.row.paths.is_none()
    }

    /// Whether the listing was cut short for memory.
    pub(super) fn lacked_memory(&self) -> bool {
        matches!(self.cut, Some(Cut::Stopped(Stopped::Memory { .. })))
    }

    /// Records how the count ended.
    pub(super) fn counted(&mut self, count: Result<Option<BigUint>, Stopped>) {
        match count {
            Ok(paths) => self.row.paths = paths,
            Err(stopped) => self.row.status = stopped.into(),
        }
    }

    /// Ends a listing that was cut short with a line that says so.
    pub(super) fn close(mut self, mut out: impl Write) -> io::Result<Row> {
        let why = match self.cut {
            None => return Ok(self.row),
            Some(Cut::MaxPaths) => format!("{} lifts the limit", option("max_paths").set_to("all")),
            Some(Cut::Stopped(stopped)) => {
                self.row.status = stopped.clone().into();
                Diagnostic::from(stopped).to_string()
            }
        };
        let listed = match &self.row.paths {
            Some(total) => format!("{} of {}", self.row.listed, counted(total, "path")),
            None => counted(self.row.listed, "path"),
        };
        out.write_all(format!("Stopped after {listed}; {why}\n").as_bytes())?;
        Ok(self.row)
    }
}
