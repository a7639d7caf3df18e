use std::sync::LazyLock;

use narabe_tree::Sentence;
use proptest::prelude::*;

use crate::*;

static JAPANESE: LazyLock<Tokenizer> = LazyLock::new(|| {
    let mut treebank = Vec::new();
    for object in ["パン", "魚", "野菜", "ケーキ", "果物", "カレー", "スープ", "サラダ", "バナナ"]
    {
        for subject in ["私", "学生", "先生", "ネコ"] {
            let mut sentence = Sentence::from_words([subject, "は", object, "を", "食べ", "た", "。"]);
            sentence.tokens_mut().iter_mut().for_each(|token| token.joins_next = true);
            treebank.push(sentence);
        }
    }
    let data = SegmenterData { treebank: treebank.iter().collect(), ..SegmenterData::default() };
    Tokenizer::Learned(Box::new(Segmenter::train(data)))
});

#[test]
fn english_follows_the_web_treebank() {
    for (line, words) in [
        ("I can't, and Ann's dogs won’t.", "I ca n't , and Ann 's dogs wo n’t ."),
        ("Mr. O'Neil (of AT&T) cannot e-mail the U.S.", "Mr. O'Neil ( of AT&T ) can not e-mail the U.S ."),
        ("A well-known 1,000.50% rise at 9:30pm...", "A well - known 1,000.50 % rise at 9:30 pm ..."),
        (
            "See <https://example.org/a?b=1>, or ann.lee@example.org.",
            "See < https://example.org/a?b=1 > , or ann.lee@example.org .",
        ),
        ("\"Why?!\" the boys' aunt asked--twice :)", "\" Why ?! \" the boys ' aunt asked -- twice :)"),
        ("No. 5 ran 1185-1333, e.g. here\u{a0}and\u{3000}there", "No. 5 ran 1185 - 1333 , e.g. here and there"),
    ] {
        assert_eq!(Tokenizer::English.tokenize(line).to_string(), words);
    }
}

#[test]
fn plain_splitting_keeps_marks_with_their_letters() {
    assert_eq!(Tokenizer::Plain.tokenize("Türkiye'de, हिन्दी (3,5)!").to_string(), "Türkiye'de , हिन्दी ( 3,5 ) !");
}

#[test]
fn a_segmenter_splits_unseen_words_and_either_width() {
    assert_eq!(JAPANESE.tokenize("先生はチーズを食べた。").to_string(), "先生 は チーズ を 食べ た 。");
    assert_eq!(JAPANESE.tokenize("ﾈｺはﾊﾟﾝを食べた｡").to_string(), "ﾈｺ は ﾊﾟﾝ を 食べ た ｡");
}

#[test]
fn joining_undoes_other_tools() {
    assert_eq!(Tokenizer::English.join(["don", "&apos;t", "-LRB-", "&amp;lt;"]).0, "don't ( &lt;");
    let (text, places) = JAPANESE.join(["行", "っ", "た", "New", "York"]);
    assert_eq!((text.as_str(), &places[3..]), ("行ったNew York", &[9..12, 13..17][..]));
}

#[test]
fn paragraphs_split_only_where_sentences_end() {
    for expected in [
        &[
            "Dr. J. Smith paid 3.5 dollars, e.g. for tea.",
            "\"Why?\" she asked.",
            "(He left. She stayed.)",
            "No. 5 won!",
        ][..],
        &["1. Mix the eggs etc. and stir.", "He said \"Go.\"", "We went."],
        &["彼は「行く。待て。」と言った。", "値は３．５だ！", "本当?", "はい。"],
        &["他说：“我来了。”", "我们走吧！"],
    ] {
        assert_eq!(sentences(&expected.join(" ")).collect::<Vec<_>>(), expected);
    }
    assert_eq!(sentences("雨だ。帰ろう。").count(), 2);
    assert_eq!(sentences(" \t").count(), 0);
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn nothing_but_white_space_is_lost(line in "(\\PC|[ \t\u{3000}\u{301}.'’@&:/(「」。私はa1-]|n't|www\\.){0,40}") {
        for tokenizer in [&Tokenizer::Plain, &Tokenizer::English, &JAPANESE] {
            let sentence = tokenizer.tokenize(&line);
            prop_assert!(sentence.forms().all(|form| !form.is_empty()));
            prop_assert_eq!(sentence.forms().collect::<String>(), without_spaces(&line));
            prop_assert!(text_of(&sentence).split_whitespace().eq(line.split_whitespace()));
        }
        prop_assert_eq!(without_spaces(&sentences(&line).collect::<String>()), without_spaces(&line));
    }
}
