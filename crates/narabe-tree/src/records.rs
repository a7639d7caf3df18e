//! Cutting text into records and lines, which the format crates have in common.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

/// Cuts text that is all in memory into records, with a format's `next_record`.
pub fn records(
    mut text: &str,
    next_record: impl Fn(&[u8], bool) -> Option<Range<usize>>,
) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = next_record(text.as_bytes(), true)?;
        let record;
        (record, text) = (&text[bytes.clone()], &text[bytes.end..]);
        Some(record)
    })
}

/// The pieces of `text` between its LFs. It is several times as fast as `str::lines`.
#[inline]
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The first record that an `EOS` line ends: `None` if more bytes are needed or, `at_end`, if there is none.
/// The last record may lack its `EOS`.
pub fn next_record_to_eos(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    static EOS: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("\nEOS"));
    let line_end = |start: usize| {
        let after = bytes[start..].strip_prefix(b"EOS")?;
        let blanks = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
        match after.get(blanks) {
            Some(b'\n') => Some(bytes.len() - after.len() + blanks + 1),
            next => (at_end && next.is_none()).then_some(bytes.len()),
        }
    };
    let is_content = |line: &[u8]| !line.trim_ascii().is_empty() && !line.starts_with(b"#!");
    let unfinished = || (at_end && bytes.split(|&byte| byte == b'\n').any(is_content)).then_some(bytes.len());
    Some(0..[0].into_iter().chain(EOS.find_iter(bytes).map(|found| found + 1)).find_map(line_end).or_else(unfinished)?)
}

/// Appends such a record without blank lines or trailing white space, and with its `EOS`.
pub fn push_lines_to_eos(record: &str, out: &mut String) {
    let lines = lines(record).map(str::trim_ascii_end).filter(|line| !matches!(line.trim_ascii_start(), "" | "EOS"));
    lines.chain(["EOS"]).for_each(|line| out.extend([line, "\n"]));
}
