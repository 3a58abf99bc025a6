//! What version 0.1.0 stored opens whole.
//!
//! All of `tests/released` was written or accepted by that version, and must never be made again by a later one.
//! `inputs.txt` is what it gave programs for the mazes beside it.

use std::fs;

use crate::support::Scratch;

fn copy_of(folder: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&format!("tests/released/{folder}"), "");
    scratch
}

#[test]
#[cfg(target_os = "linux")]
fn an_assignment_of_each_input_form_gives_programs_the_same_input() {
    for form in ["file", "chars", "matrix", "walls"] {
        let lab = copy_of(form);
        lab.write("in/a/maze.py", "print('?')")
            .run("grade in")
            .exits(1)
            .says("1 student on 2 mazes");
        let inputs =
            ["01-sample", "05-no-path"].map(|maze| lab.read(&format!("grades/runs/a/{maze}.in")));
        assert_eq!(inputs.concat(), lab.read("inputs.txt"), "{form}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_class_is_regraded_into_its_folder_with_the_same_results() {
    let class = copy_of("class");
    let stored = (class.scores(), class.read("grades/gradebook.csv"));
    assert_eq!(stored.0, ["student-a=20", "student-b=5.5", "student-c=20"]);
    let regrade = "grade submissions --overrides overrides.csv --gradebook export.csv";
    class
        .run(regrade)
        .exits(0)
        .says("0 scores changed since the last run");
    assert_eq!((class.scores(), class.read("grades/gradebook.csv")), stored);
    assert!(
        class
            .read("grades/feedback/student-b.html")
            .contains("Shown; in person")
    );
}

#[test]
fn its_folders_tell_whether_they_had_overrides() {
    let class = copy_of("class");
    for student in ["student-b", "student-c"] {
        fs::remove_dir_all(class.path("submissions").join(student)).unwrap();
    }
    fs::remove_dir_all(class.path("grades/feedback")).unwrap();
    for out in ["grades", "commented"] {
        class
            .run(&format!("grade submissions --out {out}"))
            .exits(2)
            .says("had overrides");
    }
    class
        .run("grade submissions --out commented --overrides comments.csv")
        .exits(0)
        .says("0 scores changed");
    class
        .run("grade submissions --out plain")
        .exits(0)
        .says("0 scores changed");
}

#[test]
fn settings_give_the_same_mazes_and_solve_replaces_its_own_files() {
    let class = copy_of("class");
    let results = || {
        let mut rows = class.table("results/summary.csv");
        rows.iter_mut().for_each(|row| drop(row.remove("solve_ms")));
        (rows, class.read("results/paths/numbers/ring.in.txt"))
    };
    let stored = results();
    fs::remove_file(class.path("mazes/bend.txt")).unwrap();
    class.run("solve mazes").exits(0);
    let (rows, listing) = results();
    assert!(
        stored.0[1]
            .iter()
            .all(|(heading, cell)| rows[0][heading] == *cell),
        "{rows:?}"
    );
    assert_eq!(listing, stored.1);
    assert!(!class.path("results/paths/bend.txt").exists());
}

#[test]
fn a_stored_file_that_was_changed_since_is_not_replaced() {
    let class = copy_of("class");
    class
        .write("results/summary.csv", "mine")
        .run("solve mazes")
        .exits(2)
        .says("changed since");
    class
        .write("plain/grades.csv", "mine")
        .run("grade submissions --out plain")
        .exits(2)
        .says("changed since");
}
