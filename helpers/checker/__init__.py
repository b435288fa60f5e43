"""Check a student's function against an exercise. No particular exercise is known here.

`verdict` decides whether a function is right. Each folder imports only from those above it:

- `run` calls a function safely, and compares its results;
- `search` finds the faulty line, by trying small edits on a copy;
- `explain` chooses what can truly be said, and shows it.
"""

from helpers.checker.run.calling import Function
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.slips import Either, advice, pick, slipped, style

__all__ = ["Either", "Exercise", "Function", "advice", "pick", "slipped", "style"]
