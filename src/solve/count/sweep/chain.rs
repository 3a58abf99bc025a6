//! A long, narrow room as a product of matrices.
//!
//! A sweep adds numbers as long as the answer at every cell, so its time grows with the square of the
//! room's length. Here each short stretch of rows is swept once from every state, which gives a matrix,
//! and the matrices are multiplied in a balanced tree. Stretches that are alike are worked out once.

use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigUint;

use super::counts::Counts;
use super::rows::Sweeper;
use crate::budget::{Meter, Stopped};

/// The rows of a stretch that is swept.
const STRETCH: usize = 128;

/// The ways from each state above some rows to each state below them.
type Matrix = Vec<Vec<BigUint>>;

struct Chain<'a> {
    sweeper: &'a Sweeper<'a>,
    known: HashMap<&'a [u8], Rc<Matrix>>,
    meter: Meter<'a>,
}

/// The paths from a strand in one column above the cells to one in another below them.
pub(super) fn count(
    sweeper: &Sweeper<'_>,
    passages: &[u8],
    cols: [usize; 2],
    meter: Meter<'_>,
) -> Result<BigUint, Stopped> {
    let state_of = |col: usize| {
        let mut counts = Counts::new(sweeper.halves, meter)?;
        counts.set_one(col);
        Ok(counts
            .between_rows()
            .position(|limbs| Counts::number(limbs) != BigUint::ZERO)
            .expect("one is set"))
    };
    let (start, exit) = (state_of(cols[0])?, state_of(cols[1])?);
    let mut chain = Chain {
        sweeper,
        known: HashMap::new(),
        meter,
    };
    let [upper, lower] = chain.halves(passages)?;
    Ok(entry(&upper[start], &lower, exit))
}

fn entry(row: &[BigUint], matrix: &Matrix, column: usize) -> BigUint {
    row.iter()
        .zip(matrix)
        .map(|(ways, onward)| ways * &onward[column])
        .sum()
}

impl<'a> Chain<'a> {
    fn halves(&mut self, passages: &'a [u8]) -> Result<[Rc<Matrix>; 2], Stopped> {
        let width = self.sweeper.width();
        let (upper, lower) = passages.split_at(passages.len() / width / 2 * width);
        Ok([self.matrix(upper)?, self.matrix(lower)?])
    }

    fn matrix(&mut self, passages: &'a [u8]) -> Result<Rc<Matrix>, Stopped> {
        if let Some(known) = self.known.get(passages) {
            return Ok(Rc::clone(known));
        }
        let is_short = passages.len() <= STRETCH * self.sweeper.width();
        let matrix = Rc::new(if is_short {
            self.swept(passages)?
        } else {
            self.multiplied(passages)?
        });
        // Keeping only the last few of each length bounds the memory, and is enough for an open room.
        if self
            .known
            .keys()
            .filter(|known| known.len() == passages.len())
            .count()
            >= 3
        {
            self.known.retain(|known, _| known.len() != passages.len());
        }
        self.known.insert(passages, Rc::clone(&matrix));
        Ok(matrix)
    }

    fn multiplied(&mut self, passages: &'a [u8]) -> Result<Matrix, Stopped> {
        let [upper, lower] = self.halves(passages)?;
        let product = |row: &Vec<BigUint>| {
            (0..row.len())
                .map(|column| self.meter.check().map(|()| entry(row, &lower, column)))
                .collect()
        };
        upper.iter().map(product).collect()
    }

    fn swept(&self, passages: &[u8]) -> Result<Matrix, Stopped> {
        let fresh = || Counts::new(self.sweeper.halves, self.meter);
        let from = |state: usize| {
            let mut counts = fresh()?;
            counts.set_state(state);
            self.sweeper
                .run(&mut counts, passages, self.meter.reporting_to(&|_| {}))?;
            Ok(counts.between_rows().map(Counts::number).collect())
        };
        (0..fresh()?.between_rows().count()).map(from).collect()
    }
}
