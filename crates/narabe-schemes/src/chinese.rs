//! The Chinese function words that schemes label differently, told by their form. Both scripts are listed.

use narabe_tree::{Role, Tag, Upos};

use crate::draft::Draft;

pub(crate) fn refine(draft: &mut Draft<'_>) {
    for word in 0..draft.len() {
        if let (Role::Object, Some(verb)) = (draft.role(word), draft.head(word))
            && word > verb
            && let Some(role) = function_of_verb(draft, verb)
        {
            draft.replace_head(verb, word, role, |_, _| true);
            if role == Role::Case {
                draft.set_role(word, Role::Oblique);
            }
        }
    }
    for word in 0..draft.len() {
        match draft.head(word) {
            Some(head) if word < head => before_head(draft, word, head),
            Some(head) => after_head(draft, word, head),
            None => {}
        }
    }
}

/// The role of a verb that other schemes take for a function word of its object.
fn function_of_verb(draft: &Draft<'_>, verb: usize) -> Option<Role> {
    let is_modifier = matches!(draft.role(verb), Role::NounClause | Role::AdverbialClause);
    match draft.form(verb) {
        "在" | "于" | "於" if is_modifier && !draft.has_child(verb, Role::is_subject) => Some(Role::Case),
        form => (form == "是" || draft.tag(verb) == Tag::Vc).then_some(Role::Copula),
    }
}

fn before_head(draft: &mut Draft<'_>, word: usize, head: usize) {
    use Role::*;
    let (form, role) = (draft.form(word), draft.role(word));
    if !matches!(role, Adverb | Negation | Auxiliary | PassiveAuxiliary | Marker | Case) {
        return;
    }
    match (role, form) {
        _ if is_negation(form) => draft.set_role(word, Negation),
        (Case, "把" | "将" | "將") if draft.is_nominal(head) => rename_oblique(draft, head, Patient),
        (Auxiliary | PassiveAuxiliary, "把" | "将" | "將") => disposal(draft, word, head),
        (Case | Marker, "的" | "之") => draft.set_role(word, Linker),
        (_, "被") => passive(draft, word, head),
        (Case, _) if draft.tag(word) == Tag::Pfa => draft.set_role(word, Compound),
        (Case, _) if draft.is_verbal(head) => draft.set_role(word, Marker),
        (Adverb | Marker, _) if is_subordinator(form) || draft.tag(word) == Tag::Cs => draft.set_role(word, Marker),
        // GSD labels linking adverbs such as 也, 但 and 就 as `mark`.
        (Marker, _) if draft.upos(word) != Upos::Adp && draft.tag(word) != Tag::In => draft.set_role(word, Adverb),
        _ => {}
    }
}

fn after_head(draft: &mut Draft<'_>, word: usize, head: usize) {
    use Role::*;
    let form = draft.form(word);
    // What follows a preposition belongs to its object, and does not travel with it.
    if let (Case, Some(object)) = (draft.role(head), draft.head(head))
        && word < object
        && draft.role(word) == Unspecified
    {
        return draft.attach(word, object, Unspecified);
    }
    let role = match (draft.role(word), form) {
        (Discourse | FinalParticle, "的话" | "的話") => Marker,
        (Discourse, _) => FinalParticle,
        (Case | Marker | RelativeClause | Unspecified, "的" | "之" | "地") => Linker,
        (Auxiliary, _) => Aspect,
        (Marker, _) if is_coverb(form) => return coverb(draft, word, head),
        (Marker, _) if draft.is_verbal(word) && word == head + 1 => VerbParticle,
        (NounClause | Unspecified, _) if is_localizer(form) => Case,
        (Case, _) if draft.is_verbal(head) => Marker,
        (role, _) => role,
    };
    draft.set_role(word, role);
}

fn rename_oblique(draft: &mut Draft<'_>, word: usize, role: Role) {
    if matches!(draft.role(word), Role::Oblique | Role::Object | Role::NounModifier) {
        draft.set_role(word, role);
    }
}

/// The noun between 把 or 被 and the verb.
fn noun_between(draft: &Draft<'_>, word: usize, verb: usize) -> Option<usize> {
    let is_argument = |role| matches!(role, Role::Subject | Role::Object | Role::Unspecified | Role::Patient);
    let mut sisters = draft.children_in(verb, word + 1..verb);
    sisters.find(|&sister| is_argument(draft.role(sister)) || draft.is_nominal(sister))
}

/// 把 is a preposition of the object after it. With no such object, 将 is the adverb "will".
fn disposal(draft: &mut Draft<'_>, word: usize, verb: usize) {
    let is_future = draft.form(word) != "把" && !matches!(draft.tag(word), Tag::Ba | Tag::Bb);
    if let Some(object) = noun_between(draft, word, verb).filter(|_| !is_future) {
        draft.set_role(object, Role::Patient);
        draft.attach(word, object, Role::Case);
    }
}

/// 被 is an auxiliary of the verb, and the noun after it is the agent.
fn passive(draft: &mut Draft<'_>, word: usize, head: usize) {
    let is_on_agent = draft.role(word) == Role::Case && !draft.is_verbal(head);
    let verb = draft.head(head).filter(|&verb| is_on_agent && verb > head).unwrap_or(head);
    draft.attach(word, verb, Role::PassiveAuxiliary);
    if let Some(agent) =
        noun_between(draft, word, verb).filter(|&noun| draft.role(noun) != Role::Oblique || noun == head)
    {
        draft.set_role(agent, Role::Agent);
    }
}

/// GSD hangs the 于 of 位 于 北京 on the verb. It is a preposition of the object, as in other schemes.
fn coverb(draft: &mut Draft<'_>, word: usize, verb: usize) {
    let object = draft.children_in(verb, word + 1..draft.len()).find(|&sister| draft.role(sister) == Role::Object);
    match object {
        Some(object) => {
            draft.set_role(object, Role::Oblique);
            draft.attach(word, object, Role::Case);
        }
        None => draft.set_role(word, Role::VerbParticle),
    }
}

#[rustfmt::skip]
fn is_negation(form: &str) -> bool {
    matches!(
        form,
        "不" | "没" | "沒" | "没有" | "沒有" | "未" | "别" | "別" | "勿" | "不再" | "不曾" | "未曾" | "尚未"
            | "并不" | "並不" | "并未" | "並未" | "从不" | "從不" | "从未" | "從未"
    )
}

#[rustfmt::skip]
fn is_subordinator(form: &str) -> bool {
    matches!(
        form,
        "如果" | "假如" | "若" | "要是" | "一旦" | "只要" | "除非" | "即使" | "即便" | "就算" | "哪怕" | "既然"
            | "虽然" | "雖然" | "虽" | "雖" | "尽管" | "儘管" | "不管" | "无论" | "無論" | "不论" | "不論"
            | "因为" | "因為" | "由于" | "由於" | "为了" | "為了" | "以便"
    )
}

fn is_coverb(form: &str) -> bool {
    matches!(form, "于" | "於" | "在" | "到" | "至" | "给" | "給" | "向" | "往" | "自" | "为" | "為" | "成" | "作")
}

/// Localisers, and 等, which closes a list as they close a phrase.
#[rustfmt::skip]
fn is_localizer(form: &str) -> bool {
    let core = form.strip_prefix(['之', '以']).unwrap_or(form);
    matches!(
        core,
        "上" | "下" | "中" | "内" | "內" | "外" | "里" | "裡" | "裏" | "前" | "后" | "後" | "间" | "間" | "时" | "時"
            | "东" | "東" | "南" | "西" | "北" | "来" | "來" | "左右" | "等" | "等等"
    )
}
