//! An example for each step and exception. The expected orders are worked out from the papers' rules.

use insta::assert_snapshot;
use narabe_head_final::{HeadFinal, Particles, Source};
use narabe_order::{Reordering, Slot, Trace};
use narabe_schemes::{Language, Scheme, normalize, normalize_phrases};
use narabe_tree::punctuation::pairs;
use narabe_tree::{Attachment, NormalTree, Role, Sentence, Upos};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Reorders a bracketed tree, or words written `form TAG head label` between bars.
fn run(method: &HeadFinal, text: &str) -> String {
    let language = if method.source == Source::Chinese { Language::Chinese } else { Language::English };
    let reorder = |tree: NormalTree<'_>| show(tree.sentence(), &method.reorder(&tree, &mut Trace::off()));
    if text.starts_with('(') {
        return reorder(normalize_phrases(&narabe_ptb::parse(text).unwrap().tree().unwrap(), language).unwrap());
    }
    let rows: String = text.split('|').map(|row| row.trim().replace(' ', "\t") + "\n").collect();
    let tree = narabe_conll::parse(&rows).unwrap().tree().unwrap();
    reorder(normalize(&tree, Scheme::recognize([&tree]).unwrap(), language).unwrap())
}

fn show(sentence: &Sentence, order: &Reordering) -> String {
    let text = |slot| match slot {
        Slot::Word(word) => sentence.form(word),
        Slot::Inserted(particle) => particle,
        _ => "<wall/>",
    };
    order.slots().map(text).collect::<Vec<_>>().join(" ")
}

fn chinese(text: &str) -> String {
    run(&HeadFinal::new(Source::Chinese), text)
}

fn english(text: &str) -> String {
    run(&HeadFinal::new(Source::English), text)
}

#[test]
fn chinese_clauses_are_split_and_rejoined() {
    let text = "他 PN 2 SUB | 说 VV 0 ROOT | ， PU 2 P | 我 PN 5 SUB | 吃 VV 2 VMOD | 鱼 NN 5 OBJ | 。 PU 2 P";
    assert_snapshot!(chinese(text), @"他 v0 说 ， <wall/> 我 v1 鱼 v2 吃 。");
}

#[test]
fn chinese_particles_mark_subjects_and_objects() {
    let text = "他 PN 2 SUB | 知道 VV 0 ROOT | 猫 NN 4 SUB | 吃 VV 2 VMOD | 鱼 NN 4 OBJ";
    assert_snapshot!(chinese(text), @"他 v0 猫 v1 鱼 v2 吃 知道");
    let with = |particles| run(&HeadFinal { particles, ..HeadFinal::new(Source::Chinese) }, text);
    assert_snapshot!(with(None), @"他 猫 鱼 吃 知道");
    assert_snapshot!(with("は, が, を".parse().ok()), @"他 は 猫 が 鱼 を 吃 知道");
}

#[test]
fn chinese_dependents_stay_put() {
    let text = "我 PN 2 SUB | 放 VV 0 ROOT | 书 NN 2 OBJ | 在 P 2 VMOD | 桌子 NN 6 DEP | 上 LC 4 PMOD";
    assert_snapshot!(chinese(text), @"我 v0 书 v2 桌子 上 在 放");
}

#[test]
fn chinese_punctuation_and_final_particles_are_no_dependents() {
    let text = "你 PN 2 SUB | 喝 VV 0 ROOT | 茶 NN 2 OBJ | 吗 SP 2 VMOD | ？ PU 2 P";
    assert_snapshot!(chinese(text), @"你 v0 茶 v2 喝 吗 ？");
}

#[test]
fn chinese_aspect_markers_travel_with_the_head() {
    assert_snapshot!(chinese("我 PN 2 SUB | 喝 VV 0 ROOT | 了 AS 2 VMOD | 茶 NN 2 OBJ"), @"我 v0 茶 v2 喝 了");
}

#[test]
fn chinese_negation_follows_the_head() {
    let text = "我 PN 4 SUB | 也 AD 4 VMOD | 没 AD 4 VMOD | 喝 VV 0 ROOT | 过 AS 4 VMOD | 茶 NN 4 OBJ";
    assert_snapshot!(chinese(text), @"我 v0 也 茶 v2 喝 过 没");
}

#[test]
fn chinese_measure_words_travel_with_their_determiner() {
    assert_snapshot!(chinese("看 VV 0 ROOT | 这 DT 4 NMOD | 本 M 2 DEP | 书 NN 1 OBJ"), @"这 本 书 v2 看");
}

