"""Run the notebooks as a student gets them, and fail on any error or warning.

.ci/run gives this the newest Python and the newest packages, where deprecations show first.
"""

import importlib.util
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from helpers.locations import NOTEBOOKS

OPTIONAL_PACKAGES = {"helpers.require_tensorflow": "tensorflow", "helpers.require_pytorch": "torch"}
SHOW_EVERY_WARNING = 'import warnings; warnings.simplefilter("always")'


def missing_package(path: Path) -> str | None:
    text = path.read_text(encoding="utf-8")
    needed = [package for call, package in OPTIONAL_PACKAGES.items() if call in text]
    return next((package for package in needed if not importlib.util.find_spec(package)), None)


def complaints(path: Path) -> str:
    """Whatever the notebook's cells raise, or write to stderr."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(SHOW_EVERY_WARNING))
    with tempfile.TemporaryDirectory() as folder:
        try:
            NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        except CellExecutionError as error:
            return str(error)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "".join(output.text for output in outputs if output.get("name") == "stderr")


def main(paths: list[Path]) -> int:
    runnable = []
    for path in paths:
        if package := missing_package(path):
            print(f"{path.name}: not run, because {package} is not installed")
        else:
            runnable.append(path)
    with ProcessPoolExecutor(max_workers=2) as pool:
        results = list(pool.map(complaints, runnable))
    for path, result in zip(runnable, results, strict=True):
        print(f"{path.name}: {result or 'no warnings'}")
    return int(any(results))


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb"))))
