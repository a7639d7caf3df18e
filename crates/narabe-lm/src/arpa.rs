//! The ARPA text format.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::model::{Entry, MARKERS, markers, sparing_markers};
use crate::{LanguageModel, Vocabulary};

/// What KenLM gives a marker that the file leaves out.
const MISSING_SCORE: f32 = -100.0;

/// Why an ARPA file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArpaError {
    /// The header is missing.
    #[error("there is no `\\data\\` line; a language model must be ARPA text, not a KenLM binary")]
    NotArpa,
    /// The file stops before `\end\`.
    #[error("there is no `\\end\\` line, so the file is cut short; make or copy it again")]
    Truncated,
    /// A line is not what its place calls for.
    #[error("line {line}: {fault}: `{text}`")]
    Line {
        /// From 1.
        line: usize,
        /// What is wrong.
        fault: &'static str,
        /// The start of the line.
        text: String,
    },
}

/// Reads a model from KenLM, SRILM or any other tool that writes ARPA, a line at a time.
#[derive(Default)]
pub struct ArpaReader {
    lines: usize,
    /// What has followed `\data\`.
    body: Option<Body>,
    ended: bool,
}

impl ArpaReader {
    /// Takes the next line.
    pub fn line(&mut self, line: &str) -> Result<(), ArpaError> {
        self.lines += 1;
        match (line.trim_ascii(), &mut self.body) {
            _ if self.ended => {}
            ("\\data\\", None) => self.body = Some(Body::new()),
            ("\\end\\", Some(_)) => self.ended = true,
            (_, None) | ("", _) => {}
            (text, Some(body)) => body.line(text).map_err(|fault| {
                let text = text.chars().take(60).collect();
                ArpaError::Line { line: self.lines, fault, text }
            })?,
        }
        Ok(())
    }

    /// The model, once every line is in.
    pub fn finish(self) -> Result<LanguageModel, ArpaError> {
        let body = self.body.ok_or(ArpaError::NotArpa)?;
        if self.ended { Ok(body.finish()) } else { Err(ArpaError::Truncated) }
    }
}

impl LanguageModel {
    /// Writes the model with each word as `spell` gives it. [`ArpaReader`] gives the same scores back exactly.
    pub fn write_arpa(&self, mut output: impl Write, spell: impl Fn(&str) -> String) -> io::Result<()> {
        let words: Vec<String> = self.vocabulary.iter().map(|word| sparing_markers(word, &spell)).collect();
        let histories = self.contexts.len() - 1;
        let longer = |level: &std::ops::Range<usize>| {
            let more = !level.is_empty() && level.end <= histories;
            more.then(|| self.arcs_from(level.start).start..self.arcs_from(level.end - 1).end)
        };
        let levels: Vec<_> = std::iter::successors(Some(self.arcs_from(0)), longer).collect();
        writeln!(output, "\\data\\")?;
        for (length, level) in (1..).zip(&levels) {
            writeln!(output, "ngram {length}={}", level.len())?;
        }
        for length in 1..=levels.len() {
            writeln!(output, "\n\\{length}-grams:")?;
            self.write_ngrams(&mut output, &words, 0, length, &mut String::new())?;
        }
        writeln!(output, "\n\\end\\")
    }

    /// Writes the n-grams that are `more` words longer than `history`, whose words are in `text`.
    fn write_ngrams(
        &self,
        output: &mut impl Write,
        words: &[String],
        history: usize,
        more: usize,
        text: &mut String,
    ) -> io::Result<()> {
        for ngram in self.arcs_from(history) {
            let (arc, before) = (self.arcs[ngram], text.len());
            text.extend([if history == 0 { "" } else { " " }, &words[arc.word as usize]]);
            if more > 1 {
                self.write_ngrams(output, words, ngram, more - 1, text)?;
            } else if ngram + 1 < self.contexts.len() {
                writeln!(output, "{}\t{text}\t{}", arc.score, self.contexts[ngram].backoff)?;
            } else {
                writeln!(output, "{}\t{text}", arc.score)?;
            }
            text.truncate(before);
        }
        Ok(())
    }
}

struct Body {
    vocabulary: Vocabulary,
    entries: Vec<Entry>,
    /// The length of the n-grams being read, or 0 in the header.
    length: usize,
    /// Where those start in `entries`.
    level: usize,
    /// The n-grams of the finished levels from 2 on, by prefix and last word.
    numbers: FxHashMap<(u32, u32), u32>,
}

impl Body {
    /// The most words in an n-gram.
    const LONGEST: usize = 16;

    fn new() -> Self {
        let marker = |word| Entry { prefix: 0, word, score: MISSING_SCORE, backoff: 0.0 };
        let entries = [Entry::default()].into_iter().chain((0..MARKERS.len() as u32).map(marker)).collect();
        Self { vocabulary: markers(), entries, length: 0, level: 1, numbers: FxHashMap::default() }
    }

