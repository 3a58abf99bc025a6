//! Brightspace: `user-folder - Name - Jan 4, 2027 1022 AM` for each attempt, as a folder or followed by ` - file`.
//!
//! A group's work has the group's number, and its name before that of the member who sent it.

use std::sync::LazyLock;

use regex::Regex;
use twox_hash::XxHash3_64;

use super::gradebook::Gradebook;
use super::interface::Site;
use crate::course::pattern::pattern;
use crate::course::submission::{Download, Entry, Sent, Upload};
use crate::diagnostic::Diagnostic;

/// How each month's name begins in English, French, Spanish, Portuguese, Dutch and German.
const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fév fev",
    "mar mär mrt maa",
    "apr avr abr",
    "may mai mei",
    "jun juin",
    "jul juil",
    "aug aoû aou ago",
    "sep set",
    "oct okt out",
    "nov",
    "dec déc dic dez",
];

/// The time is in the teacher's language, and is known by its year.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<id>[0-9]+)-[0-9]+ ?- (?<name>.+?) ?- (?<time>(?:[^-]|-\S)*?\b20[0-9]{2}(?:[^-0-9]|-\S)(?:[^-]|-\S)*?[0-9](?:[^-]|-\S)*?)(?: - (?<file>.+))?$",
    )
});

pub(super) struct Brightspace;

impl Site for Brightspace {
    fn name(&self) -> &'static str {
        "Brightspace"
    }

    fn recognises(&self, entry: &Entry) -> bool {
        entry.name.contains("- ")
            && NAME
                .captures(&entry.name)
                .is_some_and(|it| entry.is_folder || it.name("file").is_some())
    }

    fn uploads(
        &self,
        entries: &[&Entry],
        _: &Download,
        _: Option<&Gradebook>,
    ) -> Result<Vec<Upload>, Diagnostic> {
        let upload = |entry: &&Entry| {
            let parts = NAME.captures(&entry.name)?;
            let (name, time) = (&parts["name"], &parts["time"]);
            let group_or_student = name.split(" - ").next().unwrap_or(name);
            Some(Upload {
                owner: format!("{group_or_student}/{}", &parts["id"]),
                sent: sent(time)
                    .unwrap_or_else(|| Sent::Unclear(XxHash3_64::oneshot(time.as_bytes()))),
                ..Upload::new(
                    entry,
                    name,
                    Some(&parts["id"]),
                    parts.name("file").map_or("", |file| file.as_str()),
                )
            })
        };
        Ok(entries.iter().filter_map(upload).collect())
    }
}

/// Reads `Jan 4, 2027 1022 AM`, `4 janvier 2027 10 h 22` or `2027-01-04 1022`. `1-4-2027` could be either of two days.
fn sent(time: &str) -> Option<Sent> {
    let lower = time.to_lowercase();
    let numbers: Vec<&str> = lower
        .split(|c: char| !c.is_ascii_digit())
        .filter(|part| !part.is_empty())
        .collect();
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_alphabetic())
        .filter(|part| !part.is_empty())
        .collect();
    let names_month = |beginnings: &&str| {
        words
            .iter()
            .any(|word| beginnings.split(' ').any(|it| word.starts_with(it)))
    };
    let (year, month, day, clock) = match (MONTHS.iter().position(names_month), &numbers[..]) {
        (Some(month), [day, year, clock @ ..]) if year.len() == 4 => {
            (year, month as u16 + 1, day, clock)
        }
        (None, [year, month, day, clock @ ..]) if year.len() == 4 => {
            (year, month.parse().ok()?, day, clock)
        }
        _ => return None,
    };
    let (hour, minute) = match clock {
        [joined] => joined.split_at_checked(joined.len().checked_sub(2)?)?,
        [hour, minute] => (*hour, *minute),
        _ => return None,
    };
    let hour: u16 = hour.parse().ok()?;
    let after_clock: String = lower
        .rsplit(|c: char| c.is_ascii_digit())
        .next()?
        .matches(char::is_alphabetic)
        .collect();
    let hour = match after_clock.as_str() {
        "am" => hour % 12,
        "pm" => hour % 12 + 12,
        // An unknown word may be "afternoon".
        "" if !words.iter().any(|word| word.contains(['午', '오'])) => hour,
        _ => return None,
    };
    Some(Sent::At([
        year.parse().ok()?,
        month,
        day.parse().ok()?,
        hour,
        minute.parse().ok()?,
        0,
    ]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_several_languages_or_not_at_all() {
        for (time, [month, day, hour, minute]) in [
            ("Jan 4, 2027 1022 AM", [1, 4, 10, 22]),
            ("Dec 31, 2027 1205 AM", [12, 31, 0, 5]),
            ("September 9, 2027 12_05 p.m.", [9, 9, 12, 5]),
            ("04 March 2027 905 PM", [3, 4, 21, 5]),
            ("4 juillet 2027 18 h 30", [7, 4, 18, 30]),
            ("4 de mayo de 2027 0930", [5, 4, 9, 30]),
            ("2027-01-04 2359", [1, 4, 23, 59]),
        ] {
            assert_eq!(
                sent(time),
                Some(Sent::At([2027, month, day, hour, minute, 0])),
                "{time}"
            );
        }
        for time in ["1-4-2027 1022", "4 Ocak 2027 1022", "2027年1月4日 下午 322"] {
            assert_eq!(sent(time), None, "{time}");
        }
    }
}
