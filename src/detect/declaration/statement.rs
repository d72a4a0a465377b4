//! Declarations that are a line of their own, and may stand anywhere in a document.

use super::cursor::Cursor;
use super::keyword;
use super::syntax::Syntax;
use memchr::{memchr2, memmem, memrchr2};
use std::iter;
use std::ops::Range;

/// Takes a line and the whole text around it, and tells where the label is.
type Parser = fn(Cursor, &[u8]) -> Option<Range<usize>>;

const STATEMENTS: [(Syntax, Parser); 9] = [
    (Syntax::PostgreSql, postgresql),
    (Syntax::MySql, mysql),
    (Syntax::Latex, latex),
    (Syntax::Pod, pod),
    (Syntax::Vim, vim),
    (Syntax::Gedcom, gedcom),
    (Syntax::Hl7, hl7),
    (Syntax::Po, po),
    (Syntax::Emacs, local_variable),
];

/// Where the label of each statement is, in order.
pub fn labels(text: &[u8]) -> impl Iterator<Item = (Syntax, Range<usize>)> {
    let mut done = Cursor::new(text).at;
    iter::from_fn(move || {
        loop {
            let found = done + keyword::find(&text[done..])?;
            let start = memrchr2(b'\n', b'\r', &text[done..found]).map_or(done, |end| done + end + 1);
            done = memchr2(b'\n', b'\r', &text[found..]).map_or(text.len(), |length| found + length);
            let line = Cursor { head: &text[..done], at: start };
            let label = STATEMENTS.iter().find_map(|(syntax, parse)| Some((*syntax, parse(line, text)?)));
            if let Some(label) = label.filter(|(_, place)| !place.is_empty()) {
                done = done.max(label.1.end);
                return Some(label);
            }
        }
    })
}

/// Takes the first of `words` that comes next after any spaces.
fn expect(line: &mut Cursor, words: &[&str]) -> Option<()> {
    line.skip_spaces()?;
    words.iter().any(|word| line.take(word.as_bytes())).then_some(())
}

/// A label that is all that is left of the line, but for one of `ends` and what follows that.
fn last_word(mut line: Cursor, ends: &[&str]) -> Option<Range<usize>> {
    line.skip_spaces()?;
    let label = line.take_label();
    (line.skip_spaces().is_none() || expect(&mut line, ends).is_some()).then_some(label)
}

fn sql_value(mut line: Cursor) -> Option<Range<usize>> {
    _ = expect(&mut line, &["'", "\""]);
    last_word(line, &["'", "\"", ";", ",", "*/"])
}

fn postgresql(mut line: Cursor, _: &[u8]) -> Option<Range<usize>> {
    if !line.take(b"\\encoding ") {
        expect(&mut line, &["SET "])?;
        expect(&mut line, &["client_encoding"])?;
        expect(&mut line, &["=", "TO "])?;
    }
    sql_value(line)
}

fn mysql(mut line: Cursor, _: &[u8]) -> Option<Range<usize>> {
    if expect(&mut line, &["/*!", "/*M!"]).is_some() {
        line.take_label();
    }
    expect(&mut line, &["SET "])?;
    expect(&mut line, &["NAMES ", "character_set_client", "CHARACTER SET ", "CHARSET "])?;
    _ = expect(&mut line, &["="]);
    line.skip_spaces()?;
    // A collation belongs to its encoding, and goes with it.
    let mut clause = line;
    clause.take_until(|byte| byte == b' ');
    if expect(&mut clause, &["COLLATE "]).is_some() {
        let length = clause.rest().iter().take_while(|byte| !b" ;,*".contains(byte)).count();
        return Some(line.at..clause.at + length);
    }
    sql_value(line)
}

/// Of several options to `inputenc`, the last counts.
fn latex(mut line: Cursor, _: &[u8]) -> Option<Range<usize>> {
    loop {
        line.take_until(|byte| matches!(byte, b'\\' | b'%'))?;
        line.take(b"\\").then_some(())?;
        if line.take(b"inputencoding{") {
            return last_word(line, &["}"]);
        }
        if (line.take(b"usepackage") || line.take(b"RequirePackage")) && expect(&mut line, &["["]).is_some() {
            let options = line.take_until(|byte| byte == b']')?;
            line.at += 1;
            if expect(&mut line, &["{inputenc}"]).is_some() {
                let comma = memchr::memrchr(b',', &line.head[options.clone()]);
                line.at = options.start + comma.map_or(0, |comma| comma + 1);
                return last_word(line, &["]"]);
            }
        }
    }
}

fn pod(mut line: Cursor, _: &[u8]) -> Option<Range<usize>> {
    line.take(b"=encoding").then(|| last_word(line, &[]))?
}

fn vim(mut line: Cursor, _: &[u8]) -> Option<Range<usize>> {
    expect(&mut line, &["scriptencoding", ":scriptencoding"])?;
    last_word(line, &["\"", "|"])
}

fn gedcom(mut line: Cursor, text: &[u8]) -> Option<Range<usize>> {
    expect(&mut line, &["1 CHAR "])?;
    expect(&mut Cursor::new(text), &["0 HEAD"])?;
    Some(line.at..line.head.len())
}

/// The 18th field of a message's header, where the first is the bar itself. Any repetition names further sets.
fn hl7(mut line: Cursor, _: &[u8]) -> Option<Range<usize>> {
    line.skip_past(b"MSH|^~")?;
    (2..18).try_for_each(|_| line.skip_past(b"|"))?;
    line.take_until(|byte| matches!(byte, b'|' | b'~')).or(Some(line.at..line.head.len()))
}

/// The header is the translation of the empty string. Its strings are joined, wherever they are cut.
fn po(line: Cursor, text: &[u8]) -> Option<Range<usize>> {
    const WANTED: &[u8] = b"charset=";
    let mut line = Cursor { head: text, at: line.at };
    expect(&mut line, &["msgid \"\""])?;
    expect(&mut line, &["msgstr"])?;
    let (mut matched, mut label) = (0, None);
    while expect(&mut line, &["\""]).is_some() {
        let mut is_escaped = false;
        while let Some(&byte) = line.rest().first().filter(|&&byte| is_escaped || byte != b'"') {
            is_escaped = !is_escaped && byte == b'\\';
            match WANTED.get(matched) {
                Some(wanted) if wanted.eq_ignore_ascii_case(&byte) => matched += 1,
                Some(_) if matches!(byte, b'\n' | b'\r') => return None,
                Some(_) => matched = usize::from(byte == WANTED[0]),
                None if Cursor::is_in_label(byte) => label.get_or_insert(line.at..line.at).end = line.at + 1,
                None => return label,
            }
            line.at += 1;
        }
        line.take(b"\"");
    }
    label
}

/// Emacs looks for its list of variables near the end. Each line of it starts as the first does.
fn local_variable(mut line: Cursor, text: &[u8]) -> Option<Range<usize>> {
    const NEAR: usize = 3000;
    let before = text.get(text.len().saturating_sub(NEAR)..line.at)?;
    let list = [b"Local Variables:", b"Local variables:"].iter().find_map(|title| memmem::rfind(before, *title))?;
    let prefix = &before[memrchr2(b'\n', b'\r', &before[..list]).map_or(0, |end| end + 1)..list];
    (memmem::find(&before[list..], b"End:").is_none() && line.take(prefix.trim_ascii_end())).then_some(())?;
    expect(&mut line, &["coding:"])?;
    line.skip_spaces()?;
    Some(line.take_label())
}
