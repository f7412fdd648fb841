"""The natural order of category labels, which never depends on the order of a file's rows."""

import re
from collections.abc import Sequence

from relentgui.model.data.accents import without_accents

_SCALES = (
    "january, february, march, april, may, june, july, august, september, october, november, december",
    "jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec",
    "monday, tuesday, wednesday, thursday, friday, saturday, sunday",
    "mon, tue, wed, thu, fri, sat, sun",
    "strongly disagree, disagree, somewhat disagree, slightly disagree, neither agree nor disagree, neither, neutral, "
    "undecided, slightly agree, somewhat agree, agree, strongly agree",
    "very dissatisfied, dissatisfied, somewhat dissatisfied, a little dissatisfied, "
    "neither satisfied nor dissatisfied, neutral, somewhat satisfied, moderately satisfied, satisfied, very satisfied",
    "very unlikely, unlikely, somewhat unlikely, neutral, somewhat likely, likely, very likely",
    "never, rarely, seldom, occasionally, sometimes, often, usually, very often, always",
    "never, yearly, monthly, weekly, daily",
    "none, very low, low, medium, middle, moderate, high, very high",
    "none, mild, moderate, severe",
    "very poor, very bad, poor, bad, fair, average, good, very good, excellent",
    "small, medium, large",
    "first, second, third, fourth, fifth",
)
_RANKS = tuple({step: rank for rank, step in enumerate(scale.split(", "))} for scale in _SCALES)

_LEADING_NUMBER = re.compile(
    r"(?P<below>(?:<|≤|under|below|less than|up to)\s*=?)?(?:>|≥|over|above|more than)?[\s=(\[$€£]*"
    r"(?P<number>[-−]?\d+(?:,\d{3})*(?:\.\d+)?)"
)

_MOST_STEPS = 12

_SortKey = tuple[int, float, int, list[tuple[int, int, str]], str]


def scale_ranks(labels: Sequence[str]) -> list[int] | None:
    """The rank of each label on a well-known scale that has them all, such as the months or degrees of agreement."""
    if len(labels) > max(map(len, _RANKS)):
        return None
    steps = [" ".join(label.casefold().split()) for label in labels]
    for ranks in _RANKS:
        if all(step in ranks for step in steps):
            return [ranks[step] for step in steps]
    return None


def has_own_order(labels: Sequence[str]) -> bool:
    """Whether the labels put themselves in order: they are steps of a known scale, or each starts with a number."""
    return scale_ranks(labels) is not None or all(_LEADING_NUMBER.match(label.casefold()) for label in labels)


def is_scale(labels: Sequence[str]) -> bool:
    """Whether the labels are three or more ordered steps. Many numbers are more likely the codes of places."""
    return 2 < len(labels) <= _MOST_STEPS and has_own_order(labels)


def natural_order(labels: Sequence[str]) -> list[int]:
    """The places of the labels in order: along a known scale, else by their leading number, else alphabetically.

    So “Under 18” comes before “18-24”, and “Q2” before “Q10”.
    """
    places = range(len(labels))
    ranks = scale_ranks(labels)
    if ranks is not None:
        return sorted(places, key=lambda place: (ranks[place], labels[place]))
    return sorted(places, key=lambda place: _sort_key(labels[place]))


def _sort_key(label: str) -> _SortKey:
    folded = without_accents(label.casefold())
    pieces = [_piece_key(piece) for piece in re.findall(r"\d{1,18}|\D+", folded)]
    leading = _LEADING_NUMBER.match(folded)
    if leading is None:
        return 1, 0.0, 0, pieces, label
    number = float(leading["number"].replace(",", "").replace("−", "-"))
    side = 0 if leading["below"] else 1
    return 0, number, side, pieces, label


def _piece_key(piece: str) -> tuple[int, int, str]:
    if piece.isdecimal():
        return 0, int(piece), ""
    return 1, 0, piece
