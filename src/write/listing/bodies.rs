//! The four formats' bytes for one path, kept from one path to the next.

use crate::maze::{Cell, Direction, Maze};
use crate::write::draw::{self, Screen, Squares};

pub(super) enum Body<'a> {
    Grid(Grid),
    Coords(Coords),
    Moves(Moves),
    SpacedMoves(SpacedMoves),
    /// A path over walls leaves more to undo than patching does, so each gets a new grid.
    FreshGrid(&'a Maze, Option<Grid>),
    Picture(Picture<'a>),
}

impl Body<'_> {
    /// The lines for a path whose first `shared` steps are the last one's.
    #[inline]
    pub(super) fn patched(&mut self, steps: &[Direction], shared: usize) -> &[u8] {
        match self {
            // With a constant width, copying a field is inlined.
            Self::Grid(grid) => match grid.width {
                3 => grid.patched(steps, shared, 3),
                4 => grid.patched(steps, shared, 4),
                width => grid.patched(steps, shared, width),
            },
            Self::Coords(coords) => coords.patched(steps, shared),
            Self::Moves(moves) => moves.patched(steps, shared),
            Self::SpacedMoves(moves) => moves.rewritten(steps),
            Self::FreshGrid(maze, grid) => grid
                .insert(Grid::new(maze, maze.bytes().len()))
                .whole(steps),
            Self::Picture(picture) => picture.redrawn(steps),
        }
    }
}

pub(super) struct Grid {
    text: Vec<u8>,
    width: usize,
    /// What a step in each direction does to an offset in `text`.
    strides: [isize; 16],
    /// Where each cell of the last path is in `text`, and spare room after those.
    offsets: Vec<usize>,
    step_count: usize,
    /// The fields for -1, 1, 2, 3 and on, as far as any path has needed.
    fields: Vec<u8>,
}

fn push_field(text: &mut Vec<u8>, number: impl itoa::Integer, width: usize) {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number);
    text.extend(std::iter::repeat_n(b' ', width - digits.len()).chain(digits.bytes()));
}

impl Grid {
    /// Wide enough for the longest path that so many open cells could hold.
    fn width(open_count: usize) -> usize {
        (open_count.ilog10() as usize + 2).max(3)
    }

    pub(super) fn len(maze: &Maze, open_count: usize) -> usize {
        let squares = Squares::of(maze);
        squares.rows * squares.line_len(Self::width(open_count))
    }

    pub(super) fn new(maze: &Maze, open_count: usize) -> Self {
        let (squares, width) = (Squares::of(maze), Self::width(open_count));
        let [mut wall, mut fields] = [Vec::new(), Vec::new()];
        push_field(&mut wall, 0, width);
        push_field(&mut fields, -1, width);
        push_field(&mut fields, 1, width);
        let mut text = squares.text(width, |cell, text| {
            text.extend_from_slice(if maze.is_open(cell) {
                &fields[..width]
            } else {
                &wall
            })
        });
        let start = squares.offset(maze.start(), width);
        text[start..start + width].copy_from_slice(&fields[width..]);
        let middle = Cell::new(2, 2);
        let strides = Direction::table(|way| {
            squares.offset(middle.toward(way), width) as isize
                - squares.offset(middle, width) as isize
        });
        Self {
            text,
            width,
            strides,
            offsets: vec![start],
            step_count: 0,
            fields,
        }
    }

    #[inline(never)]
    fn whole(&mut self, steps: &[Direction]) -> &[u8] {
        self.patched(steps, 0, self.width)
    }

    #[inline(always)]
    fn patched(&mut self, steps: &[Direction], shared: usize, width: usize) -> &[u8] {
        while self.fields.len() < (steps.len() + 2) * width {
            let number = self.fields.len() / width;
            push_field(&mut self.fields, number, width);
        }
        if self.offsets.len() <= steps.len() {
            self.offsets.resize(steps.len() + 1, 0);
        }
        let (text, open) = (self.text.as_mut_slice(), &self.fields[..width]);
        for &offset in &self.offsets[shared + 1..self.step_count + 1] {
            text[offset..][..width].copy_from_slice(open);
        }
        let (mut offset, strides) = (self.offsets[shared], self.strides);
        let fields = self.fields[(shared + 2) * width..].chunks_exact(width);
        for ((&step, field), slot) in steps[shared..]
            .iter()
            .zip(fields)
            .zip(&mut self.offsets[shared + 1..])
        {
            offset = offset.wrapping_add_signed(strides[step as usize]);
            text[offset..][..width].copy_from_slice(field);
            *slot = offset;
        }
        self.step_count = steps.len();
        text
    }
}

pub(super) struct Coords {
    text: Vec<u8>,
    /// Each cell of the last path, and where its text ends.
    cells: Vec<(Cell, usize)>,
}

impl Coords {
    const PER_LINE: usize = 5;

    pub(super) fn new(maze: &Maze) -> Self {
        let mut coords = Self {
            text: Vec::new(),
            cells: Vec::new(),
        };
        coords.push(maze.start());
        coords
    }

    fn push(&mut self, cell: Cell) {
        if !self.cells.is_empty() && self.cells.len().is_multiple_of(Self::PER_LINE) {
            self.text.push(b'\n');
        }
        let mut digits = itoa::Buffer::new();
        self.text.extend_from_slice(b"\t(");
        self.text.extend(digits.format(cell.row as u32).bytes());
        self.text.push(b',');
        self.text.extend(digits.format(cell.col as u32).bytes());
        self.text.push(b')');
        self.cells.push((cell, self.text.len()));
    }

    fn patched(&mut self, steps: &[Direction], shared: usize) -> &[u8] {
        let (mut cell, end) = self.cells[shared];
        self.cells.truncate(shared + 1);
        self.text.truncate(end);
        for &step in &steps[shared..] {
            cell = cell.toward(step);
            self.push(cell);
        }
        self.text.push(b'\n');
        &self.text
    }
}

#[derive(Default)]
pub(super) struct Moves(Vec<u8>);

impl Moves {
    fn patched(&mut self, steps: &[Direction], shared: usize) -> &[u8] {
        self.0.truncate(shared);
        self.0
            .extend(steps[shared..].iter().map(|step| step.letter() as u8));
        self.0.push(b'\n');
        &self.0
    }
}

/// Steps that may take several letters each.
#[derive(Default)]
pub(super) struct SpacedMoves(Vec<u8>);

impl SpacedMoves {
    fn rewritten(&mut self, steps: &[Direction]) -> &[u8] {
        self.0.clear();
        for step in steps {
            self.0.extend(step.letters().bytes().chain([b' ']));
        }
        self.0.pop();
        self.0.push(b'\n');
        &self.0
    }
}

pub(super) struct Picture<'a> {
    maze: &'a Maze,
    screen: Screen,
    text: String,
}

impl<'a> Picture<'a> {
    pub(super) fn new(maze: &'a Maze, screen: Screen) -> Self {
        Self {
            maze,
            screen,
            text: String::new(),
        }
    }

    fn redrawn(&mut self, steps: &[Direction]) -> &[u8] {
        self.text = draw::picture(self.maze, steps, &[], self.screen);
        self.text.as_bytes()
    }
}
