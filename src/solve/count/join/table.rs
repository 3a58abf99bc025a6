//! A region's counts, as rows of limbs in a few flat arrays.

use num_bigint::BigUint;

use super::key::{Key, key};
use super::limbs;
use crate::solve::count::piece::{ENTRY, Piece};

pub(super) struct Table {
    pub(super) parts: Vec<Part>,
}

/// Some rows of a table. Each count has `len` limbs. Rows of several parts that have one key add up.
pub(super) struct Part {
    keys: Vec<Key>,
    limbs: Vec<u64>,
    len: usize,
    /// No count has more bits.
    bits: usize,
}

impl Part {
    /// Copies rows of `stride` limbs, without the high limbs that none of them uses.
    pub(super) fn trimmed(keys: Vec<Key>, limbs: &[u64], stride: usize) -> Self {
        let union = |limb: usize| limbs.iter().skip(limb).step_by(stride).fold(0, |all, count| all | count);
        let (top, top_bits) =
            (0..stride).rev().map(|limb| (limb, union(limb))).find(|&(_, bits)| bits != 0).unwrap_or((0, 1));
        let len = top + 1;
        let mut trimmed = Vec::with_capacity(keys.len() * len);
        match len {
            1 => trimmed.extend(limbs.iter().step_by(stride)),
            _ => limbs.chunks_exact(stride).for_each(|count| trimmed.extend_from_slice(&count[..len])),
        }
        Self { keys, limbs: trimmed, len, bits: limbs::BITS * top + top_bits.ilog2() as usize + 1 }
    }

    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    #[inline]
    pub(super) fn count(&self, row: usize) -> &[u64] {
        &self.limbs[row * self.len..][..self.len]
    }

    pub(super) fn bytes(&self) -> usize {
        8 * (self.keys.capacity() + self.limbs.capacity())
    }
}

impl Table {
    /// A path misses a vertex, passes through it by two edges, or has an end there and uses one.
    pub(super) fn of_vertex(piece: &Piece, vertex: usize) -> Self {
        let own = &piece.vertices[vertex];
        // Each edge's weight is counted at its later end.
        let weight = |port: usize| {
            Some(&piece.edges[own.edges()[port] as usize])
                .filter(|edge| edge.other(vertex) < vertex)
                .map(|edge| &edge.weight)
        };
        let mut rows: Vec<(Key, [Option<&BigUint>; 2])> = Vec::with_capacity(11);
        let is_sure_end = vertex == ENTRY || piece.only_exit == Some(vertex);
        rows.extend((!is_sure_end).then_some((0, [None; 2])));
        for port in 0..own.edges().len() {
            let pairs = (0..port).filter(|_| !is_sure_end);
            rows.extend(pairs.map(|earlier| (key(1 << earlier, 1 << port), [weight(earlier), weight(port)])));
            if is_sure_end || own.exit.is_some() {
                rows.push((key(1 << port, 1 << port), [own.exit.as_deref(), weight(port)]));
            }
        }
        let bits = |factors: &[Option<&BigUint>; 2]| factors.iter().flatten().map(|factor| factor.bits()).sum::<u64>();
        let stride = rows.iter().map(|(_, factors)| bits(factors)).max().unwrap_or(0) as usize / limbs::BITS + 1;
        let mut limbs = vec![0; rows.len() * stride];
        for ((_, factors), count) in rows.iter().zip(limbs.chunks_exact_mut(stride)) {
            let product: BigUint = factors.iter().flatten().copied().product();
            limbs::store(&product, count);
        }
        Self { parts: vec![Part::trimmed(rows.iter().map(|row| row.0).collect(), &limbs, stride)] }
    }

    pub(super) fn row_count(&self) -> usize {
        self.parts.iter().map(|part| part.keys.len()).sum()
    }

    pub(super) fn limb_count(&self) -> usize {
        self.parts.iter().map(|part| part.len).max().unwrap_or(1)
    }

    /// The sum of all its counts has at most this many bits.
    pub(super) fn sum_bits(&self) -> usize {
        self.parts.iter().map(|part| part.bits).max().unwrap_or(0)
            + self.row_count().next_power_of_two().ilog2() as usize
    }

    pub(super) fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum()
    }

    pub(super) fn total(&self) -> BigUint {
        self.parts.iter().flat_map(|part| part.limbs.chunks_exact(part.len)).map(limbs::load).sum()
    }
}
