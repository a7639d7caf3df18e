//! Names placeholders, and finds them again in an engine's output.

use std::ops::Range;

/// Letters for placeholders that nothing in `source` could be taken for: `X`, unless it has an `X0` or an `x 7`.
pub fn free_prefix(source: &str) -> String {
    let mut letters = ["X", "Y", "Z", "Q", "W", "V"].into_iter().map(str::to_owned);
    let is_free = |prefix: &String| find(source, prefix).next().is_none();
    letters.find(is_free).unwrap_or_else(|| {
        let longest = source.split(|c| !matches!(narrow(c), 'Q' | ' ')).map(str::len).max().unwrap_or_default();
        "Q".repeat(longest + 1)
    })
}

/// The place of everything that looks like a placeholder, with its name as it was sent.
pub(crate) fn find<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = (Range<usize>, String)> + 'a {
    // A wide letter starts with this byte.
    const WIDE: u8 = 0xEF;
    let first = prefix.bytes().next().filter(u8::is_ascii).unwrap_or(WIDE);
    memchr::memchr3_iter(first, first.to_ascii_lowercase(), WIDE, text.as_bytes()).filter_map(move |start| {
        if text[..start].ends_with(|c| narrow(c).is_ascii_alphabetic()) {
            return None;
        }
        let mut rest = Some(&text[start..]).filter(|_| !prefix.is_empty())?;
        for letter in prefix.chars() {
            rest = rest.strip_prefix(|c| narrow(c) == letter)?.trim_start();
        }
        let after = rest.trim_start_matches(|c| narrow(c).is_ascii_digit());
        let digits = &rest[..rest.len() - after.len()];
        let name = || prefix.chars().chain(digits.chars().map(narrow)).collect();
        (!digits.is_empty()).then(|| (start..text.len() - after.len(), name()))
    })
}

/// The ASCII capital or digit for any case and width of it.
fn narrow(c: char) -> char {
    const WIDE_TO_ASCII: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((c as u32 - WIDE_TO_ASCII) as u8).to_ascii_uppercase(),
        _ => c.to_ascii_uppercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_and_spacing_do_not_matter() {
        let text = "ｘ ０とx1、Ｘ　２とX10のbox 3";
        let found: Vec<_> = find(text, "X").map(|(place, name)| format!("{}={name}", &text[place])).collect();
        assert_eq!(found, ["ｘ ０=X0", "x1=X1", "Ｘ　２=X2", "X10=X10"]);
    }

    #[test]
    fn the_prefix_avoids_the_source() {
        let sources = ["six 7", "X0 is here", "3 cm x 7", "3x7 at y1", "x0 y0 z0 q0 w0 v0 qq0"];
        assert_eq!(sources.map(free_prefix)[..4], ["X", "Y", "Y", "Z"]);
        assert_eq!(find(sources[4], &free_prefix(sources[4])).count(), 0);
    }
}
