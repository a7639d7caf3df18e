//! Phrase reordering by jumps (Tun and Thein): phrases jump until the sentence has a declared structure.
//!
//! The words inside a phrase never move. This crate sees labelled chunks, and needs no parse and no file.
//!
//! ```
//! use narabe_chunk::{Grammar, phrases, tagged};
//! use narabe_jump::{Jump, Structure, Window};
//! use narabe_order::Trace;
//!
//! let sentence = tagged([("We", "PRP"), ("see", "VBP"), ("the", "DT"), ("roof", "NN")]);
//! let phrases = phrases(&sentence, &Grammar::built_in().chunk(&sentence));
//! let method = Jump { structure: "sov".parse::<Structure>()?, window: Window::Two };
//! assert_eq!(method.reorder(&sentence, &phrases, &mut Trace::off()).as_slice(), [0, 2, 3, 1]);
//! # Ok::<(), narabe_jump::BadStructure>(())
//! ```

mod analyzer;
mod model;
mod structure;

use narabe_chunk::Phrase;
use narabe_order::{Permutation, Trace};
use narabe_tree::Sentence;

pub use analyzer::Analyzer;
pub use model::Window;
pub use structure::{BadStructure, Structure};

/// The method, with its options. The default is the paper's: its table 2, and jumps of one phrase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Jump {
    /// The order that the phrases must come to.
    pub structure: Structure,
    /// How far a phrase may jump in one pass.
    pub window: Window,
}

impl Jump {
    /// The order of the words of `sentence` once its `phrases` conform. Each pass is a step of `trace`.
    pub fn reorder(&self, sentence: &Sentence, phrases: &[Phrase], trace: &mut Trace) -> Permutation {
        let analyzer = Analyzer::new(&self.structure, sentence, phrases);
        let words = |order: &[usize]| {
            let mut words = Vec::with_capacity(sentence.len());
            order.iter().for_each(|&phrase| words.extend(phrases[phrase].words.clone()));
            Permutation::new(words).expect("the phrases cover the sentence")
        };
        let mut order: Vec<usize> = (0..phrases.len()).collect();
        let (mut jumps, mut pass) = (Vec::new(), 0);
        // Each pass puts at least one pair of phrases right and none wrong, so this ends.
        while !analyzer.accepts(&order) {
            self.window.pass(&mut order, |phrase| analyzer.place(phrase), &mut jumps);
            pass += 1;
            if trace.is_on() {
                let sequence: Vec<_> =
                    jumps.iter().map(|&jump| if jump == 0 { "0".into() } else { format!("{jump:+}") }).collect();
                let probability = self.window.probability(&jumps);
                trace.record(format!("pass {pass}: jumps {}, p = {probability:.2e}", sequence.join(" ")), || {
                    words(&order)
                });
            }
        }
        words(&order)
    }
}
