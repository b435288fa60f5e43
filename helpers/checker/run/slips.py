"""The usual mistakes, or slips, of an exercise, written as switches in a model of its solution.

With every switch off, a model gives the right result. With one on, it gives the result of that
slip. A model that calls another inherits its slips.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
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


@dataclass
class SwitchState:
    """The switches of one run of a model. A survey also notes the switches that it passes."""

    on: Sequence[Switch] = ()
    style: Any = None
    is_survey: bool = False
    passed: dict[Switch, None] = field(default_factory=dict)
    advice: dict[str, Advice] = field(default_factory=dict)
    picks: int = 0  # how often `pick` ran in the first case, which is a measure of the work


_state: ContextVar[SwitchState] = ContextVar("switches")


def pick(right: Any, part: str = "", /, **wrong: Any) -> Any:
    """Return `right`, or the value of the slip that is switched on.

    Given the `part` of the result that is being worked out, a slip may spoil that part alone.
    """
    state = _state.get()
    if state.is_survey:
        state.picks += 1
        for key, value in wrong.items():
            for version in range(len(value.versions) if isinstance(value, Either) else 1):
                state.passed |= dict.fromkeys(Switch(key, version, one) for one in ("", part))
    chosen = [switch for switch in state.on if switch.key in wrong and switch.part in ("", part)]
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
    return _state.get().style


def advice(**words: str | tuple[str, str, str]) -> Callable[[Function], Function]:
    """Give a model the words for its slips. They replace those of the models that it calls."""
    own = {key: Advice(it) if isinstance(it, str) else Advice(*it) for key, it in words.items()}

    def decorate(model: Function) -> Function:
        @wraps(model)
        def advised(*arguments: Any, **options: Any) -> Any:
            if (state := _state.get()).is_survey:
                state.advice = own | state.advice
            return model(*arguments, **options)

        return advised

    return decorate


def run_model(model: Any, case: Case, on: Sequence[Switch], style: Any) -> Any:
    """The model's result with these switches on, or the error that they cause."""
    _state.set(SwitchState(on, style))
    try:
        with np.errstate(all="ignore"):
            return model(*fresh(case))
    except Exception as error:
        return error.with_traceback(None)


def survey(model: Function, cases: Sequence[Case], style: Any) -> SwitchState:
    """Run a model with no switch on, to learn its switches and their advice."""
    _state.set(state := SwitchState(style=style, is_survey=True))
    with np.errstate(all="ignore"):
        model(*fresh(cases[0]))
        picks = state.picks
        for case in cases[1:]:
            model(*fresh(case))
    state.picks = picks
    return state
