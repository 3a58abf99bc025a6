//! Which steps a search is to take: all, or those of cheapest paths.

use super::dijkstra::CostsFromStart;
use super::tour::CostsToFinish;
use crate::budget::{Meter, Stopped};
use crate::maze::{Step, Successors};

/// The paths that a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    All,
    Cheapest,
}

/// A path is one of those wanted exactly if its guide keeps each of its steps.
pub(super) enum Guide {
    All,
    FromStart(CostsFromStart),
    ToFinish(CostsToFinish),
}

impl Guide {
    /// `None` if it finds that there is no path.
    pub(super) fn new(
        successors: &Successors<'_>,
        among: Among,
        meter: Meter<'_>,
    ) -> Result<Option<Self>, Stopped> {
        Ok(match (among, &successors.rules.collect) {
            (Among::All, _) => Some(Self::All),
            (Among::Cheapest, None) => CostsFromStart::new(successors, meter)?.map(Self::FromStart),
            (Among::Cheapest, Some(collect)) => {
                CostsToFinish::new(successors, &collect.cells, meter)?.map(Self::ToFinish)
            }
        })
    }

    #[inline(always)]
    pub(super) fn keeps(&self, step: Step) -> bool {
        match self {
            Self::All => true,
            Self::FromStart(costs) => costs.keeps(step),
            Self::ToFinish(costs) => costs.keeps(step),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::All => 0,
            Self::FromStart(costs) => costs.bytes(),
            Self::ToFinish(costs) => costs.bytes(),
        }
    }
}
