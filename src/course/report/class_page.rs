//! `index.html`: the class at a glance, for the teacher.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;

use super::wording::{optional_points, sentence, tone};
use super::{feedback, review};
use crate::course::assignment::{AssignedMaze, LoadedAssignment, points_text};
use crate::course::judge::Verdict;
use crate::course::score::Grade;
use crate::diagnostic::{counted, option};

pub(crate) const CLASS_FILE: &str = "index.html";
/// Bars below full marks, which have one of their own.
const BINS: usize = 10;

#[derive(Template)]
#[template(
    path = "class.html",
    config = "src/course/report/templates/askama.toml"
)]
struct Page<'a> {
    title: &'a str,
    facts: String,
    max_score: String,
    overrides_option: String,
    reviews: Vec<Review<'a>>,
    scores: Vec<Bar>,
    mistakes: Vec<Bar>,
    bugs: Vec<Bar>,
    /// Each with the number of students who got it right.
    mazes: Vec<(&'a AssignedMaze, usize)>,
    students: Vec<Student<'a>>,
}

struct Student<'a> {
    grade: &'a Grade,
    page: String,
    score: String,
}

struct Review<'a> {
    student: &'a str,
    page: String,
    questions: Vec<Question<'a>>,
}

/// One reason for review.
struct Question<'a> {
    reason: String,
    /// The mazes that it holds for, each with its points and a link to the answer, if there is any text.
    mazes: Vec<(&'a str, String, Option<String>)>,
}

struct Bar {
    label: String,
    count: usize,
    /// Of the longest bar.
    percent: usize,
}

impl Page<'_> {
    fn tone(verdict: &Verdict) -> &'static str {
        tone(verdict)
    }

    fn sign(verdict: &Verdict) -> char {
        match verdict {
            Verdict::Correct(_) => '✓',
            Verdict::Wrong(_) => '✗',
            Verdict::Missing(_) => '–',
            Verdict::Timeout(_) => 'T',
            Verdict::Crashed(_) => 'C',
            Verdict::BuildFailed(_) => 'B',
            Verdict::Review(_) => '?',
        }
    }
}

pub(crate) fn page(loaded: LoadedAssignment<'_>, grades: &[Grade], stems: &[String]) -> String {
    let students: Vec<Student<'_>> = (grades.iter().zip(stems))
        .map(|(grade, stem)| Student {
            grade,
            page: feedback::file_name(stem),
            score: optional_points(grade.score),
        })
        .collect();
    let mut scores: Vec<f64> = grades.iter().filter_map(|grade| grade.score).collect();
    scores.sort_by(f64::total_cmp);
    let mistakes = |grade: &Grade| {
        let failures = grade
            .results
            .iter()
            .map(|result| &result.verdict)
            .filter(|it| !it.is_correct() && !it.needs_review());
        failures
            .map(|verdict| {
                verdict
                    .mistake()
                    .map_or(verdict.name(), |mistake| mistake.name())
            })
            .collect()
    };
    let waiting = grades
        .iter()
        .zip(stems)
        .filter(|(grade, _)| grade.score.is_none());
    let solvers = |maze: usize| {
        grades
            .iter()
            .filter(|grade| grade.results[maze].verdict.is_correct())
            .count()
    };
    Page {
        title: loaded.title(),
        facts: facts(loaded, grades.len(), &scores),
        max_score: points_text(loaded.max_score()),
        overrides_option: option("overrides").set_to("FILE").to_string(),
        reviews: waiting
            .map(|(grade, stem)| review(loaded, grade, stem))
            .collect(),
        scores: distribution(&scores, loaded.max_score()),
        mistakes: by_frequency(grades.iter().map(mistakes)),
        bugs: by_frequency(
            grades
                .iter()
                .map(|grade| grade.likely_bugs.iter().map(|bug| bug.name()).collect()),
        ),
        mazes: loaded
            .mazes
            .iter()
            .enumerate()
            .map(|(index, maze)| (maze, solvers(index)))
            .collect(),
        students,
    }
    .to_string()
}

fn facts(loaded: LoadedAssignment<'_>, student_count: usize, sorted_scores: &[f64]) -> String {
    let (task, count) = (loaded.assignment.rules.task, sorted_scores.len());
    let facts = format!(
        "Task: {} · {} · {}",
        task.goal(),
        counted(student_count, "student"),
        counted(loaded.mazes.len(), "maze")
    );
    if count == 0 {
        return facts;
    }
    let mean = sorted_scores.iter().sum::<f64>() / count as f64;
    let median = f64::midpoint(sorted_scores[(count - 1) / 2], sorted_scores[count / 2]);
    format!(
        "{facts} · mean {}, median {} of {}",
        points_text(mean),
        points_text(median),
        points_text(loaded.max_score())
    )
}

fn review<'a>(loaded: LoadedAssignment<'a>, grade: &'a Grade, stem: &str) -> Review<'a> {
    let copies = review::copies(loaded, grade, stem);
    let mut questions: Vec<Question<'a>> = Vec::new();
    for (index, result) in grade
        .results
        .iter()
        .enumerate()
        .filter(|(_, result)| result.points.is_none())
    {
        let link = copies
            .iter()
            .find(|(maze, ..)| *maze == index)
            .map(|(_, name, _)| name.clone());
        let maze = (
            loaded.mazes[index].name.as_str(),
            points_text(loaded.mazes[index].points),
            link,
        );
        let reason = sentence(result.verdict.reason());
        match questions
            .iter_mut()
            .find(|question| question.reason == reason)
        {
            Some(question) => question.mazes.push(maze),
            None => questions.push(Question {
                reason,
                mazes: vec![maze],
            }),
        }
    }
    Review {
        student: &grade.student,
        page: feedback::file_name(stem),
        questions,
    }
}

fn bars(counts: Vec<(String, usize)>) -> Vec<Bar> {
    let most = counts
        .iter()
        .map(|(_, count)| *count)
        .max()
        .unwrap_or(0)
        .max(1);
    counts
        .into_iter()
        .map(|(label, count)| Bar {
            label,
            count,
            percent: (100 * count).div_ceil(most),
        })
        .collect()
}

fn distribution(scores: &[f64], max_score: f64) -> Vec<Bar> {
    let mut counts = [0; BINS + 1];
    for score in scores {
        // A sum of fractions may fall a hair short of a round share.
        counts[((score / max_score * BINS as f64 + 1e-9) as usize).min(BINS)] += 1;
    }
    let label = |bin: usize| {
        if bin == BINS {
            "100%".to_owned()
        } else {
            format!("{}–{}%", bin * 100 / BINS, (bin + 1) * 100 / BINS - 1)
        }
    };
    bars(
        (0..=BINS)
            .rev()
            .map(|bin| (label(bin), counts[bin]))
            .collect(),
    )
}

/// How many students have each name among theirs, commonest first.
fn by_frequency(names_by_student: impl Iterator<Item = Vec<&'static str>>) -> Vec<Bar> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for mut names in names_by_student {
        names.sort_unstable();
        names.dedup();
        names
            .into_iter()
            .for_each(|name| *counts.entry(name).or_default() += 1);
    }
    let mut counts: Vec<_> = counts
        .into_iter()
        .map(|(name, count)| (name.to_owned(), count))
        .collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    bars(counts)
}
