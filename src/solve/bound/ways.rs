//! Numbers of any size that are only ever rounded down.

use std::ops::{Add, Mul};

/// At least `mantissa * 2^shift` ways. If there is a shift, the mantissa's top bit is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ways {
    pub(super) shift: u32,
    pub(super) mantissa: u32,
}

impl Ways {
    pub(super) const ZERO: Self = Self {
        shift: 0,
        mantissa: 0,
    };
    pub(super) const ONE: Self = Self {
        shift: 0,
        mantissa: 1,
    };

    /// `value * 2^shift`, cut to 32 bits. With a shift, the value must have at least that many.
    fn truncated(value: u64, shift: u32) -> Self {
        let excess = 32u32.saturating_sub(value.leading_zeros());
        Self {
            shift: if value == 0 { 0 } else { shift + excess },
            mantissa: (value >> excess) as u32,
        }
    }

    pub(super) fn of(count: usize) -> Self {
        Self::truncated(count as u64, 0)
    }

    /// For a whole number that is known to be at least `value * 2^shift`.
    pub(super) fn at_least(value: f64, shift: i64) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let bits = exponent(value) + 1 + shift;
        let kept = bits.clamp(0, 32);
        let mantissa = value * power_of_two(kept - 1 - exponent(value));
        Self::truncated(
            if bits > 32 {
                mantissa.floor()
            } else {
                mantissa.ceil()
            } as u64,
            (bits - 32).max(0) as u32,
        )
    }
}

/// The whole part of a positive number's log2.
pub(super) fn exponent(value: f64) -> i64 {
    (value.to_bits() >> 52) as i64 - 1023
}

/// Exactly, or 0 if that is too small for a normal float.
pub(super) fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023).max(0) as u64) << 52)
}

impl Add for Ways {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (small, large) = (self.min(other), self.max(other));
        let aligned = small.mantissa.unbounded_shr(large.shift - small.shift);
        Self::truncated(u64::from(large.mantissa) + u64::from(aligned), large.shift)
    }
}

impl Mul for Ways {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::truncated(
            u64::from(self.mantissa) * u64::from(other.mantissa),
            self.shift.strict_add(other.shift),
        )
    }
}
