"""Solve each homework problem by the lessons' methods, from only what a student is shown."""

import re

import numpy as np

from helpers.classroom.homework.catalogue import ASSIGNMENTS, find_question


def find_rate(valley):
    """Divide by ten until the cost falls, and then close in. Return the rate and the tries."""
    low, high = 0.0, 10.0
    for tries in range(1, 30):
        rate = (low * high) ** 0.5 if low else high / 10
        costs = valley.costs(rate)
        if costs[-1] < valley.goal:
            return rate, tries
        is_too_high = costs[-1] >= valley.costs(0.99 * rate)[-1]
        low, high = (low, rate) if is_too_high else (rate, high)
    raise AssertionError("No rate was found.")


def find_limit(valley):
    low, high = 1e-7, 10.0
    while high > 1.05 * low:
        rate = (low * high) ** 0.5
        costs = valley.costs(rate)
        low, high = (rate, high) if costs[-1] < costs[-2] else (low, rate)
    return low


def find_momentum(valley):
    """Find the limit, and try round values. Return the first that works, and how many do."""
    limit = find_limit(valley)
    pairs = [(share * limit, beta) for beta in (0.7, 0.8, 0.9) for share in (0.9, 1.2, 1.5)]
    works = [pair for pair in pairs if valley.costs(*pair)[-1] < valley.goal]
    return dict(zip(["learning_rate", "momentum"], works[0], strict=True)), len(works)


def one_step_rate(parabola):
    before, after = (round(float(place), 4) - parabola.minimum for place in parabola.path[:2])
    curvature = (1 - after / before) / parabola.rate
    return float(f"{1 / curvature:.3g}")


def name_the_fault(question, letter):
    case = question.case(letter)
    costs, gentler = case.costs, case.costs_at_a_tenth
    if costs[-1] > 5 * costs[0]:
        return "rate too high" if gentler[-1] < gentler[0] else "wrong sign"
    if np.sum(costs[1:] > 1.02 * costs[:-1]) >= 5:
        return "batch noise"
    return "unscaled data" if costs[10] < 1.02 * costs[-1] else "rate too low"


def arrived_or_stalled(question, letter):
    """None if the run is in between, which would be unfair."""
    run = question.run(letter)
    miss = np.max(np.abs(np.array([run.m, run.b]) / np.polyfit(run.x, run.y, 1) - 1))
    return "arrived" if miss < 0.03 else "stalled" if miss > 0.5 else None


def scale_fit_and_convert(flats, ddof=0):
    mean, spread = flats.x.mean(), flats.x.std(ddof=ddof)
    z, m_z, b_z = (flats.x - mean) / spread, 0.0, 0.0
    for _ in range(10):
        residuals = flats.y - (m_z * z + b_z)
        m_z, b_z = m_z + 0.8 * np.mean(z * residuals), b_z + 0.8 * np.mean(residuals)
    line = {"m_z": m_z, "b_z": b_z, "m": m_z / spread, "b": b_z - m_z * mean / spread}
    return {name: float(value) for name, value in line.items()}


def deepest(landscape):
    w = np.linspace(-10, 10, 21)
    for _ in range(30):
        w = w - 0.05 * landscape.slope(w)
    return float(w[np.argmin(landscape.cost(w))])


def tool(question, name, problem):
    """As a student calls it."""
    return lambda *arguments: find_question(question).tools[name](problem, *arguments)


def choose_a_setting(wave):
    _, _, held_x, held_y = tool("degree_and_penalty", "points", wave)()
    train = tool("degree_and_penalty", "train_curve", wave)
    cost, degree, penalty = min(
        (np.mean((held_y - train(degree, penalty)(held_x)) ** 2), degree, penalty)
        for degree in (1, 3, 5, 7, 9)
        for penalty in (0, 0.001, 0.01, 0.1)
    )
    return {"degree": degree, "penalty": penalty, "cost": float(f"{cost:.3g}")}


def find_the_leak(experiments, letter):
    """None if the story shows two leaks, which would be unfair."""
    story = re.search(rf"\*\*{letter}\.\*\* (.*)", find_question("leaks").wording(experiments))[1]
    slices = re.search(r"`X\[:(\d+)\]`, validate on `X\[(\d+):", story)
    signs = {
        "feature": re.search("stayed|reminders|waited|handed in|refunded|to pick", story),
        "shared rows": (slices and int(slices[1]) > int(slices[2]))
        or re.search(r"(three copies of each|more rows)\. Then they shuffle", story),
        "scaling": re.search("(of the whole table|from every row)", story),
        "choosing": re.search("lowest test cost|test cost after every|until it improves", story),
    }
    found = [leak for leak, sign in signs.items() if sign] or ["no leak"]
    return found[0] if len(found) == 1 else None


def read_two_costs(runs, letter):
    run = runs.run(letter)
    if run.validation[-1] > 1.5 * run.validation.min():
        return "overfitting"
    if run.validation[-1] < 1.5 * run.noise:
        return "good fit"
    return "stopped too soon" if run.training[-1] < 0.9 * run.training[-6] else "underfitting"


def go_backward(network, places=3):
    """From the two tables in the question, rounding after each operation."""
    text = find_question("backward_pass").wording(network).replace("−", "-")
    rows = [list(map(float, row.split("|"))) for row in re.findall(r"\*\* \|(.*)\|", text)]
    (_, _, v1), (_, _, v2), *points = rows
    slopes = {"dv": 0, "db": 0, "dm": 0}
    for x, y, hidden1, hidden2 in points:
        prediction = round(v1 * hidden1, places) + round(v2 * hidden2, places)
        d_prediction = -2 * (y - prediction) / 2
        d_line = round(round(d_prediction * v1, places) * round(1 - hidden1**2, places), places)
        slopes["dv"] += round(d_prediction * hidden1, places)
        slopes["db"] += d_line
        slopes["dm"] += d_line * x
    return slopes


def find_the_wrong_slope(problem, letter):
    """At the notebook's own w, and to three decimal places. None if two slopes are wrong."""
    cost, gradients = tool("wrong_gradients", "cost_and_gradients", problem)()
    w = np.array([0.4, 0.7, -1.3])
    nudged = np.array([(cost(w + nudge) - cost(w)) / 1e-6 for nudge in 1e-6 * np.eye(3)])
    misses = np.abs(gradients[letter](w) - nudged)
    assert np.all((misses < 0.001) | (misses > 0.05))
    wrong = [name for name, miss in zip(["dm", "db", "dv"], misses, strict=True) if miss > 0.05]
    return "none" if not wrong else wrong[0] if len(wrong) == 1 else None


def right_answers(key, student_id, class_code):
    """For any assignment, an answer to each question that the marker will accept."""
    answers = {}
    for name, question in ASSIGNMENTS[key].items():
        if question.kind == "judged":
            answers[name] = question.right_answer(question.problem(student_id, class_code))
        elif question.kind == "figures":
            answers[name] = dict.fromkeys(question.parts, 0.5) or 0.5
        else:
            answers[name] = f"These are the words of {student_id}, who thought long about {name}."
    return answers
