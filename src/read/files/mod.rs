//! Files and folders to mazes.

mod find;
mod folder_settings;
mod glob;
pub(crate) mod limited;
mod names;
mod sorting_out;

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use find::{Found, find};
pub(crate) use folder_settings::SETTINGS_FILE;
pub(crate) use glob::Glob;
use limited::ReadError;

use crate::budget::{Meter, Stopped};
use crate::diagnostic::Diagnostic;
use crate::read::{self, Reading, Settings};

const MAX_FILE_BYTES: u64 = 512 << 20;

/// Which mazes to read, and how.
///
/// ```
/// let mut inputs = mazekit::Inputs::new(["mazes"]);
/// inputs.exclude.push("drafts".into());
/// inputs.settings.wall.push("#".into());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Maze files, and folders to search recursively.
    pub paths: Vec<PathBuf>,
    /// Globs for files and folders to pass over.
    pub exclude: Vec<String>,
    /// These outrank the mazes' own markers and keys.
    pub settings: Settings,
}

impl Inputs {
    /// These files and folders, with no settings.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// A file that may hold a maze.
#[derive(Clone, Debug)]
pub(crate) struct MazeFile {
    /// Its path below the folder that was named, with `/`; no two in one search are equal.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// What `mazekit.toml` says about it, or why it can't be read at all.
    settings: Result<Arc<Settings>, Diagnostic>,
    /// The user named this very file, so it is never passed over.
    was_named: bool,
}

/// Why a file gave no maze.
#[derive(Debug)]
pub(crate) enum Unloaded {
    /// It is plainly something else, and is passed over.
    NotAMaze,
    Bad(Diagnostic),
    /// It does not fit in the memory allowed.
    Stopped(Stopped),
}

impl From<Diagnostic> for Unloaded {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Bad(diagnostic)
    }
}

/// A maze with the text that it came from.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) reading: Reading,
    /// The file's bytes and their encoding, unless it is TOML.
    #[cfg(feature = "grade")]
    file: Option<(Vec<u8>, &'static encoding_rs::Encoding)>,
}

impl Loaded {
    /// Lets go of the text.
    pub(crate) fn into_reading(self) -> Reading {
        self.reading
    }

    /// A text maze's file as it is; of a TOML maze, only the grid, if it has one.
    #[cfg(feature = "grade")]
    pub(crate) fn grid_text(&self) -> Option<std::borrow::Cow<'_, str>> {
        match (&self.file, &self.reading.drawing) {
            (Some((bytes, encoding)), _) => Some(encoding.decode(bytes).0),
            (None, drawing) => drawing.as_deref().map(Into::into),
        }
    }
}

impl MazeFile {
    /// Reads the file if the meter has room for it.
    pub(crate) fn load_within(&self, flags: &Settings, meter: Meter<'_>) -> Result<Loaded, Unloaded> {
        let folder = self.settings.as_ref().map_err(Diagnostic::clone)?;
        let fail = |error| Diagnostic::io("read", &self.path, &error);
        let file = File::open(&self.path).map_err(fail)?;
        let len = file.metadata().map_err(fail)?.len();
        if len > MAX_FILE_BYTES {
            return Err(unread(&self.path, ReadError::TooLarge).into());
        }
        meter.holding(2 * len as usize).map_err(Unloaded::Stopped)?;
        // Stopping at the known length saves the system call that would find the end.
        let bytes =
            limited::read_stream(file.take(len), len, MAX_FILE_BYTES).map_err(|error| unread(&self.path, error))?;
        let is_toml = self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let contents = Contents { path: &self.path, is_toml: Some(is_toml), was_named: self.was_named };
        contents.read(bytes, flags, folder, meter)
    }

    /// Reads the file; `None` if it is plainly not a maze.
    pub(crate) fn load(&self, flags: &Settings) -> Result<Option<Loaded>, Diagnostic> {
        with_all_memory(&self.path, |meter| self.load_within(flags, meter))
    }
}

