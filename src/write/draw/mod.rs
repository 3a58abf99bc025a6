//! A maze as text or as a picture. Nothing here knows what a route or a mark stands for.

mod plan;
mod svg;
mod terminal;

pub(crate) use plan::{Plan, source};
pub(crate) use svg::{Overlay, svg};
pub(crate) use terminal::{Screen, picture};