    fn line(&mut self, text: &str) -> Result<(), &'static str> {
        match text.strip_prefix('\\').and_then(|text| text.strip_suffix("-grams:")) {
            Some(length) if length.parse() != Ok(self.length + 1) => Err("the sections must go up one at a time"),
            Some(_) if self.length == Self::LONGEST => Err("n-grams may have up to 16 words"),
            Some(_) => {
                self.next_level();
                Ok(())
            }
            None if self.length > 0 => self.ngram(text),
            None if text.starts_with("ngram") => Ok(()),
            None => Err("expected a count or `\\1-grams:`"),
        }
    }

    fn sort_level(&mut self) {
        self.entries[self.level..].sort_unstable_by_key(|entry| u64::from(entry.prefix) << 32 | u64::from(entry.word));
    }

    fn next_level(&mut self) {
        if self.length > 1 {
            self.sort_level();
            let level = self.entries[self.level..].iter().map(|entry| (entry.prefix, entry.word));
            self.numbers.extend(level.zip(self.level as u32..));
        }
        if self.length > 0 {
            self.level = self.entries.len();
        }
        self.length += 1;
    }

    fn ngram(&mut self, text: &str) -> Result<(), &'static str> {
        const SHAPE: &str = "expected a log probability, the section's number of words, and perhaps a back-off";
        let number = |field: &str| field.parse::<f32>().ok().filter(|number| *number < f32::INFINITY).ok_or(SHAPE);
        let mut fields = text.split_ascii_whitespace();
        let score = number(fields.next().ok_or(SHAPE)?)?.max(MISSING_SCORE);
        let (mut prefix, mut word) = (0, 0);
        for position in 0..self.length {
            prefix = match position {
                0 => 0,
                1 => word + 1,
                _ => *self.numbers.get(&(prefix, word)).ok_or("the n-gram's history is not in the section before")?,
            };
            let spelling = fields.next().ok_or(SHAPE)?;
            word = match self.length {
                1 => self.vocabulary.add(spelling),
                _ => self.vocabulary.number(spelling).ok_or("a word is not among the 1-grams")?,
            };
        }
        let entry = Entry { prefix, word, score, backoff: fields.next().map_or(Ok(0.0), number)?.max(MISSING_SCORE) };
        match self.entries.get_mut(word as usize + 1) {
            Some(known) if self.length == 1 => *known = entry,
            _ => self.entries.push(entry),
        }
        fields.next().map_or(Ok(()), |_| Err(SHAPE))
    }

    fn finish(mut self) -> LanguageModel {
        self.sort_level();
        LanguageModel::from_entries(self.vocabulary, &self.entries, self.level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Text;

    /// As SRILM writes: no `<unk>`, back-offs left out, and `b c` pruned although `a b c` stays.
    const PRUNED: &str = "made by a tool\n\n\\data\\\nngram 1=5\nngram 2=2\nngram 3=1\n\n\\1-grams:\n-1\t</s>\n\
        -99\t<s>\t-0.5\n-2\ta\t-0.25\n-3\tb\t-0.125\n-4\tc\t-2\n\n\\2-grams:\n-0.5\ta b\t-1\n-1 <s> a\n\n\
        \\3-grams:\n-0.25\ta b c\n\n\\end\\\n";

    fn read(text: &str) -> Result<LanguageModel, ArpaError> {
        let mut reader = ArpaReader::default();
        text.split('\n').try_for_each(|line| reader.line(line))?;
        reader.finish()
    }

    #[test]
    fn scores_back_off_as_the_format_says() {
        for text in [PRUNED.to_owned(), PRUNED.replace('\n', "\r\n")] {
            let model = read(&text).unwrap();
            assert_eq!(model.sentence_score(["a", "b", "c"]), -1.0 - 0.5 - 0.25 - (2.0 + 1.0));
            assert_eq!(model.sentence_score(["a", "b"]), -1.0 - 0.5 - (1.0 + 0.125 + 1.0));
            assert_eq!(model.sentence_score(["z"]), -(0.5 + 100.0) - 1.0);
        }
    }

    #[test]
    fn a_written_model_reads_back_the_same() {
        for order in 1..=7 {
            let text = Text::new(["a b a", "b", "", "c a b"].map(str::split_whitespace));
            let (model, mut written) = (LanguageModel::estimate(&text, order), Vec::new());
            model.write_arpa(&mut written, str::to_owned).unwrap();
            assert_eq!(read(str::from_utf8(&written).unwrap()).unwrap(), model, "order {order}");
        }
    }

    #[test]
    fn faults_are_named() {
        let error = |text: &str| read(text).unwrap_err().to_string();
        assert!(error("mmap lm").contains("KenLM binary"));
        assert!(error(&PRUNED.replace("\\end\\", "")).contains("cut short"));
        assert!(error(&PRUNED.replace("a b c", "b b c")).starts_with("line 20: the n-gram's history"));
        assert!(error(&PRUNED.replace("-4\tc", "NaN\tc")).starts_with("line 13: expected a log probability"));
    }
}
