use narabe_order::Links;

use crate::*;

type Pair = (Vec<String>, Vec<String>);

/// Sentences of distinct words, translated word for word with the second half reversed, and their true links.
fn toy_pairs(count: usize) -> (Vec<Pair>, Vec<Links>) {
    let mut random = fastrand::Rng::with_seed(1);
    let pair = |_| {
        let mut words: Vec<u32> = (0..200).collect();
        random.shuffle(&mut words);
        words.truncate(random.usize(2..30));
        let mut order: Vec<usize> = (0..words.len()).collect();
        order[words.len() / 2..].reverse();
        let source = words.iter().map(|word| format!("s{word}")).collect();
        let target = order.iter().map(|&word| format!("t{}", words[word])).collect();
        ((source, target), order.into_iter().zip(0..).collect::<Links>())
    };
    (0..count).map(pair).unzip()
}

fn aligned(pairs: &[Pair], word_order: WordOrder) -> Vec<Links> {
    let mut corpus = Corpus::default();
    for (source, target) in pairs {
        corpus.push(source.iter().map(String::as_str), target.iter().map(String::as_str));
    }
    align(&corpus, Options { word_order, ..Options::default() }, &|share| assert!((0.0..=1.0).contains(&share)))
}

fn pair(source: &str, target: &str) -> Pair {
    let words = |text: &str| text.split_whitespace().map(String::from).collect();
    (words(source), words(target))
}

#[test]
fn a_word_for_word_translation_is_recovered() {
    let (pairs, links) = toy_pairs(600);
    assert_eq!(aligned(&pairs, WordOrder::Used), links);
    assert_eq!(aligned(&pairs, WordOrder::Ignored), links);
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    // Mismatched lines leave many links in doubt, where any difference in rounding would show.
    let (mut pairs, _) = toy_pairs(900);
    for index in (0..800).step_by(2) {
        pairs[index].1 = pairs[index + 2].1.clone();
    }
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| aligned(&pairs, WordOrder::Used))
    };
    assert_eq!(on(1), on(7));
}

#[test]
fn links_made_without_word_order_follow_the_words() {
    let (mut pairs, _) = toy_pairs(60);
    let before = aligned(&pairs, WordOrder::Ignored);
    pairs.iter_mut().for_each(|(source, _)| source.reverse());
    for ((after, before), (source, _)) in aligned(&pairs, WordOrder::Ignored).iter().zip(&before).zip(&pairs) {
        assert_eq!(&after.iter().map(|(word, target)| (source.len() - 1 - word, target)).collect::<Links>(), before);
    }
}

#[test]
fn words_spelled_alike_link_at_first_sight() {
    let (mut pairs, _) = toy_pairs(300);
    pairs.push(pair("Python s1 1868 s2 数据", "t1 数値 t2 ｐｙｔｈｏｎ １８６８"));
    assert_eq!(aligned(&pairs, WordOrder::Used)[300].to_string(), "0-3 1-0 2-4 3-2 4-1");
}

#[test]
fn empty_and_overlong_sides_keep_their_lines() {
    let (mut pairs, mut links) = toy_pairs(300);
    for odd in [pair("", "t1"), pair("s1", ""), pair("", ""), pair(&"s1 ".repeat(MAX_WORDS + 1), "t1")] {
        pairs.insert(7, odd);
        links.insert(7, Links::default());
    }
    assert_eq!(aligned(&pairs, WordOrder::Used), links);
    assert_eq!(aligned(&[], WordOrder::Used), []);
    assert_eq!(aligned(&[pair("", "")], WordOrder::Used), [Links::default()]);
}

#[test]
fn the_longest_pair_does_not_underflow() {
    let (mut pairs, _) = toy_pairs(300);
    let side = |prefix| (0..MAX_WORDS).map(|word| format!("{prefix}{}", word % 200)).collect();
    pairs.push((side("s"), side("t")));
    assert_eq!(aligned(&pairs, WordOrder::Used)[300], (0..MAX_WORDS).map(|word| (word, word)).collect());
}
