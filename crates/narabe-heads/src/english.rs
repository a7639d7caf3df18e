//! Heads and roles in the Penn Treebank.

use narabe_tree::english::{can_be_auxiliary, is_be, is_one_of, is_time_noun, makes_passive};
use narabe_tree::{Role, Tag, Upos};

use crate::Converter;
use crate::constituent::Category::{self, *};
use crate::constituent::{Children, Constituent, Function, Trait};

/// Stems of the verbs whose last noun phrase is a predicate, not an object: "call it X", "became X".
const NAMING_VERBS: [&str; 12] =
    ["call", "name", "rename", "consider", "deem", "elect", "appoint", "dub", "becom", "became", "remain", "seem"];

impl Converter<'_> {
    pub(crate) fn join_english(&mut self, category: Category, children: &[Constituent]) -> Constituent {
        match category {
            Np | Nominal => self.noun_phrase(children),
            Vp => self.verb_phrase(children),
            Pp => self.prepositional_phrase(children),
            Clause => self.clause(children),
            Sbar => self.subordinate_clause(children),
            Qp => {
                let head = children.last_where(|child| child.tag == Tag::Cd).unwrap_or(children.last_content());
                self.attach_all(children, head, |_, at| match children[at].tag {
                    _ if at > head => Role::Flat,
                    Tag::Cd | Tag::Currency => Role::Compound,
                    _ => Role::Adverb,
                })
            }
            Conjunction => self.attach_all(children, children.first_content(), |_, _| Role::Fixed),
            Adjp => self.modified(children, &[Upos::Adj, Upos::Verb], Adjp),
            Advp => self.modified(children, &[Upos::Adv], Advp),
            _ if children.first_of(Vp).is_some() => self.clause(children),
            _ => {
                let is_phrase = |child: &Constituent| !matches!(child.category, Word | Advp | Interjection | Other);
                let head = children.first_where(is_phrase).unwrap_or(children.last_content());
                self.attach_all(children, head, |this, at| this.modifier(&children[at]))
            }
        }
    }

    fn noun_phrase(&mut self, children: &[Constituent]) -> Constituent {
        let head = head_of_noun_phrase(children);
        self.attach_all(
            children,
            head,
            |_, at| if at < head { before_noun(&children[at]) } else { after_noun(&children[at]) },
        )
    }

    fn prepositional_phrase(&mut self, children: &[Constituent]) -> Constituent {
        if let [preposition, noun] = children
            && (preposition.is_word(Tag::In) | preposition.is_word(Tag::To)) & (noun.category == Np)
        {
            self.words[preposition.head as usize].upos = Upos::Adp;
            return self.attach_all(children, 1, |_, _| Role::Case);
        }
        let is_preposition = |child: &Constituent| matches!(child.tag, Tag::In | Tag::To) && child.category == Word;
        let from = children.first_where(is_preposition).unwrap_or(0);
        let is_complement = |child: &Constituent| !matches!(child.category, Word | Parenthetical);
        let head = children[from..].first_where(is_complement).map_or(children.last_content(), |at| from + at);
        let is_clause = matches!(children[head].category, Clause | Sbar | Vp);
        self.attach_all(children, head, |this, at| match children[at].word_class() {
            Some(class) if at < head && !matches!(class, Upos::Adv | Upos::Cconj | Upos::Det) => {
                if is_clause {
                    Role::ClausePreposition
                } else {
                    Role::Case
                }
            }
            _ => this.modifier(&children[at]),
        })
    }

    fn verb_phrase(&mut self, children: &[Constituent]) -> Constituent {
        let verb = children.first_where(|child| child.category == Word && (child.is_verbal() || child.tag == Tag::To));
        let head = match (verb, children.first_of(Vp)) {
            (Some(verb), Some(phrase)) if self.is_auxiliary(&children[verb]) => phrase,
            (Some(verb), None) if !self.after_there && is_be(self.form(&children[verb])) => {
                self.predicate(&children[verb..]).map_or(verb, |at| verb + at)
            }
            (Some(verb), _) => verb,
            (None, phrase) => phrase.unwrap_or(children.first_content()),
        };
        let is_verb = children[head].category == Word;
        let is_object = |child: &Constituent| is_verb && child.category == Np && !self.is_adverbial(child);
        let first_object = children[head..].first_where(is_object).map(|at| head + at);
        self.attach_all(children, head, |this, at| match first_object {
            Some(first) if at >= first && children[at].category == Np && !this.is_adverbial(&children[at]) => {
                this.object(&children[head], &children[first..], at - first)
            }
            _ => this.beside_predicate(children, head, at),
        })
    }

    /// The role of the noun phrase at `at`, in `rest`, which starts with the first one after `verb`.
    fn object(&self, verb: &Constituent, rest: &[Constituent], at: usize) -> Role {
        let is_double = rest.get(1).is_some_and(|next| next.category == Np && !self.is_adverbial(next));
        let starts_with = |stem: &&str| self.form(verb).starts_with(stem);
        let names = NAMING_VERBS.iter().any(starts_with);
        let links = names && (verb.tag == Tag::Vbn || ["bec", "rem", "see"].iter().any(starts_with));
        match (at, is_double) {
            _ if rest[at].function == Function::Predicate && !self.after_there => Role::OpenComplement,
            (0, _) if self.after_there => Role::Subject,
            (0, true) if !names => Role::IndirectObject,
            (0, false) if links => Role::OpenComplement,
            (0, _) => Role::Object,
            (1, true) if names => Role::OpenComplement,
            (1, true) => Role::Object,
            _ => Role::BareOblique,
        }
    }

    /// What a copula among `children` says of its subject.
    fn predicate(&self, children: &[Constituent]) -> Option<usize> {
        let is_nominal = |child: &Constituent| matches!(child.category, Np | Adjp | UnlikeCoordination);
        children
            .first_where(|child| is_nominal(child) && child.function != Function::Adverbial)
            .or_else(|| children.first_of(Pp))
    }

    fn clause(&mut self, children: &[Constituent]) -> Constituent {
        let verb = children.first_where(|child| child.category == Word && child.is_verbal());
        // A clause with no verb phrase: "Is he happy?", or the "him happy" of "made him happy".
        let verbless_predicate = || {
            let subject = children.first_of(Np)? + 1;
            let is_copular = verb.is_none_or(|verb| is_be(self.form(&children[verb])));
            self.predicate(&children[subject..]).filter(|_| is_copular).map(|at| subject + at)
        };
        let head = (children.first_of(Vp).or_else(|| children.first_of(Clause)))
            .or_else(verbless_predicate)
            .or(verb)
            .unwrap_or_else(|| children.first_of(Sbar).unwrap_or(children.last_content()));
        let is_nominal = |child: &Constituent| child.category == Np && child.function != Function::Adverbial;
        let is_clausal = |child: &Constituent| matches!(child.category, Clause | Sbar);
        let subject = children.first_where(|child| child.function == Function::Subject).or_else(|| {
            let after = || children[head + 1..].first_where(is_nominal).map(|at| head + 1 + at);
            let clausal = || head.checked_sub(1).filter(|&at| is_clausal(&children[at]));
            let subject = children[..head].last_where(is_nominal).or_else(after).or_else(clausal);
            subject.filter(|_| children[head].category != Clause)
        });
        self.attach_all(children, head, |this, at| match children[at] {
            child if child.tag == Tag::Ex => Role::Expletive,
            child if Some(at) == subject && is_clausal(&child) => Role::ClausalSubject,
            _ if Some(at) == subject => Role::Subject,
            child if child.category == Clause && children[head].category == Clause => Role::Parataxis,
            _ => this.beside_predicate(children, head, at),
        })
    }

    fn subordinate_clause(&mut self, children: &[Constituent]) -> Constituent {
        let is_clause = |child: &Constituent| matches!(child.category, Clause | Sbar);
        let head = children.first_where(is_clause).unwrap_or(children.last_content());
        let clause = children[head];
        let opener = children[..head].iter().rfind(|child| matches!(child.tag, Tag::In | Tag::Wrb));
        let is_adverbial = opener.is_some_and(|word| !is_one_of(self.form(word), &["that", "whether", "how", "why"]));
        let mut phrase =
            self.attach_all(children, head, |this, at| match (children[at].category, children[at].word_class()) {
                _ if at > head => this.modifier(&children[at]),
                // The "two days" of "two days after he left".
                (Np, _) if opener.is_some() => Role::BareOblique,
                (Np, _) if !clause.is(Trait::HasSubject) => Role::Subject,
                (Np, _) if !clause.is(Trait::HasObject) => Role::Object,
                (_, Some(Upos::Noun)) if at > 0 => Role::Marker,
                (_, Some(Upos::Adp | Upos::Det | Upos::Pron | Upos::Verb)) => Role::Marker,
                _ => this.modifier(&children[at]),
            });
        phrase.note(Trait::AdverbialClause, is_adverbial);
        phrase
    }

    /// An adjective or adverb phrase, headed by a word of one of these classes or by a phrase of its own kind.
    fn modified(&mut self, children: &[Constituent], classes: &[Upos], category: Category) -> Constituent {
        let has_class = |class: &Upos| children.last_where(|child| child.word_class() == Some(*class));
        let head = (classes.iter().find_map(has_class).or_else(|| children.first_of(category)))
            .unwrap_or(children.first_content());
        self.attach_all(children, head, |this, at| this.beside_predicate(children, head, at))
    }

    /// The role of a child that is neither subject nor object.
    fn beside_predicate(&self, children: &[Constituent], head: usize, at: usize) -> Role {
        let child = &children[at];
        let is_set_off = at < head || children[at - 1].is_word(Tag::Comma) || child.function == Function::Adverbial;
        match child.category {
            Word if child.tag == Tag::To => Role::InfinitiveMarker,
            Word if at < head && child.is_verbal() && children[head].category != Word => {
                let (form, predicate) = (self.form(child), &children[head]);
                match predicate.category {
                    Vp if predicate.tag == Tag::Vbn && makes_passive(form) && !is_be(self.form(predicate)) => {
                        Role::PassiveAuxiliary
                    }
                    Vp => Role::Auxiliary,
                    _ => Role::Copula,
                }
            }
            Clause if child.is(Trait::HasSubject) && (at > head || child.tag.is_finite()) => Role::ClausalComplement,
            Clause | Vp | Adjp if is_set_off => Role::AdverbialClause,
            Clause | Vp | Adjp => Role::OpenComplement,
            Sbar if !is_set_off && !child.is(Trait::AdverbialClause) => Role::ClausalComplement,
            _ => self.modifier(child),
        }
    }

    /// The role of a child that no rule of its phrase claims.
    fn modifier(&self, child: &Constituent) -> Role {
        match (child.category, child.tag.upos()) {
            (Pp, Upos::Verb) | (Sbar | Clause | Vp, _) => Role::AdverbialClause,
            (Pp, _) => Role::Oblique,
            (Np, _) if child.function == Function::Vocative => Role::Vocative,
            (Np | Nominal | Qp, _) | (Word, Upos::Noun | Upos::Propn | Upos::Num) => Role::BareOblique,
            (Advp | Adjp, _) | (Word, Upos::Adv | Upos::Adj) => Role::Adverb,
            (Particle, _) => Role::VerbParticle,
            (Parenthetical, _) => Role::Parataxis,
            (Interjection, _) | (Word, Upos::Intj) => Role::Discourse,
            (Conjunction, _) | (Word, Upos::Cconj) => Role::Coordinator,
            _ => Role::Unspecified,
        }
    }

    fn is_auxiliary(&self, verb: &Constituent) -> bool {
        matches!(verb.tag, Tag::To | Tag::Md | Tag::Aux) || can_be_auxiliary(self.form(verb))
    }

    fn is_adverbial(&self, noun: &Constituent) -> bool {
        noun.function == Function::Adverbial || (noun.function == Function::Unknown && is_time_noun(self.form(noun)))
    }
}

