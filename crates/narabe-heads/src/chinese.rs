//! Heads and roles in the Penn Chinese Treebank.

use narabe_tree::{Role, Tag, Upos};

use crate::Converter;
use crate::constituent::Category::{self, *};
use crate::constituent::{Children, Constituent, Function};

impl Converter<'_> {
    pub(crate) fn join_chinese(&mut self, category: Category, children: &[Constituent]) -> Constituent {
        let is_content = |child: &Constituent| !child.is_punctuation() && function_word(child).is_none();
        let is_verb = |child: &Constituent| {
            child.category == VerbCompound || matches!(child.word_class(), Some(Upos::Verb | Upos::Adj))
        };
        let head = match category {
            Clause => children.first_of(Vp).or_else(|| children.first_of(Clause)),
            Vp => children.first_where(is_verb).or_else(|| children.first_of(Vp)),
            VerbCompound | Determiner => children.first_where(is_content),
            Qp => children.last_where(|child| child.tag.upos() == Upos::Num),
            _ => None,
        };
        let head = head.or_else(|| children.last_where(|child| is_content(child) && child.category != Parenthetical));
        let head = head.unwrap_or(children.first_content());
        let is_nominal =
            |child: &Constituent| matches!(child.category, Np | Qp) && child.function != Function::Adverbial;
        let subject = (children.first_where(|child| child.function == Function::Subject))
            .or_else(|| children[..head].last_where(|child| is_nominal(child) && child.tag != Tag::Nt));
        self.attach_all(children, head, |_, at| {
            let child = &children[at];
            function_word(child).unwrap_or(match (category, child.category) {
                (_, Parenthetical) => Role::Parataxis,
                (VerbCompound, _) => Role::VerbParticle,
                (Qp | Determiner, _) if at > head => Role::Classifier,
                (Clause, _) if Some(at) == subject => Role::Subject,
                (Clause, Clause) | (Vp, Vp) if at > head && children[head].category == category => Role::Conjunct,
                (Vp, _) if at > head && is_nominal(child) => Role::Object,
                (Vp, Vp) if at > head => Role::OpenComplement,
                (Vp, Clause | Sbar) if at > head => Role::ClausalComplement,
                (Clause | Vp | Sbar | Adjp | Advp | Pp, _) => beside_predicate(child),
                _ => beside_noun(child),
            })
        })
    }
}

fn function_word(child: &Constituent) -> Option<Role> {
    Some(match (child.category, child.tag) {
        (Word, Tag::P | Tag::Lc | Tag::Etc) => Role::Case,
        (Word, Tag::Dec | Tag::Deg | Tag::Dev) => Role::Linker,
        (Word, Tag::Der) => Role::VerbParticle,
        (Word, Tag::Sp) => Role::FinalParticle,
        (Word, Tag::As) => Role::Aspect,
        (Word, Tag::Ba) => Role::Auxiliary,
        (Word, Tag::Sb | Tag::Lb) => Role::PassiveAuxiliary,
        (Word, Tag::Cc) => Role::Coordinator,
        (Word, Tag::Msp) => Role::Adverb,
        (Word | Advp, Tag::Cs) => Role::Marker,
        _ => return None,
    })
}

fn beside_predicate(child: &Constituent) -> Role {
    match child.category {
        Advp | Adjp => Role::Adverb,
        Interjection => Role::Discourse,
        _ if child.is_verbal() || child.tag == Tag::Va => Role::AdverbialClause,
        Pp => Role::Oblique,
        _ if child.tag == Tag::Ad => Role::Adverb,
        _ => Role::BareOblique,
    }
}

fn beside_noun(child: &Constituent) -> Role {
    match (child.category, child.tag.upos()) {
        (Sbar | Clause, _) => Role::RelativeClause,
        (Word | Np, Upos::Noun | Upos::Propn) => Role::Compound,
        (_, Upos::Det) => Role::Determiner,
        (_, Upos::Num) => Role::Number,
        (_, Upos::Adj) => Role::Adjective,
        (_, Upos::Adv) => Role::Adverb,
        _ => Role::NounModifier,
    }
}
