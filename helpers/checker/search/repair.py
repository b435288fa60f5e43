"""Find the faulty line, by looking for the cheapest edits that make every case right."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from helpers.checker.run.source import Line, joined, names_in, names_read, names_set_by
from helpers.checker.search.candidate_scorer import RIGHT, CandidateScorer
from helpers.checker.search.edits import Edit, Kind, Remark, edits_of, formula_edits
from helpers.checker.search.expression_edits import additions, replacements
from helpers.checker.search.line_edits import insertions, moves
from helpers.checker.search.solution_formulas import Formulas

# Work is counted in lines run, so that every machine gives the same feedback.
MOST_WORK = 200_000
SHARE_IF_THE_SLIP_IS_KNOWN = 0.4
MOST_SECONDS = 20  # of the processor's time: the last stop, which an ordinary check never reaches
MOST_EDITS = 4
MOST_BRANCHES = 5
CLEAR_GAIN = 1.9  # in closeness, for edits that repair nothing to count as a clue

# The likelier the fault, and the fewer the variants to try, the less an edit costs.
COSTS = {
    Kind.INDENT: 0.9,
    Kind.REMOVE: 0.95,
    Kind.USE_ARGUMENT: 0.95,
    Kind.CHANGE: 1.0,
    Kind.MOVE: 1.1,
    Kind.OTHER_VALUE: 1.2,
    Kind.EXCHANGE_NAMES: 1.2,
    Kind.INSERT: 1.38,
    Kind.SCALE: 1.4,
    Kind.OTHER_TARGET: 1.5,
    Kind.OTHER_BLOCK: 1.5,
    Kind.FORMULA: 1.9,
    Kind.WRAP: 2.0,
    Kind.ADD_VARIABLE: 2.5,
}
COST_OF_A_RIVAL = 0.25  # a repair that costs only so much more than the cheapest is shown too
PENALTY_FOR_A_WHOLE_FORMULA = 1  # it is tried early, but a small edit places the fault better
PENALTY_FOR_ANOTHER_CELL = 1.6  # a function there may be the lesson's own
# Flipping a sign on a correct line can cancel a wrong sign further down.
PENALTY_FOR_BREAKING_A_RIGHT_VALUE = 1.1

# These change only the order in which edits are tried.
DELAY_PER_EARLIER_EDIT = 0.25
DELAY_PER_CLOSER_BRANCH = 0.35


class Repair(NamedTuple):
    """A version of the code, and the edits that made it."""

    lines: list[Line]
    edits: tuple[Edit, ...] = ()
    cost: float = 0
    closeness: float = -1
    is_doubtful: bool = False  # it may cancel the fault on a correct line
    also_blamed: frozenset[int] = frozenset()  # unedited lines that may hold the fault instead

    def has(self, *kinds: Kind) -> bool:
        return any(edit.kind in kinds for edit in self.edits)

    @property
    def blamed(self) -> frozenset[int]:
        return self.also_blamed.union(*(edit.blamed for edit in self.edits))


@dataclass
class _Branch:
    """A version of the code, and its edits that are yet to be tried."""

    repair: Repair
    edits: Iterator[Edit]
    cost: float = 1  # of the last one


class Search:
    """Tries edits, the cheapest first, and goes on from those that get closer."""

    def __init__(self, scorer: CandidateScorer, functions: set[str]) -> None:
        self.scorer, self.functions, self.program = scorer, functions, scorer.program
        self.formulas = Formulas(scorer.solution)
        lines = self.program.lines
        start = Repair(lines, closeness=scorer.closeness(lines))
        self.branches = [_Branch(start, self._edits(start))]  # the closest comes first
        self.found: list[Repair] = []
        self.closest = start._replace(closeness=start.closeness + CLEAR_GAIN)
        self.tried = {joined(lines)}
        self.true_remarks = set[Remark]()  # those about the code as the student wrote it
        far = self.program.elsewhere if self.program.entry in functions else ()
        self.elsewhere = {line.number for line in lines if line.function in far}

    def cheapest(self, is_slip_known: bool) -> list[Repair]:
        """The cheapest repair and its rivals, or none."""
        most_work = MOST_WORK * (SHARE_IF_THE_SLIP_IS_KNOWN if is_slip_known else 1)
        deadline = time.thread_time() + MOST_SECONDS
        while self.branches and self.scorer.work < most_work and time.thread_time() < deadline:
            branch = min(self.branches, key=self._priority)
            edit = next(branch.edits, None)
            if edit is None or branch.repair.cost + COSTS[edit.kind] > self._highest_cost():
                self.branches.remove(branch)
            else:
                branch.cost = COSTS[edit.kind]
                self._try(branch.repair, edit)
        best = [repair for repair in self.found if repair.cost <= self._highest_cost()]
        best.sort(key=lambda repair: repair.cost)
        return [one for one in best if not any(other.blamed < one.blamed for other in best)]

    def _highest_cost(self) -> float:
        return min((repair.cost for repair in self.found), default=99) + COST_OF_A_RIVAL

    def _priority(self, branch: _Branch) -> float:
        if not (depth := len(branch.repair.edits)):
            return branch.cost
        closer = self.branches.index(branch)
        return branch.cost + DELAY_PER_EARLIER_EDIT * depth + DELAY_PER_CLOSER_BRANCH * closer

    def _try(self, earlier: Repair, edit: Edit) -> None:
        lines = edit.make()
        if (text := joined(lines)) in self.tried:
            return
        self.tried.add(text)
        if edit.remark not in self.true_remarks:  # it is about what an earlier edit made
            edit = edit._replace(remark=Remark())
        cost = earlier.cost + COSTS[edit.kind]
        cost += PENALTY_FOR_A_WHOLE_FORMULA if edit.kind is Kind.FORMULA else 0
        cost += PENALTY_FOR_ANOTHER_CELL if edit.blamed & self.elsewhere else 0
        repair = Repair(lines, (*earlier.edits, edit), cost, self.scorer.closeness(lines))
        if repair.closeness == RIGHT:
            self.found.append(self._weighed(repair))
        elif repair.closeness > earlier.closeness and len(repair.edits) < MOST_EDITS:
            self._follow(repair)

    def _weighed(self, repair: Repair) -> Repair:
        """A repair, with what speaks against it, and the other lines that it casts doubt on."""
        own, right_values = self.program.lines, self.scorer.right_values
        breaks_a_value = not right_values(own) <= right_values(repair.lines)
        is_small = len(repair.edits) == 1 and not repair.has(Kind.FORMULA)
        lost = set() if is_small else names_read(own) - names_read(repair.lines)
        setters = [it for it in self.program.own_lines if lost.intersection(names_set_by(it.code))]
        bypassed = {line.number for line in setters if not line.is_head} - repair.blamed
        # A change where a name is set does the same as changes everywhere that it is used.
        unsure = [it for it in repair.edits if breaks_a_value or it.kind is Kind.EXCHANGE_NAMES]
        users = {user for edit in unsure for number in edit.blamed for user in _users(number, own)}
        return repair._replace(
            cost=repair.cost + (PENALTY_FOR_BREAKING_A_RIGHT_VALUE if breaks_a_value else 0),
            is_doubtful=breaks_a_value or bool(repair.blamed & self.elsewhere),
            also_blamed=frozenset(bypassed | users),
        )

    def _follow(self, repair: Repair) -> None:
        if sum(branch.repair.closeness == repair.closeness for branch in self.branches) >= 2:
            return
        self.closest = max(self.closest, repair, key=lambda it: it.closeness)
        self.branches.append(_Branch(repair, self._edits(repair)))
        self.branches.sort(key=lambda branch: -branch.repair.closeness)
        unedited = [branch for branch in self.branches[MOST_BRANCHES:] if not branch.repair.edits]
        self.branches[MOST_BRANCHES:] = unedited

    def _edits(self, repair: Repair) -> Iterator[Edit]:
        """Every edit, from the cheapest. The many costly ones are listed only if needed."""
        lines, functions, formulas = repair.lines, self.functions, self.formulas
        small = edits_of(lines, functions, formulas, replacements)
        cheap = self._sorted(small, moves(lines, functions), insertions(lines, functions))
        if not repair.edits:
            self.true_remarks = {edit.remark for edit in cheap}
        yield from cheap
        added = edits_of(lines, functions, formulas, additions)
        yield from self._sorted(formula_edits(lines, functions, formulas), added)

    def _sorted(self, *groups: Iterable[Edit]) -> list[Edit]:
        edits = sorted(chain(*groups), key=lambda edit: COSTS[edit.kind])
        self.scorer.work += 3 * len(edits)
        return edits


def _users(number: int, lines: list[Line]) -> list[int]:
    """The later lines of a function that mention a name which this line sets."""
    below = [line for line in lines[number + 1 :] if line.function == lines[number].function]
    names = set(names_set_by(lines[number].code))
    return [line.number for line in below if names.intersection(names_in(line.code))]
