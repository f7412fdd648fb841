"""An estimate and its interval, as a figure and as named values."""

from relentgui.maths.information.estimates import Estimate
from relentgui.model.numbers import Number, nats
from relentgui.model.report.blocks import Value


def with_interval(estimate: Estimate) -> tuple[str | Number, ...]:
    """The corrected estimate, then its interval in brackets."""
    coverage = f" ({100 * (1 - estimate.level):g}%: "
    return (nats(estimate.corrected), coverage, nats(estimate.lower), " to ", nats(estimate.upper), ")")


def figures(symbol: str, estimate: Estimate | None) -> list[Value]:
    """The figure of a quantity such as “H” or “K”, if it has an estimate."""
    if estimate is None:
        return []
    return [Value(f"{symbol}, corrected", with_interval(estimate), term="corrected_estimate")]


def values(name: str, estimate: Estimate | None) -> dict[str, object]:
    """NAME_corrected, NAME_lower and NAME_upper, if there is an estimate."""
    if estimate is None:
        return {}
    return {f"{name}_corrected": estimate.corrected, f"{name}_lower": estimate.lower, f"{name}_upper": estimate.upper}
