"""`read_table` on large files of plain numbers, against `pandas.read_csv`: time, and memory."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.lessons import PEAK_MEGABYTES
from benchmarks.results import Result, as_long, medians
from helpers import read_table

MEGABYTES = (5, 49)
WIDTHS = {"narrow": 2, "wide": 500}


def write(path: Path, megabytes: int, width: int) -> None:
    """Measurements with three decimals, which could also be thousands, so each must be checked."""
    random = np.random.RandomState(0)
    with path.open("w", newline="") as file:
        file.write(",".join(f"x{number}" for number in range(width)) + "\n")
        while file.tell() < megabytes * 1e6:
            numbers = random.normal(100, 15, 10_000).tolist()
            file.write((",".join(["%.3f"] * width) + "\n") * (10_000 // width) % tuple(numbers))


def peak_megabytes(reader: str, path: Path) -> float:
    """The most that a new Python holds, from its start until it has read the file."""
    code = f"import sys, helpers, pandas\ntable = {reader}(sys.argv[1])\n{PEAK_MEGABYTES}"
    said = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    return float(said.splitlines()[-1])


def quietly(path: Path) -> pd.DataFrame:
    with redirect_stdout(None):  # on a busy machine, it would show its progress
        return read_table(path)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "numbers.csv")
        for megabytes in MEGABYTES:
            for shape, width in WIDTHS.items():
                write(path, megabytes, width)
                pd.testing.assert_frame_equal(quietly(path), pd.read_csv(path))
                times = medians(partial(quietly, path), partial(pd.read_csv, path), rounds=5)
                yield as_long(f"reading {megabytes} MB, {shape} / pandas", times[0], times[1], 3)
                if sys.platform == "linux":
                    ours = peak_megabytes("helpers.read_table", path)
                    theirs = peak_megabytes("pandas.read_csv", path)
                    detail = f"{ours:.0f} MB against {theirs:.0f} MB"
                    yield Result("    its peak memory / pandas'", ours / theirs, "×", 2, detail)
