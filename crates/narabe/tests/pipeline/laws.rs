//! The first three laws, on random Japanese trees: broken, crossing and full of stray brackets.

use narabe::io::Writer;
use narabe::{Corpus, Extension, Form, Format, InputOptions, MethodOptions};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

#[rustfmt::skip]
const WORDS: [(&str, &str); 20] = [
    ("犬", "名詞,一般"), ("本", "名詞,一般"), ("読み", "動詞,自立"), ("走る", "動詞,自立"), ("た", "助動詞,*"),
    ("は", "助詞,係助詞"), ("が", "助詞,格助詞"), ("を", "助詞,格助詞"), ("と", "助詞,並立助詞"), ("て", "助詞,接続助詞"),
    ("、", "記号,読点"), ("。", "記号,句点"), ("（", "記号,括弧開"), (")", "名詞,サ変接続"), ("「", "記号,括弧開"),
    ("」", "記号,括弧閉"), ("\"", "記号,*"), ("\u{3000}", "記号,空白"), ("EOS", "名詞,一般"), ("犬", "名詞,一般\tO\tid=1 ga=1 o=1"),
];

/// A record, and its words.
fn record() -> impl Strategy<Value = (String, Vec<&'static str>)> {
    let chunk =
        (prop::collection::vec(select(&WORDS[..]), 1..5), any::<Index>(), 0..20, select(&["D", "D", "D", "P"][..]));
    prop::collection::vec(chunk, 0..9).prop_map(|chunks| {
        let mut text = String::new();
        for (id, (words, head, oddity, link)) in chunks.iter().enumerate() {
            let later = chunks.len() - id - 1;
            let head = match oddity {
                0 => head.index(chunks.len() + 1) as isize,
                _ if *oddity == 1 || later == 0 => -1,
                _ => (id + 1 + head.index(later)) as isize,
            };
            text += &format!("* {id} {head}{link}\n");
            text.extend(words.iter().map(|(form, tag)| format!("{form}\t{tag}\n")));
        }
        (text + "EOS\n", chunks.iter().flat_map(|(words, ..)| words.iter().map(|(form, _)| *form)).collect())
    })
}

fn method() -> impl Strategy<Value = MethodOptions> {
    let extensions = vec![Extension::Parentheses, Extension::Passive, Extension::SubjectPhrase];
    prop_oneof![
        select(&["rev", "flatten", "hoshino", "pas"][..]).prop_map(MethodOptions::named),
        prop::sample::subsequence(extensions, 0..3)
            .prop_map(|without| MethodOptions { without, ..MethodOptions::named("pas") }),
    ]
}

fn reordered(file: &str, method: &MethodOptions, form: Form, threads: usize) -> String {
    let output = tempfile::NamedTempFile::new().unwrap();
    let corpus = Corpus::text(file, InputOptions { format: Some(Format::Cabocha), ..InputOptions::default() });
    let outputs = vec![(form, Writer::create(output.path()).unwrap())];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| narabe::reorder(corpus, method, outputs, &Default::default())).unwrap();
    std::fs::read_to_string(output.path()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 24, max_shrink_iters: 500, ..ProptestConfig::default() })]

    #[test]
    fn each_record_keeps_its_line_and_its_words_on_any_number_of_threads(
        records in prop::collection::vec(record(), 0..900),
        method in method(),
    ) {
        let file: String = records.iter().map(|(text, _)| text.as_str()).collect();
        let output = reordered(&file, &method, Form::Jsonl, 1);
        prop_assert_eq!(&output, &reordered(&file, &method, Form::Jsonl, 5));
        prop_assert_eq!(output.lines().count(), records.len());
        for (line, (_, words)) in output.lines().zip(&records) {
            let line: serde_json::Value = serde_json::from_str(line).unwrap();
            let mut order: Vec<usize> = serde_json::from_value(line["order"].clone()).unwrap();
            prop_assert_eq!(&line["tokens"], &serde_json::json!(words));
            prop_assert_eq!(&line["output"], &serde_json::json!(order.iter().map(|&word| words[word]).collect::<Vec<_>>()));
            order.sort_unstable();
            prop_assert!(order.into_iter().eq(0..words.len()));
        }
    }

    #[test]
    fn reordered_conllu_reads_back_as_the_same_words(records in prop::collection::vec(record(), 1..100), method in method()) {
        let file: String = records.iter().map(|(text, _)| text.as_str()).collect();
        let conllu = reordered(&file, &method, Form::Conllu, 1);
        let words = |record| match narabe_conll::parse(record).unwrap() {
            narabe::tree::Parsed::Tree(tree) => tree.into_sentence(),
            narabe::tree::Parsed::Failed(sentence, _) => sentence,
        };
        let read_back: String = narabe_conll::records(&conllu).map(|record| format!("{}\n", words(record))).collect();
        prop_assert_eq!(read_back, reordered(&file, &method, Form::Text, 1));
    }
}
