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

/// The places of the bytes that pass `test`, in order.
///
/// Separators come every few bytes, where a call of `memchr` for each costs more than the search. This marks 64
/// bytes at a time, in a way that the compiler turns into vector instructions.
#[inline]
pub fn places(bytes: &[u8], test: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = usize> + Clone {
    let mark = move |block: &[u8; 64]| {
        let hits = block.map(|byte| u8::from(test(byte)));
        let pack = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        hits.as_chunks().0.iter().rfold(0, |marks, eight| marks << 8 | pack(eight))
    };
    let (mut next_block, mut marks) = (0, 0u64);
    std::iter::from_fn(move || {
        while marks == 0 {
            let rest = bytes.get(next_block..)?;
            marks = rest.first_chunk().map_or_else(
                || {
                    let mut padded = [0; 64];
                    padded[..rest.len()].copy_from_slice(rest);
                    mark(&padded) & ((1 << rest.len()) - 1)
                },
                mark,
            );
            next_block += 64;
        }
        let place = next_block - 64 + marks.trailing_zeros() as usize;
        marks &= marks - 1;
        Some(place)
    })
}

/// The pieces of `text` between its LFs.
#[inline]
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    let ends = places(text.as_bytes(), |byte| byte == b'\n').chain([text.len()]);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_found_on_both_sides_of_a_block_edge() {
        for len in [0, 1, 63, 64, 65, 128, 200] {
            let bytes: Vec<u8> = (0..len).map(|place| (place * place % 7) as u8).collect();
            assert!(places(&bytes, |byte| byte < 2).eq((0..len).filter(|&place| bytes[place] < 2)), "{len}");
        }
    }
}
