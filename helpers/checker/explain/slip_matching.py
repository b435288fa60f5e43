"""Find the slips with which an exercise's model gives the same results as a student's function."""

from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Stopped
from helpers.checker.run.comparing import numbers_in, parts_of
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.slips import Switch, run_model
from helpers.checker.run.trial import Trial

Slips = tuple[Switch, ...]

MOST_PICKS = 45_000  # the work allowed for sets of slips, counted in the model's calls of `pick`
HEAVIEST_SET = 8  # a less likely set of slips matches by chance too often


def single_slips(trial: Trial, values: list[Any]) -> list[Slips]:
    return [(one,) for one in _candidates(trial, values) if _matches(trial, values, (one,))]


def sets_of_slips(trial: Trial, values: list[Any]) -> list[Slips]:
    """The likeliest pair or three that gives `values`, and any that are nearly as likely."""
    exercise, switches = trial.exercise, _candidates(trial, values)
    size, style = numbers_in(values[0]).size, exercise.styles[0]
    needed = set(switches)
    if size != numbers_in(trial.expected[0]).size:  # one of the slips must account for that
        needed = {s for s in needed if numbers_in(modelled(exercise, 0, (s,), style)).size == size}
    sets = [(weight, on) for weight, on in _weighed_sets(*switches) if needed.intersection(on)]
    most_tries = MOST_PICKS // (len(exercise.styles) * (exercise.switches.picks + 10))
    found, heaviest = [], HEAVIEST_SET
    for weight, on in sets[:most_tries]:
        if weight <= heaviest and _matches(trial, values, on):
            found.append(on)
            heaviest = min(heaviest, weight + 2)
    return found


@lru_cache(maxsize=20_000)
def modelled(exercise: Exercise, index: int, on: Slips, style: Any) -> Any:
    return run_model(exercise.model, exercise.cases[index], on, style)


def _candidates(trial: Trial, values: list[Any]) -> list[Switch]:
    """The model's switches. Almost any fault can end in 0 or nan, so those results match none."""
    switches = sorted(trial.exercise.switches.passed, key=lambda switch: bool(switch.part))
    parts = zip(*(map(numbers_in, parts_of(value)) for value in values), strict=False)
    is_nan = any(all(row.size and np.isnan(row).all() for row in part) for part in parts)
    if is_nan or all(row.size and not row.any() for row in map(numbers_in, values)):
        return [switch for switch in switches if switch.mistake == "ignores_arguments"]
    return switches


def _matches(trial: Trial, values: list[Any], on: Slips) -> bool:
    """Whether the model gives `values` with these slips, and agrees on the mixed cases too."""
    exercise, cases = trial.exercise, range(len(values))
    runs = ((modelled(exercise, i, on, style) for i in cases) for style in exercise.styles)
    if not any(trial.gives(results, values) for results in runs):
        return False
    mixed = _mixed_results(trial)
    results = (run_model(exercise.model, case, on, exercise.styles[0]) for case, _ in mixed)
    return not mixed or trial.gives(results, [value for _, value in mixed])


@lru_cache(maxsize=1)
def _mixed_results(trial: Trial) -> list[tuple[Case, Any]]:
    found = []
    for case in trial.exercise.mixed if trial.exercise.may_mix and not trial.is_slow else []:
        outcome = trial.rerun(case)
        if isinstance(outcome.error, Stopped):
            break
        if outcome.value is not None:
            found.append((case, outcome.value))
    return found


@lru_cache(maxsize=4)
def _weighed_sets(*switches: Switch) -> list[tuple[int, Slips]]:
    """Pairs and threes of switches, from the likeliest. The less likely, the more a set weighs."""
    # A slip that can be made in each part is a usual one, and most usually it is made in all.
    usual = {switch.key for switch in switches if switch.part}
    weights = {s: 3 + 2 * bool(s.part) + 2 * bool(s.version) - (s.key in usual) for s in switches}
    plain = [switch for switch in switches if weights[switch] <= 3]
    in_parts = ([s for s in switches if s.part and s[:2] == (key, 0)] for key in sorted(usual))
    threes = [three for some in [plain, *in_parts] for three in combinations(some, 3)]
    sets = [*combinations(switches, 2), *threes]
    # The same slip in several parts is hardly less likely than in one.
    weighed = [(sum(weights[s] for s in on) if on[0].key != on[-1].key else 1, on) for on in sets]
    return sorted((entry for entry in weighed if entry[0] <= HEAVIEST_SET), key=lambda it: it[0])
