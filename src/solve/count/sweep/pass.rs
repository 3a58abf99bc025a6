//! Taking every state through the cells of half a row.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::counts::Counts;
use super::half::Half;
use super::window::{Family, Join, Moves, Window};
use crate::budget::{Meter, Stopped};
use crate::maze::Direction;

/// Set among a cell's passages if every path must pass it.
pub(super) const REQUIRED: u8 = 1 << 7;

/// Limbs in a vector. Each has 32 spare bits, so additions need no carries until the pass is over.
const LANES: usize = 4;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Vector([u64; LANES]);

/// Works one group, and returns the sum of the top two limbs of its counts.
pub(super) type Kernel = fn(&Pass<'_>, &Counts<'_>, usize, &[u8], &mut Vec<Vector>) -> u128;

pub(super) struct Pass<'a> {
    side: usize,
    window: Window<'a>,
    other: &'a Half,
    /// Where far joins move counts within a row, as [`lowering`] gives it. Indexed by the number of
    /// the other half's strands, then by height, then by the join's peak.
    lowerings: Vec<Vec<Vec<Vec<u16>>>>,
    /// The sets of columns that the other half can use, largest group first.
    groups: Vec<usize>,
    kernel: Kernel,
}

/// For each word of a group's other half, the place in the group of the word that it becomes when
/// it is [lowered](Half::lowered) at `peak`.
///
/// Only the number of `strands` matters, not which columns they are in, so the outermost stand for all.
fn lowering(other: &Half, strands: usize, height: usize, peak: usize) -> Vec<u16> {
    if peak < 2 {
        return Vec::new();
    }
    let columns = (1 << strands) - 1;
    let first_lowered = other.using(columns, height - 2).start;
    let place = |rank: usize| {
        let (_, lowered) = other.rank(other.lowered(other.words[height][rank], peak, other.len));
        (lowered - first_lowered) as u16
    };
    other.using(columns, height).map(place).collect()
}

impl<'a> Pass<'a> {
    pub(super) fn new(halves: &'a [Half; 2], side: usize, kernel: Kernel) -> Self {
        let (window, other) = (Window::new(&halves[side], side == 0), &halves[1 - side]);
        let mut lowerings = vec![Vec::new(); other.len + 1];
        for (strands, by_height) in lowerings.iter_mut().enumerate() {
            for height in 0..window.heights() {
                by_height.push(
                    (0..=height)
                        .map(|peak| lowering(other, strands, height, peak))
                        .collect(),
                );
            }
        }
        let mut groups: Vec<usize> = (0..1 << other.len).collect();
        groups.sort_by_key(|columns| columns.count_zeros());
        let pass = Self {
            side,
            window,
            other,
            lowerings,
            groups,
            kernel,
        };
        // A step at most doubles the sum over a group's lanes, so this bounds every lane.
        assert!(
            pass.largest_group() << halves[side].len < 1 << 32,
            "the room is too wide for a sweep"
        );
        pass
    }

    /// The number of states in the largest group.
    pub(super) fn largest_group(&self) -> usize {
        (0..self.window.heights())
            .map(|height| {
                self.window.row_count(height) * self.other.using(self.groups[0], height).len()
            })
            .sum()
    }

    pub(super) fn table_bytes(&self) -> usize {
        12 * self.window.steps.len()
            * (0..self.window.heights())
                .map(|height| self.window.row_count(height))
                .sum::<usize>()
    }

