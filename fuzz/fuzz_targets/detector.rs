//! The detector, with hints.
#![no_main]

use charwire::{Candidate, Detector, Kind};
use charwire_fuzz::{Case, portably};

fn answer(detector: &mut Detector) -> (Vec<Candidate>, Kind, bool) {
    detector.finish();
    (detector.candidates().take(6).collect(), detector.kind(), detector.has_bom())
}

libfuzzer_sys::fuzz_target!(|data| {
    let mut case = Case::new(data);
    let (input, mut detector) = (case.bytes(80_000), Detector::new().unwrap());
    detector.set_hints(&case.hints());
    detector.feed(&input).unwrap();
    let expected = answer(&mut detector);

    let (candidates, kind, _) = &expected;
    assert!(candidates.is_empty() || !matches!(kind, Kind::Empty | Kind::Binary));
    assert!(candidates.is_sorted_by(|a, b| a.confidence >= b.confidence), "{candidates:?}");
    assert!(candidates.iter().all(|candidate| candidate.confidence >= 0.), "{candidates:?}");
    assert!(candidates.iter().map(|candidate| candidate.confidence).sum::<f64>() < 1.000_001, "{candidates:?}");
    for (rank, candidate) in candidates.iter().enumerate() {
        assert!(candidates[..rank].iter().all(|better| better.encoding != candidate.encoding), "{candidates:?}");
    }

    // Neither reuse, nor chunks, nor a question on the way, nor the CPU changes the answer.
    detector.reset();
    let (size, question) = (case.size(), case.number());
    portably(|| {
        for (number, chunk) in input.chunks(size).enumerate() {
            detector.feed(chunk).unwrap();
            if number == question {
                detector.candidates().next();
            }
        }
        assert_eq!(answer(&mut detector), expected);
    });
});
