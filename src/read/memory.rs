//! Asking for memory before taking it.

use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::maze::checked_cell_count;

/// Memory for a cell, a search's scratch copy of it, and its part of a path.
const BYTES_PER_CELL: usize = 4;

/// Asked before each large allocation. It may refuse to let reading take this many bytes.
pub(super) type MemoryCheck<'a> = &'a dyn Fn(usize) -> Result<(), Diagnostic>;

pub(super) const UNLIMITED: MemoryCheck<'static> = &|_| Ok(());

/// The number of cells in a grid of this size, if a maze may have that many and there is room for them.
pub(super) fn reserve_cells(
    memory: MemoryCheck<'_>,
    rows: usize,
    cols: usize,
) -> Result<usize, Diagnostic> {
    let cell_count = checked_cell_count(rows, cols).map_err(|error| {
        let kind = if rows.min(cols) == 0 {
            ErrorKind::InvalidInput
        } else {
            ErrorKind::Limit
        };
        Diagnostic::new(error.to_string(), "use a maze of a size between those").of_kind(kind)
    })?;
    memory(BYTES_PER_CELL * cell_count)?;
    Ok(cell_count)
}
