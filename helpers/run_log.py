"""What this kernel has run since a homework began, for the summary at the homework's end."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# Run All starts each cell as the one before it ends. A person who edits something takes longer.
LONGEST_PAUSE_IN_RUN_ALL = 1.0  # seconds


@dataclass
class Run:
    """One run of one cell."""

    code: str = ""
    cell_id: str | None = None  # not every front end sends it
    records: list[str] = field(default_factory=list)  # as HTML
    has_failed: bool = False
    follows_a_pause: bool = False
    ended: float | None = None


@dataclass
class RunLog:
    runs: list[Run] = field(default_factory=list)
    folder: Path | None = None  # the notebook's, once we are listening to a kernel
    shell: Any = None

    def add_record(self, record: str, is_start: bool, shell: Any, code: str) -> None:
        if not hasattr(shell, "events"):  # a plain program, in which there are no cells to follow
            self.shell = self.folder = None
            self.runs = [*([] if is_start else self.runs), Run(code, None, [record], ended=0)]
            return
        if shell is not self.shell:
            self.shell, self.folder, self.runs = shell, Path.cwd(), [Run(code)]
            shell.events.register("pre_run_cell", self._before_cell)
            shell.events.register("post_run_cell", self._after_cell)
        self.runs[-1].records.append(record)

    def _before_cell(self, info: Any) -> None:
        pause = time.time() - (self.runs[-1].ended or time.time())
        run = Run(info.raw_cell, getattr(info, "cell_id", None))
        run.follows_a_pause = pause > LONGEST_PAUSE_IN_RUN_ALL
        self.runs.append(run)
        # With each cell that it runs, JupyterLab names those deleted since the last one.
        request = self.shell.get_parent() if hasattr(self.shell, "get_parent") else {}
        deleted = request.get("metadata", {}).get("deletedCells", [])
        self.runs[-1:-1] = [Run("", cell_id, ended=time.time()) for cell_id in deleted]

    def _after_cell(self, result: Any) -> None:
        if result is not None:  # it is None when the cell was interrupted
            self.runs[-1].cell_id = getattr(result.info, "cell_id", None)
            self.runs[-1].has_failed = not result.success
        self.runs[-1].ended = time.time()


RUN_LOG = RunLog()
