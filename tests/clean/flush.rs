use super::*;
use charwire::{ChangeKind, LineEnds};

/// What comes out of the cleaner for `input` and a flush, through a buffer of one byte.
fn flushed(cleaner: &mut Cleaner, mut input: &[u8]) -> String {
    let (mut output, mut buffer) = (Vec::new(), [0]);
    loop {
        let is_flush = input.is_empty();
        let progress = if is_flush { cleaner.flush(&mut buffer) } else { cleaner.clean(input, &mut buffer) };
        input = &input[progress.consumed..];
        output.extend(&buffer[..progress.written]);
        match progress.result {
            Ok(()) if is_flush => return String::from_utf8(output).unwrap(),
            result => assert!(result.is_ok() || result.is_err_and(|error| error.kind() == ErrorKind::OutputFull)),
        }
    }
}

#[test]
fn each_line_comes_out_with_its_flush_and_the_stream_goes_on() {
    let mut cleaner = Cleaner::new(CleanOptions::default());
    assert_eq!(flushed(&mut cleaner, b""), "");
    for (text, legacy) in SENTENCES {
        let line = format!("{text}\n");
        for input in [encode(&line, legacy), line.clone().into(), misread(&line, "UTF-8", "windows-1252").into()] {
            assert_eq!(flushed(&mut cleaner, &input), line);
        }
    }
    assert_eq!(cleaner.finish(&mut []).result, Ok(()));
    assert_eq!(cleaner.flush(&mut [0]).result.unwrap_err().kind(), ErrorKind::WrongState);
}

#[test]
fn earlier_lines_tell_about_a_short_one() {
    let mut cleaner = Cleaner::new(CleanOptions::default());
    for line in [SENTENCES[5].0, "да", "я"].map(|line| format!("{line}\n")) {
        assert_eq!(flushed(&mut cleaner, &encode(&line, "KOI8-R")), line);
    }
}

#[test]
fn an_unfinished_line_comes_out_but_a_cut_character_waits() {
    for name in ["UTF-8", "Shift_JIS", "UTF-16"] {
        let (mut cleaner, bytes) = (Cleaner::new(CleanOptions::default()), encode("ご注文の商品は明日届きます", name));
        let (start, rest) = bytes.split_at(bytes.len() - 1);
        assert_eq!(
            [flushed(&mut cleaner, start), flushed(&mut cleaner, rest)],
            ["ご注文の商品は明日届きま", "す"],
            "{name}"
        );
        assert_eq!(cleaner.count(ChangeKind::Malformed), 0);
    }
}

#[test]
fn a_flush_inside_crlf_makes_no_second_line_end() {
    let mut cleaner = Cleaner::new(options(|options| options.line_ends = Some(LineEnds::Lf)));
    assert_eq!(flushed(&mut cleaner, b"one\r") + &flushed(&mut cleaner, b"\ntwo"), "one\ntwo");
}

#[test]
fn each_run_is_told_with_its_encoding_and_confidence() {
    let (mut cleaner, (sender, told)) = (Cleaner::new(CleanOptions::default()), std::sync::mpsc::channel());
    let observer =
        move |change: &charwire::Change| sender.send((change.line, change.encoding, change.confidence)).unwrap();
    cleaner.set_observer(Some(Box::new(observer))).unwrap();
    let lines = [SENTENCES[5], SENTENCES[6]].map(|(text, legacy)| encode(text, legacy));
    cleaner.clean_all(&lines.join(&b'\n')).unwrap();
    let told = Vec::from_iter(told.try_iter());
    assert_eq!((told[0].0, told[told.len() - 1].0), (1, 2));
    for (line, found, confidence) in told {
        assert_eq!(found, Some(encoding(SENTENCES[4 + line as usize].1)));
        assert!((0.5..1.).contains(&confidence) && cleaner.confidence() <= confidence);
    }
}
