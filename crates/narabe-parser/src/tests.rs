use std::sync::LazyLock;

use narabe_tokenize::Tokenizer;
use narabe_tree::{DepTree, Sentence};
use proptest::prelude::*;

use crate::lexicon::{PADDING, Word};
use crate::transition::{States, Unit, View};
use crate::*;

/// Words are written `form/UPOS/head/label`, with heads counted from 1.
fn tree(words: &str) -> DepTree {
    let row = |(word, id): (&str, usize)| {
        let [form, upos, head, label] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        format!("{id}\t{form}\t_\t{upos}\t_\t_\t{head}\t{label}\t_\t_\n")
    };
    narabe_conll::parse(&words.split(' ').zip(1..).map(row).collect::<String>()).unwrap().tree().unwrap()
}

fn clause(subject: &str, verb: &str, object: &str) -> DepTree {
    tree(&format!("{subject}/PROPN/2/nsubj {verb}/VERB/0/root the/DET/4/det {object}/NOUN/2/obj"))
}

fn treebank() -> Vec<DepTree> {
    let mut trees = Vec::new();
    for object in ["cat", "door", "soup", "well", "box", "lamp"] {
        for (subject, verb) in ["Ann", "Bo", "Cy", "Di"].into_iter().zip(["liked", "opened", "cooked", "moved"]) {
            let (subject, verb) = (format!("{subject}{object}"), format!("{object}{verb}"));
            trees.push(clause(&subject, &verb, object));
            trees.push(tree(&format!("the/DET/2/det {object}/NOUN/3/nsubj {verb}/VERB/0/root")));
        }
    }
    trees
}

static MODEL: LazyLock<(Tagger, Parser)> = LazyLock::new(|| Training::default().train(&treebank(), || ()).unwrap());

fn parse(sentence: Sentence) -> DepTree {
    MODEL.1.parse(MODEL.0.tag(sentence))
}

fn arcs(tree: &DepTree) -> Vec<(Option<usize>, &str)> {
    (0..tree.sentence().len()).map(|word| (tree.head(word), tree.label(word))).collect()
}

#[test]
fn new_words_are_parsed_in_any_case_or_width() {
    for words in ["Eve painted the fence", "eve painted the fence", "Ｅｖｅ ｐａｉｎｔｅｄ ｔｈｅ fence"] {
        assert_eq!(arcs(&parse(Sentence::from_words(words.split(' ')))), arcs(&clause("a", "b", "c")), "{words}");
    }
}

#[test]
fn training_is_repeatable_and_reports_each_step() {
    let mut steps = 0;
    let (tagger, parser) = Training::default().train(&treebank(), || steps += 1).unwrap();
    assert_eq!(steps, Training::default().steps());
    assert_eq!(Tagger::FORMAT.encode(&tagger), Tagger::FORMAT.encode(&MODEL.0));
    assert_eq!(Parser::FORMAT.encode(&parser), Parser::FORMAT.encode(&MODEL.1));
}

#[test]
fn silver_trees_teach_what_the_treebank_lacks() {
    let phrase = |noun: &str| tree(&format!("the/DET/2/det {noun}/NOUN/0/root the/DET/4/det box/NOUN/2/nsubj"));
    let silver: Vec<_> = (0..200).map(|count| phrase(&"z".repeat(1 + count % 20))).collect();
    let (tagger, parser) =
        Training { silver: &silver, sees_context: true, ..Training::default() }.train(&treebank(), || ()).unwrap();
    let gold = phrase("zzz");
    assert_ne!(arcs(&parse(gold.sentence().clone())), arcs(&gold));
    assert_eq!(arcs(&parser.parse(tagger.tag(gold.sentence().clone()))), arcs(&gold));
}

/// The words are the same in both readings, so only the draft tells them apart. It heads a phrase by its preposition.
#[test]
fn a_corrector_follows_its_draft_in_the_treebanks_conventions() {
    let reading = |head: usize, label: &str| {
        let start = "eat/VERB/0/root soup/NOUN/1/obj";
        let gold = tree(&format!("{start} with/ADP/4/case it/PRON/{head}/{label}"));
        (gold, tree(&format!("{start} with/ADP/{head}/prep it/PRON/3/pobj")))
    };
    let readings = [reading(1, "obl"), reading(2, "nmod")];
    let (treebank, drafts): (Vec<_>, Vec<_>) = readings.iter().cycle().take(40).cloned().unzip();
    let corrector = Training::default().train_corrector(&treebank, &drafts).unwrap();
    for (gold, draft) in &readings {
        assert_eq!(arcs(&corrector.correct(draft)), arcs(gold));
    }
}

