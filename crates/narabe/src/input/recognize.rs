//! Telling the format from a sample.

use crate::input::language::{is_han, is_kana};
use crate::{Error, Format};

/// Enough lines for a clear majority in any real file.
const LINES: usize = 2_000;

/// Refuses what is valid UTF-8 only by accident.
pub(crate) fn check_is_text(sample: &str) -> Result<(), Error> {
    if sample.bytes().filter(|&byte| byte == 0).count() * 4 > sample.len() {
        return Err(Error::Failed(
            "this is full of NUL bytes; if it is UTF-16 without a BOM, use --encoding utf-16le".into(),
        ));
    }
    Ok(())
}

pub(crate) fn format(sample: &str) -> Result<Format, Error> {
    let lines: Vec<&str> =
        sample.lines().map(str::trim_ascii_end).filter(|line| !line.is_empty()).take(LINES).collect();
    let (markers, content): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| **line == "EOS" || line.starts_with('#') && !line.starts_with("#\t"));
    let most = |test: &dyn Fn(&str) -> bool| content.iter().filter(|line| test(line)).count() * 2 > content.len();
    let has_eos = markers.contains(&"EOS");
    if narabe_cabocha::is_xml(sample.as_bytes()) && sample.contains("<sentence") && sample.contains("<tok ") {
        Ok(Format::Cabocha)
    } else if has_eos && content.iter().any(|line| is_drawn_link(line)) {
        Err(Error::Failed(
            "this is CaboCha's drawing of a tree (-f0, its default, or -f2); run cabocha again with -f1".into(),
        ))
    } else if most(&|line| {
        narabe_cabocha::is_word_line(line) && !narabe_conll::is_row(line) || narabe_cabocha::is_chunk_line(line)
    }) && !content.iter().any(|line| narabe_knp::is_word_line(line))
    {
        Ok(if content.iter().any(|line| narabe_cabocha::is_chunk_line(line)) { Format::Cabocha } else { Format::Mecab })
    } else if (has_eos || content.iter().take(20).any(|line| narabe_knp::is_word_line(line)))
        && (content.is_empty() || most(&|line| narabe_knp::is_word_line(line) || line.starts_with(['*', '+', ';'])))
    {
        Ok(Format::Knp)
    } else if most(&narabe_conll::is_row)
        || content.first().is_some_and(|line| line.starts_with("1\t") && narabe_conll::is_row(line))
    {
        Ok(Format::Conll)
    } else if has_eos && most(&|line| line.contains('\t')) {
        Err(unclear("this ends its records with EOS, but its words are not laid out as MeCab's"))
    } else if is_ptb(sample)? {
        Ok(Format::Ptb)
    } else {
        text_or_tokens(&lines)
    }
}

fn unclear(why: &str) -> Error {
    Error::Failed(format!("the format is unclear: {why}; name it with --from"))
}

fn is_drawn_link(line: &str) -> bool {
    !line.contains('\t') && !line.is_ascii() && line.trim_end_matches([' ', '|']).ends_with("-D")
}

fn is_ptb(sample: &str) -> Result<bool, Error> {
    let records: Vec<&str> =
        narabe_ptb::records(sample).filter(|record| !record.trim_ascii().is_empty()).take(LINES / 10).collect();
    let trees = records.iter().filter(|record| opens_tree(record)).count();
    if trees * 2 <= records.len() && trees * 5 > records.len() {
        return Err(unclear("some lines are bracketed trees and others are not"));
    }
    Ok(trees * 2 > records.len())
}

/// A tree opens a second bracket straight after its first label, as a heading such as `(Ancient times)` does not.
fn opens_tree(record: &str) -> bool {
    let Some((scores, inside)) = record.split_once('(') else { return false };
    let after_label =
        inside.trim_ascii_start().trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-=|@".contains(c));
    let is_failure = inside.trim_ascii().trim_matches(['(', ')']).is_empty();
    scores.split_ascii_whitespace().all(|score| score.parse::<f64>().is_ok())
        && (is_failure
            || after_label.trim_ascii_start().starts_with('(') && !inside.split('(').next().is_some_and(has_lower_case))
}

