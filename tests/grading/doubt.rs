//! Programs whose outputs can be judged only across mazes: other readings, silence, and never being right.

use mazekit::{Assignment, Grade, GradeOptions, Mistake, grade_class};

use crate::support::Scratch;

/// The shortest paths are RRDD, DRR and LLUU, and the last maze has none.
const MAZES: [&str; 4] = [
    "S..\n##.\n..E",
    "S#.\n..E\n...",
    "E#.\n.#.\n..S",
    "S.#\n..#\n##E",
];

/// Grades, for each list of outputs, a shell script that prints the one that belongs to the maze it reads.
pub(super) fn grade_programs(
    settings: &str,
    mazes: &[impl AsRef<str>],
    programs: &[Vec<String>],
) -> Vec<Grade> {
    let class = Scratch::new();
    class.write(
        "assignment.toml",
        format!("{settings}\n[program]\nmain = '*.sh'\nrun = 'sh {{main}}'"),
    );
    for (index, maze) in mazes.iter().enumerate() {
        class.write(
            &format!("mazes/m{index}.txt"),
            maze.as_ref().trim_end().to_owned() + "\n",
        );
    }
    for (student, outputs) in programs.iter().enumerate() {
        let case = |(maze, output): (&_, &String)| {
            let maze = AsRef::<str>::as_ref(maze).trim_end().replace('\n', "/");
            format!(
                "'{maze}/') printf %s '{}';;\n",
                output.replace('\'', r"'\''")
            )
        };
        let cases: String = mazes.iter().zip(outputs).map(case).collect();
        let script =
            format!("while read -r row; do maze=$maze$row/; done\ncase $maze in\n{cases}esac\n");
        class.write(&format!("in/s{student}/solve.sh"), script);
    }
    let assignment = Assignment::load(class.path("assignment.toml")).unwrap();
    let mut options = GradeOptions::new(assignment, class.path("in"), class.path("grades"));
    options.launcher = Some(env!("CARGO_BIN_EXE_mazekit").into());
    grade_class(&options, |_| {}).unwrap().grades
}

/// Each case is a program's four outputs divided by `|`, and its four verdicts.
#[track_caller]
fn expect(settings: &str, cases: &[(&str, &str)]) {
    let programs: Vec<Vec<String>> = cases
        .iter()
        .map(|case| case.0.split('|').map(str::to_owned).collect())
        .collect();
    for (grade, (outputs, expected)) in grade_programs(settings, &MAZES, &programs)
        .iter()
        .zip(cases)
    {
        let names = grade.results.iter().map(|it| {
            it.verdict
                .mistake()
                .map_or(it.verdict.name(), Mistake::name)
        });
        assert_eq!(
            names.collect::<Vec<_>>().join(" "),
            *expected,
            "{outputs}\n{:#?}",
            grade.results
        );
    }
}

const SHORTEST: &str = "task = 'shortest'";
const ALL_RIGHT: &str = "correct correct correct correct";

#[test]
fn a_reading_that_the_outputs_show_is_adopted() {
    expect(
        SHORTEST,
        &[
            ("OOSS|SOO|WWNN|Kein Weg", ALL_RIGHT),
            ("EESS|SEE|OONN|Pas de chemin", ALL_RIGHT),
            ("D D S S|S D D|A A W W|", ALL_RIGHT),
            (
                "OOSS|OSO|WWNN|Kein Weg",
                "correct through-wall correct correct",
            ),
            (
                "Warm up\nright\nright\ndown\ndown|Warm up\ndown\nright\nright|Warm up\nleft\nleft\nup\nup|Warm up",
                ALL_RIGHT,
            ),
            ("RRDD\nNone|DRR\nNone|LLUU\nNone|No path\nNone", ALL_RIGHT),
        ],
    );
    expect(
        "task = 'count'",
        &[("Answer:-1|Answer:-4|Answer:-1|Answer:-0", ALL_RIGHT)],
    );
    expect(
        "task = 'length'",
        &[(
            "Aufgabe 7\nZug 4|Aufgabe 7\nZug 3|Aufgabe 7\nZug 4|Aufgabe 7\nNO",
            ALL_RIGHT,
        )],
    );
}

#[test]
fn a_line_that_spoils_every_answer_is_doubted_and_one_that_spoils_one_is_not() {
    let lines = |cells: &str| cells.replace(';', "\n");
    let statistics =
        lines("0 0;0 1;0 2;1 2;2 2;2 1|0 0;1 0;1 1;1 2;2 2|2 2;2 1;2 0;1 0;0 0;0 1|NO");
    let overshoots_once = lines("0 0;0 1;0 2;1 2;2 2;2 1|0 0;1 0;1 1;1 2|2 2;2 1;2 0;1 0;0 0|NO");
    expect(
        "task = 'shortest'\nzeros = 'final'",
        &[
            (&statistics, "review review review correct"),
            (&overshoots_once, "wrong-end correct correct correct"),
        ],
    );
}

#[test]
fn unread_text_is_never_silence() {
    expect(
        SHORTEST,
        &[
            ("RRDD|2 1 1|LLUU|", "correct review correct correct"),
            ("RRDD|Nincs kiút|LLUU|", "correct review correct correct"),
            ("RRDD|DRR|LLUU|JJLL", "correct correct correct review"),
            (
                "RRDD|DRR|LLUU|Index out of range",
                "correct correct correct review",
            ),
            ("RRDD|DRR|LLUU|Nincs kiút", ALL_RIGHT),
            (
                "RRDD|Nincs kiút|LLUU|Nincs kiút",
                "correct false-no-path correct correct",
            ),
            (
                "Út: RRDD\nIdő 3|Út:\nIdő 5|Út: LLUU\nIdő 4|Út:\nIdő 2",
                "correct false-no-path correct correct",
            ),
            (
                "Solved! RRDD|Solved! DRR|Solved! LLUU|Solved!",
                "correct correct correct false-path",
            ),
            (
                "RRDD\nLength: 4|DRR\nLength: 3|LLUU\nLength: 4|Length: 9",
                "correct correct correct review",
            ),
        ],
    );
}

#[test]
fn a_program_that_is_never_right_is_reviewed_unless_a_bug_explains_it_or_zeros_are_final() {
    let lost = "DRRD|RDR|ULUL|NO";
    expect(SHORTEST, &[(lost, "review review review correct")]);
    expect(
        "task = 'shortest'\nzeros = 'final'",
        &[(lost, "through-wall through-wall through-wall correct")],
    );
    expect(
        "task = 'length'",
        &[("5|4|5|-1", "wrong-number wrong-number wrong-number correct")],
    );
}

#[test]
fn a_picture_that_leaves_an_end_unmarked_pays_the_format_penalty() {
    let settings = "task = 'any'\nformat_penalty = 0.5\n[conventions]\nends = 'both'";
    let programs = [
        "1 1 1\n0 0 1\n0 0 0",
        "1 1 1\n0 0 1\n0 0 1",
        "S**\n##*\n..E",
    ]
    .map(|it| vec![it.to_owned()]);
    let scores: Vec<_> = grade_programs(settings, &MAZES[..1], &programs)
        .iter()
        .map(|grade| grade.score)
        .collect();
    assert_eq!(scores, [Some(0.5), Some(1.0), Some(1.0)]);
}
