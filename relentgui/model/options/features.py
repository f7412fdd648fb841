"""Features as people type them: a number for each category, given as a list or by a short rule such as `x^2`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.number_parsing import parse_labels, parse_number, parse_numbers, split_list
from relentgui.model.options import AvailableData, Stored, TextOption

SPELLINGS = "x, x^2, (x-3)^2, |x-3|, ln x, “share of” and some categories, or one number a category"
MOST_MAGNITUDE = 1e100

_SHARE = re.compile(r"share(?: of)?\b:?(.*)", re.IGNORECASE | re.DOTALL)
_POWER = re.compile(r"(?:x|\(x(?P<shift>[-+][^()]+)\)|\|x(?P<distance>[-+][^|]+)?(?P<absolute>\|))(?:\^(?P<power>.+))?")
_ALIASES = {"mean": "x", "secondmoment": "x^2", "1/x": "x^-1"}


def label_values(labels: Sequence[str]) -> Floats | None:
    """The labels as numbers, if they all are numbers. An open class such as “10+” counts as its bound."""
    try:
        return np.array(parse_labels([label.removesuffix("+") for label in labels]))
    except Refusal:
        return None


def numbered(count: int, first: int = 1) -> tuple[str, ...]:
    """Labels that count up from `first`."""
    return tuple(map(str, range(first, first + count)))


def positions(labels: Sequence[str]) -> Floats:
    """What `x` stands for: the labels if they are numbers, else 1, 2, 3…"""
    values = label_values(labels)
    return np.arange(1.0, len(labels) + 1) if values is None else values


def members(text: str, labels: Sequence[str]) -> Bools:
    """The categories that a text names, separated by semicolons or commas. `2..5` is a run of them."""
    places = {label.casefold(): place for place, label in enumerate(labels)}
    places |= {label: place for place, label in enumerate(labels)}

    def find(name: str) -> int | None:
        return places.get(name.strip(), places.get(name.strip().casefold()))

    chosen = np.zeros(len(labels), dtype=bool)
    separator = ";" if ";" in text else ","
    items = [text] if find(text) is not None else filter(str.strip, text.split(separator))
    for item in items:
        names = [item] if find(item) is not None else item.split("..", 1)
        ends = [place for place in map(find, names) if place is not None]
        if len(ends) < len(names):
            known = ", ".join([*labels[:12], "…"] if len(labels) > 12 else labels)
            raise Refusal(f"“{item.strip()}” is not one of the categories: {known}.")
        chosen[min(ends) : max(ends) + 1] = True
    if not chosen.any():
        raise Refusal("Name at least one category.")
    return chosen


def share_of(labels: Sequence[str]) -> str:
    """The feature whose mean is the share of these categories."""
    return "share of " + "; ".join(labels)


def is_list(text: str) -> bool:
    """Whether a feature is typed as a list of numbers, and not as a rule."""
    return label_values(split_list(text)) is not None


def feature_values(text: str, labels: Sequence[str]) -> Floats:
    """The feature's value in each category."""
    if share := _SHARE.fullmatch(text.strip()):
        return members(share[1], labels).astype(float)
    rule = "".join(text.lower().split())
    for old, new in (("**", "^"), ("²", "^2"), ("³", "^3"), ("−", "-")):
        rule = rule.replace(old, new)
    rule = _ALIASES.get(rule, rule)
    with np.errstate(all="ignore"):
        if rule in ("lnx", "ln(x)", "logx", "log(x)"):
            values = np.log(positions(labels))
        elif power := _POWER.fullmatch(rule):
            values = positions(labels) + parse_number(power["shift"] or power["distance"] or "0")
            values = (np.abs(values) if power["absolute"] else values) ** parse_number(power["power"] or "1")
        elif rule and is_list(text):
            values = np.array(parse_numbers(text))
        else:
            raise Refusal(f"“{text.strip()}” is not a feature. Type {SPELLINGS}.")
    if len(values) != len(labels):
        raise Refusal(f"There are {len(labels)} categories, and this gives {len(values)} values.")
    usable = np.abs(values) <= MOST_MAGNITUDE
    if not usable.all():
        raise Refusal(f"The feature has no value, or one beyond 10¹⁰⁰, for “{labels[int(usable.argmin())]}”.")
    return values


def quantity(text: str, fallback: str = "the feature") -> str:
    """A feature's mean in words, such as “mean of x”. A list of numbers is called by `fallback`."""
    if share := _SHARE.fullmatch(text.strip()):
        named = share[1].strip()
        return f"share of {named if len(named) <= 60 else 'the group'}"
    if is_list(text):
        return f"mean of {fallback}"
    rule = _ALIASES.get("".join(text.split()), text.strip())
    return f"mean of {rule}"


def natural_feature(available: AvailableData) -> str:
    """The feature to start a table on: x where its labels are numbers, else the first category's share."""
    labels = available.categories
    return "x" if labels is None or label_values(labels) is not None else share_of(labels[:1])


@dataclass(eq=False)
class Suggested(TextOption):
    """Free text whose default depends on the data."""

    suggest: Callable[[AvailableData], str] = natural_feature

    def read(self, stored: "Stored | None", available: AvailableData) -> str:
        return stored if isinstance(stored, str) else self.suggest(available)
