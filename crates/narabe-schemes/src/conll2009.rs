//! CoNLL-2009, whose labels give a word's function and not its kind: `OBJ` may be a noun or a clause.

use narabe_tree::{Role, Tag, Upos};

use crate::draft::Draft;

/// Renames each subject, object and adjunct that is not the noun phrase that its role stands for.
pub(crate) fn tell_clauses_and_adverbs(draft: &mut Draft<'_>) {
    use Role::*;
    draft.for_each_of(&[Subject, Object, Oblique, NounModifier, Unspecified], |draft, word, head| {
        let has = |test: fn(Role) -> bool| draft.has_child(word, test);
        let is_clause = draft.is_verbal(word) || has(Role::is_auxiliary);
        let role = match draft.role(word) {
            Subject if draft.tag(word) == Tag::Ex => Expletive,
            Subject if is_clause => ClausalSubject,
            Object if is_clause && has(Role::is_subject) => ClausalComplement,
            Object if is_clause => OpenComplement,
            Oblique | NounModifier if is_clause && has(|role| role == Marker) => AdverbialClause,
            Oblique if is_clause => AdverbialClause,
            Oblique if has(Role::is_introducer) => Oblique,
            Oblique if matches!(draft.upos(word), Upos::Adv | Upos::Adj | Upos::Adp) => Adverb,
            Oblique => BareOblique,
            NounModifier if !has(Role::is_introducer) => Unspecified,
            // The "of" of "because of".
            Unspecified if draft.upos(word) == Upos::Adp && word < head && !has(|_| true) => Case,
            role => role,
        };
        draft.set_role(word, role);
    });
}
