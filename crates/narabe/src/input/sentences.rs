//! Paragraphs cut into a record for each sentence.

use std::ops::Range;

/// Finds the first sentence of the first line, for `Reader::batches`.
pub(crate) fn next_sentence(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    // Looking only a little way ahead keeps a very long paragraph from being scanned once for each sentence.
    let mut window = 512;
    loop {
        let ahead = &bytes[..window.min(bytes.len())];
        let line = narabe_io::next_line(ahead, false).map_or(ahead, |line| &ahead[line]);
        let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if let Some(second) = narabe_tokenize::sentences(text).nth(1) {
            return Some(0..narabe_tree::Span::within(text, second).bytes().start);
        }
        if line.ends_with(b"\n") || window >= bytes.len() {
            return narabe_io::next_line(bytes, at_end);
        }
        window *= 4;
    }
}
