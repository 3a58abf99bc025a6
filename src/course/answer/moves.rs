//! Direction letters, words and arrows gathered into routes.

use super::cue::Cues;
use super::heading::Rank;
use super::item::Item;
use super::reading::{Found, Outline, Place, Trace};
use super::walk::Point;
use crate::maze::Direction::{self, East, North, South, West};
use crate::maze::Maze;

/// A route keeps to one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alphabet {
    Letters(&'static str),
    Words,
    Arrows,
}

/// In the order of [`Direction::ALL`].
const LETTERS: [&str; 4] = ["URDL", "NESW", "urdl", "nesw"];
const ARROWS: [&str; 4] = ["^↑⬆▲⇧", ">→➡▶⇨⮕", "v↓⬇▼⇩", "<←⬅◀⇦"];
#[rustfmt::skip]
const WORDS: [(&str, Direction); 17] = [
    ("up", North), ("right", East), ("down", South), ("left", West),
    ("north", North), ("east", East), ("south", South), ("west", West),
    ("上", North), ("右", East), ("下", South), ("左", West),
    ("北", North), ("东", East), ("東", East), ("南", South), ("西", West),
];
/// Words that may stand between two moves.
const FILLERS: &str = "then and go going went move moving moved step walk head to the direction dir action 第 步";
const CHINESE_FILLERS: [char; 9] = ['向', '往', '走', '再', '然', '后', '步', '移', '动'];
/// Words that a route may follow without a colon.
const LEADERS: [&str; 5] = ["is", "are", "moves", "directions", "steps"];
/// Fewer letters or words than this, inside a sentence, are taken for part of it.
const SURE_LENGTH: usize = 4;

fn arrow(mark: char) -> Option<Direction> {
    ARROWS.iter().position(|arrows| arrows.contains(mark)).map(|index| Direction::ALL[index])
}

fn spelled(word: &str) -> Option<(Alphabet, Vec<Direction>)> {
    if word.bytes().all(|letter| letter == b'v') {
        return Some((Alphabet::Arrows, vec![South; word.len()]));
    }
    if let Some(letters) = LETTERS.into_iter().find(|letters| word.chars().all(|letter| letters.contains(letter))) {
        let steps = word.chars().filter_map(|letter| letters.find(letter)).map(|index| Direction::ALL[index]);
        return Some((Alphabet::Letters(letters), steps.collect()));
    }
    let (mut rest, mut steps) = (word.trim_start_matches(CHINESE_FILLERS), Vec::new());
    while !rest.is_empty() {
        let begins = |name: &str| rest.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
        let &(name, direction) = WORDS.iter().find(|(name, _)| begins(name))?;
        steps.push(direction);
        rest = rest[name.len()..].trim_start_matches(CHINESE_FILLERS);
    }
    (!steps.is_empty()).then_some((Alphabet::Words, steps))
}

struct Run {
    place: Place,
    alphabet: Alphabet,
    steps: Vec<Direction>,
    /// Where the current line, bracket or word of several letters began.
    part_from: usize,
    in_sentence: bool,
    /// The last number between two moves.
    counter: Option<i64>,
}

#[derive(Default)]
pub(super) struct Moves {
    run: Option<Run>,
    after_word: bool,
    after_move: bool,
    moves_on_line: bool,
    line_is_empty: bool,
    number: Option<i64>,
}

impl Moves {
    pub(super) fn feed(&mut self, item: Item<'_>, place: impl Fn() -> Place, found: &mut Found<'_>) {
        let after_move = std::mem::take(&mut self.after_move);
        let line_was_empty = std::mem::replace(&mut self.line_is_empty, matches!(item, Item::LineEnd));
        match item {
            Item::Word(word, _) if let Some((alphabet, steps)) = spelled(word) => {
                self.add(alphabet, &steps, place(), found)
            }
            Item::Word(word, _) if FILLERS.split(' ').any(|filler| word.eq_ignore_ascii_case(filler)) => {}
            Item::Word(word, cues) => {
                if let Some(run) = &mut self.run {
                    run.in_sentence |= after_move;
                    if word.eq_ignore_ascii_case("back") || word.to_lowercase().starts_with("backtrack") {
                        found.doubt = Some("the moves seem to be a log of the search");
                    }
                }
                self.finish(found);
                self.after_word =
                    !cues.contains(Cues::PATH) && !LEADERS.iter().any(|leader| word.eq_ignore_ascii_case(leader));
            }
            Item::Mark(mark) if let Some(direction) = arrow(mark) => {
                let separates =
                    self.moves_on_line && self.run.as_ref().is_some_and(|run| run.alphabet != Alphabet::Arrows);
                if !separates {
                    self.add(Alphabet::Arrows, &[direction], place(), found);
                }
            }
            Item::Mark(':' | '=') if self.moves_on_line && self.number.is_none() => {
                // A label or a legend, as in `S -> E:` or `U = up`.
                if let Some(run) = self.run.as_mut().filter(|run| run.steps.len() < SURE_LENGTH) {
                    run.place.rank = Rank::Mention;
                    self.finish(found);
                }
                self.after_word = false;
            }
            Item::Mark('#' | '*' | '+' | '.')
                if after_move && self.run.as_ref().is_some_and(|run| run.steps.len() == 1) =>
            {
                // The start's letter in a row of a grid that was not understood.
                self.run.take_if(|run| run.alphabet != Alphabet::Words);
            }
            Item::Mark(':' | '=' | '[') => self.after_word = false,
            Item::Mark(']' | ';') => self.end_part(found),
            Item::Number(digits) => self.number = digits.parse().ok(),
            Item::OtherNumber => self.number = Some(-1),
            Item::LineEnd if !line_was_empty => {
                self.end_part(found);
                (self.after_word, self.moves_on_line) = (false, false);
            }
            Item::LineEnd | Item::Pair(_) | Item::Prompt | Item::Break => {
                self.finish(found);
                self.after_word = false;
            }
            _ => {}
        }
    }

