"""Untidy code neither crashes the checker, floods the page, nor spoils a later check."""

import builtins
import signal
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from textwrap import indent

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers.checker.run.calling import Stopped, attempt
from helpers.checker.run.silencing import silenced
from helpers.checker.verdict import judge
from helpers.exercises.catalogue import find
from tests.exercises.student import checked, lines, written

pytestmark = pytest.mark.usefixtures("no_search")
RIGHT = "return np.mean((y - m * x - b) ** 2)"
SWALLOWING_LOOP = "while True:\n  try:\n    r = y - m\n    m += r.mean()\n  except:\n    pass"
CASE = ([1, 2, 4], [3, 4, 8], 1.0, 0.5)


def surroundings():
    return (
        (sys.stdout, sys.stderr, sys.gettrace(), builtins.input),
        (np.geterr(), list(warnings.filters), plt.get_fignums()),
    )


@pytest.mark.parametrize(
    "untidiness",
    [
        "for i in range(5000): print(i, m, b)",
        "import sys; print(x, file=sys.stderr, flush=True)",
        "import sys, io; sys.stdout = io.StringIO()",
        "import warnings; warnings.warn('careful'); warnings.simplefilter('ignore', UserWarning)",
        "from IPython.display import display; display(pd.Series(x))",
        "plt.plot(x, y); plt.show(); plt.figure()",
        "np.exp(1000 * y); x / 0",
        "np.seterr(all='raise')",
    ],
)
def test_a_right_but_noisy_function_passes_and_leaves_no_trace(untidiness, capsys):
    before = surroundings()
    assert checked("mse", lines(untidiness, RIGHT), plt=plt).passed
    assert capsys.readouterr() == ("", "")
    assert surroundings() == before


@pytest.mark.parametrize(
    "body",
    [
        "return 'cost: 5.58'",
        "return str(np.mean((y - m * x - b) ** 2))",
        "return 'a' * 10**6",
        "return list(range(10**4))",
        "return np.ones((300, 300)) * x[0]",
        "return [['a' * 99] * 99] * 99",
        "return []",
        "return 10**5000",
        "return x[0] * 1j",
        "return np.exp(1000 * y).sum()",
        "return pd.DataFrame({'x': x, 'name': 'a'})",
        "return plt.plot(x, y)",
        "return np.mean",
        "yield 1",
        "raise ValueError('long ' * 10**5)",
        "raise SystemExit(1)",
        "return input()",
        "x[:] = 0; y[:] = np.nan; return 0",
        "x.shape = (-1, 1); return 0",
    ],
)
def test_a_strange_function_gets_a_short_answer_and_spoils_nothing(body, capsys, no_sets_of_slips):
    before = surroundings()
    feedback = checked("mse", body, plt=plt)
    assert not feedback.passed
    assert len(feedback.message) < 800
    assert capsys.readouterr() == ("", "")
    assert surroundings() == before
    assert "x = [1, 2, 4], y = [3, 4, 8]" in checked("mse", "return 0").evidence


def test_a_right_answer_that_changes_its_input_is_shown_what_it_did():
    feedback = checked("standardise", "x -= x.mean(); x /= x.std(); return x")
    assert feedback.mistake == "changes_input"
    assert "given:    x = [1, 2, 4]\nleft as:  x = [-1.069" in feedback.evidence


def test_a_figure_that_the_notebook_has_open_is_left_alone():
    figure, axes = plt.subplots()
    try:
        checked("mse", lines("plt.plot(x, y)", RIGHT), plt=plt)
        assert list(axes.lines) == []
        assert plt.gcf() is figure
        with silenced() as noise:
            pass
        assert not noise.drew
    finally:
        plt.close(figure)


@pytest.mark.parametrize(
    ("line", "drew"), [("pass", False), ("print(x)", False), ("plt.plot(x)", True)]
)
def test_silenced_reports_a_figure_that_it_kept_off_the_page(line, drew):
    with silenced() as noise:
        attempt(written("mse", line, plt=plt), CASE)
    assert noise.drew == drew


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while m > -100: cost = helpers.mse(x, y, m, b)",
        "while True:\n    try: m += 1\n    except Exception: pass",
        SWALLOWING_LOOP,
        "while True:\n    try: m += 1\n    except: continue",
        f"while True:\n try:\n{indent(SWALLOWING_LOOP, '  ')}\n except BaseException as e: b = e",
        "while True:\n    try:\n        m += 1\n    finally:\n        continue",
        "from contextlib import suppress\nwhile True:\n with suppress(BaseException):\n  m += 1",
        f"def f(m):\n{indent(SWALLOWING_LOOP, ' ')}\nwhile True:\n try: f(m)\n except: pass",
    ],
)
def test_an_endless_loop_is_stopped(body):
    feedback = judge(find("mse"), written("mse", body), most_lines=5000)
    assert (feedback.passed, feedback.mistake) == (False, None)
    assert "a loop that never ends" in feedback.advice
    assert checked("mse", RIGHT).passed


def test_endless_recursion_is_stopped_inside_a_bare_except():
    body = "while True:\n    try:\n        my_mse(x, y, m, b)\n    except:\n        pass"
    assert "calls itself" in checked("mse", body).advice


@pytest.mark.parametrize("most_lines", range(20, 26))
def test_a_with_block_is_closed_wherever_its_loop_is_stopped(most_lines):
    lock = threading.Lock()
    function = written("mse", "while True:\n    with lock:\n        m += 1\n    b += 1", lock=lock)
    assert isinstance(attempt(function, CASE, most_lines).error, Stopped)
    assert not lock.locked()


@pytest.mark.parametrize("delay", [0.01, 0.02, 0.03, 0.04])
def test_an_interrupt_stops_a_loop_that_swallows_it(delay):
    timer = threading.Timer(delay, signal.raise_signal, [signal.SIGINT])
    function = written("mse", lines("timer.start()", SWALLOWING_LOOP), timer=timer)
    handler, began = signal.signal(signal.SIGINT, signal.default_int_handler), time.monotonic()
    try:
        with pytest.raises(KeyboardInterrupt):
            attempt(function, CASE, most_lines=10**9, seconds=60)
        assert time.monotonic() - began < 60
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, handler)


def test_an_interrupt_gets_out_and_everything_is_put_back():
    before, show = surroundings(), plt.show
    with pytest.raises(KeyboardInterrupt):
        checked("mse", "plt.figure(); raise KeyboardInterrupt", plt=plt)
    assert surroundings() == before
    assert plt.show is show


def test_attempt_works_on_another_thread_and_leaves_printing_alone(capsys):
    with ThreadPoolExecutor(1) as pool:
        right = pool.submit(attempt, written("mse", lines("print('hi')", RIGHT)), CASE)
        endless = pool.submit(attempt, written("mse", "while True: pass"), CASE, 5000)
    assert right.result().value == pytest.approx(5.58333, abs=1e-5)
    assert isinstance(endless.result().error, Stopped)
    assert capsys.readouterr().out == "hi\n"


def test_an_import_is_not_left_half_done(tmp_path, monkeypatch):
    code = "exec('def work():\\n    for _ in range(500): pass')\nwork()\nfinished = True"
    (tmp_path / "runs_generated_code.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    attempt(written("mse", "import runs_generated_code"), CASE, most_lines=50)
    assert sys.modules["runs_generated_code"].finished