fn has_lower_case(label: &str) -> bool {
    label.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// Tokenised text sets its commas and final stops apart, and has spaces between Japanese or Chinese words.
fn text_or_tokens(lines: &[&str]) -> Result<Format, Error> {
    let (mut marks, mut character_joints) = (Spacing::default(), Spacing::default());
    let is_character = |c| is_kana(c) || is_han(c);
    for line in lines {
        let (mut previous, mut is_spaced) = (None, false);
        for (at, c) in line.char_indices() {
            if c == ' ' {
                is_spaced = true;
                continue;
            }
            let rest = &line.as_bytes()[at + c.len_utf8()..];
            match (previous, c) {
                (Some(_), '、' | '，' | '。') => marks.add(is_spaced),
                (Some(_), ',') if rest.starts_with(b" ") => marks.add(is_spaced),
                (Some(before), '.' | '?' | '!') if rest.is_empty() && before != c && (c == '.' || line.is_ascii()) => {
                    marks.add(is_spaced)
                }
                (Some('a'..='z'), '\'') if rest.starts_with(b"s ") => marks.add(is_spaced),
                (Some(before), _) if is_character(before) && is_character(c) => character_joints.add(is_spaced),
                _ => {}
            }
            (previous, is_spaced) = (Some(c), false);
        }
    }
    let is_cjk = character_joints.all > marks.all;
    let is_tokenised = match (marks.share(), character_joints.share().filter(|_| is_cjk)) {
        (_, Some(joints)) if joints < 0.25 => false,
        (Some(0.3..0.7), _) if marks.all >= 20 => {
            return Err(unclear("some lines are split into tokens and others are raw text"));
        }
        (Some(marks), _) => marks >= 0.5,
        (None, joints) => {
            joints.is_some() || lines.iter().any(|line| line.contains(" n't") || line.contains(" &apos;"))
        }
    };
    Ok(if is_tokenised { Format::Tokens } else { Format::Text })
}

#[derive(Default)]
struct Spacing {
    spaced: usize,
    all: usize,
}

impl Spacing {
    fn add(&mut self, is_spaced: bool) {
        self.spaced += usize::from(is_spaced);
        self.all += 1;
    }

    fn share(&self) -> Option<f64> {
        (self.all > 0).then(|| self.spaced as f64 / self.all as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_is_recognised() {
        for (sample, expected) in [
            ("(Ancient times)\n(Middle (late) ages)\nIt rained.\n", Format::Text),
            ("(Ancient times)\n", Format::Text),
            ("1 man had a dog 2 big\n", Format::Text),
            ("# a hashtag, here.\n", Format::Text),
            ("私は ケーキを食べました。\n", Format::Text),
            ("私 は ケーキ を 食べ まし た\n", Format::Tokens),
            ("Mr. Lee paid 1,000 yen , too .\n", Format::Tokens),
            ("( (NP (NN tea)) )\n(())\n\n", Format::Ptb),
            ("(ROOT\n  (NP (NN tea)))\n", Format::Ptb),
            ("# text = 猫\n1\t猫\t猫\tNOUN\t名詞-普通名詞\t_\t0\troot\t_\t_\n", Format::Conll),
            ("* 0 -1D 0/0 0.0\n猫\t名詞\nEOS\n", Format::Cabocha),
            ("<sentence>\n <chunk id=\"0\" link=\"-1\"><tok id=\"0\">猫</tok></chunk>\n</sentence>\n", Format::Cabocha),
            ("猫\t名詞,一般\r\nEOS\r\n", Format::Mecab),
            ("# S-ID:1\n* 0 -1D\n+ 0 -1D\n猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0\nEOS\n", Format::Knp),
            // The first record may be longer than the sample.
            ("# S-ID:1\n* 0 -1D\n+ 0 -1D\n猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0\n", Format::Knp),
        ] {
            assert_eq!(format(sample).unwrap(), expected, "{sample}");
        }
    }

    #[test]
    fn doubt_names_the_remedy() {
        assert!(format("犬が-D\n  走る。\nEOS\n").unwrap_err().to_string().contains("-f1"));
        assert!(format(&"It is raw.\nIt is split .\n".repeat(20)).unwrap_err().to_string().contains("--from"));
    }
}
