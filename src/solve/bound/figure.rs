//! A number of paths as its logarithm, rounded down.

use std::f64::consts::LOG10_2;
use std::fmt;

use num_bigint::BigUint;

/// A proven lower bound on a number of paths. It displays as its log10, rounded down to three decimals.
///
/// ```
/// use mazekit::{BigUint, LowerBound};
///
/// let bound = LowerBound::of(&BigUint::from(1_262_816u32)).unwrap();
/// assert_eq!(bound.to_string(), "6.101");
/// assert_eq!(bound.power_of_ten_exceeded(), Some(6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LowerBound {
    thousandths: u64,
}

impl LowerBound {
    pub(crate) const ONE_PATH: Self = Self { thousandths: 0 };

    /// The bound that an exact count gives; `None` for 0.
    pub fn of(count: &BigUint) -> Option<Self> {
        let shift = count.bits().checked_sub(1)?.saturating_sub(63);
        let leading = u64::try_from(count >> shift).expect("64 bits are left");
        let Self { thousandths } = Self::of_shifted(leading, shift);
        // Floats can't tell a power of ten from the numbers just below it.
        let is_power = thousandths % 1000 == 999
            && *count >= BigUint::from(10u8).pow(thousandths.div_ceil(1000) as u32);
        Some(Self {
            thousandths: thousandths + u64::from(is_power),
        })
    }

    /// For `leading * 2^shift` paths, which is at least 1.
    pub(super) fn of_shifted(leading: u64, shift: u64) -> Self {
        let log10 = (leading as f64).log10() + shift as f64 * LOG10_2;
        // The margin is far more than the rounding of the line above.
        Self {
            thousandths: (1000.0 * log10 * (1.0 - 1e-14)) as u64,
        }
    }

    /// There are at least 10 to this power paths.
    pub fn log10(self) -> f64 {
        self.thousandths as f64 / 1000.0
    }

    /// The largest whole `N` for which this proves "more than 10^N paths"; `None` if it proves only one path.
    pub fn power_of_ten_exceeded(self) -> Option<u64> {
        Some(self.thousandths.checked_sub(1)? / 1000)
    }
}

impl fmt::Display for LowerBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!(
            "{}.{:03}",
            self.thousandths / 1000,
            self.thousandths % 1000
        ))
    }
}
