from collections.abc import Callable
from os import PathLike
from typing import final

__all__ = [
    "NarabeError",
    "Reorderer",
    "UsageError",
    "VERSION",
    "align",
    "divide",
    "merge_counts",
    "mine",
    "read",
    "reconstruct",
    "score_order",
    "score_translation",
    "translate",
]

VERSION: str

class NarabeError(Exception): ...
class UsageError(NarabeError): ...

@final
class Reorderer:
    def __new__(cls, method: str, forms: str) -> Reorderer: ...
    def reorder(
        self, records: list[str], input: str, form: str, threads: int | None
    ) -> tuple[list[str], str | None]: ...

def read(path: str | PathLike[str], input: str, encoding: str) -> list[str]: ...
def mine(records: list[str], input: str, threads: int | None) -> tuple[str, str | None]: ...
def merge_counts(shards: list[str]) -> str: ...
def divide(records: list[str], input: str, options: str, threads: int | None) -> tuple[str, str | None]: ...
def reconstruct(plan: str, translations: list[str]) -> tuple[str, list[str]]: ...
def translate(
    records: list[str], input: str, engine: str | Callable[[list[str]], list[str]], options: str, threads: int | None
) -> tuple[str, str | None]: ...
def align(
    source: tuple[list[str], str], target: tuple[list[str], str], method: str, symmetrization: str, threads: int | None
) -> list[tuple[str, str, list[tuple[int, int]]]]: ...
def score_order(reordered: list[str], links: list[str], tokens: list[str], swap: bool, one_based: bool) -> str: ...
def score_translation(
    hypotheses: list[str], references: list[list[str]], baseline: list[str] | None, options: str
) -> str: ...
