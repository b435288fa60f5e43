"""Adam, an idea at a time: a step for each parameter, the corrected start, and the whole."""

from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick
from helpers.exercises.common import Pair, moved, pair
from helpers.maths.inputs import Array


@advice(
    new_share_missing="A running mean takes only a share, 1 - beta, of the new value. "
    "Lesson 08's velocity took all of it, but this is a mean.",
    shares_swapped="Your running mean keeps the small share of its old value. It should keep beta.",
)
def running_mean(old: Array, new: Any, beta: float, part: str = "") -> Any:
    kept, swapped = beta * old, (1 - beta) * old + beta * new
    return pick(kept + (1 - beta) * new, part, new_share_missing=kept + new, shares_swapped=swapped)


@advice(
    shared_size="Your parameters share one size, so steep slopes still swamp gentle ones.",
    not_squared="Your squares gather the slopes, or their sizes, and not their squares.",
)
def squared(slopes: Array) -> Any:
    each = slopes**2
    shared = Either(each.mean(), each.sum(), each.max(), slopes.mean() ** 2)
    return pick(each, shared_size=shared, not_squared=Either(slopes, abs(slopes), 2 * slopes))


@advice(
    no_root="In effect, you divide by the mean of the squares. "
    "What turns that back into a slope's size?",
    no_tiny="A slope that has always been 0 makes you divide 0 by 0. "
    "Is the 1e-8 there, and on the bottom of the fraction?",
    other_tiny="Your tiny number is not 1e-8, which shows when a slope is small.",
    tiny_under_root="Your 1e-8 is under the root, where it swamps a small slope. Some texts put it "
    "there, but this course adds it afterward.",
    sign_flipped="Your step goes uphill. Should w gain it, or lose it?",
)
def sized_step(w: Array, slopes: Array, squares: Array, rate: float) -> Any:
    size = pick(np.sqrt(squares), no_root=squares)
    size = pick(
        size + 1e-8,
        no_tiny=size,
        other_tiny=Either(size + 1e-7, size + 1e-6),
        tiny_under_root=np.sqrt(size**2 + 1e-8),
    )
    return moved(w, pick(slopes, sign_flipped=-slopes) / size, rate)


def my_rmsprop_step(
    w: Array, squares: Array, gradient: Array, learning_rate: float, beta: float
) -> tuple[Array, Array]:
    squares = beta * squares + (1 - beta) * gradient**2
    w = w - learning_rate * gradient / (np.sqrt(squares) + 1e-8)
    return w, squares


def one_size_for_all(
    w: Array, squares: Array, gradient: Array, learning_rate: float, beta: float
) -> tuple[Array, Array]:
    squares = beta * squares + (1 - beta) * np.mean(gradient**2)
    w = w - learning_rate * gradient / (np.sqrt(squares) + 1e-8)
    return w, squares


@Exercise(
    my_rmsprop_step,
    broken=one_size_for_all,
    cases=[
        ([1.0, 2], [0.0, 0], [-40, 0.5], 0.1, 0.9),
        ([0.5, -3, 2], [4, 0.25, 90], [3, -1, 6.5], 0.02, 0.8),
        ([-1.5, 4, 0.7], [1e-6, 0, 2], [0.002, 0, -5], 0.3, 0.99),
    ],
    returns="two arrays, the next (w, squares)",
    hints=[
        "Print the squares that it returns. m and b have very different slopes: does that show?",
        "np.mean turns the slopes of all the parameters into one number. Should it?",
    ],
)
@advice(
    old_squares="w moves with the old squares. It should use the new ones.",
    old_squares_returned="You return the old squares. The next step needs the new ones.",
)
def rmsprop_step(w: Array, old: Array, slopes: Array, rate: float, beta: float) -> Any:
    new = running_mean(old, squared(slopes), beta)
    w = sized_step(w, slopes, pick(new, old_squares=old), rate)
    return pair(w, pick(new, old_squares_returned=old))


def my_share_reached(beta: float, t: int) -> float:
    gap = beta**t  # it begins as 1, and each step multiplies it by beta
    return 1 - gap


@Exercise(
    my_share_reached,
    cases=[(0.9, 3), (0.5, 4), (0.999, 1), (0.8, 12), (0.999, 2000)],
    returns="one number, the share",
    hints=[
        "For beta = 0.5, the gaps are 0.5, 0.25, 0.125, ... What are they for 0.9?",
        "The gap begins as 1, and each step multiplies it by beta. Doing that t times is a power.",
        "The share is what is not gap: 1 minus that power.",
    ],
)
@advice(
    gap_returned="That is the gap, the part that is still missing. What share has been reached?",
    no_power="Your share is that of the first step, whatever t is. Each step shrinks the gap.",
    times_for_power="In effect, you multiply by t. "
    "Multiplying by beta at each of t steps is a power.",
    wrong_brackets__power="Your power covers 1 - beta. What multiplies the gap at each step?",
    off_by_one="Your t is out by one. It counts from 1, so at t = 1 the share is 1 - beta.",
)
def share_reached(beta: float, t: int) -> Any:
    t = pick(t, no_power=1, off_by_one=Either(t - 1, t + 1))
    return pick(
        1 - beta**t,
        gap_returned=beta**t,
        times_for_power=Either(1 - beta * t, (1 - beta) * t),
        wrong_brackets__power=Either((1 - beta) ** t, 1 - (1 - beta) ** t),
    )


