//! Zips and sheets that were saved in a local code page.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::class::zipped;
use crate::support::Scratch;

/// A zip whose names are these bytes, unflagged. They take the place of ASCII names of their length.
fn zipped_by_windows(files: &[(Vec<u8>, &str)]) -> Vec<u8> {
    let stand_ins: Vec<String> = files
        .iter()
        .zip('a'..)
        .map(|((name, _), letter)| letter.to_string().repeat(name.len()))
        .collect();
    let entries: Vec<_> = stand_ins
        .iter()
        .zip(files)
        .map(|(name, (_, text))| (name.as_str(), text.as_bytes()))
        .collect();
    let mut zip = zipped(&entries);
    for (stand_in, (name, _)) in stand_ins.iter().zip(files) {
        // The last match, since the byte before a name may be the same letter.
        while let Some(at) = zip
            .windows(name.len())
            .rposition(|bytes| bytes == stand_in.as_bytes())
        {
            zip[at..at + name.len()].copy_from_slice(name);
        }
    }
    zip
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn names_in_a_local_code_page_are_read_and_kept_apart() {
    // In Shift-JIS and Big5, 表 and 功 end in the byte of a backslash.
    for (encoding, [right, wrong]) in [
        (GBK, ["学生乙", "学生甲"]),
        (SHIFT_JIS, ["代表の一", "代表の二"]),
        (BIG5, ["成功學生一", "成功學生二"]),
    ] {
        let class = Scratch::class();
        let files = [(right, "RRDD"), (wrong, "RDRD")]
            .map(|(name, text)| (encoded(&format!("{name}/ring.txt"), encoding), text));
        class
            .write("in.zip", zipped_by_windows(&files))
            .run("grade in.zip --mazes mazes/ring.txt")
            .exits(0);
        assert_eq!(class.scores(), [format!("{right}=1"), format!("{wrong}=0")]);
    }
    let class = Scratch::class();
    class.write(
        "in.zip",
        zipped_by_windows(&[(b"Sch\x81ler A/ring.txt".to_vec(), "RRDD")]),
    );
    class.run("grade in.zip --mazes mazes/ring.txt").exits(0);
    assert_eq!(class.scores(), ["Schüler A=1"]);
}

#[test]
fn names_too_short_to_guess_from_are_not_cut_at_a_characters_second_byte() {
    let class = Scratch::class();
    let files =
        ["能代", "能勢", "z"].map(|name| (encoded(&format!("{name}/ring.txt"), SHIFT_JIS), "RRDD"));
    class
        .write("in.zip", zipped_by_windows(&files))
        .run("grade in.zip --mazes mazes/ring.txt")
        .exits(0);
    assert_eq!(class.scores(), ["z=1", "能代=1", "能勢=1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_finds_a_part_whose_name_is_too_short_to_guess_from() {
    let class = Scratch::class();
    let files = [
        ("main.py", "import 迷宫\nprint(迷宫.PATH)"),
        ("迷宫.py", "PATH = 'RRDD'"),
    ];
    class.write(
        "in/a.zip",
        zipped_by_windows(&files.map(|(name, text)| (encoded(name, GBK), text))),
    );
    class.run("grade in --mazes mazes/ring.txt").exits(0);
    assert_eq!(class.scores(), ["a=1"]);
}

#[test]
fn a_sheet_is_read_and_goes_back_in_its_own_encoding() {
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let cases: [(&str, &str, Save<'_>); 6] = [
        ("学生甲", "很好，继续努力", &|text| {
            encoded(text, GBK)
        }),
        ("代表の学生", "よくできました", &|text| {
            encoded(text, SHIFT_JIS)
        }),
        (
            "Студент Первый",
            "Хорошая работа",
            &|text| encoded(text, WINDOWS_1251),
        ),
        ("Élève à côté", "Très bien, déjà", &|text| {
            encoded(text, WINDOWS_1252)
        }),
        ("学生甲", "很好", &|text| {
            utf_16(text, u16::to_le_bytes)
        }),
        ("Élève", "Très bien", &|text| {
            utf_16(text, u16::to_be_bytes)
        }),
    ];
    for (name, comment, saved) in cases {
        let class = Scratch::class();
        let sheet = |grade: &str| {
            saved(&format!(
                "Student,ID,Section,Maze (1)\r\n{name},11,\"{comment}\",{grade}\r\nB,12,x,\r\n"
            ))
        };
        class
            .hand_in(name, ["RRR", "RRDD"])
            .write("export.csv", sheet(""));
        class.write(
            "o.csv",
            saved(&format!(
                "student,points,comment\n{name},1.5,\"{comment}\"\n"
            )),
        );
        class
            .run("grade in --gradebook export.csv --overrides o.csv")
            .exits(0);
        assert_eq!(
            std::fs::read(class.path("grades/gradebook.csv")).unwrap(),
            sheet("1.50"),
            "{name}"
        );
        assert!(
            class
                .read(&format!("grades/feedback/{}.html", name.replace(' ', "_")))
                .contains(comment)
        );
    }
}
