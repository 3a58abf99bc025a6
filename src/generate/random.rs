//! Random choices that a seed fixes for good.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Sampling is spelled out because `rand` may change its own between versions, and seeds must last.
pub(crate) struct SeededRng(Pcg64);

impl SeededRng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// At least 0 and below 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// `wanted` of the `total` items, each subset as likely as any other.
    pub(super) fn choose<T>(
        &mut self,
        mut wanted: usize,
        mut total: usize,
        items: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        items.filter(move |_| {
            let is_chosen = self.below(total) < wanted;
            (wanted, total) = (wanted - usize::from(is_chosen), total - 1);
            is_chosen
        })
    }
}
