//! Chinese: GSD, with jieba's word list and OpenCC's table of traditional characters.

use anyhow::Result;
use narabe_parser::{ListedWord, Training};
use narabe_tokenize::{DictionaryWord, Folding, Segmenter, SegmenterData, Tokenizer};
use narabe_tree::DepTree;

use super::sources::{Numbering, Sources, to_rows, to_tree};
use super::{Trained, ud1};

pub fn train(sources: &Sources) -> Result<Trained> {
    let upgrade = |tree: &DepTree| to_tree(&ud1::upgrade(to_rows(tree), tree.sentence()));
    let treebank = sources.treebank("zh-gsd/train.ud1")?.iter().map(upgrade).collect::<Result<Vec<_>>>()?;
    let (folding, dictionary) = (folding(sources)?, jieba_words(sources)?);
    let segmenter = Segmenter::train(SegmenterData {
        treebank: treebank.iter().map(DepTree::sentence).collect(),
        words: &dictionary,
        folding: folding.clone(),
        ..SegmenterData::default()
    });
    let listed = |word: &DictionaryWord| ListedWord {
        form: word.form.clone(),
        cluster: word.class.into(),
        readings: u16::from(word.class) << 4 | (-word.probability.log2() / 4.0) as u16,
    };
    let words: Vec<_> = dictionary.iter().take(200_000).map(listed).collect();
    let training = Training {
        words: &words,
        folding,
        clause_starts: Some(narabe_split::clause_starts),
        max_bytes: [1_500_000, 2_500_000, 1_000_000],
        ..Training::default()
    };
    let (tagger, parser) = training.train(&treebank, || ())?;
    Ok(Trained { tokenizer: Tokenizer::Learned(Box::new(segmenter)), tagger, parser })
}

/// Traditional characters look simplified, and marks look as the first release of GSD writes them.
fn folding(sources: &Sources) -> Result<Folding> {
    let table = sources.lexicon("opencc/dictionary/TSCharacters.txt")?;
    let pairs = table.lines().filter_map(|line| Some((line.chars().next()?, line.chars().nth(2)?)));
    let own = [('著', '着'), ('。', '.'), ('「', '"'), ('」', '"'), ('•', '·'), ('・', '·'), ('‧', '·')];
    Ok(pairs.chain(own).collect::<Vec<_>>().into())
}

/// jieba's words with their tags, commonest first.
fn jieba_words(sources: &Sources) -> Result<Vec<DictionaryWord>> {
    let (text, mut tags, mut words) = (sources.lexicon("jieba/dict.txt")?, Numbering::default(), Vec::new());
    for line in text.lines() {
        if let [form, count, tag] = line.split(' ').collect::<Vec<_>>()[..] {
            words.push(DictionaryWord { form: form.into(), probability: count.parse()?, class: tags.of(tag) as u8 });
        }
    }
    let total: f64 = words.iter().map(|word| word.probability).sum();
    words.iter_mut().for_each(|word| word.probability /= total);
    words.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    // Longer entries are nearly all phrases, which GSD splits.
    words.retain(|word| word.form.chars().count() <= 4 || tags.of("nrt") as u8 == word.class);
    Ok(words)
}