def my_adam_step(
    w: Array, velocity: Array, squares: Array, gradient: Array, learning_rate: float, t: int
) -> tuple[Array, Array, Array]:
    velocity = 0.9 * velocity + 0.1 * gradient
    squares = 0.999 * squares + 0.001 * gradient**2
    corrected_velocity = velocity / (1 - 0.9**t)
    corrected_squares = squares / (1 - 0.999**t)
    w = w - learning_rate * corrected_velocity / (np.sqrt(corrected_squares) + 1e-8)
    return w, velocity, squares


@Exercise(
    my_adam_step,
    cases=[
        ([0.5, -3], [2, -0.4], [0.09, 0.02], [6, 1.5], 0.1, 3),
        ([1.0, 2], [0.0, 0], [0.0, 0], [-62.0, -18], 0.05, 1),
        ([4, -1, 0.2], [-1.5, 0.3, 8], [0.5, 0.01, 3], [2, -0.7, 11], 0.3, 12),
        ([2, -1.5, 3], [0.001, 0, 1], [1e-6, 0, 2], [0.002, 0, -3], 0.2, 900),
        # Lesson 18 steps a whole matrix of weights.
        (
            [[0.3, -1, 2], [1.5, 0.1, -4]],
            [[0.2, -0.5, 1], [-3, 0.4, 0.6]],
            [[0.01, 0.04, 0.3], [2, 0.05, 0.02]],
            [[1.5, 0.7, -2], [-4, 0.9, 3]],
            0.01,
            5,
        ),
    ],
    returns="three arrays, the next (w, velocity, squares)",
    hints=[
        "Begin with the two running means. Each is beta * old + (1 - beta) * new.",
        "Give the corrected copies new names. Each has its own share: 1 - 0.9**t, or 1 - 0.999**t.",
        "Only the step uses the corrected copies. Return the running means as they were before it.",
    ],
    error_causes={"name '(beta|eps)": "That is no parameter here. Use the lesson's number for it."},
)
@advice(
    no_correction="A running mean is used uncorrected, so it starts too small. What divides it?",
    correction_multiplied="In effect, you multiply by the share, which makes a small mean smaller "
    "still.",
    correction_stored="You return a corrected copy, which the next step would correct again.",
    other_share="You correct one running mean with the beta of the other. Each has its own share.",
    wrong_beta="A beta is wrong. It is 0.9 for the velocity, and 0.999 for the squares.",
    velocity_unused="w moves with the gradient, as in RMSProp. What goes on top in Adam?",
    old_means="w moves with the old running means. Is it the new ones that are corrected?",
    old_mean_returned="You return an old running mean. The next step needs the new one.",
    velocity_squared="Your squares gather the velocity's square. Whose size should they measure?",
    root_before_correction="You correct the squares after their root. The share goes under it.",
)
def adam_step(w: Array, velocity: Array, squares: Array, slopes: Array, rate: float, t: int) -> Any:
    others = Either((0.999, 0.9), (0.9, 0.9), (0.9, 0.99), (0.999, 0.999))
    fast, slow = pick((0.9, 0.999), wrong_beta=others)
    new_velocity = running_mean(velocity, slopes, fast, "velocity")
    measured = pick(slopes, velocity_squared=new_velocity)
    new_squares = running_mean(squares, squared(measured), slow, "squares")

    def corrected(old: Array, new: Array, betas: Pair, part: str) -> tuple[Any, Any]:
        """The copy for the step, and the one to return."""
        own, other = (share_reached(beta, t) for beta in betas)
        share = pick(
            own, part, no_correction=1, correction_multiplied=np.divide(1, own), other_share=other
        )
        if part == "squares":
            share = pick(share, root_before_correction=share**2)
        copy = pick(new, old_means=old) / share
        stored = np.divide(new, own) if share == 1 else copy
        return copy, pick(new, part, correction_stored=stored, old_mean_returned=old)

    top, velocity = corrected(velocity, new_velocity, (fast, slow), "velocity")
    bottom, squares = corrected(squares, new_squares, (slow, fast), "squares")
    w = sized_step(w, pick(top, velocity_unused=slopes), bottom, rate)
    return w, *pair(velocity, squares)
