//! What other compilers let students write is forgiven, in any combination.

use super::ANSWER;
use crate::support::Scratch;

/// Each habit's declarations, and its statements in `main`.
const IN_BOTH: [(&str, &str); 5] = [
    ("#include <math.h>\nint y1, index;", "y1 = index;"),
    ("", "char word[4]; strcpy(word, \"a\"); system(\"pause\");"),
    (
        "#include \"stdafx.h\"\n#include <conio.h>",
        "int k; sscanf_s(\"1\", \"%d\", &k); getch();",
    ),
    ("#include \"PART.H\"", "Sleep(1000); part = 1;"),
    (
        "",
        "\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n",
    ),
];
/// These rule each other out.
const DIALECTS: [(&str, &str); 7] = [
    (
        "int class; typedef enum { false, true } bool;",
        "int *new = malloc(4);",
    ),
    (
        "struct spot { int r; };\nspot here;",
        "bool &seen = *new bool;",
    ),
    (
        "#include <iostream>\nusing namespace std;\nint size, count;",
        "auto more = size + count;",
    ),
    (
        "#include <iostream>\nusing namespace std;\nint move, next;",
        "move = next;",
    ),
    (
        "#include <iostream>\nusing namespace std;\nint data;",
        "int a[] = {2, 1}; sort(a, a + 2); auto b = data;",
    ),
    (
        "#include <tuple>\nint concept;",
        "auto [r, c] = std::tuple{1, 2};",
    ),
    ("#include <set>", "std::set<int>{}.contains(1);"),
];

#[test]
fn every_habit_at_once_in_every_dialect_and_either_extension() {
    let course = Scratch::corridors("");
    for (number, dialect) in DIALECTS.into_iter().enumerate() {
        let (declarations, statements): (Vec<_>, Vec<_>) =
            IN_BOTH.into_iter().chain([dialect]).unzip();
        let (declarations, statements) = (declarations.join("\n"), statements.join("\n"));
        let source = format!(
            "#include <stdio.h>\n{declarations}\nvoid main() {{\n{statements}\n{ANSWER} return;\n}}\n"
        );
        for extension in ["c", "cpp"] {
            course.upload(&format!("{number}-{extension}/a.{extension}"), &source);
            course.upload(&format!("{number}-{extension}/part.h"), "int part;");
        }
    }
    course.mark("").expect_full_marks(2 * DIALECTS.len());
}
