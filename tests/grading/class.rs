//! A teacher's folder to run `mazekit grade` in.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Ran, Scratch};

/// RRDD and DDRR are its paths.
pub(crate) const RING: &str = "S..\n.#.\n..E\n";
/// RRR is its shortest path, and DRRRU another.
pub(crate) const HALL: &str = "S..E\n....\n";

impl Scratch {
    /// With `mazes/hall.txt`, `mazes/ring.txt`, and an assignment for shortest paths.
    pub(super) fn class() -> Self {
        let class = Self::new();
        class
            .write("mazes/hall.txt", HALL)
            .write("mazes/ring.txt", RING)
            .write("assignment.toml", "task = 'shortest'");
        class
    }

    /// Hands in a student's answers to the hall and the ring.
    pub(super) fn hand_in(&self, student: &str, [hall, ring]: [&str; 2]) -> &Self {
        self.write(&format!("in/{student}/hall.txt"), hall)
            .write(&format!("in/{student}/ring.txt"), ring)
    }

    pub(super) fn run_with_input(&self, words: &str, input: &str) -> Ran {
        let input = std::fs::File::open(self.write("input", input).path("input")).unwrap();
        self.command(words).stdin(input).output().unwrap().into()
    }

    /// `student=score` for each row of `grades.csv`.
    pub(crate) fn scores(&self) -> Vec<String> {
        self.table("grades/grades.csv")
            .iter()
            .map(|row| format!("{}={}", row["student"], row["score"]))
            .collect()
    }

    pub(super) fn result(&self, student: &str, maze: &str) -> BTreeMap<String, String> {
        let mut rows = self.table("grades/results.csv").into_iter();
        rows.find(|row| row["student"] == student && row["maze"] == maze)
            .expect("a row for the student and maze")
    }
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer
            .start_file(
                *name,
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
