"""Complex sentences: their patterns, and dividing, translating and joining them."""

import json
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from . import _native
from ._inputs import Sentence, is_one, records
from ._options import DivideOptions, InputOptions, take, take_input, to_json, warned


class Part(TypedDict):
    id: str
    text: str


class Plan(TypedDict):
    """A line of what ``narabe divide`` writes. It also holds what ``reconstruct`` needs."""

    source: str
    patterns: list[int]
    parts: list[Part]


class TranslatedPart(Part):
    translation: str


class Translation(TypedDict):
    """A line of what ``narabe translate --to jsonl`` writes."""

    source: str
    translation: str
    outcome: str
    patterns: list[int]
    parts: list[TranslatedPart]


def mine(sentences: Iterable[Sentence], *, threads: int | None = None, **options: Unpack[InputOptions]) -> Any:
    """The SBAR patterns of some sentences and their counts, as ``narabe patterns mine --json`` gives them."""
    settings: dict[str, Any] = {**options}
    reading = take_input(settings) | settings
    return json.loads(warned(_native.mine(*records(sentences, reading), threads)))


def merge_counts(shards: Iterable[Mapping[str, Any]]) -> Any:
    """The sum of several results of ``mine``."""
    return json.loads(_native.merge_counts([to_json(shard) for shard in shards]))


def _preparation(settings: dict[str, Any]) -> dict[str, Any]:
    return {**take(settings, "patterns", "target_lang", "lowercase"), "method": settings}


def divide(
    sentences: Sentence | Iterable[Sentence], *, threads: int | None = None, **options: Unpack[DivideOptions]
) -> Any:
    """The ``Plan`` of one English sentence, or a list with one for each of a batch."""
    settings: dict[str, Any] = {**options}
    batch = records(sentences, take_input(settings))
    plans = json.loads(warned(_native.divide(*batch, to_json(_preparation(settings)), threads)))
    return plans[0] if is_one(sentences) else plans


def reconstruct(plan: Plan, translations: Sequence[str]) -> str:
    """One sentence from the translations of its plan's parts. Damaged placeholders are patched, with a warning."""
    text, patches = _native.reconstruct(to_json(plan), list(translations))
    for patch in patches:
        warnings.warn(patch, stacklevel=2)
    return text


def translate(
    sentences: Sentence | Iterable[Sentence],
    engine: str | Callable[[str], str] | Callable[[list[str]], Iterable[str]],
    *,
    batched: bool = False,
    divide: bool = False,
    details: bool = False,
    engine_options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    **options: Unpack[DivideOptions],
) -> Any:
    """The translation of one sentence, or a list with one for each of a batch.

    ``engine`` is a function from a text to its translation or, if ``batched``, from a list to a list. It may also be
    what ``--engine`` takes, with its flags in ``engine_options``. With ``details``, each result is a ``Translation``.
    """
    settings: dict[str, Any] = {**options}
    batch = records(sentences, take_input(settings))
    function: Any = engine

    def call(texts: list[str]) -> list[str]:
        return list(function(texts) if batched else map(function, texts))

    chosen = to_json({**(engine_options or {}), "engine": engine}) if isinstance(engine, str) else call
    job = to_json({"divide": divide, "preparation": _preparation(settings)})
    results = json.loads(warned(_native.translate(*batch, chosen, job, threads)))
    results = results if details else [result["translation"] for result in results]
    return results[0] if is_one(sentences) else results
