//! The exact count of a piece, in as many passes as the memory calls for.

use num_bigint::BigUint;

use super::ascent::{Ascent, Tables};
use super::combine::Joiner;
use super::forecast::Passes;
use super::lanes::Stored;
use super::primes::vectors_for;
use super::residues::Residues;
use super::table::Table;
use super::tracker::Tracker;
use super::tree::Tree;
use crate::budget::{Meter, Stopped};
use crate::solve::count::piece::Piece;
use crate::solve::count::route::Values;

/// Carries out a plan. `values` has the counts of the piece's routes.
pub(in super::super) fn count(
    plan: (&Piece, &Tree),
    tally: &Residues,
    values: &Values<BigUint>,
    meter: Meter<'_>,
) -> Result<BigUint, Stopped> {
    let tree = plan.1;
    let mut memory = meter.bytes_left() as f64;
    loop {
        let schedule = tree.schedule(memory, 1.0);
        let nanos = schedule.cost.seconds * 1e9;
        let result = match &schedule.passes {
            None => count_at_once(plan, tally, values, meter),
            Some(passes) => count_in_passes(plan, tally, values, passes, nanos, meter),
        };
        // If the prediction was too low, more passes may still fit.
        memory = 0.7 * schedule.cost.bytes;
        if !matches!(result, Err(Stopped::Memory { .. }))
            || tree.schedule(memory, 1.0).cost.bytes > memory
        {
            return result;
        }
    }
}

fn count_at_once(
    plan: (&Piece, &Tree),
    tally: &Residues,
    values: &Values<BigUint>,
    meter: Meter<'_>,
) -> Result<BigUint, Stopped> {
    let tracker = Tracker::new(meter, plan.1.nanos());
    Ok(tally.number(
        Ascent::new(plan, tally, values, &tracker, 1.0)
            .whole()?
            .only_value(),
    ))
}

/// `nanos` is the predicted time.
pub(in super::super) fn count_in_passes(
    plan: (&Piece, &Tree),
    tally: &Residues,
    values: &Values<BigUint>,
    passes: &Passes,
    nanos: f64,
    meter: Meter<'_>,
) -> Result<BigUint, Stopped> {
    let tracker = &Tracker::new(meter, nanos);
    let shared = Ascent::new(plan, tally, values, tracker, 1.0).subtrees(passes.shared.clone())?;
    let (mut residues, mut needed): (Vec<Stored>, _) = (Vec::new(), passes.vectors_each);
    let pass_share =
        (passes.vectors_each as f64 / plan.1.nodes[plan.1.root].region.vectors()).min(1.0) * nanos
            / plan.1.nanos();
    while residues.len() < needed {
        let window = residues.len()..needed.min(residues.len() + passes.vectors_each);
        let bytes_before = tracker.bytes();
        let mut ready = Tables::new();
        for (&node, table) in &shared {
            tracker.take(Joiner::<Residues>::bytes(&table.parts))?;
            let mut copy: Table<Stored> = table.clone();
            tally.convert(&mut copy, window.clone(), tracker)?;
            ready.insert(node, copy);
        }
        let pass = Residues {
            window: Some(window),
            ..*tally
        };
        let root =
            Ascent::new(plan, &pass, values, tracker, pass_share).table_of(plan.1.root, ready)?;
        if residues.is_empty() {
            // The first pass has the count's size, which tells how many more there must be.
            needed = vectors_for(root.layout.scale + f64::from(root.only_value()[0][0]).log2());
        }
        residues.extend(root.only_value());
        tracker.release(tracker.bytes() - bytes_before);
    }
    Ok(tally.number(&residues))
}
