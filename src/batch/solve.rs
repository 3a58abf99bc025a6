//! The `solve` pipeline.
//!
//! Files take [turns](super::turn): first side by side, and then alone if they need more.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::Progress;
use super::job::{Job, Method, Run};
use super::turn::{Turn, Unread};
use crate::budget::{Budget, Meter, Stopped};
use crate::diagnostic::Diagnostic;
use crate::maze::Maze;
use crate::read::files::{self, FileList, Inputs, MazeFile};
use crate::solve::Strategy;
use crate::solve::count::{self, Effort};
use crate::write::draw::Screen;
use crate::write::listing::names::listing_names;
use crate::write::output::folder::{OutputFolder, Staged};
use crate::write::output::guard::InputFiles;
use crate::write::report::picture::Picture;
use crate::write::report::summary::{Row, SUMMARY_FILE, Status, summary_csv};

/// What [`solve_batch`] is to do; see there for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The mazes.
    pub inputs: Inputs,
    /// The folder for `summary.csv` and the listings.
    pub out: PathBuf,
    /// What to find; by default every path.
    pub method: Method,
    /// The time for each maze, and the memory for all.
    pub budget: Budget,
    /// Also write `report.html`.
    #[cfg(feature = "html")]
    pub html: bool,
    /// Replace files that mazekit did not write, or that were changed since.
    pub force: bool,
}

impl SolveOptions {
    /// The defaults of `mazekit solve`, for these files and folders.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>, out: impl Into<PathBuf>) -> Self {
        Self {
            inputs: Inputs::new(paths),
            out: out.into(),
            method: Method::new(Strategy::All),
            budget: Budget::default(),
            #[cfg(feature = "html")]
            html: false,
            force: false,
        }
    }

    fn has_page(&self) -> bool {
        cfg_select! {
            feature = "html" => self.html,
            _ => false,
        }
    }
}

/// What [`solve_batch`] found; see there for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The rows of `summary.csv`.
    pub rows: Vec<Row>,
    /// Files and folders that were hidden, excluded, or plainly not mazes.
    pub passed_over: usize,
}

/// Solves every maze in some files and folders on the current rayon pool, and writes the results.
///
/// A bad file is a row. It is an error only if there is no maze or the results can't be written.
/// The last results stay until the new ones are complete, and no summary outlives its listings.
///
/// ```
/// use mazekit::{SolveOptions, Status, solve_batch};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("ring.txt"), "S..\n.#.\n..E")?;
/// let options = SolveOptions::new([folder.path()], folder.path().join("results"));
/// let summary = solve_batch(&options, |_progress| {})?;
/// assert_eq!(summary.rows[0].status, Status::Solved);
/// assert_eq!(summary.rows[0].paths, Some(2u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_batch(options: &SolveOptions, progress: impl Fn(Progress<'_>) + Sync) -> Result<Summary, Diagnostic> {
    let FileList { files, passed_over } = files::find(&options.inputs)?;
    let listings =
        if options.method.lists() { listing_names(files.iter().map(|file| file.name.as_str())) } else { Vec::new() };
    let page = options.has_page().then_some(crate::write::report::picture::PAGE_FILE);
    let planned = listings.iter().map(String::as_str).chain([SUMMARY_FILE]).chain(page);
    let inputs = InputFiles::default().with_mazes(files.iter().map(|file| &file.path));
    let folder = OutputFolder::open(&options.out, "solve", planned, inputs, options.force)?;

    let batch = Batch {
        options,
        files: &files,
        listings: &listings,
        folder: &folder,
        done: AtomicUsize::new(0),
        progress: &progress,
    };
    batch.report(None);
    let turn = Turn::among(files.len());
    // A slow maze must not hold up a long run of files behind it.
    let indices = (0..files.len()).into_par_iter().with_max_len(1 + files.len() / 2000);
    let steps = indices.map(|index| batch.begin(index, turn)).collect::<Result<Vec<_>, _>>()?;
    let (mut rows, mut pictures) = (Vec::with_capacity(files.len()), Vec::new());
    for (index, step) in steps.into_iter().enumerate() {
        if let Some((row, picture)) = batch.complete(index, step)? {
            rows.push(row);
            pictures.extend(page.map(|_| picture));
        }
    }

    let passed_over = passed_over + files.len() - rows.len();
    if rows.is_empty() {
        return Err(FileList::nothing(&options.inputs, passed_over));
    }
    folder.write(SUMMARY_FILE, summary_csv(&rows, options.method.strategy))?;
    #[cfg(feature = "html")]
    if let Some(page) = page {
        folder.write(page, crate::write::report::page::page(&rows, &pictures, options.method.strategy))?;
    }
    folder.commit()?;
    Ok(Summary { rows, passed_over })
}

struct Batch<'a> {
    options: &'a SolveOptions,
    files: &'a [MazeFile],
    listings: &'a [String],
    folder: &'a OutputFolder,
    done: AtomicUsize,
    progress: &'a (dyn Fn(Progress<'_>) + Sync),
}

/// Where a file stands after its turn among the others.
enum Step<'a> {
    NotAMaze,
    Done(Box<(Row, Option<Picture>)>),
    /// It needs more than a share of the memory.
    TooLarge,
    /// Only its count is left. The maze is read again then, so that waiting takes no memory.
    Uncounted(Box<Unfinished<'a>>, Fingerprint),
}

struct Unfinished<'a> {
    job: Job,
    listing: Option<Staged<'a>>,
    picture: Option<Picture>,
    spent: Duration,
}

#[derive(PartialEq)]
struct Fingerprint(u64);

