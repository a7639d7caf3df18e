//! Other encodings into UTF-8.

use std::io::{self, BufRead, Read};
use std::str::FromStr;

use encoding_rs::{Decoder, DecoderResult};

/// A text encoding, named as on the web (`euc-jp`, `shift_jis`, `gb18030`). The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| {
            format!("unknown encoding `{name}`; try utf-8, utf-16le, euc-jp, shift_jis (CP932), gb18030 or big5")
        })
    }
}

/// Yields UTF-8, with a byte that UTF-8 forbids in place of each malformed sequence. The check that every record
/// gets then reports it with its line, where `encoding_rs_io` would hide it behind U+FFFD.
pub(crate) struct Transcoder<R> {
    source: R,
    decoder: Option<Decoder>,
}

impl<R> Transcoder<R> {
    pub(crate) fn new(source: R, encoding: Encoding) -> Self {
        Self { source, decoder: Some(encoding.0.new_decoder_without_bom_handling()) }
    }
}

impl<R: BufRead> Read for Transcoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let (input, room) = (self.source.fill_buf()?, out.len() - 1);
            let at_end = input.is_empty();
            let (result, read, mut written) =
                decoder.decode_to_utf8_without_replacement(input, &mut out[..room], at_end);
            self.source.consume(read);
            match result {
                DecoderResult::Malformed(..) => (out[written], written) = (0xFF, written + 1),
                DecoderResult::InputEmpty if at_end => self.decoder = None,
                _ => {}
            }
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
