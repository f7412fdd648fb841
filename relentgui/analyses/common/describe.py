"""What a dataset holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.common.describe_cases import CasesSummary, cases_blocks, cases_values, summarise_cases
from relentgui.analyses.common.describe_corpus import CorpusSummary, corpus_blocks, corpus_values, summarise_corpus
from relentgui.analyses.common.table_kinds import is_distance_table
from relentgui.maths.arrays import Numbers
from relentgui.maths.information.divergence import entropy
from relentgui.maths.information.estimates import Estimate, block_inflation, entropy_estimate
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Symbolic, Text, visible
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import OptionSet
from relentgui.model.report.blocks import Block, Column, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.report.plots import Bars, Line, Plot, Scale

_BLOCKS = 12
_MOST_BARS = 60
_MOST_PLOTS = 4
_MOST_OUTLINE_LINES = 4
_OUTLINE_WIDTH = 110


class Options(OptionSet, prefix="describe"):
    """A description has no options."""


@dataclass(frozen=True, eq=False)
class Margin:
    """The counts and shares of the categories of one variable."""

    name: str
    labels: tuple[str, ...]
    counts: Numbers
    shares: Numbers


@dataclass(frozen=True, eq=False)
class Frequencies:
    """The description of a table or a text. With no observation there is no entropy, and with no n no estimate."""

    dataset: Table | Symbolic
    counts: Numbers
    entropy: float | None
    estimate: Estimate | None
    margins: tuple[Margin, ...]


@dataclass(frozen=True, eq=False)
class SeriesSummary:
    """The description of a series: one figure of each kind for each column, ignoring its gaps."""

    dataset: Series
    means: Numbers
    standard_deviations: Numbers
    minima: Numbers
    maxima: Numbers
    gaps: Numbers


Description = Frequencies | SeriesSummary | CasesSummary | CorpusSummary


def heading(dataset: Dataset) -> str:
    """One line that says what the dataset is."""
    if isinstance(dataset, Table):
        return dataset.summary
    if isinstance(dataset, Corpus):
        return f"A corpus: {dataset.summary}"
    return f"{dataset.noun.capitalize()}: {dataset.summary}"


def outline(dataset: Dataset) -> str:
    """The dataset's variables, columns or symbols, a line each."""
    if isinstance(dataset, Symbolic):
        return _outline_line("Symbols", dataset.symbols)
    if isinstance(dataset, Corpus):
        return _outline_line("Documents", dataset.names)
    if isinstance(dataset, Cases):
        return _outline_line("Variables", list(dataset.by_name))
    if isinstance(dataset, Series):
        return _outline_line("Columns", dataset.columns)
    assert isinstance(dataset, Table)
    lines = [_outline_line(axis.name, axis.labels) for axis in dataset.axes[:_MOST_OUTLINE_LINES]]
    if len(dataset.axes) > _MOST_OUTLINE_LINES:
        lines.append(f"and {len(dataset.axes) - _MOST_OUTLINE_LINES} more variables")
    return "\n".join(lines)


def _outline_line(name: str, labels: Sequence[str]) -> str:
    line = f"{name[:40]} ({len(labels):,}): {', '.join(map(_legible, labels[:40]))}"
    return line if len(line) <= _OUTLINE_WIDTH else f"{line[: _OUTLINE_WIDTH - 1]}…"


def _legible(label: str) -> str:
    return label if label.strip() else visible(label)


