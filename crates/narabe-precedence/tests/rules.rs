//! The paper's two examples, rule files for other orders, and rule files that are refused.

use insta::assert_snapshot;
use narabe_order::Trace;
use narabe_precedence::Rules;
use narabe_schemes::{Language, Scheme, normalize};

/// Words are written `form TAG head label`, between bars.
fn run(rules: &Rules, text: &str) -> String {
    let tree = narabe_conll::parse(&text.replace(" | ", "\n").replace(' ', "\t")).unwrap().tree().unwrap();
    let normal = normalize(&tree, Scheme::recognize([&tree]).unwrap(), Language::English).unwrap();
    let order = rules.reorder(&normal, true, &mut Trace::off());
    order.words(|word| tree.sentence().form(word)).collect::<Vec<_>>().join(" ")
}

const LIVING: &str = "Living VBG 3 csubj | is VBZ 3 cop | exciting JJ 0 ROOT | because IN 8 mark | we PRP 8 nsubj | \
    do VBP 8 aux | n't RB 8 neg | know VB 3 advcl | what WP 12 dobj | the DT 11 det | future NN 12 nsubj | \
    has VBZ 8 ccomp | . . 3 p";

#[test]
fn xu_nothing_crosses_a_conjunction() {
    let text = "John NNP 2 nsubj | hit VBD 0 ROOT | the DT 4 det | ball NN 2 dobj | but CC 2 cc | Sam NNP 7 nsubj | \
                threw VBD 2 conj | the DT 9 det | ball NN 7 dobj";
    assert_snapshot!(run(&Rules::published(), text), @"John the ball hit but Sam the ball threw");
}

#[test]
fn xu_worked_example() {
    assert_snapshot!(run(&Rules::published(), LIVING), @"because we the future what has know n't do Living exciting is .");
}

#[test]
fn the_corrected_rules_put_the_subordinator_last() {
    assert_snapshot!(run(&Rules::corrected(), LIVING), @"Living we the future what has know n't do because exciting is .");
}

#[test]
fn only_the_corrected_rules_know_proper_nouns() {
    let stanford = "saw VBD 0 root | Joan NNP 1 dobj | of IN 2 prep | Arc NNP 3 pobj";
    let ud = "saw VBD 0 root | Joan NNP 1 obj | of IN 4 case | Arc NNP 2 nmod";
    for text in [stanford, ud] {
        assert_eq!(run(&Rules::published(), text), "Joan Arc of saw");
        assert_eq!(run(&Rules::corrected(), text), "Arc of Joan saw");
    }
}

#[test]
fn a_users_rules_give_any_order_and_match_any_subtype() {
    let verb_first = "[[rule]]\nheads = ['verb']\nweights = { self = 1.5, obl = -1, 'obl:arg' = 1 }".parse().unwrap();
    let text = "Now NN 3 obl | we PRP 3 nsubj | rely VBP 0 root | on IN 5 case | it PRP 3 obl:arg | . . 3 punct";
    assert_snapshot!(run(&verb_first, text), @"rely on it we Now .");
}

#[test]
fn a_tree_that_no_rule_changes_keeps_its_gaps() {
    let idle = "[[rule]]\nheads = ['*']\nweights = {}".parse().unwrap();
    assert_snapshot!(run(&idle, "News NN 2 nsubj | came VBD 0 root | of IN 4 case | war NN 1 nmod"), @"News came of war");
}

#[test]
fn bad_files_are_refused_with_line_and_cause() {
    let cases = [
        ("[[rule]]\nheads = ['VB']\nweights = {}", 2, "`VB` is not a universal tag"),
        ("[[rule]]\nheads = ['VERB']\n[rule.weights]\ndobj = 1", 4, "use `obj`"),
        ("[[rule]]\nheads = ['VERB']\n[rule.weights]\nobj = 'x'", 4, "invalid type"),
        ("[[rule]]\nheads = ['VERB']\n[rule.weights]\nobj = nan", 4, "not a finite number"),
        ("[[rule]]\nheads = ['VERB']\nreverse = [3]\nweights = {}", 3, "which no label has"),
        ("[[rule]]\nheads = ['VERB']\nbarriers = ['cc']\nweights = { cc = 1 }", 3, "listed twice"),
        ("[[rule]]\nheads = ['VERB']\nweight = {}", 3, "unknown field `weight`"),
        ("[[rule]]\nheads = ['*']\nweights = {}\n[[rule]]\nheads = ['ADJ']\nweights = {}", 5, "can never apply"),
        ("\nversion = 2\nnew = true", 2, "format version 2"),
        ("", 1, "no rules"),
    ];
    for (text, line, cause) in cases {
        let error = text.parse::<Rules>().unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{text}: {error}");
    }
}
