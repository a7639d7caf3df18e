//! Dividing and reconstructing, from the paper's examples to its laws.

mod clusters;
mod laws;
mod paper;
mod pattern_files;
mod placement;

use narabe_divide::{Division, Joints, Patterns, Spacing, Typesetter};
use narabe_reconstruct::Plan;
use narabe_tree::PhraseTree;

fn tree(text: &str) -> PhraseTree {
    narabe_ptb::parse(text).unwrap().tree().unwrap()
}

fn plan(tree: &PhraseTree, division: Division) -> Plan {
    let typesetter = Typesetter::new(tree.sentence(), Spacing::Guessed);
    division.into_plan(typesetter.sentence().to_owned(), |part| Ok::<_, ()>(typesetter.part(part))).unwrap()
}

/// The parts of a sentence, as `X0: he left | S0: She knows X0.`
fn parts_with(patterns: &Patterns, joints: Joints, text: &str) -> String {
    let tree = tree(text);
    let parts = patterns.divide(&tree, joints).map(|division| plan(&tree, division).parts).unwrap_or_default();
    parts.iter().map(|part| format!("{}: {}", part.id, part.text)).collect::<Vec<_>>().join(" | ")
}

fn parts(text: &str) -> String {
    parts_with(Patterns::built_in(), Joints::Japanese, text)
}

#[test]
fn no_cut_parts_quotation_marks_or_embeds_another_sentence() {
    let knows = |clause: &str| parts(&format!("(S (`` “) (NP (PRP I)) (VP (VBP know) {clause}))"));
    assert_eq!(knows("(SBAR (S (NP (PRP she)) (VP (VBD left) ('' ”) (ADVP (RB sadly)))))"), "");
    assert_eq!(knows("(. .) (SBAR (S (NP (PRP It)) (VP (VBD left))))"), "");
    assert_ne!(knows("(SBAR (S (NP (PRP she)) (VP (VBD left)))) ('' ”)"), "");
}
