//! Coordination: the first conjunct heads the others, and a conjunction hangs on the conjunct after it.

use narabe_tree::Role;

use crate::Scheme;
use crate::draft::Draft;

pub(crate) fn head_by_first_conjunct(draft: &mut Draft<'_>, scheme: Scheme) {
    draft.for_each_of(&[Role::Conjunct], |draft, word, head| {
        if word < head {
            take_over_from_last(draft, word, head);
        }
    });
    draft.for_each_of(&[Role::Coordinator, Role::Conjunct], |draft, word, head| match draft.role(word) {
        Role::Coordinator if head < word => pass_conjunction_on(draft, word, head),
        Role::Conjunct if head < word && matches!(scheme, Scheme::SpacyEnglish | Scheme::Conll2009) => {
            leave_chain(draft, word, head)
        }
        _ => {}
    });
}

/// Chinese parsers head a coordination by its last conjunct. What the conjuncts share moves to the first.
fn take_over_from_last(draft: &mut Draft<'_>, first: usize, last: usize) {
    draft.replace_head(last, first, Role::Conjunct, |word, role| {
        word < first
            || matches!(role, Role::Conjunct | Role::Coordinator)
            || (word > last && matches!(role, Role::Case | Role::Linker))
    });
}

fn pass_conjunction_on(draft: &mut Draft<'_>, conjunction: usize, head: usize) {
    let next_under = |head| {
        draft.children_in(head, conjunction + 1..draft.len()).find(|&sister| draft.role(sister) == Role::Conjunct)
    };
    if let Some(conjunct) = next_under(head) {
        draft.attach(conjunction, conjunct, Role::Coordinator);
    }
}

/// spaCy and CoNLL-2009 hang each conjunct on the one before. That is true nesting only if the one before has words to share.
fn leave_chain(draft: &mut Draft<'_>, conjunct: usize, previous: usize) {
    let has_words_to_share =
        || draft.has_child(previous, |role| role.is_subject() || role.is_auxiliary() || role.is_introducer());
    if let (Role::Conjunct, Some(first)) = (draft.role(previous), draft.head(previous))
        && !has_words_to_share()
    {
        draft.attach(conjunct, first, Role::Conjunct);
    }
}
