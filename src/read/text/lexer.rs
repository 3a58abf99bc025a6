//! The tokens that C, Java and Python have in common.

pub(in crate::read) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The cells of one row.
pub(in crate::read) fn items(row: &str) -> impl Iterator<Item = &str> {
    tokens(row).filter(|token| ![",", ";", "，"].contains(token))
}

/// Words, numbers, strings and single marks, without spaces and comments.
pub(in crate::read) fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let after = &rest[first.len_utf8()..];
            let line_end = || memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            // A `#` before a comma or bracket is a wall; otherwise it opens a Python comment.
            let is_comment = match first {
                '/' => after.starts_with(['/', '*']),
                '#' => {
                    !after.trim_start_matches(' ').starts_with([',', ']', '}']) && !after.is_empty()
                }
                _ => false,
            };
            let len = match first {
                '/' if after.starts_with('*') => {
                    rest[2..].find("*/").map_or(rest.len(), |at| at + 4)
                }
                _ if is_comment => line_end(),
                '"' | '\'' => after
                    .find([first, '\n', '\r'])
                    .filter(|&at| after[at..].starts_with(first))
                    .map_or(1, |at| at + 2),
                '.' if after.starts_with("..") => 3,
                '-' | '0'..='9' => {
                    rest.len()
                        - after
                            .trim_start_matches(|c| is_word_char(c) || c == '.')
                            .len()
                }
                _ if is_word_char(first) => {
                    rest.len() - after.trim_start_matches(is_word_char).len()
                }
                _ => first.len_utf8(),
            };
            let token;
            (token, rest) = rest.split_at(len);
            if !is_comment {
                return Some(token);
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::items;

    #[test]
    fn a_hash_is_a_wall_before_a_comma_and_otherwise_opens_a_comment() {
        assert_eq!(
            items("#, -1.0, ' ' /* a */, x # b").collect::<Vec<_>>(),
            ["#", "-1.0", "' '", "x"]
        );
    }
}
