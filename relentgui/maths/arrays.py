"""The types that maths functions take and return."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]
Scalar: TypeAlias = float | np.floating[Any]

Progress: TypeAlias = Callable[[float], None]
"""Told the share of the work done, from 0 to 1. It raises to cancel."""


def no_progress(share: float) -> None:
    """The progress callback of a caller that is not watching."""


def subprogress(progress: Progress, index: float, count: float) -> Progress:
    """The callback for step `index` of `count` equal steps."""
    return lambda share: progress((index + share) / count)
