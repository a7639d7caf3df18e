//! Which dependents are conjuncts (rule 3).

use narabe_tree::japanese::Class;
use narabe_tree::punctuation::{Mark, mark};
use narabe_tree::{ChunkTree, Link};

use crate::level::{Item, Unit};

/// Whether `unit` is coordinated with its later `head`, or in apposition to it.
///
/// CaboCha and UD Japanese mark no coordination, so for them it is told from how the unit ends.
pub(crate) fn is_conjunct(tree: &ChunkTree, unit: &Unit, head: &Unit) -> bool {
    let sentence = tree.sentence();
    if unit.words.start > head.words.start {
        return false;
    } else if tree.marks_coordination() || tree.chunks()[unit.top].link != Link::Dependency {
        return tree.chunks()[unit.top].link != Link::Dependency;
    }
    let Some((item, word)) = unit.last else { return false };
    let form = sentence.form(word);
    let has_comma = || mark(sentence.form(unit.words.end - 1)) == Some(Mark::Comma);
    match item {
        // 犬と猫
        Item::Word(Class::Particle) => {
            matches!(form, "と" | "や" | "か" | "とか" | "やら") && !unit.is_verbal && !head.is_verbal
        }
        // 犬および猫, and 犬、猫
        Item::Word(Class::Content) | Item::Quotation => (has_comma() || is_conjunction(form)) && !head.is_verbal,
        // 歌い、踊る
        Item::Word(Class::Predicate | Class::Auxiliary) => {
            has_comma() && is_continuative(form, sentence.word(word).tag()) && head.inflects
        }
        // 歌って、踊る
        Item::Word(Class::Conjunctive) => has_comma() && matches!(form, "て" | "で") && unit.is_verbal && head.inflects,
        Item::Word(Class::Punctuation) | Item::Parenthesis => false,
    }
}

#[rustfmt::skip]
fn is_conjunction(form: &str) -> bool {
    matches!(
        form,
        "・" | "及び" | "および" | "並びに" | "ならびに" | "且つ" | "かつ"
            | "又は" | "または" | "或いは" | "あるいは" | "若しくは" | "もしくは"
    )
}

/// Not every tag set names the form, but its last sound shows it: -i or -e for a verb, and く, ず or で otherwise.
fn is_continuative(form: &str, tag: &str) -> bool {
    let is_verb = tag.starts_with("動詞");
    match form.chars().next_back() {
        Some('い') => is_verb,
        Some('く') => !is_verb,
        Some(last) => "きぎしじちにびみりえけげせてでねべめれず".contains(last) || is_verb && last > 'ヿ',
        None => false,
    }
}
