//! Japanese: GSD and Kyoto University's Wikipedia corpus, with UniDic's word list and text that MeCab has split with it.

use std::collections::BTreeMap;

use anyhow::Result;
use narabe_parser::{Beam, ListedWord, Training};
use narabe_tokenize::{DictionaryWord, Folding, Segmenter, SegmenterData, Tokenizer};
use narabe_tree::{DepTree, Sentence};
use rustc_hash::FxHashMap;

use super::sources::{Numbering, Sources};
use super::{Trained, kyoto_style, unidic};

const LISTED_WORDS: usize = 300_000;

pub fn train(sources: &Sources) -> Result<Trained> {
    let treebank = sources.treebank("ja-gsd/train")?;
    let silver = silver(sources)?;
    let (dictionary, words) = word_lists(sources, &silver)?;
    let segmenter = Segmenter::train(SegmenterData {
        treebank: treebank.iter().map(DepTree::sentence).collect(),
        silver: &silver,
        words: &dictionary,
        folding: Folding::default(),
        seed: 1,
    });
    let training = Training {
        words: &words,
        beam: Beam { width: 2, slack: 40.0 },
        training_beam: Beam { width: 6, slack: 90.0 },
        takes_shortcuts: true,
        max_bytes: [1_200_000, 1_500_000, 600_000],
        ..Training::default()
    };
    let draft = Training { epochs: 3, beam: Beam { width: 3, slack: 60.0 }, ..training.clone() };

    let (tagger, parser) = draft.train(&treebank, || ())?;
    let model = Trained { tokenizer: Tokenizer::Learned(Box::new(segmenter)), tagger, parser };
    let chunk_trees = kyoto_style::chunk_trees(sources, "train")?;
    let chunk_arcs: Vec<_> = chunk_trees.iter().filter_map(|tree| kyoto_style::word_tree(tree, &model)).collect();

    let (tagger, parser) = draft.train(&chunk_arcs, || ())?;
    // Where the two treebanks disagree, the methods expect Kyoto's arcs, so those count twice.
    let mut both = [&chunk_arcs[..], &chunk_arcs].concat();
    for tree in &treebank {
        both.push(kyoto_style::with_conjuncts(tree, &tagger, &parser)?);
    }
    let (tagger, parser) = training.train(&both, || ())?;
    Ok(Trained { tagger, parser, ..model })
}

/// Samples of the raw corpora, as MeCab splits them.
fn silver(sources: &Sources) -> Result<Vec<Sentence>> {
    let (kyoto, tanaka, manuals) =
        (sources.text("kyoto/train.ja.gz")?, sources.text("tanaka/train.ja.gz")?, sources.text("zhja/train.ja.gz")?);
    let lines = kyoto.lines().step_by(6).chain(tanaka.lines().step_by(3)).chain(manuals.lines().step_by(4));
    unidic::analyse(sources, &lines.collect::<Vec<_>>())
}

/// UniDic's likelier words, for the segmenter and for the tagger.
fn word_lists(sources: &Sources, silver: &[Sentence]) -> Result<(Vec<DictionaryWord>, Vec<ListedWord>)> {
    let mut counts: FxHashMap<(&str, &str), f64> = FxHashMap::default();
    silver
        .iter()
        .flat_map(Sentence::words)
        .for_each(|word| *counts.entry((word.form(), word.tag())).or_default() += 1.0);
    let total: f64 = counts.values().sum();

    let entries = unidic::entries(sources)?;
    let mut weights: BTreeMap<&str, BTreeMap<&str, f64>> = BTreeMap::new();
    for entry in &entries {
        // An unseen word counts for a fraction that falls as MeCab's cost for it rises.
        let prior = 0.5 / (1.0 + (f64::from(entry.cost) / 1500.0 - 3.0).exp());
        let count = counts.get(&(entry.form.as_str(), entry.reading.as_str())).copied().unwrap_or(0.0);
        let weight = weights.entry(&entry.form).or_default().entry(&entry.reading).or_default();
        *weight = weight.max(count + prior);
    }
    let mut words: Vec<_> =
        weights.into_iter().map(|(form, readings)| (readings.values().sum::<f64>(), form, readings)).collect();
    words.sort_by(|a, b| b.0.total_cmp(&a.0));
    words.truncate(LISTED_WORDS);

    let (mut classes, mut sets) = (Numbering::default(), Numbering::default());
    let lists = words.into_iter().map(|(weight, form, readings)| {
        let mut readings: Vec<_> = readings.into_iter().filter(|(_, share)| share * 30.0 >= weight).collect();
        readings.sort_by(|a, b| b.1.total_cmp(&a.1));
        let class = classes.of(readings[0].0).min(255) as u8;
        let set = sets.of(readings.iter().take(2).map(|(reading, _)| *reading).collect::<Vec<_>>()) as u16;
        let listed = ListedWord { form: form.into(), cluster: class.into(), readings: set };
        (DictionaryWord { form: form.into(), probability: weight / total, class }, listed)
    });
    Ok(lists.unzip())
}
