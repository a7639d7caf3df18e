//! The expected heads and labels follow the guidelines of Universal Dependencies v2.

use super::*;

/// Each word but the root and punctuation, as `role(head,word)`.
fn arcs(treebank: Treebank, text: &str) -> String {
    let tree = narabe_ptb::parse(text).unwrap().tree().unwrap();
    let form = |word: usize| tree.sentence().form(word);
    let arc = |(index, word): (usize, Attachment)| {
        let head = word.head.filter(|_| word.role != Role::Punctuation)?;
        Some(format!("{}({},{})", word.role.name(), form(head as usize), form(index)))
    };
    attachments(&tree, treebank).into_iter().enumerate().filter_map(arc).collect::<Vec<_>>().join(" ")
}

fn english(text: &str) -> String {
    arcs(Treebank::English, text)
}

#[test]
fn function_words_hang_on_content_words() {
    assert_eq!(
        english("(S (NP (PRP It)) (VP (VBZ has) (VP (VBN been) (VP (VBN sent) (PP (TO to) (NP (NNP Rome)))))))"),
        "nsubj(sent,It) aux(sent,has) aux:pass(sent,been) case(Rome,to) obl(sent,Rome)"
    );
    assert_eq!(
        english("(SQ (VBZ Is) (NP (NP (NNP Ann) (POS 's)) (NN cat)) (ADJP (JJ old)) (. ?))"),
        "cop(old,Is) nmod:poss(cat,Ann) case(Ann,'s) nsubj(old,cat)"
    );
}

#[test]
fn traces_and_function_tags_change_nothing() {
    let gold = "(NP (NP (NN tea)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP I)) \
                (VP (VBD made) (NP (-NONE- *T*-1)) (NP-TMP (NN today))))))";
    let bare = "(NP (NP (NN tea)) (SBAR (WHNP (WDT that)) (S (NP (PRP I)) (VP (VBD made) (NP (NN today))))))";
    for text in [gold, bare] {
        assert_eq!(english(text), "obj(made,that) nsubj(made,I) acl:relcl(tea,made) obl:unmarked(made,today)");
    }
}

#[test]
fn the_first_conjunct_is_the_head() {
    assert_eq!(
        english("(NP (DT the) (NNS cats) (, ,) (NNS dogs) (, ,) (CC and) (JJ old) (NNS hens))"),
        "det(cats,the) conj(cats,dogs) cc(hens,and) amod(hens,old) conj(cats,hens)"
    );
    assert_eq!(
        english("(S (ADVP (RB Then)) (, ,) (S (NP (PRP I)) (VP (VBD ran))) (CC but) (S (NP (PRP he)) (VP (VBD sat))))"),
        "advmod(ran,Then) nsubj(ran,I) cc(sat,but) nsubj(sat,he) conj(ran,sat)"
    );
}

#[test]
fn noun_phrases_after_a_verb_are_told_apart() {
    assert_eq!(
        english("(VP (VB give) (NP (PRP her)) (NP (NN tea)) (NP (NN tomorrow)))"),
        "iobj(give,her) obj(give,tea) obl:unmarked(give,tomorrow)"
    );
    assert_eq!(english("(VP (VB call) (NP (PRP her)) (NP (NNP Ann)))"), "obj(call,her) xcomp(call,Ann)");
    assert_eq!(english("(S (NP (EX There)) (VP (VBZ is) (NP (NN tea))))"), "expl(is,There) nsubj(is,tea)");
}

#[test]
fn chinese_phrases_have_their_own_heads() {
    let text = "(IP (NP (PN 他)) (VP (PP (P 在) (LCP (NP (NN 家)) (LC 里))) \
                (VP (VV 看) (AS 了) (NP (DP (DT 这) (CLP (M 本))) (NP (NN 书))))))";
    assert_eq!(
        arcs(Treebank::Chinese, text),
        "nsubj(看,他) case(家,在) obl(看,家) case(家,里) aux:asp(看,了) det(书,这) clf(这,本) obj(看,书)"
    );
}
