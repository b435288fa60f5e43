"""Classification: the sigmoid, the cross-entropy, its gradient, the loop, and the boundary."""

from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick, slipped
from helpers.exercises.common import Number, Pair, mean, moved, pair, turns
from helpers.exercises.lessons.lesson_00 import predict
from helpers.exercises.lessons.lesson_03 import gradient
from helpers.maths.inputs import Array


def my_sigmoid(z: Array) -> Array:
    # This is odds / (odds + 1), with the top and the bottom divided by the odds.
    # Unlike that, it still gives 1 where the odds are too large for the computer.
    return 1 / (1 + np.exp(-z))


@Exercise(
    my_sigmoid,
    cases=[([0, 1.5, -2],), ([-0.3, 4, 0.8, -6],), ([-30.0, 9, 2, -11, 40],), ([-2, 0, 3],)],
    returns="an array with one probability for each score",
    hints=[
        "With four yeses for every no, there are five answers in all. What share are yeses?",
        "Now put the word odds where you had 4. The odds are np.exp(z).",
        "The yeses are odds, and all the answers are odds + 1. The bottom needs brackets.",
    ],
    error_causes={"name '(e|exp)' is not": "e to the power z is written np.exp(z)."},
)
@advice(
    lost_minus="Your probability falls as the score rises: it is the probability of no. "
    "Check the sign in the power, and which part is on top.",
    odds_returned="Those are the odds, which can pass 1. What share of all the answers are yeses?",
    missing_brackets__sigmoid=("Your probabilities are above 1.", "/", "What is under the /?"),
    no_exponential="You use the score as the odds. What makes a negative score positive?",
    minus_for_plus="The bottom of your fraction takes away. It should count yeses and noes.",
    one_over_odds="Your rule fails for odds of 4, which mean four yeses in five. Try it by hand.",
    shared_total="Your probabilities share one total. Each should depend on its own score alone.",
)
def sigmoid(z: Array) -> Any:
    z = pick(z, lost_minus=-z)
    odds = pick(np.exp(z), no_exponential=Either(z, -1 / np.where(z == 0, -0.0, z)))
    return pick(
        1 / (1 + 1 / odds),
        odds_returned=odds,
        missing_brackets__sigmoid=Either(1 + 1 / odds, np.full(len(z), 2.0)),
        minus_for_plus=1 / (1 - 1 / odds),
        one_over_odds=1 - 1 / odds,
        shared_total=Either(odds / odds.sum(), odds / (odds.sum() + 1)),
    )


def my_cross_entropy(y: Array, p: Array) -> Number:
    # Books write -mean(y * log(p) + (1 - y) * log(1 - p)). That comes to the same,
    # except that it gives nan if a p has rounded to exactly 0 or 1.
    given = np.where(y == 1, p, 1 - p)
    return np.mean(-np.log(given))


@Exercise(
    my_cross_entropy,
    cases=[
        ([1, 0, 1], [0.9, 0.2, 0.4]),
        ([0, 0, 1, 0, 1], [0.7, 0.05, 0.6, 0.45, 0.99]),
        ([1, 0, 0, 0], [0.02, 0.97, 0.3, 0.15]),
    ],
    tolerance=1e-5,  # room for the tiny number that many add inside the logarithm
    returns="one number, the mean surprise",
    hints=[
        "First find the probability that the model gave to each penguin's real kind.",
        "That is p for a Chinstrap. For an Adelie, it is what is left: 1 - p.",
        "Each surprise is -np.log of that probability. Then take their mean.",
    ],
)
@advice(
    lost_minus="Your cost has the wrong sign. The logarithm of a probability is below 0: what "
    "turns it into a surprise?",
    minus_on_one_term="Your minus covers the surprises of only one kind. Check the brackets.",
    one_term_only="Only one kind of penguin adds to your cost. The other kind can surprise too.",
    answers_ignored="You treat every penguin as one kind. What did the model give to an Adelie?",
    kinds_swapped="You use the probability of what did not happen. p belongs to y = 1.",
    other_base="Your logarithm has another base. This course uses np.log, which undoes np.exp.",
    no_logarithm="There is no logarithm in your cost, so being sure and wrong costs too little.",
    log_of_mean="In effect, you take the logarithm of a mean. "
    "Each penguin has a surprise of its own first.",
    missing_brackets="Only the y of 1 - y multiplies its logarithm. Look at your brackets.",
    one_minus_log="In effect, you take a logarithm away from 1. "
    "Take the probability away from 1 first.",
    log_of_zero="A 0 gets into your logarithm. Print what goes in: where does the 0 come from?",
    squashed_twice="You put p through the sigmoid, but it is a probability already.",
)
def cross_entropy(y: Array, p: Array) -> Any:
    p = pick(p, squashed_twice=1 / (1 + np.exp(-p)))
    is_yes = pick(y == 1, kinds_swapped=y == 0, answers_ignored=Either(y >= 0, y < 0))
    given = pick(np.where(is_yes, p, 1 - p), log_of_zero=y * p)
    logs = pick(
        np.log(given),
        other_base=Either(np.log2(given), np.log10(given)),
        no_logarithm=Either(given, -given, given - 1),
        log_of_mean=np.full(len(y), np.log(given.mean())),
        missing_brackets=y * np.log(p) + 1 - y * np.log(1 - p),
        one_minus_log=np.where(is_yes, np.log(p), 1 - np.log(p)),
    )
    one_kind, one_sign = Either(y, 1 - y), Either(2 * y - 1, 1 - 2 * y)
    logs = logs * pick(1, one_term_only=one_kind, minus_on_one_term=one_sign)
    return mean(pick(-logs, lost_minus=logs))


