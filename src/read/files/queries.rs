//! The queries of a scenario file as mazes. They share their map, which is read when the first of them is.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, ErrorKind, option};
use crate::maze::{Cell, Maze, Moves};
use crate::read::reading::{Expect, Original, Query, Reading};
use crate::read::scenario::{self, QueryLine};
use crate::read::settings::{End, Settings};

#[derive(Clone, Debug)]
pub(super) struct QueryInFile {
    map: Arc<SharedMap>,
    line: QueryLine,
}

#[derive(Debug)]
struct SharedMap {
    path: PathBuf,
    /// The scenario, to point at.
    text: Arc<str>,
    settings: Settings,
    may_be_blocked: bool,
    query_count: usize,
    read: OnceLock<Result<Map, Diagnostic>>,
}

#[derive(Clone, Debug)]
struct Map {
    maze: Arc<Maze>,
    walls: Vec<String>,
}

impl QueryInFile {
    /// Each query of the scenario at `path`, or what is wrong with it.
    pub(super) fn all(
        path: &Path,
        text: &Arc<str>,
        flags: &Settings,
        folder: &Settings,
    ) -> Result<Vec<Result<Self, Diagnostic>>, Diagnostic> {
        let settings = flags.or(folder);
        check_settings(flags, &settings)?;
        let lines = scenario::queries(text)?;
        let mut counts = HashMap::new();
        lines
            .iter()
            .flatten()
            .for_each(|(name, _)| *counts.entry(*name).or_insert(0) += 1);
        let mut maps = HashMap::new();
        for (name, line) in lines.iter().flatten() {
            if maps.contains_key(name) {
                continue;
            }
            let missing = || {
                Diagnostic::new(
                    format!("can't find the map '{name}'"),
                    "put it beside the scenario",
                )
            };
            let path = find_map(path, name).ok_or_else(|| missing().at(text, line.offset))?;
            // Any cell will do, as each query brings its own ends.
            let end = Some(End::at(Cell::new(0, 0)));
            let map = SharedMap {
                path,
                text: Arc::clone(text),
                may_be_blocked: settings.blocked_ends,
                settings: Settings {
                    start: end.clone(),
                    exit: end,
                    blocked_ends: true,
                    moves: Some(Moves::Octile),
                    ..settings.clone()
                },
                query_count: counts[name],
                read: OnceLock::new(),
            };
            maps.insert(*name, Arc::new(map));
        }
        Ok(lines
            .into_iter()
            .map(|it| {
                it.map(|(name, line)| Self {
                    map: Arc::clone(&maps[name]),
                    line,
                })
            })
            .collect())
    }

    pub(super) fn map_path(&self) -> &Path {
        &self.map.path
    }

    /// `read_map` reads a maze file under just these settings.
    pub(super) fn read(
        &self,
        read_map: impl FnOnce(&Path, &Settings) -> Result<Reading, Diagnostic>,
    ) -> Result<Reading, Diagnostic> {
        let (
            shared,
            QueryLine {
                offset,
                size,
                start,
                goal,
                cost,
            },
        ) = (&self.map, self.line.clone());
        let read = || {
            read_map(&shared.path, &shared.settings).map(|it| Map {
                maze: Arc::new(it.maze),
                walls: it.walls,
            })
        };
        let Map { maze: map, walls } = shared.read.get_or_init(read).clone()?;
        let fail = |cause: String, remedy: &str| {
            Err(Diagnostic::new(cause, remedy).at(&shared.text, offset))
        };
        if size != (map.rows(), map.cols()) {
            let cause = format!(
                "the map is {} wide and {} high, not {} and {}",
                map.cols(),
                map.rows(),
                size.1,
                size.0
            );
            return fail(cause, "check that it is the right map");
        }
        for (name, end) in [("start", start), ("goal", goal)] {
            let Cell { row, col } = end;
            if !map.contains(end) {
                return fail(
                    format!("the {name} at x {col}, y {row} is outside the map"),
                    "count both from 0",
                );
            } else if !map.is_open(end) && !shared.may_be_blocked {
                let remedy = format!("correct it, or give {}", option("blocked_ends"));
                return fail(
                    format!("the {name} at x {col}, y {row} is on a wall"),
                    &remedy,
                );
            }
        }
        let maze = map.between(start, goal)?;
        Ok(Reading {
            walls,
            expect: Expect {
                min_cost: Some(cost),
                ..Expect::default()
            },
            query: Some(Query {
                map,
                count: shared.query_count,
            }),
            original: Original::None,
            ..Reading::new(maze, "Moving AI query")
        })
    }
}

/// Refuses what a scenario decides for itself. A folder's ends yield to it, as they do to any maze's own.
fn check_settings(flags: &Settings, all: &Settings) -> Result<(), Diagnostic> {
    let others = [
        ("start", flags.start.is_some()),
        ("exit", flags.exit.is_some()),
        ("lines", all.lines.is_some()),
        ("layout", all.layout.is_some()),
        (
            "moves",
            all.moves.is_some_and(|moves| moves != Moves::Octile),
        ),
    ];
    let others = others
        .into_iter()
        .filter_map(|(key, is_given)| is_given.then_some(key));
    let Some(key) = others
        .chain(all.rule_keys().filter(|&key| key != "moves"))
        .next()
    else {
        return Ok(());
    };
    let cause = format!(
        "{} can't be combined with a scenario, which has its own ends and octile moves",
        option(key)
    );
    Err(
        Diagnostic::new(cause, "leave it out, or solve the map itself")
            .of_kind(ErrorKind::InvalidOption),
    )
}

/// By its path from the scenario's folder or from the current one, or else beside the scenario.
fn find_map(scenario: &Path, name: &str) -> Option<PathBuf> {
    let (folder, path) = (scenario.parent()?, PathBuf::from(name.replace('\\', "/")));
    let beside = folder.join(path.file_name()?);
    let from_here = if path.components().count() > 1 {
        path.clone()
    } else {
        beside.clone()
    };
    [folder.join(&path), from_here, beside]
        .into_iter()
        .find(|place| place.is_file())
}
