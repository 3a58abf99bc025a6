//! What the command says on standard error.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, OptionMention, printable};
use crate::read::files::SETTINGS_FILE;

/// An option as its flag, ready to paste into a shell.
pub(super) fn flag(option: OptionMention<'_>) -> String {
    let flag = format!("--{}", option.name.replace('_', "-"));
    match option.value {
        None => flag,
        Some(value) if value.chars().all(|c| c.is_alphanumeric() || ",-._".contains(c)) => format!("{flag} {value}"),
        Some(value) => format!("{flag} '{}'", value.replace('\'', r"'\''")),
    }
}

/// Prints a line. With nobody to read it, there is nobody to tell either.
pub(super) fn say(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints an error with the offending line, and the settings that would mend it.
pub(super) fn error(diagnostic: &Diagnostic) {
    let headline = diagnostic.to_string();
    let mut report = Group::with_title(Level::ERROR.primary_title(&headline));
    let line = diagnostic.place().map(|place| format!("{}{:1}", place.before, place.after)).unwrap_or_default();
    if let Some(place) = diagnostic.place() {
        let fault = place.before.len()..line.ceil_char_boundary(place.before.len() + 1);
        report = report
            .element(Snippet::source(&line).line_start(place.line).annotation(AnnotationKind::Primary.span(fault)));
    }
    let table = settings_table(diagnostic).unwrap_or_default();
    say(format_args!("{}{table}", Renderer::styled().render(&[report])));
}

/// The suggested settings as a table to paste. It is not indented, so that it can be copied.
fn settings_table(diagnostic: &Diagnostic) -> Option<String> {
    let file = Path::new(diagnostic.file()?);
    let quoted = |text: &str| printable(&toml::Value::from(text).to_string()).into_owned();
    let keys: String = diagnostic.settings().map(|(key, value)| format!("\n{key} = {}", quoted(value))).collect();
    let name = globset::escape(file.file_name()?.to_str()?);
    let place = file.with_file_name(SETTINGS_FILE);
    (!keys.is_empty() && file.is_file())
        .then(|| format!("\n# or put this in {}\n[files.{}]{keys}\n", shown(&place), quoted(&name)))
}

/// A path that is safe to print.
pub(super) fn shown(path: &Path) -> String {
    printable(&path.display().to_string()).into_owned()
}

/// The closing words on files that were not read.
pub(super) fn passed_over(count: usize) -> String {
    if count == 0 { String::new() } else { format!("; {count} passed over as hidden, excluded or not mazes") }
}
