"""Keep what a student's function prints, draws or asks off the page."""

import builtins
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import NoReturn
from unittest.mock import patch

import matplotlib.pyplot as plt
from IPython import get_ipython
from IPython.utils.capture import capture_output


@dataclass
class Noise:
    """What `silenced` kept off the page."""

    drew: bool = False


@contextmanager
def silenced() -> Iterator[Noise]:
    """Keep prints, warnings and figures off the page. For a cell, never for a callback."""
    noise, sink = Noise(), _Sink()
    with (
        redirect_stdout(sink),
        redirect_stderr(sink),
        capture_output(stdout=False, stderr=False),
        warnings.catch_warnings(action="ignore"),
        _figures_discarded(noise),
        patch.object(builtins, "input", _refuse_input),
        # In a notebook, exit() would shut the kernel down.
        patch.object(get_ipython() or sink, "ask_exit", sys.exit, create=True),
    ):
        yield noise


@contextmanager
def _figures_discarded(noise: Noise) -> Iterator[None]:
    earlier = set(plt.get_fignums())
    current = plt.gcf() if earlier else None
    # Without a spare figure, plt.plot would draw on one that the notebook has open.
    spare = plt.figure() if earlier else None
    try:
        # Rendering figures that nobody will see would make a check slow.
        with patch.object(plt, "show", lambda *arguments, **options: None):
            yield
    finally:
        if spare is not None and not spare.axes:
            plt.close(spare)
        for number in set(plt.get_fignums()) - earlier:
            noise.drew = True
            plt.close(number)
        if current is not None and plt.fignum_exists(current.number):
            plt.figure(current)


def _refuse_input(prompt: str = "") -> NoReturn:
    raise EOFError("input() gets no answer during a check. Use the function's own arguments.")


class _Sink(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)
