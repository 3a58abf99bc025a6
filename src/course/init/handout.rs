//! The assignment's file, and all that students are given.

use askama::Template;

use super::Brief;
use super::seed::Seed;
use crate::course::assignment::{ASSIGNMENT_FILE, InputForm};
use crate::course::judge::Task;
use crate::diagnostic::Diagnostic;
use crate::maze::Maze;
use crate::write::draw;

/// What the templates tell of.
struct Facts {
    task: Task,
    input: InputForm,
    rows: usize,
    cols: usize,
    /// For the teacher's file alone. Nothing else here depends on it.
    seed: Seed,
    sample_picture: String,
    sample_input: String,
    sample_output: String,
}

impl Facts {
    fn wants_number(&self) -> bool {
        self.task.definition().form.is_number()
    }

    fn without_path(&self) -> &'static str {
        if self.task == Task::Count { "If there is no path, print 0." } else { "If there is no path, print: No path" }
    }
}

macro_rules! template {
    ($path:literal, $facts:expr) => {{
        #[derive(Template)]
        #[template(path = $path, config = "src/course/init/templates/askama.toml")]
        struct Page<'a> {
            facts: &'a Facts,
        }
        Page { facts: $facts }.render().expect("writing to a string does not fail")
    }};
}

/// Each file's name and text.
pub(super) fn files(
    brief: Brief,
    (rows, cols): (usize, usize),
    sample: &Maze,
) -> Result<Vec<(String, String)>, Diagnostic> {
    let sample_picture = draw::source(sample);
    let sample_input = brief.input.write(sample, &sample_picture, sample);
    let facts = &Facts {
        task: brief.task,
        input: brief.input,
        rows,
        cols,
        seed: brief.seed,
        sample_input: sample_input.map_err(|cause| Diagnostic::new(cause, "choose another --input"))?,
        sample_picture,
        sample_output: (brief.task.definition().solve)(sample),
    };
    let files = [
        (ASSIGNMENT_FILE, template!("assignment.toml.txt", facts)),
        ("handout/README.md", template!("README.md.txt", facts)),
        ("handout/sample.in", facts.sample_input.clone()),
        ("handout/sample.out", facts.sample_output.clone()),
        ("handout/starter/maze.c", template!("maze.c.txt", facts)),
        ("handout/starter/maze.cpp", template!("maze.cpp.txt", facts)),
        ("handout/starter/Maze.java", template!("Maze.java.txt", facts)),
        ("handout/starter/maze.py", template!("maze.py.txt", facts)),
    ];
    Ok(files.map(|(name, text)| (name.to_owned(), text)).into())
}
