"""Reorders a corpus with Hugging Face datasets, on several processes: with_datasets.py LANG INPUT OUTPUT"""

import sys
from pathlib import Path

import datasets

import narabe


def main(lang: str, source: str, output: str) -> None:
    # Naming the format and language makes every shard read alike, however short it is.
    reorderer = narabe.Reorderer(format="text", lang=lang, threads=1)
    corpus = datasets.Dataset.from_dict({"text": narabe.read(source, format="text")})
    corpus = corpus.map(lambda batch: {"reordered": reorderer(batch["text"])}, batched=True, num_proc=2)
    Path(output).write_text("".join(f"{line}\n" for line in corpus["reordered"]), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
