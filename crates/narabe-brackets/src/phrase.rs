//! Phrases that are not clauses, and coordination.

use narabe_tree::english::is_subordinator;
use narabe_tree::{Role, Tag, Upos};

use crate::Piece;
use crate::skeleton::{Part, Skeleton};

impl Skeleton<'_> {
    /// The constituents of some sisters.
    pub fn pieces(&self, words: &[usize]) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(words.len() + 2);
        words.iter().for_each(|&word| self.push(word, &mut pieces));
        pieces
    }

    fn push(&self, word: usize, pieces: &mut Vec<Piece>) {
        let mut part = self.part(word);
        let role = self.role(word);
        if role == Role::Conjunct || self.is_wh(word) && !self.is_clause(word) {
            let conjunctions = self.find(part.left, |role| role == Role::Coordinator).map_or(0, |place| place + 1);
            part.left[..conjunctions].iter().for_each(|&word| self.push(word, pieces));
            part.left = &part.left[conjunctions..];
        }
        let is_alone = part.left.is_empty() && part.right.is_empty();
        match role {
            Role::VerbParticle => pieces.push(Piece::Phrase("PRT", self.flat(part))),
            Role::Adjective | Role::Number if !is_alone => {
                pieces.push(Piece::Phrase(if role == Role::Number { "QP" } else { "ADJP" }, self.flat(part)));
            }
            Role::Possessor if is_alone => pieces.push(Piece::Word(word)),
            Role::Adverb
                if is_alone && self.tree.head(word).is_some_and(|head| word < head && !self.is_clause(head)) =>
            {
                pieces.push(Piece::Word(word));
            }
            _ if is_flat(role) => pieces.extend(self.flat(part)),
            _ if self.is_clause(word) => pieces.push(self.clause(part)),
            _ => pieces.push(self.phrase(part)),
        }
    }

    /// The head as a bare word among its dependents.
    pub fn flat(&self, part: Part<'_>) -> Vec<Piece> {
        let mut pieces = self.pieces(part.left);
        pieces.push(Piece::Word(part.head));
        part.right.iter().for_each(|&word| self.push(word, &mut pieces));
        pieces
    }

    /// A phrase of some sisters and then `last`.
    pub fn ending_in(&self, label: &'static str, words: &[usize], last: Piece) -> Piece {
        let mut pieces = self.pieces(words);
        pieces.push(last);
        Piece::Phrase(label, pieces)
    }

    /// A phrase of `first` and then some sisters, under the label of `first`.
    pub fn adjoined(&self, first: Piece, words: &[usize]) -> Piece {
        match first {
            Piece::Phrase(label, _) if !words.is_empty() => {
                Piece::Phrase(label, [first].into_iter().chain(self.pieces(words)).collect())
            }
            _ => first,
        }
    }

    /// What `build` makes of `part`, joined with the conjuncts from the first on that `is_peer` of such a phrase.
    /// Other conjuncts are left to the phrases further in, and so share the words before them.
    pub fn coordinated(
        &self,
        part: Part<'_>,
        is_peer: impl Fn(usize) -> bool,
        build: impl Fn(Part<'_>) -> Piece,
    ) -> Piece {
        let first = part.right.iter().position(|&word| self.role(word) == Role::Conjunct && is_peer(word));
        let (right, rest) = part.right.split_at(first.unwrap_or(part.right.len()));
        self.adjoined(build(Part { right, ..part }), rest)
    }

    /// A noun, adjective or adverb with its prepositions, if it has any.
    pub fn phrase(&self, part: Part<'_>) -> Piece {
        let has_preposition = |word| self.find(self.part(word).left, |role| role == Role::Case).is_some();
        self.coordinated(part, has_preposition, |part| {
            match part.left.iter().rposition(|&word| self.role(word) == Role::Case) {
                Some(last) => {
                    let (prepositions, left) = part.left.split_at(last + 1);
                    // "While at school" is a clause that has lost its verb.
                    match prepositions.split_first() {
                        Some((&first, [_, ..])) if is_subordinator(self.form(first)) => {
                            self.ending_in("SBAR", &[first], self.phrase(Part { left: &part.left[1..], ..part }))
                        }
                        _ => self.ending_in("PP", prepositions, self.bare(Part { left, ..part })),
                    }
                }
                None => self.bare(part),
            }
        })
    }

    fn bare(&self, part: Part<'_>) -> Piece {
        self.coordinated(
            part,
            |_| true,
            |part| {
                let label = match self.tree.upos(part.head) {
                    Upos::Adj if self.find(part.left, |role| role == Role::Determiner).is_none() => "ADJP",
                    Upos::Adv | Upos::Adp => "ADVP",
                    Upos::Intj => "INTJ",
                    _ => "NP",
                };
                let close = self.find(part.right, |role| !is_flat(role)).unwrap_or(part.right.len());
                let (right, modifiers) = part.right.split_at(close);
                let base = Piece::Phrase(label, self.flat(Part { right, ..part }));
                match modifiers {
                    // A free relative, as in "what he said".
                    &[clause, ..] if self.starts_with_wh(part) && self.is_clause(clause) => {
                        let whole = Piece::Phrase("SBAR", vec![as_wh(base), self.sentence(self.part(clause))]);
                        self.adjoined(whole, &modifiers[1..])
                    }
                    _ if label == "NP" => self.adjoined(base, modifiers),
                    _ => Piece::Phrase(label, self.flat(part)),
                }
            },
        )
    }

    /// Whether `word` is a question word or a relative pronoun, or has one in its phrase, as "some of which" has.
    pub fn is_wh(&self, word: usize) -> bool {
        self.is_wh_by(word, self.tree.children(word))
    }

    /// The same, by the head and the words before it that no clause has taken.
    pub fn starts_with_wh(&self, part: Part<'_>) -> bool {
        self.is_wh_by(part.head, part.left.iter().copied())
    }

    fn is_wh_by(&self, word: usize, mut dependents: impl Iterator<Item = usize>) -> bool {
        let carries = |role| {
            matches!(role, Role::Determiner | Role::Possessor | Role::Adverb | Role::Adjective | Role::NounModifier)
        };
        matches!(self.tag(word), Tag::Wp | Tag::WpPossessive | Tag::Wdt | Tag::Wrb)
            || self.tree.upos(word) != Upos::Verb
                && dependents.any(|child| carries(self.role(child)) && self.is_wh(child))
    }
}

/// Whether words in this role form no phrase of their own.
fn is_flat(role: Role) -> bool {
    use Role::*;
    role.is_auxiliary()
        || role.is_introducer()
        || matches!(role, Determiner | Adjective | Number | Compound | Flat | Fixed | GoesWith | Coordinator | Negation)
}

/// The same constituent, as one that opens a question or a relative clause.
pub fn as_wh(piece: Piece) -> Piece {
    match piece {
        Piece::Phrase("PP", mut pieces) => {
            let object = pieces.pop().map(as_wh);
            Piece::Phrase("WHPP", pieces.into_iter().chain(object).collect())
        }
        Piece::Phrase("NP", pieces) => Piece::Phrase("WHNP", pieces),
        Piece::Phrase("ADJP", pieces) => Piece::Phrase("WHADJP", pieces),
        Piece::Phrase("ADVP", pieces) => Piece::Phrase("WHADVP", pieces),
        Piece::Word(_) => Piece::Phrase("WHADVP", vec![piece]),
        other => other,
    }
}