#[test]
fn chinese_coordinated_verbs_keep_their_order_on_request() {
    let text = "他 PN 2 SUB | 买 VV 0 ROOT | 书 NN 2 OBJ | 并 CC 2 VMOD | 看 VV 2 VMOD | 报 NN 5 OBJ";
    assert_snapshot!(chinese(text), @"他 v0 书 v2 并 报 v2 看 买");
    let method = HeadFinal { coordination: true, ..HeadFinal::new(Source::Chinese) };
    assert_snapshot!(run(&method, text), @"他 v0 书 v2 买 并 报 v2 看");
}

#[test]
fn chinese_walls_never_stand_in_brackets() {
    let text = "说 VV 0 ROOT | “ PU 3 P | 来 VV 1 VMOD | ， PU 3 P | 喝 VV 3 VMOD | 茶 NN 5 OBJ | ” PU 1 P";
    assert_snapshot!(chinese(text), @"“ 来 ， 茶 v2 喝 ” 说");
    let method = HeadFinal { keep_wholes: false, ..HeadFinal::new(Source::Chinese) };
    assert_snapshot!(run(&method, text), @"“ 来 说 ， 茶 v2 喝 ”");
}

#[test]
fn chinese_schemes_agree() {
    let versions = [
        "他 PRP 6 nsubj | 不 RB 6 advmod | 能 MD 6 aux | 在 IN 5 case | 家 NN 6 obl | 看 VV 0 root | 书 NN 6 obj | \
         和 CC 9 cc | 报 NN 7 conj",
        "他 PRP 6 nsubj | 不 RB 6 neg | 能 MD 6 aux | 在 IN 5 case | 家 NN 6 nmod | 看 VV 0 root | 书 NN 6 dobj | \
         和 CC 7 cc | 报 NN 7 conj",
        "他 PN 6 nsubj | 不 AD 6 neg | 能 VV 6 aux:modal | 在 P 5 case | 家 NN 6 nmod:prep | 看 VV 0 ROOT | \
         书 NN 9 conj | 和 CC 9 cc | 报 NN 6 dobj",
        "他 PN 3 SUB | 不 AD 3 VMOD | 能 VV 0 ROOT | 在 P 6 VMOD | 家 NN 4 PMOD | 看 VV 3 VMOD | 书 NN 9 NMOD | \
         和 CC 9 NMOD | 报 NN 6 OBJ",
        "(IP (NP (PN 他)) (VP (ADVP (AD 不)) (VP (VV 能) \
         (VP (PP (P 在) (NP (NN 家))) (VP (VV 看) (NP (NN 书) (CC 和) (NN 报)))))))",
    ];
    for text in versions {
        assert_eq!(chinese(text), "他 v0 家 在 书 和 报 v2 看 能 不", "{text}");
    }
}

#[test]
fn english_complements_are_mirrored() {
    let text = "(S (NP (NNP John)) (VP (VBD went) (PP (TO to) (NP (DT the) (NN police))) (SBAR (IN because) \
                (S (NP (NNP Mary)) (VP (VBD lost) (NP (PRP$ his) (NN wallet)))))) (. .))";
    assert_snapshot!(english(text), @"John va0 Mary va1 his wallet va2 lost because the police to went .");
    let method = HeadFinal { delete_articles: true, particles: None, ..HeadFinal::new(Source::English) };
    assert_snapshot!(run(&method, text), @"John Mary his wallet lost because police to went .");
}

#[test]
fn english_conjuncts_keep_their_order_and_their_own_prepositions() {
    let shared = "sat VBD 0 root | in IN 3 case | Rome NNP 1 obl | and CC 5 cc | Oslo NNP 3 conj";
    assert_snapshot!(english(shared), @"Rome and Oslo in sat");
    let own =
        "sat VBD 0 root | in IN 3 case | Rome NNP 1 obl | , , 7 punct | and CC 7 cc | at IN 7 case | home NN 3 conj";
    assert_snapshot!(english(own), @"Rome in , and home at sat");
}

