//! Layouts: a description of how a maze is written, from which it can be both read and written.

mod description;
mod template;
mod write;

pub use description::Layout;
pub(in crate::read) use description::{Description, LayoutKey};
pub(in crate::read) use template::{Field, Piece, Template};
