//! The sample files in the teacher's guide. Its commands are run with those of all the docs.

use super::class::RING;
use crate::support::Scratch;

const GUIDE: &str = include_str!("../../docs/grading.md");

fn block(page: &'static str, language: &str) -> &'static str {
    page.split_once(&format!("```{language}\n"))
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0
}

#[test]
fn the_guides_overrides_apply_to_the_sample_class() {
    let class = Scratch::new();
    class.copy("tests/class", "tests/class");
    let command = "grade tests/class/submissions --assignment tests/class --overrides";
    class
        .write("decisions.csv", block(GUIDE, "csv"))
        .run(&format!("{command} decisions.csv"))
        .exits(0);
    assert_eq!(
        class.scores()[3..],
        ["student-d=15", "student-e=12", "student-f=18"]
    );
    class
        .run(&format!("{command} tests/class/overrides.csv"))
        .exits(0)
        .says("student-d: 15 -> 16");
}

#[test]
fn the_guides_assignment_gives_the_points_that_it_says() {
    let class = Scratch::new();
    for maze in ["spiral", "big-1", "secret-1"] {
        class.write(&format!("mazes/{maze}.txt"), RING);
    }
    class
        .write("in/a/spiral.txt", "RRDD")
        .write("in/b/big-1.txt", "(1,1) (1,2) (1,3) (2,3) (3,3)");
    class
        .write("assignment.toml", block(GUIDE, "toml"))
        .run("grade in")
        .exits(0);
    // 3 of 6 points, and 2 of 6 less a tenth, scaled to 20.
    assert_eq!(class.scores(), ["a=10", "b=6"]);
}
