//! Times as people write them in flags and in an assignment.

use std::time::Duration;

/// Seconds, or a number with a unit.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .map_or_else(|| humantime::parse_duration(text), Ok)
        .map_err(|_| "expected a time such as 500ms, 10s or 5min".to_owned())
}
