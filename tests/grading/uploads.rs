//! Folders and zips to students and their answers, however messy.

use std::io::{Cursor, Write};

use super::class::{HALL, RING, zipped};
use crate::support::Scratch;

#[test]
fn a_student_may_be_a_folder_or_a_zip_with_files_named_in_many_ways() {
    let class = Scratch::class();
    class
        .write("in/a/HALL.OUT", "RRR")
        .write("in/a/Ring_answer.txt", "RRDD")
        .write("in/a/README.md", "RRR");
    class
        .write("in/b/lab/hall/output.txt", "RRR")
        .write("in/b/lab/ringsolution.txt", "RRDD")
        .write("in/b/.DS_Store", "\0");
    // Copies of the mazes, a second copy of an answer and a picture of it are no rivals to the answer.
    class
        .hand_in("c", [HALL, RING])
        .write("in/c/hall.out", "RRR")
        .write("in/c/ring.out", "RRDD")
        .write("in/c/old/ring.out", "RRDD");
    class.write("in/c/ring.png", "\0");
    let inner = zipped(&[
        ("answers\\hall.txt", b"RRR"),
        ("__MACOSX/._ring.txt", b"\0"),
    ]);
    let utf16: Vec<u8> = "\u{feff}RRDD\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    class
        .write(
            "in/d.zip",
            zipped(&[("d/inner.zip", &inner), ("d/ring.txt", &utf16)]),
        )
        .write("in/notes.csv", "");
    class
        .run("grade in")
        .exits(0)
        .says("Passed over, as no student's: notes.csv");
    assert_eq!(class.scores(), ["a=2", "b=2", "c=2", "d=2"]);
}

#[test]
fn numbered_mazes_are_told_apart() {
    let class = Scratch::new();
    for (name, length) in [("maze", 1), ("maze-1", 2), ("maze10", 3), ("maze2", 4)] {
        class.write(
            &format!("mazes/{name}.txt"),
            format!("S{}E", ".".repeat(length)),
        );
    }
    class
        .write("in/a/maze.out", "2")
        .write("in/a/Maze_01.out", "3")
        .write("in/a/maze10-1.out", "4")
        .write("in/a/output2.txt", "5");
    class.run("grade in --task length").exits(0);
    assert_eq!(class.scores(), ["a=4"]);
}

#[test]
fn a_file_for_each_student_answers_a_single_maze() {
    let class = Scratch::class();
    class
        .write("in/a.txt", "RRDD")
        .write("in/b.out", "RDRD")
        .run("grade in --mazes mazes/ring.txt")
        .exits(0);
    assert_eq!(class.scores(), ["a=1", "b=0"]);
    class
        .hand_in("c", ["RRR", "RRDD"])
        .run("grade in/c")
        .exits(2)
        .says("one student's answers");
}

#[test]
fn canvas_and_moodle_downloads_give_names_and_lateness() {
    let class = Scratch::class();
    let canvas = zipped(&[
        ("astudent_4821_90317_hall.txt", b"RRR"),
        ("astudent_4821_90318_ring-1.txt", b"RRDD"),
        ("astudent_4900_90319_hall.txt", b"RRR"),
        (
            "group_1_LATE_4835_90402_all_2_mazes.zip",
            &zipped(&[("hall.txt", b"RRR"), ("ring.txt", b"DDRR")]),
        ),
    ]);
    class
        .write("canvas.zip", canvas)
        .run("grade canvas.zip")
        .exits(0);
    assert_eq!(
        class.scores(),
        ["astudent (4821)=2", "astudent (4900)=1", "group_1=2"]
    );
    assert_eq!(
        class
            .table("grades/grades.csv")
            .iter()
            .map(|row| &row["late"])
            .collect::<Vec<_>>(),
        ["false", "false", "true"]
    );

    let moodle = zipped(&[
        ("Student A_7312_assignsubmission_file/ring.txt", b"RRDD"),
        (
            "Student B_7313_assignsubmission_file_/sub/ring.txt",
            b"RRDD",
        ),
        ("Student Ç_7314_assignsubmission_file_ring.txt", b"RDRD"),
        (
            "Student D_7315_assignsubmission_onlinetext/onlinetext.html",
            b"<html><body><p>down -&gt; down<br>right&nbsp;right</p></body></html>",
        ),
    ]);
    class
        .write("moodle.zip", moodle)
        .run("grade moodle.zip --mazes mazes/ring.txt")
        .exits(0)
        .says("For moodle-feedback.zip, give the grading worksheet with --gradebook");
    assert!(!class.path("grades/moodle-feedback.zip").exists());
    assert_eq!(
        class.scores(),
        ["Student A=1", "Student B=1", "Student D=1", "Student Ç=0"]
    );
}

