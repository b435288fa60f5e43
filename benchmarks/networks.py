"""Lessons 15 to 19: their training beside scikit-learn's, and their Run All."""

import contextlib
import importlib.util
import io
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import matplotlib
import nbformat
import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

from benchmarks.lessons import PEAK_MEGABYTES, run
from benchmarks.results import Result, as_long, medians
from helpers.locations import NOTEBOOKS

PASSES, BATCH = 12, 128  # through the names: about the lesson's 3,000 steps


def measure() -> Iterator[Result]:
    yield from training()
    yield from whole_lessons()


def training() -> Iterator[Result]:
    """The same data, units, method, batches and steps. scikit-learn adds intercepts to a layer."""
    same = {"activation": "tanh", "alpha": 0, "n_iter_no_change": 10**9, "random_state": 0}
    plain = {"solver": "sgd", "momentum": 0, **same}
    in_batches = {"batch_size": BATCH, "max_iter": PASSES}
    wave, table, layers = map(variables_of, ["16", "17", "18"])
    x, y, X, Y = wave["x"], wave["y"], layers["X"], layers["Y"]
    answers, steps = Y.argmax(axis=1), PASSES * len(range(0, len(X), BATCH))

    def train_table() -> None:
        batches = np.random.RandomState(0).randint(len(X), size=(steps, BATCH))
        table["batch_training"](table["gradient"], np.zeros((81, 27)), X, Y, batches, 3)

    curve = MLPRegressor(
        hidden_layer_sizes=[8], learning_rate_init=0.1, max_iter=3000, shuffle=False, **plain
    )
    no_layer = MLPClassifier(hidden_layer_sizes=[], learning_rate_init=3, **in_batches, **plain)
    one_layer = MLPClassifier(
        hidden_layer_sizes=[64], solver="adam", learning_rate_init=0.02, **in_batches, **same
    )
    rivals: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "16": (
            partial(wave["train_from_seed"], x, y, 8, 0.1, 0),
            partial(curve.fit, x[:, None], y),
        ),
        "17": (train_table, partial(no_layer.fit, X, answers)),
        "18": (
            partial(layers["train"], layers["start"], steps),
            partial(one_layer.fit, X, answers),
        ),
    }
    for number, pair in rivals.items():
        with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
            warnings.simplefilter("ignore", ConvergenceWarning)
            ours, theirs = medians(*pair, rounds=3)
        yield as_long(f"training, lesson {number} / scikit-learn's MLP", ours, theirs, 0.5)


def whole_lessons() -> Iterator[Result]:
    """Each in a new kernel. The memory is held against Binder's 2 GB."""
    numbers = ["15", "16", "17", "18"]
    if importlib.util.find_spec("torch"):
        numbers.append("19")
    else:
        print("PyTorch is not installed, so lesson 19 was not measured.")
    runs = [partial(run, code_of(number)) for number in ["03", *numbers]]
    third, *times = medians(*runs, rounds=3)
    for number, seconds in zip(numbers, times, strict=True):
        yield as_long(f"Run All, lesson {number} / lesson 03", seconds, third, 3)
        if sys.platform == "linux":
            printed = run([*code_of(number), PEAK_MEGABYTES]).cells[-1].outputs[0].text
            yield Result("    its kernel's peak memory", float(printed), "MB", 2000, "")


def code_of(number: str) -> list[str]:
    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def variables_of(number: str) -> dict[str, Any]:
    """Run a lesson here, so that what is timed is the code that the student runs."""
    variables: dict[str, Any] = {}
    matplotlib.use("agg")
    with contextlib.redirect_stdout(io.StringIO()):
        exec("\n".join(code_of(number)), variables)
    return variables
