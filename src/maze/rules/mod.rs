//! Rules: what a path may do besides stepping to an open neighbour, and what that costs.
//!
//! [`Moves`](super::Moves) say which steps there are. Each [`Rule`](rule::Rule) then sees every step, and may forbid
//! it, change its cost or where it lands, or note something in the [`State`]. A [`RuleSet`] is all of one maze's rules.

mod breaks;
mod collect;
mod costs;
mod one_way;
mod rule;
mod set;
mod state;
mod steps;

pub(crate) use breaks::Breaks;
pub(crate) use collect::Collect;
pub(crate) use costs::Costs;
pub(crate) use one_way::{ARROWS, OneWay};
pub(crate) use rule::Mark;
pub(crate) use set::RuleSet;
pub(crate) use state::{State, Step};
pub use steps::Steps;