/// The last noun, or else the first noun phrase, or else the last word. What is in brackets does not count.
#[inline]
fn head_of_noun_phrase(children: &[Constituent]) -> usize {
    let is_noun = |child: &Constituent| {
        matches!(child.word_class(), Some(Upos::Noun | Upos::Propn)) | (child.category == Nominal)
    };
    if children.last().is_some_and(is_noun) {
        return children.len() - 1;
    }
    let is_phrase = |child: &Constituent| child.category == Np && !child.is(Trait::Possessive);
    if matches!(children, [first, second] if is_phrase(first) && second.category != Word && !is_noun(second)) {
        return 0;
    }
    let content = children.first_content();
    let bracket = children[content..].first_where(|child| child.is_word(Tag::OpenBracket));
    let core = &children[..bracket.map_or(children.len(), |at| content + at)];
    let is_word =
        |child: &Constituent| matches!(child.category, Word | Qp) && !child.is_punctuation() && child.tag != Tag::Pos;
    core.last_where(is_noun)
        .or_else(|| core.first_where(is_phrase))
        .or_else(|| core.last_where(is_word))
        .unwrap_or(content)
}

#[inline]
fn before_noun(child: &Constituent) -> Role {
    match (child.category, child.tag) {
        (Word, Tag::Dt | Tag::Pdt | Tag::Wdt) => Role::Determiner,
        (Word, Tag::PrpPossessive | Tag::WpPossessive) => Role::Possessor,
        _ if child.is(Trait::Possessive) => Role::Possessor,
        (Qp, _) | (Word, Tag::Cd) => Role::Number,
        (Conjunction, _) | (Word, Tag::Cc) => Role::Coordinator,
        (Pp, _) => Role::NounModifier,
        (Parenthetical, _) => Role::Apposition,
        (Adjp, _) => Role::Adjective,
        (_, tag) => match tag.upos() {
            Upos::Adj | Upos::Verb => Role::Adjective,
            Upos::Adv => Role::Adverb,
            _ => Role::Compound,
        },
    }
}

fn after_noun(child: &Constituent) -> Role {
    match (child.category, child.tag) {
        (Word, Tag::Pos) => Role::Case,
        (Pp, _) if child.is_verbal() => Role::NounClause,
        (Pp, _) => Role::NounModifier,
        (Sbar, _) => Role::RelativeClause,
        (Clause | Vp, _) => Role::NounClause,
        (Adjp, _) => Role::Adjective,
        (Advp, _) | (Word, Tag::Rb) => Role::Adverb,
        (Qp, _) | (Word, Tag::Cd) => Role::Number,
        (Word, _) => Role::Flat,
        _ => Role::Apposition,
    }
}
