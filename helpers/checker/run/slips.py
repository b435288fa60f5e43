"""Slips are switches in a model of the solution. A model that calls another inherits its slips."""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from helpers.checker.run.calling import Case, Function, fresh


class Switch(NamedTuple):
    key: str  # the mistake's name. Two switches for one mistake differ after a double underscore
    version: int
    part: str  # the one returned value that it spoils, or "" for all

    @property
    def mistake(self) -> str:
        return self.key.partition("__")[0]


class Either:
    """Several results that one slip may give."""

    def __init__(self, *versions: Any) -> None:
        self.versions = versions


class Advice(NamedTuple):
    """Words that are true of a slip's results, and more for code in which a pattern is found."""

    words: str
    pattern: str = ""
    more: str = ""

    def about(self, code: str) -> str:
        return f"{self.words} {self.more * bool(re.search(self.pattern, code))}".strip()


@dataclass
class Board:
    """The switches of one run of a model. A survey also notes the switches that it passes."""

    on: Sequence[Switch] = ()
    style: Any = None
    is_survey: bool = False
    passed: dict[Switch, None] = field(default_factory=dict)
    advice: dict[str, Advice] = field(default_factory=dict)


_board: ContextVar[Board] = ContextVar("board")


def pick(right: Any, part: str = "", /, **wrong: Any) -> Any:
    """Return `right`, or the value of the slip that is switched on.

    Given the `part` of the result that is being worked out, a slip may spoil that part alone.
    """
    board = _board.get()
    if board.is_survey:
        for key, value in wrong.items():
            for version in range(len(value.versions) if isinstance(value, Either) else 1):
                board.passed |= dict.fromkeys(Switch(key, version, one) for one in ("", part))
    chosen = [switch for switch in board.on if switch.key in wrong and switch.part in ("", part)]
    if not chosen:
        return right
    (switch,) = chosen  # two slips in one place are no explanation, so this may raise
    value = wrong[switch.key]
    return value.versions[switch.version] if isinstance(value, Either) else value


def slipped(key: str) -> bool:
    """Whether a slip is switched on, for an ``if``."""
    return pick(False, **{key: True})


def style() -> Any:
    """Which of the exercise's styles this run follows."""
    return _board.get().style


def advice(**words: str | tuple[str, str, str]) -> Callable[[Function], Function]:
    """Give a model the words for its slips. They replace those of the models that it calls."""
    own = {key: Advice(it) if isinstance(it, str) else Advice(*it) for key, it in words.items()}

    def decorate(model: Function) -> Function:
        @wraps(model)
        def advised(*arguments: Any, **options: Any) -> Any:
            if (board := _board.get()).is_survey:
                board.advice = own | board.advice
            return model(*arguments, **options)

        return advised

    return decorate


def run_model(model: Any, case: Case, on: Sequence[Switch], style: Any) -> Any:
    """The model's result with these switches on, or the error that they cause."""
    _board.set(Board(on, style))
    try:
        with np.errstate(all="ignore"):
            return model(*fresh(case))
    except Exception as error:
        return error.with_traceback(None)


def survey(model: Function, cases: Sequence[Case], style: Any) -> Board:
    """Run a model with no switch on, to learn its switches and their advice."""
    _board.set(board := Board(style=style, is_survey=True))
    with np.errstate(all="ignore"):
        for case in cases:
            model(*fresh(case))
    return board


@lru_cache(maxsize=4)
def groups_of(*switches: Switch) -> list[tuple[int, tuple[Switch, ...]]]:
    """Pairs and threes of switches, each with how far-fetched it is, from the likeliest on."""
    # A slip that can be made in each part is a usual one, and most usually it is made in all.
    usual = {switch.key for switch in switches if switch.part}
    weights = {s: 3 + 2 * bool(s.part) + 2 * bool(s.version) - (s.key in usual) for s in switches}
    plain = [switch for switch in switches if weights[switch] <= 3]
    in_parts = ([s for s in switches if s.part and s[:2] == (key, 0)] for key in sorted(usual))
    threes = [three for some in [plain, *in_parts] for three in combinations(some, 3)]
    sets = [*combinations(switches, 2), *threes]
    # The same slip in several parts is hardly less likely than in one.
    weighed = [(sum(weights[s] for s in on) if on[0].key != on[-1].key else 1, on) for on in sets]
    return sorted(weighed, key=lambda entry: entry[0])


def names_of(switches: Sequence[Switch]) -> set[str]:
    return {switch.mistake for switch in switches}
