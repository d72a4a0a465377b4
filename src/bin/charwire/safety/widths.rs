//! Records whose fields are found by counting bytes.

/// The bytes in each line, if the start of a file is padded to one length. A header and a trailer may differ.
pub fn fixed_width(head: &[u8]) -> Option<usize> {
    let lines = head.split_inclusive(|&byte| byte == b'\n').filter_map(|line| line.strip_suffix(b"\n"));
    let lines =
        Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).filter(|line| !line.is_empty()));
    let width = lines.get(lines.len() / 2)?.len();
    let records = Vec::from_iter(lines.iter().filter(|line| line.len() == width));
    let is_padded = records.iter().any(|record| memchr::memmem::find(record, b"  ").is_some());
    let others = lines.len() - records.len();
    (is_padded && others <= 2 && records.len() >= 2 + others).then_some(width)
}
