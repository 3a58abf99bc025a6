//! Limits on time and memory, and cancellation.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bytesize::ByteSize;

const MEMORY_IF_UNKNOWN: u64 = 4 << 30;
static MACHINE_MEMORY: LazyLock<u64> = LazyLock::new(available_memory);

/// What solving one maze may use.
///
/// ```
/// use std::time::Duration;
///
/// let mut budget = mazekit::Budget::default();
/// budget.timeout = Duration::from_secs(5);
/// budget.memory = Some(1 << 30);
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    /// Wall time. The default is a minute.
    pub timeout: Duration,
    /// Bytes. The default, `None`, is half of what the machine or container allows.
    pub memory: Option<u64>,
    /// Set this from any thread to stop the work.
    pub cancel: Arc<AtomicBool>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(60),
            memory: None,
            cancel: Arc::default(),
        }
    }
}

impl Budget {
    /// For the calls that take no budget.
    pub(crate) fn unlimited() -> Self {
        Self {
            timeout: Duration::MAX,
            memory: Some(u64::MAX),
            ..Self::default()
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.memory.unwrap_or_else(|| *MACHINE_MEMORY / 2)
    }

    /// Starts the clock.
    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            started: Instant::now(),
            spent_before: Duration::ZERO,
            bytes_held: 0,
            share: Share::OneOf(1),
            progress: &|_| {},
        }
    }
}

pub(crate) fn available_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else {
        return MEMORY_IF_UNKNOWN;
    };
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let this_process = sysinfo::ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(
            this_process,
            false,
            sysinfo::ProcessRefreshKind::nothing().without_tasks(),
        );
        system.process(pid)?.cgroup_limits()
    });
    let groups =
        [own_group, system.cgroup_limits()].map(|group| group.map(|limits| limits.total_memory));
    groups
        .into_iter()
        .chain(process_limits())
        .flatten()
        .fold(system.total_memory(), u64::min)
}

#[cfg(unix)]
fn process_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
}

#[cfg(not(unix))]
fn process_limits() -> [Option<u64>; 2] {
    [None; 2]
}

/// Why work ended without its answer.
///
/// ```
/// use mazekit::{Budget, Maze, Stopped};
///
/// let room = format!("S{}E", vec![".".repeat(60); 60].join("\n")[1..3658].to_owned());
/// let refusal = room.parse::<Maze>()?.count_paths(&Budget::default());
/// assert!(matches!(refusal, Err(Stopped::OutOfReach { .. })));
/// # Ok::<(), mazekit::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The time ran out.
    #[error("out of time after {}", humantime::format_duration(*limit))]
    Timeout {
        /// The time allowed.
        limit: Duration,
    },
    /// The next step needs more memory than is allowed.
    #[error("out of memory: needs at least {}, and the limit is {}", ByteSize(*needed), ByteSize(*limit))]
    Memory {
        /// Bytes needed so far.
        needed: u64,
        /// Bytes allowed.
        limit: u64,
    },
    /// The count was not tried, because it is predicted to need far more than the budget.
    #[error("counting is out of reach: it would take {} on one core, and {}", rough_time(*seconds), rough_size(*bytes))]
    #[non_exhaustive]
    OutOfReach {
        /// The predicted time.
        seconds: f64,
        /// The predicted memory.
        bytes: f64,
    },
    /// The cheapest route was not sought, because the orders in which to collect the cells are too many.
    #[error(
        "collecting {cells} cells by the best route is out of reach: it would take {}, and {}",
        rough_time(*seconds), rough_size(*bytes)
    )]
    #[non_exhaustive]
    TooManyToCollect {
        /// How many there are.
        cells: usize,
        /// The predicted time.
        seconds: f64,
        /// The predicted memory.
        bytes: f64,
    },
    /// The question has no answer here under one of the maze's rules.
    #[error("{question} can't be combined with the rule `{rule}`")]
    #[non_exhaustive]
    Unsupported {
        /// What was asked, such as `usage`.
        question: &'static str,
        /// The key of the rule's setting.
        rule: &'static str,
    },
    /// [`Budget::cancel`] was set.
    #[error("interrupted")]
    Cancelled,
}

