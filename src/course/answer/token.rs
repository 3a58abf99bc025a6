//! A line as words, numbers and marks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Digits, perhaps after a minus sign.
    Integer(&'a str),
    /// A number with a fraction or an exponent, such as a time.
    Decimal,
    Word(&'a str),
    /// `->`, `<-` or `=>`, of any length.
    Link,
    Mark(char),
}

/// The tokens of one line. Copying it saves a place to come back to.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { line, at: 0 }
    }

    /// The text not yet read.
    pub(super) fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    pub(super) fn peek(mut self) -> Option<Token<'a>> {
        self.next()
    }

    /// Runs `read`, and takes back what it read unless it succeeds.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Takes the next token if it is one of these marks.
    pub(super) fn eat(&mut self, marks: &str) -> bool {
        let rest = self.rest().trim_ascii_start();
        let found = rest.bytes().next().is_some_and(|byte| marks.as_bytes().contains(&byte));
        if found {
            self.at = self.line.len() - rest.len() + 1;
        }
        found
    }

    pub(super) fn integer(&mut self) -> Option<&'a str> {
        self.attempt(|tokens| if let Token::Integer(digits) = tokens.next()? { Some(digits) } else { None })
    }

    pub(super) fn word(&mut self) -> Option<&'a str> {
        self.attempt(|tokens| if let Token::Word(word) = tokens.next()? { Some(word) } else { None })
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn number(&mut self, from: usize) -> Token<'a> {
        self.take_while(|c| c.is_ascii_digit());
        let whole = Token::Integer(&self.line[from..self.at]);
        let mut is_whole = true;
        if matches!(self.rest().as_bytes(), [b'.', b'0'..=b'9', ..]) {
            self.at += 1;
            is_whole = self.take_while(|c| c.is_ascii_digit()).bytes().all(|digit| digit == b'0');
        }
        if self.rest().starts_with(['e', 'E']) && self.attempt(Self::exponent).is_some() {
            is_whole = false;
        }
        if is_whole { whole } else { Token::Decimal }
    }

    /// The `e+29` of a rounded number, but not the `E2` of the moves `3E2S`.
    fn exponent(&mut self) -> Option<()> {
        self.at += 1 + usize::from(self.rest()[1..].starts_with(['+', '-']));
        let has_digits = !self.take_while(|c| c.is_ascii_digit()).is_empty();
        (has_digits && !self.rest().starts_with(['N', 'E', 'S', 'W', 'n', 'e', 'w'])).then_some(())
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.take_while(char::is_whitespace);
        let from = self.at;
        let joins_something = || self.line[..from].ends_with(|c: char| c.is_ascii_alphanumeric() || ")]-".contains(c));
        // Some write `Length:-7` for `Length: 7`, and no answer is below -1.
        let ends_label = || {
            self.line[..from].ends_with(':')
                && self.line[from + 1..].split(|c: char| !c.is_ascii_digit()).next() != Some("1")
        };
        let first = self.rest().chars().next()?;
        Some(match self.rest().as_bytes() {
            [b'0'..=b'9', ..] => self.number(from),
            [b'-', b'0'..=b'9', ..] if !joins_something() && !ends_label() => {
                self.at += 1;
                self.number(from)
            }
            [b'-' | b'=', b'>', ..] | [b'<', b'-', b'-' | b' ' | b'(' | b'[' | b'0'..=b'9' | b'A'..=b'z', ..] => {
                self.at += 2;
                Token::Link
            }
            _ if first.is_alphabetic() => {
                Token::Word(self.take_while(|c| c.is_alphabetic() && is_unspaced(c) == is_unspaced(first)))
            }
            _ => {
                self.at += first.len_utf8();
                Token::Mark(first)
            }
        })
    }
}

/// Whether the letter is of a script that puts no spaces between words.
pub(super) fn is_unspaced(letter: char) -> bool {
    letter >= '\u{2e80}'
}
