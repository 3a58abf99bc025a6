//! Filling in Canvas's and Moodle's sheets.

use super::class::zipped;
use crate::support::Scratch;

/// Students 101 to 104 earn 2 of 2, 1 of 2, a review and 0 of 2.
fn class_from(name: fn(&str, u32, &str) -> String) -> Scratch {
    let class = Scratch::class();
    let students = [
        ("a", 101, "RRR", "RRDD"),
        ("b", 102, "RRR", "RDRD"),
        ("c", 103, "RRR", "?"),
        ("d", 104, "DRRRU", "RDRD"),
    ];
    let files = students.map(|(student, id, hall, ring)| {
        [
            (name(student, id, "hall.txt"), hall),
            (name(student, id, "ring.txt"), ring),
        ]
    });
    let files: Vec<_> = files
        .as_flattened()
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()))
        .collect();
    class.write("in.zip", zipped(&files));
    class
}

fn canvas_class() -> Scratch {
    class_from(|student, id, file| format!("{student}student_{id}_9{id}_{file}"))
}

fn moodle_class() -> Scratch {
    class_from(|student, id, file| format!("Student {student}_{id}_assignsubmission_file/{file}"))
}

/// `sheet` has `«before|after»` in each cell that must change.
#[track_caller]
fn expect_filled(class: &Scratch, sheet: &str, flags: &str, said: &str) {
    let version = |side: usize| -> String {
        let parts = sheet.split(['«', '»']).enumerate();
        parts
            .map(|(index, part)| {
                if index % 2 == 0 {
                    part
                } else {
                    part.split('|').nth(side).unwrap()
                }
            })
            .collect()
    };
    class
        .write("export.csv", version(0))
        .run(&format!("grade in.zip --gradebook export.csv{flags}"))
        .exits(1)
        .says(said);
    assert_eq!(class.read("grades/gradebook.csv"), version(1));
    assert_eq!(class.read("export.csv"), version(0));
}

#[test]
fn a_canvas_sheet_changes_only_in_this_assignments_cells() {
    let sheet = "Student,ID,SIS Login ID,Section,Quiz (7),Maze (5150),Current Score\n\
        ,,,,,Manual Posting,\n    Points Possible,,,,10.00,25.00,(read only)\n\
        \"A, \"\"Student\"\"\",101,sa,Lab A,=1+1,«|25.00»,90.0\n\
        \"B, Student\",102,sb,\"Lab\nB\",7,«3.00|12.50», 70\n\
        \"C, Student\",103,sc,Lab A,0.00,«0.00|»,0\n\
        \"E, Student\",105,se,Lab A,EX,,";
    let said = "not filled in, to review: cstudent\n  not filled in, sent nothing: E, Student\n  not found on the sheet: dstudent";
    let class = canvas_class();
    for column in ["maze", "5150"] {
        expect_filled(&class, sheet, &format!(" --column {column}"), said);
    }
    class
        .run("grade in.zip --gradebook export.csv")
        .exits(2)
        .says("choose with --column among \"Quiz (7)\", \"Maze (5150)\"");
}

#[test]
fn a_canvas_sheet_keeps_its_semicolons_commas_and_excuses() {
    let sheet = "\u{feff}Apellido;Nombre;ID;Sección;Laberinto (5150)\r\n    Puntos posibles;;;;7,50\r\n\
        A;Uno;101;1;«|7,50»\r\nB;Dos;102;1;«|3,75»\r\nC;Tres;103;1;\r\nD;Cuatro;104;1;EX\r\n";
    expect_filled(
        &canvas_class(),
        sheet,
        "",
        "not filled in, excused: dstudent",
    );
}

#[test]
fn a_moodle_sheet_is_filled_in_any_language() {
    let german = "\u{feff}ID,\"Vollständiger Name\",Status,Gruppe,Bewertung,Bestwertung,\"Zuletzt geändert (Bewertung)\",\"Feedback als Kommentar\"\n\
        Teilnehmer/in101,\"Student a\",Abgegeben,,«|\"20,00\"»,\"20,00\",-,\"Gut, weiter so\"\n\
        Teilnehmer/in102,\"Student b\",Abgegeben,,«\"1,00\"|\"10,00\"»,\"20,00\",-,\n\
        Teilnehmer/in103,\"Student c\",Abgegeben,,,\"20,00\",-,\n\
        Teilnehmer/in104,\"Student d\",Abgegeben,,«|\"0,00\"»,\"20,00\",-,";
    let class = moodle_class();
    expect_filled(&class, german, "", "3 grades filled in");
    let french = "Identifiant;Nom complet;Note;Note maximale;Dernière modification (note)\r\n\
        Participant 102;Student b;«|50,00»;100,00;-\r\nParticipant 103;Student c;;100,00;-\r\nParticipant 101;Student a;«|100,00»;100,00;-\r\n";
    expect_filled(&class, french, "", "not found on the sheet: Student d");

    let feedback = zip::ZipArchive::new(
        std::fs::File::open(class.path("grades/moodle-feedback.zip")).unwrap(),
    )
    .unwrap();
    let names: Vec<_> = feedback.file_names().map(Result::unwrap).collect();
    assert_eq!(
        names,
        [
            "Student a_101_assignsubmission_file_feedback.html",
            "Student b_102_assignsubmission_file_feedback.html"
        ]
    );
}

#[test]
fn folders_are_matched_by_a_login_or_name_that_only_one_row_has() {
    let class = class_from(|_, id, file| {
        format!(
            "{}/{file}",
            ["a", "Student B", "c", "twin"][id as usize - 101]
        )
    });
    let sheet = "Student,ID,SIS Login ID,Section,Maze (1)\n\
        \"A, Student\",11,a@example.edu,Lab,«|2.00»\n\"B, Student\",12,sb,Lab,«|1.00»\nTwin,13,t1,Lab,\nTwin,14,t2,Lab,\n";
    expect_filled(&class, sheet, "", "not found on the sheet: c; twin");
}

#[test]
fn a_sheet_that_is_not_this_classs_is_refused_before_grading() {
    let class = moodle_class();
    for (sheet, said) in [
        (
            "Identifier,Full name,Grade,Maximum Grade\nParticipant 900,Student a,,20.00\n",
            "none of the students",
        ),
        (
            "name,town,age\nx,y,3\n",
            "neither a Canvas gradebook nor a Moodle grading worksheet",
        ),
        ("PK\x03\x04", "save it as CSV"),
    ] {
        class
            .write("export.csv", sheet)
            .run("grade in.zip --gradebook export.csv")
            .exits(2)
            .says(said);
        assert!(!class.path("grades").exists());
    }
}
