"""Reordering."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Unpack, overload

from . import _native
from ._inputs import Sentence, is_one, records
from ._options import FormOptions, ReorderOptions, take, take_input, to_json, warned


@dataclass(frozen=True, slots=True)
class Reordered:
    """A sentence with its new order."""

    tokens: list[str]
    """The source words."""
    output: list[str]
    """The output words."""
    order: list[int | None]
    """For each output word, its index in ``tokens``, or ``None`` if it is inserted."""


class Reorderer:
    """A method with its settings. Without ``method``, it is the one that measures best for the input.

    >>> Reorderer("rev")("私 は ケーキ を 食べ まし た")
    'は 私 た まし 食べ を ケーキ'
    """

    def __init__(
        self, method: str | None = None, *, threads: int | None = None, **options: Unpack[ReorderOptions]
    ) -> None:
        self._remake = functools.partial(Reorderer, method, threads=threads, **options)
        settings: dict[str, Any] = {**options, "method": method}
        self._threads, self._input = threads, take_input(settings)
        forms = take(settings, *FormOptions.__annotations__)
        self._native = _native.Reorderer(to_json(settings), to_json(forms))

    def __reduce__(self) -> tuple[Callable[[], Reorderer], tuple[()]]:
        return self._remake, ()

    @overload
    def __call__(self, sentences: str, to: str = "text") -> str: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, sentences: Iterable[str], to: str = "text") -> list[str]: ...
    @overload
    def __call__(self, sentences: Sentence | Iterable[Sentence], to: str = "text") -> Any: ...

    def __call__(self, sentences: Sentence | Iterable[Sentence], to: str = "text") -> Any:
        """What ``narabe reorder --to FORM`` writes for one sentence, or for each of a batch."""
        texts = warned(self._native.reorder(*records(sentences, self._input), to, self._threads))
        return texts[0] if is_one(sentences) else texts

    @overload
    def reorder(self, sentences: str) -> Reordered: ...  # type: ignore[overload-overlap]
    @overload
    def reorder(self, sentences: Iterable[str]) -> list[Reordered]: ...
    @overload
    def reorder(self, sentences: Sentence | Iterable[Sentence]) -> Any: ...

    def reorder(self, sentences: Sentence | Iterable[Sentence]) -> Any:
        """The words and their order, for one sentence or for each of a batch."""
        lines = warned(self._native.reorder(*records(sentences, self._input), "jsonl", self._threads))
        results = [Reordered(**fields) for fields in json.loads(f"[{','.join(lines)}]")]
        return results[0] if is_one(sentences) else results
