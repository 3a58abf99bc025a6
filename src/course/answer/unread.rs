//! What is left of an output that gave no answer, once the lines that its program always prints are set aside.

use hashbrown::HashSet;

use super::scan::cue::Cues;
use super::scan::direction::{arrow, is_prose, moves_in};
use super::scan::item::{Item, items};
use super::scan::text::{normalised, outer_lines, words};
use super::scan::wording::tells_of_trouble;
use super::shapes::coordinates::is_size;
use crate::maze::Maze;

/// Differing lines of one output that are looked at.
const MAX_LINES: usize = 64;
/// Bytes of a line that are looked at.
const MAX_LINE_BYTES: usize = 400;
/// Lines at either end of an output that show a program's routine.
const ROUTINE_LINES: usize = 200;
/// Lines that a way of saying "no path" may have.
const MAX_MESSAGE_LINES: usize = 2;

/// A line's words, which stay the same while its numbers vary.
fn words_of(line: &str) -> String {
    words(line).flat_map(|word| [word, " "]).collect()
}

fn beginning(line: &str) -> &str {
    &line[..line.floor_char_boundary(MAX_LINE_BYTES)]
}

/// One line of each wording, so that a long log of the search takes little room.
pub(super) fn distinct_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    let is_new = |line: &&str| {
        seen.insert(
            Some(words_of(line))
                .filter(|it| !it.is_empty())
                .unwrap_or((*line).into()),
        )
    };
    lines
        .map(beginning)
        .filter(is_new)
        .take(MAX_LINES)
        .map(str::to_owned)
        .collect()
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    Nothing,
    /// A few plain words, which may say "no path" in a language that is not known.
    Message(String),
    /// Something that may be an answer.
    Other,
}

/// The lines that a program prints around its answers: banners, prompts, timings.
pub(crate) struct Routine {
    lines: HashSet<String>,
    wordings: HashSet<String>,
}

impl Routine {
    /// From the outputs that gave a route or a number.
    pub(crate) fn of<'a>(outputs: impl Iterator<Item = &'a str>) -> Self {
        let mut lines = HashSet::new();
        for output in outputs {
            let ends = outer_lines(output, ROUTINE_LINES);
            lines.extend(ends.map(|line| normalised(beginning(line)).trim().to_owned()));
        }
        Self {
            wordings: lines.iter().map(|line| words_of(line)).collect(),
            lines,
        }
    }

    /// What is left of these lines of an output for `maze`.
    pub(crate) fn unread(&self, maze: &Maze, lines: &[String]) -> Unread {
        let left: Vec<&str> = lines
            .iter()
            .map(String::as_str)
            .filter(|line| !self.explains(maze, line))
            .collect();
        if left.is_empty() && lines.len() < MAX_LINES {
            Unread::Nothing
        } else if (1..=MAX_MESSAGE_LINES).contains(&left.len())
            && left.iter().all(|line| is_message(line))
        {
            Unread::Message(left.join("\n"))
        } else {
            Unread::Other
        }
    }

    fn explains(&self, maze: &Maze, line: &str) -> bool {
        let (words, items) = (words_of(line), items(line));
        let has_numbers = items.iter().any(|item| match item {
            Item::Pair(pair) => !is_size(maze, pair.point),
            other => matches!(other, Item::Number(_)),
        });
        if !words.split_whitespace().any(is_prose) {
            let is_time_or_size = items
                .iter()
                .all(|item| matches!(item, Item::OtherNumber | Item::Pair(_)));
            return words.is_empty()
                && !has_numbers
                && (is_time_or_size || self.lines.contains(line));
        }
        let has_moves = words
            .split_whitespace()
            .filter(|word| moves_in(word).is_some())
            .count()
            > 1
            || line.chars().filter(|&mark| arrow(mark).is_some()).count() > 1;
        if has_moves {
            return self.lines.contains(line);
        }
        let is_about_path = items
            .iter()
            .any(|item| matches!(item, Item::Word(_, cues) if cues.contains(Cues::PATH)));
        // A label or a prompt may be all that is left of its line, and another may run into it.
        let is_usual = |usual: &String| usual.starts_with(&words) || usual.ends_with(&words);
        !(is_about_path && has_numbers) && self.wordings.iter().any(is_usual)
    }
}

/// Whether a line reads like a sentence. Moves in an unknown alphabet repeat themselves: `OOUU`, `jobbra jobbra le`.
fn is_message(line: &str) -> bool {
    let words = words_of(line).to_lowercase();
    let words: Vec<&str> = words.split_whitespace().collect();
    let letters: HashSet<char> = words.iter().flat_map(|word| word.chars()).collect();
    let has_repeats = words.iter().collect::<HashSet<_>>().len() < words.len();
    let is_varied =
        letters.len() > 4 || (!line.is_ascii() && letters.len() == words.concat().chars().count());
    is_varied
        && !has_repeats
        && !line.contains(|c: char| c.is_ascii_digit())
        && !tells_of_trouble(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::answer::scanned::tests::ring;

    fn unread(output: &str) -> Unread {
        let routine = Routine::of(["=====\nLabirintus\nPath: (0,0) (0,1)\nIdő: 12 ms"].into_iter());
        routine.unread(&ring(), &distinct_lines(output.lines()))
    }

    #[test]
    fn banners_labels_times_and_sizes_are_routine() {
        assert_eq!(
            unread("=====\nLabirintus\n3 3\nPath:\nIdő: 7 ms\n0.25"),
            Unread::Nothing
        );
    }

    #[test]
    fn a_sentence_is_told_from_what_may_be_an_answer_or_a_fault() {
        assert_eq!(
            unread("Labirintus\nNincs kiút!"),
            Unread::Message("Nincs kiút!".to_owned())
        );
        for output in [
            "JJLL",
            "jobbra jobbra le",
            "1 1 2 2",
            "7",
            "Path: (2,2)",
            "Stack overflow",
            "R",
        ] {
            assert_eq!(unread(output), Unread::Other, "{output}");
        }
    }
}
