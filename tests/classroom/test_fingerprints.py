"""A fingerprint changes with what a cell does, and with nothing else."""

import json
import shutil
import subprocess
import sys

import pytest

from helpers.fingerprints import fingerprint
from helpers.locations import NOTEBOOKS

ALIKE = [
    ("x = {'A': 1E5, 'B': .5}", 'x = {\n    "A": 1e5,  # big\n    "B": 0.5,\n}\n'),
    ("if a: b = 1; c = u'x'", 'if a:\n    b = 1\n    c = "x"'),
    ("x = a + \\\n b", "x = (a + b)"),
    ("x = 'a{' f'{y!r:>{w}}' 'b'", 'x = f"a{{{ y!r:>{w}}b"'),
    ("x = f\"{d['k']+1:.2f}\"", 'x = f"{d["k"] + 1:.2f}"'),  # the second needs Python 3.12
    ("def f(x):\n  '''a\n  b '''\n  return(x)", 'def f(x):\n    """a\n    b"""\n    return x'),
    ("best = 2", "import math\nbest = 2\nprint(f'{best}')\nbest"),
    ("%matplotlib inline\nx = 'a'", '%matplotlib inline\n\nx = "a"'),
    ("x = (a\n% b)", "x = a % b"),
    ("t = r'''\nIt's so.  \n'''", 't = r"""\r\nIt\'s so.\r\n"""'),
]
DIFFERENT = [
    ("x = (a + b) * c", "x = a + b * c"),
    ("x = 1", "x = 1.0"),
    ("x = 0", "x = False"),
    ("x = (a,)", "x = (a)"),
    ("x = 'a # b'", "x = 'a # c'"),
    ("x = f'{a}'", "x = f'{b}'"),
    ("x = f'{a}'", "x = '{a}'"),
    ("x = a[1:]", "x = a[:1]"),
    ("x = {**a, b: c}", "x = {b: a, **c}"),
    ("for i in r:\n    a = 1\nb = 2", "for i in r:\n    a = 1\n    b = 2"),
    ("print(homework.answer('q', 1))", "print(homework.answer('q', 2))"),
    ("def f(x):\n    return x", "def f(x):\n    print(x)"),
    ("x = (1", "x = (2"),
]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_layout_and_prints_change_nothing(one, other):
    assert fingerprint(one) == fingerprint(other)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_a_change_of_meaning_is_seen(one, other):
    assert fingerprint(one) != fingerprint(other)


def test_stored_records_keep_their_fingerprints():
    """Python 3.11 to 3.15 all gave this. If it changes, saved homework loses its marks."""
    cells = [cell for pair in ALIKE + DIFFERENT for cell in pair]
    assert fingerprint(repr(list(map(fingerprint, cells))) + ".sort()") == "9592190e10ef"


def test_formatting_the_whole_course_changes_no_fingerprint(tmp_path):
    def cells(folder):
        notebooks = [json.loads(path.read_bytes()) for path in sorted(folder.glob("*.ipynb"))]
        found = [cell for notebook in notebooks for cell in notebook["cells"]]
        return ["".join(cell["source"]) for cell in found if cell["cell_type"] == "code"]

    copy = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    style = ["--line-length=30", "--config=format.quote-style='single'", "--target-version=py313"]
    subprocess.run(
        [sys.executable, "-m", "ruff", "format", "--isolated", "-qn", *style, copy], check=True
    )
    before, after = cells(NOTEBOOKS), cells(copy)
    assert sum(one != other for one, other in zip(before, after, strict=True)) > len(before) / 2
    assert list(map(fingerprint, after)) == list(map(fingerprint, before))


@pytest.mark.parametrize("code", ["(" * 5000, "f'{" * 5000, "x = " + "-" * 50_000 + "1", "\0", "'"])
def test_code_that_cannot_be_parsed_still_has_one(code):
    assert fingerprint(code) != fingerprint(f"y = 1\n{code}")
