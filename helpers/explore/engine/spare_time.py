"""Work that the kernel does only while it has nothing else to do, with no thread of its own.

The work is cut into slices of a few milliseconds, which take turns with the kernel's messages
on its event loop. So neither a slider's move nor a cell waits for more than one slice.
"""

import asyncio
import time
import weakref
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

SLICE, REST = 0.004, 0.001  # seconds of work, and then of leaving the kernel free
STANDING_ASIDE = 0.025  # seconds, in which a move can be drawn and its picture can leave
BETWEEN_DELIVERIES = 0.05  # seconds
# Work is given up once its items average more processor time than this, after an allowance
# for a slow beginning. A slice cannot be shorter than one item.
SLOWEST_ITEM, ALLOWANCE = 0.03, 0.2


class _Kernel:
    """What the kernel is doing."""

    def __init__(self) -> None:
        self.is_running_a_cell = False
        self.resume_at = 0.0
        self.work: asyncio.Task[None] | None = None
        self.listeners: list[weakref.WeakMethod] = []
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._on_cell_start)
            shell.events.register("post_run_cell", self._on_cell_end)

    def _on_cell_start(self, info: Any) -> None:
        self.is_running_a_cell = True

    def _on_cell_end(self, result: Any) -> None:
        self.is_running_a_cell = False
        self.listeners = [listener for listener in self.listeners if listener()]
        for listener in self.listeners:
            if method := listener():
                method()


_kernel = cache(_Kernel)


def after_each_cell(method: Callable[[], None]) -> None:
    """Call `method` whenever a cell has run, for as long as its object lives."""
    _kernel().listeners.append(weakref.WeakMethod(method))


def stand_aside() -> None:
    """Pause for a moment. The threads that carry a message need Python's attention too."""
    _kernel().resume_at = time.monotonic() + STANDING_ASIDE


def work_through(items: Iterator[Any], deliver: Callable[[list[Any]], None]) -> None:
    """Take `items` in spare time, and deliver them in lists. A cell or newer work ends this."""
    kernel = _kernel()
    kernel.work = asyncio.get_running_loop().create_task(_work(kernel, items, deliver))


async def _work(kernel: _Kernel, items: Iterator[Any], deliver: Callable[[list], None]) -> None:
    ready: list[Any] = []
    allowance, delivery_due, rest_due = ALLOWANCE, 0.0, time.monotonic() + SLICE
    while allowance > 0 and kernel.work is asyncio.current_task() and not kernel.is_running_a_cell:
        if (pause := kernel.resume_at - time.monotonic()) > 0:
            await asyncio.sleep(pause)
            continue
        began = time.thread_time()
        if (item := next(items, None)) is None:
            break
        ready.append(item)
        allowance += SLOWEST_ITEM - (time.thread_time() - began)
        if time.monotonic() >= rest_due:
            if time.monotonic() >= delivery_due:
                deliver(ready)
                ready, delivery_due = [], time.monotonic() + BETWEEN_DELIVERIES
            await asyncio.sleep(REST)
            rest_due = time.monotonic() + SLICE
    if ready:
        deliver(ready)
