//! The text that a parser was given, beside what it made of it.

use narabe_order::TokenMatch;
use narabe_tree::{Fault, Sentence};
use rustc_hash::FxHashSet;

use crate::input::format::sentence_of;
use crate::input::side_file::SideLine;
use crate::{Analysis, Error, Record};

/// The length of the runs of letters by which two texts are compared.
const RUN: usize = 4;

/// Gives a record the words of its line if the parser dropped them. Otherwise checks that the line is the record's, as
/// a file that has slipped would put the wrong sentence in each gap.
pub(super) fn restore_or_check(record: &mut Record<'_>, line: &SideLine) -> Result<(), Error> {
    match &mut record.analysis {
        Analysis::Failed(sentence, Fault::WordsDropped) => {
            *sentence = sentence_of(&line.text, line.text.split_whitespace()).map_err(|error| line.error(error))?;
            Ok(())
        }
        analysis if resembles(analysis.sentence(), &line.text) => Ok(()),
        _ => Err(line.error(format_args!(
            "this is not the sentence at {}:{}; --text needs the parser's input, a line for each record",
            record.file, record.line
        ))),
    }
}

/// Parsers respell words, rewrite quotes and cut long sentences short, so half of the sentence must be in the line.
fn resembles(sentence: &Sentence, line: &str) -> bool {
    if TokenMatch::new(sentence.forms(), line.split_whitespace()).is_ok() {
        return true;
    }
    let (parsed, given) = (letters(sentence.forms()), letters(line.split_whitespace()));
    let run = parsed.len().clamp(1, RUN);
    let given: FxHashSet<&[char]> = given.windows(run).collect();
    2 * parsed.windows(run).filter(|letters| given.contains(letters)).count() >= parsed.windows(run).len()
}

fn letters<'a>(words: impl Iterator<Item = &'a str>) -> Vec<char> {
    let text: String = words.map(narabe_tokenize::unescape).collect();
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
