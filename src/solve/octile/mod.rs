//! Cheapest paths under octile moves, for many pairs of cells on one map.
//!
//! Open ground has a vast number of equally cheap paths. Jump point search (Harabor and Grastien) follows only those
//! that go diagonally as early as they can, and these turn only at the corners of walls. With the distance to the next
//! such point worked out beforehand (`jumps`), A* goes from corner to corner (`router`). Where walls make the straight
//! line a poor guess of what is left, distances to a few far cells make a better one (`landmarks`).

mod jumps;
mod landmarks;
mod regions;
mod router;

pub use router::Router;