#[test]
fn a_treebank_without_arcs_or_tags_is_refused() {
    let error = |treebank: &[DepTree]| Training::default().train(treebank, || ()).unwrap_err();
    assert_eq!(error(&[]), TrainError::NoTrees);
    assert_eq!(error(&[tree("Go/VERB/0/root")]), TrainError::NoTrees);
    assert_eq!(error(&[tree("I/_/2/nsubj go/_/0/root")]), TrainError::NoUniversalTags);
}

#[test]
fn sentences_of_no_words_and_of_the_most_words_are_parsed() {
    assert!(parse(Sentence::default()).sentence().is_empty());
    let words = ["Ann", "liked", "the"].into_iter().cycle().take(narabe_tree::limits::MAX_WORDS);
    assert_eq!(parse(Sentence::from_words(words)).heads().roots().len(), 1);
}

#[test]
fn an_analysis_is_carried_to_larger_and_to_smaller_words() {
    let given = Sentence::from_words(["well-fed", "cats", "don", "&apos;t", "hunt"]);
    let (projection, own) = Projection::new(given, &Tokenizer::English);
    assert_eq!(own.to_string(), "well - fed cats do n't hunt");
    let parsed = tree(
        "well/ADV/3/advmod -/PUNCT/3/punct fed/VERB/4/amod cats/NOUN/7/nsubj do/AUX/7/aux n't/PART/7/advmod hunt/VERB/0/root",
    );
    let expected = [(Some(1), "amod"), (Some(4), "nsubj"), (Some(4), "aux"), (Some(4), "advmod"), (None, "root")];
    assert_eq!(arcs(&projection.tree(&parsed)), expected);

    let (projection, _) = Projection::new(Sentence::from_words(["ca", "n", "'t"]), &Tokenizer::English);
    let parsed = tree("ca/AUX/0/root n't/PART/1/advmod");
    assert_eq!(arcs(&projection.tree(&parsed)), [(None, "root"), (Some(2), "compound"), (Some(0), "advmod")]);
}

/// Of 4 gold and 3 found words, 2 match: both have their head, and one its label.
#[test]
fn accuracy_is_an_f1_over_matched_words() {
    let mut accuracy = Accuracy::default();
    let found = tree("Ann/PROPN/2/nsubj:pass saw/NOUN/0/dep thecat/NOUN/2/obj");
    accuracy.add(&clause("Ann", "saw", "cat"), &found);
    assert_eq!(accuracy.to_string(), "words 57.14, UPOS 28.57, UAS 57.14, LAS 28.57");
}

/// Any tree, projective or not, with some clause starts.
fn any_tree() -> impl Strategy<Value = (Vec<Option<usize>>, Vec<usize>)> {
    (1..14usize, any::<u64>()).prop_map(|(len, seed)| {
        let (mut rng, mut order, mut heads) = (fastrand::Rng::with_seed(seed), Vec::from_iter(0..len), vec![None; len]);
        rng.shuffle(&mut order);
        (1..len).for_each(|place| heads[order[place]] = Some(order[rng.usize(..place)]));
        (heads, (1..len).filter(|_| rng.u8(..5) == 0).collect())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_oracle_builds_its_tree_with_allowed_actions((mut heads, starts) in any_tree(), right_first: bool) {
        oracle::make_buildable(&mut heads, &starts);
        let units = Unit::all(&vec![Word::default(); heads.len() + 2 * PADDING], &[], &starts);
        let (mut states, mut state) = (States::new(View { units: &units, advice: &[], sees_context: false }), 0);
        for action in oracle::actions(&heads, &starts, right_first) {
            prop_assert!(states.allows(state, action));
            state = states.apply(state, action, 0.0);
        }
        prop_assert_eq!(states.heads(state), heads);
    }

    #[test]
    fn each_clause_is_one_subtree((heads, starts) in any_tree()) {
        let mut tagged = MODEL.0.tag(Sentence::from_words(["the", "cat", "liked"].into_iter().cycle().take(heads.len())));
        tagged.set_clause_starts(starts.clone());
        let (tree, clause) = (MODEL.1.parse(tagged), |word| starts.partition_point(|&start| start <= word));
        let tops = (0..heads.len()).filter(|&word| tree.head(word).map(clause) != Some(clause(word)));
        prop_assert!(tops.map(clause).eq(0..=starts.len()));
    }

    #[test]
    fn given_words_stay_as_they_are(words in prop::collection::vec("(the|cat|n|'t|-|\\.|&apos;|\u{3000}|\\PC){1,3}", 0..9)) {
        let (projection, own) = Projection::new(Sentence::from_words(words.iter().map(String::as_str)), &Tokenizer::English);
        let tree = projection.tree(&parse(own));
        prop_assert!(tree.sentence().forms().eq(&words));
        prop_assert_eq!(tree.heads().roots().len(), words.len().min(1));
    }
}
