//! Which files a `grade` run writes, and what it tells its caller.

use std::path::PathBuf;

use super::options::GradeOptions;
use crate::course::judge::Grade;
use crate::course::report::class_page::{self, CLASS_FILE};
use crate::course::report::gradebook::{GRADEBOOK_FILE, Gradebook, GradebookReport};
use crate::course::report::gradescope::{self, GRADESCOPE_FILE};
use crate::course::report::history::{self, HISTORY_FILE, ScoreChange};
use crate::course::report::moodle_zip::{self, MOODLE_ZIP_FILE};
use crate::course::report::tables::{self, GRADES_FILE, RESULTS_FILE};
use crate::course::report::{Paper, feedback, file_stems, review};
use crate::course::submission::{Roster, Site};
use crate::diagnostic::Diagnostic;
use crate::write::output::folder::OutputFolder;
use crate::write::output::guard::InputFiles;

/// What grading a class came to.
///
/// See [`grade_class`](crate::grade_class) for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassReport {
    /// In natural order of name.
    pub grades: Vec<Grade>,
    /// The mazes' names, in the order of each grade's results.
    pub mazes: Vec<String>,
    /// The highest possible score.
    pub max_score: f64,
    /// How the scores differ from those that were in the output folder, if any were.
    pub changes: Option<Vec<ScoreChange>>,
    /// Who was left out of the gradebook, if one was given.
    pub gradebook: Option<GradebookReport>,
    /// Files among the submissions that are no student's.
    pub passed_over: Vec<String>,
    /// The main files and folders that were written.
    pub files: Vec<PathBuf>,
}

/// The output folder of one run, checked before anyone is graded.
pub(super) struct Reports<'a> {
    options: &'a GradeOptions,
    paper: Paper<'a>,
    roster: &'a Roster,
    gradebook: Option<Gradebook>,
    /// Each student's name in file names.
    stems: Vec<String>,
    folder: OutputFolder,
}

impl<'a> Reports<'a> {
    pub(super) fn open(options: &'a GradeOptions, paper: Paper<'a>, roster: &'a Roster) -> Result<Self, Diagnostic> {
        let open = |path: &PathBuf| {
            Gradebook::open(path, options.column.as_deref(), options.assignment.title.as_deref(), &roster.students)
        };
        let gradebook = options.gradebook.as_ref().map(open).transpose()?;
        let stems = file_stems(roster.students.iter().map(|student| student.name.as_str()));
        let pages: Vec<String> = stems.iter().map(|stem| feedback::file_name(stem)).collect();
        let mut planned = vec![GRADESCOPE_FILE];
        if !options.gradescope {
            planned =
                [GRADES_FILE, RESULTS_FILE, CLASS_FILE].into_iter().chain(pages.iter().map(String::as_str)).collect();
            planned.extend(gradebook.as_ref().map(|_| GRADEBOOK_FILE));
        }
        let inputs = InputFiles::default().with_files(options.gradebook.iter().chain(&options.overrides));
        let folder = OutputFolder::open(&options.out, "grade", planned, inputs, options.force)?;
        Ok(Self { options, paper, roster, gradebook, stems, folder })
    }

    pub(super) fn write_evidence(&self, index: usize, name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        if self.options.gradescope {
            return Ok(());
        }
        self.folder.write(&format!("runs/{}/{name}", self.stems[index]), bytes)
    }

    pub(super) fn write_student(&self, index: usize, grade: &Grade) -> Result<(), Diagnostic> {
        if self.options.gradescope {
            return Ok(());
        }
        let stem = &self.stems[index];
        for (_, name, text) in review::copies(self.paper, grade, stem) {
            // The byte-order mark makes a browser show the file as plain UTF-8 text, whatever it holds.
            self.folder.write(&name, format!("\u{feff}{text}"))?;
        }
        self.folder.write(&feedback::file_name(stem), feedback::page(self.paper, grade))
    }

    /// Writes what concerns the whole class, and puts everything in place.
    pub(super) fn finish(self, grades: Vec<Grade>) -> Result<ClassReport, Diagnostic> {
        let (paper, max_score) = (self.paper, self.paper.max_score());
        let (sheet, gradebook) = self.gradebook.as_ref().map(|gradebook| gradebook.filled(&grades, max_score)).unzip();
        let (mut files, mut changes) = (Vec::new(), None);
        if self.options.gradescope {
            files.push((GRADESCOPE_FILE, gradescope::results(paper, &grades[0])));
        } else {
            changes = history::changes(&self.options.out, &grades);
            self.folder.write(HISTORY_FILE, history::record(&grades))?;
            files.push((CLASS_FILE, class_page::page(paper, &grades, &self.stems).into_bytes()));
            files.push((GRADES_FILE, tables::grades(paper, &grades)));
            files.push((RESULTS_FILE, tables::results(paper, &grades)));
            files.extend(sheet.map(|bytes| (GRADEBOOK_FILE, bytes)));
            files.extend(self.moodle_feedback(&grades).map(|bytes| (MOODLE_ZIP_FILE, bytes)));
        }
        files.iter().try_for_each(|(name, bytes)| self.folder.write(name, bytes))?;
        self.folder.commit()?;
        let pages = (!self.options.gradescope).then_some(feedback::FEEDBACK_FOLDER);
        Ok(ClassReport {
            grades,
            mazes: paper.mazes.iter().map(|maze| maze.name.clone()).collect(),
            max_score,
            changes,
            gradebook,
            passed_over: self.roster.strays.clone(),
            files: files.iter().map(|(name, _)| *name).chain(pages).map(|name| self.options.out.join(name)).collect(),
        })
    }

    /// The pages of the graded students whom Moodle knows, if there are any.
    fn moodle_feedback(&self, grades: &[Grade]) -> Option<Vec<u8>> {
        let participant = |index: usize| match &self.gradebook {
            Some(gradebook) => gradebook.participant(index),
            None => self.roster.students[index].id.as_deref().filter(|_| self.roster.site == Some(Site::Moodle)),
        };
        let graded = grades.iter().enumerate().filter(|(_, grade)| grade.score.is_some());
        let known: Vec<_> = graded.filter_map(|(index, grade)| Some((grade, participant(index)?))).collect();
        let pages = known.iter().map(|&(grade, id)| (grade.student.as_str(), id, feedback::page(self.paper, grade)));
        (!known.is_empty()).then(|| moodle_zip::archive(pages))
    }
}
