//! Programs in several files, among tests, backups and drafts.

use super::uploads::JAVA_ANSWER;
use super::{ANSWER, c_program};
use crate::support::Scratch;

#[test]
fn c_is_built_without_its_tests_and_backups() {
    let course = Scratch::corridors("");
    let solve = c_program(ANSWER).replace("int main", "void solve");
    for student in ["tested", "framework", "backup", "old", "draft"] {
        course.upload(
            &format!("{student}/main.c"),
            "void solve(void);\nint main() { solve(); }",
        );
        course.upload(&format!("{student}/solve.c"), &solve);
    }
    course.upload(
        "tested/test_solve.c",
        "#include \"solve.c\"\nint main() { return 1; }",
    );
    course.upload(
        "framework/test_solve.c",
        "#include <no_such_framework.h>\n#include \"solve.c\"",
    );
    course
        .upload("backup/backup/solve.c", "void solve(void) {}")
        .upload("old/solve_old.c", "void solve(void) {}");
    course.upload("draft/scratch.c", "void solve(void) { int }");
    let results = course.mark("");
    ["tested", "framework", "backup"]
        .iter()
        .for_each(|student| results.expect(student, "correct", ""));
    results.expect("draft", "review", "scratch.c");
    results.expect("old", "review", "several files define solve");
    assert!(
        course
            .read("grades/runs/old/build.log")
            .contains("program.o")
    );
}

#[test]
fn java_takes_the_class_beside_the_main_file_and_guesses_at_no_other() {
    let course = Scratch::corridors("");
    let solver = |body: &str| format!("class Solver {{ static void go() {{ {body} }} }}");
    for (student, folder) in [("beside", "src"), ("apart", "new")] {
        let main = "class Main { public static void main(String[] a) { Solver.go(); } }";
        course.upload(&format!("{student}/src/Main.java"), main);
        course.upload(
            &format!("{student}/{folder}/Solver.java"),
            solver(JAVA_ANSWER),
        );
        course.upload(&format!("{student}/backup/Solver.java"), solver(""));
    }
    let results = course.mark("");
    results.expect("beside", "correct", "");
    results.expect("apart", "review", "versions of one class");
}
