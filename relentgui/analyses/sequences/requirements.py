"""What the analyses of texts and sequences require of their data."""

from relentgui.errors import Refusal
from relentgui.model.analysis import Relevance
from relentgui.model.data.texts import Grams, Symbolic

_LONGEST_UNASKED = 2_000_000


def require_order(text: Symbolic, order: int, field: str) -> None:
    """Refuse an order that the text cannot serve, beside the option named `field`."""
    most = text.longest_gram - 1
    if order <= most:
        return
    if isinstance(text, Grams):
        raise Refusal(
            f"{text.name} holds counts of {most + 1}-grams, which serve up to order {most}. "
            f"Order {order} needs the text itself.",
            field,
        )
    raise Refusal(f"{text.name} is too short for order {order}: the most is {most}.", field)


def requires_variety(text: Symbolic) -> str | None:
    """The requirement that a text have two different symbols and a transition, or None if it is met."""
    if len(text.symbols) > 1 and text.longest_gram > 1:
        return None
    return "a sequence of two or more different symbols"


def relevance_if_short(text: Symbolic) -> Relevance:
    """The relevance of an analysis that should not run unasked on a very long text."""
    return Relevance.ORDINARY if text.length <= _LONGEST_UNASKED else Relevance.LOW
