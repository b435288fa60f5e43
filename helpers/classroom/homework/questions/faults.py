"""Homework 2: homework 1's cost curves again, with two more faults to choose from."""

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions import curves
from helpers.classroom.homework.questions.six_cases import LETTERS, truth_of

ALL_FAULTS = (*curves.EARLY_FAULTS, "unscaled data", "batch noise")

define_question(
    2,
    "faults",
    title="Name the fault",
    deal=lambda random: curves.FaultyRuns(random, ALL_FAULTS),
    tools={"show_curves": curves.show_curves},
    parts=LETTERS,
    choices=ALL_FAULTS,
    solve=truth_of,
    method=curves.method,
    taught_in="09 · Local minima: What went wrong?",
)
