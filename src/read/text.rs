//! From text in any form to a maze.

use super::ends::{Ends, Evidence, block_gaps};
use super::frame::Frame;
use super::layout::Layout;
use super::literal::Literal;
use super::source::{Source, split_lines};
use super::symbols::{BLANK, Code, Symbols};
use super::thin::{self, looks_thin};
use super::walls::Palette;
use super::{Form, Reading, Rules, blanks};
use crate::diagnostic::{Diagnostic, counted};
use crate::maze::{Cell, Maze};

/// Each line is a slice in up to three lists.
const BYTES_PER_LINE: usize = 48;

/// Reads the maze in `text`, which is all or part of `source`.
pub(super) fn read(source: Source<'_>, text: &str, rules: &Rules) -> Result<Reading, Diagnostic> {
    let mut lines = chosen_lines(source, text, rules)?;
    if let Some(inside) = triple_quoted(source.span(lines[0], lines[lines.len() - 1])) {
        lines = split_lines(inside).collect();
    }
    let text = source.span(lines[0], lines[lines.len() - 1]);
    if let Some(literal) = Literal::find(source, text)? {
        let note = &|| literal.note_on_ends;
        if literal.layout != Layout::Items && looks_thin(&literal.rows) {
            return rooms(&thin::Walls::read(source, literal.rows.clone())?, rules, note);
        }
        let symbols = Symbols::read(source, literal.rows.clone(), literal.layout)?;
        symbols.check_widths()?;
        literal.check_size(source, symbols.rows(), symbols.cols)?;
        return blocks(symbols, Form::Literal, rules, note);
    }

    let frame = Frame::find(source, lines, rules)?;
    let (rows, note) = (frame.rows(), &|| frame.note_on_ends());
    let is_block_wall = |symbol: &String| ["+", "-", "|"].contains(&symbol.as_str());
    if looks_thin(&rows) && !rules.given.wall.iter().chain(&rules.folder.wall).any(is_block_wall) {
        let drawn = (rows.len(), rows[0].trim().len());
        let walls = thin::Walls::read(source, rows)?;
        frame.check_size(&[(walls.rows, walls.cols), drawn])?;
        return rooms(&walls, rules, note);
    }
    let layout = Layout::of(&rows);
    let symbols = blanks::read(source, &frame, rows, layout, rules)?;
    check_for_rulers(&symbols, rules)?;
    symbols.check_widths()?;
    frame.check_size(&[(symbols.rows(), symbols.cols)])?;
    blocks(symbols, layout.form(), rules, note)
}

fn chosen_lines<'a>(source: Source<'_>, text: &'a str, rules: &Rules) -> Result<Vec<&'a str>, Diagnostic> {
    let line_ends = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    if text.len() > 1 << 20 {
        (source.admit)(BYTES_PER_LINE * line_ends(b'\n').max(line_ends(b'\r')))?;
    }
    let Some(range) = rules.lines() else { return Ok(split_lines(text).collect()) };
    let lines: Vec<&str> = split_lines(text).take(range.to.unwrap_or(usize::MAX)).skip(range.from - 1).collect();
    if range.from - 1 + lines.len() < range.to.unwrap_or(range.from) || lines.is_empty() {
        let cause = format!("the file has only {}", counted(split_lines(text.trim_end()).count(), "line"));
        return Err(Diagnostic::new(cause, "correct the lines setting"));
    }
    Ok(lines)
}

/// The inside of the one Python or Java text block, if the text is that.
fn triple_quoted(text: &str) -> Option<&str> {
    let opening = &text[..text.floor_char_boundary(1000)];
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| opening.contains(quotes))?;
    match text.split(quotes).take(4).collect::<Vec<_>>()[..] {
        // A docstring above an array is no maze.
        [_, inside, after] if !after.contains(['[', '{']) => Some(inside.trim_start_matches('\\')),
        _ => None,
    }
}

/// Refuses a first row or column that counts up, like the headings and index of a data frame.
fn check_for_rulers(symbols: &Symbols<'_>, rules: &Rules) -> Result<(), Diagnostic> {
    let counts_up = |line: &[Code]| {
        let line = line.strip_prefix(&[BLANK]).unwrap_or(line);
        let is_numbering = |first: Code| b"01Aa".contains(&first) || !first.is_ascii();
        line.len() > 2
            && is_numbering(line[0])
            && line.windows(2).take(3).all(|pair| pair[0].wrapping_add(1) == pair[1])
    };
    let side: Vec<Code> = (0..symbols.rows().min(5)).map(|row| symbols.row(row)[0]).collect();
    // `1 2 3` down a side is also a wall, a start and an exit, if the user says so.
    if counts_up(&side) && symbols.cols > 1 && (side.len() > 3 || rules.lines().is_none()) {
        return Err(symbols.error(
            Cell::new(1, 0),
            "the first column seems to number the rows",
            "save the grid without it",
        ));
    }
    if counts_up(symbols.row(0)) && symbols.rows() > 1 && rules.lines().is_none() {
        let error = symbols.error(
            Cell::new(0, 0),
            "the first row seems to name the columns",
            "name the grid's lines, perhaps with",
        );
        return Err(error.suggesting(symbols.source.lines_setting(&symbols.texts[1..])));
    }
    Ok(())
}

fn blocks<'a>(
    symbols: Symbols<'a>,
    form: Form,
    rules: &Rules,
    note: &dyn Fn() -> Option<&'a str>,
) -> Result<Reading, Diagnostic> {
    let palette = Palette::of(&symbols, rules)?;
    let gaps = &|| block_gaps(&symbols, &palette.walls);
    let Ends { start, exits } =
        Evidence { symbols: &symbols, palette: &palette, rules, gaps, note: &|| note() }.ends()?;
    let walls = palette.walls.iter().map(|&code| symbols.name(code)).collect();
    let mut cells = symbols.codes;
    // No cell is a line end, so that code serves a maze without walls.
    let wall = palette.walls.first().copied().unwrap_or(b'\n');
    for &other in palette.walls.iter().skip(1) {
        cells.iter_mut().filter(|cell| **cell == other).for_each(|cell| *cell = wall);
    }
    Ok(Reading::new(Maze::from_symbols(symbols.cols, cells, wall, start, exits)?, form, walls))
}

fn rooms<'a>(
    walls: &thin::Walls<'a>,
    rules: &Rules,
    note: &dyn Fn() -> Option<&'a str>,
) -> Result<Reading, Diagnostic> {
    let symbols = walls.rooms()?;
    let palette = Palette::without_walls(&symbols);
    let Ends { start, exits } =
        Evidence { symbols: &symbols, palette: &palette, rules, gaps: &|| walls.gaps(), note: &|| note() }.ends()?;
    let maze =
        Maze::from_rooms((walls.rows, walls.cols), |room, direction| walls.passes(room, direction), start, exits)?;
    Ok(Reading::new(maze, Form::ThinWalls, Vec::new()))
}
