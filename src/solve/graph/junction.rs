//! The numbers that junctions go by.

/// A junction's number.
pub(crate) type Junction = u32;
/// Where a link leads if there is none.
pub(crate) const NOWHERE: Junction = 0;
/// Where a link leads if its corridor ends at an exit. A lone exit is a junction like any other.
/// Several have no links of their own, since as one junction they would make the graph non-planar.
pub(crate) const OUT: Junction = 1;
/// The start, which is a junction even in the middle of a corridor.
pub(crate) const START: Junction = 2;
