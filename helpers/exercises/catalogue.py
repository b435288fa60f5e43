"""Every exercise of the course, by name."""

import importlib
import pkgutil
from functools import cache

from helpers.exercises import lessons
from helpers.exercises.definitions import Exercise


@cache
def all_exercises() -> dict[str, Exercise]:
    modules = [
        importlib.import_module(f"{lessons.__name__}.{module.name}")
        for module in pkgutil.iter_modules(lessons.__path__)
    ]
    return {exercise.name: exercise for module in modules for exercise in module.EXERCISES}


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, in quotes, such as "mse".')
    if name not in all_exercises():
        choices = ", ".join(sorted(all_exercises()))
        raise ValueError(f"There is no exercise called {name!r}. The exercises are: {choices}.")
    return all_exercises()[name]
