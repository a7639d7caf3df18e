//! English: EWT and GUM, with spaCy's Brown clusters, and silver trees that start from spaCy's and from CRAFT's.

use std::collections::BTreeMap;

use anyhow::Result;
use narabe_parser::{Beam, ListedWord, Margin, Training};
use narabe_schemes::{Language, normalize_phrases};
use narabe_tokenize::Tokenizer;
use narabe_tree::DepTree;
use rustc_hash::FxHashMap;

use super::sources::{Numbering, Sources};
use super::{Trained, spacy};

const LISTED_WORDS: usize = 220_000;
/// Each raw corpus, the step between the lines that are taken from it, and the most that are.
const RAW_TEXT: [(&str, usize, usize); 2] = [("kyoto/train.en.gz", 5, 80_000), ("tanaka/train.en.gz", 4, 40_000)];

pub fn train(sources: &Sources) -> Result<Trained> {
    let treebank = [sources.treebank("en-ewt/train")?, sources.treebank("en-gum/train")?].concat();
    let craft = craft(sources)?;
    let words = listed_words(sources, &craft)?;
    let shared = Training {
        words: &words,
        sees_context: true,
        max_bytes: [2_600_000, 4_000_000, 1_500_000],
        ..Training::default()
    };

    let teacher = Training { epochs: 6, beam: shared.training_beam, ..shared.clone() };
    let corrector =
        teacher.train_corrector(&treebank, &spacy::parse(sources, treebank.iter().map(DepTree::sentence))?)?;
    let mut silver = Vec::new();
    for (path, step, most) in RAW_TEXT {
        let text = sources.text(path)?;
        let sentences: Vec<_> =
            text.lines().step_by(step).take(most).map(|line| Tokenizer::English.tokenize(line)).collect();
        silver.extend(spacy::parse(sources, sentences.iter())?.iter().map(|draft| corrector.correct(draft)));
    }
    silver.extend(craft.iter().map(|draft| corrector.correct(draft)));

    let student = Training {
        silver: &silver,
        beam: Beam { width: 4, slack: 100.0 },
        training_beam: Beam { width: 8, slack: 150.0 },
        margin: Margin { least: 40.0, growth: 15.0 },
        max_bytes: [2_600_000, 4_200_000, 1_200_000],
        ..shared
    };
    let (tagger, parser) = student.train(&treebank, || ())?;
    Ok(Trained { tokenizer: Tokenizer::English, tagger, parser })
}

/// CRAFT's constituency trees, as dependencies.
fn craft(sources: &Sources) -> Result<Vec<DepTree>> {
    let mut trees = Vec::new();
    for record in narabe_ptb::records(&sources.text("treebanks/en-craft/train.ptb.gz")?) {
        let Ok(tree) = narabe_ptb::parse(record)?.tree() else { continue };
        trees.push(normalize_phrases(&tree, Language::English)?.to_dep_tree()?);
    }
    Ok(trees)
}

fn listed_words(sources: &Sources, craft: &[DepTree]) -> Result<Vec<ListedWord>> {
    let table = |name: &str| sources.lexicon(&format!("spacy_lookups_data/data/en_lexeme_{name}.json.gz"));
    let clusters: FxHashMap<String, u64> = serde_json::from_str(&table("cluster")?)?;
    let log_probabilities: FxHashMap<String, f64> = serde_json::from_str(&table("prob")?)?;
    let mut words: Vec<_> = clusters.into_iter().filter(|(_, cluster)| *cluster != 0).collect();
    let rank = |form: &str| log_probabilities.get(form).copied().unwrap_or(f64::MIN);
    words.sort_by_cached_key(|(form, _)| ((-1000.0 * rank(form)) as u64, form.clone()));
    words.truncate(LISTED_WORDS);

    let readings = craft_readings(craft);
    let word = |(form, cluster): (String, u64)| ListedWord {
        readings: readings.get(&form.to_lowercase()).copied().unwrap_or(0),
        cluster: cluster as u16,
        form,
    };
    Ok(words.into_iter().map(word).collect())
}

/// For each lower-cased word of CRAFT, a number for the set of its usual tags.
fn craft_readings(craft: &[DepTree]) -> BTreeMap<String, u16> {
    let mut counts: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new();
    for word in craft.iter().flat_map(|tree| tree.sentence().words()) {
        *counts.entry(word.form().to_lowercase()).or_default().entry(word.tag().into()).or_default() += 1;
    }
    let mut sets = Numbering::default();
    let readings = counts.into_iter().map(|(form, tags)| {
        let total: u32 = tags.values().sum();
        let usual: Vec<_> = tags.into_iter().filter(|(_, count)| count * 10 >= total).map(|(tag, _)| tag).collect();
        (form, sets.of(usual) as u16)
    });
    readings.collect()
}
