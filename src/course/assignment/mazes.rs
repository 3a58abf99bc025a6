//! An assignment's mazes, each with its points.

use std::path::PathBuf;

use rayon::prelude::*;

use super::settings::Assignment;
use crate::diagnostic::Diagnostic;
use crate::maze::Maze;
use crate::read::files::{self, FileList, LoadedMaze};

/// A maze that is set.
#[derive(Debug)]
pub(crate) struct AssignedMaze {
    /// Its path below the mazes' folder.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) loaded: LoadedMaze,
    /// Its share of the assignment's total.
    pub(crate) points: f64,
    pub(crate) hidden: bool,
}

impl AssignedMaze {
    /// The maze as the teacher drew it, or else as mazekit would.
    pub(crate) fn text(&self) -> std::borrow::Cow<'_, str> {
        self.loaded
            .grid_text()
            .unwrap_or_else(|| crate::write::draw::source(self.maze()).into())
    }

    pub(crate) fn maze(&self) -> &Maze {
        &self.loaded.reading.maze
    }
}

/// An assignment with its mazes read.
#[derive(Clone, Copy)]
pub(crate) struct LoadedAssignment<'a> {
    pub(crate) assignment: &'a Assignment,
    pub(crate) mazes: &'a [AssignedMaze],
}

impl LoadedAssignment<'_> {
    pub(crate) fn max_score(&self) -> f64 {
        self.mazes.iter().map(|maze| maze.points).sum()
    }

    pub(crate) fn title(&self) -> &str {
        self.assignment
            .title
            .as_deref()
            .unwrap_or("Maze assignment")
    }

    /// The mazes' names as students see them. Even a name may give a hidden maze away.
    pub(crate) fn public_names(&self) -> Vec<String> {
        let mut hidden_count = 0;
        let name = |maze: &AssignedMaze| {
            hidden_count += usize::from(maze.hidden);
            if maze.hidden {
                format!("Hidden maze {hidden_count}")
            } else {
                maze.name.clone()
            }
        };
        self.mazes.iter().map(name).collect()
    }
}

impl Assignment {
    /// Reads the mazes, in natural order. One that can't be read is an error, since every score depends on it.
    pub(crate) fn load_mazes(&self) -> Result<Vec<AssignedMaze>, Diagnostic> {
        let found = files::find(&self.mazes)?;
        let loads: Vec<_> = found
            .files
            .par_iter()
            .map(|file| file.load(&self.mazes.settings))
            .collect();
        let mut mazes = Vec::new();
        for (file, loaded) in found.files.iter().zip(loads) {
            let Some(loaded) = loaded? else { continue };
            self.rules
                .check_can_judge(&loaded.reading.maze)
                .map_err(|refusal| refusal.in_file(&file.path))?;
            let matching = self
                .points
                .iter()
                .filter(|(pattern, _)| pattern.matches_loosely(&file.name));
            let most_exact = matching
                .max_by_key(|(pattern, _)| (!pattern.has_wildcards(), pattern.as_str().len()));
            let points = most_exact.map_or(1.0, |&(_, points)| points);
            let hidden = self
                .hidden
                .iter()
                .any(|pattern| pattern.matches_loosely(&file.name));
            mazes.push(AssignedMaze {
                name: file.name.clone(),
                path: file.path.clone(),
                loaded,
                points,
                hidden,
            });
        }
        if mazes.is_empty() {
            return Err(FileList::nothing(
                &self.mazes,
                found.passed_over + found.files.len(),
            ));
        }
        // A slip in a name must not reveal a maze that was meant to be hidden.
        let mut patterns = self
            .points
            .iter()
            .map(|(pattern, _)| ("points", pattern))
            .chain(self.hidden.iter().map(|pattern| ("hidden", pattern)));
        if let Some((key, unused)) = patterns
            .find(|(_, pattern)| !mazes.iter().any(|maze| pattern.matches_loosely(&maze.name)))
        {
            let remedy = format!(
                "name it as it is called below the mazes' folder, like `{}`",
                mazes[0].name
            );
            return Err(self.error(
                &[key, unused.as_str()],
                format!("`{}` matches no maze", unused.as_str()),
                remedy,
            ));
        }
        let sum: f64 = mazes.iter().map(|maze| maze.points).sum();
        let total = self.total_points.unwrap_or(sum);
        if !(sum > 0.0 && total > 0.0 && total.is_finite()) {
            let key = if sum > 0.0 { "total_points" } else { "points" };
            return Err(self.error(
                &[key],
                "the assignment is worth no points",
                "give it more than 0",
            ));
        }
        for maze in &mut mazes {
            maze.points *= total / sum;
        }
        Ok(mazes)
    }
}