fn rough_time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] = [
        (3.15e7, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    match UNITS
        .into_iter()
        .find(|(length, _)| seconds >= 2.0 * length)
    {
        _ if seconds > 3.15e10 => "over a thousand years".to_owned(),
        Some((length, unit)) => format!("about {:.0} {unit}", seconds / length),
        None => format!("about {seconds:.1} s"),
    }
}

fn rough_size(bytes: f64) -> String {
    if bytes > 1e18 {
        "over an exabyte of memory".to_owned()
    } else {
        format!("about {} of memory", ByteSize(bytes as u64))
    }
}

#[derive(Clone, Copy)]
enum Share {
    OneOf(u64),
    Machine,
}

/// A budget in use.
#[derive(Clone, Copy)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    started: Instant,
    spent_before: Duration,
    bytes_held: u64,
    share: Share,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Meter<'a> {
    /// The same meter, with its clock started again at `spent`.
    pub(crate) fn resumed_after(self, spent: Duration) -> Self {
        Self {
            started: Instant::now(),
            spent_before: spent,
            ..self
        }
    }

    /// The same meter, with one of `sharers` equal parts of the memory.
    pub(crate) fn shared_by(self, sharers: usize) -> Self {
        Self {
            share: Share::OneOf(sharers as u64),
            ..self
        }
    }

    /// The same meter, with most of the machine's memory whatever the budget says.
    pub(crate) fn with_all_memory(self) -> Self {
        Self {
            share: Share::Machine,
            ..self
        }
    }

    /// Runs `work` with a fresh meter, whose budget is raised to `timeout` and `memory`.
    pub(crate) fn with_at_least<T>(
        self,
        timeout: Duration,
        memory: u64,
        work: impl FnOnce(Meter<'_>) -> T,
    ) -> T {
        let budget = Budget {
            timeout: self.budget.timeout.max(timeout),
            memory: Some(
                self.budget
                    .memory_bytes()
                    .max(memory.min(*MACHINE_MEMORY / 2)),
            ),
            cancel: Arc::clone(&self.budget.cancel),
        };
        work(budget.meter())
    }

    /// The same meter, telling `progress` what fraction of a long job is done.
    pub(crate) fn reporting_to(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The same meter with `bytes` more in use, if they fit.
    pub(crate) fn holding(self, bytes: usize) -> Result<Self, Stopped> {
        let needed = self.bytes_held.saturating_add(bytes as u64);
        // Asking the system for its limit would cost a small maze more than solving it.
        let surely_fits = self.budget.memory.is_none() && needed < 1 << 20;
        if surely_fits || needed <= self.memory_bytes() {
            Ok(Self {
                bytes_held: needed,
                ..self
            })
        } else {
            Err(Stopped::Memory {
                needed,
                limit: self.memory_bytes(),
            })
        }
    }

    fn memory_bytes(&self) -> u64 {
        match self.share {
            Share::OneOf(sharers) => self.budget.memory_bytes() / sharers,
            Share::Machine => *MACHINE_MEMORY / 8 * 7,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.budget.is_cancelled() {
            Err(Stopped::Cancelled)
        } else if self.elapsed() >= self.budget.timeout {
            Err(Stopped::Timeout {
                limit: self.budget.timeout,
            })
        } else {
            Ok(())
        }
    }

    /// Checks only now and then, for a loop whose iterations take nanoseconds.
    #[inline]
    pub(crate) fn check_at(&self, iteration: usize) -> Result<(), Stopped> {
        if (iteration + 1).is_multiple_of(1 << 14) {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Like [`Self::check_at`], for a loop that also fills vectors. They have `bytes`, and may be about to double.
    #[inline]
    pub(crate) fn check_growth(
        &self,
        iteration: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Stopped> {
        if (iteration + 1).is_multiple_of(1 << 14) {
            self.holding(bytes() / 2 * 3)?.check()
        } else {
            Ok(())
        }
    }

    pub(crate) fn bytes_left(&self) -> u64 {
        self.memory_bytes().saturating_sub(self.bytes_held)
    }

    pub(crate) fn report(&self, fraction_done: f64) {
        (self.progress)(fraction_done);
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.spent_before + self.started.elapsed()
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.budget.timeout
    }

    pub(crate) fn seconds_left(&self) -> f64 {
        self.budget
            .timeout
            .saturating_sub(self.elapsed())
            .as_secs_f64()
    }
}