def figures(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """A description without its sentence, for places whose heading says as much."""
    return tuple(block for block in blocks if not isinstance(block, Verdict))


def compute(dataset: Dataset, options: Options, context: Context) -> Description:
    """Count the categories of a table or the symbols of a text, or summarise the columns of a series or of cases."""
    if isinstance(dataset, Corpus):
        return summarise_corpus(dataset, context.progress)
    if isinstance(dataset, Cases):
        return summarise_cases(dataset, context.progress)
    if isinstance(dataset, Series):
        return _summarise(dataset)
    if isinstance(dataset, Table):
        return _count_categories(dataset, context.level)
    assert isinstance(dataset, Symbolic)
    return _count_symbols(dataset, context)


def _summarise(series: Series) -> SeriesSummary:
    known = np.ma.masked_invalid(series.values)
    return SeriesSummary(
        dataset=series,
        means=known.mean(axis=0).filled(np.nan),
        standard_deviations=known.std(axis=0, ddof=1).filled(np.nan),
        minima=known.min(axis=0).filled(np.nan),
        maxima=known.max(axis=0).filled(np.nan),
        gaps=np.isnan(series.values).sum(axis=0),
    )


def _count_categories(table: Table, level: float) -> Frequencies:
    estimate = None
    if table.has_sample_size and table.total:
        estimate = entropy_estimate(table.counts[table.included], level)
    table = table.scaled_to_cases()
    margins = []
    for index, axis in enumerate(table.axes):
        counts = np.moveaxis(table.counts, index, 0).reshape(len(axis.labels), -1).sum(axis=1)
        margins.append(Margin(axis.name, axis.labels, counts, counts / (table.total or 1)))
    return Frequencies(table, table.counts, _entropy_of(table.counts), estimate, tuple(margins))


def _count_symbols(text: Symbolic, context: Context) -> Frequencies:
    singles = text.grams(1, progress=context.progress)
    counts = np.bincount(singles.grams[:, 0], singles.counts, len(text.symbols))
    order = np.argsort(-counts, kind="stable")
    labels = tuple(visible(text.symbols[index]) for index in order)
    margin = Margin("Symbol", labels, counts[order], counts[order] / (counts.sum() or 1))
    estimate = None
    if isinstance(text, Text) and text.length:
        estimate = entropy_estimate(counts, context.level, inflation=_inflation_of(text))
    return Frequencies(text, counts, _entropy_of(counts), estimate, (margin,))


def _inflation_of(text: Text) -> float:
    """A text's symbols are not independent draws, so its blocks say how much their shares vary."""
    blocks = np.array_split(text.codes, min(_BLOCKS, text.length))
    return block_inflation(np.array([np.bincount(block, minlength=len(text.symbols)) for block in blocks]))


def _entropy_of(counts: Numbers) -> float | None:
    return entropy(counts / counts.sum()) if counts.any() else None


def _is_distribution(dataset: Dataset) -> bool:
    return isinstance(dataset, Table) and len(dataset.axes) == 1 and dataset.measure == "proportions"


def _verdict(result: Description) -> Verdict:
    dataset = result.dataset
    if isinstance(result, Frequencies) and result.entropy is not None and _is_distribution(dataset):
        amount = nats(result.entropy)
        return Verdict(("This distribution has an entropy of ", amount, "."), ("H = ", amount))
    return Verdict(f"{dataset.name}: {dataset.summary}.", dataset.summary)


def present(result: Description) -> Report:
    """What the dataset is, its figures, plots and tables, and where it comes from."""
    dataset = result.dataset
    blocks: list[Block] = [_verdict(result)]
    if isinstance(result, CasesSummary):
        blocks += cases_blocks(result)
    elif isinstance(result, CorpusSummary):
        blocks += corpus_blocks(result)
    elif isinstance(result, SeriesSummary):
        blocks += [*_series_plots(result.dataset), _summary_grid(result), _values_grid(result.dataset)]
    else:
        blocks.append(_frequency_figures(result))
        blocks += [_margin_plot(margin) for margin in result.margins[:_MOST_PLOTS]]
        blocks += [_margin_grid(margin) for margin in result.margins]
    if dataset.credit:
        blocks.append(Note(dataset.credit))
    return Report(tuple(blocks), {"kind": dataset.kind, **_named_values(result)})


def _named_values(result: Description) -> dict[str, object]:
    if isinstance(result, CasesSummary):
        return cases_values(result)
    if isinstance(result, CorpusSummary):
        return corpus_values(result)
    if isinstance(result, SeriesSummary):
        series = result.dataset
        return {"shape": series.values.shape, "labels": [series.columns], "total": len(series.values)}
    values = _counted_values(result)
    if result.entropy is not None:
        values["entropy"] = result.entropy
    return values | estimate_blocks.values("entropy", result.estimate)


def _counted_values(result: Frequencies) -> dict[str, object]:
    dataset = result.dataset
    if isinstance(dataset, Table):
        return {
            "shape": dataset.values.shape,
            "labels": [axis.labels for axis in dataset.axes],
            "total": dataset.total,
            "axes": [axis.name for axis in dataset.axes],
            "counts": result.counts,
        }
    return {
        "shape": [len(dataset.symbols)],
        "labels": [dataset.symbols],
        "total": dataset.length,
        "counts": result.counts,
    }


def _frequency_figures(result: Frequencies) -> Values:
    values = [
        Value("n", Number(float(result.counts.sum()), Unit.COUNT), term="sample_size"),
        Value("m", Number(result.counts.size, Unit.COUNT), "The number of cells."),
    ]
    if result.entropy is not None:
        values.append(Value("H", nats(result.entropy), term="entropy"))
    values += estimate_blocks.figures("H", result.estimate)
    empty_cells = int((result.counts == 0).sum())
    if empty_cells:
        values.append(Value("Empty cells", Number(empty_cells, Unit.COUNT), term="empty_cells"))
    return Values(tuple(values))


def _margin_plot(margin: Margin) -> Plot:
    title = margin.name
    if len(margin.labels) > _MOST_BARS:
        title = f"{margin.name}: the first {_MOST_BARS} of {len(margin.labels):,}"
    heights = margin.counts[:_MOST_BARS]
    x_scale = Scale(margin.name, categories=margin.labels[:_MOST_BARS])
    return Plot(title, x_scale, Scale("Count"), (Bars(np.arange(len(heights)), heights),))


def _margin_grid(margin: Margin) -> Grid:
    columns = (
        Column(margin.name, margin.labels),
        Column("Count", margin.counts, Unit.COUNT),
        Column("Share", margin.shares, Unit.SHARE, term="data"),
    )
    return Grid(margin.name, columns)


def _series_plots(series: Series) -> list[Plot]:
    times = np.arange(1.0, len(series.values) + 1) if series.times is None else series.times
    time_scale = Scale(series.time_unit.capitalize())
    return [
        Plot(name, time_scale, Scale(name), (Line(times, column, width=1.2),), wide=True)
        for name, column in zip(series.columns[:_MOST_PLOTS], series.values.T, strict=False)
    ]


def _summary_grid(summary: SeriesSummary) -> Grid:
    columns = (
        Column("Column", summary.dataset.columns),
        Column("Mean", summary.means),
        Column("Standard deviation", summary.standard_deviations, help="It divides by n − 1, as R’s sd does."),
        Column("Least", summary.minima),
        Column("Most", summary.maxima),
        Column("Gaps", summary.gaps, Unit.COUNT, term="gaps"),
    )
    return Grid("Columns", columns)


def _values_grid(series: Series) -> Grid:
    rows = Column("Row", np.arange(1, len(series.values) + 1), Unit.COUNT)
    values = [Column(name, column, help=name) for name, column in zip(series.columns, series.values.T, strict=True)]
    return Grid("Values", (rows, *values))


def _relevance(dataset: Dataset) -> Relevance:
    """First for a distribution or a table of distances, which hold no counts to test."""
    holds_distances = isinstance(dataset, Table) and is_distance_table(dataset)
    return Relevance.HIGH if holds_distances or _is_distribution(dataset) else Relevance.ORDINARY


ANALYSIS = Analysis(
    title="Description",
    summary="The shape, labels and frequencies of a dataset.",
    options=Options,
    compute=compute,
    present=present,
    takes=Dataset,
    relevance=_relevance,
    examples=("hair-eye",),
)
