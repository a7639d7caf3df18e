//! Each test writes one sentence as several parsers do, and expects the tree that UD v2 gives it.

use narabe_tree::Role;

use super::*;

/// Words are written `form TAG head label`, between bars.
fn parse(text: &str) -> DepTree {
    let rows = text.split('|').map(|row| row.split_whitespace().collect::<Vec<_>>().join("\t") + "\n");
    narabe_conll::parse(&rows.collect::<String>()).unwrap().tree().unwrap()
}

fn arcs(tree: &NormalTree<'_>) -> String {
    let form = |word| tree.sentence().form(word);
    let arc = |word| {
        let head = tree.head(word).filter(|_| tree.role(word) != Role::Punctuation)?;
        Some(format!("{}({},{})", tree.role(word).name(), form(head), form(word)))
    };
    (0..tree.len()).filter_map(arc).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(language: Language, expected: &str, versions: &[(Scheme, &str)]) {
    for &(scheme, text) in versions {
        let tree = parse(text);
        assert_eq!(Scheme::recognize([&tree]), Ok(scheme));
        assert_eq!(arcs(&normalize(&tree, scheme, language).unwrap()), expected, "{scheme}");
    }
}

#[test]
fn prepositions_auxiliaries_and_conjunctions() {
    let expected = "nsubj(put,We) aux(put,did) advmod:neg(put,not) obj(put,tea) cc(milk,and) conj(tea,milk) \
                    case(it,in) obl(put,it)";
    let versions = [
        (
            Scheme::Ud,
            "We PRP 4 nsubj | did VBD 4 aux | not RB 4 advmod | put VB 0 root | tea NN 4 obj | and CC 7 cc |
             milk NN 5 conj | in IN 9 case | it PRP 4 obl",
        ),
        (
            Scheme::Ud1,
            "We PRP 4 nsubj | did VBD 4 aux | not RB 4 neg | put VB 0 root | tea NN 4 dobj | and CC 5 cc |
             milk NN 5 conj | in IN 9 case | it PRP 4 nmod",
        ),
        (
            Scheme::Stanford,
            "We PRP 4 nsubj | did VBD 4 aux | not RB 4 neg | put VB 0 ROOT | tea NN 4 dobj | and CC 5 cc |
             milk NN 5 conj | in IN 4 prep | it PRP 8 pobj",
        ),
        (
            Scheme::Penn2Malt,
            "We PRP 2 SUB | did VBD 0 ROOT | not RB 2 VMOD | put VB 2 VC | tea NN 7 NMOD | and CC 7 NMOD |
             milk NN 4 OBJ | in IN 4 VMOD | it PRP 8 PMOD",
        ),
    ];
    check(Language::English, expected, &versions);
}

#[test]
fn copulas_and_infinitives() {
    let expected = "compound(cups,Tea) nsubj(easy,cups) cop(easy,are) mark:inf(break,to) xcomp(easy,break)";
    let versions = [
        (
            Scheme::Ud,
            "Tea NN 2 compound | cups NNS 4 nsubj | are VBP 4 cop | easy JJ 0 root | to TO 6 mark | break VB 4 xcomp",
        ),
        (
            Scheme::Stanford,
            "Tea NN 2 nn | cups NNS 4 nsubj | are VBP 4 cop | easy JJ 0 root | to TO 6 aux | break VB 4 xcomp",
        ),
        (
            Scheme::SpacyEnglish,
            "Tea NN 2 compound | cups NNS 3 nsubj | are VBP 0 ROOT | easy JJ 3 acomp | to TO 6 aux | break VB 4 xcomp",
        ),
    ];
    check(Language::English, expected, &versions);
}

#[test]
fn prepositions_of_two_words() {
    let expected = "case(rain,because) case(rain,of) obl(left,rain)";
    let versions = [
        (Scheme::Ud, "left VBD 0 root | because IN 4 case | of IN 2 fixed | rain NN 1 obl"),
        (Scheme::Stanford, "left VBD 0 ROOT | because IN 1 prep | of IN 2 pcomp | rain NN 2 pobj"),
    ];
    check(Language::English, expected, &versions);
    let phrases =
        narabe_ptb::parse("(VP (VBD left) (PP (IN because) (IN of) (NP (NN rain))))").unwrap().tree().unwrap();
    assert_eq!(arcs(&normalize_phrases(&phrases, Language::English).unwrap()), expected);
}

#[test]
fn chinese_prepositions_localisers_and_conjuncts() {
    let expected = "nsubj(看,他) case(家,在) obl(看,家) case(家,里) aux:asp(看,了) obj(看,书) cc(报,和) conj(书,报)";
    let versions = [
        (
            Scheme::Ud,
            "他 PRP 5 nsubj | 在 IN 3 case | 家 NN 5 obl | 里 NN 3 acl | 看 VV 0 root | 了 AS 5 aux | 书 NN 5 obj |
             和 CC 9 cc | 报 NN 7 conj",
        ),
        (
            Scheme::SpacyChinese,
            "他 PN 5 nsubj | 在 P 3 case | 家 NN 5 nmod:prep | 里 LC 3 case | 看 VV 0 ROOT | 了 AS 5 aux:asp |
             书 NN 9 conj | 和 CC 9 cc | 报 NN 5 dobj",
        ),
        (
            Scheme::Penn2Malt,
            "他 PN 5 SUB | 在 P 5 VMOD | 家 NN 4 DEP | 里 LC 2 PMOD | 看 VV 0 ROOT | 了 AS 5 VMOD | 书 NN 9 NMOD |
             和 CC 9 NMOD | 报 NN 5 OBJ",
        ),
    ];
    check(Language::Chinese, expected, &versions);
}

#[test]
fn chinese_ba_is_a_preposition() {
    let versions = [
        (Scheme::Ud, "我 PRP 4 nsubj | 把 BB 3 case | 门 NN 4 obl:patient | 关 VV 0 root"),
        (Scheme::SpacyChinese, "我 PN 4 nsubj | 把 BA 4 aux:ba | 门 NN 4 dep | 关 VV 0 ROOT"),
        (Scheme::Penn2Malt, "我 PN 2 SUB | 把 BA 0 ROOT | 门 NN 4 SUB | 关 VV 2 VMOD"),
    ];
    check(Language::Chinese, "nsubj(关,我) case(门,把) obl:patient(关,门)", &versions);
}

#[test]
fn letter_case_does_not_matter() {
    check(
        Language::English,
        "nsubj(ate,I) obj(ate,it)",
        &[(Scheme::Ud1, "I PRP 2 NSUBJ | ate VBD 0 Root | it PRP 2 DOBJ")],
    );
}

#[test]
fn an_unknown_scheme_is_refused_by_its_labels() {
    let conll_2009 = parse("I PRP 2 SBJ | ate VBD 0 ROOT | it PRP 2 OBJ | today NN 2 TMP");
    let message = Scheme::recognize([&conll_2009]).unwrap_err().to_string();
    assert!(message.contains("`SBJ`, `TMP`;") && message.contains("--scheme"), "{message}");
    assert!(normalize(&conll_2009, Scheme::Penn2Malt, Language::English).is_ok());

    let tiger = parse("Ich PPER 2 sb | esse VVFIN 0 ROOT | Reis NN 2 oa");
    assert!(matches!(normalize(&tiger, Scheme::Ud, Language::Other), Err(NormalizeError::Labels(_))));
}
