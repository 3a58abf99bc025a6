//! The text of an answer that was typed into a course site's editor, laid out as a browser shows it.

use html5gum::{Token, Tokenizer};

const BLOCKS: &str = "p div li ul ol dl dt dd tr table pre blockquote hr h1 h2 h3 h4 h5 h6";
const UNSEEN: &str = "title style script";

/// A line for each paragraph, list item or table row, with spaces between cells and no marks of its own.
pub(super) fn text_of(html: &str) -> String {
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => page.tag(&String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => page.tag(&String::from_utf8_lossy(&tag.name), false),
            Token::String(text) => page.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    // Editors keep a run of spaces by making some of them unbreakable.
    let text = page.text.replace('\u{a0}', " ");
    if text.trim().is_empty() {
        String::new()
    } else {
        text + "\n"
    }
}

#[derive(Default)]
struct Page {
    text: String,
    /// What divides the next text from the last, where a tag has ended that.
    gap: Option<&'static str>,
    is_row_begun: bool,
    is_cell_empty: bool,
    is_preformatted: bool,
    is_unseen: bool,
}

impl Page {
    fn tag(&mut self, name: &str, opens: bool) {
        let is_among = |names: &str| names.split(' ').any(|known| known == name);
        match name {
            "br" => {
                self.close_gap();
                self.text.push('\n');
                self.gap = Some("");
            }
            "td" | "th" if opens => {
                self.text.truncate(self.text.trim_ascii_end().len());
                self.gap = Some(if self.is_row_begun { " " } else { "\n" });
                (self.is_row_begun, self.is_cell_empty) = (true, true);
            }
            "tr" | "table" => {
                (self.gap, self.is_row_begun, self.is_cell_empty) = (Some("\n"), false, false)
            }
            // The answer may be in it, so the page is not empty.
            "img" | "iframe" | "video" if opens => self.text("[picture]"),
            _ if is_among(UNSEEN) => self.is_unseen = opens,
            // A paragraph that only wraps a cell's text begins no line.
            _ if is_among(BLOCKS) && !self.is_cell_empty => self.gap = Some("\n"),
            _ => {}
        }
        if name == "pre" {
            self.is_preformatted = opens;
        }
    }

    fn text(&mut self, text: &str) {
        let is_after_tag = (self.gap.is_some() || self.text.is_empty()) && !self.is_preformatted;
        let text = if is_after_tag {
            text.trim_ascii_start()
        } else {
            text
        };
        if !self.is_unseen && !text.is_empty() {
            self.close_gap();
            self.text.push_str(text);
            self.is_cell_empty = false;
        }
    }

    fn close_gap(&mut self) {
        match self.gap.take() {
            Some("\n") if self.text.ends_with('\n') => {}
            Some(gap) if !self.text.is_empty() => self.text.push_str(gap),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::text_of;

    #[test]
    fn markup_becomes_lines_and_spaces() {
        for (html, text) in [
            (
                "<head><title>1</title></head>\n<p>R&#82;&rarr;</p>\n<p>D<b>D</b> &lt;3</p>",
                "RR→\nDD <3\n",
            ),
            (
                "<p>#S&nbsp; #<br>\n#E*.#<br><br>4</p>",
                "#S  #\n#E*.#\n\n4\n",
            ),
            (
                "<ol>\n<li>(1,1)</li>\n<li><p>(1,2)</p></li></ol>",
                "(1,1)\n(1,2)\n",
            ),
            (
                "a<table><tr><td><p>1</p></td>\n<td>2</td>\n</tr>\n<tr><th>3</th>\n<td>4</table>b",
                "a\n1 2\n3 4\nb\n",
            ),
            ("<pre>  S*\n   E</pre>", "  S*\n   E\n"),
            ("<p>&nbsp;</p><!-- RR --><style>p {}</style>", ""),
        ] {
            assert_eq!(text_of(html), text, "{html}");
        }
    }
}
