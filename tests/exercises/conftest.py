from functools import partial
from itertools import count

import pytest

from helpers.checker.run import trial
from helpers.checker.search import repair


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Time passes with each thing that a search tries, so every machine finds the same."""
    for module, seconds in [(trial, 0.0005), (repair, 0.0003)]:
        monkeypatch.setattr(module, "thread_time", partial(next, count(0, seconds)))


@pytest.fixture
def no_search(monkeypatch):
    """Finding the line takes most of a check's time, and has tests of its own."""
    monkeypatch.setattr(repair, "SECONDS_TO_SEARCH", 0)
