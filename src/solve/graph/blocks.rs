//! Biconnected blocks, and which of them a path can use.
//!
//! A path that leaves a block through a cut junction can't come back. So a block is live only if
//! an exit lies beyond it, and then every link in it is on some path.

use super::junction::{Junction, NOWHERE, OUT};
use crate::budget::{Meter, Stopped};

/// Junctions that stay connected if any one of them is taken away.
pub(crate) struct Block<'a> {
    /// The junction by which every path enters.
    pub(crate) entry: Junction,
    /// The others. Each junction but the start is a member of exactly one block.
    pub(crate) members: &'a [Junction],
}

#[derive(Default)]
pub(crate) struct Blocks {
    members: Vec<Junction>,
    /// Each block's entry, and its number of members.
    heads: Vec<(Junction, u32)>,
}

impl Blocks {
    pub(super) fn iter(&self) -> impl Iterator<Item = Block<'_>> {
        self.heads
            .iter()
            .scan(self.members.as_slice(), |rest, &(entry, len)| {
                Some(Block {
                    entry,
                    members: rest.split_off(..len as usize)?,
                })
            })
    }
}

/// A junction on the depth-first search's stack.
struct Visit {
    junction: Junction,
    /// The earliest visit that its subtree links back to.
    low: u32,
    links_tried: u8,
    reaches_exit: bool,
}

/// Finds the blocks that are live from `start` by Hopcroft and Tarjan's search, and removes all other links.
pub(crate) fn keep_live(
    links: &mut [[Junction; 4]],
    start: Junction,
    has_lone_exit: bool,
    meter: Meter<'_>,
) -> Result<Blocks, Stopped> {
    let mut blocks = Blocks::default();
    let mut visited_at = vec![0; links.len()];
    let mut clock = 1;
    visited_at[start as usize] = clock;
    let mut unplaced = Vec::new();
    let mut stack = vec![Visit {
        junction: start,
        low: clock,
        links_tried: 0,
        reaches_exit: false,
    }];
    while let Some(visit) = stack.last_mut() {
        if let Some(&next) = links[visit.junction as usize].get(usize::from(visit.links_tried)) {
            visit.links_tried += 1;
            match (next, visited_at[next as usize]) {
                (NOWHERE, _) => {}
                (OUT, _) if !has_lone_exit => visit.reaches_exit = true,
                (_, 0) => {
                    clock += 1;
                    meter.check_at(clock as usize)?;
                    visited_at[next as usize] = clock;
                    unplaced.push(next);
                    stack.push(Visit {
                        junction: next,
                        low: clock,
                        links_tried: 0,
                        reaches_exit: next == OUT,
                    });
                }
                (_, earlier) => visit.low = visit.low.min(earlier),
            }
            continue;
        }
        let (Some(done), Some(parent)) = (stack.pop(), stack.last_mut()) else {
            break;
        };
        parent.low = parent.low.min(done.low);
        parent.reaches_exit |= done.reaches_exit;
        if done.low >= visited_at[parent.junction as usize] {
            let first = unplaced
                .iter()
                .rposition(|&junction| junction == done.junction)
                .expect("pushed on entry");
            let members = unplaced.drain(first..);
            if done.reaches_exit {
                blocks.heads.push((parent.junction, members.len() as u32));
                blocks.members.extend(members);
            }
        }
    }
    let mut live = vec![false; links.len()];
    live[OUT as usize] = !has_lone_exit;
    for &junction in [start].iter().chain(&blocks.members) {
        live[junction as usize] = true;
    }
    for (junction, ends) in links.iter_mut().enumerate() {
        *ends = ends.map(|end| {
            if live[junction] && live[end as usize] {
                end
            } else {
                NOWHERE
            }
        });
    }
    Ok(blocks)
}
