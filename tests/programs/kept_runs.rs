//! Resuming and regrading.

use std::process::Stdio;
use std::time::Instant;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use super::confinement::eventually;
use super::{ANSWER, c_program};
use crate::support::Scratch;

/// A right answer, with a stamp on standard error that no two runs share.
fn stamped() -> String {
    let stamp = "struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); fprintf(stderr, \"%ld.%ld\", t.tv_sec, t.tv_nsec);";
    c_program(&format!("{stamp} {ANSWER}"))
}

#[test]
fn only_what_changed_runs_again() {
    const RUNS: [&str; 4] = ["a/across", "a/down", "b/across", "b/down"];
    let course = Scratch::corridors("[program]\nprovided = \"course.h\"\nreadable = \"library\"");
    course
        .write("library/a", "")
        .write("course.h", "")
        .upload("a/a.c", stamped())
        .upload("b/a.c", stamped());
    let mut last = RUNS.map(|_| String::new());
    let mut expect_rerun = |flags: &str, expected: &[&str]| {
        course.mark(flags).expect_full_marks(2);
        let now = RUNS.map(|run| course.read(&format!("grades/runs/{run}.err")));
        let rerun: Vec<_> = (0..RUNS.len())
            .filter(|&at| now[at] != last[at])
            .map(|at| RUNS[at])
            .collect();
        assert_eq!(rerun, expected, "{flags:?}");
        last = now;
    };
    expect_rerun("", &RUNS);
    expect_rerun("--total-points 10", &[]);
    course.upload("b/a.c", stamped() + "/* again */");
    expect_rerun("", &RUNS[2..]);
    course.upload("a/data.txt", "new");
    expect_rerun("", &RUNS[..2]);
    course.write("mazes/down.txt", "S##\n.##\nE##\n");
    expect_rerun("", &["a/down", "b/down"]);
    course.write("course.h", "/* new */");
    expect_rerun("", &RUNS);
    course.write("library/a", "new");
    expect_rerun("", &RUNS);
    let changes = [
        "--timeout=3s",
        "--memory=100MiB",
        "--max-output=1MiB",
        "--argument",
        "--input-file=x",
        "--unconfined",
    ];
    (1..=changes.len()).for_each(|count| expect_rerun(&changes[..count].join(" "), &RUNS));
}

#[test]
fn a_killed_run_resumes_to_the_same_grades() {
    let course = Scratch::corridors("");
    let wrong = "getchar(); puts(getchar() == '.' ? \"RR\" : \"DR\");";
    for (student, body) in [
        ("a", ANSWER),
        ("b", wrong),
        ("c", "abort();"),
        ("d", "oops"),
        ("e", ANSWER),
    ] {
        course.upload(
            &format!("{student}/a.c"),
            c_program(&format!("usleep(20000); {body}")),
        );
    }
    course.write("scratch/.keep", "");
    let started = Instant::now();
    let unbroken = course.mark("").grades;
    let whole = started.elapsed();
    for (eighths, signal) in (1..=8).zip(
        [Signal::KILL, Signal::KILL, Signal::INT]
            .into_iter()
            .cycle(),
    ) {
        fs::remove_dir_all(course.path("grades")).unwrap();
        let mut command = course.command("grade class");
        let mut grader = command
            .env("TMPDIR", course.path("scratch"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        thread::sleep(whole * eighths / 8);
        kill_process(Pid::from_child(&grader), signal).unwrap();
        eventually(|| grader.try_wait().unwrap());
        assert_eq!(
            course.mark("").grades,
            unbroken,
            "stopped after {eighths} eighths"
        );
    }
}