impl Fingerprint {
    fn of(maze: &Maze) -> Self {
        let mut hasher = XxHash3_64::new();
        maze.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl<'a> Batch<'a> {
    fn report(&self, current: Option<(&str, f64)>) {
        (self.progress)(Progress { done: self.done.load(Ordering::Relaxed), total: self.files.len(), current });
    }

    fn done(&self, result: Option<(Row, Option<Picture>)>) -> Step<'a> {
        self.done.fetch_add(1, Ordering::Relaxed);
        self.report(None);
        result.map_or(Step::NotAMaze, |result| Step::Done(Box::new(result)))
    }

    /// Does what can be done for a file in one turn.
    fn begin(&self, index: usize, turn: Turn) -> Result<Step<'a>, Diagnostic> {
        let (file, SolveOptions { budget, method, inputs, .. }) = (&self.files[index], self.options);
        let unsolved = |status| Ok(self.done(Some((Row::new(&file.name, None, status), None))));
        if budget.is_cancelled() {
            return unsolved(Status::Interrupted);
        }
        let is_alone = turn == Turn::ALONE;
        let reading = match turn.read(file, &inputs.settings, budget) {
            Ok(reading) => reading,
            Err(Unread::NotAMaze) => return Ok(self.done(None)),
            Err(Unread::Bad(diagnostic)) => return unsolved(Status::Error(diagnostic)),
            Err(Unread::PutOff) => return Ok(Step::TooLarge),
            Err(Unread::TooLarge(stopped)) => return unsolved(stopped.into()),
        };
        let maze = &reading.maze;
        let progress = |fraction| self.report(Some((&file.name, fraction)));
        let meter = turn.meter(budget).reporting_to(&progress);
        let path = method.one_path(maze);
        let run = Run { method: *method, maze_count: self.files.len(), screen: Screen::default(), is_alone };
        if !is_alone && meter.holding(run.listing_bytes(maze, path.as_ref())).is_err() {
            return Ok(Step::TooLarge);
        }
        let mut listing = self.listings.get(index).map(|name| self.folder.create(name));
        let mut job = writing(&mut listing, |out| Job::list(&file.name, maze, path.as_ref(), run, out, meter))?;
        if job.lacked_memory() && !is_alone {
            return Ok(Step::TooLarge);
        }
        if job.needs_count()
            && let Ok(Some(paths)) = count::count(maze, meter, Effort::Quick)
        {
            job.counted(Ok(Some(paths)));
        }
        let spent = meter.elapsed();
        let picture =
            self.options.has_page().then(|| Picture::of(&reading, path.as_ref(), index, self.files.len())).flatten();
        let mut unfinished = Unfinished { job, listing, picture, spent };
        if unfinished.job.needs_count() {
            unfinished.listing.iter_mut().for_each(Staged::rest);
            return Ok(Step::Uncounted(Box::new(unfinished), Fingerprint::of(maze)));
        }
        self.close(index, unfinished)
    }

    /// Finishes a file that was put off, with all threads and all the memory.
    fn complete(&self, index: usize, mut step: Step<'a>) -> Result<Option<(Row, Option<Picture>)>, Diagnostic> {
        loop {
            step = match step {
                Step::NotAMaze => return Ok(None),
                Step::Done(result) => return Ok(Some(*result)),
                Step::TooLarge => self.begin(index, Turn::ALONE)?,
                Step::Uncounted(mut unfinished, fingerprint) => {
                    self.count(&self.files[index], &mut unfinished, &fingerprint);
                    self.close(index, *unfinished)?
                }
            };
        }
    }

    fn count(&self, file: &MazeFile, unfinished: &mut Unfinished<'_>, fingerprint: &Fingerprint) {
        let SolveOptions { budget, inputs, .. } = self.options;
        if budget.is_cancelled() {
            return unfinished.job.counted(Err(Stopped::Cancelled));
        }
        let progress = |fraction| self.report(Some((&file.name, fraction)));
        progress(0.0);
        match file.load(&inputs.settings).map(|loaded| loaded.map(|loaded| loaded.into_reading().maze)) {
            Ok(Some(maze)) if Fingerprint::of(&maze) == *fingerprint => {
                let meter: Meter<'_> = budget.meter().after(unfinished.spent).reporting_to(&progress);
                unfinished.job.counted(count::count(&maze, meter, Effort::Full));
                unfinished.spent = meter.elapsed();
            }
            other => {
                let changed = || {
                    Diagnostic::new("the file changed while it was being solved", "run it again").in_file(&file.path)
                };
                unfinished.job.row.status = Status::Error(other.err().unwrap_or_else(changed));
            }
        }
    }

    fn close(
        &self,
        index: usize,
        Unfinished { job, mut listing, picture, spent }: Unfinished<'_>,
    ) -> Result<Step<'a>, Diagnostic> {
        let mut row = writing(&mut listing, |out| job.close(out))?;
        listing.map_or(Ok(()), Staged::finish)?;
        (row.solve_time, row.listing) = (spent, self.listings.get(index).cloned());
        Ok(self.done(Some((row, picture))))
    }
}

/// Runs `write` on the listing, if there is one, and names it in any error.
fn writing<T>(
    listing: &mut Option<Staged<'_>>,
    write: impl FnOnce(&mut (dyn std::io::Write + Send)) -> std::io::Result<T>,
) -> Result<T, Diagnostic> {
    match listing {
        Some(listing) => write(listing).map_err(|error| listing.error(&error)),
        None => Ok(write(&mut std::io::sink()).expect("a sink takes everything")),
    }
}
