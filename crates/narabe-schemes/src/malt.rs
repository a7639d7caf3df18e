//! Penn2Malt, whose labels leave most relations to be told from the tags.

use narabe_tree::{DepTree, Role, Tag, Upos};

use crate::draft::Draft;
use crate::function_heads::FunctionHead;

/// The adpositions and particles that head a phrase.
pub(crate) fn function_heads(draft: &Draft<'_>, tree: &DepTree) -> impl Iterator<Item = FunctionHead> {
    (0..draft.len()).filter_map(move |word| {
        let content = tree.children(word).filter(|&child| !matches!(draft.upos(child), Upos::Punct | Upos::Cconj));
        let before = content.clone().rfind(|&child| child < word);
        let mut after = content.filter(|&child| child > word);
        let (complement, role) = match draft.tag(word) {
            Tag::P | Tag::In | Tag::To => (after.next()?, Role::Case),
            Tag::Cs => (after.next()?, Role::Marker),
            Tag::Lc | Tag::Pos | Tag::Etc => (before?, Role::Case),
            Tag::Dec | Tag::Deg | Tag::Dev => (before?, Role::Linker),
            Tag::Sp => (before?, Role::FinalParticle),
            Tag::Ba => (after.next_back()?, Role::Auxiliary),
            Tag::Lb | Tag::Sb => (after.next_back()?, Role::PassiveAuxiliary),
            _ => return None,
        };
        Some(FunctionHead { word, complement, role })
    })
}

/// The role of an English word that heads an `SBAR`. Chinese ones are found by their tags.
pub(crate) fn role_of_subordinator(draft: &Draft<'_>, word: usize, clause: usize) -> Option<Role> {
    match draft.tag(word) {
        Tag::In | Tag::Dt => Some(Role::Marker),
        Tag::Wrb => Some(Role::Adverb),
        // Labels are read from left to right, so the clause's own subject has its role by now.
        Tag::Wdt | Tag::Wp if draft.has_child(clause, Role::is_subject) => Some(Role::Object),
        Tag::Wdt | Tag::Wp => Some(Role::Subject),
        _ => None,
    }
}

/// Gives a role to each word that is only known to modify its head.
pub(crate) fn name_modifiers(draft: &mut Draft<'_>) {
    for word in 0..draft.len() {
        if let (Some(head), Role::Unspecified) = (draft.head(word), draft.role(word)) {
            draft.set_role(word, function_word(draft, word).unwrap_or_else(|| modifier(draft, word, head)));
        }
    }
    for word in 0..draft.len() {
        let Some(head) = draft.head(word) else { continue };
        let next = draft.children_in(head, word + 1..draft.len()).next();
        if draft.role(word) == Role::Object && next.is_some_and(|next| draft.role(next) == Role::Object) {
            draft.set_role(word, Role::IndirectObject);
        }
        if let Some(conjunct) = conjunct_beside(draft, word, head) {
            draft.set_role(conjunct, Role::Conjunct);
        }
    }
}

fn function_word(draft: &Draft<'_>, word: usize) -> Option<Role> {
    Some(match draft.tag(word) {
        Tag::As => Role::Aspect,
        Tag::Sp => Role::FinalParticle,
        Tag::Cs => Role::Marker,
        Tag::Cc => Role::Coordinator,
        Tag::Ba | Tag::Md => Role::Auxiliary,
        Tag::Sb | Tag::Lb => Role::PassiveAuxiliary,
        Tag::To => Role::InfinitiveMarker,
        Tag::Dec | Tag::Deg | Tag::Dev => Role::Linker,
        Tag::Lc | Tag::Etc | Tag::Pos => Role::Case,
        Tag::Rp | Tag::Der => Role::VerbParticle,
        Tag::Ad | Tag::Msp | Tag::Rb | Tag::Rbr | Tag::Rbs | Tag::Wrb => Role::Adverb,
        Tag::PrpPossessive => Role::Possessor,
        _ => return None,
    })
}

fn modifier(draft: &Draft<'_>, word: usize, head: usize) -> Role {
    let is_introduced = draft.has_child(word, Role::is_introducer);
    let is_clause = draft.is_verbal(word) || draft.tag(word) == Tag::Va || draft.has_child(word, Role::is_auxiliary);
    let copula = draft.children(head).find(|&child| draft.role(child) == Role::Copula);
    if draft.is_nominal(head) && copula.is_none_or(|copula| copula < word) {
        return match draft.upos(word) {
            _ if draft.tag(word) == Tag::M && word > head => Role::Classifier,
            _ if is_clause => Role::RelativeClause,
            _ if draft.children(word).any(|child| draft.tag(child) == Tag::Pos) => Role::Possessor,
            _ if is_introduced || draft.has_child(word, |role| role == Role::Linker) => Role::NounModifier,
            Upos::Det => Role::Determiner,
            Upos::Num => Role::Number,
            Upos::Adj => Role::Adjective,
            _ if word > head => Role::Apposition,
            _ => Role::Compound,
        };
    }
    let is_bare_neighbour = word == head + 1 && !draft.has_child(word, |_| true);
    let follows_comma = || {
        let previous = draft.children_in(head, head..word).next_back();
        previous.is_some_and(|previous| matches!(draft.form(previous), "，" | "；" | ";"))
    };
    match (is_clause, is_introduced) {
        (true, false) if is_bare_neighbour && is_result(draft.form(word)) => Role::VerbParticle,
        (true, false) if word > head && follows_comma() => Role::Conjunct,
        (true, false) if word > head => Role::ClausalComplement,
        (true, _) => Role::AdverbialClause,
        (false, true) => Role::Oblique,
        (false, false) => Role::BareOblique,
    }
}

/// Whether a verb commonly gives the result or the direction of the verb before it.
fn is_result(form: &str) -> bool {
    form.chars().all(|c| "到出来來去上下起进進回完成好为為给給住开開掉见見".contains(c))
}

/// Conjuncts are sisters of the conjunction, whichever of them is the head.
fn conjunct_beside(draft: &Draft<'_>, conjunction: usize, head: usize) -> Option<usize> {
    if draft.role(conjunction) != Role::Coordinator && draft.form(conjunction) != "、" {
        return None;
    }
    let is_conjunct =
        |&sister: &usize| draft.role(sister) != Role::Punctuation && draft.is_nominal(sister) == draft.is_nominal(head);
    if conjunction < head {
        draft.children_in(head, 0..conjunction).rfind(is_conjunct)
    } else {
        let mut sisters = draft.children_in(head, conjunction + 1..draft.len()).peekable();
        let first = sisters.peek().copied();
        sisters.find(is_conjunct).or(first).filter(|&sister| draft.role(sister) != Role::Punctuation)
    }
}
