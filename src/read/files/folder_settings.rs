//! `mazekit.toml`: reading settings for a folder and those below it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::Deserialize;
use toml::Spanned;

use super::glob::Glob;
use crate::diagnostic::Diagnostic;
use crate::read::settings::{Settings, WithSettings};

pub(crate) const SETTINGS_FILE: &str = "mazekit.toml";

#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    files: BTreeMap<Spanned<String>, WithSettings<Tables>>,
}

/// Settings for all files below a folder, or for those that match a pattern.
#[derive(Debug)]
struct Rule {
    folder: PathBuf,
    pattern: Option<Glob>,
    settings: Arc<Settings>,
}

/// The rules in force in one folder, weakest first; or why one of their files can't be read.
#[derive(Clone, Debug)]
pub(super) struct FolderSettings(Result<Vec<Arc<Rule>>, Diagnostic>);

impl FolderSettings {
    /// The rules of the folders above `path`, which is absolute.
    pub(super) fn above(path: &Path) -> Self {
        let ancestors: Vec<&Path> = path.ancestors().skip(1).collect();
        ancestors
            .into_iter()
            .rev()
            .fold(Self(Ok(Vec::new())), |outer, folder| outer.within(folder))
    }

    /// These rules, with those of a subfolder.
    pub(super) fn within(&self, folder: &Path) -> Self {
        Self(self.0.clone().and_then(|mut rules| {
            let path = folder.join(SETTINGS_FILE);
            rules.extend(
                read(folder, &path)
                    .map_err(|error| error.in_file(&path))?
                    .into_iter()
                    .map(Arc::new),
            );
            Ok(rules)
        }))
    }

    /// The settings for a file, whose absolute path is asked for only if there are patterns.
    pub(super) fn for_file(&self, path: impl Fn() -> PathBuf) -> Result<Arc<Settings>, Diagnostic> {
        let applies = |rule: &&Arc<Rule>| {
            rule.pattern.as_ref().is_none_or(|pattern| {
                path()
                    .strip_prefix(&rule.folder)
                    .is_ok_and(|below| pattern.matches(below))
            })
        };
        let settings = self
            .0
            .as_ref()
            .map_err(Diagnostic::clone)?
            .iter()
            .filter(applies)
            .map(|rule| Arc::clone(&rule.settings));
        Ok(settings
            .reduce(|weaker, stronger| Arc::new(stronger.or(&weaker)))
            .unwrap_or_default())
    }
}

fn read(folder: &Path, path: &Path) -> Result<Vec<Rule>, Diagnostic> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let bytes = fs::read(path).map_err(|error: io::Error| Diagnostic::io("read", path, &error))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let WithSettings(Tables { files }, settings) =
        toml::from_str(&text).map_err(|error| Diagnostic::toml(&text, &error))?;
    let mut tables: Vec<_> = files.into_iter().collect();
    tables.sort_by_key(|(glob, _)| glob.span().start);
    let mut rules = vec![Rule {
        folder: folder.to_owned(),
        pattern: None,
        settings: Arc::new(settings),
    }];
    for (glob, WithSettings(inner, settings)) in tables {
        if let Some(nested) = inner.files.keys().next() {
            return Err(
                Diagnostic::new("`files` tables can't be nested", "join the two patterns")
                    .at(&text, nested.span().start),
            );
        }
        let pattern =
            Glob::new(glob.get_ref()).map_err(|error| error.at(&text, glob.span().start))?;
        rules.push(Rule {
            folder: folder.to_owned(),
            pattern: Some(pattern),
            settings: Arc::new(settings),
        });
    }
    Ok(rules)
}
