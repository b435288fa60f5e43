"""What the lessons share, so that each notebook can stay on its subject.

Put a question mark after any name, as in ``helpers.descend?``, to read about it.
"""

from helpers import explore, own, plots
from helpers.classroom.homework.assignment import homework, project
from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.question_cells import write_homework
from helpers.classroom.homework.trial_deals import check_question
from helpers.classroom.progress import progress
from helpers.exercises.catalogue import check, define_exercise, hint, solution, yours_or_ours
from helpers.maths.cost import gradient, mse
from helpers.maths.descent import descend
from helpers.maths.exact import learning_rate_limit, least_squares
from helpers.maths.fitting import fit
from helpers.maths.gradient_check import check_gradient
from helpers.maths.logistic import cross_entropy, sigmoid
from helpers.maths.minimising import minimise
from helpers.maths.split_check import check_split
from helpers.optional_libraries import require_pytorch, require_tensorflow
from helpers.plots.output import show
from helpers.tables.bundled import load
from helpers.tables.reader import read_table

__all__ = [
    "check",
    "check_gradient",
    "check_question",
    "check_split",
    "cross_entropy",
    "define_exercise",
    "define_question",
    "descend",
    "explore",
    "fit",
    "gradient",
    "hint",
    "homework",
    "learning_rate_limit",
    "least_squares",
    "load",
    "minimise",
    "mse",
    "plots",
    "progress",
    "project",
    "read_table",
    "require_pytorch",
    "require_tensorflow",
    "show",
    "sigmoid",
    "solution",
    "write_homework",
    "yours_or_ours",
]

own.load()  # last, because an instructor's modules use the names above
