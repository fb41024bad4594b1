import linecache
import re
from pathlib import Path

import numpy as np

from nncourse import check
from nncourse.exercises import EXERCISES

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")


def test_the_quoted_feedback_is_what_the_example_gets():
    results = []
    example = re.search(r"```python\n(.*?)```", README, re.S)[1]
    linecache.cache["README"] = (len(example), None, example.splitlines(True), "README")
    names = {"np": np, "check": lambda *answer: results.append(check(*answer))}
    exec(compile(example, "README", "exec"), names)
    quoted = re.search(r"```text\n(.*?)```", README, re.S)[1]
    assert results[0].lines and " ".join(quoted.split()) in " ".join(repr(results[0]).split())


def test_ci_runs_the_test_command_word_for_word():
    [command] = re.findall(r"(?m)^python3 .*pytest.*$", README)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_it_counts_the_exercises_and_lists_every_lesson():
    assert f"The {len(EXERCISES)} exercises" in README
    lessons = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
    assert re.findall(r"\(notebooks/(\w+\.ipynb)\)", README) == lessons
