//! What each scheme's labels mean.

use narabe_tree::Role::{self, *};

use crate::Scheme;

/// The meaning of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// The word has this role.
    Plain(Role),
    /// A phrase that is `nmod` under a noun, and `obl` under anything else.
    Adjunct,
    /// The complement of a preposition, which is its head here.
    OfPreposition,
    /// A predicate, whose head here is the copula or another linking verb.
    OfCopula,
    /// A verb, whose head here is its auxiliary.
    OfAuxiliary,
    /// A clause, whose head here is its subordinator.
    OfSubordinator,
    /// A conjunct, whose head here is the conjunction before it.
    OfConjunction,
}

use Label::*;

/// The meaning of `label` in `scheme`, subtypes that the scheme does not list aside.
#[inline]
pub(crate) fn read(scheme: Scheme, label: &str) -> Option<Label> {
    match scheme {
        Scheme::Ud => ud(label),
        Scheme::Ud1 => ud1(label).or_else(|| shared(label)),
        Scheme::Stanford => prepositional(label).or_else(|| shared(label)).or_else(|| stanford(label)),
        Scheme::SpacyEnglish => prepositional(label).or_else(|| shared(label)).or_else(|| spacy_english(label)),
        Scheme::SpacyChinese => spacy_chinese(label).or_else(|| ud1(label)).or_else(|| shared(label)),
        Scheme::Penn2Malt => penn2malt(label),
        Scheme::Conll2009 => conll2009(label),
    }
}

/// Whether `label`, in any letter case, is one of `scheme`'s own. Only UD is open to new subtypes.
pub(crate) fn has(scheme: Scheme, label: &str) -> bool {
    let label = if scheme.is_upper_case() { label.to_ascii_uppercase() } else { label.to_ascii_lowercase() };
    let is_open = matches!(scheme, Scheme::Ud | Scheme::Ud1);
    read(scheme, &label).is_some() || (is_open && read(scheme, base(&label)).is_some())
}

/// The meaning of `label` in any letter case, without its subtype, or in another scheme.
#[cold]
pub(crate) fn read_leniently(scheme: Scheme, label: &str) -> Option<Label> {
    if scheme.is_upper_case() {
        return read(scheme, &label.to_ascii_uppercase());
    }
    let label = label.to_ascii_lowercase();
    let in_any = |label| [scheme].into_iter().chain(Scheme::ALL).find_map(|scheme| read(scheme, label));
    in_any(&label).or_else(|| in_any(base(&label)))
}

fn base(label: &str) -> &str {
    label.split_once(':').map_or(label, |(base, _)| base)
}

#[inline]
fn ud(label: &str) -> Option<Label> {
    let subtype = || {
        Some(match label {
            "obl:tmod" | "obl:npmod" => BareOblique,
            "nmod:tmod" | "nmod:npmod" | "nmod:unmarked" => NounModifier,
            "nsubj:outer" => Subject,
            "csubj:pass" => ClausalSubject,
            "det:predet" => Determiner,
            "cc:preconj" => Coordinator,
            "nmod:desc" => Compound,
            "flat:name" | "flat:foreign" => Flat,
            "case:loc" => Case,
            "mark:adv" | "mark:relcl" | "mark:advb" => Linker,
            "compound:vv" | "compound:dir" | "compound:ext" | "compound:vo" => VerbParticle,
            _ => return None,
        })
    };
    Role::from_name(label).or_else(subtype).map(Plain)
}

/// The labels that UD v1, Stanford and spaCy have in common.
#[inline]
fn shared(label: &str) -> Option<Label> {
    Some(Plain(match label {
        "punct" => Punctuation,
        "det" => Determiner,
        "nsubj" => Subject,
        "amod" => Adjective,
        "dobj" => Object,
        "advmod" => Adverb,
        "aux" => Auxiliary,
        "conj" => Conjunct,
        "cc" => Coordinator,
        "mark" => Marker,
        "nsubjpass" => PassiveSubject,
        "csubj" | "csubjpass" => ClausalSubject,
        "auxpass" => PassiveAuxiliary,
        "ccomp" => ClausalComplement,
        "xcomp" => OpenComplement,
        "advcl" => AdverbialClause,
        "appos" => Apposition,
        "neg" => Negation,
        "expl" => Expletive,
        "parataxis" => Parataxis,
        "dep" => Unspecified,
        "root" => Root,
        _ => return None,
    }))
}

#[inline]
fn ud1(label: &str) -> Option<Label> {
    Some(Plain(match label {
        "nmod" => return Some(Adjunct),
        "nmod:tmod" | "nmod:npmod" => BareOblique,
        "nmod:poss" => Possessor,
        "nmod:agent" => Agent,
        "case" => Case,
        "case:aspect" => Aspect,
        "case:suff" | "case:pref" | "compound" => Compound,
        "compound:prt" => VerbParticle,
        "cop" => Copula,
        "iobj" => IndirectObject,
        "nummod" => Number,
        "acl" => NounClause,
        "acl:relcl" => RelativeClause,
        "mwe" => Fixed,
        "name" | "foreign" => Flat,
        "remnant" => Orphan,
        "discourse" => Discourse,
        "dislocated" => Dislocated,
        "vocative" => Vocative,
        "list" => List,
        "goeswith" => GoesWith,
        "reparandum" => Reparandum,
        _ => return None,
    }))
}

