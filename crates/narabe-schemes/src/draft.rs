//! A tree on its way to the normal form.

use std::ops::Range;

use narabe_tree::{Attachment, Role, Sentence, Tag, Upos};

/// Attachments that may still change.
pub(crate) struct Draft<'a> {
    pub sentence: &'a Sentence,
    pub words: Vec<Attachment>,
}

impl<'a> Draft<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        self.words[word].head.map(|head| head as usize)
    }

    #[inline]
    pub fn role(&self, word: usize) -> Role {
        self.words[word].role
    }

    #[inline]
    pub fn upos(&self, word: usize) -> Upos {
        self.words[word].upos
    }

    #[inline]
    pub fn form(&self, word: usize) -> &'a str {
        self.sentence.form(word)
    }

    #[inline]
    pub fn tag(&self, word: usize) -> Tag {
        Tag::of(self.sentence.word(word))
    }

    #[inline]
    pub fn is_nominal(&self, word: usize) -> bool {
        matches!(self.upos(word), Upos::Noun | Upos::Propn | Upos::Pron | Upos::Num | Upos::Det | Upos::Sym)
    }

    #[inline]
    pub fn is_verbal(&self, word: usize) -> bool {
        matches!(self.upos(word), Upos::Verb | Upos::Aux)
    }

    #[inline]
    pub fn set_role(&mut self, word: usize, role: Role) {
        self.words[word].role = role;
    }

    #[inline]
    pub fn attach(&mut self, word: usize, head: usize, role: Role) {
        (self.words[word].head, self.words[word].role) = (Some(head as u32), role);
    }

    /// The dependents of `head` among these words.
    #[inline]
    pub fn children_in(&self, head: usize, words: Range<usize>) -> impl DoubleEndedIterator<Item = usize> + use<'_> {
        words.filter(move |&word| self.words[word].head == Some(head as u32))
    }

    #[inline]
    pub fn children(&self, head: usize) -> impl DoubleEndedIterator<Item = usize> + use<'_> {
        self.children_in(head, 0..self.len())
    }

    #[inline]
    pub fn has_child(&self, head: usize, test: impl Fn(Role) -> bool) -> bool {
        self.children(head).any(|child| test(self.role(child)))
    }

    /// Calls `mend` with each word of these roles and its head, from left to right.
    ///
    /// Finding the words 64 at a time spares a hard-to-predict branch for each of the many that have other roles.
    #[inline(always)]
    pub fn for_each_of(&mut self, roles: &[Role], mut mend: impl FnMut(&mut Self, usize, usize)) {
        let wanted = roles.iter().fold(0u64, |bits, &role| bits | 1 << role as u32);
        for start in (0..self.len()).step_by(64) {
            let block = self.words[start..].iter().take(64).enumerate();
            let mut found = block.fold(0u64, |bits, (at, word)| bits | (wanted >> word.role as u32 & 1) << at);
            while found != 0 {
                let word = start + found.trailing_zeros() as usize;
                found &= found - 1;
                if let Some(head) = self.head(word) {
                    mend(self, word, head);
                }
            }
        }
    }

    /// Puts `heir`, a dependent of `old`, in its place, with those other dependents that `follows` accepts.
    pub fn replace_head(&mut self, old: usize, heir: usize, role: Role, follows: impl Fn(usize, Role) -> bool) {
        for (index, word) in self.words.iter_mut().enumerate() {
            if word.head == Some(old as u32) && follows(index, word.role) {
                word.head = Some(heir as u32);
            }
        }
        (self.words[heir].head, self.words[heir].role) = (self.words[old].head, self.words[old].role);
        self.attach(old, heir, role);
    }

    /// UD v2 marks negation by a feature alone.
    pub fn find_negation_by_feature(&mut self) {
        for (word, source) in self.words.iter_mut().zip(self.sentence.words()) {
            if word.role == Role::Adverb && source.features().contains("Polarity=Neg") {
                word.role = Role::Negation;
            }
        }
    }

    /// Makes roles agree with their neighbours, in any language.
    pub fn settle(&mut self) {
        for word in 0..self.len() {
            let Attachment { head, role, upos } = self.words[word];
            let role = if role == Role::Root { Role::Unspecified } else { role };
            let role = if upos == Upos::Punct { Role::Punctuation } else { role };
            let Some(head) = head.map(|head| head as usize) else {
                self.set_role(word, Role::Root);
                continue;
            };
            self.set_role(word, role);
            if matches!(role, Role::PassiveAuxiliary | Role::Copula) & (word < head) {
                // What comes before the copula belongs to the clause, not to the noun.
                let (from, to) = match role {
                    Role::Copula => (Role::NounModifier, Role::Oblique),
                    _ => (Role::Subject, Role::PassiveSubject),
                };
                self.rename_children(head, 0..word, from, to);
            }
            if self.upos(head) == Upos::X && self.sentence.word(head).upos().is_none() {
                self.words[head].upos = class_of_head(role);
            }
        }
    }

    fn rename_children(&mut self, head: usize, among: Range<usize>, from: Role, to: Role) {
        for word in &mut self.words[among] {
            if (word.head == Some(head as u32)) & (word.role == from) {
                word.role = to;
            }
        }
    }
}

/// What an untagged word must be, to have a dependent of this role.
fn class_of_head(role: Role) -> Upos {
    match role {
        Role::Object | Role::Auxiliary | Role::PassiveAuxiliary | Role::ClausalComplement | Role::Oblique => Upos::Verb,
        Role::Determiner | Role::Adjective | Role::RelativeClause | Role::Case => Upos::Noun,
        _ => Upos::X,
    }
}