#[test]
fn english_wholes_stay_whole() {
    let text = "read VB 0 root | \" `` 1 punct | Tales NNS 1 obj | of IN 5 case | Ise NNP 3 nmod | \" '' 5 punct | \
                by IN 8 case | Ann NNP 3 nmod | ( -LRB- 1 punct | 1990 CD 1 dep | ) -RRB- 3 punct";
    assert_snapshot!(english(text), @r#"Ann ( 1990 ) by " Ise of Tales " va2 read"#);
}

#[test]
fn english_gaps_are_closed() {
    let text = "News NN 2 nsubj | came VBD 0 root | today NN 2 obl | of IN 5 case | war NN 1 nmod";
    assert_snapshot!(english(text), @"war of News va0 today came");
}

#[test]
fn english_schemes_agree() {
    let versions = [
        "Ann NNP 3 nsubj | is VBZ 3 cop | fond JJ 0 root | of IN 5 case | tea NN 3 obl | and CC 7 cc | jam NN 5 conj",
        "Ann NNP 3 nsubj | is VBZ 3 cop | fond JJ 0 root | of IN 5 case | tea NN 3 nmod | and CC 5 cc | jam NN 5 conj",
        "Ann NNP 3 nsubj | is VBZ 3 cop | fond JJ 0 root | of IN 3 prep | tea NN 4 pobj | and CC 5 cc | jam NN 5 conj",
        "Ann NNP 2 nsubj | is VBZ 0 ROOT | fond JJ 2 acomp | of IN 3 prep | tea NN 4 pobj | and CC 5 cc | jam NN 5 conj",
        "Ann NNP 2 SUB | is VBZ 0 ROOT | fond JJ 2 PRD | of IN 3 AMOD | tea NN 7 NMOD | and CC 7 NMOD | jam NN 4 PMOD",
        "(S (NP (NNP Ann)) (VP (VBZ is) (ADJP (JJ fond) (PP (IN of) (NP (NN tea) (CC and) (NN jam))))))",
    ];
    for text in versions {
        assert_eq!(english(text), "Ann va0 tea and jam of fond is", "{text}");
    }
}

#[test]
fn particles_are_checked() {
    assert!("wa,ga".parse::<Particles>().is_err() && "wa,,wo".parse::<Particles>().is_err());
    assert_eq!(Particles::of(Source::Chinese).clash(&Sentence::from_words(["电压", "V1"])), Some("V1"));
}

const FORMS: [&str; 14] = ["a", "b", "c", "(", ")", "“", "”", "\"", "，", "5", "%", "http", "/", "@-@"];

/// Any forest, with any roles: each word hangs on one of lower rank.
fn any_tree() -> impl Strategy<Value = (Sentence, Vec<Attachment>)> {
    let word = (
        prop::sample::select(FORMS.to_vec()),
        0..100u32,
        0..20usize,
        prop::sample::select(Role::ALL.to_vec()),
        0..Upos::ALL.len(),
    );
    prop::collection::vec(word, 0..20).prop_map(|words| {
        let mut sentence = Sentence::from_words(words.iter().map(|word| word.0));
        let attach =
            |(token, &(_, rank, choice, role, upos)): (&mut narabe_tree::Token, &(&str, u32, usize, Role, usize))| {
                let higher: Vec<_> = (0..words.len() as u32).filter(|&other| words[other as usize].1 < rank).collect();
                token.upos = Some(Upos::ALL[upos]);
                let role = if choice % 4 == 0 { Role::Punctuation } else { role };
                Attachment { head: higher.get(choice % higher.len().max(1)).copied(), role, upos: Upos::ALL[upos] }
            };
        let attachments = sentence.tokens_mut().iter_mut().zip(&words).map(attach).collect();
        (sentence, attachments)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_word_is_lost_and_nothing_crosses_a_wall((sentence, words) in any_tree(), is_chinese: bool, keep_wholes: bool) {
        let source = if is_chinese { Source::Chinese } else { Source::English };
        let method = HeadFinal { keep_wholes, ..HeadFinal::new(source) };
        let order = method.reorder(&NormalTree::new(&sentence, words).unwrap(), &mut Trace::off());
        prop_assert_eq!(order.order().count(), sentence.len());
        let (mut written, mut highest) = (0, 0);
        for slot in order.slots() {
            match slot {
                Slot::Word(word) => (written, highest) = (written + 1, highest.max(word + 1)),
                Slot::Wall => prop_assert_eq!(written, highest),
                _ => {}
            }
        }
    }

    #[test]
    fn brackets_stay_round_their_words((sentence, words) in any_tree()) {
        let order = HeadFinal::new(Source::English).reorder(&NormalTree::new(&sentence, words).unwrap(), &mut Trace::off());
        let places = order.permutation().inverse();
        for pair in pairs(&sentence) {
            let (open, close) = (places.as_slice()[*pair.words.start()], places.as_slice()[*pair.words.end()]);
            prop_assert!(pair.words.clone().all(|word| (open..=close).contains(&places.as_slice()[word])));
            prop_assert_eq!(close - open + 1, pair.words.count());
        }
    }
}
