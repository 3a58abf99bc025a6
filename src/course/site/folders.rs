//! No site at all: a folder, a file or a zip for each student, named by the teacher.

use std::collections::HashSet;
use std::path::Path;

use super::gradebook::Gradebook;
use super::interface::Site;
use crate::course::file_name::{has_extension, is_litter, stem};
use crate::course::own_output;
use crate::course::program::looks_like_code;
use crate::course::submission::{Download, Entry, Upload};
use crate::diagnostic::Diagnostic;

/// Those of files other than code that students hand in.
const USUAL_EXTENSIONS: &str =
    "txt out ans in dat log md json html zip rar 7z pdf doc docx png jpg jpeg exe o class";

pub(super) struct Folders;

impl Site for Folders {
    fn name(&self) -> &'static str {
        "folders"
    }

    /// All but what a teacher keeps beside the submissions.
    fn recognises(&self, entry: &Entry) -> bool {
        let name = entry.name.as_str();
        match entry.is_folder {
            true => !entry.path().is_some_and(holds_only_grades),
            false => {
                !(has_extension(name, "csv xlsx toml")
                    || stem(name).eq_ignore_ascii_case("readme")
                    || name == "index.html")
            }
        }
    }

    fn uploads(
        &self,
        entries: &[&Entry],
        _: &Download,
        _: Option<&Gradebook>,
    ) -> Result<Vec<Upload>, Diagnostic> {
        let mut uploads: Vec<Upload> = entries.iter().map(|entry| upload(entry)).collect();
        let mut seen = HashSet::new();
        let shared: HashSet<String> = uploads
            .iter()
            .filter(|it| !seen.insert(&it.name))
            .map(|it| it.name.clone())
            .collect();
        // `a.c` and `a.txt` are one student's, but `a.lee` and `a.wu` are two students'.
        for upload in uploads
            .iter_mut()
            .filter(|upload| shared.contains(&upload.name))
        {
            let whole = &upload.entry.name;
            if !looks_like_code(whole) && !has_extension(whole, USUAL_EXTENSIONS) {
                (upload.owner, upload.name) = (whole.clone(), whole.clone());
            }
        }
        Ok(uploads)
    }
}

/// The upload of the student whom the entry is named for.
pub(super) fn upload(entry: &Entry) -> Upload {
    let (name, file_name) = if entry.is_folder {
        (&*entry.name, "")
    } else {
        (stem(&entry.name), &*entry.name)
    };
    // A site's owners all hold a `/`, so no namesake is merged with this one.
    Upload {
        owner: name.to_owned(),
        ..Upload::new(entry, name, None, file_name)
    }
}

/// Whether this is the output folder of another run.
fn holds_only_grades(folder: &Path) -> bool {
    let written = own_output::top_names(folder);
    let is_written =
        |name: &str| written.contains(name) || is_litter(name) || has_extension(name, "csv");
    let names = || {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|found| found.file_name())
    };
    !written.is_empty() && names().all(|name| is_written(&name.to_string_lossy()))
}
