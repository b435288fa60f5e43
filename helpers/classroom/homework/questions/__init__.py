"""The course's own questions, each in a file of its own, and each made by `define_question`.

Marking deals a problem again, perhaps in a later release. So a question's draws must never
change: a different problem needs a new name.
"""

import importlib

# Importing a file defines its questions, so this is the order in which they are set.
FILES = (
    *("rate", "one_step", "curves", "arrived", "written_1"),
    *("line", "faults", "momentum", "deepest", "written_2"),
    *("degree_and_penalty", "leaks", "two_costs", "backward_pass", "wrong_gradients", "written_3"),
    "project",
)
for file in FILES:
    importlib.import_module(f"{__name__}.{file}")
