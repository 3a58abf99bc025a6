//! `mazekit generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use rayon::prelude::*;

use crate::cli::args::{HELP, named};
use crate::cli::exit::{Exit, exit_on_interrupt, printed};
use crate::cli::messages::{say, shown};
use crate::diagnostic::{Diagnostic, counted};
use crate::generate::{MazeKind, Recipe};
use crate::write::draw;
use crate::write::output::file::write_new;

#[derive(Args)]
#[command(help_template = HELP, before_help = "\
Examples:
  mazekit generate --size 15x31 --seed 7
  mazekit generate --kind braided --size 41 --count 20 --out practice")]
pub(super) struct GenerateArgs {
    /// perfect has one path, braided has loops, scattered has random walls, open has none
    #[arg(long, default_value = "perfect", value_parser = named::<MazeKind>())]
    kind: MazeKind,
    /// N, or ROWSxCOLS, border included
    #[arg(long, default_value = "21", value_parser = size)]
    size: (usize, usize),
    /// The same seed gives the same maze; further mazes take the next seeds [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// How many mazes
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The share of walls that braided removes [default: 10], or of cells that scattered fills [default: 25]
    #[arg(long, value_parser = value_parser!(u8).range(0..=100))]
    percent: Option<u8>,
    /// Write into this folder, or one maze to this .txt file, instead of printing
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace files that differ
    #[arg(long)]
    force: bool,
}

pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text
        .split_once(['x', 'X', '×', ','])
        .unwrap_or((text, text));
    rows.trim()
        .parse()
        .ok()
        .zip(cols.trim().parse().ok())
        .ok_or("expected a size such as 21 or 15x31")
}

pub(super) fn run(args: GenerateArgs) -> Result<Exit, Diagnostic> {
    exit_on_interrupt();
    let recipe = Recipe {
        kind: args.kind,
        rows: args.size.0,
        cols: args.size.1,
        percent: args.percent,
    };
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    if let Some(out) = &args.out {
        write_mazes(recipe, seed, args.count, out, args.force)?;
        say(format_args!(
            "Wrote {} to {}",
            counted(args.count, "maze"),
            shown(out)
        ));
    } else {
        for number in 0..args.count {
            let text = draw::source(&recipe.maze(seed.wrapping_add(number.into()))?);
            if printed(write!(
                io::stdout(),
                "{}{text}",
                if number > 0 { "\n" } else { "" }
            ))?
            .is_none()
            {
                return Ok(Exit::Done);
            }
        }
    }
    if args.seed.is_none() && args.kind != MazeKind::Open {
        say(format_args!("--seed {seed} gives the same again"));
    }
    Ok(Exit::Done)
}

/// Writes `count` mazes with consecutive seeds into the folder `out`, or one maze to a `.txt` file.
fn write_mazes(
    recipe: Recipe,
    first_seed: u64,
    count: u32,
    out: &Path,
    force: bool,
) -> Result<(), Diagnostic> {
    let names_a_file =
        count == 1 && out.extension().is_some_and(|extension| extension == "txt") && !out.is_dir();
    let percent = recipe
        .percent
        .map(|percent| format!("-{percent}pc"))
        .unwrap_or_default();
    (0..count).into_par_iter().try_for_each(|number| {
        let seed = first_seed.wrapping_add(number.into());
        let name = format!(
            "{}-{}x{}{percent}-{seed}.txt",
            recipe.kind, recipe.rows, recipe.cols
        );
        let path = if names_a_file {
            out.to_owned()
        } else {
            out.join(name)
        };
        write_new(&path, draw::source(&recipe.maze(seed)?).as_bytes(), force)
    })
}
