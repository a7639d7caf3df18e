import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def cli():
    """Runs the command that NARABE names, at the top of the repository."""

    def run(*args, stdin="", check=True):
        program = os.environ.get("NARABE", ROOT / "target/debug/narabe")
        done = subprocess.run([program, *map(str, args)], input=stdin, cwd=ROOT, capture_output=True, encoding="utf-8")
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout if check else done.stderr

    return run


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def english():
    """Enough distinct lines for several batches, with some blank."""
    subjects, verbs = ["The baker", "A pilot", "My aunt", "Nobody"], ["said", "knew", "hoped"]
    clauses = ["that the train had left", "the shop sold {} cakes", "that the man who bought {} hats was tall"]
    shapes = [f"{subject} {verb} {clause}." for subject in subjects for verb in verbs for clause in clauses] + [""]
    return [shapes[number % len(shapes)].format(number) for number in range(1200)]
