//! The kernel's own limits on a job.
//!
//! The supervisor enforces a job's limits and can say which was met. These, well above them, bound
//! what can happen between two of its looks, or after it was killed.

use rustix::process::{Resource, Rlimit, getrlimit};

use super::usage;
use crate::course::program::sandbox::job::{Inherited, Limits};

/// Room for a search that recurses once for each cell of a large maze.
const STACK_BYTES: u64 = 64 << 20;

/// Each with its flag for `ulimit`.
fn wanted(limits: &Limits) -> [(Resource, char, u64); 8] {
    // Runtimes reserve far more than they touch, and each thread's stack counts in full.
    let data = limits
        .memory_bytes
        .saturating_mul(2)
        .saturating_add(limits.processes.saturating_mul(STACK_BYTES));
    // This one counts all of the user's threads, not the job's.
    let threads = usage::threads_on_machine()
        .saturating_add(limits.processes)
        .saturating_add(1024);
    [
        (Resource::Core, 'c', 0),
        (Resource::Cpu, 't', limits.cpu.as_secs().saturating_add(10)),
        (Resource::Data, 'd', data),
        (Resource::As, 'v', u64::MAX),
        (Resource::Stack, 's', STACK_BYTES),
        (Resource::Fsize, 'f', limits.disk_bytes),
        (Resource::Nofile, 'n', 256),
        (Resource::Nproc, 'u', threads),
    ]
}

/// The hard limit that this process was started with.
fn ceiling(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

pub(super) fn effective(limits: &Limits) -> [(Resource, Rlimit); 8] {
    wanted(limits).map(|(resource, _, wanted)| {
        let ceiling = ceiling(resource);
        let limit = wanted.min(ceiling);
        // Recursive solvers ask for a larger stack, which counts as memory like any other.
        let maximum = if resource == Resource::Stack {
            ceiling
        } else {
            limit
        };
        (
            resource,
            Rlimit {
                current: Some(limit),
                maximum: Some(maximum),
            },
        )
    })
}

pub(crate) fn inherited(limits: &Limits) -> Inherited {
    let all = wanted(limits)
        .into_iter()
        .map(|(resource, flag, wanted)| (flag, ceiling(resource), wanted));
    let lowered = all
        .filter(|(_, ceiling, wanted)| ceiling < wanted)
        .map(|(flag, ceiling, _)| (flag, ceiling));
    Inherited {
        lowered: lowered.collect(),
        max_stack_bytes: ceiling(Resource::Stack),
    }
}
