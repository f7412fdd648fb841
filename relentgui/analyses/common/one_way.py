"""What the analyses of a one-way table share: what they need, and the models that they take."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, Grouping, OtherDataset
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Mark, Points, Symbol


def needs_one_way(table: Table) -> str | None:
    return None if len(table.axes) == 1 and table.included.sum() > 1 else "a one-way table of two or more categories"


def on_included(model: Floats | None, table: Table | None, field: str) -> Floats:
    """The model, given that an observation is not in an excluded category."""
    assert model is not None
    if table is None or table.included.all():
        return model
    kept = model * table.included
    if not kept.any():
        raise Refusal("This gives all its probability to categories that are excluded.", field)
    return kept / kept.sum()


def _same_categories(other: Table, available: AvailableData) -> bool:
    return len(other.axes) == 1 and set(other.cell_labels) >= set(available.categories or ())


def other_option(**settings: Any) -> OtherDataset[Table]:
    text = "The one-way table whose proportions are the model. Categories are matched by their labels."
    return OtherDataset("Dataset", Table, help=text, automatic=True, accepts=_same_categories, **settings)


def beside(table: Table, other: Table | None) -> tuple[tuple[str, ...], Floats, Floats]:
    """The labels of both tables, and each one's counts over them, leaving out what the first excludes."""
    if other is None:
        raise Refusal("Choose the dataset whose proportions are the model.", "other")
    if len(other.axes) != 1:
        raise Refusal(f"{other.name} is not a one-way table.", "other")
    own, theirs = table.cell_labels, other.cell_labels
    folded = {label.strip().casefold(): label for label in own}
    if len(folded) == len(own) and len({label.strip().casefold() for label in theirs}) == len(theirs):
        theirs = tuple(folded.get(label.strip().casefold(), label) for label in theirs)
    if not set(own) & set(theirs):
        raise Refusal(f"{table.name} and {other.name} have no category in common. Give them the same labels.", "other")
    labels, counts = tuple(dict.fromkeys((*own, *theirs))), dict(zip(theirs, other.counts, strict=True))
    extra = (0, len(labels) - len(own))
    second = np.array([counts.get(label, 0.0) for label in labels]) * np.pad(table.included, extra, constant_values=1)
    if not second.any():
        raise Refusal(f"Every count of {other.name} is 0.", "other")
    return labels, np.pad(table.counts, extra), second


def groups_option(**settings: Any) -> Grouping:
    def halves(size: int | None) -> str:
        return ",".join("AB"[2 * place >= (size or 2)] for place in range(size or 2))

    text = "The name of each category’s group. Categories with the same name are merged."
    return Grouping("Groups", halves, help=text, shared="groups", **settings)


def numbered(groups: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The groups in their order of first appearance, and the number of each category's."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(groups))}
    return tuple(numbers), np.array([numbers[name] for name in groups])


def model_points(values: Floats, label: str, ink: Ink = Ink.MODEL, symbol: Symbol = "diamond") -> Mark:
    """One point a category, to lie over the bars of the data."""
    return Points(np.arange(len(values)), values, symbol, 12 if len(values) <= 40 else 5, ink=ink, label=label)
