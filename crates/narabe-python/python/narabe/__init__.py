"""Rewrites sentences into the word order of a distant target language, and divides complex ones.

A sentence is raw text, tokens, one record of a parser's output, or a spaCy ``Doc``. A batch of them is worked on by
all cores, without the GIL. Keyword options are the command line's flags, with ``_`` for ``-``.
"""

from ._clauses import Plan, Translation, divide, merge_counts, mine, reconstruct, translate
from ._inputs import Sentence, read
from ._native import VERSION as __version__
from ._native import NarabeError, UsageError
from ._reorder import Reordered, Reorderer
from ._scores import Alignment, align, score_order, score_translation

__all__ = [
    "Alignment",
    "NarabeError",
    "Plan",
    "Reordered",
    "Reorderer",
    "Sentence",
    "Translation",
    "UsageError",
    "__version__",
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
