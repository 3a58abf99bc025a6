//! The queue of Dijkstra's search, for steps whose costs are mostly of a similar size.
//!
//! Items whose costs differ by less than the cheapest step can't improve on each other, so they may share a bucket and
//! come out in any order. If a step is cheaper than was expected, an item is merely queued again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = u64::BITS as usize;

pub(super) struct Buckets<T> {
    /// A cost's bucket is the cost without so many low bits.
    shift: u32,
    current: u64,
    /// The current bucket and those after it, each at its number's remainder.
    ring: [Vec<(u64, T)>; RING],
    /// A bit for each place in the ring that may hold something.
    occupied: u64,
    beyond: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Ord> Buckets<T> {
    pub(super) fn new(cheapest_step: u64) -> Self {
        let ring = std::array::from_fn(|_| Vec::new());
        Self {
            shift: cheapest_step.max(1).ilog2(),
            current: 0,
            ring,
            occupied: 0,
            beyond: BinaryHeap::new(),
        }
    }

    /// The cost must not be less than that of the item that was taken last.
    #[inline(always)]
    pub(super) fn push(&mut self, cost: u64, item: T) {
        let bucket = cost >> self.shift;
        if bucket - self.current < RING as u64 {
            self.ring[bucket as usize % RING].push((cost, item));
            self.occupied |= 1 << (bucket as usize % RING);
        } else {
            self.beyond.push(Reverse((cost, item)));
        }
    }

    /// An item of the lowest bucket, unless all that are left cost more than `most`.
    #[inline(always)]
    pub(super) fn pop(&mut self, most: u64) -> Option<(u64, T)> {
        self.ring[self.current as usize % RING]
            .pop()
            .or_else(|| self.pop_from_next(most))
    }

    fn pop_from_next(&mut self, most: u64) -> Option<(u64, T)> {
        let place = self.current as usize % RING;
        self.occupied &= !(1 << place);
        let ahead = self.occupied.rotate_right(place as u32);
        let near = (ahead != 0).then(|| self.current + u64::from(ahead.trailing_zeros()));
        let far = self.beyond.peek().map(|far| far.0.0 >> self.shift);
        self.current = near
            .into_iter()
            .chain(far)
            .min()
            .filter(|&next| next <= most >> self.shift)?;
        while self
            .beyond
            .peek()
            .is_some_and(|far| far.0.0 >> self.shift == self.current)
        {
            self.ring[self.current as usize % RING].extend(self.beyond.pop().map(|far| far.0));
        }
        self.ring[self.current as usize % RING].pop()
    }

    pub(super) fn bytes(&self) -> usize {
        (self.ring.iter().map(Vec::capacity).sum::<usize>() + self.beyond.capacity())
            * size_of::<(u64, T)>()
    }
}
