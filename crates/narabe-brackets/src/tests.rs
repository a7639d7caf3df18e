//! Expected trees follow the Penn Treebank's bracketing guidelines, less traces and function tags.

use narabe_tree::{Attachment, NormalTree, Role, Sentence, Tag, Token, Upos};

/// Words are written `form/TAG/head/role`, with heads counted from 1.
fn check(words: &str, expected: &str) {
    let (mut sentence, mut attachments) = (Sentence::default(), Vec::new());
    for word in words.split_whitespace() {
        let [form, tag, head, role] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        let (form, upos, tag) = (sentence.store(form), Tag::from_name(tag).unwrap().upos(), sentence.store(tag));
        sentence.push(Token { tag, ..Token::new(form) });
        let head = head.parse::<u32>().unwrap().checked_sub(1);
        attachments.push(Attachment { head, role: Role::from_name(role).unwrap(), upos });
    }
    let tree = crate::phrases(&NormalTree::new(&sentence, attachments).unwrap()).unwrap();
    assert_eq!(tree.roots().map(outline).collect::<String>(), expected);
}

fn outline(node: narabe_tree::Node<'_>) -> String {
    match node.word() {
        Some(word) => word.form().into(),
        None => format!("({} {})", node.label(), node.children().map(outline).collect::<Vec<_>>().join(" ")),
    }
}

#[test]
fn an_adverbial_clause_leaves_its_comma_outside() {
    check(
        "If/IN/3/mark it/PRP/3/nsubj rains/VBZ/8/advcl ,/,/3/punct we/PRP/8/nsubj will/MD/8/aux not/RB/8/advmod:neg \
         go/VB/0/root !/./8/punct",
        "(S (SBAR If (S (NP it) (VP rains))) , (NP we) (VP will not (VP go)) !)",
    );
}

#[test]
fn relative_clauses_open_with_a_wh_phrase_or_with_nothing() {
    check(
        "the/DT/2/det town/NN/0/root in/IN/4/case which/WDT/6/obl I/PRP/6/nsubj live/VBP/2/acl:relcl",
        "(NP (NP the town) (SBAR (WHPP in (WHNP which)) (S (NP I) (VP live))))",
    );
    check("books/NNS/0/root I/PRP/3/nsubj like/VBP/1/acl:relcl", "(NP (NP books) (SBAR (S (NP I) (VP like))))");
    check(
        "eat/VB/0/root what/WP/1/obj you/PRP/4/nsubj like/VBP/2/acl:relcl",
        "(S (VP eat (SBAR (WHNP what) (S (NP you) (VP like)))))",
    );
}

#[test]
fn a_copula_heads_its_verb_phrase() {
    check(
        "He/PRP/4/nsubj is/VBZ/4/cop in/IN/4/case bed/NN/0/root because/IN/8/mark he/PRP/8/nsubj is/VBZ/8/cop ill/JJ/4/advcl",
        "(S (NP He) (VP is (PP in (NP bed)) (SBAR because (S (NP he) (VP is (ADJP ill))))))",
    );
    check(
        "Trouble/NN/5/nsubj is/VBZ/5/cop that/IN/5/mark it/PRP/5/nsubj leaks/VBZ/0/root",
        "(S (NP Trouble) (VP is (SBAR that (S (NP it) (VP leaks)))))",
    );
}

#[test]
fn conjuncts_share_only_what_they_lack() {
    check(
        "say/VB/0/root that/IN/4/mark I/PRP/4/nsubj came/VBD/1/ccomp and/CC/7/cc she/PRP/7/nsubj left/VBD/4/conj",
        "(S (VP say (SBAR that (S (S (NP I) (VP came)) and (S (NP she) (VP left))))))",
    );
    check(
        "We/PRP/3/nsubj can/MD/3/aux sing/VB/0/root and/CC/5/cc dance/VB/3/conj",
        "(S (NP We) (VP can (VP (VP sing) and (VP dance))))",
    );
}

#[test]
fn gerunds_and_infinitives_are_no_sbars() {
    check(
        "Try/VB/0/root to/TO/3/mark:inf win/VB/1/xcomp by/IN/5/mark:prep waiting/VBG/3/advcl",
        "(S (VP Try (S (VP to (VP win (PP by (S (VP waiting))))))))",
    );
}

