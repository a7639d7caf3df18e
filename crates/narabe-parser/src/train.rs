//! Training a tagger and a parser together.

use narabe_linear::{Shortcuts, Tally, Trainer, Weights};
use narabe_tokenize::Folding;
use narabe_tree::{DepTree, Sentence};

use crate::advice::{Advice, Corrector};
use crate::beam::{self, Beam, Margin};
use crate::labeller::{LabelledTree, Labeller};
use crate::lexicon::{Lexicon, ListedWord, Word};
use crate::syllabus::Syllabus;
use crate::tagger::Classifier;
use crate::tagset::{Tagset, common};
use crate::transition::{Unit, View};
use crate::{Parser, Tagger, oracle};

/// The parts into which the treebank is cut, so that each can be seen as new text by models of the others.
const FOLDS: usize = 4;
const TAGGER_EPOCHS: usize = 8;
const FOLD_EPOCHS: usize = 3;
const SHORTCUT_ODDS: u32 = 400;
/// One time in this many, a sentence is seen in lower case.
const LOWERCASE_ODDS: u8 = 7;
/// Longer sentences are not learned from: they are lists and tables, and slow to make projective.
const LONGEST_SENTENCE: usize = 300;

/// Why nothing could be learned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    /// There are no arcs.
    #[error("the treebank has no tree of 2 to {LONGEST_SENTENCE} words to learn from")]
    NoTrees,
    /// There are no universal tags.
    #[error("the treebank has no universal tags; fill in its UPOS column")]
    NoUniversalTags,
    /// There are too many labels, even without their subtypes.
    #[error("the treebank has over 128 common labels, which is the limit; is it in Universal Dependencies?")]
    TooManyLabels,
}

/// How to train. The default suits any treebank.
#[derive(Clone, Debug)]
pub struct Training<'a> {
    /// What is known of words from elsewhere, most useful first.
    pub words: &'a [ListedWord],
    /// Trees that a stronger parser made to the treebank's conventions, as a [`Corrector`] does. Each is seen twice.
    pub silver: &'a [DepTree],
    /// The characters to treat alike.
    pub folding: Folding,
    /// Where clauses start, if sentences will be split before they are parsed.
    pub clause_starts: Option<fn(&Sentence) -> Vec<usize>>,
    /// The parser's passes over the treebank.
    pub epochs: usize,
    /// How many parses the parser keeps in the running.
    pub beam: Beam,
    /// The same in training, where a wider search finds more mistakes to learn from.
    pub training_beam: Beam,
    /// By how much the parser's right actions must win in training.
    pub margin: Margin,
    /// Whether the parser skips scoring the actions that are in no doubt. That is faster, and a little less accurate.
    pub takes_shortcuts: bool,
    /// Whether the parser also looks at the clauses on its stack, and at the next verb. That is slower.
    pub sees_context: bool,
    /// The most bytes for the weights of the tagger, the parser and its labeller.
    pub max_bytes: [usize; 3],
    /// Seeds the order of the examples.
    pub seed: u64,
}

impl Default for Training<'_> {
    fn default() -> Self {
        Self {
            words: &[],
            silver: &[],
            folding: Folding::default(),
            clause_starts: None,
            epochs: 8,
            beam: Beam { width: 4, slack: 80.0 },
            training_beam: Beam { width: 8, slack: 120.0 },
            margin: Margin { least: 20.0, growth: 0.0 },
            takes_shortcuts: false,
            sees_context: false,
            max_bytes: [3 << 20, 4 << 20, 2 << 20],
            seed: 1,
        }
    }
}

/// A sentence of the treebank, as models that were not trained on it see it.
pub(crate) struct Example {
    pub tags: Vec<u8>,
    pub advice: Vec<Advice>,
    pub is_silver: bool,
    fold: usize,
    /// Its words as written, and in lower case.
    views: [Vec<Word>; 2],
}

impl Example {
    pub fn view(&self, rng: &mut fastrand::Rng) -> &[Word] {
        &self.views[usize::from(rng.u8(..LOWERCASE_ODDS) == 0)]
    }
}

