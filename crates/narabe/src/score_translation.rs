//! `score translation`: BLEU, chrF and RIBES, with a paired test against a baseline.

use std::fmt;

use narabe_divide::{Spacing, Typesetter};
use narabe_io::Encoding;
use narabe_metrics::{Comparison, RESAMPLES, Scored, Scorer, Tokenizer};
use narabe_tokenize::Script;
use narabe_tree::Sentence;
use serde::{Deserialize, Serialize};

use crate::names::named_enum;
use crate::{Error, Format, InputOptions, Language, Model, Need, Profile, Source};

/// How many lines are looked at to choose the words.
const SAMPLE_LINES: usize = 500;

named_enum! {
    /// The words that BLEU counts.
    pub enum ScoredWords {
        /// WMT's rules, for languages written with spaces
        V13a = "13a",
        /// What lies between spaces
        None = "none",
        /// Characters
        Char = "char",
        /// Chinese characters, and the rest as by 13a
        Zh = "zh",
        /// The built-in Japanese words
        Ja = "ja",
    }
}

/// How to score translations. A field's name is its flag's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoreOptions {
    /// Left out, it is `13a`, unless the text is written without spaces.
    pub tokenize: Option<ScoredWords>,
    /// Whether BLEU and chrF ignore case. RIBES always does.
    pub lowercase: bool,
    /// The encoding of files that have no BOM.
    #[serde(skip)]
    pub encoding: Encoding,
}

/// A value for each metric.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    /// As a score, 0 to 100.
    pub bleu: f64,
    /// As a score, 0 to 100.
    pub chrf: f64,
    /// As a score, 0 to 1.
    pub ribes: f64,
}

impl From<narabe_metrics::Scores> for Metrics {
    fn from(narabe_metrics::Scores { bleu, chrf, ribes }: narabe_metrics::Scores) -> Self {
        Self { bleu, chrf, ribes }
    }
}

/// What [`score_translation`] found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TranslationScores {
    /// The scores.
    #[serde(flatten)]
    pub scores: Metrics,
    /// The translation's words over the references'.
    pub length_ratio: f64,
    /// The number of lines.
    pub sentences: usize,
    /// The settings that the scores depend on.
    pub signature: String,
    /// The comparison with a baseline, if there is one.
    #[serde(flatten)]
    pub test: Option<PairedTest>,
}

/// A paired bootstrap test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PairedTest {
    /// The baseline's scores.
    pub baseline: Metrics,
    /// The chance of so large a difference between equally good systems.
    pub p_value: Metrics,
    /// Half the width of the 95% interval round the translation's scores.
    pub margin: Metrics,
}

/// Scores a translation against one or more references, all a sentence a line.
pub fn score_translation(
    hypotheses: Source,
    references: Vec<Source>,
    baseline: Option<Source>,
    options: &ScoreOptions,
) -> Result<TranslationScores, Error> {
    let systems = 1 + usize::from(baseline.is_some());
    let texts = read_alike([hypotheses].into_iter().chain(baseline).chain(references), options.encoding)?;
    let (systems, references) = texts.split_at(systems);
    let words = choose_words(&texts, references, options.tokenize);
    let japanese = (words == ScoredWords::Ja).then(japanese_segmenter).transpose()?;
    let tokenizer = match (words, &japanese) {
        (_, Some(segment)) => Tokenizer::Segmenter { name: "ja-narabe", segment },
        (ScoredWords::None, _) => Tokenizer::None,
        (ScoredWords::Char, _) => Tokenizer::Char,
        (ScoredWords::Zh, _) => Tokenizer::Zh,
        _ => Tokenizer::V13a,
    };
    let scorer = Scorer { tokenizer, lowercase: options.lowercase };
    let failed = |error: narabe_metrics::ScoreError| Error::Failed(error.to_string());
    let scored: Vec<Scored> =
        systems.iter().map(|lines| scorer.score(lines, references)).collect::<Result<_, _>>().map_err(failed)?;
    let test = scored.get(1).map(|baseline| {
        let Comparison { p_values, margins } = scored[0].compare(baseline)?;
        Ok(PairedTest { baseline: baseline.total().into(), p_value: p_values.into(), margin: margins.into() })
    });
    Ok(TranslationScores {
        scores: scored[0].total().into(),
        length_ratio: scored[0].bleu_counts().length_ratio(),
        sentences: scored[0].sentences(),
        signature: scorer.signature(references.len()),
        test: test.transpose().map_err(failed)?,
    })
}

/// The lines of inputs that must match line for line. Blank lines past the end of the shortest do not count.
fn read_alike(sources: impl Iterator<Item = Source>, encoding: Encoding) -> Result<Vec<Vec<String>>, Error> {
    let mut texts = Vec::new();
    for source in sources {
        let reader = source.open(encoding)?;
        texts.push((reader.name().to_owned(), reader.lines().collect::<Result<Vec<_>, _>>()?));
    }
    let (shortest, len) =
        texts.iter().map(|(name, lines)| (name.clone(), lines.len())).min_by_key(|text| text.1).unwrap_or_default();
    let cut = |(name, mut lines): (String, Vec<String>)| {
        let found = lines.len();
        if lines.drain(len..).any(|line| !line.trim().is_empty()) {
            return Err(Error::Failed(format!(
                "{name} has {found} lines, but {shortest} has {len}; they must match line for line, empty lines included"
            )));
        }
        Ok(lines)
    };
    texts.into_iter().map(cut).collect()
}

