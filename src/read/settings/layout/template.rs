//! A layout's text, such as `{rows} {cols}\n{grid}`, in pieces.

use strum::VariantNames;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub(in crate::read) enum Field {
    Rows,
    Cols,
    Size,
    Grid,
    StartRow,
    StartCol,
    ExitRow,
    ExitCol,
    WallCount,
    Walls,
    Steps,
    Breaks,
    Case,
    Cases,
    /// Of one wall.
    Row,
    Col,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) enum Piece {
    Text(String),
    Field(Field),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Template(pub(in crate::read) Vec<Piece>);

impl Template {
    /// The value of the layout's `key`. Only a word in braces is a field, so other braces need no escape.
    pub(super) fn parse(
        key: &str,
        mut text: &str,
        is_allowed: impl Fn(Field) -> bool,
    ) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some((before, name, after)) = next_field(text) {
            let allowed = |name: &str| name.parse().ok().filter(|&field| is_allowed(field));
            let Some(field) = allowed(name) else {
                let known: Vec<&str> = Field::VARIANTS
                    .iter()
                    .copied()
                    .filter(|name| allowed(name).is_some())
                    .collect();
                let known = if known.is_empty() {
                    "none".to_owned()
                } else {
                    format!("{{{}}}", known.join("} {"))
                };
                return Err(format!(
                    "a layout's `{key}` has no field {{{name}}}: it takes {known}"
                ));
            };
            pieces.extend([Piece::Text(before.to_owned()), Piece::Field(field)]);
            text = after;
        }
        pieces.push(Piece::Text(text.to_owned()));
        Ok(Self(pieces))
    }

    pub(in crate::read) fn has(&self, field: Field) -> bool {
        self.0.contains(&Piece::Field(field))
    }

    pub(in crate::read) fn is_blank(&self) -> bool {
        self.0
            .iter()
            .all(|piece| matches!(piece, Piece::Text(text) if text.trim().is_empty()))
    }

    /// The text with each field's value in its place.
    pub(in crate::read) fn fill(&self, value: impl Fn(Field) -> String) -> String {
        let filled = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Field(field) => value(*field),
        };
        self.0.iter().map(filled).collect()
    }
}

/// The text before the first `{word}`, the word, and the text after it.
fn next_field(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('{').find_map(|(at, _)| {
        let rest = &text[at + 1..];
        let (name, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?);
        Some((
            &text[..at],
            name,
            after.strip_prefix('}').filter(|_| !name.is_empty())?,
        ))
    })
}
