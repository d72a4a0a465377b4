//! A progress bar on standard error, drawn once the terminal has been quiet for a while.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(500);

struct Meter {
    total: Option<u64>,
    done: u64,
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

thread_local! {
    // Global, like the terminal: whatever prints must be able to take the bar away.
    static METER: RefCell<Option<Meter>> = const { RefCell::new(None) };
}

/// Starts to measure work of `total` bytes, if that is known.
pub fn start(total: impl FnOnce() -> Option<u64>) {
    if io::stderr().is_terminal() {
        METER.set(Some(Meter { total: total(), done: 0, quiet_since: Instant::now(), bar: None }));
    }
}

/// Adds to the work.
pub fn extend(bytes: u64) {
    METER.with_borrow_mut(|meter| {
        let Some(Meter { total: Some(total), bar, .. }) = meter else { return };
        *total += bytes;
        bar.iter().for_each(|bar| bar.set_length(*total));
    });
}

pub fn advance(bytes: u64) {
    METER.with_borrow_mut(|meter| {
        let Some(meter) = meter else { return };
        meter.done += bytes;
        if meter.quiet_since.elapsed() >= PATIENCE {
            meter.bar.get_or_insert_with(|| new_bar(meter.total, meter.done)).set_position(meter.done);
        }
    });
}

/// Frees the terminal for other text.
pub fn hide() {
    METER.with_borrow_mut(|meter| {
        let Some(meter) = meter else { return };
        meter.quiet_since = Instant::now();
        if let Some(bar) = meter.bar.take() {
            bar.finish_and_clear();
        }
    });
}

fn new_bar(total: Option<u64>, done: u64) -> ProgressBar {
    let template = match total {
        Some(_) => "{wide_bar} {percent:>3}% {bytes:>10} of {total_bytes}, {eta:>3} left",
        None => "{spinner} {bytes} read",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr()).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}
