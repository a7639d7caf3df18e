//! The plain and the conjunctive form of the predicate that ends a text.

use super::verb::{self, Inflection};
use crate::text::Text;

/// Polite endings, the inflection that replaces each, and what follows that.
const POLITE: [(&str, Inflection, &str); 6] = [
    ("ませんでした", Inflection::Negative, " なかっ た"),
    ("ません", Inflection::Negative, " ない"),
    ("ましょう", Inflection::Volitional, ""),
    ("ました", Inflection::Past, ""),
    ("まして", Inflection::Te, ""),
    ("ます", Inflection::Present, ""),
];

/// What may follow a polite ending in a clause that leads on.
const CONNECTIVES: [&str; 18] = [
    "が",
    "けれども",
    "けれど",
    "けど",
    "ので",
    "のに",
    "から",
    "し",
    "と",
    "か どう か",
    "か",
    "ら",
    "なら",
    "ため",
    "とき",
    "よう に",
    "も",
    "こと",
];

/// Nouns and adjectival nouns that end like an adjective or a past verb.
const FALSE_PREDICATES: &str = "きれい 嫌い みたい くらい ぐらい 違い せい 合い 思い 願い 戦い 盛ん くさん さん あなた かた \
    つつ べく なく よう ほう ふう";

/// Whether the text ends in a predicate that could end a sentence.
pub(super) fn is_finite(text: &Text) -> bool {
    "うくぐすつぬぶむるただい".contains(text.last()) && !text.ends_with_any(FALSE_PREDICATES)
}

/// Takes the politeness out of the last predicate, and makes its copula である, which can precede anything.
pub(super) fn make_plain(text: &mut Text) {
    for connective in std::iter::once("").chain(CONNECTIVES) {
        if !text.ends_with(connective) {
            continue;
        }
        let mut predicate = text.clone();
        predicate.strip(connective);
        if connective.is_empty() {
            predicate.strip("ね");
            predicate.strip("よ");
        }
        if drop_politeness(&mut predicate) {
            *text = predicate;
            if connective == "ら" {
                text.push(connective)
            } else {
                text.push_tokens(connective)
            }
            return;
        }
    }
    let mut before = text.clone();
    let is_past_verb = |stem: &Text| stem.ends_with_any("ん い") && !stem.ends_with_any(FALSE_PREDICATES);
    if !text.ends_with_any("ただ まだ 未だ 甚だ") && before.strip("だ") && !is_past_verb(&before) {
        add_copula(&mut before);
        *text = before;
    }
}

fn drop_politeness(text: &mut Text) -> bool {
    if let Some(&(_, inflection, rest)) = POLITE.iter().find(|(ending, ..)| text.strip(ending)) {
        let is_negative = matches!(inflection, Inflection::Negative);
        // The negative of ある is ない alone.
        let inflected = is_negative && (text.strip("あり") || text.strip("ござい")) || verb::inflect(text, inflection);
        text.push(rest);
        return inflected;
    } else if text.strip("です") {
        add_copula(text);
        return true;
    }
    let is_request = (text.strip("ください") || text.strip("下さい")) && text.ends_with_any("て で");
    if is_request {
        text.push(" ほしい");
    }
    is_request || text.replace("でした", " で あっ た") || text.replace("でしょう", " だろ う")
}

/// Ends a text from which です or だ was taken.
fn add_copula(text: &mut Text) {
    // The の of のです only explains, and the predicate is before it.
    let mut explained = text.clone();
    let explains = !text.ends_with_any("もの さん") && (explained.strip("の") || explained.strip("ん"));
    if explains && (explained.replace("な", " で ある") || is_finite(&explained)) {
        *text = explained;
    } else if !(text.ends_with_any("い た") && is_finite(text)) {
        text.push(" で ある");
    }
}

/// Puts a plain predicate in its conjunctive form.
pub(super) fn make_te(text: &mut Text) {
    let endings = [
        ("だろう", " だろ う し"),
        ("なかった", " なく て"),
        ("かった", "く て"),
        ("だった", " で あっ て"),
        ("た", " て"),
        ("だ", " で"),
        ("いい", " よく て"),
        ("い", "く て"),
    ];
    // 分かった is a verb, and 高かった an adjective.
    let is_verb = text.ends_with_any("分かった わかった かかった 掛かった つかった 向かった 助かった 預かった");
    if is_verb {
        text.replace("た", " て");
    } else if !endings.iter().any(|(ending, te)| text.replace(ending, te)) {
        verb::to_stem(text);
        verb::inflect(text, Inflection::Te);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks pairs written as `before>after`.
    fn check(edit: fn(&mut Text), pairs: &str) {
        for (before, after) in pairs.split('|').filter_map(|pair| pair.trim().split_once('>')) {
            let mut text = Text::new(before, before.contains(' '));
            edit(&mut text);
            assert_eq!(text.text, after);
        }
    }

    #[test]
    fn each_class_of_verb_loses_its_politeness() {
        check(
            make_plain,
            "勝ちます>勝つ|書きました>書いた|行きました>行った|泳ぎました>泳いだ|読みません>読まない|買いません>買わない|
             食べます>食べる|起きました>起きた|見ませんでした>見なかった|住んでいます>住んでいる|帰ってきます>帰ってくる|
             勉強します>勉強する|話します>話す|愛します>愛する|動かします>動かす|気がします>気がする|できます>できる|
             本がありません>本がない|雨が降りました>雨が降った|行きましょう>行こう|くださいます>くださる|
             読んで下さい>読んでほしい",
        );
    }

    #[test]
    fn so_do_copulas_and_adjectives() {
        check(
            make_plain,
            "学生です>学生である|学生だ>学生である|学生でした>学生であった|高いです>高い|高かったです>高かった|
             きれいです>きれいである|来るでしょう>来るだろう|来たのです>来た|本なんです>本である|私のものです>私のものである",
        );
    }

    #[test]
    fn a_connective_stays_and_a_sentence_particle_goes() {
        check(
            make_plain,
            "勝ちましたが>勝ったが|雨ですから>雨であるから|来ましたら>来たら|来ますよね>来る|来ますか>来るか",
        );
    }

    #[test]
    fn what_is_plain_is_left_alone() {
        check(
            make_plain,
            "彼を励ます>彼を励ます|目を覚ました>目を覚ました|読んだ>読んだ|勝てば>勝てば|ただ>ただ|he left>he left",
        );
    }

    #[test]
    fn tokens_stay_tokens() {
        check(make_plain, "本 を 書き まし た>本 を 書い た|勉強 し ます が>勉強 する が|学生 です>学生 で ある");
    }

    #[test]
    fn conjunctive_forms() {
        check(
            make_te,
            "引っ越した>引っ越して|読んだ>読んで|食べる>食べて|帰る>帰って|行く>行って|勉強する>勉強して|住んでいる>住んでいて|
             高い>高くて|高かった>高くて|分かった>分かって|来ない>来なくて|学生である>学生であって",
        );
    }
}
