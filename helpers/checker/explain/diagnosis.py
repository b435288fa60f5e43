"""Say what is wrong with a function: the causes, then the lines that hold them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from helpers.checker.explain.basics import basic_fault
from helpers.checker.explain.feedback import Cause, Feedback
from helpers.checker.explain.narrowing import deciding, shared, unexplained
from helpers.checker.explain.observations import (
    due,
    nearness,
    observe,
    show_case,
    unwrapped,
    wrong_stop,
)
from helpers.checker.explain.pointing import Pointer, at_lines, at_repairs, causes_mended
from helpers.checker.explain.reading import faults_in
from helpers.checker.explain.signs import Sign, fixed_numbers, idle_names, signs_in
from helpers.checker.run.calling import Function, OutOfTime
from helpers.checker.run.comparing import numbers_in
from helpers.checker.run.slips import Switch, names_of
from helpers.checker.run.source import Line, Program, joined, names_in, names_read
from helpers.checker.run.trial import Trial
from helpers.checker.search import repair
from helpers.checker.search.candidate_scorer import Gauge
from helpers.checker.search.repair import Repair, Search
from helpers.checker.search.sandbox import is_harmless, is_small, tamed

NO_IDEA = "Your result differs from the expected one, and the checker cannot tell why."
# These say that something is wrong, and not why.
SYMPTOMS = {None, "raised", "no_return", "wrong_shape", "not_repeatable"}
SYMPTOMS |= {"ignores_arguments", "unused_argument"}


@dataclass
class Diagnosis:
    trial: Trial
    program: Program
    solutions: Mapping[str, Function]  # of the exercises that the function may call
    causes: list[Cause] = field(default_factory=list)
    suspects: list[Line] = field(default_factory=list)  # lines to show if no repair is found
    explanations: list[tuple[Switch, ...]] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    began: float = field(default_factory=lambda: repair.thread_time())

    def feedback(self) -> Feedback:
        trial = self.trial
        if basic := basic_fault(trial, self.program, [cause.mistake for cause in self.faults]):
            self.causes, self.suspects = [basic.cause], basic.lines
        if has_results := not basic:
            self._wrong_results()
        elif "changes_input" in self.mistakes and not trial.gives(trial.expected):
            self.explanations = trial.explanations(trial.values, several=False)
        self._search()
        faults = self._faults() if "no_return" not in self.mistakes else []
        named = [cause for cause in causes_mended(self.repairs) if cause.mistake]
        self._name_slips(has_rival=bool(faults or named or self.repairs and self.signs))
        self.causes += faults
        if has_results or trial.error and not isinstance(trial.error, OutOfTime):
            self._outside_variables()
        if not self.is_explained:
            self._read_the_code(has_results)
        if has_results and not self.slips and not faults and "copied_number" not in self.mistakes:
            self._unused_parameters()
        remark = observe(trial) if has_results and "wrong_shape" not in self.mistakes else ""
        pointer, lines = self._point(has_results)
        remark = remark or ("" if self.causes or lines else NO_IDEA)
        return Feedback(False, tuple(self.causes), remark, lines, pointer, show_case(trial))

    @property
    def slips(self) -> tuple[Switch, ...]:
        return next(iter(self.explanations), ())

    @property
    def mistakes(self) -> list[str | None]:
        return [cause.mistake for cause in self.causes]

    @property
    def is_explained(self) -> bool:
        return bool(self.slips or set(self.mistakes) - SYMPTOMS)

    @property
    def blamed(self) -> set[int]:
        return {number for one in self.repairs for number in one.blamed}

    @property
    def signs(self) -> list[Sign]:
        """What looks amiss in the code, but for the lines that a repair shows to be innocent."""
        found = signs_in(self.program, self.solution)
        return [sign for sign in found if sign[1].number in self.blamed or not self.repairs]

    @cached_property
    def faults(self) -> dict[Cause, Line]:
        return dict(faults_in(self.program, self.trial.exercise.cases[0]))

    @cached_property
    def solution(self) -> Program:
        return Program(self.trial.exercise.solution)

    @cached_property
    def gauge(self) -> Gauge:
        return Gauge(self.trial, self.program, self.slips)

    @property
    def may_copy(self) -> bool:
        are_small = all(is_small(tamed(case)) for case in self.trial.exercise.cases)
        return bool(repair.SECONDS_TO_SEARCH) and self.program.is_whole and are_small

    @property
    def may_search(self) -> bool:
        return self.may_copy and is_harmless(self.program)

    def _add(self, mistake: str | None, words: str) -> None:
        self.causes.append(Cause(mistake, words))

    def _wrong_results(self) -> None:
        trial = self.trial
        values, wrappings = zip(*map(unwrapped, trial.values, trial.expected), strict=True)
        if not all(wrappings):
            values, wrappings = tuple(trial.values), ()
        if not any(trial.gives(answers, list(values)) for answers in trial.exercise.answers):
            ignores_data, has_nan = trial.ignores_data, np.isnan(numbers_in(values[0])).any()
            self.explanations = trial.explanations(list(values), not (ignores_data or has_nan))
            if not self.slips and not trial.is_repeatable():
                words = "Your function gives a new result each time, for the same arguments. "
                self._add("not_repeatable", f"{words}Is it random, or does it keep an old value?")
            elif not self.slips and ignores_data:
                words = "Your result stays the same when the data changes, and it should not."
                self._add("ignores_arguments", words)
        if wrappings:
            self._add("wrong_shape", f"{wrappings[trial.shown]} {due(trial)}")

    def _search(self) -> None:
        if not self.may_search:
            return
        search = Search(self.gauge, self.gauge.suspects(self.solutions))
        self.repairs = search.plainest(self.began, is_known=bool(self.slips))
        if self.slips or self.faults or self.program.variables:  # better no line than a wrong one
            self.repairs = [one for one in self.repairs if not one.is_doubtful]
        if seen := {line.number for line in self.faults.values()}:
            self.repairs = [one for one in self.repairs if not one.has_graft or seen & one.blamed]

    def _faults(self) -> list[Cause]:
        """The faults in the code, but for those that a repair shows to be innocent."""
        blamed = self.blamed
        faults = [it for it, line in self.faults.items() if line.number in blamed or not blamed]
        self.suspects = [self.faults[it] for it in faults] or self.suspects
        return faults

    def _name_slips(self, has_rival: bool) -> None:
        def cause(switch: Switch) -> Cause:
            advice = self.trial.board.advice
            code = f"{self.program.as_written}\n{joined(self.program.lines)}"
            text = (advice.get(switch.key) or advice[switch.mistake]).about(code)
            return Cause(switch.mistake, f"For {switch.part} only: {text}" if switch.part else text)

        named = names_of(self.slips)
        rivals = [on for on in self.explanations if names_of(on) - named]
        # Several slips may match by chance. A shorter repair, or any rival, casts doubt on them.
        edits = [len(one.edits) for one in self.repairs if not one.has_graft]
        is_unsure = len(named) > 1 or len({frozenset(names_of(on)) for on in rivals}) > 1
        if len(named) > min(edits, default=3) or has_rival and (rivals or is_unsure):
            self.explanations = []
        elif rivals and is_unsure:
            sure = named.intersection(*map(names_of, rivals))
            self.explanations, rivals = [tuple(s for s in self.slips if s.mistake in sure)], []
        causes = list(map(cause, self.slips))
        if causes and rivals:
            causes.insert(0, Cause(None, "More than one slip gives your numbers. It may be this:"))
            causes.append(Cause(None, f"Or it may be this: {cause(rivals[0][0]).words}"))
        elif causes and len(named) > 1:
            causes.insert(0, Cause(None, "Your numbers fit several slips at once. Among them:"))
        after = int("changes_input" in self.mistakes)
        self.causes[after:after] = causes

    def _outside_variables(self) -> None:
        """Name the notebook's variables, but for those that a repair shows to be innocent."""
        program, ways = self.program, dict[str, list[str]]()
        for name in sorted(program.variables):
            way = program.reached_by[name]
            kept = [
                way in names_read(one.lines) and name in names_in(joined(one.lines))
                for one in self.repairs
            ]
            if not all(kept) if self.repairs else not self.slips:
                ways.setdefault("" if way == name else way, []).append(name)
                self.suspects += [it for it in program.own_lines[1:] if way in names_in(it.code)]
        for way, names in ways.items():
            subject = f"Your function uses “{way}”, which" if way else "Your function"
            words = f"{subject} takes {_listed(names, 'and')} from outside. The notebook's "
            self._add("outside_variable", f"{words}values stay the same, whatever the arguments.")

    def _read_the_code(self, has_results: bool) -> None:
        """With no known slip to name, say what the repair mends, or what looks amiss."""
        signs = self.signs
        covered = {line.number for _, line in signs}
        mended = causes_mended(self.repairs, but_for=covered)
        if self.trial.error:
            mended = self._beside_the_error(mended)
        self.causes += [*dict.fromkeys(Cause(None, words) for words, _ in signs), *mended]
        self.suspects += [line for _, line in signs]
        if has_results and (words := wrong_stop(self.trial)):
            self.causes.insert(0, Cause(None, words))
            self.suspects += deciding(self.program)
        elif has_results and not self.repairs and (idle := idle_names(self.program)):
            self._add(None, f"Nothing uses the value of {_listed(idle, 'or')}.")
        if has_results and not (self.is_explained or mended) and (words := nearness(self.trial)):
            self._add(None, words)

    def _beside_the_error(self, mended: list[Cause]) -> list[Cause]:
        """The words for a repair that add something sure to those for the error."""
        error, counts = self.trial.error, {len(one.edits) for one in self.repairs}
        if isinstance(error, NameError | AttributeError):  # it names one of the faults itself
            return [it for it in mended if 1 not in counts and f"“{error.name}”" not in it.words]
        # Almost anything in the place of the faulty piece gets rid of an error.
        sure = [it for it in mended if not re.search("not belong|another value", it.words)]
        is_one_fault = all(len({edit.words for edit in one.edits}) == 1 for one in self.repairs)
        return sure if is_one_fault else []

    def _unused_parameters(self) -> None:
        pairs = zip(self.program.parameters, self.solution.parameters, strict=False)
        needed = [own for own, twin in pairs if twin not in self.solution.unused]
        if unused := [name for name in needed if name in self.program.unused]:
            self._add("unused_argument", f"Your function never uses {_listed(unused, 'or')}.")
            self.suspects += fixed_numbers(self.program, self.solution)

    def _point(self, has_results: bool) -> Pointer:
        if self.repairs:
            return at_repairs(self.program, self.repairs, self.suspects)
        if self.suspects:
            pointer = at_lines("Look at {}:", self.suspects)
            is_quoted = all(f"at: {line}" in self.causes[0].words for line in pointer.lines)
            return pointer._replace(words="") if is_quoted else pointer
        if not has_results or self.is_explained and self.may_search:
            return Pointer()
        cleared = self.gauge.familiar() if self.may_copy and not self.trial.is_slow else set()
        left = unexplained(self.trial, self.program, cleared | shared(self.program, self.solution))
        if self.is_explained:
            return at_lines("Look at {}:", left if len(left) <= 2 and self.slips else [])
        return at_lines("The checker cannot name the fault, but it would start with {}:", left)


def _listed(names: list[str], word: str) -> str:
    *first, last = (f"“{name}”" for name in names)
    return f" {word} ".join(filter(None, [", ".join(first), last]))
