//! Where each maze's listing goes.

use std::collections::HashSet;

/// Most file systems allow 255 bytes; the rest is room for a number and an extension.
const MAX_PART_BYTES: usize = 230;

/// A path under `paths/` for each maze, different even where case is ignored.
pub(crate) fn listing_names<'a>(mazes: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let plain = |maze: &str| {
        let mut name = String::with_capacity(maze.len() + 10);
        name += "paths";
        for part in maze.split('/') {
            let part = if part.is_empty() {
                "_"
            } else {
                &part[..part.floor_char_boundary(MAX_PART_BYTES)]
            };
            name.push('/');
            name.extend(
                part.chars()
                    .map(|c| if c.is_control() || c == '\\' { '_' } else { c }),
            );
        }
        name
    };
    let mut taken = HashSet::new();
    for maze in mazes.clone().filter(|maze| maze.contains('/')).map(plain) {
        taken.extend(
            maze.match_indices('/')
                .map(|(at, _)| maze[..at].to_lowercase()),
        );
    }
    mazes
        .map(plain)
        .map(|name| {
            claim_name(
                &mut taken,
                name.strip_suffix(".txt").unwrap_or(&name),
                ".txt",
            )
        })
        .collect()
}

/// Takes the first of `stem`, `stem~2` and so on, each with `ending`, that is not `taken` in any case.
pub(crate) fn claim_name(taken: &mut HashSet<String>, stem: &str, ending: &str) -> String {
    let mut candidates = (1..).map(|copy| {
        if copy == 1 {
            [stem, ending].concat()
        } else {
            format!("{stem}~{copy}{ending}")
        }
    });
    candidates
        .find(|name| taken.insert(name.to_lowercase()))
        .expect("the numbers do not run out")
}
