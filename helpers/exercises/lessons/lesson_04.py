"""The learning rate: a claim to test, the shrinking distance, and the limit."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Mistake
from helpers.maths.inputs import Array


def my_always_falls(costs: Array) -> bool:
    changes = np.diff(costs)
    return bool(np.all(changes < 0))


def my_distance_after(distance: float, learning_rate: float, curvature: float, steps: int) -> float:
    factor = 1 - learning_rate * curvature
    return distance * factor**steps


def my_rate_limit(curvature: float) -> float:
    return 2 / curvature


EXERCISES = [
    Exercise(
        my_always_falls,
        returns="True or False",
        cases=[
            ([9, 4, 6, 1],),
            ([9, 4, 2, 1.5],),
            ([1, 3, 8],),
            ([5, 7, 3, 2, 1],),
            ([8, 5, 2, 1, 1.2],),
            ([6, 3, 3, 1],),
            ([0.3, 0.02, 0.0199],),
            ([4, 2, 9],),
            ([900, 410, 75],),
            ([2e-9, 1e-9, 4e-10],),
            ([70, 31, 12, 14, 5, 2, 1],),
        ],
        hints=[
            "np.diff(costs) gives the change from each cost to the next.",
            "A fall is a change below 0. np.all is True when every comparison in an array is.",
        ],
        mistakes=[
            Mistake(
                "ends_only", "You compare the ends only. What about the steps between?"
            ).made_by(lambda costs: costs[-1] < costs[0]),
            Mistake("any_for_all", "One fall satisfies your test. Every step must fall.").made_by(
                lambda costs: np.any(np.diff(costs) < 0)
            ),
            Mistake(
                "test_reversed", "Your test is the wrong way round. Check its direction."
            ).made_by(
                lambda costs: np.all(np.diff(costs) > 0), lambda costs: not my_always_falls(costs)
            ),
            Mistake(
                "level_counts", "Your test lets two equal costs pass. A level cost has not fallen."
            ).made_by(lambda costs: np.all(np.diff(costs) <= 0)),
            common.RETURNS_IN_LOOP.saying(
                "Only the first two costs decide your answer. "
                "Does your loop return before it has seen the rest?"
            ).made_by(lambda costs: costs[1] < costs[0]),
        ],
    ),
    Exercise(
        my_distance_after,
        returns="one number, the distance with its sign",
        cases=[(4.0, 0.1, 3.0, 2), (-2.5, 0.3, 6.0, 5), (10.0, 0.05, 44.0, 3), (0.7, 0.2, 1.5, 0)],
        hints=[
            "One step multiplies the distance by 1 - learning_rate * curvature.",
            "Multiplying by the same factor several times is a power: factor ** steps.",
        ],
        mistakes=[
            Mistake(
                "one_step_only", "You apply the factor once, however many steps there are."
            ).made_by(lambda distance, rate, curvature, steps: distance * (1 - rate * curvature)),
            Mistake(
                "times_for_power",
                "You multiply by the number of steps. Each step applies the factor again.",
            ).made_by(
                lambda distance, rate, curvature, steps: distance * (1 - rate * curvature) * steps
            ),
            Mistake("factor_only", "You returned the share that is left. A share of what?").made_by(
                lambda distance, *rest: my_distance_after(1.0, *rest)
            ),
            Mistake(
                "sign_lost",
                "Your distance is never negative. "
                "Keep its sign, which says which side of the minimum W is on.",
            ).made_by(lambda *case: abs(my_distance_after(*case))),
        ],
    ),
    Exercise(
        my_rate_limit,
        returns="one number, the limit",
        cases=[(8.0,), (0.5,), (23.0,)],
        hints=[
            "At the limit, a step lands as far from the minimum as it began, on the other side.",
            "So 1 - rate * curvature equals -1. Solve that for the rate.",
        ],
        mistakes=[
            Mistake(
                "factor_zero",
                "At that rate the factor is 0, and one step lands on the minimum. "
                "How much further can a step go before it does harm?",
            ).made_by(lambda curvature: 1 / curvature),
            Mistake(
                "upside_down",
                "Your limit grows with the curvature. Should a sharper bowl allow a larger rate?",
            ).made_by(lambda curvature: curvature / 2, lambda curvature: 2 * curvature),
        ],
    ),
]
