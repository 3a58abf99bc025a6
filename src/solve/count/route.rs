//! Sets of partial paths, each built from earlier ones.

use std::ops::Index;

use crate::maze::Direction;
use crate::solve::graph::Junction;

/// A route's place among the [`Routes`].
pub(super) type RouteId = u32;

/// Some ways through a part of the maze. Each route is a part of at most one other.
#[derive(Clone, Copy)]
pub(super) enum Route {
    /// The one way that takes no step.
    Stay,
    /// The corridor that leaves a junction in a direction.
    Corridor(Junction, Direction),
    /// A way of the one and a way of the other.
    Series([RouteId; 2]),
    /// A way of either.
    Parallel([RouteId; 2]),
    /// The ways through the piece with this number.
    Piece(u32),
}

#[derive(Default)]
pub(super) struct Routes {
    routes: Vec<Route>,
    /// Roughly the log2 of each one's number of ways.
    bits: Vec<f32>,
}

impl Routes {
    pub(super) fn add(&mut self, route: Route, bits: f32) -> RouteId {
        self.routes.push(route);
        self.bits.push(bits);
        self.routes.len() as RouteId - 1
    }

    pub(super) fn series(&mut self, a: RouteId, b: RouteId) -> RouteId {
        self.add(Route::Series([a, b]), self.bits(a) + self.bits(b))
    }

    pub(super) fn parallel(&mut self, a: RouteId, b: RouteId) -> RouteId {
        let (larger, gap) = (
            self.bits(a).max(self.bits(b)),
            (self.bits(a) - self.bits(b)).abs(),
        );
        self.add(
            Route::Parallel([a, b]),
            larger + (1.0 + (-gap).exp2()).log2(),
        )
    }

    pub(super) fn bits(&self, id: RouteId) -> f32 {
        self.bits[id as usize]
    }

    /// Each comes after its parts.
    pub(super) fn all(&self) -> &[Route] {
        &self.routes
    }
}

/// A value for each route that has been evaluated and is still needed.
pub(super) struct Values<V>(pub(super) Vec<Option<V>>);

impl<V> Index<RouteId> for Values<V> {
    type Output = V;

    fn index(&self, id: RouteId) -> &V {
        self.0[id as usize]
            .as_ref()
            .expect("a route is evaluated before it is used")
    }
}
