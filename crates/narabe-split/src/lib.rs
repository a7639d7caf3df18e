//! Splits a tagged Chinese sentence into clauses, after Goh and Sumita §3.1.
//!
//! A comma ends a clause if the word after it is tagged AD, BA, CC, CS, DT, LB, P, PN or VV, or the word before it
//! LC. GSD's tags and universal tags are mapped onto these. This crate reads tags, and knows no tree or method.
//!
//! ```
//! use narabe_tree::{Sentence, Upos};
//!
//! let mut sentence = Sentence::from_words(["下雨", "，", "我", "回家"]);
//! sentence.tokens_mut()[2].upos = Some(Upos::Pron);
//! assert_eq!(narabe_split::clause_starts(&sentence), [2]);
//! ```

use narabe_tree::punctuation::pairs;
use narabe_tree::{Sentence, Tag, Upos, Word};

/// The first word of each clause but the first. Brackets and quotations are not split.
pub fn clause_starts(sentence: &Sentence) -> Vec<usize> {
    let mut starts: Vec<usize> = all_clause_starts(sentence).collect();
    if !starts.is_empty() {
        let pairs = pairs(sentence);
        starts.retain(|start| !pairs.iter().any(|pair| pair.words.start() < start && start <= pair.words.end()));
    }
    starts
}

/// The word after each comma at which the paper splits, in brackets too.
pub fn all_clause_starts(sentence: &Sentence) -> impl Iterator<Item = usize> {
    (2..sentence.len()).filter(|&start| {
        matches!(sentence.form(start - 1), "，" | "," | "﹐")
            && (opens_clause(sentence, start) || is_localizer(sentence.word(start - 2)))
    })
}

fn opens_clause(sentence: &Sentence, index: usize) -> bool {
    use Tag::*;
    let word = sentence.word(index);
    match Tag::of(word) {
        Ad | Ba | Cc | Cs | Dt | Lb | P | Pn | Vv => true,
        // GSD's names for the same classes. Modals are VV in the Chinese Treebank.
        Rb | In | Prp | Wp | Md => true,
        Bb => !is_short_passive(sentence, index),
        // GSD writes an adverb and the copula as one word, as in 也是.
        Vc => word.form().chars().count() > 1,
        Unknown => match word.upos() {
            Some(Upos::Adv | Upos::Adp | Upos::Cconj | Upos::Sconj | Upos::Det | Upos::Pron) => true,
            Some(Upos::Verb | Upos::Aux) => !is_copula_or_have(word) && !is_short_passive(sentence, index),
            _ => false,
        },
        _ => false,
    }
}

/// VC and VE, which the paper's table leaves out.
fn is_copula_or_have(word: Word<'_>) -> bool {
    matches!(word.form(), "是" | "为" | "為" | "有" | "没有" | "沒有" | "无" | "無")
}

/// SB: 被 directly before its verb.
fn is_short_passive(sentence: &Sentence, index: usize) -> bool {
    let is_verb = |word: Word<'_>| word.upos().unwrap_or(Tag::of(word).upos()) == Upos::Verb;
    sentence.form(index) == "被" && index + 1 < sentence.len() && is_verb(sentence.word(index + 1))
}

/// Only the Chinese Treebank has a tag for localisers. Elsewhere, an adposition before a comma is one.
fn is_localizer(word: Word<'_>) -> bool {
    match Tag::of(word) {
        Tag::Lc | Tag::In => true,
        Tag::Unknown => word.upos() == Some(Upos::Adp),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words are written `form/TAG`, with a treebank tag or a universal one.
    fn starts(text: &str) -> Vec<usize> {
        let words: Vec<_> = text.split(' ').map(|word| word.split_once('/').unwrap()).collect();
        let mut sentence = Sentence::from_words(words.iter().map(|word| word.0));
        for (index, (_, tag)) in words.into_iter().enumerate() {
            match Upos::from_name(tag) {
                Some(upos) => sentence.tokens_mut()[index].upos = Some(upos),
                None => sentence.tokens_mut()[index].tag = sentence.store(tag),
            }
        }
        clause_starts(&sentence)
    }

    #[test]
    fn each_tag_of_table_1_splits() {
        for tag in ["AD", "BA", "CC", "CS", "DT", "LB", "P", "PN", "VV"] {
            assert_eq!(starts(&format!("来/VV ，/PU 甲/{tag}")), [2], "{tag}");
        }
        assert_eq!(starts("会议/NN 后/LC ，/PU 主席/NN"), [3]);
    }

    #[test]
    fn other_tags_and_other_marks_do_not() {
        for next in ["书/NN", "北京/NR", "是/VC", "有/VE", "好/VA", "被/SB", "三/CD", "是/AUX", "有/VERB", "书/NOUN"]
        {
            assert_eq!(starts(&format!("来/VV ，/PU {next}")), [], "{next}");
        }
        assert_eq!(starts("唱/VV 、/PU 跳/VV"), []);
    }

    #[test]
    fn tag_sets_agree() {
        for text in [
            "会议/NN 后/IN ，/, 主席/NN 说/VV ，/, 他/PRP",
            "会议/NOUN 后/ADP ,/PUNCT 主席/NOUN 说/VERB ,/PUNCT 他/PRON",
        ] {
            assert_eq!(starts(text), [3, 6]);
        }
    }

    #[test]
    fn brackets_are_not_split() {
        assert_eq!(starts("（/PU 来/VV ，/PU 去/VV ）/PU ，/PU 他/PN"), [6]);
    }
}
