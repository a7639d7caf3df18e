"""Word links, and the scores of orders and translations."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

from . import _native
from ._inputs import Sentence, records
from ._options import InputOptions, MethodOptions, take_input, to_json
from ._reorder import Reordered


@dataclass(frozen=True, slots=True)
class Alignment:
    """The words of a sentence and its translation, and their links."""

    source: list[str]
    target: list[str]
    links: list[tuple[int, int]]
    """Pairs of a source index and a target index."""


def align(
    source: Iterable[Sentence],
    target: Iterable[Sentence],
    *,
    symmetrization: str = "grow-diag-final-and",
    method: str | None = None,
    target_options: InputOptions | None = None,
    threads: int | None = None,
    **options: Unpack[MethodOptions],
) -> list[Alignment]:
    """Learns word links from a parallel corpus. ``options`` concern the source, which ``method`` may pre-order."""
    settings: dict[str, Any] = {**options, "method": method}
    of_target: dict[str, Any] = {**(target_options or {})}
    sides = records(source, take_input(settings)), records(target, take_input(of_target) | of_target)
    pairs = _native.align(*sides, to_json(settings), symmetrization, threads)
    return [Alignment(left.split(), right.split(), links) for left, right, links in pairs]


def score_order(
    reordered: Iterable[Reordered],
    links: Iterable[str | Iterable[tuple[int, int]]],
    link_tokens: Iterable[str | Iterable[str]],
    *,
    swap: bool = False,
    one_based: bool = False,
) -> Any:
    """Kendall's tau and FRS before and after, as ``narabe score order --json`` gives them."""
    return json.loads(
        _native.score_order(
            [to_json({"tokens": sentence.tokens, "order": sentence.order}) for sentence in reordered],
            [line if isinstance(line, str) else " ".join(f"{i}-{j}" for i, j in line) for line in links],
            [line if isinstance(line, str) else " ".join(line) for line in link_tokens],
            swap,
            one_based,
        )
    )


def score_translation(
    hypotheses: Iterable[str],
    *references: Iterable[str],
    baseline: Iterable[str] | None = None,
    tokenize: str | None = None,
    lowercase: bool = False,
) -> Any:
    """BLEU, chrF and RIBES against one or more lists of references, as ``narabe score translation --json``."""
    if any(isinstance(lines, str) for lines in (hypotheses, baseline, *references)):
        raise TypeError("give lists of sentences, not one string")
    return json.loads(
        _native.score_translation(
            list(hypotheses),
            [list(lines) for lines in references],
            None if baseline is None else list(baseline),
            to_json({"tokenize": tokenize, "lowercase": lowercase}),
        )
    )
