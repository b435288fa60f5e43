import pytest

from helpers.checker.explain import slip_matching
from helpers.checker.search import repair


@pytest.fixture
def no_search(monkeypatch):
    """Finding the line takes most of a check's time, and has tests of its own."""
    monkeypatch.setattr(repair, "MOST_WORK", 0)


@pytest.fixture
def no_sets_of_slips(monkeypatch):
    """Trying pairs and threes of slips takes most of the rest."""
    monkeypatch.setattr(slip_matching, "MOST_PICKS", 0)
