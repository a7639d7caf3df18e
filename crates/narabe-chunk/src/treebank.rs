//! Reads chunks off a treebank tree.

use std::ops::Range;

use narabe_heads::{Treebank, attachments};
use narabe_tree::{Attachment, PhraseTree, Role, Tag, Upos};

use crate::chunk::coarse_tags;

/// The longest runs of words that share a chunk head. A conjunction or a mark ends a run, and a preposition starts one.
/// Hyphenated words stay together, and so do neighbouring adverbs.
pub(crate) fn chunks(tree: &PhraseTree) -> Vec<Range<usize>> {
    let (words, tags) = (attachments(tree, Treebank::English), coarse_tags(tree.sentence()));
    let mut heads: Vec<usize> = (0..words.len()).map(|word| chunk_head(&words, &tags, word)).collect();
    // Adverbs inside a chunk are part of it: "has not yet left".
    for word in 1..words.len() {
        let next = || (word..words.len()).find(|&next| tags[next] != Tag::Rb);
        if tags[word] == Tag::Rb && next().is_some_and(|next| heads[next] == heads[word - 1]) {
            heads[word] = heads[word - 1];
        }
    }
    let is_preposition = |word: usize| words[word].role == Role::Case && tags[word] != Tag::Pos;
    let goes_on = |word: usize| match (tags[word - 1], tags[word]) {
        (Tag::Hyph, _) | (_, Tag::Hyph) => true,
        (Tag::Rb, Tag::Rb) if heads[word - 1] == word - 1 && heads[word] == word => true,
        _ => heads[word - 1] == heads[word] && (!is_preposition(word) || is_preposition(word - 1)),
    };
    let mut start = 0;
    let ends = (1..=words.len()).filter(|&end| end == words.len() || !goes_on(end));
    ends.map(|end| std::mem::replace(&mut start, end)..end).collect()
}

/// The word whose chunk `word` would join.
fn chunk_head(words: &[Attachment], tags: &[Tag], mut word: usize) -> usize {
    while let Some(head) = words[word].head.map(|head| head as usize) {
        let is_verb = words[head].upos == Upos::Verb;
        let joins = match words[word].role {
            _ if matches!(tags[word], Tag::Cs | Tag::Cc) => false,
            Role::Determiner | Role::Possessor | Role::Adjective | Role::Compound => word < head,
            Role::Adverb => word < head && !is_verb && tags[word] != Tag::Wrb,
            Role::Case => matches!(tags[word], Tag::In | Tag::To | Tag::Pos),
            Role::Number | Role::Flat | Role::VerbParticle => true,
            // "will be" is a verb phrase of its own before "a doctor".
            Role::Auxiliary | Role::PassiveAuxiliary | Role::InfinitiveMarker => {
                let is_copula =
                    |&other: &usize| words[other].role == Role::Copula && words[other].head == words[word].head;
                return (word..head).find(is_copula).unwrap_or(head);
            }
            _ => false,
        };
        if !joins {
            break;
        }
        word = head;
    }
    word
}
