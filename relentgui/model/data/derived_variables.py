"""New variables made by binning, recoding, combining or raking others."""

import itertools
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Numbers
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Bins, Combination, Derivation, Raking, Recoding
from relentgui.model.data.raked_weights import raked_weight
from relentgui.model.data.variables import Kind, Variable, number_key, variable_from_levels

MOST_COMBINATIONS = 20_000


def derive(cases: Cases, name: str, derivation: Derivation) -> Variable:
    """The variable that a recipe makes. A case that is missing on a source is missing on it."""
    match derivation:
        case Bins():
            variable = _binned(name, cases.variable(derivation.source), derivation.edges)
        case Recoding():
            variable = _recoded(name, cases.variable(derivation.source), derivation.new_values)
        case Combination():
            variable = _combined(name, [cases.variable(source) for source in derivation.sources])
        case Raking():
            variable = raked_weight(name, cases, derivation)
    return replace(variable, derivation=derivation)


def quantile_edges(values: Floats, bands: int) -> tuple[float, ...]:
    """Edges, each a value that occurs, of up to `bands` bands as equal in size as ties allow. NaN is ignored."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    return edges_of_equal_counts(distinct, counts, bands)


def edges_of_equal_counts(distinct: Floats, counts: Numbers, bands: int) -> tuple[float, ...]:
    """The edges of `quantile_edges`, from the distinct values in ascending order and how many cases have each."""
    if len(distinct) < 2:
        return ()
    shares_below = np.cumsum(counts)[:-1] / counts.sum()
    nearest = [np.abs(shares_below - band / bands).argmin() for band in range(1, bands)]
    return tuple(np.unique(distinct[1:][nearest]).tolist())


def equal_width_edges(values: Floats, bands: int) -> tuple[float, ...]:
    """Edges of `bands` bands of one width, rounded to three figures of that width. NaN is ignored."""
    present = values[~np.isnan(values)]
    if not len(present) or present.min() == present.max():
        return ()
    edges = np.linspace(present.min(), present.max(), bands + 1)
    decimals = 2 - int(np.floor(np.log10(edges[1] - edges[0])))
    return tuple(round(edge, decimals) for edge in edges[1:-1].tolist())


def band_labels(edges: tuple[float, ...]) -> list[str]:
    """A name for each band that says which edge belongs to it."""
    keys = [number_key(edge) for edge in edges]
    middle = [f"{low} to under {high}" for low, high in itertools.pairwise(keys)]
    return [f"Under {keys[0]}", *middle, f"{keys[-1]} or more"]


def _binned(name: str, source: Variable, edges: tuple[float, ...]) -> Variable:
    values = source.as_numbers()
    if not edges or not all(low < high for low, high in itertools.pairwise(edges)):
        raise Refusal("Give one or more edges for the bands, each larger than the one before.")
    labels = band_labels(edges)
    bands = np.searchsorted(edges, values, side="right")
    bands[np.isnan(values)] = len(labels)
    variable = variable_from_levels(name, Kind.ORDERED, [*labels, ""], bands)
    return replace(variable, order=tuple(labels))


def _recoded(name: str, source: Variable, new_values: dict[str, str]) -> Variable:
    categories = source.categories()
    keys = [new_values.get(key, label) for key, label in zip(categories.keys, categories.labels, strict=True)]
    kind = Kind.ORDERED if source.kind is Kind.ORDERED else Kind.CATEGORY
    # A missing case has the code −1, which picks the blank at the end.
    variable = variable_from_levels(name, kind, [*keys, ""], categories.codes)
    return replace(variable, order=tuple(dict.fromkeys(keys)), missing=frozenset({""}))


def _combined(name: str, sources: list[Variable]) -> Variable:
    if len(sources) < 2:
        raise Refusal("Choose two or more variables to combine.")
    parts = [source.categories() for source in sources]
    combinations = np.zeros(len(parts[0].codes), dtype=np.int64)
    for part in parts:
        # Numbering afresh at each step keeps the codes below the number of cases.
        extended = combinations * (len(part.keys) + 1) + part.codes + 1
        _, first_cases, combinations = np.unique(extended, return_index=True, return_inverse=True)
    if len(first_cases) > MOST_COMBINATIONS:
        raise Refusal(
            f"These variables occur in {len(first_cases):,} combinations, and a new variable can have "
            f"{MOST_COMBINATIONS:,}. Combine fewer, or merge their categories first."
        )
    keys = []
    for case in first_cases:
        if any(part.codes[case] < 0 for part in parts):
            keys.append("")
        else:
            keys.append(" · ".join(part.labels[part.codes[case]] for part in parts))
    if len(set(keys) - {""}) < len(keys) - keys.count(""):
        raise Refusal("Two combinations would have one name. Take the “·” out of the labels of these variables.")
    variable = variable_from_levels(name, Kind.CATEGORY, keys, combinations)
    return replace(variable, order=tuple(key for key in keys if key))
