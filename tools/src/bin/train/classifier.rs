//! Fits the classifier's weights by softmax regression on made-up inputs.

use crate::features::{
    self, CHUNK, Contexts, EBCDIC_LANE, FEATURES, Features, LANES, ROWS, STEP, UNKNOWN_LANE, ZERO, lane_rarity,
};
use crate::guessed::CLASSIFIED;
use crate::pages::{VALUES, bit_of};
use crate::samples::Samples;
use crate::tuning::BIT;
use std::array::from_fn;
use std::f32::consts::LN_2;

const SAMPLES: usize = 12_000_000;
/// AdaGrad's first step, and the squared gradients that it starts with, so that a rare feature stays near zero.
const RATE: f32 = 0.2;
const CAUTION: f32 = 0.1;
/// A rare encoding is shown less often than a common one, but far more often than it is met.
const FLATTEN: f32 = 0.25;
/// A value is usual in an encoding if it is this much of its high bytes, away from ASCII letters and beside one.
const USUAL_SHARES: [f64; 2] = [0.005, 0.01];

type Row = [f32; LANES];

/// The bytes of `classifier.bin`.
pub fn train(samples: &mut Samples, twins: &[u64]) -> Vec<u8> {
    let mut shares: Row = from_fn(|lane| libm::exp2f(-FLATTEN * lane_rarity(lane) as f32 / BIT as f32));
    // These two have the most to learn.
    (shares[0], shares[UNKNOWN_LANE]) = (2., 1.);
    let lanes: Vec<usize> = (0..LANES).flat_map(|lane| [lane].repeat((shares[lane] * 64.).round() as usize)).collect();

    // The last row is the bias, which every input has.
    let (mut weights, mut squares) = (vec![[0.; LANES]; ROWS + 1], vec![[CAUTION; LANES]; ROWS + 1]);
    let mut counts = vec![[[0u32; 128]; 2]; LANES];
    let [least, most] = [15, 0].map(|steps| f32::from((ZERO - steps) * STEP) / BIT as f32 * LN_2);
    let (mut rng, mut loss) = (fastrand::Rng::with_seed(1), 0.);
    for number in 0..SAMPLES {
        let lane = lanes[rng.usize(..lanes.len())];
        let bytes = match lane {
            UNKNOWN_LANE => samples.in_no_page(lanes[rng.usize(..lanes.len())] % CLASSIFIED),
            EBCDIC_LANE => samples.in_ebcdic(),
            _ => samples.in_lane(lane),
        };
        count_values(&bytes, &mut counts[lane]);
        let rows = rows_of(&bytes);
        let scores = rows.iter().fold([0.; LANES], |sum: Row, &row| from_fn(|lane| sum[lane] + weights[row][lane]));
        let best = scores.into_iter().fold(f32::MIN, f32::max);
        let guess = normalised(from_fn(|lane| shares[lane] * libm::expf((scores[lane] - best).max(-30.))));

        // All encodings that read it alike are right, so the bytes that they share never push them apart.
        let high = bytes.iter().filter(|byte| !byte.is_ascii() && lane < CLASSIFIED);
        let alike = high.map(|&byte| twins[lane * VALUES + bit_of(byte)]).reduce(|all, more| all & more);
        let is_right = |other: usize| alike.unwrap_or(1 << lane) >> other & 1 != 0;
        let truth = normalised(from_fn(|other| if is_right(other) { shares[other] } else { 0. }));
        let gradient: Row = from_fn(|lane| truth[lane] - guess[lane]);
        // The steps die down, or the last inputs would leave their noise.
        let step = RATE * (2. - 2. * number as f32 / SAMPLES as f32).min(1.);
        for row in rows {
            let (weights, squares) = (&mut weights[row], &mut squares[row]);
            for lane in 0..LANES {
                squares[lane] += gradient[lane] * gradient[lane];
                weights[lane] = (weights[lane] + step * gradient[lane] / squares[lane].sqrt()).clamp(least, most);
            }
        }
        if number >= SAMPLES / 10 * 9 {
            loss -= libm::log2((0..LANES).filter(|&lane| is_right(lane)).map(|lane| f64::from(guess[lane])).sum());
        }
    }
    println!("classifier: {:.4} bits lost on an input", loss / (SAMPLES / 10) as f64);

    let cost = |weight: f32| (-weight / LN_2 * BIT as f32).round();
    let biases = weights[ROWS].into_iter().flat_map(|weight| (cost(weight) as i16).to_le_bytes());
    let usual = counts.iter().flat_map(usual_values).flat_map(u128::to_le_bytes);
    let steps = |weight: f32| ((-weight / LN_2 * BIT as f32 / f32::from(STEP)).round() as i16 + ZERO) as u8;
    let packed =
        |row: &Row| from_fn::<u8, { LANES / 2 }, _>(|lane| steps(row[lane]) | steps(row[lane + LANES / 2]) << 4);
    weights[..ROWS].iter().flat_map(packed).chain(biases).chain(usual).collect()
}

/// Counts the high bytes, those beside an ASCII letter apart.
fn count_values(bytes: &[u8], counts: &mut [[u32; 128]; 2]) {
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    for at in (0..bytes.len()).filter(|&at| !bytes[at].is_ascii()) {
        counts[usize::from(is_letter(at.wrapping_sub(1)) || is_letter(at + 1))][usize::from(bytes[at] & 0x7F)] += 1;
    }
}

fn usual_values(counts: &[[u32; 128]; 2]) -> [u128; 2] {
    let all = f64::from(counts.as_flattened().iter().sum::<u32>());
    from_fn(|side| {
        let is_usual = |&byte: &u8| f64::from(counts[side][usize::from(byte)]) > all * USUAL_SHARES[side];
        (0..128).filter(is_usual).map(|byte| 1 << bit_of(byte)).sum()
    })
}

fn normalised(row: Row) -> Row {
    let sum: f32 = row.iter().sum();
    row.map(|share| share / sum)
}

/// The bias, and the rows of each high byte that is new between its neighbours.
fn rows_of(bytes: &[u8]) -> Vec<usize> {
    let (mut all, mut seen, mut room) = (vec![ROWS], Contexts::default(), [0; _]);
    for start in (0..bytes.len()).step_by(CHUNK) {
        let window = features::window(bytes, start, &mut room);
        let features = Features::of(window);
        for at in (0..CHUNK).filter(|&at| !features::chunk(window)[at].is_ascii() && seen.insert(&features, at)) {
            let rows = features.rows.iter().map(|rows| usize::from(rows[at]));
            all.extend(rows.take(if features.rows[4][at] == 0 { 4 } else { FEATURES }).filter(|&row| row != 0));
        }
    }
    all
}
