//! Down the tree again, through tables that were kept: which rows the paths are made of.

use std::sync::OnceLock;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::ascent::Ascent;
use super::block::NO_ROW;
use super::key::Sides;
use super::leaf;
use super::numbering::Numbering;
use super::pairing::{Buffers, Pairing};
use super::table::{Division, Place, Table};
use super::tracker::Tracker;
use super::tree::Tree;
use crate::budget::{Meter, Stopped};
use crate::generate::SeededRng;
use crate::solve::count::algebra::{Scalar, Scalars};
use crate::solve::count::piece::Piece;
use crate::solve::count::route::{RouteId, Values};

/// A join's tasks are dealt into this many runs, each with results of its own. It does not depend on
/// the threads, so neither does the rounding of sums.
const RUNS: usize = 4;
/// Rows with a smaller share of the paths are passed over. All of them together could not show in a result.
const NEGLIGIBLE: f64 = 1e-20;

/// The tables of all of a piece's regions.
pub(in super::super) struct Kept<'a, V> {
    piece: &'a Piece,
    tree: &'a Tree,
    tables: Vec<Table<V>>,
    pub(in super::super) bytes: usize,
}

/// Two rows whose product is a term of a joined row.
#[derive(Clone, Copy)]
struct Pair {
    joined: Place,
    /// The wide row and the narrow one.
    rows: [Place; 2],
    /// How much of the joined row it is.
    share: f64,
}

/// A number for each row of a table.
struct Shares(Vec<Vec<f64>>);

impl Shares {
    fn zeros<V>(table: &Table<V>) -> Self {
        Self(
            table
                .parts
                .iter()
                .map(|part| vec![0.0; part.keys.len()])
                .collect(),
        )
    }

    #[inline]
    fn at(&mut self, place: Place) -> &mut f64 {
        &mut self.0[place.part as usize][place.row as usize]
    }

    fn add(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .flatten()
            .zip(other.0.iter().flatten())
            .for_each(|(sum, share)| *sum += share);
    }
}

/// The value of a piece, with no table kept.
pub(in super::super) fn value<V: Scalar>(
    plan: (&Piece, &Tree),
    tally: &Scalars<impl Fn(u32) -> V + Sync>,
    values: &Values<V>,
    meter: Meter<'_>,
) -> Result<V, Stopped> {
    let tracker = Tracker::new(meter, plan.1.nanos());
    Ok(Ascent::new(plan, tally, values, &tracker, 1.0)
        .whole()?
        .only_value()[0]
        .clone())
}

impl<'a, V: Scalar> Kept<'a, V> {
    pub(in super::super) fn new(
        (piece, tree): (&'a Piece, &'a Tree),
        tally: &Scalars<impl Fn(u32) -> V + Sync>,
        values: &Values<V>,
        meter: Meter<'_>,
    ) -> Result<Self, Stopped> {
        let tracker = Tracker::new(meter, tree.nanos());
        let mut ascent = Ascent::new((piece, tree), tally, values, &tracker, 1.0);
        ascent.kept.resize_with(tree.nodes.len(), OnceLock::new);
        _ = ascent.kept[tree.root].set(ascent.whole()?);
        let tables = ascent
            .kept
            .into_iter()
            .map(|table| table.into_inner().expect("each node was made"))
            .collect();
        Ok(Self {
            piece,
            tree,
            tables,
            bytes: tracker.bytes(),
        })
    }

    pub(in super::super) fn value(&self) -> V {
        self.tables[self.tree.root].only_value()[0].clone()
    }

    fn root_place(&self) -> Place {
        let part = self.tables[self.tree.root]
            .parts
            .iter()
            .position(|part| !part.keys.is_empty());
        Place {
            part: part.expect("a piece has a path") as u32,
            row: 0,
        }
    }

    /// Tells `take` shares of the piece's paths that take a route. A route's shares add up.
    pub(in super::super) fn share_out(
        &self,
        mut take: impl FnMut(RouteId, f64),
        meter: Meter<'_>,
    ) -> Result<(), Stopped> {
        let (tracker, mut buffers) = (Tracker::new(meter, 0.0), Buffers::default());
        let mut whole = Shares::zeros(&self.tables[self.tree.root]);
        *whole.at(self.root_place()) = 1.0;
        let mut stack = vec![(self.tree.root, whole)];
        while let Some((node, Shares(shares))) = stack.pop() {
            let Some(children) = self.wide_and_narrow(node) else {
                for ((_, routes), &share) in leaf::rows(self.piece, node).iter().zip(&shares[0]) {
                    routes
                        .iter()
                        .flatten()
                        .for_each(|&route| take(route, share));
                }
                continue;
            };
            let share_of = |place: Place| shares[place.part as usize][place.row as usize];
            let runs = self.fold_pairs(
                node,
                (&tracker, &mut buffers),
                |_| true,
                |place| share_of(place) > NEGLIGIBLE,
                || children.map(|child| Shares::zeros(&self.tables[child])),
                |[wide, narrow], pair| {
                    let share = share_of(pair.joined) * pair.share;
                    *wide.at(pair.rows[0]) += share;
                    *narrow.at(pair.rows[1]) += share;
                },
            )?;
            let sums = runs.into_iter().reduce(|mut sums, run| {
                sums.iter_mut()
                    .zip(&run)
                    .for_each(|(sum, run)| sum.add(run));
                sums
            });
            stack.extend(children.into_iter().zip(sums.into_iter().flatten()));
        }
        Ok(())
    }