def my_logistic_gradient(x: Array, y: Array, m: float, b: float) -> Pair:
    p = 1 / (1 + np.exp(-(m * x + b)))
    dm = np.mean((p - y) * x)
    db = np.mean(p - y)
    return dm, db


@Exercise(
    my_logistic_gradient,
    cases=[
        ([-1, 0.5, 2], [0, 1, 1], 0.8, -0.3),
        ([1.5, -2, 0.3, 3, -0.7], [0, 1, 1, 0, 0], -1.2, 0.5),
        ([4, 2.5, -3, 1], [1, 0, 0, 0], 0.4, 1.7),
    ],
    tolerance=1e-5,
    returns="two numbers, (dm, db)",
    hints=[
        "Where y is 0, the table's slope is p. Where y is 1, it is 1 less. One rule covers both.",
        "A nudge h to b moves every score by h, so db is the mean of p - y.",
        "A nudge h to m moves each score by h * x, so each p - y meets its own x before the mean.",
    ],
)
@advice(
    no_sigmoid="You compare y with the score. What turns a score into the probability p?",
    answer_for_probability="You round p to a yes or a no. The slope needs the probability itself.",
    extra_two="You have an extra 2. Lesson 03's came from a square: is there one here?",
    half_mse="Your slopes are half their size. The table's rule needs no other factor.",
    sign_flipped="The sign is wrong. In the table, is the slope for y = 1 above 0, or below?",
    squared_cost="You have a factor p * (1 - p), which belongs to the slope of a squared miss. "
    "The table's rule already takes in the sigmoid.",
    sign_lost="Your misses lose their signs, which say whether a score should rise or fall.",
    estimated="Your slopes are close, but estimated from a nudge. The table's rule is exact.",
)
def logistic_gradient(x: Array, y: Array, m: float, b: float) -> Any:
    scores = predict(x, m, b)
    p = pick(sigmoid(scores), no_sigmoid=scores, answer_for_probability=1.0 * (scores > 0))
    misses = (y - p) * pick(1, squared_cost=p * (1 - p))
    # These are half the MSE's slopes, for points that lie so far above the line.
    dm, db = gradient(x, scores + misses, m, b)
    return dm / pick(2, "dm", extra_two=1), db / pick(2, "db", extra_two=1)


def my_train_classifier(
    x: Array, y: Array, learning_rate: float, iterations: int
) -> tuple[float, float, list[float]]:
    # This is written out in full. Yours can call logistic_gradient, sigmoid and cross_entropy.
    m, b, costs = 0.0, 0.0, []
    for _ in range(iterations):
        p = 1 / (1 + np.exp(-(m * x + b)))
        dm, db = np.mean((p - y) * x), np.mean(p - y)
        m, b = m - learning_rate * dm, b - learning_rate * db
        p = 1 / (1 + np.exp(-(m * x + b)))
        costs.append(np.mean(-np.log(np.where(y == 1, p, 1 - p))))
    return m, b, costs


