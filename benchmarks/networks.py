"""Lessons 15 to 19: their training beside scikit-learn's, their Run All, and their sliders."""

import contextlib
import importlib.util
import io
import statistics
import sys
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
import nbformat
import numpy as np
from playwright.sync_api import Locator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

from benchmarks.lessons import PEAK_MEGABYTES, run
from benchmarks.results import Result, as_long, medians
from benchmarks.sliders import ONE_MOVE
from helpers.locations import NOTEBOOKS
from tools.lab import bring_into_view, find_browser, run_all, running_lab

PASSES, BATCH = 12, 128  # through the names: about the lesson's 3,000 steps
ROUNDS, MOVES = 4, 10
# For each lesson, an explorer at its heaviest, and its sliders from the top down.
EXPLORERS = {
    "15": ("helpers.explore.backpropagation()", {"move": 10}, ["m", "b", "move"]),
    "16": (
        "helpers.explore.network(train_from_seed, x, y, held_x, held_y)",
        {"units": 16},
        ["iterations"],
    ),
    "17": (
        "helpers.explore.language(path3, next_letter, invent, training_names)",
        {"steps": 1},  # an untrained model writes the longest names
        ["training steps", "temperature"],
    ),
    "18": ("helpers.explore.layers()", {"move": 10}, ["move", "entry"]),
}


def measure() -> Iterator[Result]:
    yield from training()
    yield from whole_lessons()
    yield from sliders()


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
    rivals = {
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
    numbers = list(EXPLORERS)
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


def sliders() -> Iterator[Result]:
    """Each explorer runs on its own lesson's functions, in turn with one that draws a label."""
    if find_browser() is None:
        print("No Chromium or Chrome was found, so the sliders were not measured.")
        return
    rivals = Path(__file__).with_name("rivals.py").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for number, (code, settings, names) in EXPLORERS.items():
            setup = "\n".join(["%%capture", rivals, *code_of(number), "None"])
            heaviest = f"explorer = {code}\nexplorer.set(**{settings})\nexplorer"
            notebook = lab.write(f"{number}.ipynb", setup, "label_only()", heaviest)
            page = lab.open(lab.new_page(), notebook)
            run_all(page)
            label, explorer = (page.locator(".jp-Cell").nth(index) for index in (1, 2))
            floor: list[float] = []
            seconds: dict[str, list[float]] = {name: [] for name in names}
            for _ in range(ROUNDS):
                floor += moves(label, ".benchmark-label", 0)
                for handle, name in enumerate(names):
                    seconds[name] += moves(explorer, ".explorer-words", handle)
            lab.close(page)
            for name, times in seconds.items():
                ours, theirs = statistics.median(times), statistics.median(floor)
                yield as_long(f"lesson {number}, {name} / a label alone", ours, theirs, 1.5)


def moves(cell: Locator, changing: str, handle: int) -> list[float]:
    bring_into_view(cell)
    cell.page.wait_for_timeout(500)
    keys = ["ArrowLeft", "ArrowRight"] * (MOVES // 2)
    return [cell.evaluate(ONE_MOVE, [changing, key, handle]) for key in keys]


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
