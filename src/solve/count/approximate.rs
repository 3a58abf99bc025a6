//! Counts to 15 digits, however large.

use super::algebra::Scalar;

/// `fraction` times 2 to the `exponent`, where the fraction is 0, or at least 1 and below 2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approximate {
    fraction: f64,
    exponent: i64,
}

/// 2 to a power that is at most 1023; 0 if that is too small for an `f64`.
#[inline]
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023).max(0) as u64) << 52)
}

impl Approximate {
    pub(super) fn from_log2(log2: f64) -> Self {
        Self {
            fraction: (log2 - log2.floor()).exp2(),
            exponent: log2.floor() as i64,
        }
    }

    pub(super) fn log2(self) -> f64 {
        self.exponent as f64 + self.fraction.log2()
    }
}

impl Default for Approximate {
    fn default() -> Self {
        Self {
            fraction: 0.0,
            exponent: i64::MIN / 4,
        }
    }
}

impl Scalar for Approximate {
    fn one() -> Self {
        Self {
            fraction: 1.0,
            exponent: 0,
        }
    }

    #[inline]
    fn add_products<'a>(&mut self, pairs: impl Iterator<Item = (&'a Self, &'a Self)> + Clone) {
        let top = pairs.clone().fold(self.exponent, |top, (a, b)| {
            top.max(a.exponent + b.exponent)
        });
        let own = self.fraction * power_of_two(self.exponent - top);
        let sum = pairs.fold(own, |sum, (a, b)| {
            sum + a.fraction * b.fraction * power_of_two(a.exponent + b.exponent - top)
        });
        if sum > 0.0 {
            let excess = (sum.to_bits() >> 52) as i64 - 1023;
            *self = Self {
                fraction: sum * power_of_two(-excess),
                exponent: top + excess,
            };
        }
    }

    #[inline]
    fn share(&self, a: &Self, b: &Self) -> f64 {
        a.fraction * b.fraction * power_of_two(a.exponent + b.exponent - self.exponent)
            / self.fraction
    }
}
