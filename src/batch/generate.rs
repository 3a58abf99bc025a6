//! The `generate` pipeline: seeded mazes to files.

use std::path::Path;

use rayon::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::generate::Recipe;
use crate::write::draw;
use crate::write::output::file::write_new;

/// Writes `count` mazes with consecutive seeds into the folder `out`, or one maze to a `.txt` file.
pub(crate) fn write_mazes(
    recipe: Recipe,
    first_seed: u64,
    count: u32,
    out: &Path,
    force: bool,
) -> Result<(), Diagnostic> {
    let names_a_file = count == 1 && out.extension().is_some_and(|extension| extension == "txt") && !out.is_dir();
    let percent = recipe.percent.map(|percent| format!("-{percent}pc")).unwrap_or_default();
    (0..count).into_par_iter().try_for_each(|number| {
        let seed = first_seed.wrapping_add(number.into());
        let name = format!("{}-{}x{}{percent}-{seed}.txt", recipe.kind, recipe.rows, recipe.cols);
        let path = if names_a_file { out.to_owned() } else { out.join(name) };
        write_new(&path, draw::source(&recipe.maze(seed)?).as_bytes(), force)
    })
}
