"""What a released question deals and how it judges, boiled down to a short hash.

Each hash was taken from the first release that had the question.
"""

import hashlib
import json

import numpy as np

IDS = [f"s{number:05}" for number in range(300)]
LETTERS = "ABCDEF"


def valley(problem):
    return [problem.limit, problem.goal, problem.costs(0.5 * problem.limit, 0.3)[::15]]


def cost_curves(problem):
    case = problem.case("C")
    return [problem.truth, case.costs[::20], case.costs_at_a_tenth[::20], case.lowest]


def lines_to_try(flats):
    m, b = np.polyfit(flats.x, flats.y, 1)
    right = {"m_z": m * flats.x.std(), "b_z": flats.y.mean(), "m": m, "b": b}
    near = [right | {name: right[name] * by} for name in right for by in (1.004, 1.006, 1.017)]
    return [right, *near, right | {"m": right["m_z"], "b": right["b_z"]}]


def letters_to_try(problem):
    return [problem.truth, dict.fromkeys(LETTERS, problem.truth["A"])]


# For each question: what a problem consists of, and answers on both sides of each verdict.
PROBES = {
    "rate": (valley, lambda p: [p.limit * s for s in (-1, 0.3, 0.8, 0.87, 0.927, 0.99, 1.1)]),
    "one_step": (
        lambda p: [p.rate, p.minimum, p.path],
        lambda p: [
            *(p.rate / (1 - p.factor) * by for by in (0.98, 0.991, 1.009, 1.02, 2)),
            (1 - p.factor) / p.rate,
            p.rate / (1 + p.factor),
        ],
    ),
    "curves": (cost_curves, letters_to_try),
    "arrived": (lambda p: [p.truth, p.run("B").x, p.run("B").y], letters_to_try),
    "line": (lambda p: [p.x, p.y], lines_to_try),
    "faults": (cost_curves, letters_to_try),
    "momentum": (
        valley,
        lambda p: [
            {"learning_rate": share * p.limit, "momentum": beta}
            for share in (0.9, 1.25, 1.79, 2)
            for beta in (0, 0.74, 0.8, 0.95)
        ],
    ),
    "deepest": (
        lambda p: [p.cost(np.arange(-9.0, 9, 3)), p.slope(1.0)],
        lambda p: [p.floor, *(p.lowest_at + by for by in (0.009, -0.011, 0.7, 6.28 / p.ripple))],
    ),
    "degree_and_penalty": (
        lambda p: [p.x, p.y, p.held_x, p.held_y],
        lambda p: [
            {"degree": degree, "penalty": penalty, "cost": cost}
            for (degree, penalty), cost in p.validation_costs.items()
        ],
    ),
    "leaks": (lambda p: [p.truth, p.experiment("D").story], letters_to_try),
    "two_costs": (lambda p: [p.truth, p.run("E").validation[::20]], letters_to_try),
    "backward_pass": (
        lambda p: [p.x, p.y, p.m, p.b, p.v],
        lambda p: [p.slopes(by * p.d_prediction, p.v[0] * p.bend) for by in (1.015, 1.025, -1)],
    ),
    "wrong_gradients": (lambda p: [p.x, p.y, list(p.faults.values())], letters_to_try),
}


def rounded(value):
    if isinstance(value, list | np.ndarray):
        return [rounded(part) for part in value]
    return f"{value:.5g}" if isinstance(value, float) else str(value)


def pin(name, deal, judge):
    """`deal` takes an ID, and `judge` takes a problem and an answer."""
    facts, answers = PROBES[name]
    problems = [deal(student_id) for student_id in IDS]
    dealt = [rounded(facts(problem)) for problem in problems]
    verdicts = [[judge(problem, answer) for answer in answers(problem)] for problem in problems]
    return " ".join(
        hashlib.sha256(json.dumps(part).encode()).hexdigest()[:10] for part in (dealt, verdicts)
    )
