//! Holds what a program prints, in bounded memory.

use super::job::Termination;

/// Bytes kept from the start of standard error, and as many from its end.
const STDERR_EDGE: usize = 16 << 10;
/// Bytes kept of output that passed its limit: enough to see what the program was doing.
const FLOOD_SAMPLE: usize = 256 << 10;
/// Bytes kept from a program that met another limit: room for an answer that came before a hang.
const STOPPED_SAMPLE: usize = 4 << 20;

/// Where the bytes of one pipe go.
pub(super) trait Capture {
    fn push(&mut self, bytes: &[u8]);
}

/// Standard output, up to a limit.
pub(super) struct Stdout {
    bytes: Vec<u8>,
    limit: u64,
    flooded: bool,
}

impl Stdout {
    pub(super) fn new(limit: u64) -> Self {
        Self {
            bytes: Vec::new(),
            limit,
            flooded: false,
        }
    }

    pub(super) fn flooded(&self) -> bool {
        self.flooded
    }

    /// Of a program that had to be stopped, only the beginning.
    pub(super) fn into_bytes(mut self, termination: Termination) -> Vec<u8> {
        let sample = if self.flooded {
            FLOOD_SAMPLE
        } else {
            STOPPED_SAMPLE
        };
        if self.flooded
            || (matches!(termination, Termination::Exceeded(_)) && self.bytes.len() > sample)
        {
            self.bytes.truncate(sample);
            // Half a line could be taken for a claim that the program never made.
            let whole_lines =
                memchr::memrchr(b'\n', &self.bytes).map_or(self.bytes.len(), |at| at + 1);
            self.bytes.truncate(whole_lines);
        }
        self.bytes
    }
}

impl Capture for Stdout {
    fn push(&mut self, bytes: &[u8]) {
        let room = usize::try_from(self.limit - self.bytes.len() as u64).unwrap_or(usize::MAX);
        self.flooded |= bytes.len() > room;
        self.bytes
            .extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}

/// Standard error. A debugging trace there is no fault, so it has no limit and loses its middle.
#[derive(Default)]
pub(super) struct Stderr {
    bytes: Vec<u8>,
    left_out: usize,
}

impl Stderr {
    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        if self.left_out > 0 {
            self.bytes.splice(
                STDERR_EDGE..STDERR_EDGE,
                format!("\n[{} bytes left out]\n", self.left_out).into_bytes(),
            );
        }
        self.bytes
    }
}

impl Capture for Stderr {
    fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if let Some(excess) = self.bytes.len().checked_sub(2 * STDERR_EDGE) {
            self.bytes.drain(STDERR_EDGE..STDERR_EDGE + excess);
            self.left_out += excess;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_that_just_fits_is_no_flood() {
        let mut stdout = Stdout::new(6);
        stdout.push(b"ab\ncde");
        assert!(!stdout.flooded());
        stdout.push(b"f");
        assert!(stdout.flooded());
        assert_eq!(stdout.into_bytes(Termination::Exited(0)), b"ab\n");
    }

    #[test]
    fn a_long_trace_keeps_both_ends() {
        let mut stderr = Stderr::default();
        stderr.push(b"first");
        (0..100).for_each(|_| stderr.push(&[b'.'; 1000]));
        stderr.push(b"last");
        let text = String::from_utf8(stderr.into_bytes()).unwrap();
        assert!(text.starts_with("first") && text.ends_with("last"));
        assert!(text.contains(&format!("[{} bytes left out]", 100_009 - 32 * 1024)));
    }
}
