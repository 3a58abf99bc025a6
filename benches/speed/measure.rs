//! Mazes to measure on, clocks, and the table's lines.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub(crate) struct Bench {
    pub(crate) seed: u64,
    folder: tempfile::TempDir,
}

impl Bench {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A program with these words as its arguments, to be run quietly in the scratch folder.
    pub(crate) fn program(&self, program: impl AsRef<std::ffi::OsStr>, words: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(words.split_whitespace())
            .current_dir(self.folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    pub(crate) fn mazekit(&self, words: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_mazekit"), words)
    }

    /// Writes a maze to `maze.txt`, and returns its text. `open-N` has N x N open cells, `scatter-N-P`
    /// has P % of those filled, and `braid-R-P` is R x R rooms with P % of the inner walls removed.
    pub(crate) fn maze(&self, name: &str) -> String {
        let numbers: Vec<usize> = name
            .split('-')
            .skip(1)
            .map(|number| number.parse().unwrap())
            .collect();
        let recipe = match (name.split('-').next(), &numbers[..]) {
            (Some("open"), [side]) => format!("open --size {}", side + 2),
            (Some("scatter"), [side, percent]) => {
                format!("scattered --size {} --percent {percent}", side + 2)
            }
            (_, [rooms, percent]) => {
                format!("braided --size {} --percent {percent}", 2 * rooms + 1)
            }
            _ => panic!("no such family: {name}"),
        };
        run(&mut self.mazekit(&format!(
            "generate --kind {recipe} --seed {} --out maze.txt --force",
            self.seed
        )));
        std::fs::read_to_string(self.path("maze.txt")).unwrap()
    }
}

/// One run of a process.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub(crate) seconds: f64,
    pub(crate) is_success: bool,
}

pub(crate) fn attempt(command: &mut Command) -> Usage {
    let started = Instant::now();
    let is_success = command.status().unwrap().success();
    Usage {
        seconds: started.elapsed().as_secs_f64(),
        is_success,
    }
}

pub(crate) fn run(command: &mut Command) -> Usage {
    let usage = attempt(command);
    assert!(usage.is_success, "{command:?} failed");
    usage
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64()
}

/// Each contender's best time. They take turns, so that a noisy moment falls on all alike.
pub(crate) fn race<const N: usize>(mut contenders: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let (mut best, started) = ([f64::MAX; N], Instant::now());
    for round in 0..2000 {
        if started.elapsed().as_secs_f64() > if round < 3 { 12.0 } else { 0.7 } {
            break;
        }
        contenders
            .iter_mut()
            .zip(&mut best)
            .for_each(|(contender, best)| *best = best.min(contender()));
    }
    best
}

pub(crate) fn heading(title: &str) {
    println!("\n{title:<44}{:>11}{:>11}{:>9}", "mazekit", "peer", "ratio");
}

pub(crate) fn line(name: &str, seconds: f64, peer: Option<f64>, note: impl std::fmt::Display) {
    let time = |seconds: f64| format!("{:.1?}", std::time::Duration::from_secs_f64(seconds));
    let ratio = peer
        .map(|peer| format!("{:.2}x", peer / seconds))
        .unwrap_or_default();
    println!(
        "  {name:<42}{:>11}{:>11}{ratio:>9}  {note}",
        time(seconds),
        peer.map(time).unwrap_or_default()
    );
}

/// A child inherits its parent's peak, so the command is run by a fresh copy of this program.
pub(crate) fn peak(command: &Command) -> String {
    let mut parent = Command::new(std::env::current_exe().unwrap());
    parent
        .arg(PEAK_FLAG)
        .arg(command.get_program())
        .args(command.get_args())
        .current_dir(command.get_current_dir().unwrap());
    String::from_utf8(parent.output().unwrap().stdout).unwrap()
}

pub(crate) const PEAK_FLAG: &str = "--peak-of";

pub(crate) fn print_peak(program: &str, args: &[String]) {
    let ended = Command::new(program)
        .args(args)
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
        .wait4()
        .unwrap();
    print!("peak {}", bytesize::ByteSize(ended.rusage.maxrss));
}
