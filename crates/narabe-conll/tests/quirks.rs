//! CoNLL as real tools write it. Spaces in these records stand for tabs.

use narabe_conll::{bunsetsu_starts, is_conllu, keep_multiword_tokens_whole, parse, records, write, write_reordered};
use narabe_order::{Permutation, Reordering, Slot};
use narabe_tree::{Fault, Parsed};

fn tabbed(rows: &str) -> String {
    let tabbed = |line: &str| if line.starts_with('#') { line.to_owned() } else { line.replace(' ', "\t") };
    rows.split('\n').map(tabbed).collect::<Vec<_>>().join("\n")
}

fn reordered(record: &str, order: impl Into<Reordering>) -> String {
    let mut out = String::new();
    write_reordered(&tabbed(record), &order.into(), &mut out);
    out.replace('\t', " ")
}

fn order(words: &[usize]) -> Permutation {
    Permutation::new(words.to_vec()).unwrap()
}

const CANNOT: &str = "# sent_id = a\n# text = I cannot.\n1 I I PRON PRP _ 2 nsubj 2:nsubj|3.1:nsubj _\n\
    2-3 cannot _ _ _ _ _ _ _ SpaceAfter=No\n2 can can AUX MD _ 0 root 0:root _\n3 not not PART RB _ 2 advmod 2:advmod _\n\
    3.1 go go VERB VB _ _ _ 2:xcomp _\n4 . . PUNCT . _ 2 punct 2:punct _\n\n";

#[test]
fn dialects_give_the_same_tree() {
    for record in [
        tabbed("1 Cats _ _ NNS _ 2 nsubj _ _\n2 purr _ _ VBP _ 0 root _ _\n"),
        tabbed("1 Cats _ NNS _ _ 2 nsubj\r\n2 purr _ VBP _ _ 0 root \r\n"),
        tabbed("1 Cats _ _ _ NNS _ _ _ 2 _ nsubj _ _ A0\n2 purr _ _ VBP _ _ _ 0 1 root x Y purr.01 _"),
        tabbed("1 Cats _ NNS O 2 nsubj\n2 purr _ VBP O 0 root"),
        tabbed("Cats NNS 2 nsubj\npurr VBP 0 root"),
        "1  Cats _ _ NNS _ 2 nsubj _ _\n2  purr _ _ VBP _ 0 root _ _\n".into(),
    ] {
        let mut out = String::new();
        write(&parse(&record).unwrap().tree().unwrap(), 7, &mut out);
        let expected =
            "# sent_id = 7\n# text = Cats purr\n1 Cats _ _ NNS _ 2 nsubj _ _\n2 purr _ _ VBP _ 0 root _ _\n\n";
        assert_eq!(out, tabbed(expected), "{record}");
    }
}

#[test]
fn blank_lines_and_a_missing_last_one_lose_nothing() {
    let file = tabbed("# header\n\n\n1 a _ _ _ _ 0 root _ _\n\r\n\n# text =\n\n1 # _ _ _ _ 0 root _ _");
    let sentences: Vec<_> =
        records(&file).map(|record| parse(record).unwrap().tree().unwrap().sentence().to_string()).collect();
    assert_eq!(sentences, ["a", "", "#"]);
}

