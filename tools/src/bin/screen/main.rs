//! Trains the cleaner's screen: `cargo run --release -p charwire-tools --bin screen -- CORPUS CLDR src/clean/screen/weights.bin`.
//!
//! It is logistic regression on sound and misread pieces of the detector's training text and of CLDR's names, in two stages.
//! The same data gives the same bytes.

#[path = "../../../../src/clean/screen/features.rs"]
mod features;
#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../../../../src/clean/hash.rs"]
mod hash;
mod samples;

use samples::Samples;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PIECES: usize = 8_000_000;
const RATE: f32 = 0.2;
const COST_OF_NAT: f32 = std::f32::consts::LOG2_E * features::BIT as f32;

struct Model {
    /// In nats, each with the sum of the squares of its gradients, as AdaGrad needs.
    weights: Vec<(f32, f32)>,
    rows: Vec<usize>,
}

impl Model {
    /// Learns from the runs of `text` for which `label` tells whether they are damaged.
    fn learn(&mut self, text: &str, label: impl Fn(&str) -> Option<bool>) {
        let is_start = |&at: &usize| !text.as_bytes()[at].is_ascii() && (at == 0 || text.as_bytes()[at - 1].is_ascii());
        for start in (0..text.len()).filter(is_start) {
            let run = text[start..].split(|char: char| char.is_ascii()).next().unwrap_or_default();
            let Some(is_damaged) = label(run) else { continue };
            self.rows.clear();
            self.rows.extend(features::first(text.as_bytes(), start));
            let first = self.step(0., is_damaged);
            // The second stage learns what the first gets wrong, and has no room to spare for the runs that it never sees.
            if !features::is_clear(text.as_bytes(), start, (first * COST_OF_NAT) as i32 + features::BIT) {
                self.rows.clear();
                features::further(text, start, 0, |row| {
                    self.rows.push(row);
                    0
                });
                self.step(first, is_damaged);
            }
        }
    }

    /// Moves the weights of `rows` towards the label. Returns the score that they gave on top of `base`.
    fn step(&mut self, base: f32, is_damaged: bool) -> f32 {
        let sum = base + self.rows.iter().map(|&row| self.weights[row].0).sum::<f32>();
        let error = f32::from(u8::from(is_damaged)) - 1. / (1. + libm::expf(-sum));
        for &row in &self.rows {
            let (weight, squares) = &mut self.weights[row];
            *squares += error * error;
            *weight += RATE * error / squares.sqrt();
        }
        sum
    }
}

fn train(corpus: &Path, cldr: &Path) -> Result<Vec<u8>> {
    let mut model = Model { weights: vec![(0., 4.); features::WEIGHTS], rows: Vec::new() };
    let mut samples = Samples::read(corpus, cldr)?;
    for _ in 0..PIECES {
        let sound = samples.sound();
        model.learn(&sound, |_| Some(false));
        if let Some(damaged) = samples.misread(&sound) {
            model.learn(&damaged, |run| (!sound.contains(run)).then_some(true));
        }
    }
    let cost = |nats: f32| (nats * COST_OF_NAT).round() as i8;
    Ok(model.weights.iter().map(|&(weight, _)| cost(weight).cast_unsigned()).collect())
}

fn main() -> Result<()> {
    let [_, corpus, cldr, out] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err("usage: screen CORPUS CLDR OUT".into());
    };
    Ok(fs::write(out, train(corpus, cldr)?)?)
}

#[test]
#[ignore = "needs the training text in CHARWIRE_CORPUS/train, and CLDR 41 in CHARWIRE_CLDR"]
fn the_committed_weights_are_what_training_gives() {
    let folder = |name| PathBuf::from(env::var_os(name).expect("set CHARWIRE_CORPUS and CHARWIRE_CLDR"));
    let weights = train(&folder("CHARWIRE_CORPUS").join("train"), &folder("CHARWIRE_CLDR")).unwrap();
    assert!(weights == include_bytes!("../../../../src/clean/screen/weights.bin"));
}
