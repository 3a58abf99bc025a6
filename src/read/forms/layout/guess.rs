//! Layouts worth trying on a file whose grid stands among lines of numbers.

use crate::diagnostic::{Candidate, Diagnostic};
use crate::read::forms::input::Input;
use crate::read::settings::layout::Field::{self, *};
use crate::read::text::Split;
use crate::read::text::notes::integers;

const MAX_HEADING_LINES: usize = 5;
const SIZES: [&[Field]; 4] = [&[Rows, Cols], &[Cols, Rows], &[Size], &[Case]];
const ENDS: [&[Field]; 2] = [
    &[StartRow, StartCol, ExitRow, ExitCol],
    &[StartCol, StartRow, ExitCol, ExitRow],
];

/// Adds layouts to an error, to be tried before its own candidates.
pub(in crate::read::forms) fn suggest(input: &Input<'_>, error: Diagnostic) -> Diagnostic {
    let (Ok(text), None) = (input.text(), input.settings.layout()) else {
        return error;
    };
    let lines: Vec<&str> = text
        .lines
        .iter()
        .map(|line| line.trim_end())
        .filter(|line| !line.is_empty())
        .collect();
    let heading_len = lines
        .iter()
        .take(MAX_HEADING_LINES)
        .take_while(|line| is_numbers(line))
        .count();
    // The row most often comes first, so x and y are a second thought.
    let [row_first, column_first] = ENDS.map(|ends| {
        let headings = (0..=heading_len.min(lines.len().saturating_sub(1))).rev();
        headings
            .flat_map(|len| layouts(&lines[..len], &lines[len..], ends))
            .map(|it| vec![("layout", it)])
            .collect()
    });
    let groups: [Vec<Candidate>; 2] = [row_first, column_first];
    error.first_trying(groups)
}

fn is_numbers(line: &str) -> bool {
    let count = integers(line).len();
    (1..=8).contains(&count)
        && line
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b" \t,;()x-".contains(&byte))
}

/// Each layout that explains all the numbers in `heading`, as an inline table.
fn layouts(heading: &[&str], body: &[&str], ends: &[Field]) -> Vec<String> {
    let Some(&last_line) = body.last() else {
        return Vec::new();
    };
    let is_terminator = is_numbers(last_line)
        && (last_line.starts_with('-') || integers(last_line).iter().all(|&it| it == 0));
    let terminators = [Some(""), is_terminator.then_some(last_line)];
    let may_count_cases = heading.len() > 1 && integers(heading[0]).len() == 1;
    let mut layouts = Vec::new();
    for last in terminators.into_iter().flatten() {
        let body = &body[..body.len() - usize::from(!last.is_empty())];
        for first in [0, 1]
            .into_iter()
            .filter(|&first| first == 0 || may_count_cases)
        {
            for (text, keys) in texts(&heading[first..], body, ends) {
                let mut keys = format!("text = {text:?}{keys}");
                if first == 1 {
                    keys += r#", first = "{cases}\n""#;
                }
                if !last.is_empty() {
                    keys += &format!(", last = {:?}", format!("{}\n", last.trim()));
                }
                layouts.push(format!("{{ {keys} }}"));
                if text.contains("_row}") || text.contains("{walls}") {
                    layouts.push(format!("{{ {keys}, count_from = 1 }}"));
                }
            }
        }
    }
    layouts
}

