"""Finders that look at a function's results, and so speak only of its results."""

import inspect
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from helpers.checker.explain.evidence import Evidence, Finding, Support
from helpers.checker.explain.result_wording import kind_of, listed, right_parts, what_is_expected
from helpers.checker.explain.slip_matching import sets_of_slips
from helpers.checker.run.calling import Case, fresh, is_data
from helpers.checker.run.comparing import as_array, numbers_in, ratio, same, split
from helpers.checker.run.slips import Switch
from helpers.checker.run.source import joined
from helpers.checker.run.trial import Trial
from helpers.checker.search.edits import Kind

MOST_STEPS = 1000
# Other code can give the same results as a slip, so its advice is never stated as a fact.
ONE_SLIP = "Your results match those of a known mistake. See whether this describes your code:"
TWO_RIVALS = "Your results match those of two known mistakes. See whether either is in your code:"
SEVERAL_SLIPS = "Known mistakes, made together, give your results. See whether your code has this:"


def matching_slips(evidence: Evidence) -> Iterator[Finding]:
    by_name = {on[0].mistake: on[0] for on in reversed(evidence.slips)}
    rivals = [on[0] for on in evidence.slips if on[0] in by_name.values()]
    if len(rivals) == 2:
        yield Finding(Support.LIKELY, TWO_RIVALS)
        yield Finding(Support.LIKELY, _advice(evidence, rivals[0]), rivals[0].mistake)
        yield Finding(Support.LIKELY, f"Or: {_advice(evidence, rivals[1])}")
    elif len(rivals) < 2 and (slips := rivals or _slips_together(evidence)):
        yield Finding(Support.LIKELY, ONE_SLIP if rivals else SEVERAL_SLIPS)
        yield from (Finding(Support.LIKELY, _advice(evidence, it), it.mistake) for it in slips)


def _slips_together(evidence: Evidence) -> list[Switch]:
    """The slips that every matching set has, unless fewer edits than that mend the code."""
    if not evidence.has_wrong_numbers or np.isnan(numbers_in(evidence.values[0])).any():
        return []
    edits = min((len(it.edits) for it in evidence.repairs if not it.has(Kind.FORMULA)), default=3)
    if edits == 1 or _ignores_data(evidence.trial):
        return []
    sets = sets_of_slips(evidence.trial, evidence.values)
    mistakes = [{slip.mistake for slip in one_set} for one_set in sets]
    if not sets or len(mistakes[0]) > edits:
        return []
    return [slip for slip in sets[0] if all(slip.mistake in names for names in mistakes)]


def _advice(evidence: Evidence, switch: Switch) -> str:
    advice, program = evidence.exercise.switches.advice, evidence.program
    code = f"{program.as_written}\n{joined(program.lines)}"
    words, pattern, more = advice.get(switch.key) or advice[switch.mistake]
    words += f" {more}" if pattern and re.search(pattern, code) else ""
    return f"For {switch.part} only: {words}" if switch.part else words


def same_as_handed_out(evidence: Evidence) -> Iterator[Finding]:
    """A function to mend that has been changed, but not in any way that matters."""
    exercise = evidence.exercise
    if not (exercise.broken and evidence.has_wrong_numbers):
        return
    if evidence.trial.gives(Trial(exercise, exercise.broken).values):
        words = "Your results are the same as those of the function before it was changed."
        yield Finding(Support.POSSIBLE, words, "same_results")


def needless_wrapping(evidence: Evidence) -> Iterator[Finding]:
    if evidence.has_results and evidence.wrapping:
        words = f"{evidence.wrapping} {what_is_expected(evidence.trial)}"
        yield Finding(Support.OBSERVED, words, "wrong_shape")


def not_following_the_data(evidence: Evidence) -> Iterator[Finding]:
    trial = evidence.trial
    if not evidence.has_wrong_numbers or evidence.slips:
        return
    again = (trial.rerun(case).value for case in evidence.exercise.cases if not trial.is_slow)
    if not trial.gives(map(numbers_in, again), list(map(numbers_in, trial.values))):
        words = "Called again with the same arguments, your function gave a different result. "
        words += "Is it random, or does it keep an old value?"
        yield Finding(Support.OBSERVED, words, "not_repeatable")
    elif _ignores_data(trial):
        words = "Your function gave the same result when the checker tried it on different data."
        yield Finding(Support.OBSERVED, words, "ignores_arguments")


