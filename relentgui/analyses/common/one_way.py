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


def distribution_requirement(table: Table) -> str | None:
    """What the table lacks for an analysis of one variable, or None."""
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
    """The option that picks another dataset as the model."""
    text = "The one-way table whose proportions are the model. Categories are matched by their labels."
    return OtherDataset("Dataset", Table, help=text, automatic=True, accepts=_same_categories, **settings)


def aligned_counts(table: Table, other: Table | None) -> tuple[tuple[str, ...], Floats, Floats]:
    """The labels of both tables, and each one's counts over them, leaving out what the first excludes."""
    if other is None:
        raise Refusal("Choose the dataset whose proportions are the model.", "other")
    if len(other.axes) != 1:
        raise Refusal(f"{other.name} is not a one-way table.", "other")
    other_labels = _spelled_like(other.cell_labels, table.cell_labels)
    if set(table.cell_labels).isdisjoint(other_labels):
        raise Refusal(f"{table.name} and {other.name} have no category in common. Give them the same labels.", "other")
    labels = tuple(dict.fromkeys((*table.cell_labels, *other_labels)))
    padding = (0, len(labels) - len(table.cell_labels))
    by_label = dict(zip(other_labels, other.counts, strict=True))
    included = np.pad(table.included, padding, constant_values=True)
    other_counts = np.where(included, [by_label.get(label, 0.0) for label in labels], 0.0)
    if not other_counts.any():
        raise Refusal(f"Every count of {other.name} is 0.", "other")
    return labels, np.pad(table.counts, padding), other_counts


def _spelled_like(labels: tuple[str, ...], reference: tuple[str, ...]) -> tuple[str, ...]:
    """The labels in the letter case and spacing of `reference`, unless that would confuse two of them."""
    spellings = {label.strip().casefold(): label for label in reference}
    keys = [label.strip().casefold() for label in labels]
    if len(spellings) < len(reference) or len(set(keys)) < len(labels):
        return labels
    return tuple(spellings.get(key, label) for key, label in zip(keys, labels, strict=True))


def _two_halves(categories: int | None) -> str:
    size = categories or 2
    return ",".join("A" if index < size / 2 else "B" for index in range(size))


def groups_option(**settings: Any) -> Grouping:
    """The option that merges categories into groups, by default two halves."""
    text = "The name of each category’s group. Categories with the same name are merged."
    return Grouping("Groups", _two_halves, help=text, shared="groups", **settings)


def number_groups(groups: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The groups in their order of first appearance, and the number of each category's."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(groups))}
    return tuple(numbers), np.array([numbers[name] for name in groups])


def model_points(values: Floats, label: str, ink: Ink = Ink.MODEL, symbol: Symbol = "diamond") -> Mark:
    """One point a category, to lie over the bars of the data."""
    return Points(np.arange(len(values)), values, symbol, 12 if len(values) <= 40 else 5, ink=ink, label=label)
