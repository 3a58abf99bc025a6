//! What a table and a join are predicted to cost.

use super::limbs;
use crate::solve::count::cost::motzkin;
use crate::solve::count::piece::{ENTRY, Piece};

/// Planning may pass through regions far wider than any that can be counted.
pub(super) const MAX_PLANNED_WIDTH: usize = 63;

/// What the prediction knows of a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// A bit for each boundary edge that is the next one's *twin*: both end at one vertex inside.
    twins: u64,
    pub(super) rows: f64,
    /// The length of its counts.
    limbs: f32,
    pub(super) width: u8,
    /// It holds the entry or an exit.
    pub(super) has_end: bool,
}

const fn powers<const N: usize>(first: f64, ratio: f64) -> [f64; N] {
    let mut powers = [first; N];
    let mut at = 1;
    while at < N {
        powers[at] = powers[at - 1] * ratio;
        at += 1;
    }
    powers
}

/// The share of rows that is left with so many pairs of twins. If both twins are used they are one
/// strand, which rules out the rows that link them to anything else.
const TWIN_SHARE: [f64; 256] = powers(1.0, 0.735);
/// The share of all pairs of rows that agree on a seam of each length.
const MATCHING: [f64; 256] = powers(1.0, 0.485);

impl Region {
    fn new(width: u32, twins: u64, has_end: bool, limbs: f32) -> Self {
        // An odd strand, which leads to the end, is like a pair with one more edge that is always used.
        let pairings =
            if has_end { motzkin(width as usize + 1) - motzkin(width as usize) } else { motzkin(width as usize) };
        let rows = pairings * TWIN_SHARE[twins.count_ones() as usize];
        Self { twins, rows, limbs, width: width as u8, has_end }
    }

    pub(super) fn of_vertex(piece: &Piece, vertex: usize) -> Self {
        let own = &piece.vertices[vertex];
        let degree = own.edges().len() as u32;
        let weight_bits: u64 = own.edges().iter().map(|&edge| piece.edges[edge as usize].weight.bits() - 1).sum();
        let exit_bits = own.exit.as_ref().map_or(0, |ways| ways.bits() - 1);
        let bits = 0.38 * degree.saturating_sub(2) as f32 + 0.4 * weight_bits as f32 + exit_bits as f32;
        let region = Self::new(degree, 0, own.exit.is_some() || vertex == ENTRY, bits / limbs::BITS as f32);
        Self { twins: (1 << degree) - 1, ..region }
    }

    /// Two regions joined, given the length of their seam and where each one's other edges begin.
    #[inline]
    pub(super) fn joined([a, b]: [Self; 2], shared: u32, starts: [u32; 2]) -> Self {
        let [a_edges, b_edges] = [a, b].map(|region| u32::from(region.width) - shared);
        let twins = |region: Self, start, edges: u32| region.turned(start).twins & ((1 << edges) - 1) >> 1;
        Self::new(
            a_edges + b_edges,
            twins(a, starts[0], a_edges) | twins(b, starts[1], b_edges) << a_edges,
            a.has_end | b.has_end,
            a.limbs + b.limbs,
        )
    }

    /// The same region, with its boundary listed from edge `start`.
    #[inline]
    pub(super) fn turned(self, start: u32) -> Self {
        Self {
            twins: (self.twins >> start | self.twins << (u32::from(self.width) - start)) & ((1 << self.width) - 1),
            ..self
        }
    }
}

#[inline]
pub(super) fn join_nanos([a, b]: [Region; 2], joined: Region) -> f64 {
    let shared = usize::from(a.width + b.width - joined.width) / 2;
    let pairs = a.rows * b.rows * MATCHING[shared];
    let product = f64::from((a.limbs + 0.7) * (b.limbs + 0.7));
    // Measured with vector multiplication: a look-up and a product for each pair, the wiring of shapes
    // (which narrow results share among few pairs), and handling each row.
    700.0
        + pairs * (3.5 + 50.0 * MATCHING[usize::from(joined.width)] + 0.05 * product + 0.12 * f64::from(joined.limbs))
        + joined.rows * f64::from(40.0 + 6.0 * joined.limbs)
}

pub(super) fn join_bytes([a, b]: [Region; 2], joined: Region) -> f64 {
    let table = |region: Region| region.rows * f64::from(16.0 + 8.0 * region.limbs);
    table(a) + table(b) + table(joined) + 32.0 * (a.rows + b.rows)
}
