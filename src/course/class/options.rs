//! What a `grade` run is asked to do, and the teacher's files that this names.

use std::path::{Path, PathBuf};

use crate::budget::Budget;
use crate::course::assignment::{Assignment, Override, Subject, read_overrides};
use crate::course::report::Paper;
use crate::course::submission::{Roster, Student};
use crate::diagnostic::Diagnostic;

/// A class to grade, and where the results go.
///
/// See [`grade_class`](crate::grade_class) for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GradeOptions {
    /// The task, mazes and points.
    pub assignment: Assignment,
    /// A folder with a folder, file or zip for each student, or a zip from a course site.
    pub submissions: PathBuf,
    /// The folder for the results.
    pub out: PathBuf,
    /// A Canvas or Moodle export, of which a copy is filled in.
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column, where there is a choice.
    pub column: Option<String>,
    /// A CSV file of the teacher's decisions: `student`, `maze`, `points`, `comment`.
    pub overrides: Option<PathBuf>,
    /// Takes `submissions` for one student's, and writes only Gradescope's `results.json`.
    pub gradescope: bool,
    /// Replaces files in `out` that mazekit did not write.
    pub force: bool,
    /// The executable that confines programs: `mazekit`, or one that calls
    /// [`serve_as_launcher`](crate::serve_as_launcher). Answer files need none.
    pub launcher: Option<PathBuf>,
    /// Runs programs without confinement, free to do whatever this process can.
    pub unconfined: bool,
    /// What counting one maze's paths may use. Cancelling it ends the job and leaves `out` as it was.
    pub budget: Budget,
}

impl GradeOptions {
    /// Options with no gradebook and no overrides.
    pub fn new(assignment: Assignment, submissions: impl Into<PathBuf>, out: impl Into<PathBuf>) -> Self {
        Self {
            assignment,
            submissions: submissions.into(),
            out: out.into(),
            gradebook: None,
            column: None,
            overrides: None,
            gradescope: false,
            force: false,
            launcher: None,
            unconfined: false,
            budget: Budget::default(),
        }
    }

    pub(super) fn roster(&self) -> Result<Roster, Diagnostic> {
        if self.gradescope {
            return Roster::single(&self.submissions);
        }
        let mazes = self.assignment.mazes.paths.iter();
        let own_paths: Vec<&Path> =
            mazes.chain([&self.out]).chain(&self.gradebook).chain(&self.overrides).map(PathBuf::as_path).collect();
        Roster::open(&self.submissions, &own_paths)
    }

    pub(super) fn overrides(&self, paper: Paper<'_>, students: &[Student]) -> Result<Vec<Override>, Diagnostic> {
        let Some(path) = &self.overrides else { return Ok(Vec::new()) };
        let students = students.iter().map(|student| Subject {
            names: [&student.name].into_iter().chain(&student.id).map(String::as_str).collect(),
            max_points: paper.max_score(),
        });
        let mazes = paper.mazes.iter().map(|maze| Subject {
            names: [Some(maze.name.as_str()), Path::new(&maze.name).file_stem().and_then(|it| it.to_str())]
                .into_iter()
                .flatten()
                .collect(),
            max_points: maze.points,
        });
        read_overrides(path, &students.collect::<Vec<_>>(), &mazes.collect::<Vec<_>>())
    }
}
