//! The teacher's word on a student or on one of a student's mazes.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::values::points_text;
use crate::course::sheet::{Field, Sheet, decimal, text_at};
use crate::diagnostic::Diagnostic;

const COLUMNS: [&str; 4] = ["student", "maze", "points", "comment"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Override {
    pub(crate) student: usize,
    /// `None` for the whole score.
    pub(crate) maze: Option<usize>,
    /// `None` where there is only a comment.
    pub(crate) points: Option<f64>,
    pub(crate) comment: String,
}

/// A student or a maze that an override may name.
pub(crate) struct Subject<'a> {
    /// Its name in the reports, then any others that it goes by.
    pub(crate) names: Vec<&'a str>,
    pub(crate) max_points: f64,
}

/// Reads the file. A row that can't be applied is an error, so that no decision is lost to a typing slip.
pub(crate) fn read_overrides(
    path: &Path,
    students: &[Subject<'_>],
    mazes: &[Subject<'_>],
) -> Result<Vec<Override>, Diagnostic> {
    let sheet = Sheet::read(path)?;
    let position = |row: &[Field], name: &str| {
        row.iter()
            .position(|field| field.text.eq_ignore_ascii_case(name))
    };
    let Some(header) = sheet.rows.iter().position(|row| {
        position(row, "student")
            .and(position(row, "points"))
            .is_some()
    }) else {
        return Err(sheet.error(
            "no row has the headings `student` and `points`",
            "begin the file with: student,maze,points,comment",
        ));
    };
    let headings = &sheet.rows[header];
    for (index, heading) in headings.iter().enumerate() {
        let resembles =
            |name: &&str| strsim::jaro_winkler(name, &heading.text.to_lowercase()) > 0.85;
        if let Some(name) = COLUMNS
            .into_iter()
            .find(resembles)
            .filter(|name| position(headings, name) != Some(index))
        {
            return Err(sheet.error_at(
                heading,
                format!("unclear heading `{}`", heading.text),
                format!("have one column named `{name}`"),
            ));
        }
    }
    let [student_column, maze_column, points_column, comment_column] =
        COLUMNS.map(|name| position(headings, name).unwrap_or(usize::MAX));
    let mut overrides: Vec<Override> = Vec::new();
    for row in &sheet.rows[header + 1..] {
        let filled = |column: usize| row.get(column).filter(|field| !field.text.is_empty());
        if let Some(extra) = row
            .iter()
            .skip(headings.len())
            .find(|field| !field.text.is_empty())
        {
            return Err(sheet.error_at(
                extra,
                "more cells than headings",
                "put quotes around a cell that holds a comma",
            ));
        }
        // A quote that is left open may be closed by one at the end of a later row.
        let begins_row = |line: &str| {
            let first_cell = line
                .split_once(char::from(sheet.delimiter))
                .map(|(cell, _)| cell.trim());
            let is_full =
                line.bytes().filter(|&byte| byte == sheet.delimiter).count() + 1 >= headings.len();
            is_full
                && students
                    .iter()
                    .any(|student| first_cell.is_some_and(|cell| student.names.contains(&cell)))
        };
        if let Some(field) = row
            .iter()
            .find(|field| field.text.lines().skip(1).any(begins_row))
        {
            return Err(sheet.open_quote(field));
        }
        let named = filled(student_column).ok_or_else(|| {
            sheet.error_at(
                &row[0],
                "this row names no student",
                "fill in its `student`",
            )
        })?;
        let student = find(&sheet, named, students, "student")?;
        let maze = filled(maze_column)
            .map(|field| find(&sheet, field, mazes, "maze"))
            .transpose()?;
        let most = maze
            .map_or(&students[student], |maze| &mazes[maze])
            .max_points;
        let points = filled(points_column)
            .map(|field| points(&sheet, field, most))
            .transpose()?;
        if overrides
            .iter()
            .any(|other| (other.student, other.maze) == (student, maze))
        {
            return Err(sheet.error_at(
                named,
                "a second row for the same student and maze",
                "keep only one",
            ));
        }
        overrides.push(Override {
            student,
            maze,
            points,
            comment: text_at(row, comment_column).to_owned(),
        });
    }
    Ok(overrides)
}

fn points(sheet: &Sheet, field: &Field, most: f64) -> Result<f64, Diagnostic> {
    // The reports round to hundredths, and their maximum may be copied.
    let points = decimal(&field.text).filter(|points| (0.0..most + 0.005).contains(points));
    points.map(|points| points.min(most)).ok_or_else(|| {
        let remedy = format!("give a number from 0 to {}", points_text(most));
        sheet.error_at(
            field,
            format!("`{}` is not a possible number of points", field.text),
            remedy,
        )
    })
}

fn find(
    sheet: &Sheet,
    field: &Field,
    subjects: &[Subject<'_>],
    noun: &str,
) -> Result<usize, Diagnostic> {
    // A name copied from a report may carry the apostrophe that keeps it from being a formula.
    let typed = [field.text.as_str(), field.text.trim_start_matches('\'')];
    if let Some(exact) = typed.iter().find_map(|typed| {
        subjects
            .iter()
            .position(|subject| subject.names[0] == *typed)
    }) {
        return Ok(exact);
    }
    // A Mac saves an accent in a file's name apart from its letter.
    let folded = |name: &str| name.nfc().collect::<String>().to_lowercase();
    let lower = folded(typed[1]);
    let mut alike = (0..subjects.len())
        .filter(|&at| subjects[at].names.iter().any(|name| folded(name) == lower));
    if let (Some(only), None) = (alike.next(), alike.next()) {
        return Ok(only);
    }
    let likeness = |name: &&str| strsim::jaro_winkler(&name.to_lowercase(), &lower);
    let nearest = subjects
        .iter()
        .map(|subject| subject.names[0])
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let remedy = format!(
        "use the name in results.csv; the nearest is `{}`",
        nearest.unwrap_or_default()
    );
    Err(sheet.error_at(
        field,
        format!("`{}` is not the name of one {noun}", field.text),
        remedy,
    ))
}
