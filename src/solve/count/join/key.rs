//! How the partial paths in a region cross its boundary.

use super::tree::Seam;

/// The widest boundary that a key, and a [`Shape`], can describe.
pub(super) const MAX_WIDTH: u32 = 28;

/// A bracket for each edge that a strand crosses: one bit in the low half opens, one in the high
/// half closes. An edge with both bits has the strand that leads to an end of the path.
///
/// ```text
/// edge     0 1 2 3 4 5
/// strands  ( . ( ) ) *     0~4, 2~3, and 5~end
/// opens    1 0 1 0 0 1
/// closes   0 0 0 1 1 1
/// ```
pub(super) type Key = u64;

pub(super) fn key(opens: u32, closes: u32) -> Key {
    Key::from(opens) | Key::from(closes) << 32
}

fn low_bits(count: u32) -> u32 {
    (1 << count) - 1
}

fn lowest(bits: u32) -> u32 {
    bits & bits.wrapping_neg()
}

/// What a key looks like from across a seam: which of the seam's edges it uses, which of those open
/// a bracket, and which leads to an end. They are packed in that order from the top, so shapes that
/// use the same edges sort together.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(u64);

impl Shape {
    const NO_END: u32 = 63;

    /// The seam's edges that are in use, in the first region's order.
    pub(super) fn used(self) -> u32 {
        (self.0 >> 34) as u32
    }

    fn opens(self) -> u32 {
        (self.0 >> 6) as u32 & low_bits(MAX_WIDTH)
    }

    /// The seam's edge whose strand leads to an end, or a larger number.
    fn end_place(self) -> u32 {
        self.0 as u32 & 63
    }

    pub(super) fn has_end(self) -> bool {
        self.end_place() != Self::NO_END
    }
}

/// Splits one region's keys at a seam.
#[derive(Clone, Copy)]
pub(super) struct Splitter {
    width: u32,
    shared: u32,
    /// The first unshared edge's place in the region's boundary, and in the joined one.
    first: u32,
    offset: u32,
    is_second: bool,
}

/// The part of a key that survives a join.
#[derive(Clone, Copy)]
pub(super) struct Outer {
    /// The brackets of strands that do not reach the seam, placed as in the joined key.
    pub(super) unchanged: Key,
    /// The edges whose strands cross the seam.
    pub(super) through: u32,
}

impl Outer {
    /// The key with a bracket from `brackets`, lowest first, on each edge that led to the seam.
    #[inline]
    pub(super) fn with(self, mut brackets: Key) -> Key {
        let (mut key, mut through) = (self.unchanged, self.through);
        while through != 0 {
            key |= (brackets & self::key(1, 1)) << through.trailing_zeros();
            (brackets, through) = (brackets >> 1, through & (through - 1));
        }
        key
    }
}

impl Splitter {
    pub(super) fn new(seam: Seam, side: usize) -> Self {
        let (width, shared) = (seam.widths[side], seam.shared);
        let offset = if side == 0 { 0 } else { seam.widths[0] - shared };
        Self { width, shared, first: (seam.starts[side] + shared) % width, offset, is_second: side == 1 }
    }

    pub(super) fn outer_edges(self) -> u32 {
        self.width - self.shared
    }

    /// Bits for the boundary's edges, turned so that the seam's come last.
    #[inline]
    fn turned(self, bits: u32) -> u32 {
        (bits >> self.first | bits << (self.width - self.first)) & low_bits(self.width)
    }

    /// Which of the first `edges` of the turned boundary a key uses.
    #[inline]
    pub(super) fn used(self, key: Key, edges: u32) -> u32 {
        self.turned(key as u32 | (key >> 32) as u32) & low_bits(edges)
    }

