//! The ways through a single vertex.

use super::key::{Key, key};
use crate::solve::count::piece::{ENTRY, Piece};
use crate::solve::count::route::RouteId;

/// The rows of a vertex's table, each with the routes that it takes. A path misses a vertex, passes
/// through it by two edges, or has an end there and uses one.
pub(super) fn rows(piece: &Piece, vertex: usize) -> Vec<(Key, [Option<RouteId>; 2])> {
    let own = &piece.vertices[vertex];
    // Each edge's route belongs to its later end.
    let route = |port: usize| {
        let edge = &piece.edges[own.edges()[port] as usize];
        (edge.other(vertex) < vertex).then_some(edge.route)
    };
    let mut rows = Vec::with_capacity(11);
    let is_sure_end = vertex == ENTRY || piece.only_exit == Some(vertex);
    rows.extend((!is_sure_end).then_some((0, [None; 2])));
    for port in 0..own.edges().len() {
        let pairs = (0..port).filter(|_| !is_sure_end);
        rows.extend(
            pairs.map(|earlier| (key(1 << earlier, 1 << port), [route(earlier), route(port)])),
        );
        if is_sure_end || own.exit.is_some() {
            rows.push((key(1 << port, 1 << port), [own.exit, route(port)]));
        }
    }
    rows
}
