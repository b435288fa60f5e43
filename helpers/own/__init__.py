"""An instructor's own exercises and homework questions. The course itself puts nothing here.

Every .py file in this folder is run at the end of ``import helpers``, in the order of their names.
See docs/exercises.md and docs/questions.md.
"""

import importlib
import pkgutil


def load() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