    /// Divides a key into what the joined key keeps of it, and what the other region sees.
    #[inline]
    pub(super) fn split(self, key: Key) -> (Outer, Shape) {
        let (turned, outer_edges) = (|bits| self.turned(bits), self.outer_edges());
        let outer = low_bits(outer_edges);
        let end = key as u32 & (key >> 32) as u32;
        let (mut waiting, mut unmatched) = (key as u32 ^ end, (key >> 32) as u32 ^ end);
        let (used, end) = (turned(waiting | unmatched | end), turned(end));
        // Turning the boundary flips the pairs that straddle its new start, so each is found again.
        let (mut opens, mut through) = (0, 0);
        while unmatched != 0 {
            let close = lowest(unmatched);
            let open = 1 << ((waiting & (close - 1)) | 1).ilog2();
            (waiting, unmatched) = (waiting ^ open, unmatched ^ close);
            let pair = turned(open | close);
            opens |= lowest(pair);
            through |= if pair > outer { pair & outer } else { 0 };
        }
        let unchanged = outer & !through;
        let kept = Outer {
            unchanged: self::key((opens | end) & unchanged, used & !opens & unchanged) << self.offset,
            through: through << self.offset,
        };
        let seam_used = if self.is_second {
            used.reverse_bits() >> (32 - self.width) & low_bits(self.shared)
        } else {
            used >> outer_edges
        };
        let end_place = if end == 0 { Shape::NO_END } else { (end >> outer_edges).trailing_zeros() };
        (kept, Shape(u64::from(seam_used) << 34 | u64::from(opens >> outer_edges) << 6 | u64::from(end_place)))
    }

    /// Spells a shape out as links that can be followed.
    pub(super) fn wiring(self, shape: Shape) -> Wiring {
        let mut wiring = Wiring { ends: [0; 32], crossings: [0; 32], strand_count: 0, end_edge: Wiring::END };
        let (mut waiting, mut depth) = ([0; 32], 0);
        for own in 0..self.shared {
            let edge = if self.is_second { self.shared - 1 - own } else { own } as u8;
            if shape.used() >> edge & 1 == 0 {
                continue;
            }
            if own == shape.end_place() {
                (wiring.ends[usize::from(edge)], wiring.end_edge) = (Wiring::END, edge);
            } else if shape.opens() >> own & 1 == 1 {
                waiting[depth] = edge;
                depth += 1;
            } else if depth > 0 {
                depth -= 1;
                (wiring.ends[usize::from(edge)], wiring.ends[usize::from(waiting[depth])]) = (waiting[depth], edge);
            } else {
                wiring.crossings[usize::from(wiring.strand_count)] = edge;
                wiring.strand_count += 1;
            }
        }
        // Brackets nest, so the first strand to cross the seam is the last on the outer boundary.
        wiring.crossings[..usize::from(wiring.strand_count)].reverse();
        for strand in 0..wiring.strand_count {
            wiring.ends[usize::from(wiring.crossings[usize::from(strand)])] = Wiring::STRAND + strand;
        }
        wiring
    }
}

/// Where each edge of a seam leads within one region.
#[derive(Clone, Copy)]
pub(super) struct Wiring {
    /// Another edge of the seam, a numbered strand to the outer boundary, or an end.
    ends: [u8; 32],
    /// The edge by which each strand crosses.
    crossings: [u8; 32],
    strand_count: u8,
    /// The edge that leads to an end; `END` if none does.
    end_edge: u8,
}

impl Wiring {
    const STRAND: u8 = 32;
    const END: u8 = 255;

    /// The brackets that each side's strands get when two regions join; `None` if a loop closes.
    #[inline]
    pub(super) fn connect(sides: [&Self; 2], used: u32) -> Option<[Key; 2]> {
        let (mut brackets, mut unvisited) = ([0; 2], used);
        for origin in 0..2 {
            for strand in 0..sides[origin].strand_count {
                let crossing = sides[origin].crossings[usize::from(strand & 31)];
                if unvisited >> crossing & 1 == 0 {
                    continue;
                }
                let (side, edge) = Self::trace(sides, origin, crossing, &mut unvisited);
                if edge == Self::END {
                    brackets[origin] |= key(1, 1) << strand;
                } else {
                    brackets[origin] |= key(1, 0) << strand;
                    brackets[side] |= key(0, 1) << (edge - Self::STRAND);
                }
            }
        }
        (unvisited == 0).then_some(brackets)
    }

    /// Whether the two sides of the root's seam make one path from end to end, and no loop.
    #[inline]
    pub(super) fn make_a_path(sides: [&Self; 2], mut used: u32) -> bool {
        sides.iter().all(|side| side.end_edge != Self::END) && {
            Self::trace(sides, 0, sides[0].end_edge, &mut used);
            used == 0
        }
    }

    /// Follows a strand out of `side` by `edge` until it leaves the seam; returns where, and to what.
    #[inline]
    fn trace(sides: [&Self; 2], mut side: usize, mut edge: u8, unvisited: &mut u32) -> (usize, u8) {
        while edge < Self::STRAND {
            *unvisited ^= 1 << edge;
            side ^= 1;
            edge = sides[side].ends[usize::from(edge)];
        }
        (side, edge)
    }
}
