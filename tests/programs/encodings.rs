//! Source and output that are not UTF-8.

use std::fs;

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

use super::{ANSWER, PYTHON_ANSWER, c_program};
use crate::support::Scratch;

fn saved(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn a_character_that_ends_in_a_backslash_is_one_character() {
    let course = Scratch::corridors("");
    course.upload(
        "comment/a.c",
        saved(
            SHIFT_JIS,
            &c_program(&format!("// 迷路の経路を探すことが可能\n{ANSWER}")),
        ),
    );
    course.upload(
        "big5/a.c",
        saved(
            BIG5,
            &c_program(&format!("// 搜尋迷宮的路徑成功\n{ANSWER}")),
        ),
    );
    course.upload(
        "literal/a.cpp",
        saved(
            SHIFT_JIS,
            &c_program(&format!("fputs(\"表\", stderr); {ANSWER}")),
        ),
    );
    course.upload(
        "literal/notes.h",
        saved(SHIFT_JIS, "/* 迷路の最短経路を幅優先探索で求める */"),
    );
    course
        .upload(
            "module/main.py",
            saved(GBK, "# 导入迷宫求解模块\nimport 迷宫"),
        )
        .upload("module/迷宫.py", PYTHON_ANSWER);
    course.upload(
        "header/a.c",
        saved(
            GBK,
            &format!("#include \"标头.h\"\nint main() {{ {ANSWER} }}"),
        ),
    );
    course.upload("header/标头.h", "#include <stdio.h>");
    // Here nothing does, and the compiler decides.
    course.upload(
        "alone/a.c",
        saved(
            SHIFT_JIS,
            &c_program(&format!("fputs(\"表\", stderr); {ANSWER}")),
        ),
    );
    course.upload(
        "alone-big5/a.c",
        saved(
            BIG5,
            &c_program(&format!("fputs(\"功\", stderr); {ANSWER}")),
        ),
    );
    course.upload(
        "french/a.c",
        saved(
            WINDOWS_1252,
            &c_program(&format!("fputs(\"\\\"trouvé\\\"\", stderr); {ANSWER}")),
        ),
    );
    course.mark("").expect_full_marks(8);
}

#[test]
fn one_such_character_is_enough() {
    let course = Scratch::corridors("");
    for (name, encoding, character) in [
        ("a", SHIFT_JIS, "表"),
        ("b", SHIFT_JIS, "能"),
        ("c", BIG5, "功"),
        ("d", GBK, "誠"),
    ] {
        assert!(saved(encoding, character).ends_with(b"\\"));
        let literal = c_program(&format!("fputs(\"{character}\", stderr); {ANSWER}"));
        let comment = c_program(&format!("// {character}\r\n{ANSWER}"));
        course.upload(&format!("{name}-literal/a.c"), saved(encoding, &literal));
        course.upload(&format!("{name}-comment/a.c"), saved(encoding, &comment));
        course.upload(
            &format!("{name}-python/a.py"),
            saved(encoding, &format!("word = '{character}'\n{PYTHON_ANSWER}")),
        );
    }
    course.mark("").expect_full_marks(12);
}

#[test]
fn output_is_decoded_and_its_evidence_is_not() {
    let course = Scratch::corridors("timeout = \"200ms\"");
    course.write("mazes/down.txt", "S#E\n###\n");
    let words = saved(GBK, "迷宫没有路径\n");
    let escaped: String = words.iter().map(|byte| format!("\\{byte:o}")).collect();
    let body = format!(
        "getchar(); fputs(\"{escaped}\", stderr); fputs(getchar() == '.' ? \"RR\" : \"{escaped}\", stdout);"
    );
    course.upload("gbk/a.c", c_program(&body));
    let cut = "getchar(); if (getchar() != '.') { puts(\"迷宫没有路径\"); return 0; } fputs(\"RR\\n\\xe8\\xbf\", stdout); abort();";
    course.upload("cut/a.c", c_program(cut));
    let results = course.mark("");
    results.expect("gbk", "correct", "");
    assert!(
        results
            .rows("cut")
            .iter()
            .any(|row| row["maze"] == "down.txt" && row["verdict"] == "correct")
    );
    for extension in ["out", "err"] {
        assert_eq!(
            fs::read(course.path(&format!("grades/runs/gbk/down.{extension}"))).unwrap(),
            words
        );
    }
}
