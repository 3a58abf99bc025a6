//! The two textbook exercises, as students write them.

use super::fixture;
use crate::support::Scratch;

fn hand_in_all(course: &Scratch, exercise: &str, java_file: &str) {
    for (student, file) in [
        ("a", "maze.c"),
        ("b", "maze.cpp"),
        ("c", java_file),
        ("d", "maze.py"),
    ] {
        course.upload(
            &format!("student-{student}/{file}"),
            fixture(&format!("{exercise}/{file}")),
        );
    }
}

#[test]
fn backtracking_that_prompts_and_prints_numbered_grids_gets_full_marks() {
    let course = Scratch::from_init("--task all --input walls --size 5x5");
    course.write("mazes/room.txt", "#####\n#S..#\n#...#\n#..E#\n#####\n");
    hand_in_all(&course, "backtracking", "Maze-1.java");
    course.mark("").expect_full_marks(4);
}

#[test]
fn a_stack_search_that_prints_five_cells_a_line_gets_full_marks() {
    let course = Scratch::from_init("--task first --input matrix");
    hand_in_all(&course, "stack", "Lab4.java");
    course.mark("").expect_full_marks(4);
}
