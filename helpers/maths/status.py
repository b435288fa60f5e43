"""Judge how a run ended, and say so in a sentence."""

import textwrap
from typing import Literal

import numpy as np

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array
from helpers.maths.step_doubling import chosen_steps
from helpers.plurals import counted

Status = Literal["diverged", "converged", "stalled", "unfinished"]

COST_TOLERANCE = 1e-10  # of the variance of y
PARAMETER_TOLERANCE = 1e-3  # of the parameter's best value
NEGLIGIBLE = 1e-5  # of the spread of y
BLOW_UP = 100  # times the starting cost
RUNAWAY_STEPS = 10
SMALLER_RATE = "Try a smaller learning rate, and check the gradient's sign."
CONVERGED = "This is the best line, and more steps would not improve it."
STALLED = (
    "The cost changed so little that the run stopped short of the minimum, "
    "so try a smaller tolerance, or scale x."
)


def describe_run(steps: int, result: str, status: str, explanation: str) -> str:
    verdict = textwrap.fill(f"{status}: {explanation}", width=88)
    return f"After {counted(steps, 'step')}: {result}\n{verdict}"


def past_limit(rate: float, limit: float) -> bool:
    """Whether the rate is at or past the limit, which is itself known only to rounding."""
    return rate >= limit * (1 - 1e-14)


def at_minimum(bowl: Bowl, parameters: Array) -> bool:
    """Whether the cost is the least possible and each parameter is right.

    The cost alone would not do: in a narrow valley, b can be far off at almost no cost.
    """
    if bowl.excess(parameters) > COST_TOLERANCE * bowl.y_scale**2:
        return False
    best = bowl.nearest_minimum(parameters)
    errors = np.abs(parameters - best)
    close = errors <= PARAMETER_TOLERANCE * np.abs(best)
    negligible = errors * np.append(bowl.x_scales, 1.0) <= NEGLIGIBLE * bowl.y_scale
    return bool(np.all(close | negligible))


def judge_plain_run(
    bowl: Bowl, last: Array, rate: float, momentum: float, ending: Status
) -> tuple[Status, str]:
    """The status of a full-batch run, and what to try. `ending` says how its loop stopped."""
    limit = bowl.rate_limit * (1 + momentum)
    if ending == "diverged" or past_limit(rate, limit):
        return "diverged", f"Steps this large never settle, so try a rate below {limit:.6g}."
    if at_minimum(bowl, last):
        return "converged", CONVERGED
    if ending == "stalled":
        return "stalled", STALLED
    return "unfinished", (
        "The iterations ran out before the minimum, so try more of them, "
        f"or another learning rate below {limit:.6g}, or scale x."
    )


def judge_batch_run(
    bowl: Bowl, history: Array, rate: float, momentum: float, ending: Status
) -> tuple[Status, str]:
    """The same for mini-batches, which have no sharp limit, so the whole run is the evidence.

    `history` has a column [slopes..., b, cost] for each step.
    """
    path, costs = history[:-1], history[-1]
    if at_minimum(bowl, path[:, -1]):
        return "converged", CONVERGED
    growth = costs.max() / max(costs[0], COST_TOLERANCE * bowl.y_scale**2)
    too_fast = past_limit(rate, bowl.rate_limit * (1 + momentum)) and costs[-1] > costs[0]
    if ending == "diverged" or too_fast or growth >= BLOW_UP:
        return "diverged", (
            f"The steps are too large: the cost rose as high as {costs.max():.3g}, from "
            f"{costs[0]:.3g} at the start. Try a smaller learning rate."
        )
    # Without the batches' noise, the same steps would have been these.
    late = np.linspace(0.9, 1, 50) * (len(costs) - 1)
    steps = np.ceil(late).astype(np.int64)
    noiseless = bowl.excess(chosen_steps(bowl, path[:, 0], rate, steps, momentum)).mean()
    if not bowl.excess(path[:, steps]).mean() <= 2 * noiseless < np.inf:
        return ending, (
            "The noise of the batches keeps the run from the minimum, "
            "so try a smaller learning rate or larger batches."
        )
    return judge_plain_run(bowl, path[:, -1], rate, momentum, ending)


def judge_costs(
    costs: Array, iterations: int, damps_itself: bool
) -> tuple[Literal["diverged", "finished"], str]:
    """The status of a run on any cost, where the costs are the only evidence.

    A method that `damps_itself`, as Adam does, has bursts that die down again. A rising cost
    counts against such a method only once it is the highest of the run.
    """
    if len(costs) <= iterations:
        return "diverged", (
            f"At step {len(costs):,} the cost could no longer be computed. {SMALLER_RATE}"
        )
    # A start may cost nearly 0, so the first step's change is a yardstick too.
    yardstick = max(abs(costs[0]), np.ptp(costs[:2]))
    if costs[-1] - costs[0] > BLOW_UP * yardstick:
        return "diverged", f"The cost has run away upward. {SMALLER_RATE}"
    rises = np.diff(costs[-RUNAWAY_STEPS - 1 :])
    ever_faster = len(rises) == RUNAWAY_STEPS and np.all(np.diff(rises, prepend=0) > 0)
    if ever_faster and (not damps_itself or costs[-1] == costs.max()):
        return "diverged", f"The cost is rising, and faster at every step. {SMALLER_RATE}"
    if costs[-1] > costs[0]:
        return "finished", (
            f"It took every step, but the cost ended higher than it began. {SMALLER_RATE}"
        )
    return "finished", "It took every step. Plot the cost to see whether it has levelled off."
