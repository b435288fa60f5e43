"""Binder's build step: replace the notebooks in its throwaway clone with students' copies."""

import sys
from pathlib import Path

from helpers.command.copying import as_bytes, student_copies
from helpers.files import write_whole

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name, notebook in student_copies(folder.glob("*.ipynb")).items():
        write_whole(folder / name, as_bytes(notebook))
