//! `align`: word links for a parallel corpus.

use std::fmt;

use narabe_align::{Options, WordOrder};
use narabe_io::Writer;
use narabe_order::Links;

use crate::parallel::{Preordered, link_preordered};
use crate::{Error, MethodOptions, Named, ParallelCorpus, Reorderer, Tally};

pub use narabe_align::Symmetrization;

impl Named for Symmetrization {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::GrowDiagFinalAnd, "grow-diag-final-and", "grow-diag, then links between two unlinked words"),
        (Self::GrowDiagFinal, "grow-diag-final", "grow-diag, then links to any unlinked word"),
        (Self::GrowDiag, "grow-diag", "The intersection, grown by its neighbours in the union"),
        (Self::Intersect, "intersect", "The links that both directions have"),
        (Self::Union, "union", "The links that either direction has"),
        (Self::Forward, "forward", "At most one link for each target word"),
        (Self::Reverse, "reverse", "At most one link for each source word"),
    ];
}

/// How to align.
#[derive(Clone, Debug, Default)]
pub struct AlignOptions {
    /// How the two directions are joined.
    pub symmetrization: Symmetrization,
    /// Whether each sentence is a bag of words, so that the links favour no order.
    pub ignore_order: bool,
    /// A method that pre-orders the source before it is aligned. The links still count the words in source order.
    pub method: MethodOptions,
}

/// The words of a parallel corpus, and their links.
#[derive(Clone, Debug)]
pub struct Aligned {
    source: Vec<Preordered>,
    target: Vec<Preordered>,
    links: Vec<Links>,
    tally: Tally,
    method: String,
}

impl Aligned {
    /// For each pair: the source words and the target words, joined by spaces, and the links, source first.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (&str, &str, &Links)> {
        let sides = self.source.iter().zip(&self.target);
        sides.zip(&self.links).map(|((source, target), links)| (source.words.line(), target.words.line(), links))
    }

    /// Writes the links and, if there are writers for them, the source and the target words. All appear or none.
    pub fn write(&self, links: Writer, tokens: Option<[Writer; 2]>) -> Result<(), Error> {
        let mut writers: Vec<Writer> = [links].into_iter().chain(tokens.into_iter().flatten()).collect();
        let (mut pairs, mut texts) = (self.pairs(), vec![String::new(); writers.len()]);
        while pairs.len() > 0 {
            for (source, target, links) in pairs.by_ref().take(1024) {
                for (text, line) in texts.iter_mut().zip([&links.to_string(), source, target]) {
                    text.extend([line, "\n"]);
                }
            }
            writers.iter_mut().zip(&mut texts).try_for_each(|(writer, text)| writer.write_all(std::mem::take(text)))?;
        }
        Ok(Writer::finish_all(writers)?)
    }
}

impl fmt::Display for Aligned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let links: usize = self.links.iter().map(|links| links.iter().len()).sum();
        write!(f, "{}, {links} links; {}", self.tally, self.method)
    }
}

/// Links the words of each pair, with no supervision.
pub fn align(corpus: ParallelCorpus, options: &AlignOptions) -> Result<Aligned, Error> {
    let mut method = options.method.clone();
    method.method.get_or_insert_with(|| "none".into());
    let (source, target) = corpus.read(|profile| Reorderer::new(&method, profile), Preordered::of)?;
    let word_order = if options.ignore_order { WordOrder::Ignored } else { WordOrder::Used };
    let options = Options { symmetrization: options.symmetrization, word_order };
    let target: Vec<_> = target.records.into_iter().map(Preordered::unmoved).collect();
    let links = link_preordered(source.records.iter().zip(&target), options);
    Ok(Aligned {
        source: source.records,
        target,
        links,
        tally: source.tally,
        method: format!("{}, {}", options.symmetrization.name(), source.job),
    })
}
