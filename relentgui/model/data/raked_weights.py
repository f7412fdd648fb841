"""A survey weight that is made by raking cases to known shares."""

import math

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.tables.raking import rake
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import MOST_TABLE_CELLS
from relentgui.model.data.derivations import Raking
from relentgui.model.data.variables import Variable, variable_from_numbers


def raked_weight(name: str, cases: Cases, recipe: Raking) -> Variable:
    """The weight of each case. One with a missing answer is raked on the other variables, and so is not lost."""
    base = _amounts(cases, recipe.base)
    frequencies = _amounts(cases, recipe.frequency)
    masses = np.nan_to_num(base * frequencies)
    if (masses < 0).any() or not masses.any():
        raise Refusal(f"“{name}” is raked from weights that must not be negative, nor all 0.")
    margins = [_margin(cases.variable(source), shares, masses) for source, shares in recipe.shares.items()]
    shape = tuple(len(target) for _, target in margins)
    if math.prod(shape) > MOST_TABLE_CELLS:
        raise Refusal(f"Raking takes a table of {MOST_TABLE_CELLS:,} cells. Merge some categories.")
    cells = np.ravel_multi_index([places for places, _ in margins], shape)
    before = np.bincount(cells, masses, math.prod(shape)).astype(float)
    after = rake(before.reshape(shape), {axis: target for axis, (_, target) in enumerate(margins)})
    if after is None:
        raise Refusal(f"No weights give the cases all the shares that “{name}” is raked to. Merge some categories.")
    total = recipe.total or float(frequencies[masses > 0].sum())
    factors = total * after.ravel() / np.where(before > 0, before, 1.0)
    return variable_from_numbers(name, base * factors[cells])


def _amounts(cases: Cases, name: str) -> Floats:
    return cases.variable(name).as_numbers() if name else np.ones(cases.case_count)


def _margin(variable: Variable, shares: dict[str, float], masses: Floats) -> tuple[Ints, Floats]:
    """Each case's place on a margin, and the target. The last place, for cases with no target, keeps its share."""
    categories = variable.categories()
    listed = {key: place for place, key in enumerate(shares)}
    # A missing case has the code −1, which picks the place at the end.
    places = np.array([*(listed.get(key, len(listed)) for key in categories.keys), len(listed)])[categories.codes]
    current = np.bincount(places, masses, len(listed) + 1) / masses.sum()
    wanted = np.where(current[:-1] > 0, list(shares.values()), 0.0)
    if (wanted < 0).any() or not 0 < wanted.sum() < math.inf:
        raise Refusal(f"No category of “{variable.title}” has both cases and a share to be raked to.")
    return places, np.append(wanted / wanted.sum() * current[:-1].sum(), current[-1])
