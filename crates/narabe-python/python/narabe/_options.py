"""Keyword options, sorted into the groups that the pipeline takes."""

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any, TypedDict, TypeVar

T = TypeVar("T")
Path = str | os.PathLike[str]


class InputOptions(TypedDict, total=False):
    """How to read sentences. What is left out is recognised once for each call."""

    format: str
    lang: str
    scheme: str
    parser: Path
    strict: bool
    keep_going: bool


class MethodOptions(InputOptions, total=False):
    """The settings of the methods."""

    without: list[str]
    particles: str
    no_particles: bool
    delete_articles: bool
    coordination: bool
    break_spans: bool
    rules: Path
    structure: str
    jump: int
    chunker: Path
    model: Path


class FormOptions(TypedDict, total=False):
    """The settings of the output forms."""

    lowercase: bool
    walls: bool
    zones: bool
    conllu_particles: bool
    keep_multiword: bool


class ReorderOptions(MethodOptions, FormOptions, total=False):
    """Everything that a ``Reorderer`` takes."""


class DivideOptions(MethodOptions, total=False):
    """How sentences are prepared for an engine."""

    method: str
    patterns: Path
    target_lang: str
    lowercase: bool


def take(options: dict[str, Any], *names: str) -> dict[str, Any]:
    """Moves these options out of ``options``."""
    return {name: options.pop(name) for name in names if name in options}


def take_input(options: dict[str, Any]) -> dict[str, Any]:
    taken = take(options, *InputOptions.__annotations__)
    return {"language" if name == "lang" else name: value for name, value in taken.items() if value is not None}


_encode = json.JSONEncoder(default=os.fspath).encode


def to_json(value: Mapping[str, Any]) -> str:
    return _encode(value)


def warned(counted: tuple[T, str | None]) -> T:
    """The result, after a warning to the caller if some records had failed."""
    result, warning = counted
    if warning:
        warnings.warn(warning, stacklevel=3)
    return result
