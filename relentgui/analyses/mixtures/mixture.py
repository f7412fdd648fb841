"""Mixtures by EM: fixed components for a one-way table, latent classes for a two-way table, sources for a text."""

import math
from collections.abc import Callable

import numpy as np

from relentgui.analyses.common.significance import require_counts, simulate_option
from relentgui.analyses.mixtures import mixture_of_classes, mixture_of_counts, mixture_of_texts
from relentgui.analyses.mixtures.mixture_weights import MOST_COMPONENTS
from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import AvailableData, IntegerOption, OptionSet, OtherDatasets, Stored, Vectors, seed_option
from relentgui.model.report.blocks import Report

MOST_CELLS = 250_000
MOST_CATEGORIES = 10_000


def _has_axes(count: int) -> Callable[[AvailableData], bool]:
    return lambda available: isinstance(available.dataset, Table) and len(available.dataset.axes) == count


def _is_text(available: AvailableData) -> bool:
    return isinstance(available.dataset, Symbolic)


def _slopes(size: int | None) -> Stored:
    rising = [str(place + 1) for place in range(size or 2)]
    return [", ".join(rising[::-1]), ", ".join(rising)]


def _binomials(*chances: float) -> Callable[[int | None], Stored]:
    def law(trials: int, p: float) -> str:
        logs = np.array(
            [k * math.log(p / (1 - p)) - math.lgamma(k + 1) - math.lgamma(trials - k + 1) for k in range(trials + 1)]
        )
        weights = np.exp(logs - logs.max())
        return ", ".join(f"{share:.6g}" for share in weights / weights.sum())

    return lambda size: [law((size or 2) - 1, p) for p in chances]


class Options(OptionSet, prefix="mixture"):
    component = Vectors(
        "Components",
        _slopes,
        distribution=True,
        presets={
            "Binomials, p = ¼ and ¾": _binomials(0.25, 0.75),
            "Binomials, p = ¼, ½ and ¾": _binomials(0.25, 0.5, 0.75),
        },
        help="A component gives one probability a category. They are divided by their sum.",
        applies=_has_axes(1),
    )
    classes = IntegerOption[int](
        "Classes", 2, 1, 20, slider=(1, 8), help="The number of latent classes.", applies=_has_axes(2)
    )
    starts = IntegerOption[int](
        "Starts", 20, 1, 200, help="EM runs from this many random starts, and the best is kept.", applies=_has_axes(2)
    )
    sources = OtherDatasets(
        "Known texts",
        Symbolic,
        positional=True,
        automatic=True,
        accepts=mixture_of_texts.is_comparable,
        help="The texts that this one may be a mixture of.",
        applies=_is_text,
    )
    stretch = IntegerOption[int | None](
        "Stretch",
        None,
        1,
        10_000,
        help="How many symbols in a row come from one source: 50 letters or 10 words. With 1, only frequencies count.",
        applies=_is_text,
    )
    simulate = simulate_option()
    simulate.applies = _has_axes(1)
    seed = seed_option()


class _OfTablesOrTexts(Analysis):
    """Its datasets are of two kinds, whose common class has no name of its own."""

    def unmet_requirement(self, dataset: Dataset | None) -> str | None:
        if isinstance(dataset, Symbolic):
            return None
        if not isinstance(dataset, Table) or len(dataset.axes) > 2:
            return "a one-way table, a two-way table or a text"
        if dataset.values.size > (most := MOST_CELLS if len(dataset.axes) == 2 else MOST_CATEGORIES):
            return f"at most {most:,} cells"
        return None if len(dataset.axes) == 1 or dataset.included.all() else "a table with no excluded cells"


def run(dataset: Table | Symbolic, options: Options, context: Context) -> Report:
    if (count := len(options.sources if isinstance(dataset, Symbolic) else options.component)) > MOST_COMPONENTS:
        raise Refusal(f"There are {count:,} components, and the most is {MOST_COMPONENTS}.")
    if isinstance(dataset, Symbolic):
        return mixture_of_texts.run(dataset, options.sources, options.stretch, options.seed, context)
    require_counts(dataset)
    if len(dataset.axes) == 2:
        return mixture_of_classes.run(dataset, options.classes, options.starts, options.seed, context)
    return mixture_of_counts.run(dataset, np.array(options.component), options.seed, options.simulate, context)


ANALYSIS = _OfTablesOrTexts(
    title="Mixture",
    summary="What share comes from each component, latent class or known text? By EM.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Dataset,
    quick=False,
    relevance=lambda dataset: Relevance(-isinstance(dataset, Symbolic)),
    examples=("three-dice",),
)
