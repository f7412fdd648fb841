"""What the analyses of maximum entropy share in reading their input."""

from collections.abc import Iterator
from contextlib import contextmanager

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Table

MOST_CATEGORIES = 10_000


def one_way_requirement(table: Table) -> str | None:
    """The requirement of an analysis that takes one distribution."""
    if len(table.axes) == 1 and table.values.size <= MOST_CATEGORIES:
        return None
    return f"a one-way table of at most {MOST_CATEGORIES:,} categories"


def equal_weights(size: int) -> str:
    """A uniform distribution, as it would be typed."""
    return ", ".join("1" for _ in range(size))


def format_target(value: float) -> str:
    """A target or a bound, with enough digits to tell it from its neighbour."""
    return f"{value + 0.0:.10g}".replace("-", "−")


@contextmanager
def refusals_beside(field: str, prefix: str = "") -> Iterator[None]:
    """A context whose refusals are shown beside this field."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{prefix}{refusal}", field) from None
