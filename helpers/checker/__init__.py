"""Run a function, compare its results, diagnose it and say so. No exercise is known here."""

from helpers.checker.run.calling import Function
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.slips import Either, advice, pick, slipped, style

__all__ = ["Either", "Exercise", "Function", "advice", "pick", "slipped", "style"]
