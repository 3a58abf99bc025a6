//! The strategies that take their answer from tallies of all paths: `longest`, `sample` and `usage`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::method::{MaxPaths, Method};
use crate::budget::{Meter, Stopped};
use crate::maze::{Maze, Path};
use crate::solve::Strategy;
use crate::solve::count::{longest, sample, usage};
use crate::write::draw::{Screen, Subject, heat_picture};
use crate::write::listing::{Format, Listing, shares};

/// Paths are written once they fill so many bytes.
const BUFFER_BYTES: usize = 64 << 10;

/// What such a strategy found.
#[derive(Default)]
pub(super) struct Tallied {
    /// The first path, or the usage.
    pub(super) subject: Option<Subject>,
    pub(super) listed: u64,
    /// The number of paths, where the strategy has its own.
    pub(super) paths: Option<BigUint>,
    pub(super) stopped: Option<Stopped>,
}

/// What a picture shows: the first path that the method would list, or the usage.
#[cfg(feature = "cli")]
pub(crate) fn subject(maze: &Maze, method: Method, meter: Meter<'_>) -> Result<Subject, Stopped> {
    let method = Method {
        format: None,
        ..method
    };
    let tallied = find(
        maze,
        method,
        None,
        Screen::default(),
        &mut io::sink(),
        meter,
    )
    .expect("a sink takes everything");
    tallied
        .stopped
        .map_or(Ok(tallied.subject.unwrap_or(Subject::Maze)), Err)
}

/// Finds the answer and writes it. `listing` is `None` if no paths are to be listed.
pub(super) fn find(
    maze: &Maze,
    method: Method,
    mut listing: Option<Listing<'_>>,
    screen: Screen,
    out: &mut dyn Write,
    meter: Meter<'_>,
) -> io::Result<Tallied> {
    let (mut tallied, mut buffer, mut written) = (Tallied::default(), Vec::new(), Ok(()));
    let mut take = |path: Path| {
        if let Some(listing) = &mut listing {
            listing.add(path.steps(), 0, u64::MAX, &mut buffer);
            tallied.listed += 1;
        }
        tallied.subject.get_or_insert(Subject::Path(path));
        if buffer.len() >= BUFFER_BYTES {
            written = out.write_all(&buffer);
            buffer.clear();
        }
        if written.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let result = match method.strategy {
        Strategy::Longest => longest(maze, meter).map(|found| {
            tallied.paths = found.map(|found| {
                _ = take(found.path);
                found.count
            });
        }),
        Strategy::Sample => {
            let count = if let MaxPaths::AtMost(count) = method.max_paths {
                count.max(1)
            } else {
                1
            };
            sample(
                maze,
                count,
                method
                    .seed
                    .unwrap_or_else(|| RandomState::new().hash_one(())),
                meter,
                take,
            )
        }
        _ => usage(maze, meter).map(|usage| tallied.subject = Some(Subject::Usage(usage))),
    };
    written?;
    match &tallied.subject {
        Some(Subject::Usage(_)) if !method.lists() => {}
        Some(Subject::Usage(usage)) if method.format() == Format::Picture => {
            out.write_all(heat_picture(maze, usage, screen).as_bytes())?;
        }
        Some(Subject::Usage(usage)) => shares::write(maze, usage, out)?,
        _ => out.write_all(&buffer)?,
    }
    Ok(Tallied {
        stopped: result.err(),
        ..tallied
    })
}
