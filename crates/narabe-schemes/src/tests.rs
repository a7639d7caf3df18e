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
        (
            Scheme::Conll2009,
            "We PRP 2 SBJ | did VBD 0 ROOT | not RB 2 ADV | put VB 2 VC | tea NN 4 OBJ | and CC 5 COORD |
             milk NN 6 CONJ | in IN 4 PUT | it PRP 8 PMOD",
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
fn clauses_passives_and_possessors() {
    let expected = "nsubj(said,She) mark(sold,that) nmod:poss(car,Tom) case(Tom,'s) nsubj:pass(sold,car) aux:pass(sold,was) \
                    ccomp(said,sold) case(us,by) obl:agent(sold,us) obl:unmarked(sold,today) mark:inf(pay,to) advcl(sold,pay)";
    let versions = [
        (
            Scheme::Ud,
            "She PRP 2 nsubj | said VBD 0 root | that IN 8 mark | Tom NNP 6 nmod:poss | 's POS 4 case |
             car NN 8 nsubj:pass | was VBD 8 aux:pass | sold VBN 2 ccomp | by IN 10 case | us PRP 8 obl:agent |
             today NN 8 obl:tmod | to TO 13 mark | pay VB 8 advcl",
        ),
        (
            Scheme::Conll2009,
            "She PRP 2 SBJ | said VBD 0 ROOT | that IN 2 OBJ | Tom NNP 6 NMOD | 's POS 4 SUFFIX | car NN 7 SBJ |
             was VBD 3 SUB | sold VBN 7 VC | by IN 8 LGS | us PRP 9 PMOD | today NN 8 TMP | to TO 8 PRP | pay VB 12 IM",
        ),
    ];
    check(Language::English, expected, &versions);
}

#[test]
fn lists_and_prepositional_predicates() {
    let expected = "nsubj(Rome,Ann) conj(Ann,Bo) cc(Cy,and) conj(Ann,Cy) cop(Rome,are) case(Rome,in)";
    let versions = [
        (
            Scheme::Ud,
            "Ann NNP 8 nsubj | , , 3 punct | Bo NNP 1 conj | and CC 5 cc | Cy NNP 1 conj | are VBP 8 cop |
             in IN 8 case | Rome NNP 0 root",
        ),
        (
            Scheme::Conll2009,
            "Ann NNP 6 SBJ | , , 1 P | Bo NNP 1 COORD | and CC 3 COORD | Cy NNP 4 CONJ | are VBP 0 ROOT |
             in IN 6 LOC-PRD | Rome NNP 7 PMOD",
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
        (Scheme::Conll2009, "left VBD 0 ROOT | because IN 1 PRP | of IN 2 DEP | rain NN 2 PMOD"),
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
    let ltp = parse("我 r 2 SBV | 吃 v 0 HED | 饭 n 2 VOB | 。 wp 2 P");
    let message = Scheme::recognize([&ltp]).unwrap_err().to_string();
    assert!(message.contains("`SBV`, `VOB`;") && message.contains("--scheme"), "{message}");
    assert!(normalize(&ltp, Scheme::Penn2Malt, Language::Chinese).is_ok());

    let tiger = parse("Ich PPER 2 sb | esse VVFIN 0 ROOT | Reis NN 2 oa");
    assert!(matches!(normalize(&tiger, Scheme::Ud, Language::Other), Err(NormalizeError::Labels(_))));
}
