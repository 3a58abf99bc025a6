//! The dense sweep, for open rooms: one array with a count for every way to cross a row.
//!
//! A line moves down the room. A **state** says which columns a path crosses the line in, and how
//! those **strands** are linked above it: `(` and `)` are the two ends of one bend, and the `)` that
//! has no partner leads back to the start. A room three wide has five states, and these counts:
//!
//! ```text
//!                     )..   .).   ..)   )()   ())         S   +---+     One way to be in
//!   S . .   at first   1     0     0     0     0          |   |   |     the state )() after
//!   . . .   row 1      1     1     1     1     0          )   (   )     the first row.
//!   . . E   row 2      3     3     4     2     1
//!           row 3                 12
//! ```
//!
//! The answer is the count of the state whose only strand is under the exit. Nearly all states occur
//! in an open room, so they are numbered and kept in an array, not hashed.
//!
//! Read `(` as a step up, `)` as a step down and `.` as flat, and a state is a walk from **height** 1
//! to 0 that never goes below 0. It is stored as a left [`half`], a middle column and a right half;
//! each half is a **word**, read from its side of the room inward. Any two halves whose heights fit
//! make a state, so the [`counts`] are a few matrices: one half picks the line of a matrix, and the other
//! the place in that line. In the state `(.)).`, the halves are `(.` and `).`, and the middle is `)`.
//!
//! A row of the room takes two [`pass`]es, one for each half. The cells of one half can't change
//! which columns of the other are in use, so a pass falls into many small independent **groups**, one
//! for each such set of columns. A group is taken through all the half's cells while it is in cache,
//! and each cell is a fixed list of additions of one matrix line to another, which the [`window`] works out once.
//!
//! The numbering and the grouping follow Iwashita, Nakazawa, Kawahara, Uno and Minato, 2013.

mod counts;
mod half;
mod pass;
mod room;
mod window;

use counts::{Counts, PARALLEL_STATES};
use half::Half;
use num_bigint::BigUint;
use pass::{Kernel, Pass};
pub(super) use room::{Room, cost};

use crate::budget::{Meter, Stopped};

impl Room {
    pub(super) fn count(&self, meter: Meter<'_>) -> Result<BigUint, Stopped> {
        self.count_with(pass::run_group_vectorised, meter)
    }

    #[cfg(test)]
    pub(super) fn count_without_vectors(&self, meter: Meter<'_>) -> Result<BigUint, Stopped> {
        self.count_with(pass::run_group, meter)
    }

    fn count_with(&self, kernel: Kernel, meter: Meter<'_>) -> Result<BigUint, Stopped> {
        let left_len = (self.width - 1) / 2;
        let halves = [Half::new(left_len, 1), Half::new(self.width - 1 - left_len, 0)];
        let passes = [0, 1].map(|side| Pass::new(&halves, side, kernel));
        let meter = meter.holding(passes.iter().map(Pass::table_bytes).sum())?;
        let mut counts = Counts::new(&halves, meter)?;
        counts.set_one(self.start_col);
        let threads = if counts.state_count() < PARALLEL_STATES { 1 } else { rayon::current_num_threads() };
        let largest_group = passes.iter().map(Pass::largest_group).max().unwrap_or(0);
        let (mut total_bits, mut buffers) = (1, Vec::new());
        let rows = self.passages.len() / self.width;
        for (row, passages) in self.passages.chunks(self.width).enumerate() {
            for (pass, passages) in passes.iter().zip([&passages[..left_len], &passages[left_len..]]) {
                // A cell at most doubles the sum of all counts, so no count can outgrow this.
                let limbs = (total_bits + passages.len()).div_ceil(32).max(counts.limbs());
                // Threads whose buffers do not fit stay idle, so that more of them never cost a result.
                let buffer_bytes = 8 * limbs * largest_group;
                let spare = meter.holding(4 * limbs * counts.state_count() + buffer_bytes)?.bytes_left();
                buffers.resize_with(threads.min(1 + (spare / buffer_bytes as u64) as usize), Vec::new);
                counts.widen(limbs, meter)?;
                total_bits = pass.run(&counts, passages, &mut buffers, meter)?;
            }
            // Later rows have longer counts, and take longer in proportion.
            meter.report(((row + 1) as f64 / rows as f64).powf(1.6));
        }
        Ok(counts.get(self.exit_col))
    }
}