impl Training<'_> {
    /// The number of times that [`train`](Self::train) reports a step.
    pub fn steps(&self) -> usize {
        FOLDS + self.epochs + 2
    }

    /// Learns from `treebank`, calling `on_step` as it goes. The same treebank and settings give the same models.
    pub fn train(&self, treebank: &[DepTree], on_step: impl FnMut()) -> Result<(Tagger, Parser), TrainError> {
        self.train_with_drafts(treebank, &[], on_step)
    }

    /// Learns to make the trees of `treebank` from `drafts`, which are another parser's trees over the same words.
    ///
    /// # Panics
    /// If the words differ, or there are silver trees.
    pub fn train_corrector(&self, treebank: &[DepTree], drafts: &[DepTree]) -> Result<Corrector, TrainError> {
        let length = |tree: &DepTree| tree.sentence().len();
        assert!(
            treebank.iter().chain(self.silver).map(length).eq(drafts.iter().map(length)),
            "each tree needs a draft"
        );
        self.train_with_drafts(treebank, drafts, || ()).map(|(tagger, parser)| Corrector(tagger, parser))
    }

    fn train_with_drafts(
        &self,
        treebank: &[DepTree],
        drafts: &[DepTree],
        mut on_step: impl FnMut(),
    ) -> Result<(Tagger, Parser), TrainError> {
        let fits = |tree: &&DepTree| (1..=LONGEST_SENTENCE).contains(&tree.sentence().len());
        let gold: Vec<_> = treebank.iter().filter(fits).collect();
        let labels = label_names(&gold)?;
        if gold.iter().flat_map(|tree| tree.sentence().words()).all(|word| word.upos().is_none()) {
            return Err(TrainError::NoUniversalTags);
        }
        let rng = &mut fastrand::Rng::with_seed(self.seed);
        let trees: Vec<_> = treebank.iter().chain(self.silver).filter(fits).collect();
        let tagset = Tagset::new(gold.iter().map(|tree| tree.sentence()));
        // Runs of sentences stay together, since a document repeats its rare words.
        let run = (gold.len() / FOLDS).clamp(1, 200);
        let mut drafts = drafts.iter().filter(fits);
        let examples = trees.iter().enumerate().map(|(index, tree)| Example {
            tags: tree.sentence().words().map(|word| tagset.find(word)).collect(),
            advice: drafts.next().map_or(Vec::new(), Advice::all),
            is_silver: index >= gold.len(),
            fold: index / run % (3 * FOLDS),
            views: Default::default(),
        });
        let mut examples: Vec<_> = examples.collect();
        let tagger = self.train_tagger(&trees, &mut examples, tagset, rng, &mut on_step);
        let tags = (0..tagger.tagset.len()).map(|tag| tagger.tagset.names(tag).0 as u8 + 1);
        let universal: Vec<u8> = [0].into_iter().chain(tags).collect();

        let labelled = trees.iter().zip(&examples).map(|(tree, example)| {
            let find = |name: &str| labels.iter().position(|label| label == name);
            let labels =
                (0..tree.sentence().len()).map(|word| find(tree.label(word)).or_else(|| find(tree.base_label(word))));
            LabelledTree {
                units: Unit::all(example.view(rng), &universal, &[]),
                heads: tree.heads(),
                labels: labels.collect(),
                advice: &example.advice,
                is_silver: example.is_silver,
            }
        });
        let labeller = Labeller::train(&labelled.collect::<Vec<_>>(), labels.clone(), self.max_bytes[2], rng);
        on_step();

        let (shortcuts, weights) = self.train_transitions(&trees, &examples, &universal, rng, &mut on_step);
        Ok((
            tagger,
            Parser { universal, shortcuts, weights, beam: self.beam, labeller, sees_context: self.sees_context },
        ))
    }

    /// Trains the tagger, and gives the examples the tags that it would give them if it had not seen them.
    fn train_tagger(
        &self,
        trees: &[&DepTree],
        examples: &mut [Example],
        tagset: Tagset,
        rng: &mut fastrand::Rng,
        on_step: &mut impl FnMut(),
    ) -> Tagger {
        let sentences = trees.iter().map(|tree| tree.sentence());
        let lexicon_without = |fold: Option<usize>, examples: &[Example]| {
            let others = sentences.clone().zip(examples).filter(|(_, example)| Some(example.fold) != fold);
            let tagged = others.flat_map(|(sentence, example)| sentence.forms().zip(example.tags.iter().copied()));
            Lexicon::new(&self.folding, self.words, tagged)
        };
        for fold in 0..3 * FOLDS {
            let lexicon = lexicon_without(Some(fold), examples);
            for (sentence, example) in sentences.clone().zip(&mut *examples).filter(|(_, example)| example.fold == fold)
            {
                example.views = [false, true].map(|lowercase| lexicon.words(sentence, lowercase));
            }
        }
        let classifier =
            Classifier::train(&Vec::from_iter(&*examples), tagset.len(), TAGGER_EPOCHS, self.max_bytes[0], rng);
        on_step();
        for fold in 0..FOLDS {
            let (held_out, others): (Vec<_>, Vec<_>) =
                examples.iter_mut().partition(|example| example.fold % FOLDS == fold);
            let others: Vec<&Example> = others.into_iter().map(|example| &*example).collect();
            let classifier = Classifier::train(&others, tagset.len(), FOLD_EPOCHS, self.max_bytes[0], rng);
            for Example { views, advice, .. } in held_out {
                views.iter_mut().for_each(|words| classifier.predict(words, advice));
            }
            on_step();
        }
        Tagger { lexicon: lexicon_without(None, examples), tagset, classifier }
    }

    fn train_transitions(
        &self,
        trees: &[&DepTree],
        examples: &[Example],
        universal: &[u8],
        rng: &mut fastrand::Rng,
        on_step: &mut impl FnMut(),
    ) -> (Shortcuts, Weights) {
        let right_first = is_head_final(trees);
        let lessons = trees.iter().zip(examples).map(|(tree, example)| {
            let clause_starts = self.clause_starts.map_or(Vec::new(), |find| find(tree.sentence()));
            let mut heads: Vec<_> = (0..tree.sentence().len()).map(|word| tree.head(word)).collect();
            oracle::make_buildable(&mut heads, &clause_starts);
            (example, oracle::actions(&heads, &clause_starts, right_first), clause_starts)
        });
        let lessons: Vec<_> = lessons.collect();
        let sees_context = self.sees_context;
        let mut tally = Tally::default();
        for (example, actions, clause_starts) in lessons.iter().filter(|_| self.takes_shortcuts) {
            let units = &Unit::all(example.view(rng), universal, clause_starts);
            beam::count(View { units, advice: &example.advice, sees_context }, actions, &mut tally);
        }
        let (shortcuts, mut trainer) = (tally.shortcuts(SHORTCUT_ODDS), Trainer::new(3));
        let mut syllabus = Syllabus::new(&lessons, |lesson| lesson.0.is_silver, self.epochs);
        for epoch in 0..self.epochs {
            for (example, actions, clause_starts) in syllabus.epoch(epoch, rng) {
                let units = &Unit::all(example.view(rng), universal, clause_starts);
                beam::learn(
                    View { units, advice: &example.advice, sees_context },
                    actions,
                    &shortcuts,
                    &mut trainer,
                    self.training_beam,
                    self.margin,
                );
            }
            on_step();
        }
        (shortcuts, trainer.finish(self.max_bytes[1]))
    }
}

fn arcs<'a>(trees: &[&'a DepTree]) -> impl Iterator<Item = (&'a DepTree, usize, usize)> {
    trees
        .iter()
        .flat_map(|&tree| (0..tree.sentence().len()).filter_map(move |word| Some((tree, word, tree.head(word)?))))
}

fn label_names(trees: &[&DepTree]) -> Result<Vec<String>, TrainError> {
    let labelled = || arcs(trees).filter(|(tree, word, _)| !tree.label(*word).is_empty());
    let labels = common(labelled().map(|(tree, word, _)| tree.label(word)))
        .or_else(|| common(labelled().map(|(tree, word, _)| tree.base_label(word))))
        .ok_or(TrainError::TooManyLabels)?;
    if labels.is_empty() { Err(TrainError::NoTrees) } else { Ok(labels.into_iter().map(str::to_owned).collect()) }
}

/// Whether phrases nearly always precede their heads. Then only function words follow a head, and it should take those
/// first, since they show what kind of phrase it is.
fn is_head_final(trees: &[&DepTree]) -> bool {
    let phrases = || arcs(trees).filter(|(tree, word, _)| tree.children(*word).len() > 0);
    phrases().filter(|(_, word, head)| word > head).count() * 4 < phrases().count()
}
