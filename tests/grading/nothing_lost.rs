//! No run loses the teacher's decisions or files.

use crate::support::Scratch;

fn class() -> Scratch {
    let class = Scratch::class();
    class
        .hand_in("a", ["RRR", "RRDD"])
        .hand_in("b", ["RRR", "?"])
        .write("o.csv", "student,points\nb,1.5\n");
    class
}

#[test]
fn a_run_that_forgets_the_overrides_stops() {
    let class = class();
    class.run("grade in --overrides o.csv").exits(0);
    for words in ["grade in", "grade in --force", "grade in/a --gradescope"] {
        class
            .run(words)
            .exits(2)
            .says("the last run into this folder had overrides")
            .says("--no-overrides");
        assert_eq!(class.scores(), ["a=2", "b=1.5"]);
    }
    class
        .run("grade in --no-overrides")
        .exits(1)
        .says("b: 1.5 -> review");
    class.run("grade in").exits(1);
}

#[test]
fn the_assignment_may_name_the_overrides() {
    let class = class();
    class.write(
        "lab/assignment.toml",
        "task = 'shortest'\nmazes = '../mazes'\noverrides = 'mine.csv'",
    );
    class
        .run("grade in --assignment lab")
        .exits(2)
        .says("mine.csv");
    class
        .write("lab/mine.csv", "student,points\nb,1\n")
        .run("grade in --assignment lab")
        .exits(0);
    assert_eq!(class.scores(), ["a=2", "b=1"]);
    class
        .run("grade in --assignment lab --overrides o.csv")
        .exits(0)
        .says("b: 1 -> 1.5");
    class
        .run("grade in --assignment lab --no-overrides")
        .exits(1);
}

#[test]
fn a_quote_that_swallows_a_row_is_an_error_at_the_quote() {
    let class = class();
    for rest in [
        "\na,1,Private\n",
        "\r\na,1,\"Private\"\r\n",
        "\na,1,The 5\"\n",
        "",
    ] {
        class.write(
            "o.csv",
            format!("student,points,comment\nb,1,\"Almost{rest}"),
        );
        class
            .run("grade in --overrides o.csv")
            .exits(2)
            .says("o.csv:2:5: this quote is not closed");
    }
    class.write(
        "export.csv",
        "Student,ID,Section,Maze (1)\n\"a,11,x,\n\"b\",12,x,\n",
    );
    class
        .run("grade in --gradebook export.csv")
        .exits(2)
        .says("export.csv:2:1: this quote is not closed");

    class.write(
        "o.csv",
        "student,points,comment\nb,1,\"Two\nlines, \"\"quoted\"\"\" \na,1,\"Good\" on 5\" mazes",
    );
    class.run("grade in --overrides o.csv").exits(0);
    assert_eq!(class.scores(), ["a=1", "b=1"]);
}

#[test]
fn no_input_is_replaced_even_by_force() {
    let sheet = "Student,ID,Section,Maze (1)\na,11,x,\n";
    for (input, text, words) in [
        (
            "out/gradebook.csv",
            sheet,
            "in --gradebook out/gradebook.csv",
        ),
        (
            "out/grades.csv",
            "student,points\nb,1\n",
            "in --overrides out/grades.csv",
        ),
        (
            "out/results.csv",
            "task = 'any'\nmazes = '../mazes'",
            "in --assignment out/results.csv",
        ),
        ("out/results.csv", "S,.,E\n", "in --mazes out/results.csv"),
        (
            "out/feedback/a.html",
            "RRDD",
            "out/feedback --mazes mazes/ring.txt",
        ),
        ("out/review/ring.txt", "RRDD", "out"),
        ("out/results.json", "RRDD", "out/results.json --gradescope"),
    ] {
        let class = class();
        class
            .write(input, text)
            .run(&format!("grade {words} --out out --force"))
            .exits(2)
            .says("one of the run's inputs");
        assert_eq!(class.read(input), text);
    }
}

#[test]
fn the_output_is_never_taken_for_a_student() {
    let class = Scratch::class();
    class.write("a/hall.txt", "RRR").write("b/hall.txt", "?");
    for out in ["grades", ".", ".", "old/week1", "old/week1"] {
        class
            .run(&format!("grade . --out {out}"))
            .exits(1)
            .says("2 students on 2 mazes");
    }
    // The autograder's results may lie in the submission.
    for _ in 0..2 {
        class.run("grade a --gradescope --out a").exits(0);
    }
}
