//! Single output files, which appear whole and replace nothing of the user's.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use super::guard::{InputFiles, not_ours};
use crate::diagnostic::Diagnostic;
use crate::png_seal::is_sealed_png;

/// Refuses if something other than these very bytes is at `path`.
pub(crate) fn check_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    check(path, |old| old == bytes)
}

/// Writes a file, making its folders. Unless forced, it replaces none that differs.
pub(crate) fn write_new(path: &Path, bytes: &[u8], force: bool) -> Result<(), Diagnostic> {
    make_parent(path)?;
    if !force {
        check_new(path, bytes)?;
    }
    replace(path, bytes).map_err(|error| Diagnostic::io("write", path, &error))
}

/// Writes SVG that ends with its own checksum, so that an untouched picture can be replaced later.
pub(crate) fn write_svg(
    path: &Path,
    svg: &str,
    inputs: &InputFiles,
    force: bool,
) -> Result<(), Diagnostic> {
    let seal = |body: &[u8]| format!("\n<!-- mazekit {:016x} -->\n", XxHash3_64::oneshot(body));
    let is_sealed = |old: &[u8]| {
        let (body, end) = old.split_at(old.len().saturating_sub(seal(b"").len()));
        end == seal(body).as_bytes()
    };
    write_picture(
        path,
        (svg.to_owned() + &seal(svg.as_bytes())).as_bytes(),
        inputs,
        is_sealed,
        force,
    )
}

/// Likewise for a PNG, which has its checksum already.
pub(crate) fn write_png(
    path: &Path,
    png: &[u8],
    inputs: &InputFiles,
    force: bool,
) -> Result<(), Diagnostic> {
    write_picture(path, png, inputs, is_sealed_png, force)
}

fn write_picture(
    path: &Path,
    bytes: &[u8],
    inputs: &InputFiles,
    is_ours: impl Fn(&[u8]) -> bool,
    force: bool,
) -> Result<(), Diagnostic> {
    make_parent(path)?;
    inputs.check(path)?;
    if !force {
        check(path, is_ours)?;
    }
    write_new(path, bytes, true)
}

fn check(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<(), Diagnostic> {
    match path.symlink_metadata() {
        Ok(found) if !(found.is_file() && fs::read(path).is_ok_and(|old| is_ours(&old))) => {
            Err(not_ours(path))
        }
        _ => Ok(()),
    }
}

fn parent(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

/// This comes before any check, since `new/../maze.txt` names nothing until `new` exists.
fn make_parent(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(parent(path)).map_err(|error| Diagnostic::io("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    // `File::create_new` gives the user's usual permissions, where `tempfile` would give 0600.
    let mut draft =
        tempfile::Builder::new().make_in(parent(path), |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}
