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

/// A key's opening brackets, its closing ones, and its edge that leads to an end.
#[inline]
pub(super) fn brackets(key: Key) -> (u32, u32, u32) {
    let end = key as u32 & (key >> 32) as u32;
    (key as u32 ^ end, (key >> 32) as u32 ^ end, end)
}

/// Those of `sought` on `edges` that no earlier one of `partners` matches. It has no branches to mispredict.
#[inline]
fn unmatched(sought: u32, partners: u32, edges: impl Iterator<Item = u32>) -> u32 {
    let (mut found, mut depth) = (0, 0);
    for edge in edges {
        depth += (partners >> edge & 1) as i32 - (sought >> edge & 1) as i32;
        found |= u32::from(depth < 0) << edge;
        depth = depth.max(0);
    }
    found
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

    /// Shapes of one class have as many strands to the outer edges, and their end on the same side, so
    /// they go with the same words.
    pub(super) fn class(self) -> u32 {
        let end_in_seam = u32::from(self.end_place() < MAX_WIDTH);
        let strands = self.used().count_ones() - end_in_seam - 2 * self.opens().count_ones();
        3 * strands + u32::from(self.has_end()) + end_in_seam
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
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Word {
    /// The brackets of strands that do not reach the seam, placed as in the joined key.
    unchanged: Key,
    /// The edges whose strands cross the seam.
    through: u32,
}

impl Word {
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
    fn new(seam: Seam, side: usize) -> Self {
        let (width, shared) = (seam.widths[side], seam.shared);
        let offset = if side == 0 {
            0
        } else {
            seam.widths[0] - shared
        };
        Self {
            width,
            shared,
            first: (seam.starts[side] + shared) % width,
            offset,
            is_second: side == 1,
        }
    }

    pub(super) fn outer_edges(self) -> u32 {
        self.width - self.shared
    }

    /// Bits for the boundary's edges, turned so that the seam's come last.
    #[inline]
    fn turned(self, bits: u32) -> u32 {
        (bits >> self.first | bits << (self.width - self.first)) & low_bits(self.width)
    }

    /// Which outer edges a key uses.
    #[inline]
    pub(super) fn outer_used(self, key: Key) -> u32 {
        self.turned(key as u32 | (key >> 32) as u32) & low_bits(self.outer_edges())
    }

    /// Which of the seam's edges a key uses, in the first region's order.
    #[inline]
    pub(super) fn seam_used(self, key: Key) -> u32 {
        self.in_first_order(self.turned(key as u32 | (key >> 32) as u32) >> self.outer_edges())
    }

    #[inline]
    fn in_first_order(self, seam_bits: u32) -> u32 {
        if self.is_second {
            seam_bits.reverse_bits() >> (32 - self.shared)
        } else {
            seam_bits
        }
    }

    /// The key for the boundary turned so that the seam comes last. The methods below take such keys.
    #[inline]
    pub(super) fn turn(self, key: Key) -> Key {
        // The brackets of a strand that straddles the new start change places.
        let (opens, closes, end) = brackets(key);
        let flipped = unmatched(opens, closes, (0..self.first).rev())
            | unmatched(closes, opens, self.first..self.width);
        self::key(
            self.turned(opens ^ flipped | end),
            self.turned(closes ^ flipped | end),
        )
    }

    /// A key that has the same shape, and is the same for all that do.
    #[inline]
    pub(super) fn shape_key(self, turned: Key) -> Key {
        let outer = low_bits(self.outer_edges());
        let has_outer_end = brackets(turned).2 & outer != 0;
        (turned & !key(outer, outer)) | (key(1, 1) * Key::from(has_outer_end))
    }

    /// A key that has the same word and class, and is the same for all that do.
    #[inline]
    pub(super) fn word_key(self, turned: Key) -> Key {
        let outer = low_bits(self.outer_edges());
        let has_end_in_seam = brackets(turned).2 > outer;
        (turned & key(outer, outer)) | (Key::from(has_end_in_seam) << 63)
    }

    /// What the joined key keeps.
    #[inline]
    pub(super) fn word(self, turned: Key) -> Word {
        let (opens, closes, _) = brackets(turned);
        let through = unmatched(opens, closes, (0..self.outer_edges()).rev());
        let unchanged = low_bits(self.outer_edges()) & !through;
        Word {
            unchanged: (turned & key(unchanged, unchanged)) << self.offset,
            through: through << self.offset,
        }
    }

    /// Brackets moved to where this side's edges begin in the joined key.
    #[inline]
    pub(super) fn in_joined_key(self, brackets: Key) -> Key {
        brackets << self.offset
    }

    /// What the other region sees.
    #[inline]
    pub(super) fn shape(self, turned: Key) -> Shape {
        let ((opens, closes, end), outer_edges) = (brackets(turned), self.outer_edges());
        let used = self.in_first_order((opens | closes | end) >> outer_edges);
        let end_place = if end == 0 {
            Shape::NO_END
        } else {
            (end >> outer_edges).trailing_zeros()
        };
        Shape(u64::from(used) << 34 | u64::from(opens >> outer_edges) << 6 | u64::from(end_place))
    }

    /// Spells a shape out as links that can be followed.
    pub(super) fn wiring(self, shape: Shape) -> Wiring {
        let mut wiring = Wiring {
            ends: [0; 32],
            crossings: [0; 32],
            strand_count: 0,
            end_edge: Wiring::END,
        };
        let (mut waiting, mut depth) = ([0; 32], 0);
        for own in 0..self.shared {
            let edge = if self.is_second {
                self.shared - 1 - own
            } else {
                own
            } as u8;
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
                (
                    wiring.ends[usize::from(edge)],
                    wiring.ends[usize::from(waiting[depth])],
                ) = (waiting[depth], edge);
            } else {
                wiring.crossings[usize::from(wiring.strand_count)] = edge;
                wiring.strand_count += 1;
            }
        }
        // Brackets nest, so the first strand to cross the seam is the last on the outer boundary.
        wiring.crossings[..usize::from(wiring.strand_count)].reverse();
        for strand in 0..wiring.strand_count {
            wiring.ends[usize::from(wiring.crossings[usize::from(strand)])] =
                Wiring::STRAND + strand;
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
    fn connect(sides: [&Self; 2], used: u32) -> Option<[Key; 2]> {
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
    fn make_a_path(sides: [&Self; 2], mut used: u32) -> bool {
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

/// The two sides of a join. The *wide* one has the longer boundary, and the other is *narrow*.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub(super) wide: Splitter,
    pub(super) narrow: Splitter,
}

impl Sides {
    pub(super) fn new(seam: Seam) -> Self {
        let wide = usize::from(seam.widths[1] > seam.widths[0]);
        Self {
            wide: Splitter::new(seam, wide),
            narrow: Splitter::new(seam, 1 - wide),
        }
    }

    /// Turns the first and the second of something into the wide and the narrow one, or back.
    #[inline]
    pub(super) fn arrange<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self.wide.is_second { [b, a] } else { [a, b] }
    }

    /// The brackets that the strands of a wide and a narrow shape get when they meet; `None` if
    /// together they are no part of a path.
    #[inline]
    pub(super) fn meet(self, shapes: [Shape; 2], wirings: [&Wiring; 2]) -> Option<[Key; 2]> {
        let (wirings, used) = (self.arrange(wirings), shapes[0].used());
        if self.wide.outer_edges() == 0 {
            Wiring::make_a_path(wirings, used).then_some([0; 2])
        } else if shapes[0].has_end() && shapes[1].has_end() {
            // The entry meets an exit only at the root, so these are two exits.
            None
        } else {
            Wiring::connect(wirings, used).map(|brackets| self.arrange(brackets))
        }
    }
}