#[test]
fn two_roots_are_both_kept() {
    let tree = parse(&tabbed("1 Go _ _ _ _ 0 root _ _\n2 ! _ _ _ _ 0 root _ _")).unwrap().tree().unwrap();
    assert_eq!(tree.heads().roots().collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_broken_tree_keeps_its_words() {
    for (head, fault) in
        [("1", Fault::Cycle), ("9", Fault::HeadOutOfRange), ("-1", Fault::HeadOutOfRange), ("_", Fault::Unparsed)]
    {
        let parsed = parse(&tabbed(&format!("1 a _ _ _ _ 2 dep _ _\n2 _ _ _ _ _ {head} dep _ _"))).unwrap();
        assert!(matches!(parsed, Parsed::Failed(words, found) if found == fault && words.to_string() == "a _"));
    }
}

#[test]
fn a_line_break_as_a_word_is_named() {
    let error = parse(&tabbed("1 Hi _ _ _ _ 0 root _ _\n2 \n _ _ _ _ 1 dep _ _")).unwrap_err();
    assert!(error.line == 1 && error.message.contains("line break"), "{error:?}");
}

#[test]
fn an_unchanged_sentence_round_trips_exactly() {
    assert!(is_conllu(&tabbed(CANNOT)));
    assert_eq!(reordered(CANNOT, Permutation::identity(4)), CANNOT);
}

#[test]
fn a_multiword_token_lasts_while_its_words_stay_together() {
    let together = "# sent_id = a\n# text = cannot I .\n1-2 cannot _ _ _ _ _ _ _ _\n1 can can AUX MD _ 0 root 0:root SourceId=2\n\
        2 not not PART RB _ 1 advmod 1:advmod SourceId=3\n2.1 go go VERB VB _ _ _ 1:xcomp _\n\
        3 I I PRON PRP _ 1 nsubj 1:nsubj|2.1:nsubj SourceId=1\n4 . . PUNCT . _ 1 punct 1:punct SourceId=4\n\n";
    assert_eq!(reordered(CANNOT, order(&[1, 2, 0, 3])), together);
    let parted = order(&[2, 0, 1, 3]);
    assert!(reordered(CANNOT, parted.clone()).contains("# text = not I can .\n1 not"));
    assert!(keep_multiword_tokens_whole(&tabbed(CANNOT), &parted.into()).order().eq(0..4));
}

#[test]
fn deps_follow_the_words() {
    let swapped = reordered("1 eat _ VERB _ _ 0 root 0:root _\n2 rice _ NOUN _ _ 1 obj 1:obj _", order(&[1, 0]));
    assert!(swapped.contains("1 rice _ NOUN _ _ 2 obj 2:obj SourceId=2\n"), "{swapped}");
}

#[test]
fn particles_join_their_phrase_and_deleted_heads_pass_on_their_dependents() {
    let record = "1 eat _ VERB _ _ 0 root _ _\n2 a _ DET _ _ 4 det _ _\n3 few _ ADJ _ _ 2 fixed _ _\n4 nuts _ NOUN _ _ 1 obj _ _";
    let slots = [Slot::Word(2), Slot::Word(3), Slot::Inserted("va2"), Slot::Word(0)];
    let expected = "# text = few nuts va2 eat\n1 few _ ADJ _ _ 2 fixed _ SourceId=3\n2 nuts _ NOUN _ _ 4 obj _ SourceId=4\n\
        3 va2 va2 PART _ _ 2 case _ Inserted=Yes\n4 eat _ VERB _ _ 0 root _ SourceId=1\n\n";
    assert_eq!(reordered(record, Reordering::new(4, slots).unwrap()), expected);
}

#[test]
fn chunk_marks_are_read_only_if_every_word_has_one() {
    let marked = tabbed("# c\n1 猫 _ _ _ _ 0 root _ A=b|BunsetuBILabel=B\n2 だ _ _ _ _ 1 cop _ BunsetuBILabel=I");
    assert_eq!(bunsetsu_starts(&marked, 2), Some(vec![true, false]));
    assert_eq!(bunsetsu_starts(&tabbed(CANNOT), 4), None);
}

#[test]
fn a_word_of_two_line_breaks_or_a_sentence_of_comments_shifts_nothing() {
    let file =
        tabbed("1 Hi _ _ _ _ 0 root _ _\n2 \n\n \n\n _ _ _ 1 dep _ _\n\n# sent_id = 2\n\n1 Go _ _ _ _ 0 root _ _\n");
    assert_eq!(records(&file).map(|record| parse(record).is_ok()).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_root_may_be_its_own_head() {
    let tree = parse(&tabbed("1 He _ _ _ _ 2 nsubj _ _\n2 ate _ _ _ _ 2 ROOT _ _")).unwrap().tree().unwrap();
    assert_eq!(tree.head(1), None);
}
