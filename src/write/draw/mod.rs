//! A maze as text or as a picture. Nothing here knows what a route or a mark stands for.

mod squares;
mod svg;
mod terminal;

pub(crate) use squares::{Squares, source};
pub(crate) use svg::{Overlay, svg};
pub(crate) use terminal::{Screen, picture};
