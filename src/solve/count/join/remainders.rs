//! From a number's residues to the number, or to its residues for other primes.
//!
//! Let `M` be the product of the primes. By the Chinese remainder theorem the number is the sum of
//! `digit * M / prime`, less some multiple of `M`, where a prime's *digit* is its residue over
//! `M / prime`. If the number is below `M / 4`, that multiple is the sum of `digit / prime`, rounded.

use std::ops::Range;

use num_bigint::BigUint;

use super::lanes::{LANES, MAX_TERMS, Moduli, Stored, Vector};
use super::primes::inverse;
use crate::budget::{Meter, Stopped};
use crate::solve::count::instructions::{Fusing, Instructions};

/// Rows that are converted together, so that their sums do not wait for each other.
const ROWS: usize = 4;

/// The primes that some numbers have residues for. A lane that holds a size counts as the prime 1.
pub(super) struct Basis<'a> {
    moduli: &'a [Moduli],
    primes: Vec<u32>,
    /// What turns each residue into its digit.
    factors: Vec<Vector>,
    instructions: Instructions,
}

impl<'a> Basis<'a> {
    pub(super) fn new(moduli: &'a [Moduli], instructions: Instructions) -> Self {
        let primes: Vec<u32> = moduli.iter().flat_map(Moduli::primes).collect();
        let mut factors = vec![Vector::splat(1.0); moduli.len()];
        instructions.run(
            #[inline(always)]
            |fusing| {
                for (at, &prime) in primes.iter().enumerate() {
                    let own = factors[at / LANES].0[at % LANES];
                    for (product, moduli) in factors.iter_mut().zip(moduli) {
                        *product =
                            moduli.reduce(product.times(Vector::splat(prime.into())), fusing);
                    }
                    factors[at / LANES].0[at % LANES] = own;
                }
            },
        );
        for (factor, &prime) in factors
            .iter_mut()
            .flat_map(|vector| &mut vector.0)
            .zip(&primes)
        {
            *factor = inverse(least_residue(*factor, prime), prime.into()) as f64;
        }
        Self {
            moduli,
            primes,
            factors,
            instructions,
        }
    }

    /// The number with these residues.
    pub(super) fn number(&self, residues: &[Stored]) -> BigUint {
        /// The sum of `digit * M / prime`, and `M`, by halves so that the factors are of like size.
        fn sum(terms: &[(u64, u32)]) -> (BigUint, BigUint) {
            if let [(digit, prime)] = *terms {
                return (digit.into(), prime.into());
            }
            let (low, high) = terms.split_at(terms.len() / 2);
            let ((low, low_product), (high, high_product)) = (sum(low), sum(high));
            (
                low * &high_product + high * &low_product,
                low_product * high_product,
            )
        }
        let lanes = residues
            .as_flattened()
            .iter()
            .zip(self.factors.iter().flat_map(|vector| vector.0));
        let digit = |((&residue, factor), &prime): ((&f32, f64), &u32)| {
            (least_residue(f64::from(residue) * factor, prime), prime)
        };
        let (sum, product) = sum(&lanes.zip(&self.primes).map(digit).collect::<Vec<_>>());
        sum % product
    }

    /// Rows of residues for a `window` of `all` the moduli, of which this basis is the first.
    pub(super) fn convert(
        &self,
        rows: &[Stored],
        all: &[Moduli],
        window: Range<usize>,
        meter: Meter<'_>,
    ) -> Result<Vec<Stored>, Stopped> {
        let (known, stride) = (self.moduli.len(), window.len());
        let mut converted = Vec::with_capacity(rows.len() / known * stride);
        for row in rows.chunks_exact(known) {
            let end = converted.len() + stride;
            converted.extend_from_slice(&row[window.start.min(known)..window.end.min(known)]);
            converted.resize(end, Stored::default());
        }
        if window.end <= known {
            return Ok(converted);
        }
        self.instructions.run(
            #[inline(always)]
            |fusing| {
                let digits = self.digits(rows, fusing);
                let mut cofactors = vec![Vector::default(); self.primes.len()];
                for at in window.start.max(known)..window.end {
                    meter.check()?;
                    self.find_cofactors(&mut cofactors, &all[at], fusing);
                    for (digits, rows) in digits
                        .chunks_exact(ROWS * known)
                        .zip(converted.chunks_mut(ROWS * stride))
                    {
                        let sums = sums(digits.as_flattened(), &cofactors, &all[at], fusing);
                        for (row, sum) in rows.chunks_exact_mut(stride).zip(sums) {
                            row[at - window.start] = sum.stored();
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(converted)
    }

    /// Each row's digits, with minus the multiple of `M` in the size's lane, for a multiple of [`ROWS`] rows.
    #[inline(always)]
    fn digits(&self, rows: &[Stored], fusing: Fusing) -> Vec<[f64; LANES]> {
        let known = self.moduli.len();
        let mut all = vec![[0.0; LANES]; rows.len().next_multiple_of(ROWS * known)];
        for (row, digits) in rows.chunks_exact(known).zip(all.chunks_exact_mut(known)) {
            let mut multiple = Vector::default();
            for (at, moduli) in self.moduli.iter().enumerate() {
                let digit = moduli.reduce(Vector::load(&row[at]).times(self.factors[at]), fusing);
                multiple = digit.mul_add(moduli.reciprocals, multiple, fusing);
                digits[at] = digit.0;
            }
            digits[0][0] = -multiple.0.iter().sum::<f64>().round_ties_even();
        }
        all
    }

    /// `M / prime` for each prime, modulo others.
    #[inline(always)]
    fn find_cofactors(&self, cofactors: &mut [Vector], moduli: &Moduli, fusing: Fusing) {
        let mut before = Vector::splat(1.0);
        for (cofactor, &prime) in cofactors.iter_mut().zip(&self.primes) {
            *cofactor = before;
            before = moduli.reduce(before.times(Vector::splat(prime.into())), fusing);
        }
        let mut after = Vector::splat(1.0);
        for (cofactor, &prime) in cofactors.iter_mut().zip(&self.primes).rev() {
            *cofactor = moduli.reduce(cofactor.times(after), fusing);
            after = moduli.reduce(after.times(Vector::splat(prime.into())), fusing);
        }
    }
}

/// The sum of digits times cofactors, for each of some rows.
#[inline(always)]
fn sums(digits: &[f64], cofactors: &[Vector], moduli: &Moduli, fusing: Fusing) -> [Vector; ROWS] {
    let mut sums = [Vector::default(); ROWS];
    for first in (0..cofactors.len()).step_by(MAX_TERMS) {
        for at in first..cofactors.len().min(first + MAX_TERMS) {
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum = cofactors[at].mul_add(
                    Vector::splat(digits[row * cofactors.len() + at]),
                    *sum,
                    fusing,
                );
            }
        }
        for sum in &mut sums {
            *sum = moduli.reduce(*sum, fusing);
        }
    }
    sums
}

/// A whole number as a residue from 0 up.
pub(super) fn least_residue(value: f64, prime: u32) -> u64 {
    (value as i64).rem_euclid(prime.into()) as u64
}
