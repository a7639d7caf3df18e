//! Which dependents are conjuncts (rule 3).

use narabe_tree::Link;
use narabe_tree::japanese::Class;
use narabe_tree::punctuation::{Mark, mark};

use crate::level::{Islands, Item, Unit};

const COORDINATING_PARTICLES: [&str; 5] = ["と", "や", "か", "とか", "やら"];

const CONJUNCTIONS: [&str; 13] = [
    "・",
    "及び",
    "および",
    "又は",
    "または",
    "並びに",
    "ならびに",
    "或いは",
    "あるいは",
    "若しくは",
    "もしくは",
    "且つ",
    "かつ",
];

/// Whether `unit` is coordinated with its later `head`, or in apposition to it.
///
/// CaboCha and UD Japanese mark no coordination, so for them it is told from how the unit ends.
pub(crate) fn is_conjunct(islands: &Islands<'_>, unit: &Unit, head: &Unit) -> bool {
    let (tree, sentence) = (islands.tree, islands.tree.sentence());
    if unit.words.start > head.words.start {
        return false;
    } else if tree.marks_coordination() || tree.chunks()[unit.top].link != Link::Dependency {
        return tree.chunks()[unit.top].link != Link::Dependency;
    }
    let Some((item, word)) = islands.last_word(unit) else { return false };
    let form = sentence.form(word);
    let has_comma = || mark(sentence.form(unit.words.end - 1)) == Some(Mark::Comma);
    let is_nominal =
        |unit: &Unit| islands.items(unit.words.clone()).all(|(item, _)| item != Item::Word(Class::Predicate));
    match item {
        // 犬と猫
        Item::Word(Class::Particle) => COORDINATING_PARTICLES.contains(&form) && is_nominal(unit) && is_nominal(head),
        // 犬および猫, and 犬、猫
        Item::Word(Class::Content) | Item::Quotation => {
            (has_comma() || CONJUNCTIONS.contains(&form)) && is_nominal(head)
        }
        // 歌い、踊る
        Item::Word(Class::Predicate | Class::Auxiliary) => {
            has_comma() && is_continuative(form, sentence.word(word).tag()) && tree.is_predicate(head.top)
        }
        // 歌って、踊る
        Item::Word(Class::Conjunctive) => {
            has_comma() && matches!(form, "て" | "で") && !is_nominal(unit) && tree.is_predicate(head.top)
        }
        Item::Word(Class::Punctuation) | Item::Parenthesis => false,
    }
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
