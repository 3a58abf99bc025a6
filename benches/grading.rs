//! Confined and judged runs against a bare shell loop over the same programs and mazes.
//!
//! Builds are set aside by timing each side on one maze and on many, and taking the difference.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const MAZEKIT: &str = env!("CARGO_BIN_EXE_mazekit");
const ROUNDS: usize = 9;
/// Answers a corridor of any length.
const PROGRAM: &str = "#include <stdio.h>\nint main(void) { getchar(); do putchar('R'); while (getchar() == '.'); }\n";
const SHELL_LOOP: &str =
    r#"for p in built/*; do for m in "$1"/*; do "$p" <"$m" >"out/${p##*/}-${m##*/}"; done; done"#;

fn seconds(folder: &Path, program: &str, arguments: &[&str]) -> f64 {
    let out = folder.join("out");
    let _ = fs::remove_dir_all(&out);
    fs::create_dir(&out).unwrap();
    let started = Instant::now();
    let status = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .stderr(Stdio::null())
        .status()
        .unwrap();
    assert!(status.success(), "{program} {arguments:?}");
    started.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn compare(students: usize, mazes: usize) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for name in ["class", "built", "one", "many"] {
        fs::create_dir(folder.join(name)).unwrap();
    }
    for student in 0..students {
        let source = format!("class/student{student}.c");
        fs::write(folder.join(&source), PROGRAM).unwrap();
        seconds(folder, "gcc", &[&source, "-o", &format!("built/{student}")]);
    }
    for (set, count) in [("one", 1), ("many", mazes + 1)] {
        for maze in 0..count {
            let corridor = format!(
                "S{}E\n{}",
                ".".repeat(maze % 20 + 1),
                format!("#{}#\n", "#".repeat(maze % 20 + 1)).repeat(maze / 20 + 1)
            );
            fs::write(folder.join(format!("{set}/corridor{maze}.txt")), corridor).unwrap();
        }
    }
    let shell = |set: &str| seconds(folder, "bash", &["-c", SHELL_LOOP, "bash", set]);
    let grade = |set: &str, jobs: &str| {
        seconds(
            folder,
            MAZEKIT,
            &[
                "grade", "class", "--task", "any", "--mazes", set, "--out", "out", "--jobs", jobs,
            ],
        )
    };
    let cores = std::thread::available_parallelism().unwrap().to_string();
    let sides: [&dyn Fn(&str) -> f64; 3] =
        [&shell, &|set| grade(set, &cores), &|set| grade(set, "1")];
    // The sides take turns, so that a change in the machine's load touches all of them.
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| sides.map(|side| side("many") - side("one")))
        .collect();
    let runs = (students * mazes) as f64;
    let [shell, all, one] = [0, 1, 2]
        .map(|side| 1000.0 * median(rounds.iter().map(|round| round[side]).collect()) / runs);
    println!(
        "{students} x {mazes}: ms a run: shell {shell:.2}, grade {all:.2} ({:.2}x), grade --jobs 1 {one:.2} ({:.2}x)",
        all / shell,
        one / shell
    );
}

fn main() {
    for (students, mazes) in [(1, 100), (1, 1000), (10, 100)] {
        compare(students, mazes);
    }
}
