//! On the mazes of `init`, completed starters get full marks and faulty programs do not.

use mazekit::{Bug, Task};

use super::fixture;
use crate::support::Scratch;

const FORMS: [&str; 4] = ["file", "chars", "matrix", "walls"];
const STARTERS: [(&str, &str, &str); 4] = [
    ("maze.c", "/* TODO */", "c"),
    ("maze.cpp", "// TODO", "cpp"),
    ("Maze.java", "// TODO", "java"),
    ("maze.py", "# TODO", "py"),
];

fn assignment(task: Task, form: &str, seed: usize) -> Scratch {
    Scratch::from_init(&format!("--task {task} --input {form} --seed {seed}"))
}

fn starters_get_full_marks(task: Task, seed: usize) {
    let course = assignment(task, FORMS[seed % FORMS.len()], seed);
    for (file, todo, language) in STARTERS {
        let starter = course.read(&format!("handout/starter/{file}"));
        let solution =
            fixture(&format!("solutions/{language}.txt")).replace("@TASK@", &task.to_string());
        // A starter for a number has no function that prints a path.
        let is_wanted = |line: &&str| prints_path(&starter) || !prints_path(line);
        let solution: Vec<_> = solution.lines().filter(is_wanted).collect();
        // Students hand in the whole folder, with one of its files completed.
        for (other, ..) in STARTERS {
            course.upload(
                &format!("{language}/starter/{other}"),
                course.read(&format!("handout/starter/{other}")),
            );
        }
        course.upload(
            &format!("{language}/starter/{file}"),
            starter.replace(todo, &solution.join("\n")),
        );
        course.upload(
            &format!("{language}/sample.out"),
            course.read("handout/sample.out"),
        );
    }
    course.mark("").expect_full_marks(STARTERS.len());
}

fn prints_path(line: &str) -> bool {
    line.contains("print_path") || line.contains("printPath")
}

fn faulty_programs_are_caught_and_named(task: Task, seed: usize) {
    let course = assignment(task, "chars", seed);
    let sample_answer = course.read("handout/sample.out");
    let hand_in = |student: &str, bug: &str, form: usize| {
        let settings = format!("TASK \"{task}\"\n#define BUG \"{bug}\"\n#define FORM {form}");
        let source = format!(
            "#define {settings}\n#define SAMPLE_ANSWER {sample_answer:?}\n{}",
            fixture("faulty.c")
        );
        course.upload(&format!("{student}/maze.c"), source);
    };
    hand_in("sound", "none", 0);
    let mut students = Vec::new();
    for bug in Bug::wrong_for(task) {
        let (name, forms) = match bug {
            Bug::NeverUnmarks => ("unmarks", 2),
            Bug::StopsAtFirst => ("stops", 1),
            Bug::LeavesExitMarked => ("exit", 1),
            Bug::StackForShortest => ("stack", 1),
            Bug::VisitingOrder => ("visiting", 1),
            Bug::MissesDirection => ("misses", 4),
            Bug::WrapsRound => ("wraps", 1),
            Bug::AssumesSquare => ("square", 1),
            Bug::CellsForSteps => ("cells", 1),
            Bug::SampleAnswer => ("sample", 1),
            _ => panic!("no program has the bug {bug:?}"),
        };
        for form in 0..forms {
            hand_in(&format!("{name}{form}"), name, form);
            students.push((format!("{name}{form}"), bug));
        }
    }
    let results = course.mark("");
    results.expect("sound", "correct", "");
    for (student, bug) in students {
        let (grade, page) = (
            results.grade(&student),
            course.read(&format!("grades/feedback/{student}.html")),
        );
        let context = format!(
            "{task}, seed {seed}: {grade:?}\n{:?}",
            results.rows(&student)
        );
        // The same output for every maze earns nothing until the teacher has seen it.
        assert_eq!(
            grade["status"] == "review",
            bug == Bug::SampleAnswer,
            "{context}"
        );
        assert_ne!(grade["score"], grade["max_score"], "{context}");
        assert!(page.replace("&#39;", "'").contains(bug.name()), "{context}");
    }
}

const TASKS: [Task; 6] = [
    Task::Any,
    Task::First,
    Task::Shortest,
    Task::All,
    Task::Count,
    Task::Length,
];

#[test]
fn completed_starters_get_full_marks() {
    TASKS
        .into_iter()
        .enumerate()
        .for_each(|(seed, task)| starters_get_full_marks(task, seed));
}

#[test]
fn faulty_programs_lose_marks_and_have_their_bugs_named() {
    TASKS
        .into_iter()
        .enumerate()
        .for_each(|(seed, task)| faulty_programs_are_caught_and_named(task, seed));
}

fn for_twenty_seeds(test: fn(Task, usize)) {
    (0..20).for_each(|seed| TASKS.into_iter().for_each(|task| test(task, seed)));
}

#[test]
#[ignore = "takes some minutes"]
fn starters_on_twenty_seeds() {
    for_twenty_seeds(starters_get_full_marks);
}

#[test]
#[ignore = "takes a minute"]
fn faulty_programs_on_twenty_seeds() {
    for_twenty_seeds(faulty_programs_are_caught_and_named);
}
