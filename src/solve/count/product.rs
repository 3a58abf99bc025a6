//! A long series of routes, arranged so that its counts are quick to multiply.

use super::route::{RouteId, Routes};

/// Factors of falling size. Multiplying only factors of like size keeps a long chain of small ones
/// from taking quadratic time.
#[derive(Default)]
pub(super) struct Product(Vec<RouteId>);

impl Product {
    pub(super) fn of(factor: RouteId) -> Self {
        Self(vec![factor])
    }

    pub(super) fn times(&mut self, mut factor: RouteId, routes: &mut Routes) {
        while let Some(last) = self
            .0
            .pop_if(|last| routes.bits(*last) <= 2.0 * routes.bits(factor).max(32.0))
        {
            factor = routes.series(factor, last);
        }
        self.0.push(factor);
    }

    /// The whole series as one route; `None` if it has no factors.
    pub(super) fn route(self, routes: &mut Routes) -> Option<RouteId> {
        self.0
            .into_iter()
            .rev()
            .reduce(|product, factor| routes.series(product, factor))
    }
}
