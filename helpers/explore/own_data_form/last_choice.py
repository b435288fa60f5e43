"""Remember the file and the columns that were last chosen, so that a new kernel can carry on.

They are kept in a hidden file beside the notebook, under the arguments of the explorer's call.
So a call that has been edited starts afresh.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from helpers.files import write_whole

FILE = Path(".own_data.json")
VERSION = 1


class LastChoice(NamedTuple):
    path: str | None  # None for the penguins
    checksum: int  # of the file's content, to tell whether it has been edited since
    options: dict[str, Any]
    x: str | None
    y: str | None


def recall(call: str) -> LastChoice | None:
    with suppress(KeyError, TypeError):
        return LastChoice(**_stored()[call])
    return None


def remember(call: str, choice: LastChoice | None) -> None:
    """Raises OSError if the folder cannot be written to."""
    stored = _stored()
    choices = {key: value for key, value in stored.items() if key != call}
    choices |= {call: choice._asdict()} if choice else {}
    if choices != stored:
        write_whole(FILE, json.dumps({"version": VERSION, "choices": choices}, indent=1).encode())


def _stored() -> dict[str, Any]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return dict(json.loads(FILE.read_bytes())["choices"])
    return {}