/// The references decide the language. If any text lacks its spaces, all are segmented.
fn choose_words(texts: &[Vec<String>], references: &[Vec<String>], chosen: Option<ScoredWords>) -> ScoredWords {
    let sample = |lines: &Vec<String>| lines[..lines.len().min(SAMPLE_LINES)].join("\n");
    let reference = references.first().map(sample).unwrap_or_default();
    let is_raw = |lines| {
        Profile::recognize(&sample(lines), &InputOptions::default())
            .map_or(true, |found| found.format != Format::Tokens)
    };
    let is_unsegmented = is_written_without_spaces(&reference) && texts.iter().any(is_raw);
    match chosen {
        Some(words @ (ScoredWords::V13a | ScoredWords::None)) if is_unsegmented => {
            tracing::warn!(
                "the text has no spaces between its words, so BLEU and RIBES mean little with --tokenize {words}"
            );
            words
        }
        Some(words) => words,
        None if !is_unsegmented => ScoredWords::V13a,
        None => {
            let as_tokens = InputOptions { format: Some(Format::Tokens), ..InputOptions::default() };
            match Profile::recognize(&reference, &as_tokens).ok().and_then(|profile| profile.language) {
                Some(Language::Japanese) => ScoredWords::Ja,
                Some(Language::Chinese) => ScoredWords::Zh,
                _ => ScoredWords::Char,
            }
        }
    }
}

/// Whether a good share of the letters are of a script such as Chinese, Japanese or Thai.
fn is_written_without_spaces(text: &str) -> bool {
    let letters = || text.chars().filter(|letter| letter.is_alphabetic());
    letters().filter(|&letter| !Script::of(letter).is_spaced()).count() * 5 > letters().count()
}

/// Segments a line afresh, whatever spaces it has, so that raw and tokenised text score alike.
fn japanese_segmenter() -> Result<impl Fn(&str) -> String + Sync, Error> {
    let model = Model::built_in(&Language::Japanese, Need::Words)?;
    Ok(move |line: &str| {
        let pieces = Sentence::from_words(line.split_whitespace());
        model.tokenize(Typesetter::new(&pieces, Spacing::Unspaced).sentence()).to_string()
    })
}

impl fmt::Display for TranslationScores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        type Metric = fn(Metrics) -> f64;
        let rows: [(&str, usize, Metric); 3] =
            [("BLEU", 2, |all| all.bleu), ("chrF", 2, |all| all.chrf), ("RIBES", 4, |all| all.ribes)];
        for (name, digits, of) in rows {
            write!(f, "{name:<10} {:.digits$}", of(self.scores))?;
            if let Some(PairedTest { baseline, p_value, margin }) = self.test {
                write!(f, " ± {:.digits$}, baseline {:.digits$}, p = {:.3}", of(margin), of(baseline), of(p_value))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "length     {:.3} of the reference\nsentences  {}", self.length_ratio, self.sentences)?;
        write!(f, "signature  {}", self.signature)?;
        self.test.map_or(Ok(()), |_| write!(f, "|bs:{RESAMPLES}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(hypotheses: &str, references: &str) -> Result<TranslationScores, Error> {
        let text = |text: &str| Source::Text(text.into());
        score_translation(text(hypotheses), vec![text(references)], None, &ScoreOptions::default())
    }

    #[test]
    fn text_without_spaces_is_segmented_and_the_signature_says_how() {
        for (hypothesis, reference, words) in [
            ("猫が魚を食べた。", "猫が魚を食べた。", "ja-narabe"),
            ("猫 が 魚 を 食 べ た 。", "猫が魚を食べた。", "ja-narabe"),
            ("猫が魚を食べた。", "猫 が 魚 を 食べた 。", "ja-narabe"),
            ("猫 が 魚 を 食べた 。", "猫 が 魚 を 食べた 。", "13a"),
            ("这只猫吃了鱼。", "这只猫吃了鱼。", "zh"),
            ("แมวกินปลา", "แมวกินปลา", "char"),
            ("It is called 寿司 in Japan.", "It is called 寿司 in Japan.", "13a"),
        ] {
            let scored = score(hypothesis, reference).unwrap();
            assert!(scored.signature.contains(&format!("|tok:{words}|")), "{hypothesis}: {}", scored.signature);
            assert!((scored.scores.bleu - 100.0).abs() < 1e-9, "{hypothesis}");
        }
    }

    #[test]
    fn line_ends_and_a_bom_change_nothing() {
        let clean = score("a b c d e\n\nok\n", "a b c d x\nlost\nok\n").unwrap();
        assert_eq!(score("\u{feff}a b c d e \r\n\r\nok", "a b c d x\nlost\nok\n").unwrap(), clean);
    }

    #[test]
    fn unequal_lengths_are_refused_with_both() {
        assert!(score("a\nb\n", "a\n").unwrap_err().to_string().contains("has 2 lines, but input has 1"));
    }
}
