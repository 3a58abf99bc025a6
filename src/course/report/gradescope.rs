//! Gradescope's `results.json`.

use serde::Serialize;

use super::{Paper, sentence};
use crate::course::judge::Grade;

pub(crate) const GRADESCOPE_FILE: &str = "results.json";

#[derive(Serialize)]
struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    /// The default would show a student's text as HTML.
    output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    /// Left out, with the status, while the maze needs review.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    max_score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4
}

pub(crate) fn results(paper: Paper<'_>, grade: &Grade) -> Vec<u8> {
    let tests = grade.results.iter().zip(paper.mazes).zip(paper.public_names()).map(|((result, maze), name)| Test {
        name,
        score: result.points.map(rounded),
        max_score: rounded(maze.points),
        status: result
            .points
            .map(|points| if result.verdict.is_correct() || points == maze.points { "passed" } else { "failed" }),
        output: if maze.hidden { result.verdict.name().to_owned() } else { result.verdict.to_string() },
        output_format: "text",
        visibility: "visible",
    });
    let notes = [
        grade.score.is_none().then(|| "your teacher must review some answers, so this score is not final".to_owned()),
        (!grade.likely_bugs.is_empty()).then(|| format!("likely bug: the program {}", grade.bug_names())),
        (!grade.conventions.is_empty()).then(|| format!("read with {}", grade.conventions.join(", "))),
        (!grade.breaches.is_empty()).then(|| format!("the assignment asks for {}", grade.breaches.join(", "))),
    ];
    let output = notes.iter().flatten().map(|note| sentence(note)).collect::<Vec<_>>().join("\n");
    let results = Results { score: grade.score.map(rounded), output, output_format: "text", tests: tests.collect() };
    serde_json::to_vec_pretty(&results).expect("text and numbers are valid JSON")
}
