//! Table 1 and figures 4 and 5 of the paper, in Penn tags, and each heuristic.

use narabe_tree::Sentence;

use super::*;

const FIRST: &str = "We/PRP are/VBP at/IN the/DT top/NN of/IN a/DT hill/NN ./.";
const SECOND: &str = "From/IN here/RB we/PRP can/MD see/VB the/DT roof/NN of/IN our/PRP$ school/NN ./.";

fn sentence(text: &str) -> Sentence {
    tagged(text.split(' ').map(|word| word.rsplit_once('/').unwrap()))
}

fn show(sentence: &Sentence, chunks: &[Chunk]) -> String {
    let show = |chunk: &Chunk| {
        let words = chunk.words.clone().map(|word| sentence.form(word)).collect::<Vec<_>>().join(" ");
        if chunk.kind == Kind::Outside { words } else { format!("[{} {words}]", chunk.kind.name()) }
    };
    chunks.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn chunked(grammar: &Grammar, text: &str) -> String {
    show(&sentence(text), &grammar.chunk(&sentence(text)))
}

fn labelled(text: &str) -> String {
    let (sentence, mut line) = (sentence(text), String::new());
    write_phrases(&sentence, &phrases(&sentence, &Grammar::built_in().chunk(&sentence)), &mut line);
    line
}

/// The label of each phrase.
fn labels(text: &str) -> String {
    labelled(text).split(' ').filter_map(|word| word.strip_prefix('[')).collect::<Vec<_>>().join(" ")
}

fn skeleton(tree: &str) -> Skeleton {
    Skeleton::of(&narabe_ptb::parse(tree).unwrap().tree().unwrap())
}

#[test]
fn table_1() {
    let figure_1 =
        skeleton("(0 (2 (PRP we)) (1 (3 (VBP are)) (4 (IN at) (DT the) (NN top)) (5 (IN of) (DT a) (NN hill))))");
    assert_eq!(figure_1.chunk_rules(), ["NP -> PRP", "VP -> VBP", "PNP -> IN DT NN", "PNP -> IN DT NN"]);
    assert_eq!(figure_1.upper_rules(), ["VP -> VP PNP PNP", "S -> NP VP"]);
    let grammar = train(&[figure_1]).parse().unwrap();
    assert_eq!(chunked(&grammar, FIRST), "[NP We] [VP are] [PNP at the top] [PNP of a hill] .");
}

#[test]
fn figure_4() {
    assert_eq!(chunked(Grammar::built_in(), FIRST), "[NP We] [VP are] [PNP at the top] [PNP of a hill] .");
    assert_eq!(
        chunked(Grammar::built_in(), SECOND),
        "[ADVP From here] [NP we] [VP can see] [NP the roof] [PNP of our school] ."
    );
}

#[test]
fn figure_5() {
    assert_eq!(labelled(FIRST), "[SP₁ We/PRP] [VP₁ are/VBP] [PNP₁ at/IN the/DT top/NN] [PNP₂ of/IN a/DT hill/NN] ./.");
    assert_eq!(
        labelled(SECOND),
        "[ADVP₁ From/IN here/RB] [SP₁ we/PRP] [VP₁ can/MD see/VB] [OP₁ the/DT roof/NN] [PNP₁ of/IN our/PRP$ school/NN] ./."
    );
}

#[test]
fn trees_and_chunk_files_give_the_same_chunks() {
    let tree = skeleton(
        "(S (NP (NP (NNP Ann) (POS 's)) (NN cat)) (VP (VBZ has) (RB not) (VP (VBN sat) (PP (IN on) (NP (PRP it))))) (. .))",
    );
    let file = "Ann NNP B-NP\r\n's POS B-NP\ncat NN I-NP\nhas VBZ B-VP\nnot RB I-VP\nsat VBN I-VP\non IN B-PP\nit PRP B-NP\n. . O";
    for skeleton in [&tree, &read_conll2000(file).unwrap()[0]] {
        assert_eq!(show(&skeleton.sentence, &skeleton.chunks), "[NP Ann 's cat] [VP has not sat] [PNP on it] .");
    }
    assert_eq!(read_conll2000("a DT B-NP\nb NN\n").unwrap_err().line, 2);
}

#[test]
fn case_tells_a_subject_from_an_object() {
    assert_eq!(labels("I/PRP know/VBP he/PRP left/VBD"), "SP₁ VP₁ SP₂ VP₂");
    assert_eq!(labels("I/PRP gave/VBD him/PRP a/DT book/NN"), "SP₁ VP₁ IOP₁ OP₁");
}

#[test]
fn agreement_chooses_among_nouns() {
    let text = |verb| format!("I/PRP know/VBP it/PRP ,/, and/CC the/DT dogs/NNS the/DT town/NN {verb}");
    assert_eq!(labels(&text("bark/VBP")), "SP₁ VP₁ OP₁ SP₂ NP₁ VP₂");
    assert_eq!(labels(&text("grows/VBZ")), "SP₁ VP₁ OP₁ NP₁ SP₂ VP₂");
}

#[test]
fn position_pairs_nested_clauses_and_skips_auxiliaries() {
    assert_eq!(labels("The/DT man/NN who/WP fed/VBD the/DT cat/NN left/VBD"), "SP₂ SP₁ VP₁ OP₁ VP₂");
    assert_eq!(labels("Can/MD we/PRP see/VB it/PRP ?/."), "VP₁ SP₂ VP₂ OP₂");
}

#[test]
fn time_nouns_and_fronted_phrases_are_adverbs() {
    assert_eq!(labels("In/IN Rome/NNP we/PRP met/VBD her/PRP last/JJ week/NN"), "ADVP₁ SP₁ VP₁ OP₁ ADVP₂");
}

#[test]
fn a_users_rule_wins() {
    let text = "bread/NN and/CC jam/NN";
    assert_eq!(chunked(Grammar::built_in(), text), "[NP bread] and [NP jam]");
    assert_eq!(chunked(&"extends built-in\r\nnp->NN CC NNS # pairs".parse().unwrap(), text), "[NP bread and jam]");
}

#[test]
fn bad_rule_files_are_refused_with_line_and_cause() {
    let cases = [
        ("NP -> DT NN\nXP -> DT", 2, "`XP` is no kind"),
        ("NP -> DET NN", 1, "`DET` is not a Penn"),
        ("NP -> DT = much", 1, "not a whole number"),
        ("\nNP DT NN", 2, "is no rule"),
        ("version 2", 1, "format version 2"),
        ("", 1, "no rules"),
    ];
    for (text, line, cause) in cases {
        let error = text.parse::<Grammar>().unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{text}: {error}");
    }
}