@Exercise(
    my_train_classifier,
    cases=[
        ([-1, 0.5, 2], [0, 1, 1], 0.5, 2),
        ([1.5, -2, 0.3, 3, -0.7], [0, 1, 1, 0, 0], 0.8, 5),
        ([1.2, 0.5, -1.6, 0.1], [1, 0, 0, 0], 1.3, 7),
    ],
    tolerance=1e-5,
    returns="two numbers and a list, (m, b, costs)",
    hints=[
        "for _ in range(iterations): repeats the indented lines below it. Return after the loop.",
        "Begin each turn with dm, db = logistic_gradient(x, y, m, b). Then take the learning rate "
        "times each slope away from its own parameter.",
        "The new probabilities are sigmoid(m * x + b). Give y and those to cross_entropy, "
        "and hand its result to costs.append.",
    ],
    error_causes={
        "name '(sigmoid|cross_entropy|logistic_gradient)' is not": "Run the cell above that "
        "makes this name with helpers.yours_or_ours.",
    },
)
@advice(
    uphill="A parameter moves with its slope, which is uphill. Should it gain the step or lose it?",
    slopes_crossed="m moves by the slope for b, or b by the slope for m. Each has its own.",
    one_at_a_time="b's slope is measured after m has moved. Measure both before you move either.",
    cost_before_step="Each cost belongs to the m and b from before the step. "
    "Work out the probabilities after you have moved them.",
    starting_cost_kept="Your list begins with the cost before any step. Keep one for each step.",
    last_cost_only="You keep only the last cost. Does every turn of the loop add one to the list?",
    squared_cost="Your costs are the MSE of the probabilities. Which cost does a classifier use?",
)
def train_classifier(x: Array, y: Array, rate: float, iterations: int) -> Any:
    def cost(m: float, b: float) -> Number:
        p = my_sigmoid(m * x + b)
        return pick(my_cross_entropy(y, p), squared_cost=np.mean((y - p) ** 2))

    m, b = 0.0, 0.0
    costs = [cost(m, b)]
    for _ in turns(iterations):
        dm, db = my_logistic_gradient(x, y, *pick((m, b), stale_gradient=(0.0, 0.0)))
        dm, db = pick((dm, db), slopes_crossed=Either((db, dm), (dm, dm), (db, db)))
        m = moved(m, pick(dm, "m", uphill=-dm), rate, "m")
        if slipped("one_at_a_time"):
            db = my_logistic_gradient(x, y, m, b)[1]
        b = moved(b, pick(db, "b", uphill=-db), rate, "b")
        costs.append(cost(m, b))
    last = Either(costs[-1:], costs[-1])
    kept = pick(
        costs[1:], cost_before_step=costs[:-1], starting_cost_kept=costs, last_cost_only=last
    )
    return *pair(m, b), kept


def my_boundary(m: float, b: float, mean: float, spread: float) -> float:
    x = -b / m  # here the score is 0, so p is a half
    return mean + spread * x


@Exercise(
    my_boundary,
    cases=[(4.0, -2.0, 42.0, 5.0), (-1.5, 0.9, 200.0, 14.0), (0.4, 3.0, 17.0, 2.5)],
    returns="one number, the length in millimetres",
    hints=[
        "Look at the picture of the sigmoid. At what score is p a half?",
        "Solve m * x + b = 0 for x. That x is still standardised.",
        "Now solve x = (bill - mean) / spread for the bill.",
    ],
)
@advice(
    score_a_half="You found where the score is a half. At what score is the probability a half?",
    sign_flipped="Your boundary is on the wrong side of the mean. Solve m * x + b = 0 again.",
    upside_down="In effect, you divide m by b. Which of them multiplies x?",
    scaling_not_undone="That is the boundary for the standardised x. What is it in millimetres?",
    mean_not_undone="That is the boundary's distance from the mean, and not a length of bill.",
    spread_not_undone="In effect, you add a number of spreads to millimetres. "
    "How long is one spread?",
    divided_by_spread="In effect, you divide by the spread, as standardising did. "
    "What undoes a division?",
    mean_subtracted="In effect, you take the mean away, as standardising did. What undoes that?",
    scaled_again="You standardise x once more. It is standardised already: how is that undone?",
    wrong_order="In effect, you add the mean, and then multiply. "
    "Undo the last step of standardising first.",
)
def boundary(m: float, b: float, middle: float, spread: float) -> Any:
    rise = pick(0, score_a_half=0.5) - b
    x = pick(rise / m, upside_down=m / rise) * pick(1, sign_flipped=-1)
    again = (x - middle) / spread
    spread = pick(spread, spread_not_undone=1, divided_by_spread=1 / spread)
    middle = pick(middle, mean_not_undone=0, mean_subtracted=-middle, wrong_order=middle * spread)
    return pick(middle + spread * x, scaling_not_undone=x, scaled_again=again)