def _ignores_data(trial: Trial) -> bool:
    """Whether the result stays the same when the arrays, or else all the arguments, change."""
    cases = trial.exercise.cases
    if not all(row.size and np.isfinite(row).all() for row in map(numbers_in, trial.values)):
        return False
    if trial.is_slow or not any(map(_is_measured, cases[0])):
        return len(cases) > 1 and trial.gives([trial.values[0]] * len(cases))
    runs = ((trial.rerun(_other_data(case, sign)).value for case in cases) for sign in (1, -1))
    return all(map(trial.gives, runs))


def _is_measured(item: Any) -> bool:
    return is_data(item) and getattr(as_array(item), "dtype", None) == np.float64


def _other_data(case: Case, sign: int) -> Case:
    """The same case, with unrelated numbers in arrays of the same shapes."""
    random = np.random.default_rng(0)
    others = (random.normal(0, 10, np.shape(it)) * sign if _is_measured(it) else it for it in case)
    return tuple(others)


def wrong_stop(evidence: Evidence) -> Iterator[Finding]:
    """A loop whose results all lie on the right path, but not at its end."""
    if (path := evidence.exercise.path) is None or not evidence.has_wrong_numbers:
        return
    for case, value in zip(evidence.exercise.cases, evidence.values, strict=True):
        if not any(same(value, place, 1e-9) for place in islice(path(*fresh(case)), MOST_STEPS)):
            return
    words = "Right steps would reach your results too, but after the wrong number of steps. "
    tests = evidence.program.matching(r"^ *(for .* in range|while |if )")
    yield Finding(Support.POSSIBLE, f"{words}What decides when your loop stops?", None, tests)


def remark_on_the_case(evidence: Evidence) -> str:
    """The most telling thing about the results. It is true of the checker's cases only."""
    trial, exercise = evidence.trial, evidence.exercise
    if not evidence.has_wrong_numbers or evidence.wrapping or trial.changed_input:
        return ""
    value, wanted = trial.values[trial.shown], trial.expected[trial.shown]
    if inspect.isgenerator(value):
        words = "yield, or a for in round brackets, makes a generator, not a list."
        return f"{words} {what_is_expected(trial)}"
    if kind_of(value) != kind_of(wanted) and not _has_the_parts(value, wanted):
        return f"Your function returned {kind_of(value)}. {what_is_expected(trial)}"
    known = np.append(numbers_in(wanted), numbers_in(exercise.cases[trial.shown]))
    if np.isfinite(known).all() and not np.isfinite(numbers_in(value)).all():
        return "Your result holds inf (infinity) or nan (not a number). Where does it first appear?"
    right = [exercise.parts[at] for at in right_parts(trial)]
    if right and (wrong := [name for name in exercise.parts if name not in right]):
        return f"{_your(right)} right in every case. {_your(wrong)} not."
    factors = [ratio(*pair) or 0.0 for pair in zip(trial.values, trial.expected, strict=True)]
    for name, arrays in zip(exercise.parameters, zip(*exercise.cases, strict=False), strict=False):
        lengths = [len(array) if is_data(array) else 0 for array in arrays]
        for size, power in [("large", 1), ("small", -1)]:
            if (n := lengths[trial.shown]) > 2 and np.allclose(np.power(factors, power), lengths):
                return f"Here len({name}) is {n}, and your result is {n} times too {size}."
    return ""


def _your(names: list[str]) -> str:
    return f"Your {listed(names, 'and')} {'are' if names[1:] or names[0][-1] == 's' else 'is'}"


def _has_the_parts(value: Any, wanted: Any) -> bool:
    """Whether a result has the parts that it should, though their lengths may be wrong."""
    if not isinstance(wanted, tuple) or (parts := split(value, wanted)) is None:
        return False
    own, due = ([getattr(as_array(it), "ndim", None) for it in some] for some in (parts, wanted))
    return own == due and None not in own
