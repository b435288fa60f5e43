"""A cost to get under, and stay under, in as few steps as possible."""

from dataclasses import dataclass

from matplotlib.axes import Axes

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import as_count, as_positive
from helpers.plots.style import MINIMUM
from helpers.plurals import counted


@dataclass(frozen=True)
class Challenge:
    goal: float
    height: float  # of the goal, above the lowest cost
    record: int | None

    @classmethod
    def of(cls, bowl: Bowl, goal: float | None, record: int | None) -> "Challenge | None":
        if goal is None:
            if record is not None:
                raise ValueError("A record is the steps taken to meet a goal, so give goal too.")
            return None
        height = as_positive(goal, "goal") - float(bowl.cost(bowl.minimum))
        if height <= 0:
            raise ValueError(f"No line has a cost under {goal}, so choose a higher goal.")
        return cls(goal, height, None if record is None else as_count(record, "record"))

    def draw(self, ax: Axes) -> None:
        """Mark the goal on a panel that shows the cost above its minimum."""
        ax.axhline(self.height, color=MINIMUM, linestyle="--", lw=1.5, label="goal")

    def outcome(self, steps: int | None, stays: bool) -> str:
        """Judge a run that has been under the goal since step `steps`, or None if it is not under.

        `stays` is whether it would remain under the goal if it went on.
        """
        goal = f"The goal is a cost under {self.goal:g}"
        if steps is None:
            return f"{goal}: ✗ not met."
        if not stays:
            return (
                f"{goal}: ✗ not met. The run is only passing through, "
                "and its cost rises above the goal again later."
            )
        met = f"{goal}: ✓ met after {counted(steps, 'step')}, and it stays there."
        if self.record is None:
            return met
        if steps > self.record:
            return f"{met} The record is {self.record:,}."
        if steps == self.record:
            return f"{met} ★ You have matched the record."
        return f"{met} ★ You have beaten the record of {self.record:,}."
