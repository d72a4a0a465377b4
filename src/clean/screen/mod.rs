//! A quick, trained guess at whether text is misread, so that sound text never meets the character model.

mod features;

pub use features::{HEARD, runs};

const _: () = assert!(features::BIT == crate::detect::price::BIT);
static WEIGHTS: &[u8; features::WEIGHTS] = include_bytes!("weights.bin");

/// The start of each run of characters past ASCII, and the odds that it is misread, as a cost. A run's score depends on
/// its own line alone.
#[inline]
pub fn scores(text: &str) -> impl Iterator<Item = (usize, i32)> {
    runs(text.as_bytes()).map(|run| {
        let (start, mut score) = (run.start, 0);
        features::visit(text, run, |row| score += i32::from(WEIGHTS[row].cast_signed()));
        (start, score)
    })
}
