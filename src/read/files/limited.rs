//! Reading a file or stream into memory, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why the bytes were not all read.
#[derive(Debug)]
pub(crate) enum ReadError {
    TooLarge,
    Io(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Reads all of `source` into `bytes`, which keeps what was read even on failure.
///
/// `stated_size` is 0 where it is not known. It is not trusted, since a zip may lie about it.
pub(crate) fn read_into(
    bytes: &mut Vec<u8>,
    source: impl Read,
    stated_size: u64,
    limit: u64,
) -> Result<(), ReadError> {
    if stated_size > limit {
        return Err(ReadError::TooLarge);
    }
    bytes.reserve(stated_size as usize + 1);
    let size = source.take(limit.saturating_add(1)).read_to_end(bytes)?;
    if size as u64 > limit {
        Err(ReadError::TooLarge)
    } else {
        Ok(())
    }
}

pub(crate) fn read_stream(
    source: impl Read,
    stated_size: u64,
    limit: u64,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    read_into(&mut bytes, source, stated_size, limit)?;
    Ok(bytes)
}

pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_stream(file, size, limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_holds_whatever_size_is_stated() {
        assert_eq!(read_stream(&b"abc"[..], 0, 3).unwrap(), b"abc");
        assert!(matches!(
            read_stream(io::repeat(0), 1, 3),
            Err(ReadError::TooLarge)
        ));
        assert!(matches!(
            read_stream(io::empty(), u64::MAX, 3),
            Err(ReadError::TooLarge)
        ));
    }
}
