"""Draw in the course's style, without touching the Matplotlib settings that cells use.

Matplotlib keeps one set of settings, `rcParams`, for every thread. Its own `style.context` swaps
them and later puts the old ones back. From a widget's callback, that would restyle the figure of
a running cell, and undo any setting which the cell had made meanwhile. So here nothing is
written: only the thread that is drawing an explorer reads other values.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

import matplotlib

_overrides: ContextVar[Mapping[Any, Any] | None] = ContextVar("overrides", default=None)


class _SettingsWithOverrides(matplotlib.RcParams):
    def __getitem__(self, key: Any) -> Any:
        overrides = _overrides.get()
        return overrides[key] if overrides and key in overrides else super().__getitem__(key)


@contextmanager
def course_style() -> Iterator[None]:
    """Within this block, and on this thread alone, Matplotlib sees the course's style."""
    matplotlib.rcParams.__class__ = _SettingsWithOverrides
    token = _overrides.set(_course_settings())
    try:
        yield
    finally:
        _overrides.reset(token)


@cache
def _course_settings() -> dict[Any, Any]:
    file = str(files("helpers") / "course.mplstyle")
    course = matplotlib.rc_params_from_file(file, use_default_template=False)
    defaults = matplotlib.rcParamsDefault
    return {key: defaults[key] for key in defaults if key != "backend"} | dict(course)
