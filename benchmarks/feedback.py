"""How long a student waits for the checker, on every wrong answer that the tests hold."""

import statistics
import time
from collections.abc import Iterator

import helpers
from benchmarks.results import Result
from helpers.checker.explain.slip_matching import modelled
from tests.exercises.answers import ANSWERS
from tests.exercises.student import written


def measure() -> Iterator[Result]:
    """Each check starts with nothing remembered. Slow imports are left out."""
    waits = []
    for name, answers in ANSWERS.items():
        wrong = [
            *(body for bodies in answers.mistaken.values() for body in bodies),
            *answers.unknown,
        ]
        for body in () if name.startswith(("tape_", "torch_")) else wrong:
            function = written(name, body)
            modelled.cache_clear()
            began = time.process_time()
            helpers.check(name, function)
            waits.append((time.process_time() - began, name))
    median, (longest, name) = statistics.median(wait for wait, _ in waits), max(waits)
    detail = f"processor time, {len(waits)} wrong answers"
    yield Result("Feedback on a wrong answer, median", median, "s", 0.2, detail)
    yield Result("Feedback on a wrong answer, longest", longest, "s", 2, f"in {name}")
