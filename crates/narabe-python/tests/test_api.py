import doctest
import itertools
import json
import pickle
import re
import sys
import threading

import pytest
import spacy
from spacy.tokens import Doc

import narabe

SEA_GROUP = "If the Sea Group wins it means there will be a good haul during the year."
SEA_GROUP_TREE = (
    "(S (SBAR (IN If) (S (NP (DT the) (NNP Sea) (NNP Group)) (VP (VBZ wins)))) (NP (PRP it)) (VP (VBZ means) "
    "(SBAR (S (NP (EX there)) (VP (MD will) (VP (VB be) (NP (DT a) (JJ good) (NN haul)) "
    "(PP (IN during) (NP (DT the) (NN year)))))))) (. .))"
)


def test_the_docs_show_what_python_prints(root, monkeypatch):
    monkeypatch.chdir(root)
    blocks = re.findall(r"```pycon\n(.*?)```", (root / "docs/python.md").read_text(encoding="utf-8"), re.S)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize("form", ["text", "moses", "order", "positions", "jsonl"])
def test_a_batch_is_what_the_command_writes(cli, english, form):
    expected = cli("reorder", "--to", form, stdin="\n".join(english) + "\n").splitlines()
    assert narabe.Reorderer()(english, to=form) == expected
    assert narabe.Reorderer(threads=1)(iter(english), to=form) == expected


def test_each_item_is_one_record_whatever_it_holds():
    reorderer = narabe.Reorderer("rev", format="tokens", lang="ja")
    assert reorderer(["犬 が\n走る", "", "猫 だ\r\n"]) == ["走る が 犬", "", "だ 猫"]
    assert reorderer([]) == []


def test_parser_output_is_recognised(root):
    for name, expected in [("dog.conllu", "が 犬 だ 噛ん を 骨 。"), ("dog.knp", "が 犬 噛んだ を 骨 。")]:
        (record,) = narabe.read(root / "fixtures/ja" / name)
        assert narabe.Reorderer("pas")(record) == expected


def test_a_spacy_doc_keeps_its_own_indices():
    words, heads = ["John", "\n", "hit", "the", "ball"], [2, 0, 2, 4, 2]
    tags, deps = ["NNP", "_SP", "VBD", "DT", "NN"], ["nsubj", "dep", "ROOT", "det", "dobj"]
    doc = Doc(spacy.blank("en").vocab, words=words, heads=heads, deps=deps, tags=tags)
    reorderer = narabe.Reorderer("precedence")
    assert reorderer.reorder(doc).order == [0, 1, 3, 4, 2]
    assert reorderer([doc, doc[2:]]) == ["John _ the ball hit", "the ball hit"]
    assert reorderer(spacy.blank("en")("John hit the ball")) == "John the ball hit"


def test_objects_pickle():
    reorderer = pickle.loads(pickle.dumps(narabe.Reorderer("head-final", no_particles=True, lowercase=True)))
    result = reorderer.reorder("John hit the ball")
    assert result.output == ["john", "the", "ball", "hit"]
    assert pickle.loads(pickle.dumps(result)) == result
    assert str(pickle.loads(pickle.dumps(narabe.UsageError("why")))) == "why"


def test_a_batch_lets_other_threads_run(english):
    reorderer, batch, ticks, started = narabe.Reorderer(threads=1), english * 5, [], threading.Event()
    interval = sys.getswitchinterval()
    thread = threading.Thread(target=lambda: started.wait() and ticks.append("other thread"))
    # With so long an interval, the other thread runs only if this one gives up the GIL.
    sys.setswitchinterval(1000)
    try:
        thread.start()
        started.set()
        reorderer(batch)
        assert ticks == ["other thread"]
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_errors_carry_the_commands_messages(cli):
    with pytest.raises(narabe.NarabeError) as raised:
        narabe.Reorderer()("Ben elma yedim .")
    assert str(raised.value).removeprefix("input: ") in cli("reorder", stdin="Ben elma yedim .", check=False)
    with pytest.raises(narabe.NarabeError, match="^input:2: "):
        narabe.Reorderer("none", format="ptb")(["(S (NN a))", "(S\n(NN b)))"])
    for options in [{"method": "what"}, {"method": "rev", "no_particles": True}, {"colour": "red"}]:
        with pytest.raises(narabe.UsageError):
            narabe.Reorderer(**options)


