//! A copy of the teacher's own Canvas or Moodle sheet with this assignment's cells filled in.

use std::path::Path;

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::gradebook_layout::Layout;
use crate::course::assignment::sheet::{Field, Sheet, decimal, text_at};
use crate::course::judge::Grade;
use crate::course::submission::{Site, Student};
use crate::diagnostic::Diagnostic;

pub(crate) const GRADEBOOK_FILE: &str = "gradebook.csv";

/// Who got no grade in the gradebook, and why.
///
/// See [`grade_class`](crate::grade_class) for an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GradebookReport {
    /// How many cells were filled in.
    pub filled: usize,
    /// Students whose answers need review.
    pub in_review: Vec<String>,
    /// Students on the sheet who handed in no answer.
    pub sent_nothing: Vec<String>,
    /// Students whom the sheet marks as excused.
    pub excused: Vec<String>,
    /// Students who handed something in, and are not on the sheet.
    pub not_on_sheet: Vec<String>,
}

pub(crate) struct Gradebook {
    sheet: Sheet,
    layout: Layout,
    /// For each student who handed in, the place among the sheet's students.
    places: Vec<Option<usize>>,
}

/// A name in the forms that don't depend on punctuation, case or which part comes first.
fn name_forms(name: &str) -> [String; 2] {
    let lower: String = name.nfkc().flat_map(char::to_lowercase).collect();
    let mut words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let in_order = words.concat();
    words.sort_unstable();
    [in_order, words.join(" ")]
}

impl Gradebook {
    pub(crate) fn open(
        path: &Path,
        column: Option<&str>,
        title: Option<&str>,
        students: &[Student],
    ) -> Result<Self, Diagnostic> {
        let sheet = Sheet::read(path)?;
        let layout = Layout::of(&sheet, column, title)?;
        let places = places(&sheet, &layout, students);
        if places.iter().all(Option::is_none) {
            let remedy = "export it from this very assignment, or name each submission by the student's login or name on the sheet";
            return Err(
                sheet.error(format!("none of the students, such as `{}`, is on this sheet", students[0].name), remedy)
            );
        }
        Ok(Self { sheet, layout, places })
    }

    /// The student's participant number, if this is Moodle's sheet.
    pub(crate) fn participant(&self, student: usize) -> Option<&str> {
        self.places[student]
            .filter(|_| self.layout.site == Site::Moodle)
            .map(|place| self.layout.students[place].1.as_str())
    }

    pub(crate) fn filled(&self, grades: &[Grade], max_score: f64) -> (Vec<u8>, GradebookReport) {
        let mut report = GradebookReport::default();
        let mut by_place = vec![None; self.layout.students.len()];
        for (grade, place) in grades.iter().zip(&self.places) {
            match place {
                Some(place) => by_place[*place] = Some(grade),
                None => report.not_on_sheet.push(grade.student.clone()),
            }
        }
        let scale = decimal(&self.layout.max_points).filter(|&most| most > 0.0).map_or(1.0, |most| most / max_score);
        let decimal_mark = self.decimal_mark();
        let mut changes: Vec<(&Field, String)> = Vec::new();
        for ((row, _), grade) in self.layout.students.iter().zip(by_place) {
            let row = &self.sheet.rows[*row];
            let cell = &row[self.layout.grade_column];
            let name =
                grade.map_or(text_at(row, usize::from(self.layout.site == Site::Moodle)), |it| &it.student).to_owned();
            match grade.filter(|grade| !grade.sent_nothing()).map(|grade| grade.score) {
                _ if cell.text.eq_ignore_ascii_case("ex") => report.excused.push(name),
                None => report.sent_nothing.push(name),
                Some(None) => {
                    // A zero that the site or an earlier run put there must not be uploaded again.
                    changes.extend((decimal(&cell.text) == Some(0.0)).then_some((cell, String::new())));
                    report.in_review.push(name);
                }
                Some(Some(score)) => {
                    changes.push((cell, format!("{:.2}", score * scale + 0.0).replace('.', decimal_mark)));
                    report.filled += 1;
                }
            }
        }
        (self.sheet.with_cells(changes), report)
    }

    /// As the sheet writes its own numbers; failing any, as its delimiter suggests.
    fn decimal_mark(&self) -> &'static str {
        let grades = self.sheet.rows.iter().flat_map(|row| row.iter().skip(self.layout.identity_columns));
        let numbers = [self.layout.max_points.as_str()].into_iter().chain(grades.map(|field| field.text.as_str()));
        let mark =
            numbers.filter(|text| decimal(text).is_some()).find_map(|text| text.chars().rfind(|c| ".,".contains(*c)));
        if mark.map_or(self.sheet.delimiter == b';', |mark| mark == ',') { "," } else { "." }
    }
}

/// Matches by the site's number where the download gave one, else by a name or login that only one row has.
fn places(sheet: &Sheet, layout: &Layout, students: &[Student]) -> Vec<Option<usize>> {
    let mut by_name: HashMap<String, Option<usize>> = HashMap::new();
    for (place, (row, _)) in layout.students.iter().enumerate() {
        let row = &sheet.rows[*row];
        let whole_name = format!("{} {}", text_at(row, 0), text_at(row, 1));
        let cells = row[..layout.identity_columns].iter().map(|field| field.text.as_str());
        let names = cells.flat_map(|text| [text, text.split('@').next().unwrap_or(text)]).chain([whole_name.as_str()]);
        for form in names.flat_map(name_forms).filter(|form| !form.is_empty()) {
            let known = by_name.entry(form).or_insert(Some(place));
            *known = known.filter(|&other| other == place);
        }
    }
    let by_id: HashMap<&str, usize> =
        layout.students.iter().enumerate().map(|(place, (_, id))| (id.as_str(), place)).collect();
    let place = |student: &Student| match &student.id {
        Some(id) => by_id.get(id.as_str()).copied(),
        None => *name_forms(&student.name).iter().find_map(|form| by_name.get(form))?,
    };
    let places: Vec<Option<usize>> = students.iter().map(place).collect();
    let mut claimants = vec![0; layout.students.len()];
    places.iter().flatten().for_each(|&place| claimants[place] += 1);
    places.into_iter().map(|place| place.filter(|&place| claimants[place] == 1)).collect()
}
