"""The options of maximum entropy: what is known, and the prior."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from relentgui.analyses.maximum_entropy.inputs import equal_weights
from relentgui.maths.maximum_entropy import base_measures
from relentgui.model.data.datasets import Table
from relentgui.model.options import (
    AvailableData,
    Choice,
    Grouping,
    IntegerOption,
    Option,
    OptionSet,
    Stored,
    TextOption,
    Vector,
    Vectors,
    model_option,
)
from relentgui.model.options.constraints import Constraints
from relentgui.model.options.features import SPELLINGS, Suggested

_KNOWN = {
    "means": "Linear constraints",
    "unobserved": "A category never seen",
    "groups": "Shares of groups",
    "symmetry": "A symmetric table",
}


def _is_two_way(available: AvailableData) -> bool:
    return isinstance(available.dataset, Table) and len(available.dataset.axes) == 2


def _known(available: AvailableData) -> dict[str, str]:
    if _is_two_way(available):
        return {"symmetry": _KNOWN["symmetry"], **_KNOWN}
    if available.dataset is None:
        return dict(_KNOWN)
    return {key: text for key, text in _KNOWN.items() if key != "symmetry"}


def _bases(available: AvailableData) -> dict[str, str]:
    typed = {"typed": "As typed"}
    table = {"table": "The table itself"}
    model = {"model": "The model in Explore"}
    counting = {"binomial": "Binomial base, C(N, x)", "poisson": "Poisson base, 1/x!"}
    if _is_two_way(available):
        return table | typed | model
    if available.dataset:
        return typed | table | model | counting
    return typed | counting


def _uniform_prior(size: int | None) -> str:
    return equal_weights(size or 6)


def _alternating_groups(size: int | None) -> str:
    return ", ".join("AB"[index % 2] for index in range(size or 6))


def _rarest_category(available: AvailableData) -> str:
    table = available.dataset
    if not isinstance(table, Table):
        return "1"
    return table.cell_labels[int(np.where(table.included, table.counts, np.inf).argmin())]


class Options(OptionSet, prefix="maxent"):
    """What is known of the distribution, and where its prior comes from."""

    known = Choice("Known", _known, help=f"What is known of the distribution. One of: {', '.join(_KNOWN)}.")
    feature = Constraints(
        "Constraints",
        help=f"A feature and a target for its mean, such as “x = 4” or “x^2 <= 18”. A feature is {SPELLINGS}.",
        when={"known": ("means",)},
    )
    targets = TextOption("Targets", help="One a feature, in order, such as 4,18 or 4,<=18.", when={"known": ("means",)})
    unseen = Suggested(
        "Never seen",
        suggest=_rarest_category,
        help="The categories that did not occur, separated by semicolons.",
        when={"known": ("unobserved",)},
    )
    groups = Grouping(
        "Groups",
        _alternating_groups,
        help="The name of each category’s group.",
        when={"known": ("groups",)},
        term="coarse_graining",
    )
    shares = Suggested(
        "Their shares",
        suggest=lambda available: "" if available.dataset else "1, 3",
        help="One a group, in order of first appearance. They are divided by their sum. Blank takes the data’s.",
        when={"known": ("groups",)},
    )
    base = Choice(
        "Prior",
        _bases,
        help="Where the prior comes from. One of: typed, table, model, binomial, poisson.",
        term="prior",
    )
    prior = Vector(
        "Prior weights",
        _uniform_prior,
        distribution=True,
        help="One weight a category. They are divided by their sum. Equal weights give the greatest entropy.",
        when={"base": ("typed",)},
    )
    model = model_option(when={"base": ("model",)})
    largest = IntegerOption[int | None](
        "N",
        None,
        1,
        base_measures.MOST_TRIALS,
        help="The largest x: the trials of the binomial, or where the Poisson base is cut off.",
        when={"base": ("binomial", "poisson")},
    )
    row = Vectors(
        "Prior table",
        lambda size: ["6, 1, 1", "4, 5, 1", "4, 2, 6"],
        free=True,
        help="One row of a square table of prior weights.",
        when={"known": ("symmetry",)},
        applies=lambda available: available.dataset is None,
    )

    @classmethod
    def shown(cls, stored: Mapping[str, Stored], available: AvailableData) -> list[Option[Any]]:
        """The grid holds its own targets, so `targets` is for the command line. A typed table is the whole prior."""
        shown = super().shown(stored, available)
        hidden: list[Option[Any]] = [] if "targets" in stored else [cls.targets]
        if cls.row in shown:
            hidden += [cls.base, cls.prior, cls.largest]
        if available.dataset and str(stored.get("base")).casefold() == "poisson":
            hidden.append(cls.largest)
        return [option for option in shown if option not in hidden]
