//! Where a Canvas or Moodle export keeps students and grades.
//!
//! Headings come in the teacher's language, so columns are known by what they hold.

use crate::course::assignment::sheet::{Field, Sheet, decimal, text_at};
use crate::course::submission::Site;
use crate::diagnostic::Diagnostic;

/// Columns at the left of a sheet that may name the student.
const MAX_IDENTITY_COLUMNS: usize = 8;

pub(super) struct Layout {
    pub(super) site: Site,
    /// The index of each student's row, and the site's number for the student.
    pub(super) students: Vec<(usize, String)>,
    pub(super) grade_column: usize,
    /// The columns before this one say who the student is.
    pub(super) identity_columns: usize,
    /// The sheet's maximum, as it is written there.
    pub(super) max_points: String,
}

/// The title and number of a Canvas heading such as `Maze (5150)`.
fn canvas_assignment(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    is_digits(id).then_some((title.trim_end(), id))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number in a Moodle identifier such as `Participant 7312` or `Teilnehmer/in7312`.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    (!word.is_empty() && word != identifier).then(|| &identifier[word.len()..])
}

impl Layout {
    /// `column` is the teacher's choice; `title` is the assignment's, which may settle it too.
    pub(super) fn of(sheet: &Sheet, column: Option<&str>, title: Option<&str>) -> Result<Self, Diagnostic> {
        let filled = |row: &Vec<Field>| row.iter().filter(|field| !field.text.is_empty()).count();
        let header = sheet.rows.iter().position(|row| filled(row) >= 3).ok_or_else(|| unknown(sheet))?;
        let (headings, body) = (&sheet.rows[header], header + 1..sheet.rows.len());
        let with_ids = |column: usize, id: fn(&str) -> Option<&str>| -> Vec<(usize, String)> {
            body.clone().filter_map(|row| Some((row, id(text_at(&sheet.rows[row], column))?.to_owned()))).collect()
        };
        let mut numbered = [1, 2].into_iter().map(|column| with_ids(column, |text| is_digits(text).then_some(text)));
        let participants = with_ids(0, participant);
        let is_canvas = headings.iter().any(|it| canvas_assignment(&it.text).is_some())
            || (1..3).any(|at| text_at(headings, at) == "ID");
        let layout = match numbered.find(|students| !students.is_empty()) {
            Some(students) if is_canvas => Self::canvas(sheet, header, students, column, title)?,
            _ if 2 * participants.len() > body.len() => Self::moodle(sheet, headings, participants, column)?,
            _ => return Err(unknown(sheet)),
        };
        match layout.students.iter().map(|(row, _)| &sheet.rows[*row]).find(|row| row.len() <= layout.grade_column) {
            Some(short) => {
                Err(sheet.error_at(&short[0], "this row ends before the grade's column", "export the sheet again"))
            }
            None => Ok(layout),
        }
    }

    fn canvas(
        sheet: &Sheet,
        header: usize,
        students: Vec<(usize, String)>,
        column: Option<&str>,
        title: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let headings = &sheet.rows[header];
        let assignments: Vec<usize> =
            (2..headings.len()).filter(|&at| canvas_assignment(&headings[at].text).is_some()).collect();
        let grade_column = match (column, &assignments[..]) {
            (None, &[only]) => Some(only),
            _ => column
                .or(title)
                .and_then(|name| named(headings, name))
                .filter(|&at| at > 2 || assignments.contains(&at)),
        };
        let grade_column = grade_column.ok_or_else(|| no_such_column(sheet, headings, column, &assignments))?;
        // "Points Possible" is the row without a student's number that has a number here.
        let others = (header + 1..sheet.rows.len()).filter(|row| !students.iter().any(|(student, _)| student == row));
        let max_points = others.map(|row| text_at(&sheet.rows[row], grade_column)).find(|text| decimal(text).is_some());
        let identity_columns =
            assignments.first().map_or(grade_column, |&first| first.min(grade_column)).min(MAX_IDENTITY_COLUMNS);
        let max_points = max_points.unwrap_or_default().to_owned();
        Ok(Self { site: Site::Canvas, students, grade_column, identity_columns, max_points })
    }

    fn moodle(
        sheet: &Sheet,
        headings: &[Field],
        students: Vec<(usize, String)>,
        column: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let cells = |column: usize| students.iter().map(move |(row, _)| text_at(&sheet.rows[*row], column));
        let first_cell = |column: usize| cells(column).next().unwrap_or_default();
        // The maximum is the same number in every row, and stands just after the grade.
        let is_maximum = |column| {
            decimal(first_cell(column)).is_some_and(|it| it > 0.0) && cells(column).all(|it| it == first_cell(column))
        };
        let holds_grades = |column| cells(column).all(|text| text.is_empty() || text == "-" || decimal(text).is_some());
        let candidates: Vec<usize> = (1..headings.len()).filter(|&at| holds_grades(at) && is_maximum(at + 1)).collect();
        // With one student, a typed answer further right may be a number too; only the maximum has decimals.
        let likeliest = candidates.iter().copied().max_by_key(|&at| first_cell(at + 1).contains(['.', ',']));
        let grade_column =
            column.map_or(likeliest, |name| named(headings, name).filter(|&at| at > 0 && holds_grades(at)));
        let grade_column = grade_column.ok_or_else(|| no_such_column(sheet, headings, column, &candidates))?;
        let max_points =
            if is_maximum(grade_column + 1) { first_cell(grade_column + 1).to_owned() } else { String::new() };
        Ok(Self {
            site: Site::Moodle,
            grade_column,
            identity_columns: grade_column.min(MAX_IDENTITY_COLUMNS),
            max_points,
            students,
        })
    }
}

/// The one column that has this heading, or in Canvas this title or number.
fn named(headings: &[Field], name: &str) -> Option<usize> {
    let is_name = |text: &str| text.to_lowercase() == name.trim().to_lowercase();
    let is_called = |heading: &str| {
        is_name(heading) || canvas_assignment(heading).is_some_and(|(title, id)| is_name(title) || is_name(id))
    };
    let mut columns = (0..headings.len()).filter(|&at| is_called(&headings[at].text));
    columns.next().filter(|_| columns.next().is_none())
}

fn unknown(sheet: &Sheet) -> Diagnostic {
    let remedy = "use Canvas's Grades > Export, or Moodle's \"Download grading worksheet\"";
    sheet.error("this is neither a Canvas gradebook nor a Moodle grading worksheet with students in it", remedy)
}

fn no_such_column(sheet: &Sheet, headings: &[Field], asked: Option<&str>, candidates: &[usize]) -> Diagnostic {
    let cause = match asked {
        Some(name) => format!("`{name}` is not the name of one column of grades"),
        None => "it is not clear which column is this assignment's".to_owned(),
    };
    let choices: Vec<String> = candidates.iter().map(|&at| format!("\"{}\"", headings[at].text)).collect();
    match choices.is_empty() {
        true => sheet.error(
            cause,
            "give the assignment points on the course site and export again, or name a heading with --column",
        ),
        false => sheet.error(cause, format!("choose with --column among {}", choices.join(", "))),
    }
}