/// Reads the one maze that `path` names, or standard input for `-`.
pub(crate) fn load_one(path: &Path, flags: &Settings) -> Result<Loaded, Diagnostic> {
    // A shell's `<(command)` is such a path; unlike a named pipe, it is sure to have a writer.
    let is_stream = path.starts_with("/dev/fd") || path == Path::new("/dev/stdin");
    let loaded = if is_stream || path == Path::new("-") {
        let path = if is_stream { path } else { Path::new("<standard input>") };
        let bytes = match is_stream {
            true => limited::read_file(path, MAX_FILE_BYTES),
            false => limited::read_stream(std::io::stdin(), 0, MAX_FILE_BYTES),
        };
        let bytes = bytes.map_err(|error| unread(path, error))?;
        let contents = Contents { path, is_toml: None, was_named: true };
        with_all_memory(path, |meter| contents.read(bytes, flags, &Settings::default(), meter))?
    } else {
        find::named_file(path).load(flags)?
    };
    Ok(loaded.expect("a file that was named is never passed over"))
}

fn with_all_memory(
    path: &Path,
    load: impl FnOnce(Meter<'_>) -> Result<Loaded, Unloaded>,
) -> Result<Option<Loaded>, Diagnostic> {
    match load(crate::Budget::default().meter().with_all_memory()) {
        Ok(loaded) => Ok(Some(loaded)),
        Err(Unloaded::NotAMaze) => Ok(None),
        Err(Unloaded::Bad(diagnostic)) => Err(diagnostic),
        Err(Unloaded::Stopped(stopped)) => {
            Err(Diagnostic::new(stopped.to_string(), "use a larger machine").in_file(path))
        }
    }
}

fn unread(path: &Path, error: ReadError) -> Diagnostic {
    match error {
        ReadError::Io(error) => Diagnostic::io("read", path, &error),
        ReadError::TooLarge => Diagnostic::new(
            "a maze file may have 512 MiB, and this one has more",
            "pass it over with --exclude if it is not a maze",
        )
        .in_file(path),
    }
}

/// Where some bytes came from.
struct Contents<'a> {
    path: &'a Path,
    /// Unknown where there is no file name to tell by.
    is_toml: Option<bool>,
    was_named: bool,
}

impl Contents<'_> {
    fn read(&self, bytes: Vec<u8>, flags: &Settings, folder: &Settings, meter: Meter<'_>) -> Result<Loaded, Unloaded> {
        let encoding = flags.encoding.or(folder.encoding).map_or(encoding_rs::UTF_8, |encoding| encoding.0);
        let (text, _, is_malformed) = encoding.decode(&bytes);
        let is_toml = self.is_toml.unwrap_or_else(|| read::has_maze_keys(&text) && text.parse::<toml::Table>().is_ok());
        let refusal = OnceCell::new();
        let admit = |bytes: usize| match meter.holding(text.len() + bytes) {
            Ok(_) => Ok(()),
            Err(stopped) => Err(Diagnostic::new(refusal.get_or_init(|| stopped).to_string(), "")),
        };
        let reading = match is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            _ if memchr::memchr(0, text.as_bytes()).is_some() => Err(Diagnostic::new(
                "this is not text, or is UTF-16 without a byte-order mark",
                "save it as UTF-8, or try",
            )
            .suggesting([("encoding", "utf-16le".to_owned())])),
            Some(at) => Err(Diagnostic::new(
                format!("this is not valid {}", encoding.name()),
                "save it as UTF-8, or name its encoding, such as gbk or",
            )
            .at(&text, at)
            .suggesting([("encoding", "windows-1252".to_owned())])),
            None if is_toml => read::read_toml(&text, flags, folder, &admit),
            None => read::read_text(&text, flags, folder, &admit),
        };
        match (reading, refusal.into_inner()) {
            (Ok(reading), _) => Ok(Loaded {
                reading,
                #[cfg(feature = "grade")]
                file: (!is_toml).then_some((bytes, encoding)),
            }),
            (Err(_), Some(stopped)) => Err(Unloaded::Stopped(stopped)),
            (Err(_), _) if !self.was_named && sorting_out::is_other_content(&text, is_toml) => Err(Unloaded::NotAMaze),
            (Err(error), _) => Err(error.in_file(self.path).into()),
        }
    }
}