    /// Draws a path for each of some samples, and tells `take` the routes of each.
    pub(in super::super) fn draw(
        &self,
        samples: &[u32],
        random: &mut SeededRng,
        mut take: impl FnMut(RouteId, u32),
        meter: Meter<'_>,
    ) -> Result<(), Stopped> {
        let (tracker, mut buffers) = (Tracker::new(meter, 0.0), Buffers::default());
        // Each node on the stack has the row that each sample takes.
        let mut stack = vec![(self.tree.root, vec![self.root_place(); samples.len()])];
        while let Some((node, places)) = stack.pop() {
            let Some(children) = self.wide_and_narrow(node) else {
                let rows = leaf::rows(self.piece, node);
                for (place, &sample) in places.iter().zip(samples) {
                    rows[place.row as usize]
                        .1
                        .iter()
                        .flatten()
                        .for_each(|&route| take(route, sample));
                }
                continue;
            };
            let mut wanted: Vec<Vec<bool>> = vec![Vec::new(); self.tables[node].parts.len()];
            for place in &places {
                let part = place.part as usize;
                wanted[part].resize(self.tables[node].parts[part].keys.len(), false);
                wanted[part][place.row as usize] = true;
            }
            let runs = self.fold_pairs(
                node,
                (&tracker, &mut buffers),
                |part| !wanted[part].is_empty(),
                |place| wanted[place.part as usize][place.row as usize],
                Vec::new,
                |pairs, pair| pairs.extend((pair.share > 0.0).then_some(pair)),
            )?;
            // For each row, its pairs with the sum of their shares so far.
            let mut choices: HashMap<Place, Vec<(f64, [Place; 2])>> = HashMap::new();
            for pair in runs.into_iter().flatten() {
                let pairs = choices.entry(pair.joined).or_default();
                pairs.push((
                    pairs.last().map_or(0.0, |last| last.0) + pair.share,
                    pair.rows,
                ));
            }
            let choose = |place: &Place| {
                let pairs = &choices[place];
                let point = random.fraction() * pairs[pairs.len() - 1].0;
                pairs[pairs
                    .partition_point(|pair| pair.0 <= point)
                    .min(pairs.len() - 1)]
                .1
                .into()
            };
            let (wide, narrow) = places
                .iter()
                .map(choose)
                .collect::<Vec<(Place, Place)>>()
                .into_iter()
                .unzip();
            stack.extend(children.into_iter().zip([wide, narrow]));
        }
        Ok(())
    }

    fn wide_and_narrow(&self, node: usize) -> Option<[usize; 2]> {
        self.tree
            .children(node)
            .map(|children| Sides::new(self.tree.seam(node)).arrange(children))
    }

    /// Goes through a join again, and folds the pairs of the wanted rows of the wanted parts into a few results.
    fn fold_pairs<R: Send>(
        &self,
        node: usize,
        (tracker, buffers): (&Tracker<'_>, &mut Buffers),
        wants_part: impl Fn(usize) -> bool + Sync,
        wants_row: impl Fn(Place) -> bool + Sync,
        start: impl Fn() -> R + Sync,
        fold: impl Fn(&mut R, Pair) + Sync,
    ) -> Result<Vec<R>, Stopped> {
        tracker.meter.check()?;
        let (joined, sides) = (&self.tables[node], Sides::new(self.tree.seam(node)));
        let [wide, narrow] = self
            .wide_and_narrow(node)
            .expect("a join has children")
            .map(|child| &self.tables[child]);
        let pairing = Pairing::new([wide, narrow], sides, joined.division, tracker)?;
        // Tasks that made a part each number its rows as before. The others' rows are found by their keys.
        let by_key = matches!(joined.division, Division::BySeam(_)).then(|| {
            let mut rows = Numbering::default();
            joined.parts[0]
                .keys
                .iter()
                .for_each(|&key| _ = rows.number(key));
            rows
        });
        let task_count = joined.division.task_count();
        let run = |run: usize, buffers: &mut Buffers| {
            let (mut result, mut values) = (start(), Vec::new());
            for task in (run..task_count)
                .step_by(RUNS)
                .filter(|&task| by_key.is_some() || wants_part(task))
            {
                let operator = pairing.operator(task, &mut buffers.operator)?;
                pairing.visit(task, operator, &mut buffers.blocks, |block| {
                    for (group, word) in block.words() {
                        values.clear();
                        for (column, targets) in block.columns.iter().zip(group.targets) {
                            let place = match (targets[word], &by_key) {
                                (NO_ROW, _) => continue,
                                (row, None) => Place {
                                    part: task as u32,
                                    row,
                                },
                                (row, Some(rows)) => Place {
                                    part: 0,
                                    row: rows.known(block.keys[row as usize]) as u32,
                                },
                            };
                            if !wants_row(place) {
                                continue;
                            }
                            if values.is_empty() {
                                values.extend(
                                    group.places.iter().map(|places| wide.item(places[word])),
                                );
                            }
                            let sum = joined.item(place).expect("a target is a row");
                            for term in operator.terms(column) {
                                let Some(a) = values[term.shape as usize] else {
                                    continue;
                                };
                                for &other in operator.factors.rows(term.factor as usize) {
                                    let share = narrow.item(other).map_or(0.0, |b| sum.share(a, b));
                                    fold(
                                        &mut result,
                                        Pair {
                                            joined: place,
                                            rows: [group.places[term.shape as usize][word], other],
                                            share,
                                        },
                                    );
                                }
                            }
                        }
                    }
                })?;
            }
            Ok(result)
        };
        if task_count == 1 {
            return Ok(vec![run(0, buffers)?]);
        }
        let own_buffers = |number| {
            let mut buffers = Buffers::default();
            let result = run(number, &mut buffers);
            tracker.release(buffers.operator.bytes_taken());
            result
        };
        (0..RUNS).into_par_iter().map(own_buffers).collect()
    }
}