#[test]
fn an_infinitive_is_a_relative_unless_its_noun_takes_one() {
    check("places/NNS/0/root to/TO/3/mark:inf go/VB/1/acl", "(NP (NP places) (SBAR (S (VP to (VP go)))))");
    check("abilities/NNS/0/root to/TO/3/mark:inf go/VB/1/acl", "(NP (NP abilities) (S (VP to (VP go))))");
}

#[test]
fn participles_bare_infinitives_and_quotations_have_no_silent_complementiser() {
    check("towns/NNS/0/root called/VBD/1/acl Ise/NNP/2/xcomp", "(NP (NP towns) (VP called (NP Ise)))");
    check("Let/VB/0/root it/PRP/3/nsubj go/VB/1/ccomp", "(S (VP Let (S (NP it) (VP go))))");
    check(
        "Tell/VB/0/root me/PRP/1/iobj :/:/5/punct it/PRP/5/nsubj works/VBZ/1/ccomp",
        "(S (VP Tell (NP me) : (S (NP it) (VP works))))",
    );
}

#[test]
fn a_clause_starts_at_its_subordinator_or_a_focusing_adverb() {
    check(
        "Ask/VB/0/root about/IN/5/mark whether/IN/5/mark it/PRP/5/nsubj works/VBZ/1/advcl",
        "(S (VP Ask (PP about (SBAR whether (S (NP it) (VP works))))))",
    );
    check(
        "And/CC/5/cc even/RB/5/advmod if/IN/5/mark it/PRP/5/nsubj works/VBZ/0/root",
        "(S And (SBAR (ADVP even) if (S (NP it) (VP works))))",
    );
    check(
        "Sing/VB/0/root while/IN/4/mark at/IN/4/case school/NN/1/advcl",
        "(S (VP Sing (SBAR while (S (PP at (NP school))))))",
    );
}

#[test]
fn a_wh_word_opens_one_clause_only() {
    check(
        "See/VB/0/root how/WRB/3/advmod big/JJ/1/ccomp it/PRP/3/nsubj is/VBZ/3/cop",
        "(S (VP See (SBAR (WHADJP (ADVP how) big) (S (NP it) (VP is)))))",
    );
    check(
        "That/DT/3/nsubj is/VBZ/3/cop why/WRB/0/root he/PRP/5/nsubj left/VBD/3/advcl",
        "(S (NP That) (VP is (SBAR (WHADVP why) (S (NP he) (VP left)))))",
    );
    check(
        "days/NNS/0/root when/WRB/5/advmod I/PRP/5/nsubj was/VBD/5/cop able/JJ/1/acl:relcl to/TO/7/mark:inf go/VB/5/xcomp",
        "(NP (NP days) (SBAR (WHADVP when) (S (NP I) (VP was (ADJP able (S (VP to (VP go))))))))",
    );
}

#[test]
fn a_clause_cut_off_from_its_noun_attaches_higher() {
    check(
        "Men/NNS/2/nsubj came/VBD/0/root who/WP/4/nsubj sang/VBD/1/acl:relcl",
        "(S (NP Men) (VP came (SBAR (WHNP who) (S (VP sang)))))",
    );
}

#[test]
fn any_tree_keeps_its_words_in_order() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let mut order: Vec<u32> = (0..rng.u32(..12)).collect();
        let forms = order.iter().map(|_| rng.choice(["a", "which", "how", "(", ")", ",", "\""]).unwrap());
        let sentence = Sentence::from_words(forms);
        rng.shuffle(&mut order);
        let common = [Role::Subject, Role::Copula, Role::Conjunct, Role::Marker, Role::Punctuation];
        let attach = |word| Attachment {
            head: rng.choice(&order[..order.iter().position(|&other| other == word).unwrap()]).copied(),
            role: if rng.bool() { rng.choice(Role::ALL) } else { rng.choice(common) }.unwrap(),
            upos: if rng.bool() { rng.choice(Upos::ALL) } else { rng.choice([Upos::Verb, Upos::Pron]) }.unwrap(),
        };
        let tree = NormalTree::new(&sentence, (0..order.len() as u32).map(attach).collect()).unwrap();
        assert!(crate::phrases(&tree).unwrap().sentence().forms().eq(sentence.forms()));
    }
}
