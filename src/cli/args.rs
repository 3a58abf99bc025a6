//! The flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::messages::say;
use crate::batch::{MaxPaths, Method};
use crate::budget::Budget;
use crate::course::duration::parse_duration;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::maze::{Moves, Order, Steps};
use crate::read::files::Inputs;
use crate::read::{CellCost, Encoding, End, Layout, LineRange, Settings};
use crate::solve::Strategy;
use crate::solve::count::Instructions;
use crate::write::listing::Format;

/// Puts each command's examples, its `before_help`, right after its one-line description.
pub(super) const HELP: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// A parser for a library enum that lists its names in the help and in completions.
pub(super) fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

#[derive(Args)]
#[command(next_help_heading = "Reading mazes")]
pub(super) struct ReadingArgs {
    /// A wall symbol, or in an image a colour such as '#000000'; may be repeated. Every other symbol is then floor
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// The start: a symbol, or row,col from 0. Negative numbers count from the end
    #[arg(long, value_name = "SYMBOL|ROW,COL", allow_hyphen_values = true)]
    start: Option<End>,
    /// An exit: likewise, or `border` or `centre`; may be repeated
    #[arg(long, value_name = "SYMBOL|ROW,COL", allow_hyphen_values = true)]
    exit: Vec<End>,
    /// A start or exit on a wall means that there is no path, and is no error
    #[arg(long)]
    blocked_ends: bool,
    /// The lines that hold the grid, from 1; TO may be left out
    #[arg(long, value_name = "FROM-TO")]
    lines: Option<LineRange>,
    /// For files that are not Unicode, such as gbk or windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// How files that give the size, ends or walls as numbers are written: the keys of [layout], in braces
    #[arg(long, value_name = "TABLE")]
    layout: Option<Layout>,
    #[command(flatten)]
    rules: MazeRuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
struct MazeRuleArgs {
    /// The steps that a path may take [default: 4]
    #[arg(long, value_parser = named::<Moves>())]
    moves: Option<Moves>,
    /// Stepping onto such a cell costs N, not 1; may be repeated. With `digits`, each digit is its own cost
    #[arg(long, value_name = "SYMBOL=N|digits", allow_hyphen_values = true)]
    cost: Vec<CellCost>,
    /// Count the start's own cost too
    #[arg(long)]
    count_start: bool,
    /// A cell marked ^, >, v or < can be left only that way
    #[arg(long)]
    one_way: bool,
    /// A path may step onto up to K walls
    #[arg(long, value_name = "K")]
    breaks: Option<u32>,
    /// Visit every such cell, and end at the exit if there is one; may be repeated
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    collect: Vec<String>,
    /// Only paths of that many steps, or through every open cell; for the strategies all and count
    #[arg(long, value_name = "N|FROM-TO|every-cell")]
    steps: Option<Steps>,
}

impl ReadingArgs {
    pub(super) fn settings(self) -> Settings {
        let Self {
            wall,
            start,
            exit,
            blocked_ends,
            lines,
            encoding,
            layout,
            rules,
        } = self;
        let MazeRuleArgs {
            moves,
            cost,
            count_start,
            one_way,
            breaks,
            collect,
            steps,
        } = rules;
        let [count_start, one_way] =
            [count_start, one_way].map(|is_given| is_given.then_some(true));
        let exit = if exit.len() > 1 {
            Some(End::Several(exit))
        } else {
            exit.into_iter().next()
        };
        Settings {
            wall,
            start,
            exit,
            blocked_ends,
            lines,
            encoding,
            layout,
            moves,
            cost,
            count_start,
            one_way,
            breaks,
            collect,
            steps,
        }
    }
}

#[derive(Args)]
pub(super) struct InputArgs {
    /// Maze files, and folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Pass over files and folders that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl InputArgs {
    pub(super) fn inputs(self) -> Inputs {
        Inputs {
            paths: self.paths,
            exclude: self.exclude,
            settings: self.reading.settings(),
        }
    }
}

#[derive(Args)]
pub(super) struct ListingArgs {
    /// The order in which directions are tried: NESW or URDL in any arrangement, or with diagonals all eight, as in U,UR,R,DR,D,DL,L,UL [default: ENWS for all, else NESW]
    #[arg(long)]
    order: Option<Order>,
    /// How paths are listed [default: picture for show; for solve, grid for all and usage, else coords]
    #[arg(short, long, value_parser = named::<Format>())]
    format: Option<Format>,
    /// List this many paths, or `all`; 0 lists none [default: up to 1000, and up to 16 MiB; 1 for sample]
    #[arg(long, value_name = "N")]
    max_paths: Option<MaxPaths>,
    /// For sample: the same seed draws the same paths [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ListingArgs {
    pub(super) fn method(self, strategy: Option<Strategy>) -> Method {
        let (method, max_paths) = (
            strategy.map_or_else(Method::default, Method::new),
            self.max_paths.unwrap_or_default(),
        );
        let fresh_seed = || {
            let seed = RandomState::new().hash_one(()) % 1_000_000;
            say(format_args!("--seed {seed} draws the same again"));
            seed
        };
        let seed = self
            .seed
            .or_else(|| (method.strategy == Strategy::Sample).then(fresh_seed));
        Method {
            order: self.order,
            format: self.format,
            max_paths,
            seed,
            ..method
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Time for each maze
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    timeout: Duration,
    /// Memory for counting and for mazes loaded at once, such as 500MB [default: half of what the machine allows]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
    /// Threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl LimitArgs {
    /// Also sizes the thread pool.
    pub(super) fn budget(self) -> Result<Budget, Diagnostic> {
        use_threads(self.jobs)?;
        Instructions::forced().map_err(|cause| {
            Diagnostic::new(cause, "name one of those, or unset it")
                .of_kind(ErrorKind::InvalidOption)
        })?;
        Ok(Budget {
            timeout: self.timeout,
            memory: self.memory.map(|size| size.0),
            ..Budget::default()
        })
    }
}

/// Sizes rayon's global pool for `--jobs`.
pub(super) fn use_threads(jobs: Option<NonZeroUsize>) -> Result<(), Diagnostic> {
    /// More would only use up memory and process slots.
    const MAX_THREADS: usize = 256;
    let Some(jobs) = jobs else { return Ok(()) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get().min(MAX_THREADS));
    pool.build_global().map_err(|error| {
        Diagnostic::new(
            format!("can't start {jobs} threads: {error}"),
            "lower --jobs",
        )
        .of_kind(ErrorKind::Limit)
    })
}
