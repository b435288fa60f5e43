"""Where the course's own files are, whatever the working folder."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel keeps notebooks/ and data/ inside the package. A checkout keeps them beside it.
COURSE = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
NOTEBOOKS = COURSE / "notebooks"
DATA = COURSE / "data"
