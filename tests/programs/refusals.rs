//! A program that fails on something that confinement refuses goes to review, with what that was.

use super::confinement::for_each_user;
use super::uploads::JAVA_ANSWER;
use super::{ANSWER, PYTHON_ANSWER, c_program};
use crate::support::Scratch;

fn java(body: &str) -> String {
    format!(
        "import java.io.*;\nclass A {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
    )
}

#[test]
fn a_refusal_is_named_however_the_program_takes_it() {
    for_each_user(|grader| {
        let course = Scratch::corridors("");
        let log = course.path("debug.log");
        let open = format!("FILE *log = fopen({log:?}, \"w\");");
        course.upload(
            "segfault/a.c",
            c_program(&format!("{open} fputs(\"x\", log); {ANSWER}")),
        );
        course.upload(
            "silent/a.c",
            c_program(&format!("{open} if (!log) return 0; {ANSWER}")),
        );
        course.upload(
            "gives-up/a.c",
            c_program(&format!(
                "{open} if (!log) {{ puts(\"No path\"); return 0; }} {ANSWER}"
            )),
        );
        course.upload(
            "folder/a.c",
            c_program(&format!("if (mkdir({log:?}, 0777)) return 1; {ANSWER}")),
        );
        course.upload(
            "socket/a.c",
            c_program(&format!(
                "if (socket(AF_INET, SOCK_STREAM, 0) < 0) return 1; {ANSWER}"
            )),
        );
        course.upload("ignores/a.c", c_program(&format!("{open} {ANSWER}")));
        course.upload(
            "afterwards/a.c",
            c_program(&format!("{ANSWER} {open} fputs(\"x\", log);")),
        );
        course.upload(
            "mistaken/a.c",
            c_program(&format!(
                "{open} getchar(); puts(getchar() == '.' ? \"RR\" : \"DR\");"
            )),
        );
        let results = course.mark_with(grader(&course));
        for student in ["segfault", "silent", "gives-up", "folder"] {
            results.expect(
                student,
                "review",
                &format!("did not let the program write {}", log.display()),
            );
        }
        results.expect("socket", "review", "use the network");
        ["ignores", "afterwards"]
            .iter()
            .for_each(|student| results.expect(student, "correct", ""));
        assert_eq!(
            results.grade("mistaken")["score"],
            "1",
            "a refusal that did no harm excuses no mistake"
        );
    });
}

#[test]
fn so_it_is_in_every_language_and_runtimes_raise_no_false_alarm() {
    let course = Scratch::corridors("");
    let log = course.path("debug.log");
    let stream = format!("std::ofstream log({log:?}); if (!log) return 0; {ANSWER}");
    course.upload(
        "cpp/a.cpp",
        format!("#include <fstream>\n{}", c_program(&stream)),
    );
    course.upload(
        "java/A.java",
        java(&format!(
            "try {{ new FileWriter({log:?}); {JAVA_ANSWER} }} catch (IOException e) {{}}"
        )),
    );
    course.upload(
        "python/a.py",
        format!("try:\n    open({log:?}, 'w')\n    {PYTHON_ANSWER}except OSError:\n    pass"),
    );
    let library = "java.nio.file.Files.write(java.nio.file.Paths.get(\"note\"), new byte[1]); new java.util.Date().toString();";
    course.upload(
        "java-bug/A.java",
        java(&format!("{library} int[] none = {{}}; none[0] = 1;")),
    );
    course.upload(
        "python-bug/a.py",
        "import collections, datetime, os, random, tracemalloc\nos.cpu_count()\n1 // 0",
    );
    let results = course.mark("");
    ["cpp", "java", "python"]
        .iter()
        .for_each(|student| results.expect(student, "review", "debug.log"));
    for row in ["java-bug", "python-bug"]
        .into_iter()
        .flat_map(|student| results.rows(student))
    {
        assert!(!row["detail"].contains("confinement"), "{row:?}");
    }
}

#[test]
fn a_program_may_report_its_own_memory_and_no_other() {
    for_each_user(|grader| {
        let course = Scratch::corridors("");
        let read = |process: &str, file: &str| {
            c_program(&format!(
                "char name[64], line[64]; sprintf(name, \"/proc/%d/{file}\", {process}); fgets(line, 64, fopen(name, \"r\")); {ANSWER}"
            ))
        };
        course
            .upload("own/a.c", read("getpid()", "statm"))
            .upload("parent/a.c", read("getppid()", "status"));
        let check = r#"char name[64]; fscanf(fopen("/proc/self/status", "r"), "Name: %63s", name); if (strcmp(name, "built-solver")) abort();"#;
        course.upload("self/a.c", c_program(&format!("{check} {ANSWER}")));
        let results = course.mark_with(grader(&course));
        ["own", "self"]
            .iter()
            .for_each(|student| results.expect(student, "correct", ""));
        results.expect("parent", "review", "read /proc/");
    });
}

#[test]
fn what_python_reads_is_watched_too() {
    let course = Scratch::corridors("");
    let private = course.path("assignment.toml");
    course.upload(
        "memory/a.py",
        format!("open('/proc/self/status').read()\n{PYTHON_ANSWER}"),
    );
    let read = format!(
        "import pathlib\ntry:\n    pathlib.Path({private:?}).read_text()\nexcept OSError:\n    exit()"
    );
    course.upload("caught/a.py", read).upload(
        "unforeseen/a.py",
        format!("import io\nio.FileIO({private:?})"),
    );
    let results = course.mark("");
    results.expect("memory", "correct", "");
    ["caught", "unforeseen"]
        .iter()
        .for_each(|student| results.expect(student, "review", "assignment.toml"));
}

#[test]
fn a_right_answer_counts_though_a_library_is_missing_afterwards() {
    let course = Scratch::corridors("");
    course
        .upload("a/a.py", format!("{PYTHON_ANSWER}import no_such_plotter"))
        .mark("")
        .expect_full_marks(1);
}
