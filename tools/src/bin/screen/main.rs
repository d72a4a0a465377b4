//! Trains the cleaner's screen: `cargo run --release -p charwire-tools --bin screen -- CORPUS src/clean/screen/weights.bin`.
//!
//! It is logistic regression on sound and misread pieces of the detector's training text. The same data gives the same bytes.

#[path = "../../../../src/clean/screen/features.rs"]
mod features;
mod samples;

use samples::Samples;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PIECES: usize = 6_000_000;
const RATE: f32 = 0.5;

struct Model {
    /// In nats, each with the sum of the squares of its gradients, as AdaGrad needs.
    weights: Vec<(f32, f32)>,
    rows: Vec<usize>,
}

impl Model {
    /// Learns from the runs of `text` for which `label` tells whether they are damaged.
    fn learn(&mut self, text: &str, label: impl Fn(&str) -> Option<bool>) {
        for run in features::runs(text.as_bytes()) {
            let Some(is_damaged) = label(&text[run.clone()]) else { continue };
            self.rows.clear();
            features::visit(text, run, |row| self.rows.push(row));
            let sum: f32 = self.rows.iter().map(|&row| self.weights[row].0).sum();
            let error = f32::from(u8::from(is_damaged)) - 1. / (1. + libm::expf(-sum));
            for &row in &self.rows {
                let (weight, squares) = &mut self.weights[row];
                *squares += error * error;
                *weight += RATE * error / squares.sqrt();
            }
        }
    }
}

fn train(corpus: &Path) -> Result<Vec<u8>> {
    let mut model = Model { weights: vec![(0., 1.); features::WEIGHTS], rows: Vec::new() };
    let mut samples = Samples::read(corpus)?;
    for _ in 0..PIECES {
        let sound = samples.sound();
        model.learn(&sound, |_| Some(false));
        if let Some(damaged) = samples.misread(&sound) {
            model.learn(&damaged, |run| (!sound.contains(run)).then_some(true));
        }
    }
    let cost = |nats: f32| (nats * std::f32::consts::LOG2_E * features::BIT as f32).round() as i8;
    Ok(model.weights.iter().map(|&(weight, _)| cost(weight).cast_unsigned()).collect())
}

fn main() -> Result<()> {
    let [_, corpus, out] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err("usage: screen CORPUS OUT".into());
    };
    Ok(fs::write(out, train(corpus)?)?)
}

#[test]
#[ignore = "needs the training text in CHARWIRE_CORPUS/train"]
fn the_committed_weights_are_what_training_gives() {
    let corpus = PathBuf::from(env::var_os("CHARWIRE_CORPUS").expect("set CHARWIRE_CORPUS"));
    assert!(train(&corpus.join("train")).unwrap() == include_bytes!("../../../../src/clean/screen/weights.bin"));
}
