//! Blackboard: a flat zip of `assignment_login_attempt_time_file`, with every attempt and a receipt for each.
//!
//! The receipt, `assignment_login_attempt_time.txt`, holds the login, whatever was typed, and the files' own names.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::gradebook::Gradebook;
use super::interface::Site;
use super::typed;
use crate::course::pattern::pattern;
use crate::course::submission::{Download, Entry, Sent, Upload};
use crate::diagnostic::Diagnostic;

const NOTHING_TYPED: &str = "There is no student submission text data";

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<attempt>(?<owner>.*?_.+?)_attempt_(?<time>[0-9]{4}(?:-[0-9]{2}){5}))(?:\.txt|_(?<file>.+))$",
    )
});

pub(super) struct Blackboard;

impl Site for Blackboard {
    fn name(&self) -> &'static str {
        "Blackboard"
    }

    fn recognises(&self, entry: &Entry) -> bool {
        !entry.is_folder && entry.name.contains("_attempt_") && NAME.is_match(&entry.name)
    }

    fn uploads(
        &self,
        entries: &[&Entry],
        download: &Download,
        _: Option<&Gradebook>,
    ) -> Result<Vec<Upload>, Diagnostic> {
        let named: Vec<_> = entries
            .iter()
            .filter_map(|&entry| Some((entry, NAME.captures(&entry.name)?)))
            .collect();
        let receipts: HashMap<&str, String> = (named
            .iter()
            .filter(|(_, parts)| parts.name("file").is_none()))
        .map(|(entry, parts)| {
            (
                &parts["attempt"],
                download.read_text(entry).unwrap_or_default(),
            )
        })
        .collect();
        let with_files: HashSet<&str> = named
            .iter()
            .filter(|(_, parts)| parts.name("file").is_some())
            .map(|(_, parts)| &parts["attempt"])
            .collect();
        let receipt = |parts: &regex::Captures<'_>| {
            receipts.get(&parts["attempt"]).map_or("", String::as_str)
        };
        let stated = named
            .iter()
            .find_map(|(_, parts)| stated_assignment(&parts["owner"], receipt(parts)));
        let assignment = stated
            .unwrap_or_else(|| shared_assignment(named.iter().map(|(_, parts)| &parts["owner"])));

        let upload = |(entry, parts): &(&Entry, regex::Captures<'_>)| {
            let (owner, receipt) = (&parts["owner"], receipt(parts));
            let login = owner.strip_prefix(assignment).unwrap_or(owner);
            let upload = Upload {
                owner: format!("{owner}/"),
                sent: sent(&parts["time"]),
                ..Upload::new(entry, login, None, "")
            };
            if let Some(file) = parts.name("file") {
                let name = original_name(receipt, &entry.name).unwrap_or(file.as_str());
                return Upload {
                    file_name: Some(name.to_owned()),
                    ..upload
                };
            }
            match submission_field(receipt) {
                Some(field) if field.starts_with(NOTHING_TYPED) => Upload {
                    file_name: None,
                    ..upload
                },
                Some(_) => Upload {
                    file_name: Some("text.html".to_owned()),
                    typed: Some(typed_answer),
                    ..upload
                },
                None => {
                    let doubt = format!(
                        "mazekit can't read {}, which may hold a typed answer",
                        entry.name
                    );
                    let has_files = with_files.contains(&parts["attempt"]);
                    Upload {
                        file_name: None,
                        doubt: (!has_files).then_some(doubt),
                        ..upload
                    }
                }
            }
        };
        Ok(named.iter().map(upload).collect())
    }
}

/// What stands before the login in `assignment_login`, going by a receipt's first line: `Name: Student A (login)`.
fn stated_assignment<'a>(owner: &'a str, receipt: &str) -> Option<&'a str> {
    let (_, login) = receipt
        .lines()
        .next()?
        .trim_end()
        .strip_suffix(')')?
        .rsplit_once('(')?;
    owner
        .strip_suffix(login)
        .filter(|assignment| assignment.ends_with('_'))
}

/// The longest beginning, up to a `_`, that all share. Both the assignment's name and a login may hold `_`.
fn shared_assignment<'a>(mut owners: impl Iterator<Item = &'a str>) -> &'a str {
    let up_to_underscore = |text: &'a str| &text[..text.rfind('_').map_or(0, |at| at + 1)];
    let mut shared = up_to_underscore(owners.next().unwrap_or_default().trim_end_matches('_'));
    for owner in owners {
        while !owner.starts_with(shared) {
            shared = up_to_underscore(&shared[..shared.len() - 1]);
        }
    }
    shared
}

fn sent(time: &str) -> Sent {
    let mut numbers = time.split('-').flat_map(str::parse);
    Sent::At(std::array::from_fn(|_| numbers.next().unwrap_or_default()))
}

/// What the student called a file, which the receipt lists above its name in the download.
fn original_name<'a>(receipt: &'a str, name_in_download: &str) -> Option<&'a str> {
    let (_, list) = receipt.rsplit_once("\nFiles:")?;
    let mut pairs = list
        .lines()
        .map(str::trim)
        .zip(list.lines().map(str::trim).skip(1));
    let (original, _) =
        pairs.find(|(_, line)| line.strip_prefix("Filename: ") == Some(name_in_download))?;
    // Old browsers send the file's whole path.
    original
        .strip_prefix("Original filename: ")?
        .rsplit(['/', '\\'])
        .next()
        .filter(|name| !name.is_empty())
}

fn submission_field(receipt: &str) -> Option<&str> {
    let (_, rest) = receipt.split_once("\nSubmission Field:")?;
    Some(
        rest.split_once("\nComments:")
            .map_or(rest, |(field, _)| field)
            .trim(),
    )
}

fn typed_answer(receipt: &str) -> String {
    typed::text_of(submission_field(receipt).unwrap_or_default())
}
