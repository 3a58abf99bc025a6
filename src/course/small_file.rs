//! Reading an assignment, a gradebook or a file of overrides.

use std::path::Path;

use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::read::files::limited::{self, ReadError};

const MAX_FILE_BYTES: u64 = 16 << 20;

pub(super) fn read_small_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    limited::read_file(path, MAX_FILE_BYTES).map_err(|error| match error {
        ReadError::Io(error) => Diagnostic::io("read", path, &error),
        ReadError::TooLarge => Diagnostic::new(
            "the file is larger than 16 MiB",
            "check that it is the right one",
        )
        .of_kind(ErrorKind::Limit)
        .in_file(path),
    })
}
