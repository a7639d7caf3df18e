"""Past one process, the output is still the command's."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def corpus(tmp_path, english):
    path = tmp_path / "corpus.en"
    path.write_bytes("\n".join([*english, "A lone CR\rends no line.", ""]).encode())
    return path


def test_datasets(cli, corpus, tmp_path):
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    subprocess.run(
        [sys.executable, EXAMPLES / "with_datasets.py", "en", corpus, tmp_path / "out"], check=True, env=offline
    )
    assert (tmp_path / "out").read_text(encoding="utf-8") == cli("reorder", corpus)


@pytest.mark.spark
def test_spark(cli, corpus, tmp_path):
    flags = "--master local[2] --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 pyspark-shell"
    loopback = {
        **os.environ,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_SUBMIT_ARGS": flags,
        "PYSPARK_PYTHON": sys.executable,
    }
    arguments = [corpus, tmp_path / "out", tmp_path / "counts.json"]
    subprocess.run([sys.executable, EXAMPLES / "with_spark.py", *arguments], check=True, env=loopback)
    parts = sorted((tmp_path / "out").glob("part-*"))
    assert len(parts) > 1
    assert "".join(part.read_text(encoding="utf-8") for part in parts) == cli("reorder", corpus)
    assert json.loads((tmp_path / "counts.json").read_text()) == json.loads(cli("patterns", "mine", "--json", corpus))