    fn add(&mut self, alphabet: Alphabet, steps: &[Direction], place: Place, found: &mut Found<'_>) {
        if self.run.as_ref().is_some_and(|run| run.alphabet != alphabet) {
            self.finish(found);
        }
        let is_part = steps.len() > 1 && alphabet != Alphabet::Arrows;
        if is_part {
            self.end_part(found);
        }
        let in_sentence = self.after_word;
        let run = self.run.get_or_insert(Run {
            place,
            alphabet,
            steps: Vec::new(),
            part_from: 0,
            in_sentence,
            counter: None,
        });
        if let Some(number) = self.number.take() {
            let counts_up = run
                .counter
                .replace(number)
                .map_or(number == run.steps.len() as i64, |last| last.checked_add(1) == Some(number));
            if !counts_up && !run.steps.is_empty() {
                found.doubt = Some("the numbers between the moves may repeat them");
            }
        }
        // Even a walk into and out of every cell is shorter, so a longer one has gone wrong already.
        let room = (2 * found.maze.bytes().len() + 2).saturating_sub(run.steps.len());
        run.steps.extend(steps.iter().take(room));
        (self.after_move, self.moves_on_line) = (true, true);
        if is_part {
            self.end_part(found);
        }
    }

    /// A part that leads from one end to the other is a route of its own; others are pieces of a longer one.
    fn end_part(&mut self, found: &mut Found<'_>) {
        let Some(run) = &mut self.run else { return };
        let part_from = std::mem::replace(&mut run.part_from, run.steps.len());
        let part = &run.steps[part_from..];
        if part.len() > 1 && spans_the_maze(found.maze, part) {
            let whole = Run { steps: run.steps.split_off(part_from), ..*run };
            self.finish(found);
            self.run = Some(whole);
            self.finish(found);
        }
    }

    fn finish(&mut self, found: &mut Found<'_>) {
        let Some(Run { mut place, alphabet, steps, in_sentence, .. }) = self.run.take() else { return };
        let is_lower_case = matches!(alphabet, Alphabet::Letters("urdl" | "nesw"));
        let is_prose = in_sentence && (steps.len() < SURE_LENGTH || is_lower_case);
        let is_ornament = alphabet == Alphabet::Arrows && steps.iter().all(|&step| step == East || step == West);
        let is_legend = steps.len() <= 2 * Direction::ALL.len() && displacement(&steps) == Point::default();
        let is_the_ends = alphabet == Alphabet::Letters("NESW") && matches!(steps[..], [South, East] | [East, South]);
        if steps.len() == 1 || is_the_ends || is_prose || is_ornament || is_legend {
            place.rank = place.rank.max(Rank::Mention);
        }
        if let (Alphabet::Letters("NESW"), [South, inner @ .., East]) = (alphabet, &steps[..])
            && spans_the_maze(found.maze, inner)
        {
            found.doubt = Some("the first S and the last E may be the start and the exit, not moves");
        }
        if place.rank < Rank::Mention || spans_the_maze(found.maze, &steps) {
            found.add(Trace { place, outline: Outline::Moves(steps) });
        }
    }
}

fn displacement(steps: &[Direction]) -> Point {
    steps.iter().fold(Point::default(), |point, &step| point.toward(step))
}

fn spans_the_maze(maze: &Maze, steps: &[Direction]) -> bool {
    let (start, Point { row, col }) = (Point::from(maze.start()), displacement(steps));
    !steps.is_empty() && [1, -1].into_iter().any(|sign| maze.is_exit(start.shifted(sign * row, sign * col).cell()))
}