/// The values of `text` that fit, each with any further keys that it needs.
fn texts(heading: &[&str], body: &[&str], ends: &[Field]) -> Vec<(String, String)> {
    let numbers = integers(&heading.join(" "));
    let footing = footing(body).and_then(|lines| with_fields(lines, ends));
    let Some((width, grid_keys)) = grid_shape(body) else {
        return Vec::new();
    };
    let mut texts = Vec::new();
    for size in SIZES
        .into_iter()
        .chain([&[][..]])
        .filter(|size| size.len() <= numbers.len())
    {
        let cols = size
            .iter()
            .position(|field| [Cols, Size].contains(field))
            .map(|at| numbers[at]);
        if cols.is_none_or(|cols| cols == width as i64) {
            for extra in [&[], &ends[..2], ends].into_iter().filter(|extra| {
                extra.is_empty() || cols.is_some() || (size.is_empty() && extra.len() == 4)
            }) {
                let Some(top) = with_fields(heading, &[size, extra].concat()) else {
                    continue;
                };
                let below = footing
                    .iter()
                    .filter(|_| extra.is_empty())
                    .map(String::as_str);
                let bottoms = below.chain((!heading.is_empty()).then_some(""));
                texts.extend(
                    bottoms.map(|bottom| (format!("{top}{{grid}}\n{bottom}"), grid_keys.clone())),
                );
            }
        }
        let wall_line =
            with_fields(&body[..1], &[Row, Col]).filter(|_| cols.is_some() && is_numbers(body[0]));
        for (wall_line, extra) in wall_line
            .iter()
            .flat_map(|line| [(line, ends), (line, &[])])
        {
            let Some(top) = with_fields(heading, &[size, &[WallCount], extra].concat()) else {
                continue;
            };
            let bottom = footing
                .as_deref()
                .filter(|_| extra.is_empty())
                .unwrap_or_default();
            texts.push((
                format!("{top}{{walls}}\n{bottom}"),
                format!(", wall_line = {:?}", wall_line.trim()),
            ));
        }
    }
    texts
}

/// The last line or two, if they hold four numbers.
fn footing<'a>(body: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let last = |count: usize| body.get(body.len().checked_sub(count)?..);
    let has_four = |lines: &&[&str]| {
        lines.iter().all(|line| is_numbers(line)) && integers(&lines.join(" ")).len() == 4
    };
    last(1).filter(has_four).or(last(2).filter(has_four))
}

/// The width of the grid that begins `body`, and the keys that say how its cells are written.
fn grid_shape(body: &[&str]) -> Option<(usize, String)> {
    let rows = body
        .get(..2)
        .filter(|rows| is_numbers(rows[0]) == is_numbers(rows[1]))
        .or(body.get(..1))?;
    let split = Split::of(rows);
    let separator = [",", ";", "\t"]
        .into_iter()
        .find(|separator| rows[0].trim().contains(separator));
    let keys = match (separator, split) {
        (Some(separator), _) => format!(", separator = {separator:?}"),
        (None, Split::Columns { pitch: 1, .. })
            if body
                .iter()
                .take(9)
                .any(|row| !is_numbers(row) && row.contains(' ')) =>
        {
            r#", floor = " ""#.to_owned()
        }
        (None, Split::Columns { pitch: 1, .. }) => String::new(),
        (None, _) => r#", separator = " ""#.to_owned(),
    };
    Some((rows.iter().map(|row| split.width(row)).max()?, keys))
}

/// The lines with each number replaced by a field, if there are just as many.
fn with_fields(lines: &[&str], fields: &[Field]) -> Option<String> {
    let (mut text, mut fields) = (String::new(), fields.iter());
    for line in lines {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        for run in line
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        {
            match run[0].is_ascii_digit() {
                true => text += &format!("{{{}}}", fields.next()?),
                false => text += &String::from_utf8_lossy(run),
            }
        }
        text.push('\n');
    }
    fields.next().is_none().then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_must_fit_the_rows_and_every_number_gets_a_field() {
        let texts = texts(&["3,2", "0 0"], &["..#", "#.."], ENDS[0]);
        let texts: Vec<&str> = texts.iter().map(|(text, _)| text.as_str()).collect();
        let with_size = "{cols},{rows}\n{start_row} {start_col}\n{grid}\n";
        assert_eq!(
            texts,
            [
                with_size,
                "{start_row},{start_col}\n{exit_row} {exit_col}\n{grid}\n"
            ]
        );
    }
}