#[test]
fn a_zipped_folder_of_students_is_unwrapped() {
    let class = Scratch::class();
    class.write(
        "lab.zip",
        zipped(&[
            ("week 3/a/hall.txt", b"RRR"),
            ("week 3/b/ring.txt", b"RRDD"),
            ("__MACOSX/x", b""),
        ]),
    );
    class.run("grade lab.zip").exits(0);
    assert_eq!(class.scores(), ["a=1", "b=1"]);
}

#[test]
fn a_bad_upload_costs_that_student_alone_and_is_no_zero() {
    let class = Scratch::class();
    let answers = zipped(&[("hall.txt", b"RRR"), ("ring.txt", b"RRDD")]);
    let nested = (0..4).fold(answers.clone(), |inner, _| zipped(&[("again.zip", &inner)]));
    let names: Vec<String> = (0..5001).map(|number| format!("{number}")).collect();
    let mut swarm = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    names
        .iter()
        .for_each(|name| swarm.start_file(name, stored).unwrap());
    let mut linking = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linking
        .add_symlink("ring.txt", "../good/ring.txt", stored)
        .unwrap();
    // This one says that its 65 MiB of zeros are 4 bytes.
    let mut lying = zipped(&[("ring.txt", &vec![0; 65 << 20])]);
    let true_size = (65u32 << 20).to_le_bytes();
    while let Some(at) = lying.windows(4).position(|bytes| bytes == true_size) {
        (&mut lying[at..]).write_all(&4u32.to_le_bytes()).unwrap();
    }
    class
        .hand_in("good", ["RRR", "RRDD"])
        .hand_in("binary", ["RRR", "\x7fELF\0\0"])
        .hand_in("huge", ["RRR", ""]);
    std::fs::File::create(class.path("in/huge/ring.txt"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    class
        .hand_in("twice", ["RRR", "RRDD"])
        .write("in/twice/ring.out", "RDRD")
        .write("in/misnamed/answers.txt", "RRR\nRRDD");
    class
        .write("in/broken.zip", &answers[..answers.len() / 2])
        .write("in/nested.zip", nested)
        .write("in/lying.zip", lying);
    class
        .write("in/climbing.zip", zipped(&[("../../escaped.txt", b"RRR")]))
        .write("in/rar.rar", "Rar!");
    class
        .write("in/swarm.zip", swarm.finish().unwrap().into_inner())
        .write("in/linking.zip", linking.finish().unwrap().into_inner());
    class
        .run("grade in")
        .exits(1)
        .says("1 graded (mean 2 of 2), 11 to review");
    for (student, reason) in [
        ("binary", "ring.txt is not a plain text file"),
        ("huge", "ring.txt is larger than 64.0 MiB"),
        (
            "twice",
            "differing files could be the answer: ring.out, ring.txt",
        ),
        ("misnamed", "the answer may be in answers.txt"),
        ("broken", "broken.zip is a broken zip"),
        ("nested", "lies inside 3 other zips"),
        ("lying", "lying/ring.txt is "),
        ("climbing", "leads out of its archive"),
        ("rar", "the answer may be in rar.rar"),
        ("swarm", "more than 5000 files"),
        ("linking", "is a link"),
    ] {
        let result = class.result(student, "ring.txt");
        assert!(
            result["verdict"] == "review"
                && result["points"].is_empty()
                && result["detail"].contains(reason),
            "{result:?}"
        );
    }
    assert_eq!(class.result("huge", "hall.txt")["verdict"], "correct");
    assert!(!class.path("escaped.txt").exists());
}

#[test]
fn a_download_that_cant_be_read_touches_nothing() {
    let class = Scratch::class();
    class
        .write("half.zip", &zipped(&[("a/ring.txt", b"RRDD")])[..40])
        .write("empty/.keep", "");
    class
        .run("grade half.zip")
        .exits(2)
        .says("download it again");
    class
        .run("grade empty")
        .exits(2)
        .says("there are no submissions here");
    class.run("grade absent").exits(2).says("absent");
    assert!(!class.path("grades").exists());
}

#[cfg(unix)]
#[test]
fn links_are_not_followed_to_a_classmates_answers() {
    let class = Scratch::class();
    class
        .hand_in("a", ["RRR", "RRDD"])
        .write("in/b/hall.txt", "RRR");
    std::os::unix::fs::symlink("../a/ring.txt", class.path("in/b/ring.txt")).unwrap();
    std::os::unix::fs::symlink("a", class.path("in/c")).unwrap();
    class.run("grade in").exits(1).says("is a link");
    assert_eq!(class.scores(), ["a=2", "b=", "c="]);
}

#[test]
fn names_stay_text_in_tables_and_file_names() {
    let class = Scratch::class();
    let names = ["=1+2", "<i>b", "CON", "Ann", "ann", "\u{1b}[31m"];
    let files: Vec<String> = names
        .iter()
        .map(|name| format!("{name}/=ring.txt"))
        .collect();
    class.write(
        "in.zip",
        zipped(
            &files
                .iter()
                .map(|name| (name.as_str(), &b"\0"[..]))
                .collect::<Vec<_>>(),
        ),
    );
    assert!(
        !class
            .run("grade in.zip")
            .exits(1)
            .says("To review")
            .stderr
            .contains('\u{1b}')
    );
    assert_eq!(
        class.result("'=1+2", "ring.txt")["detail"],
        "'=ring.txt is not a plain text file"
    );
    let mut pages: Vec<_> = class
        .path("grades/feedback")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    pages.sort();
    assert_eq!(
        pages,
        [
            "1_2.html",
            "31m.html",
            "Ann.html",
            "_CON.html",
            "ann~2.html",
            "i_b.html"
        ]
    );
}

#[test]
fn no_file_s_name_merges_two_students() {
    let class = Scratch::class();
    class
        .write("dated/student-a_2026_03_ring.txt", "RRDD")
        .write("dated/student-b_2026_03_ring.txt", "RDRD");
    class.run("grade dated --mazes mazes/ring.txt").exits(0);
    assert_eq!(class.scores(), ["student-a=1", "student-b=0"]);

    class
        .write("dotted/a.one", "RRDD")
        .write("dotted/a.two", "RRDD")
        .write("dotted/b.txt", "RDRD");
    class
        .write("dotted/b.out", "RDRD")
        .run("grade dotted --mazes mazes/ring.txt")
        .exits(0);
    assert_eq!(class.scores(), ["a.one=1", "a.two=1", "b=0"]);

    class.write("in/astudent_4821_90317_ring.txt", "RRDD");
    class.write(
        "in/bstudent_4835_90404_y_4821_assignsubmission_file_ring.txt",
        "RDRD",
    );
    class.run("grade in --mazes mazes/ring.txt").exits(0);
    assert_eq!(class.scores(), ["astudent=1", "bstudent=0"]);
}

#[test]
#[cfg(unix)]
fn a_name_that_climbs_out_of_its_folder_costs_that_student_alone() {
    let class = Scratch::class();
    class
        .hand_in("a", ["RRR", "RRDD"])
        .hand_in("b", ["RRR", "RRDD"])
        .write(r"in/b/x\..\..\escaped.txt", "");
    class
        .run("grade in")
        .exits(1)
        .says("leads out of its folder");
    assert_eq!(class.scores(), ["a=2", "b="]);
}

#[test]
fn a_picture_with_nothing_to_mark_is_an_answer_and_a_copy_of_the_input_is_not() {
    const HALL_DRAWN: &str = "S**E\n....\n";
    const STEP: &str = "SE.\n.#.\n...\n";
    let class = Scratch::class();
    class.write("mazes/step.txt", STEP);
    class
        .hand_in("a", [HALL_DRAWN, "S**\n.#*\n..E\n"])
        .write("in/a/step.txt", STEP);
    // These two hand in the mazes as well.
    for student in ["b", "c"] {
        class
            .hand_in(student, [HALL, RING])
            .write(&format!("in/{student}/step.txt"), STEP);
        class.write(&format!("in/{student}/hall.out"), HALL_DRAWN);
    }
    class
        .write("in/b/step.out", STEP)
        .write("in/c/ring.out", "RRDD");
    class
        .run("grade in")
        .exits(1)
        .says("c, step.txt: no file is named for this maze, but the answer may be in step.txt");
    assert_eq!(class.scores(), ["a=3", "b=2", "c="]);
    assert_eq!(class.result("b", "ring.txt")["verdict"], "missing");
}
