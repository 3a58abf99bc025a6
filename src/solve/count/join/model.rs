//! What a table and a join are predicted to cost.

use super::lanes::BITS_PER_VECTOR;
use crate::solve::count::cost::motzkin;
use crate::solve::count::piece::{ENTRY, Piece};

/// Planning may pass through regions far wider than any that can be counted.
pub(super) const MAX_PLANNED_WIDTH: usize = 63;

/// With fewer outer edges, a join has too few words to repay adding narrow rows up.
pub(super) const MIN_EDGES_FOR_SUMS: u32 = 6;

/// What the prediction knows of a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// A bit for each boundary edge that is the next one's *twin*: both end at one vertex inside.
    twins: u64,
    pub(super) rows: f64,
    /// The log2 of its counts.
    bits: f32,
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
/// The share of those that is left to multiply once narrow rows have been added up.
const UNSUMMED: [f64; 256] = {
    let mut shares = powers(2.3, 0.81);
    (shares[0], shares[1], shares[2], shares[3]) = (1.0, 1.0, 1.0, 1.0);
    shares
};
/// One over the words of a class, for so many outer edges. They all share the pairing of shapes.
const PER_WORD: [f64; 256] = {
    let mut shares = powers(2.6, 0.45);
    (shares[0], shares[1]) = (1.0, 1.0);
    shares
};

impl Region {
    fn new(width: u32, twins: u64, has_end: bool, bits: f32) -> Self {
        // An odd strand, which leads to the end, is like a pair with one more edge that is always used.
        let pairings = if has_end {
            motzkin(width as usize + 1) - motzkin(width as usize)
        } else {
            motzkin(width as usize)
        };
        let rows = pairings * TWIN_SHARE[twins.count_ones() as usize];
        Self {
            twins,
            rows,
            bits,
            width: width as u8,
            has_end,
        }
    }

    pub(super) fn of_vertex(piece: &Piece, vertex: usize) -> Self {
        let own = &piece.vertices[vertex];
        let degree = own.edges().len() as u32;
        let region = Self::new(degree, 0, own.exit.is_some() || vertex == ENTRY, own.bits);
        Self {
            twins: (1 << degree) - 1,
            ..region
        }
    }

    /// Two regions joined, given the length of their seam and where each one's other edges begin.
    #[inline]
    pub(super) fn joined([a, b]: [Self; 2], shared: u32, starts: [u32; 2]) -> Self {
        let [a_edges, b_edges] = [a, b].map(|region| u32::from(region.width) - shared);
        let twins =
            |region: Self, start, edges: u32| region.turned(start).twins & ((1 << edges) - 1) >> 1;
        Self::new(
            a_edges + b_edges,
            twins(a, starts[0], a_edges) | twins(b, starts[1], b_edges) << a_edges,
            a.has_end | b.has_end,
            a.bits + b.bits,
        )
    }

    /// The vectors of residues in one of its counts, on average.
    #[inline]
    pub(super) fn vectors(self) -> f64 {
        (f64::from(self.bits) * (1.0 / BITS_PER_VECTOR) + 0.8).max(1.0)
    }

    /// The same region, with its boundary listed from edge `start`.
    #[inline]
    pub(super) fn turned(self, start: u32) -> Self {
        Self {
            twins: (self.twins >> start | self.twins << (u32::from(self.width) - start))
                & ((1 << self.width) - 1),
            ..self
        }
    }
}

/// A join's time in two parts, fitted to measurements with AVX2.
#[derive(Clone, Copy)]
pub(super) struct Price {
    /// Finding out which rows go together.
    pub(super) key_nanos: f64,
    /// The arithmetic, for each vector of a count.
    pub(super) vector_nanos: f64,
}

#[inline]
pub(super) fn price([a, b]: [Region; 2], joined: Region) -> Price {
    let (wide, narrow) = if a.width >= b.width { (a, b) } else { (b, a) };
    let shared = (a.width + b.width - joined.width) / 2;
    let pairs = a.rows * b.rows * MATCHING[usize::from(shared)];
    let terms = pairs * PER_WORD[usize::from(wide.width - shared)];
    let has_sums = u32::from(wide.width - shared) >= MIN_EDGES_FOR_SUMS;
    let products = if has_sums {
        pairs * UNSUMMED[usize::from(shared)]
    } else {
        pairs
    };
    // The more narrow rows there are, the more of them come from a far cache.
    let product_nanos = (0.47 + 2.6e-6 * narrow.rows).min(if has_sums { 1.5 } else { 0.6 });
    Price {
        key_nanos: 1200.0
            + 20.0 * terms
            + 25.0 * wide.rows
            + 50.0 * narrow.rows
            + 12.0 * joined.rows,
        vector_nanos: product_nanos * products
            + 0.5 * terms
            + 10.0 * (wide.rows + narrow.rows)
            + 22.0 * joined.rows,
    }
}

/// The time to give the counts of two regions the residues that their join needs.
#[inline]
pub(super) fn widening_nanos(regions: [Region; 2], joined: Region) -> f64 {
    let nanos = |region: Region| {
        (region.rows + 20.0) * region.vectors() * (joined.vectors() - region.vectors())
    };
    6.0 * (nanos(regions[0]) + nanos(regions[1]))
}

/// The time of a join of counts, which is what plans are made to save.
#[inline]
pub(super) fn join_nanos(regions: [Region; 2], joined: Region) -> f64 {
    let price = price(regions, joined);
    price.key_nanos + price.vector_nanos * joined.vectors() + widening_nanos(regions, joined)
}
