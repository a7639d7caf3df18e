//! Reads the labels, and turns round each dependency whose head is a function word.

use narabe_tree::english::{can_be_auxiliary, is_be, makes_passive};
use narabe_tree::{Attachment, DepTree, Role, Tag, Upos};

use crate::draft::Draft;
use crate::labels::{self, Label};
use crate::{Language, Scheme, UnknownLabels, malt};

/// A function word that heads its complement, and the role that it has once that is turned round.
#[derive(Clone, Copy)]
pub(crate) struct FunctionHead {
    pub word: usize,
    pub complement: usize,
    pub role: Role,
}

/// The attachments of `tree`, with content words as heads.
pub(crate) fn read(tree: &DepTree, scheme: Scheme, language: Language) -> Result<Draft<'_>, UnknownLabels> {
    let sentence = tree.sentence();
    let unlabelled = |(index, word): (usize, narabe_tree::Word<'_>)| Attachment {
        head: tree.head(index).map(|head| head as u32),
        role: Role::Root,
        upos: word.upos().unwrap_or_else(|| Tag::of(word).upos()),
    };
    let mut draft = Draft { sentence, words: sentence.words().enumerate().map(unlabelled).collect() };
    let (mut function_heads, mut unknown) = (Vec::new(), 0);
    for word in 0..draft.len() {
        let Some(head) = tree.head(word) else { continue };
        let name = tree.label(word);
        let label = labels::read(scheme, name).or_else(|| labels::read_leniently(scheme, name));
        unknown += usize::from(label.is_none());
        let label = label.unwrap_or(Label::Plain(Role::Unspecified));
        let (role, role_of_head) = interpret(&draft, word, head, label, language);
        draft.set_role(word, role);
        function_heads.extend(role_of_head.map(|role| FunctionHead { word: head, complement: word, role }));
    }
    if unknown > 1 && 2 * unknown > draft.len() {
        return Err(UnknownLabels::of([tree], |label| labels::read_leniently(scheme, label).is_some()));
    }
    if scheme == Scheme::Penn2Malt {
        function_heads.extend(malt::function_heads(&draft, tree));
    }
    for function_head in function_heads {
        turn_round(&mut draft, function_head);
    }
    Ok(draft)
}

/// The role of `word` as things stand and, if its head is a function word, the role that the head should have.
#[inline]
fn interpret(draft: &Draft<'_>, word: usize, head: usize, label: Label, language: Language) -> (Role, Option<Role>) {
    match label {
        Label::Plain(role) => (role, None),
        Label::Adjunct if draft.is_nominal(head) => (Role::NounModifier, None),
        Label::Adjunct => (Role::Oblique, None),
        // The "of" of "because of" has no complement of its own.
        Label::OfPreposition if draft.upos(word) == Upos::Adp && !draft.has_child(word, |_| true) => {
            (Role::Fixed, None)
        }
        // The "just" of "just before noon".
        Label::OfPreposition if draft.upos(word) == Upos::Adv && word < head => (Role::Adverb, None),
        Label::OfPreposition if draft.is_verbal(word) => (Role::Unspecified, Some(Role::ClausePreposition)),
        Label::OfPreposition => (Role::Unspecified, Some(Role::Case)),
        Label::OfCopula if draft.has_child(head, |role| role == Role::Expletive) => (Role::Subject, None),
        Label::OfCopula => {
            let is_copula = is_be(draft.form(head)) || draft.tag(head) == Tag::Vc;
            (Role::OpenComplement, is_copula.then_some(Role::Copula))
        }
        Label::OfAuxiliary => {
            let role = match draft.tag(head) {
                Tag::To => Role::InfinitiveMarker,
                _ if draft.tag(word) == Tag::Vbn && makes_passive(draft.form(head)) => Role::PassiveAuxiliary,
                _ => Role::Auxiliary,
            };
            let is_auxiliary = language == Language::English
                && (matches!(draft.tag(head), Tag::Md | Tag::To) || can_be_auxiliary(draft.form(head)));
            (Role::Unspecified, is_auxiliary.then_some(role))
        }
        Label::OfSubordinator => (Role::Unspecified, malt::role_of_subordinator(draft, head, word)),
        Label::OfConjunction => (Role::Conjunct, (draft.role(head) == Role::Conjunct).then_some(Role::Coordinator)),
    }
}

/// Makes the complement the head. It may have become a function word itself by now, as in "out of town".
fn turn_round(draft: &mut Draft<'_>, FunctionHead { word, mut complement, role }: FunctionHead) {
    while draft.head(complement) != Some(word) {
        // No way up leads to `word` if it has already been turned round with another complement.
        let Some(above) = draft.head(complement) else { return };
        complement = above;
    }
    draft.replace_head(word, complement, role, |_, role| role != Role::Fixed);
    let role_of_phrase = match (role, draft.role(complement)) {
        (Role::ClausePreposition, Role::Oblique) => Role::AdverbialClause,
        (Role::ClausePreposition, Role::NounModifier) => Role::NounClause,
        (Role::Case, Role::IndirectObject) => Role::Oblique,
        (_, role) => role,
    };
    draft.set_role(complement, role_of_phrase);
}
