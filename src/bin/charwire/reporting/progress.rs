//! A progress bar on standard error, drawn once the terminal has been quiet for a while.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(500);

/// What the bar counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    Files,
}

struct Meter {
    unit: Unit,
    total: Option<u64>,
    done: u64,
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

thread_local! {
    // Whatever prints must be able to take the bar away. Only the main thread prints, and the others have no meter.
    static METER: RefCell<Option<Meter>> = const { RefCell::new(None) };
}

/// Starts to measure work, whose `total` may be known.
pub fn start(unit: Unit, total: impl FnOnce() -> Option<u64>) {
    if io::stderr().is_terminal() {
        METER.set(Some(Meter { unit, total: total(), done: 0, quiet_since: Instant::now(), bar: None }));
    }
}

/// Adds bytes to the work.
pub fn extend(bytes: u64) {
    METER.with_borrow_mut(|meter| {
        let Some(Meter { unit: Unit::Bytes, total: Some(total), bar, .. }) = meter else { return };
        *total += bytes;
        bar.iter().for_each(|bar| bar.set_length(*total));
    });
}

pub fn advance(unit: Unit, amount: u64) {
    METER.with_borrow_mut(|meter| {
        let Some(meter) = meter.as_mut().filter(|meter| meter.unit == unit) else { return };
        meter.done += amount;
        if meter.quiet_since.elapsed() >= PATIENCE {
            meter.bar.get_or_insert_with(|| new_bar(unit, meter.total, meter.done)).set_position(meter.done);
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

fn new_bar(unit: Unit, total: Option<u64>, done: u64) -> ProgressBar {
    let template = match total {
        Some(_) if unit == Unit::Files => "{wide_bar} {percent:>3}% {pos} of {len} files, {eta:>3} left",
        Some(_) => "{wide_bar} {percent:>3}% {bytes:>10} of {total_bytes}, {eta:>3} left",
        None => "{spinner} {bytes} read",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr()).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}
