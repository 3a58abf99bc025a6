//! Numbers, each with what the words around it say that it counts.

use super::cue::Cues;
use super::item::Item;
use super::token::is_unspaced;
use super::{LengthUnit, Task};

/// Differing numbers kept of one standing. Two already make the answer unclear.
const KEPT: usize = 8;
/// Words after a number that may still describe it.
const TRAILING_WORDS: usize = 3;
const PREPOSITIONS: [&str; 10] = ["to", "in", "from", "with", "after", "and", "at", "for", "by", "using"];
/// Words that deny or blur the number after them.
const HEDGES: [&str; 12] =
    ["not", "than", "maybe", "perhaps", "about", "approximately", "可能是", "大约", "不是", "超过", "大于", "小于"];

/// Words that disown the number in their clause.
const DISCLAIMERS: [&str; 3] = ["wrong", "incorrect", "expected"];

/// How firmly a number is put forward as the answer, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Alone, or called what the task asks for.
    Stated,
    /// Among words that say nothing known.
    Worded,
    /// Straight after a prompt, so perhaps what was typed.
    Prompted,
    /// Called a length, but in the other unit or of another search.
    Related,
    /// Called something else.
    Extra,
}

/// A number that a student printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    /// In plain digits, perhaps after a minus sign.
    pub(crate) digits: String,
    /// What it is said to be counted in.
    pub(crate) unit: Option<LengthUnit>,
    pub(super) standing: Standing,
    /// Denied, blurred or given as an alternative.
    pub(super) is_hedged: bool,
}

#[derive(Clone, Copy, Default)]
struct Label {
    cues: Cues,
    words: usize,
    colons: usize,
    prompted: bool,
}

impl Label {
    fn add(&mut self, cues: Cues) {
        self.cues |= cues;
        self.words += 1;
    }
}

/// A number whose following words are still being read.
struct Pending<'a> {
    digits: &'a str,
    before: Label,
    first_word: Cues,
    after: Label,
    opens_line: bool,
    is_hedged: bool,
}