    /// Takes the states through cells with these passages, on a thread for each buffer. Returns a
    /// bound on the bits of the sum of all counts.
    pub(super) fn run(
        &self,
        counts: &Counts<'_>,
        passages: &[u8],
        buffers: &mut [Vec<Vector>],
        meter: Meter<'_>,
    ) -> Result<usize, Stopped> {
        let next = AtomicUsize::new(0);
        let worker = |buffer: &mut Vec<Vector>| {
            let mut sum = 0;
            while let Some(&columns) = self.groups.get(next.fetch_add(1, Ordering::Relaxed)) {
                meter.check()?;
                sum += (self.kernel)(self, counts, columns, passages, buffer);
            }
            Ok(sum)
        };
        let top: u128 = match buffers {
            [only] => worker(only)?,
            _ => buffers
                .par_iter_mut()
                .map(worker)
                .sum::<Result<_, Stopped>>()?,
        };
        let top_bits = (top + counts.state_count() as u128).ilog2() as usize + 1;
        Ok(top_bits + 32 * counts.limbs().saturating_sub(2))
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn run_group_vectorised(
    pass: &Pass<'_>,
    counts: &Counts<'_>,
    columns: usize,
    passages: &[u8],
    scratch: &mut Vec<Vector>,
) -> u128 {
    run_group(pass, counts, columns, passages, scratch)
}

/// Evaluates `$body` with `$len` as a constant where it is small, so that loops over limbs unroll.
macro_rules! for_any_length {
    ($len:expr, |$name:ident| $body:expr) => {
        for_any_length!($len, |$name| $body, 1 2 3 4 5 6 7 8 9)
    };
    ($len:expr, |$name:ident| $body:expr, $($small:literal)*) => {
        match $len {
            $($small => {
                let $name = $small;
                $body
            })*
            $name => $body,
        }
    };
}

/// The rows of one height within a group. A row holds the limbs of a count for each word of the other half.
#[derive(Clone, Copy, Default)]
struct Band {
    start: usize,
    /// Vectors in a row.
    len: usize,
}

impl Band {
    #[inline(always)]
    fn row(self, row: u32) -> usize {
        self.start + row as usize * self.len
    }

    /// A step over an edge. Each state keeps its count, for leaving the edge out, and adds it to the
    /// state that using the edge makes. A required cell that is still empty must use the edge.
    #[inline(always)]
    fn cross_edge<const IS_REQUIRED: bool>(self, rows: &mut [Vector], moves: &Moves) {
        let skipping = |count: Vector| {
            if IS_REQUIRED {
                Vector::default()
            } else {
                count
            }
        };
        let rows_of =
            |family: &Family| [family.at_next, family.other, family.full].map(|row| self.row(row));
        for [next, current, full] in moves.strands.iter().map(rows_of) {
            for at in 0..self.len {
                let arriving = rows[next + at];
                rows[next + at] = skipping(arriving) + rows[current + at] + rows[full + at];
                rows[full + at] = arriving;
            }
        }
        for [empty, pair, full] in moves.empties.iter().map(rows_of) {
            for at in 0..self.len {
                let untouched = rows[empty + at];
                rows[pair + at] = rows[pair + at] + untouched;
                rows[empty + at] = skipping(untouched) + std::mem::take(&mut rows[full + at]);
            }
        }
        for join in &moves.joins {
            let (from, to) = (self.row(join.from), self.row(join.to));
            for at in 0..self.len {
                rows[to + at] = rows[to + at] + rows[from + at];
            }
        }
    }

    /// A step with no edge. The current cell is done with, so if it was full it now counts as empty.
    #[inline(always)]
    fn pass_wall(self, rows: &mut [Vector], moves: &Moves, is_last: bool, is_required: bool) {
        for family in &moves.strands {
            self.move_row(
                rows,
                family.full,
                if is_last {
                    family.other
                } else {
                    family.at_next
                },
                is_required,
            );
        }
        for family in &moves.empties {
            self.move_row(rows, family.full, family.at_next, is_required);
        }
    }

    #[inline(always)]
    fn move_row(self, rows: &mut [Vector], from: u32, to: u32, replaces: bool) {
        let (from, to) = (self.row(from), self.row(to));
        if replaces {
            rows[to..to + self.len].fill(Vector::default());
        }
        for at in 0..self.len {
            rows[to + at] = rows[to + at] + std::mem::take(&mut rows[from + at]);
        }
    }

    /// Drops the states that would send a strand down into a wall.
    #[inline(always)]
    fn clear(self, rows: &mut [Vector], has_strand: impl Iterator<Item = bool>) {
        for (has_strand, row) in has_strand.zip(rows[self.start..].chunks_mut(self.len)) {
            if has_strand {
                row.fill(Vector::default());
            }
        }
    }
}

impl std::ops::Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // Only the unused lanes at the end of a row, which are never cleared, can wrap.
        Self(std::array::from_fn(|lane| {
            self.0[lane].wrapping_add(other.0[lane])
        }))
    }
}

#[inline(always)]
fn lane(rows: &mut [Vector], at: usize) -> &mut u64 {
    &mut rows[at / LANES].0[at % LANES]
}

