"""Prints CoNLL-U for a file in which each line is a JSON list of [word, whether a space follows]."""

import json
import sys

import spacy
from spacy.tokens import Doc

nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])


def sentence(line: str) -> Doc:
    words, spaces = map(list, zip(*json.loads(line), strict=True))
    return Doc(nlp.vocab, words, spaces, sent_starts=[True] + [False] * (len(words) - 1))


with open(sys.argv[1], encoding="utf-8") as lines:
    for doc in nlp.pipe(map(sentence, lines), batch_size=64):
        for word in doc:
            head = 0 if word.head == word else word.head.i + 1
            misc = "_" if word.whitespace_ else "SpaceAfter=No"
            print(f"{word.i + 1}\t{word.text}\t_\t{word.pos_}\t{word.tag_}\t_\t{head}\t{word.dep_}\t_\t{misc}")
        print()
