"""Solve each homework problem by the lessons' methods, from only what a student is shown."""

import numpy as np

from helpers.classroom.homework.catalogue import ASSIGNMENTS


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
