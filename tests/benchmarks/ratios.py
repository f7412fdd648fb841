"""How a benchmark measures, and what it reports."""

import math
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    """A measured figure and its target, which is a floor (`least`) or a ceiling (`most`)."""

    title: str
    value: float
    least: float = -math.inf
    most: float = math.inf
    detail: str = ""

    def __str__(self) -> str:
        target = ""
        if self.least > -math.inf:
            target = f"≥ {self.least:g}"
        elif self.most < math.inf:
            target = f"≤ {self.most:g}"
        outcome = ""
        if target:
            outcome = "met" if self.least <= self.value <= self.most else "MISSED"
        return f"{self.title:<66} {self.value:>9.2f}  {target:<7} {outcome:<7}{self.detail}"


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of a few runs, which is the one that other programs disturbed least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """The most memory that Python and numpy held at once for this work."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
