//! Tun & Thein: the chunker's precision and recall, and how many sentences conform. The paper reports no figures.

use anyhow::Result;
use narabe::order::Trace;
use narabe::tree::Sentence;
use narabe::{ChunkerTraining, Language, MethodOptions, Model, Need, Reorderer, train_chunker};
use narabe_chunk::{Grammar, Phrase, phrases};
use narabe_io::Writer;
use narabe_jump::Structure;

use super::{count, each_record};
use crate::reproduce::corpora::Task;
use crate::reproduce::lab::{Lab, Recipe};
use crate::reproduce::report::{Cell, Section, Table};

pub fn run(lab: &mut Lab) -> Result<Section> {
    let task = lab.corpora.task("kyoto", "en", "ja")?;
    Ok(Section { tables: vec![chunker(lab)?, conformity(&task)?], ..Section::default() })
}

fn chunker(lab: &Lab) -> Result<Table> {
    let gum =
        |file: &str, fixture| lab.corpora.file(&format!("treebanks/en-gum/{file}"), fixture).map(|path| vec![path]);
    let training = ChunkerTraining {
        treebanks: gum("train.ptb", "clauses/complex.ptb")?,
        dev: gum("test.ptb", "en/wallet.ptb")?,
        dev_dependencies: gum("test.conllu", "en/xu.conll")?,
        retag: true,
        ..ChunkerTraining::default()
    };
    let report = train_chunker(&training, Writer::create(&lab.cache.folder().join("chunker.rules"))?)?;
    let caption = format!(
        "{} rules from {} trees of GUM train, scored on {} of GUM test with predicted tags. The paper gives no figures.",
        report.rules, report.sentences, report.held_out
    );
    let mut table = Table::new("The chunker", caption, &["", "Precision", "Recall"]);
    for (label, score) in
        [("Chunks", report.chunks)].into_iter().chain(report.arguments.map(|score| ("Subjects and objects", score)))
    {
        table.row(label, [score.precision(), score.recall()].map(|value| Cell::number(value, 1)));
    }
    Ok(table)
}

fn conformity(task: &Task) -> Result<Table> {
    let caption = format!(
        "Per cent of the {} English test sentences of {}. A phrase that a method has broken up never conforms. \
         The last column tags and chunks the reordered words afresh, with models that know only English order.",
        task.test[0].lines(),
        task.name
    );
    let mut table =
        Table::new("Sentences that conform", caption, &["Method and structure", "Before", "After", "Analysed again"]);
    let jump = |structure: &str| MethodOptions { structure: Some(structure.into()), ..MethodOptions::named("jump") };
    let (default_label, default) = Recipe::default_for(task)?;
    let tagger = Model::built_in(&Language::English, Need::Tags)?;
    for (label, method, structure) in [
        ("`jump`, the paper's table 2".into(), MethodOptions::named("jump"), Structure::default()),
        ("`jump`, SOV".into(), jump("sov"), "sov".parse()?),
        (format!("{default_label}, against SOV"), default.method, "sov".parse()?),
    ] {
        let analysed = |tagged: &Sentence| {
            let phrases = phrases(tagged, &Grammar::built_in().chunk(tagged));
            (narabe_jump::Analyzer::new(&structure, tagged, &phrases), phrases)
        };
        let accepts = |(analyzer, phrases): &(narabe_jump::Analyzer, Vec<Phrase>), words: &[usize]| {
            phrase_order(phrases, words).is_some_and(|order| analyzer.accepts(&order))
        };
        let verdicts = each_record(
            task.test[0].corpus(),
            |profile| Reorderer::needing(&method, profile, Need::Tags),
            |reorderer, record| {
                let (sentence, order) =
                    (record.sentence(), reorderer.reorder(record, &mut Trace::off())?.permutation());
                let (before, as_it_stands) = (analysed(sentence), Vec::from_iter(0..sentence.len()));
                let reordered = Sentence::from_words(order.iter().map(|word| sentence.form(word)));
                let again = analysed(tagger.analyze_words(reordered).sentence());
                Ok([
                    accepts(&before, &as_it_stands),
                    accepts(&before, order.as_slice()),
                    accepts(&again, &as_it_stands),
                ])
            },
        )?;
        table.row(
            label,
            [0, 1, 2].map(|column| Cell::percent(count(verdicts.iter().map(|row| row[column])), verdicts.len())),
        );
    }
    Ok(table)
}

/// The order of the phrases, if each is still in one piece.
fn phrase_order(phrases: &[Phrase], words: &[usize]) -> Option<Vec<usize>> {
    let mut order: Vec<usize> =
        words.iter().map(|word| phrases.partition_point(|phrase| phrase.words.end <= *word)).collect();
    order.dedup();
    (order.len() == phrases.len()).then_some(order)
}
