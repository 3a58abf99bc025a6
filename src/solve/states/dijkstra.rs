//! What it costs to reach each state, as far as the cheapest goal.

use super::state_map::StateMap;
use crate::budget::{Meter, Stopped};
use crate::maze::{State, Step, Successors};
use crate::solve::buckets::Buckets;
use crate::solve::distances::NEVER;

/// The least known cost of a state that is more than a cell.
#[derive(Clone, Copy, Default)]
struct Label {
    cost: u64,
    spent: u32,
    /// Another label of the same place, or 0.
    next: u32,
}

/// It leaves out a state whose place can be reached more cheaply with less spent.
pub(super) struct CostsFromStart {
    /// For the states that are just a cell: the cost's complement, so that untouched memory means [`NEVER`].
    cells: Vec<u64>,
    /// Each place's latest label, or 0.
    latest: StateMap<u32>,
    labels: Vec<Label>,
    /// Of a cheapest path.
    total: u64,
}

impl CostsFromStart {
    /// `None` if there is no path.
    pub(super) fn new(
        successors: &Successors<'_>,
        meter: Meter<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let Some(start) = successors.start() else {
            return Ok(None);
        };
        let cells = vec![!NEVER; successors.maze.bytes().len()];
        let mut costs = Self {
            cells,
            latest: StateMap::new(successors),
            labels: vec![Label::default()],
            total: NEVER,
        };
        let mut queue = Buckets::new(successors.cheapest_step());
        costs.lower(start, 0);
        queue.push(0, start);
        let (mut settled, mut goals) = (0, Vec::new());
        // It goes on through the states that tie with the first goal, since other cheapest paths may pass them.
        while let Some((cost, here)) = queue.pop(costs.total) {
            if costs.of(here) < cost {
                continue;
            }
            if successors.is_goal(here) {
                costs.total = costs.total.min(cost);
                goals.push(here);
                continue;
            }
            settled += 1;
            meter.check_growth(settled, || costs.bytes() + queue.bytes())?;
            for step in successors.of(here) {
                if costs.lower(step.to, cost + step.cost) {
                    queue.push(cost + step.cost, step.to);
                }
            }
        }
        let has_only_cells = costs.labels.len() == 1;
        if has_only_cells && !successors.rules.shift_steps() {
            meter.holding(2 * costs.bytes())?;
            costs.forget_dead_ends(successors, goals);
        }
        Ok((costs.total != NEVER).then_some(costs))
    }

    /// Keeps just the cells of cheapest paths, by going back from the goals. A search would otherwise try all the rest.
    fn forget_dead_ends(&mut self, successors: &Successors<'_>, mut stack: Vec<State>) {
        let mut kept = vec![!NEVER; self.cells.len()];
        while let Some(State { cell, .. }) = stack.pop() {
            if std::mem::replace(&mut kept[cell as usize], self.cells[cell as usize]) == !NEVER {
                stack.extend(
                    successors
                        .straight_onto(cell)
                        .filter(|&step| self.keeps(step))
                        .map(|step| step.from),
                );
            }
        }
        self.cells = kept;
    }

    /// Notes a way to a state, and says whether it is better than any that was known.
    #[inline(always)]
    fn lower(&mut self, state: State, cost: u64) -> bool {
        if !state.is_bare() {
            return self.lower_label(state, cost);
        }
        let known = &mut self.cells[state.cell as usize];
        let is_better = cost < !*known;
        *known = !cost.min(!*known);
        is_better
    }

    #[inline(never)]
    fn lower_label(&mut self, state: State, cost: u64) -> bool {
        if state.place().is_bare() && self.of(state.place()) < cost {
            return false;
        }
        let latest = self.latest.entry(state.place());
        let mut at = *latest;
        while at != 0 {
            let label = &mut self.labels[at as usize];
            if label.spent == state.spent {
                let known = label.cost;
                label.cost = known.min(cost);
                return cost < known;
            }
            if label.spent < state.spent && label.cost < cost {
                return false;
            }
            at = label.next;
        }
        let next = std::mem::replace(latest, self.labels.len() as u32);
        self.labels.push(Label {
            cost,
            spent: state.spent,
            next,
        });
        true
    }

    #[inline(always)]
    fn of(&self, state: State) -> u64 {
        if state.is_bare() {
            !self.cells[state.cell as usize]
        } else {
            self.of_label(state)
        }
    }

    #[inline(never)]
    fn of_label(&self, state: State) -> u64 {
        let mut at = self.latest.get(state.place());
        while at != 0 {
            let label = self.labels[at as usize];
            if label.spent == state.spent {
                return label.cost;
            }
            at = label.next;
        }
        NEVER
    }

    /// Whether the step is a cheapest way to where it leads, and not too dear to be part of a cheapest path.
    #[inline(always)]
    pub(super) fn keeps(&self, step: Step) -> bool {
        let cost = self.of(step.from).saturating_add(step.cost);
        cost == self.of(step.to) && cost <= self.total
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
            + self.latest.bytes()
            + self.labels.capacity() * size_of::<Label>()
    }
}
