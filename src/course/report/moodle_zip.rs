//! Feedback pages as the zip that Moodle's "Upload multiple feedback files" takes.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) const MOODLE_ZIP_FILE: &str = "moodle-feedback.zip";

/// From each student's name, participant number and page.
pub(crate) fn archive<'a>(pages: impl Iterator<Item = (&'a str, &'a str, String)>) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (student, id, page) in pages {
            // Moodle splits the name at underscores, and goes by the number.
            let student: String =
                student.chars().take(100).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
            writer.start_file(
                format!("{student}_{id}_assignsubmission_file_feedback.html"),
                SimpleFileOptions::default(),
            )?;
            writer.write_all(page.as_bytes())?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().expect("files with different names can be zipped in memory")
}
