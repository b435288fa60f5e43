"""Time rivals in turn, and print a ratio beside its target."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    unit: str
    target: float
    detail: str

    @property
    def reached(self) -> bool:
        return self.value >= self.target if self.unit == "× faster" else self.value <= self.target

    def __str__(self) -> str:
        verdict = "reached" if self.reached else "MISSED"
        figure = f"{self.value:.{0 if self.value >= 100 else 2}f} {self.unit}"
        return f"{self.name:52} {figure:17} target {self.target:<4g} {verdict:8} {self.detail}"


def faster(name: str, ours: float, theirs: float, target: float) -> Result:
    return Result(name, theirs / ours, "× faster", target, _times(ours, theirs))


def as_long(name: str, ours: float, theirs: float, target: float) -> Result:
    return Result(name, ours / theirs, "× as long", target, _times(ours, theirs))


def medians(*rivals: Callable[[], object], rounds: int) -> list[float]:
    """Each rival's median seconds. They take turns, so a busy moment slows them all alike."""
    seconds: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds):
        for rival, times in zip(rivals, seconds, strict=True):
            began = time.perf_counter()
            rival()
            times.append(time.perf_counter() - began)
    return [statistics.median(times) for times in seconds]


def _times(ours: float, theirs: float) -> str:
    return f"{1000 * ours:,.1f} ms against {1000 * theirs:,.1f} ms"