/// The labels of Stanford and spaCy English that UD lacks.
#[inline]
fn prepositional(label: &str) -> Option<Label> {
    Some(match label {
        "prep" => Adjunct,
        "pobj" | "pcomp" => OfPreposition,
        "attr" | "acomp" => OfCopula,
        "poss" => Plain(Possessor),
        "prt" => Plain(VerbParticle),
        "agent" => Plain(Agent),
        "npadvmod" => Plain(BareOblique),
        "predet" => Plain(Determiner),
        "preconj" => Plain(Coordinator),
        "quantmod" => Plain(Adverb),
        _ => return None,
    })
}

fn stanford(label: &str) -> Option<Label> {
    Some(Plain(match label {
        "nn" | "number" => Compound,
        "num" => Number,
        "p" => Punctuation,
        "cop" => Copula,
        "iobj" => IndirectObject,
        "possessive" | "ps" => Case,
        "rcmod" => RelativeClause,
        "partmod" | "infmod" | "vmod" => NounClause,
        "purpcl" => AdverbialClause,
        "complm" => Marker,
        "tmod" | "measure" => BareOblique,
        "rel" => Oblique,
        "abbrev" => Apposition,
        "mwe" => Fixed,
        "discourse" => Discourse,
        "goeswith" => GoesWith,
        _ => return None,
    }))
}

#[inline]
fn spacy_english(label: &str) -> Option<Label> {
    Some(Plain(match label {
        "compound" | "nmod" => Compound,
        "nummod" => Number,
        "relcl" => RelativeClause,
        "acl" => NounClause,
        "case" => Case,
        "oprd" => OpenComplement,
        "dative" => IndirectObject,
        "intj" => Discourse,
        "meta" => Unspecified,
        _ => return None,
    }))
}

#[inline]
fn spacy_chinese(label: &str) -> Option<Label> {
    Some(Plain(match label {
        "nmod:prep" | "advmod:loc" => return Some(Adjunct),
        "compound:nn" => Compound,
        "nmod:assmod" => NounModifier,
        "nmod:range" => BareOblique,
        "nmod:topic" => Dislocated,
        "nsubj:xsubj" => Subject,
        "aux:asp" => Aspect,
        "aux:modal" | "aux:ba" => Auxiliary,
        "aux:prtmod" | "advmod:dvp" => Adverb,
        "advmod:rcomp" | "compound:vc" => VerbParticle,
        "advcl:loc" => AdverbialClause,
        "amod:ordmod" => Number,
        "mark:clf" => Classifier,
        "parataxis:prnmod" => Parataxis,
        "etc" => Case,
        _ => return None,
    }))
}

/// Penn2Malt names few relations. The tags tell the rest.
fn penn2malt(label: &str) -> Option<Label> {
    Some(match label {
        "SUB" => Plain(Subject),
        "OBJ" => Plain(Object),
        "P" => Plain(Punctuation),
        "ROOT" => Plain(Root),
        "NMOD" | "VMOD" | "AMOD" | "PMOD" | "DEP" => Plain(Unspecified),
        "PRD" => OfCopula,
        "VC" => OfAuxiliary,
        "SBAR" => OfSubordinator,
        _ => return None,
    })
}

/// A label may be several joined by hyphens, as in `LOC-PRD` or `GAP-OBJ`. The one that shapes the tree counts.
fn conll2009(label: &str) -> Option<Label> {
    if let Some((first, rest)) = label.split_once('-') {
        let meanings = [conll2009(first)?, conll2009(rest.rsplit('-').next()?)?];
        return [OfCopula, Plain(Orphan)].into_iter().find(|label| meanings.contains(label)).or(Some(meanings[0]));
    }
    Some(Plain(match label {
        "ADV" | "TMP" | "LOC" | "DIR" | "MNR" | "PRP" | "EXT" | "BNF" | "DTV" | "PUT" => return Some(Adjunct),
        "PMOD" => return Some(OfPreposition),
        "PRD" => return Some(OfCopula),
        "VC" | "IM" => return Some(OfAuxiliary),
        "SUB" => return Some(OfSubordinator),
        "CONJ" => return Some(OfConjunction),
        "NMOD" | "AMOD" | "APPO" | "DEP" => Unspecified,
        "SBJ" => Subject,
        "OBJ" => Object,
        "OPRD" => OpenComplement,
        "EXTR" => ClausalComplement,
        "LGS" => Agent,
        "COORD" => Conjunct,
        "SUFFIX" => Case,
        "NAME" | "TITLE" | "HMOD" => Compound,
        "POSTHON" => Apposition,
        "PRT" => VerbParticle,
        "PRN" => Parataxis,
        "VOC" => Vocative,
        "GAP" => Orphan,
        "P" | "HYPH" => Punctuation,
        "ROOT" => Root,
        _ => return None,
    }))
}