def test_a_failed_parse_keeps_its_place_with_a_warning():
    with pytest.warns(UserWarning, match="1 with a failed parse"):
        assert narabe.Reorderer("none")(["( (NP (NN tea)) )", "(())", "( (NP (NN milk)) )"]) == ["tea", "", "milk"]


def test_divide_and_reconstruct_agree_with_the_command(cli):
    plan = narabe.divide(SEA_GROUP_TREE)
    assert plan == json.loads(cli("divide", stdin=SEA_GROUP_TREE))
    texts = [part["text"] for part in plan["parts"]]
    assert sorted(texts) == ["If the Sea Group wins", "it means X0.", "there will be a good haul during the year"]
    assert narabe.reconstruct(plan, texts) == narabe.translate(SEA_GROUP_TREE, lambda text: text, divide=True)
    with pytest.warns(UserWarning, match="X0"):
        narabe.reconstruct(plan, ["a", "b", "c"])
    with pytest.raises(narabe.NarabeError):
        narabe.reconstruct(plan, ["a"])


def test_any_callable_is_an_engine():
    assert narabe.translate(["It is a cat.", ""], str.upper) == ["IT IS A CAT.", ""]
    assert narabe.translate(["It is a cat."], lambda texts: (text[::-1] for text in texts), batched=True) == [
        ".tac a si tI"
    ]
    assert narabe.translate("It is a cat.", "command:tr a-z A-Z") == "IT IS A CAT."
    lost = narabe.translate(SEA_GROUP_TREE, lambda text: text.replace("X0", ""), divide=True, details=True)
    assert (lost["outcome"], lost["translation"]) == ("fallback", SEA_GROUP)


def test_an_engines_faults_reach_the_caller():
    with pytest.raises(ZeroDivisionError):
        narabe.translate("It is a cat.", lambda text: 1 / 0)
    with pytest.raises(narabe.NarabeError, match="one line for each"):
        narabe.translate("It is a cat.", lambda texts: [], batched=True)


def test_counts_from_shards_merge_to_those_of_one_run(english):
    whole = narabe.mine(english)
    assert whole["sbars"] > 0
    assert narabe.merge_counts(narabe.mine(english[start : start + 500]) for start in (0, 500, 1000)) == whole


def test_links_are_learned_and_scored():
    words = [("cats", "dogs", "owls", "rats"), ("see", "eat", "like", "fear"), ("fish", "rice", "nuts", "eggs")]
    japanese = dict(zip(itertools.chain(*words), "猫犬梟鼠見食好恐魚米実卵", strict=True))
    source = [" ".join(sentence) for sentence in itertools.product(*words)]
    target = [f"{japanese[s]} {japanese[o]} {japanese[v]}" for s, v, o in itertools.product(*words)]
    aligned = narabe.align(source, target, format="tokens", target_options={"format": "tokens"})
    assert all(pair.links == [(0, 0), (1, 2), (2, 1)] for pair in aligned)
    moved = [narabe.Reordered(pair.source, [], [0, 2, 1]) for pair in aligned]
    report = narabe.score_order(moved, [pair.links for pair in aligned], [pair.source for pair in aligned])
    assert (report["tau_before"], report["tau"]) == (pytest.approx(2 / 3), 1)


def test_bleu_is_sacrebleus():
    assert narabe.score_translation(["the cat sat on a mat"], ["the cat sat on the mat"])["bleu"] == pytest.approx(
        53.73, abs=0.005
    )
    with pytest.raises(narabe.NarabeError, match="2 lines"):
        narabe.score_translation(["a b c d", "x y z w"], ["a b c d"], ["p q r s"])