pub(super) struct Numbers<'a> {
    task: Task,
    unit: LengthUnit,
    pub(super) figures: Vec<Figure>,
    label: Label,
    /// The label of the number before, on this line.
    previous: Option<Label>,
    /// A line that ended with a colon.
    heading: Label,
    pending: Option<Pending<'a>>,
    last: Item<'a>,
    /// The next number on this line is only compared with, or disowned.
    hedges_next: bool,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(task: Task, unit: LengthUnit) -> Self {
        let label = Label::default();
        Self {
            task,
            unit,
            figures: Vec::new(),
            label,
            previous: None,
            heading: label,
            pending: None,
            last: Item::LineEnd,
            hedges_next: false,
        }
    }

    pub(super) fn feed(&mut self, item: Item<'a>) {
        let last = std::mem::replace(&mut self.last, item);
        self.note_hedge(last, item);
        match item {
            Item::Word(word, cues) => {
                if matches!(last, Item::Mark(':'))
                    && self.label.cues.intersects(Cues::STATISTIC | Cues::WALLS | Cues::END)
                {
                    // The label before had no value, so it was a prompt.
                    self.label = Label { colons: self.label.colons, ..Label::default() };
                }
                self.label.add(cues);
                let Some(pending) = &mut self.pending else { return };
                if pending.after.words == TRAILING_WORDS || PREPOSITIONS.contains(&word) {
                    return self.settle(true);
                }
                if pending.after.words == 0 {
                    pending.first_word = cues;
                    pending.is_hedged |= is_or(word);
                }
                pending.after.add(cues);
                if word.starts_with(is_unspaced) {
                    self.settle(true);
                }
            }
            Item::Number(digits) => self.begin(digits, last),
            Item::OtherNumber => {
                self.settle(false);
                self.label = Label::default();
            }
            Item::Mark(':' | '=') => {
                // Words before a colon label what follows it, and a number before one is a serial number.
                match &mut self.pending {
                    Some(pending) if pending.after.words == 0 => self.label = pending.before,
                    Some(pending) if pending.after.words == 1 && pending.before.colons > 0 => {
                        pending.first_word = Cues::empty();
                        self.settle(false);
                    }
                    _ => self.settle(false),
                }
                self.pending = None;
                self.label.colons += 1;
            }
            Item::Mark('.' | ')') if self.pending.as_ref().is_some_and(|it| it.opens_line && it.after.words == 0) => {
                self.previous = None
            }
            Item::Mark(mark) => {
                let had_value = self.pending.is_some();
                self.settle(true);
                if had_value || "!;".contains(mark) || (mark == '.' && matches!(last, Item::Word(..))) {
                    self.label = Label::default();
                }
            }
            Item::Pair(_) | Item::Link | Item::TableRow => self.settle(false),
            Item::Prompt | Item::LineEnd | Item::Break => {
                self.settle(true);
                let is_heading = matches!((last, item), (Item::Mark(':'), Item::LineEnd));
                self.heading = if is_heading { self.label } else { Label::default() };
                self.label = Label { prompted: matches!(item, Item::Prompt), ..Label::default() };
                self.previous = None;
            }
        }
    }

    /// Notes `length > 7`, `!= 7`, `7+` and `7 is wrong`.
    fn note_hedge(&mut self, last: Item<'_>, item: Item<'_>) {
        let disowns = matches!(item, Item::Word(word, _) if DISCLAIMERS.iter().any(|it| word.eq_ignore_ascii_case(it)));
        match (last, item, &mut self.pending) {
            (Item::Number(_), Item::Mark('+'), Some(pending)) => pending.is_hedged = true,
            (_, _, Some(pending)) if disowns => pending.is_hedged = true,
            (Item::Word(..), Item::Mark('>' | '<' | '≠' | '≥' | '≤'), _) | (Item::Mark('!'), Item::Mark('='), _) => {
                self.hedges_next = true
            }
            (_, Item::LineEnd | Item::Prompt, _) => self.hedges_next = false,
            _ => self.hedges_next |= disowns,
        }
    }

    fn begin(&mut self, digits: &'a str, last: Item<'_>) {
        self.settle(false);
        let is_serial = match last {
            Item::Word(_, cues) => cues.contains(Cues::NUMBERED) && !self.label.cues.contains(Cues::SHORTEST),
            other => matches!(other, Item::Mark('#')),
        };
        if is_serial {
            return;
        }
        let own = std::mem::take(&mut self.label);
        // As in "6 or 7", where nothing but the word between tells the two apart.
        let is_alternative = self.previous.is_some_and(|previous| previous.words == 0)
            && own.words > 0
            && own.colons == 0
            && (own.cues - Cues::END).is_empty();
        let is_hedged = std::mem::take(&mut self.hedges_next)
            || is_alternative
            || (own.words == 1 && matches!(last, Item::Word(word, _) if is_or(word)))
            || matches!(last, Item::Word(word, _) if is_hedge(word));
        let before = match self.previous {
            // The 5 of "4 or 5 steps" is as much an answer as the 4.
            Some(previous) if own.cues.is_empty() && own.colons == 0 => previous,
            None if own.words == 0 && !own.prompted => std::mem::take(&mut self.heading),
            _ => own,
        };
        self.previous = Some(before);
        let opens_line = matches!(last, Item::LineEnd);
        self.pending =
            Some(Pending { digits, before, first_word: Cues::empty(), after: Label::default(), opens_line, is_hedged });
    }

    /// Records the pending number. Unless `clause_ends`, only the first word after it is its own.
    fn settle(&mut self, clause_ends: bool) {
        let Some(Pending { digits, before, first_word, after, is_hedged, .. }) = self.pending.take() else { return };
        let trailing = if clause_ends { after.cues } else { first_word };
        let cues = before.cues | trailing;
        let unit_of = |cues: Cues| match cues {
            _ if cues.contains(Cues::STEPS) => Some(LengthUnit::Steps),
            _ => cues.contains(Cues::CELLS).then_some(LengthUnit::Cells),
        };
        let unit = unit_of(trailing).or(unit_of(before.cues));
        let has = |wanted| cues.intersects(wanted);
        let is_length = has(Cues::STEPS | Cues::CELLS | Cues::LENGTH);
        let is_tally = trailing.contains(Cues::PATH | Cues::TALLY) || (has(Cues::TALLY) && !is_length);
        let is_aside = has(Cues::SEARCHING | Cues::LONGEST | Cues::STATISTIC | Cues::WALLS);
        let standing = match self.task.covers_every_path() {
            _ if is_aside && before.colons > 1 && after.words == 0 && !has(Cues::SEARCHING) => Standing::Prompted,
            _ if is_aside => Standing::Extra,
            true if has(Cues::SHORTEST) || (is_length && !is_tally) => Standing::Extra,
            true if is_tally || has(Cues::PATH) => Standing::Stated,
            false if is_tally && has(Cues::PATH) => Standing::Extra,
            false if unit == Some(self.unit.other()) || (has(Cues::DEPTH_FIRST) && !has(Cues::SHORTEST)) => {
                Standing::Related
            }
            false if is_length || has(Cues::SHORTEST) => Standing::Stated,
            _ if has(Cues::ANSWER) => Standing::Stated,
            _ if before.words + after.words > 0 => Standing::Worded,
            _ if before.prompted => Standing::Prompted,
            _ => Standing::Stated,
        };
        let alike = || self.figures.iter().filter(|figure| figure.standing == standing);
        if alike().count() < KEPT {
            let digits = plain_digits(digits);
            if !alike().any(|figure| figure.digits == digits) {
                self.figures.push(Figure { digits, unit, standing, is_hedged });
            }
        }
    }
}

fn is_or(word: &str) -> bool {
    word.eq_ignore_ascii_case("or") || word.starts_with('或')
}

fn is_hedge(word: &str) -> bool {
    HEDGES.iter().any(|hedge| if hedge.is_ascii() { word.eq_ignore_ascii_case(hedge) } else { word.ends_with(hedge) })
}

fn plain_digits(digits: &str) -> String {
    match digits.trim_start_matches(['0', ',']).replace(',', "") {
        plain if plain.is_empty() => "0".to_owned(),
        plain => plain,
    }
}
