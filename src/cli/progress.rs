//! The progress bar, which appears only on a terminal.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::batch::Progress;
use crate::diagnostic::printable;

/// Positions for each item, so that the bar also moves within one.
const STEPS_PER_ITEM: f64 = 1000.0;

/// Clears itself when dropped.
pub(super) struct Bar {
    bar: Option<ProgressBar>,
}

impl Bar {
    pub(super) fn new() -> Self {
        let bar = std::io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{spinner} {bar:30} {elapsed} {wide_msg}")
                .expect("the template is valid");
            let bar = ProgressBar::new(1)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        Self { bar }
    }

    pub(super) fn show(
        &self,
        Progress {
            done,
            total,
            current,
        }: Progress<'_>,
    ) {
        let Some(bar) = &self.bar else { return };
        let fraction = current.map_or(0.0, |(_, fraction)| fraction.clamp(0.0, 1.0));
        let current =
            current.map(|(name, _)| format!("  {} {:.0}%", printable(name), 100.0 * fraction));
        bar.update(|state| {
            state.set_len((total as f64 * STEPS_PER_ITEM) as u64);
            state.set_pos(((done as f64 + fraction) * STEPS_PER_ITEM) as u64);
        });
        bar.set_message(format!("{done}/{total}{}", current.unwrap_or_default()));
    }
}
