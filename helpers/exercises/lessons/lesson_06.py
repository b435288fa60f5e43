"""Feature scaling: there, back again, and new data."""

import numpy as np

from helpers.exercises import common_mistakes as common
from helpers.exercises.definitions import Exercise, Function, Mistake
from helpers.exercises.lessons.lesson_03 import Pair
from helpers.exercises.line_cases import DATA
from helpers.maths.inputs import Array


def my_standardise(x: Array) -> Array:
    return (x - np.mean(x)) / np.std(x)


def my_unscale(m_z: float, b_z: float, mean: float, spread: float) -> Pair:
    m = m_z / spread
    b = b_z - m * mean
    return m, b


def my_predict_new(new_x: Array, training_x: Array, m_z: float, b_z: float) -> Array:
    z = (new_x - np.mean(training_x)) / np.std(training_x)
    return m_z * z + b_z


def _predict_scaled_by(source: Function, ddof: int) -> Function:
    """Predict after scaling by the mean and spread of `source(new_x, training_x)`."""

    def predict(new_x: Array, training_x: Array, m_z: float, b_z: float) -> Array:
        values = source(new_x, training_x)
        return m_z * (new_x - values.mean()) / values.std(ddof=ddof) + b_z

    return predict


EXERCISES = [
    Exercise(
        my_standardise,
        returns="an array as long as x",
        cases=[(x,) for x, _ in DATA],
        hints=[
            "First take away the mean, then divide by the spread.",
            "np.mean(x) and np.std(x) give them. The subtraction needs brackets.",
        ],
        also_right=[lambda x: (x - x.mean()) / x.std(ddof=1)],
        mistakes=[
            common.NOT_CENTRED.made_by(lambda x: x / x.std(), lambda x: x / x.std(ddof=1)),
            common.VARIANCE_FOR_SPREAD.made_by(
                lambda x: (x - x.mean()) / x.var(), lambda x: (x - x.mean()) / x.var(ddof=1)
            ),
            Mistake("only_centred", "The mean is 0 now, but the spread has not changed.").made_by(
                lambda x: x - x.mean()
            ),
            Mistake(
                "missing_brackets", "Only the mean got divided. Where are the brackets?"
            ).made_by(lambda x: x - x.mean() / x.std()),
        ],
    ),
    Exercise(
        my_unscale,
        returns="two numbers, (m, b)",
        parts=("m", "b"),
        cases=[(6.0, 10.0, 4.0, 2.0), (-45.0, 3.5, 120.0, 30.0), (0.8, -7.0, -2.5, 0.25)],
        hints=[
            "Multiply out m_z * (x - mean) / spread + b_z. What multiplies x? That is m.",
            "m is m_z / spread. Everything that has no x in it adds up to b.",
        ],
        mistakes=[
            Mistake(
                "scaling_not_undone", "This is still the line for z. It has to work on x itself."
            ).made_by(lambda m_z, b_z, mean, spread: (m_z, b_z)),
            Mistake(
                "intercept_not_undone",
                "Your m is right, but your b is the height of the line at the mean, not at x = 0.",
            ).made_by(lambda m_z, b_z, mean, spread: (m_z / spread, b_z)),
            Mistake(
                "multiplied_by_spread",
                "You multiplied by the spread. m_z is the rise over one whole spread of x: "
                "what is the rise over one unit?",
            ).made_by(
                lambda m_z, b_z, mean, spread: my_unscale(m_z, b_z, mean, 1 / spread),
                lambda m_z, b_z, mean, spread: (m_z * spread, b_z),
            ),
            Mistake(
                "scaled_slope_in_b",
                "Your m is right, but b is worked out with the slope for z. "
                "Which slope goes with x?",
            ).made_by(lambda m_z, b_z, mean, spread: (m_z / spread, b_z - m_z * mean)),
        ],
    ),
    Exercise(
        my_predict_new,
        returns="an array with one prediction for each new x",
        cases=[
            ([5, 9], [1, 2, 6], 3.0, 10.0),
            ([-4, 0.5, 12], [2.5, -1, 0.5, 4, 7], -20.0, 1.5),
            ([310, 150, 220, 400], [100, 180, 260, 290], 0.6, -8.0),
        ],
        hints=[
            "The line expects z, so new_x has to be scaled first.",
            "Scale it with the mean and spread of training_x, then use m_z * z + b_z.",
        ],
        also_right=[_predict_scaled_by(lambda new, training: training, ddof=1)],
        mistakes=[
            Mistake(
                "own_mean_and_spread",
                "You scaled the new values by their own mean and spread, so one house's price "
                "would depend on which others came with it. Which data did the line learn from?",
            ).made_by(*(_predict_scaled_by(lambda new, training: new, ddof) for ddof in (0, 1))),
            Mistake("not_scaled", "m_z and b_z expect z, and you gave them raw x.").made_by(
                lambda new_x, training_x, m_z, b_z: m_z * new_x + b_z
            ),
        ],
    ),
]
