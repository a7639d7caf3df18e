//! English: EWT and GUM, with spaCy's Brown clusters and the tags that CRAFT gives each word.

use std::collections::BTreeMap;

use anyhow::Result;
use narabe_parser::{ListedWord, Training};
use narabe_tokenize::Tokenizer;
use rustc_hash::FxHashMap;

use super::Trained;
use super::sources::{Numbering, Sources};

const LISTED_WORDS: usize = 220_000;

pub fn train(sources: &Sources) -> Result<Trained> {
    let treebank = [sources.treebank("en-ewt/train")?, sources.treebank("en-gum/train")?].concat();
    let words = listed_words(sources)?;
    let training = Training { words: &words, max_bytes: [2_600_000, 4_000_000, 1_500_000], ..Training::default() };
    let (tagger, parser) = training.train(&treebank, || ())?;
    Ok(Trained { tokenizer: Tokenizer::English, tagger, parser })
}

fn listed_words(sources: &Sources) -> Result<Vec<ListedWord>> {
    let table = |name: &str| sources.lexicon(&format!("spacy_lookups_data/data/en_lexeme_{name}.json.gz"));
    let clusters: FxHashMap<String, u64> = serde_json::from_str(&table("cluster")?)?;
    let log_probabilities: FxHashMap<String, f64> = serde_json::from_str(&table("prob")?)?;
    let mut words: Vec<_> = clusters.into_iter().filter(|(_, cluster)| *cluster != 0).collect();
    let rank = |form: &str| log_probabilities.get(form).copied().unwrap_or(f64::MIN);
    words.sort_by_cached_key(|(form, _)| ((-1000.0 * rank(form)) as u64, form.clone()));
    words.truncate(LISTED_WORDS);

    let readings = craft_readings(sources)?;
    let word = |(form, cluster): (String, u64)| ListedWord {
        readings: readings.get(&form.to_lowercase()).copied().unwrap_or(0),
        cluster: cluster as u16,
        form,
    };
    Ok(words.into_iter().map(word).collect())
}

/// For each lower-cased word of CRAFT, a number for the set of its usual tags.
fn craft_readings(sources: &Sources) -> Result<BTreeMap<String, u16>> {
    let mut counts: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new();
    for record in narabe_ptb::records(&sources.text("treebanks/en-craft/train.ptb.gz")?) {
        let Ok(tree) = narabe_ptb::parse(record)?.tree() else { continue };
        for word in tree.sentence().words() {
            *counts.entry(word.form().to_lowercase()).or_default().entry(word.tag().into()).or_default() += 1;
        }
    }
    let mut sets = Numbering::default();
    let readings = counts.into_iter().map(|(form, tags)| {
        let total: u32 = tags.values().sum();
        let usual: Vec<_> = tags.into_iter().filter(|(_, count)| count * 10 >= total).map(|(tag, _)| tag).collect();
        (form, sets.of(usual) as u16)
    });
    Ok(readings.collect())
}