/// Takes one group through the half's cells: copies its counts into `rows`, works there, and copies them back.
///
/// All that it calls is inlined, so that it is compiled for the caller's vector instructions.
#[inline(always)]
pub(super) fn run_group(
    pass: &Pass<'_>,
    counts: &Counts<'_>,
    columns: usize,
    passages: &[u8],
    rows: &mut Vec<Vector>,
) -> u128 {
    let (window, limbs) = (&pass.window, counts.limbs());
    let (mut bands, mut end) = ([Band::default(); 16], 0);
    for (height, band) in bands.iter_mut().enumerate().take(window.heights()) {
        *band = Band {
            start: end,
            len: (pass.other.using(columns, height).len() * limbs).div_ceil(LANES),
        };
        end += band.len * window.row_count(height);
    }
    let heights = || (0..window.heights()).filter(|&height| bands[height].len > 0);
    rows.resize(end.max(rows.len()), Vector::default());
    let rows = rows.as_mut_slice();

    let group = Group {
        pass,
        counts,
        columns,
        bands,
    };
    if for_any_length!(limbs, |limbs| group.load(rows, limbs)) == 0 {
        return 0;
    }

    for (step, &passage) in passages.iter().enumerate() {
        // The room's last cell has no next one, and uses the families of the step that led to it.
        let is_last = step == window.steps.len();
        let moves = &window.steps[step - usize::from(is_last)];
        for height in heights() {
            let (band, moves) = (bands[height], &moves[height]);
            if passage & Direction::East.bit() == 0 {
                band.pass_wall(rows, moves, is_last, passage & REQUIRED != 0);
            } else {
                if passage & REQUIRED == 0 {
                    band.cross_edge::<false>(rows, moves)
                } else {
                    band.cross_edge::<true>(rows, moves)
                }
                for join in &moves.far_joins {
                    group.join_far(rows, height, join, limbs);
                }
            }
        }
        if passage & Direction::South.bit() == 0 {
            for height in heights() {
                bands[height].clear(rows, window.has_strand(step, height));
            }
        }
    }

    for_any_length!(limbs, |limbs| group.store(rows, limbs))
}

/// Where a group's states are in the array, and in a thread's rows.
struct Group<'a> {
    pass: &'a Pass<'a>,
    counts: &'a Counts<'a>,
    columns: usize,
    bands: [Band; 16],
}

impl Group<'_> {
    /// Adds a row to one two heights down, moving each count to its lowered word.
    #[inline(always)]
    fn join_far(&self, rows: &mut [Vector], height: usize, join: &Join, limbs: usize) {
        let (from, to) = (
            self.bands[height].row(join.from) * LANES,
            self.bands[height - 2].row(join.to) * LANES,
        );
        let lowering =
            &self.pass.lowerings[self.columns.count_ones() as usize][height][join.peak as usize];
        for (word, &lowered) in lowering.iter().enumerate() {
            for limb in 0..limbs {
                *lane(rows, to + usize::from(lowered) * limbs + limb) +=
                    *lane(rows, from + word * limbs + limb);
            }
        }
    }

    /// Visits each state's limbs in the array, with its lanes among the rows.
    #[inline(always)]
    fn each_state(
        &self,
        rows: &mut [Vector],
        limbs: usize,
        mut visit: impl FnMut(&[AtomicU32], &mut [u64]),
    ) {
        for (height, band) in self
            .bands
            .iter()
            .enumerate()
            .filter(|(_, band)| band.len > 0)
        {
            let (ranks, mut row) = (self.pass.other.using(self.columns, height), band.start);
            for (middle, own, words) in self.pass.window.sections(height) {
                let view = self.counts.view(self.pass.side, own, middle);
                for word in 0..words.len() {
                    let lanes: &mut [u64] =
                        bytemuck::cast_slice_mut(&mut rows[row..row + band.len]);
                    let mut at = word * view.own_stride + ranks.start * view.other_stride;
                    for lanes in lanes[..ranks.len() * limbs].chunks_exact_mut(limbs) {
                        visit(&view.limbs[at..at + limbs], lanes);
                        at += view.other_stride;
                    }
                    row += band.len;
                }
            }
        }
    }

    /// Copies the counts into the rows, and returns their bitwise or, which is 0 if there is nothing to do.
    #[inline(always)]
    fn load(&self, rows: &mut [Vector], limbs: usize) -> u32 {
        let mut any = 0;
        self.each_state(rows, limbs, |stored, lanes| {
            for (limb, lane) in stored.iter().zip(lanes) {
                let limb = limb.load(Ordering::Relaxed);
                (*lane, any) = (limb.into(), any | limb);
            }
        });
        any
    }

    /// Copies the counts back with their carries, and returns the sum of their top two limbs.
    #[inline(always)]
    fn store(&self, rows: &mut [Vector], limbs: usize) -> u128 {
        let mut top_sum = 0;
        self.each_state(rows, limbs, |stored, lanes| {
            let (mut carry, mut top) = (0, 0);
            for (limb, lane) in stored.iter().zip(lanes) {
                let sum = *lane + carry;
                limb.store(sum as u32, Ordering::Relaxed);
                (carry, top) = (sum >> 32, top >> 32 | sum << 32);
            }
            debug_assert_eq!(carry, 0);
            top_sum += u128::from(if limbs == 1 { top >> 32 } else { top });
        });
        top_sum
    }
}
