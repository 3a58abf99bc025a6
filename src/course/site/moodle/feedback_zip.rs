//! What "Upload multiple feedback files in a zip" takes.
//!
//! Moodle hands a file to whoever has the first number in its path that it knows. Where groups hand in, newer
//! releases know only groups' numbers and older ones only participants', and the two kinds overlap.
//! A path is used only if it leads to nobody else under either.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::groups::lists_groups;
use crate::course::report::feedback::{self, FEEDBACK_FOLDER};
use crate::course::site::gradebook::{Gradebook, Matches};
use crate::course::site::interface::{Graded, SiteFiles};
use crate::course::submission::Student;
use crate::diagnostic::option;

pub(super) const FEEDBACK_FILE: &str = "moodle-feedback.zip";

pub(super) fn files(graded: &Graded<'_>) -> SiteFiles {
    let Some((gradebook, matches)) = graded.gradebook else {
        let note = format!(
            "For {FEEDBACK_FILE}, give the grading worksheet with {}: only it says whose the download's numbers are",
            option("gradebook")
        );
        return SiteFiles {
            files: Vec::new(),
            note: Some(note),
        };
    };
    let numbers = Numbers::new(graded, gradebook, matches);
    let (mut pages, mut left_out) = (Vec::new(), Vec::new());
    for ((student, grade), rows) in graded.students.iter().zip(graded.grades).zip(&matches.rows) {
        if grade.score.is_none() || rows.is_empty() {
            continue;
        }
        match numbers.paths(student, rows) {
            paths if paths.is_empty() => left_out.push(student.name.as_str()),
            paths => pages.push((paths, feedback::page(graded.loaded, grade))),
        }
    }
    let zip = (!pages.is_empty())
        .then(|| zipped(&pages).expect("files with different names can be zipped in memory"));
    let note = (!left_out.is_empty()).then(|| {
        let names = left_out.join("; ");
        format!("Hand out from {FEEDBACK_FOLDER} yourself, since Moodle might give these pages to others: {names}")
    });
    SiteFiles {
        files: Vec::from_iter(zip.map(|bytes| (FEEDBACK_FILE, bytes))),
        note,
    }
}

/// What the download and the worksheet say about Moodle's numbers.
struct Numbers<'a> {
    gradebook: &'a Gradebook,
    do_groups_hand_in: bool,
    /// The numbers in Moodle's own download.
    downloaded: HashSet<&'a str>,
    /// A group that sent nothing may have any number.
    are_all_groups_known: bool,
}

impl<'a> Numbers<'a> {
    fn new(graded: &Graded<'a>, gradebook: &'a Gradebook, matches: &Matches) -> Self {
        let own = graded
            .students
            .iter()
            .zip(&matches.rows)
            .filter(|_| graded.is_own_download);
        let numbered: Vec<_> = own
            .filter_map(|(student, rows)| Some((student.id.as_deref()?, rows)))
            .collect();
        let is_group = |&(id, rows): &(&str, &Vec<usize>)| {
            rows.iter()
                .any(|&row| gradebook.row_with_id(id) != Some(row))
        };
        // Without a number that the worksheet accounts for, only the worksheet itself can tell.
        let is_told = numbered.iter().any(|(_, rows)| !rows.is_empty());
        Self {
            gradebook,
            do_groups_hand_in: numbered.iter().any(is_group)
                || matches.rows.iter().any(|rows| rows.len() > 1)
                || (!is_told && lists_groups(gradebook)),
            downloaded: numbered.iter().map(|&(id, _)| id).collect(),
            are_all_groups_known: numbered.iter().map(|(_, rows)| rows.len()).sum::<usize>()
                == gradebook.layout.students.len(),
        }
    }

    /// Where the page goes in the zip; nowhere if every path might lead to someone else.
    fn paths(&self, student: &Student, rows: &[usize]) -> Vec<String> {
        // Moodle splits the name at underscores.
        let name: String = student
            .name
            .chars()
            .take(50)
            .map(|c| if c.is_alphanumeric() { c } else { ' ' })
            .collect();
        let prefix = |number: &str| format!("{name}_{number}_assignsubmission_file_");
        let participants = rows
            .iter()
            .map(|&row| self.gradebook.layout.students[row].id.as_str());
        if !self.do_groups_hand_in {
            return participants
                .map(|number| prefix(number) + "feedback.html")
                .collect();
        }
        let Some(group) = student
            .id
            .as_deref()
            .filter(|id| self.downloaded.contains(id))
        else {
            return Vec::new();
        };
        let file = prefix(group) + "feedback.html";
        // An older release stops at the member's folder, and a newer one goes on to the group's file.
        let is_no_other_groups = |number: &&str| {
            *number == group || (self.are_all_groups_known && !self.downloaded.contains(number))
        };
        let paths: Vec<String> = participants
            .filter(is_no_other_groups)
            .map(|number| format!("{}/{file}", prefix(number)))
            .collect();
        if paths.is_empty() && self.gradebook.row_with_id(group).is_none() {
            vec![file]
        } else {
            paths
        }
    }
}

fn zipped(pages: &[(Vec<String>, String)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (paths, page) in pages {
        for path in paths {
            writer.start_file(path.as_str(), SimpleFileOptions::default())?;
            writer.write_all(page.as_bytes())?;
        }
    }
    Ok(writer.finish()?.into_inner())
}
