"""Mixtures by EM: fixed components for a one-way table, latent classes for a larger table, sources for a text."""

import math
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from relentgui.analyses.common.significance import require_counts, simulate_option
from relentgui.analyses.mixtures import (
    classes_report,
    counts_report,
    mixture_of_classes,
    mixture_of_counts,
    mixture_of_texts,
    texts_report,
)
from relentgui.analyses.mixtures.mixture_of_classes import ClassesResult
from relentgui.analyses.mixtures.mixture_of_counts import CountsResult, Refutation
from relentgui.analyses.mixtures.mixture_of_texts import TextsResult
from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.texts import Symbolic
from relentgui.model.data.variables import Variable
from relentgui.model.options import AvailableData, IntegerOption, OtherDatasets, Stored, Vectors, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.report.blocks import Report
from relentgui.model.selection import OneVariable, Selected, SeveralVariables, VariablesOption
from relentgui.model.selection.candidates import can_be_categories
from relentgui.model.selection.documents import selected_by_author, tokens_option
from relentgui.model.selection.tables import Tabulated

MOST_CELLS = 250_000
MOST_CATEGORIES = 10_000
MOST_COMPONENTS = 50

MixtureResult = CountsResult | Refutation | ClassesResult | TextsResult


class MixedVariables(Tabulated, prefix=""):
    """The table of any number of variables. It starts as that of a log-linear model does.

    Of a corpus it takes the letters or the words. Each known document has its author as its group.
    """

    converts: ClassVar[tuple[type[Dataset], ...]] = (Cases, Corpus)
    needs = "a variable of categories"

    variables = VariablesOption(
        "Variables", can_be_categories, help="One variable for fixed components, or several for latent classes."
    )
    tokens = tokens_option()

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        return SeveralVariables.proposed(name, unused, cases)

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        return OneVariable.suits(cases)

    def of_corpus(self, corpus: Corpus) -> Selected:
        return selected_by_author(self, corpus, self.tokens)


def _is_one_way(available: AvailableData) -> bool:
    return isinstance(available.dataset, Table) and len(available.dataset.axes) == 1


def _is_crossed(available: AvailableData) -> bool:
    return isinstance(available.dataset, Table) and len(available.dataset.axes) > 1


def _is_text(available: AvailableData) -> bool:
    return isinstance(available.dataset, Symbolic)


def _slopes(size: int | None) -> Stored:
    """Two components, of which one falls across the categories and the other rises."""
    rising = [str(place + 1) for place in range(size or 2)]
    return [", ".join(rising[::-1]), ", ".join(rising)]


def _binomial_law(trials: int, chance: float) -> str:
    """The probabilities of 0 to `trials` successes, as a user would type them."""
    log_odds = math.log(chance / (1 - chance))
    logs = np.array([k * log_odds - math.lgamma(k + 1) - math.lgamma(trials - k + 1) for k in range(trials + 1)])
    weights = np.exp(logs - logs.max())
    return ", ".join(f"{share:.6g}" for share in weights / weights.sum())


def _binomials(*chances: float) -> Callable[[int | None], Stored]:
    return lambda size: [_binomial_law((size or 2) - 1, chance) for chance in chances]


class Options(SampleSizeOptions, prefix="mixture"):
    """The components of a one-way table, the classes of a larger one, or the sources of a text."""

    component = Vectors(
        "Components",
        _slopes,
        distribution=True,
        presets={
            "Binomials, p = ¼ and ¾": _binomials(0.25, 0.75),
            "Binomials, p = ¼, ½ and ¾": _binomials(0.25, 0.5, 0.75),
        },
        help="A component gives one probability a category. They are divided by their sum.",
        applies=_is_one_way,
    )
    classes = IntegerOption[int | None](
        "Classes",
        None,
        1,
        mixture_of_classes.MOST_CLASSES,
        slider=(1, 8),
        blank="by BIC",
        help="The number of latent classes.",
        applies=_is_crossed,
        term="latent_class",
    )
    starts = IntegerOption[int](
        "Starts", 20, 1, 200, help="EM runs from this many random starts, and the best is kept.", applies=_is_crossed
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
    simulate.applies = _is_one_way
    seed = seed_option()


class _OfTablesOrTexts(Analysis):
    """An analysis whose datasets are of two kinds, whose common class has no name of its own."""

    def unmet_by_selected(self, dataset: Dataset | None) -> str | None:
        if isinstance(dataset, Symbolic):
            return None
        if not isinstance(dataset, Table):
            return "a table or a text"
        is_crossed = len(dataset.axes) > 1
        if not is_crossed and dataset.values.size > MOST_CATEGORIES:
            return f"at most {MOST_CATEGORIES:,} categories"
        if len(dataset.axes) == 2 and dataset.values.size > MOST_CELLS:
            return f"at most {MOST_CELLS:,} cells"
        if np.count_nonzero(dataset.values) > MOST_CELLS:
            return f"at most {MOST_CELLS:,} cells that are not empty"
        if is_crossed and not dataset.included.all():
            return "a table with no excluded cells"
        return None


def _relevance(dataset: Dataset) -> Relevance:
    return Relevance.LOW if isinstance(dataset, Symbolic) else Relevance.ORDINARY


def _check_components(count: int) -> None:
    if count > MOST_COMPONENTS:
        raise Refusal(f"There are {count:,} components, and the most is {MOST_COMPONENTS}.")


def compute(dataset: Table | Symbolic, options: Options, context: Context) -> MixtureResult:
    """Fit the kind of mixture that suits the dataset."""
    if isinstance(dataset, Symbolic):
        text, sources = mixture_of_texts.text_and_sources(dataset, options.sources)
        _check_components(len(sources))
        return mixture_of_texts.compute(text, sources, context, stretch=options.stretch, seed=options.seed)
    _check_components(len(options.component))
    require_counts(dataset)
    if len(dataset.axes) > 1:
        return mixture_of_classes.compute(
            dataset, context, classes=options.classes, starts=options.starts, seed=options.seed
        )
    components = np.array(options.component)
    return mixture_of_counts.compute(dataset, components, context, seed=options.seed, show_draws=options.simulate)


def present(result: MixtureResult) -> Report:
    """The report of whichever kind of mixture was fitted."""
    match result:
        case CountsResult():
            return counts_report.present(result)
        case Refutation():
            return counts_report.present_refutation(result)
        case ClassesResult():
            return classes_report.present(result)
        case TextsResult():
            return texts_report.present(result)


ANALYSIS = _OfTablesOrTexts(
    title="Mixture",
    summary="What share comes from each component, latent class or known text? By EM.",
    options=Options,
    compute=compute,
    present=present,
    takes=Dataset,
    selection=MixedVariables,
    quick=False,
    relevance=_relevance,
    examples=("three-dice",),
)
