"""Find the faulty line, by looking for the plainest edits that make every case right."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from time import thread_time
from typing import NamedTuple

from helpers.checker.run.source import Line, joined, names_read, names_set_by
from helpers.checker.search.candidate_scorer import RIGHT, Gauge
from helpers.checker.search.edits import (
    ADD,
    DROP,
    GRAFT,
    INDENT,
    INSERT,
    MOVE,
    Edit,
    edits_of,
    grafts,
)
from helpers.checker.search.expression_edits import additions, rewrites
from helpers.checker.search.line_edits import insertions, moves
from helpers.checker.search.solution_formulas import Formulas

SECONDS_TO_SEARCH = 1.4  # of the processor's time, with all that the check did before
SHARE_IF_KNOWN = 0.2  # of that, for a line whose cause is known already
MOST_EDITS = 4
MOST_BRANCHES = 5
LEAST_GAIN = 0.15  # in closeness, for an edit to be followed by more
# These change only the order in which edits are tried.
FURTHER = 0.25  # for each edit that came before
LONGER = 0.6  # how much closer each further edit must get, for its version to go ahead
BEHIND = 0.35  # for each other version of the code that is closer
INNOCENT = 0.6  # for a line whose values the solution has too
AS_PLAIN = 0.25  # a repair that costs only so much more is shown too
# These make a repair less plain.
ELSEWHERE = 1.6  # in another cell's function, which may be the lesson's
CUTS_OFF = 0.8  # for doing without a line, which may well be the guilty one
SPOILS = 1.1  # for losing a right value: a sign turned on an innocent line mends one below it


class Repair(NamedTuple):
    lines: list[Line]
    edits: tuple[Edit, ...] = ()
    cost: float = 0
    closeness: float = -1
    is_doubtful: bool = False  # it may get round the fault, on an innocent line
    cut_off: frozenset[int] = frozenset()  # lines whose values it no longer uses

    @property
    def has_graft(self) -> bool:
        return any(edit.cost == GRAFT for edit in self.edits)

    @property
    def blamed(self) -> frozenset[int]:
        return self.cut_off.union(*(edit.blamed for edit in self.edits))


@dataclass
class _Branch:
    """A version of the code, and its edits that are yet to be tried."""

    repair: Repair
    edits: Iterator[tuple[float, Edit]]
    price: float = 1  # of the last one


class Search:
    """Tries edits, the cheapest first, and goes on from those that get closer."""

    def __init__(self, gauge: Gauge, functions: set[str]) -> None:
        self.gauge, self.functions, self.program = gauge, functions, gauge.program
        self.formulas = Formulas(gauge.solution)
        self.start = Repair(self.program.lines, closeness=gauge.closeness(self.program.lines))
        self.branches = [_Branch(self.start, self._edits(self.start))]  # the closest comes first
        self.right_values = gauge.right_values(self.program.lines)
        self.found: list[Repair] = []
        self.first_words = {""}  # of the edits that the student's own code allows
        self.tried = {joined(self.program.lines)}
        far = self.program.elsewhere if self.program.entry in functions else ()
        self.elsewhere = {line.number for line in self.program.lines if line.function in far}

    def plainest(self, began: float, is_known: bool) -> list[Repair]:
        """The plainest repair, and its near rivals. The check `began` at that processor time."""
        seconds = SECONDS_TO_SEARCH * (SHARE_IF_KNOWN if is_known else 1)
        deadline = min(began + SECONDS_TO_SEARCH, thread_time() + seconds)
        # Once there is a repair, its rivals get a little longer to turn up.
        while self.branches and thread_time() < deadline + 0.1 * bool(self.found):
            branch = min(self.branches, key=self._urgency)
            branch.price, edit = next(branch.edits, (0, None))
            lowest = min((repair.cost for repair in self.found), default=99) + AS_PLAIN
            if edit is None or branch.repair.cost + branch.price > lowest + INNOCENT:
                self.branches.remove(branch)
            elif branch.repair.cost + edit.cost <= lowest:
                self._try(branch.repair, edit)
        lowest = min((repair.cost for repair in self.found), default=0) + AS_PLAIN
        best = sorted((it for it in self.found if it.cost <= lowest), key=lambda it: it.cost)
        return [one for one in best if not any(other.blamed < one.blamed for other in best)]

    def _urgency(self, branch: _Branch) -> float:
        depth = len(branch.repair.edits)
        return branch.price + FURTHER * depth + BEHIND * self.branches.index(branch) * bool(depth)

    def _try(self, earlier: Repair, edit: Edit) -> None:
        lines = edit.make()
        if (text := joined(lines)) in self.tried or _gets_round((*earlier.edits, edit)):
            return
        self.tried.add(text)
        edit = edit._replace(is_own=edit.cost >= ADD or edit.words in self.first_words)
        # A whole formula is tried early, but tells the student little.
        is_elsewhere = bool(edit.blamed & self.elsewhere)
        cost = earlier.cost + edit.cost + (edit.cost == GRAFT) + ELSEWHERE * is_elsewhere
        repair = Repair(lines, (*earlier.edits, edit), cost, self.gauge.closeness(lines))
        if repair.closeness == RIGHT:
            self.found.append(self._weighed(repair))
        elif repair.closeness > earlier.closeness + LEAST_GAIN and len(repair.edits) < MOST_EDITS:
            self._follow(repair)

    def _weighed(self, repair: Repair) -> Repair:
        """A repair, with what speaks against it."""
        spoils = not self.right_values <= self.gauge.right_values(repair.lines)
        is_simple = len(repair.edits) == 1 and not repair.has_graft
        lost = set() if is_simple else names_read(self.start.lines) - names_read(repair.lines)
        blamed = repair.blamed
        own = [it for it in self.program.own_lines if not it.is_head and it.number not in blamed]
        cut_off = frozenset(it.number for it in own if lost.intersection(names_set_by(it.code)))
        return repair._replace(
            cost=repair.cost + SPOILS * spoils + CUTS_OFF * bool(cut_off),
            is_doubtful=spoils or bool(repair.blamed & self.elsewhere),
            cut_off=cut_off,
        )

    def _follow(self, repair: Repair) -> None:
        equals = [b for b in self.branches if abs(b.repair.closeness - repair.closeness) < 1e-6]
        if len(equals) < 2:
            self.branches.append(_Branch(repair, self._edits(repair)))
            self.branches.sort(key=lambda it: LONGER * len(it.repair.edits) - it.repair.closeness)
            kept = [branch for branch in self.branches[MOST_BRANCHES:] if not branch.repair.edits]
            self.branches[MOST_BRANCHES:] = kept

    def _edits(self, repair: Repair) -> Iterator[tuple[float, Edit]]:
        """Every edit with its price, from the lowest. Nothing is listed until it is needed."""
        lines, functions = repair.lines, self.functions
        innocence = self.gauge.innocence(lines) | dict.fromkeys(self.elsewhere, 1)

        def priced(edit: Edit) -> tuple[float, Edit]:
            least = min(innocence.get(number, 0) for number in edit.blamed)
            is_moved = edit.cost in (INDENT, MOVE, INSERT)  # right values may be in a wrong place
            return edit.cost + INNOCENT * (0 if is_moved else least), edit

        small = edits_of(lines, functions, self.formulas, rewrites)
        first = [*map(priced, chain(small, moves(lines, functions), insertions(lines, functions)))]
        self.first_words |= {edit.words for _, edit in first if not repair.edits}
        yield from sorted((one for one in first if one[0] < GRAFT), key=lambda one: one[0])
        added = edits_of(lines, functions, self.formulas, additions)
        later = map(priced, chain(grafts(lines, functions, self.formulas), added))
        rest = chain((one for one in first if one[0] >= GRAFT), later)
        yield from sorted(rest, key=lambda one: one[0])


def _gets_round(edits: tuple[Edit, ...]) -> bool:
    """Whether the edits may write the answer over an innocent line, and cut out the guilty one."""
    grafted = {number for edit in edits if edit.cost == GRAFT for number in edit.blamed}
    others = [edit for edit in edits if grafted and edit.cost != GRAFT]
    return any(edit.cost in (INDENT, DROP, MOVE) or edit.blamed & grafted for edit in others)
