"""Sentences as the pipeline takes them: a record of text each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from . import _native
from ._options import Path, to_json

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

Sentence: TypeAlias = Union[str, "Doc", "Span"]


def read(path: Path, *, format: str | None = None, encoding: str = "utf-8") -> list[str]:
    """The records of a file in any input format, plain or compressed."""
    return _native.read(path, to_json({"format": format}), encoding)


def is_one(sentences: object) -> bool:
    return isinstance(sentences, str) or hasattr(sentences, "ents")


def records(sentences: Sentence | Iterable[Sentence], options: Mapping[str, Any]) -> tuple[list[str], str]:
    """The text of each record, and how to read it."""
    batch: list[Any] = [sentences] if is_one(sentences) else list(sentences)
    if not batch or isinstance(batch[0], str):
        return batch, to_json(options)
    if not all(is_one(item) and not isinstance(item, str) for item in batch):
        raise TypeError("a batch is all strings, or all spaCy Docs or Spans")
    language = batch[0].doc.lang_
    if not all(item.doc.has_annotation("DEP") for item in batch):
        lines = [" ".join(re.sub(r"\s", "_", token.text) for token in item) for item in batch]
        return lines, to_json({"language": language, **options, "format": "tokens"})
    return [_conllu(item) for item in batch], to_json({"language": language, **options, "format": "conll"})


def _conllu(words: Doc | Span) -> str:
    """Every token keeps its row, white space too, so that indices are the Doc's own."""
    numbers = {token.i: number for number, token in enumerate(words, 1)}
    rows = []
    for token in words:
        head = 0 if token.head.i == token.i else numbers.get(token.head.i, 0)
        label = token.dep_ if head else "root"
        misc = "" if token.whitespace_ else "SpaceAfter=No"
        tags = (token.lemma_.strip(), token.pos_, token.tag_, str(token.morph))
        columns = (str(numbers[token.i]), token.text, *tags, str(head), label, "", misc)
        rows.append("\t".join(re.sub(r"[\t\n\r\f]", " ", column) or "_" for column in columns))
    return "\n".join(rows)
