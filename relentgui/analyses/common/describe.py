"""What a dataset holds."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.information.divergence import entropy
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Symbolic, visible
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import OptionSet
from relentgui.model.report.blocks import Block, Column, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.report.plots import Bars, Line, Plot, Scale

_MOST_BARS = 60


class Options(OptionSet, prefix="describe"):
    pass


def heading(dataset: Dataset) -> str:
    return dataset.summary if isinstance(dataset, Table) else f"{dataset.noun.capitalize()}: {dataset.summary}"


def outline(dataset: Dataset) -> str:
    """Its variables, columns or symbols, a line each."""
    if isinstance(dataset, Table):
        named = [(axis.name, axis.labels) for axis in dataset.axes]
    elif isinstance(dataset, Symbolic):
        named = [("Symbols", dataset.symbols)]
    else:
        assert isinstance(dataset, Series)
        named = [("Columns", dataset.columns)]
    lines = [f"{name[:40]} ({len(labels):,}): {', '.join(map(_legible, labels[:40]))}" for name, labels in named]
    lines = [line if len(line) <= 110 else f"{line[:109]}…" for line in lines]
    return "\n".join(lines[:4]) + f"\nand {len(lines) - 4} more variables" * (len(lines) > 4)


def _legible(label: str) -> str:
    return label if label.strip() else visible(label)


def figures(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """A description without its sentence, for places whose heading says as much."""
    return tuple(block for block in blocks if not isinstance(block, Verdict))


def run(dataset: Dataset, options: Options, context: Context) -> Report:
    if isinstance(dataset, Series):
        blocks, values = _series(dataset)
    elif isinstance(dataset, Table):
        margins = [
            np.moveaxis(dataset.counts, i, 0).reshape(len(a.labels), -1).sum(1) for i, a in enumerate(dataset.axes)
        ]
        blocks = _frequencies(
            dataset.counts, [(a.name, a.labels, m) for a, m in zip(dataset.axes, margins, strict=True)]
        )
        labels = [axis.labels for axis in dataset.axes]
        values = {"shape": dataset.values.shape, "labels": labels, "total": dataset.total}
        values |= {"axes": [axis.name for axis in dataset.axes], "counts": dataset.counts}
    else:
        assert isinstance(dataset, Symbolic)
        singles = dataset.grams(1, progress=context.progress)
        counts = np.bincount(singles.grams[:, 0], singles.counts, len(dataset.symbols))
        order = np.argsort(-counts, kind="stable")
        blocks = _frequencies(counts, [("Symbol", tuple(visible(dataset.symbols[i]) for i in order), counts[order])])
        values = {
            "shape": [len(dataset.symbols)],
            "labels": [dataset.symbols],
            "total": dataset.length,
            "counts": counts,
        }
    verdict = Verdict(f"{dataset.name} is {dataset.noun}: {dataset.summary}.", dataset.summary)
    origin = [Note(dataset.credit)] if dataset.credit else []
    return Report((verdict, *blocks, *origin), {"kind": dataset.kind, **values})


def _frequencies(counts: np.ndarray, margins: list[tuple[str, tuple[str, ...], np.ndarray]]) -> list[Block]:
    total = float(counts.sum())
    values = [
        Value("n", Number(total, Unit.COUNT)),
        Value("m", Number(counts.size, Unit.COUNT), "The number of cells."),
    ]
    if empty := int((counts == 0).sum()):
        values.append(Value("Empty cells", Number(empty, Unit.COUNT)))
    if total:
        values.append(Value("H", nats(entropy(counts / total))))
    plots, grids = [], []
    for name, labels, margin in margins:
        shown = margin[:_MOST_BARS]
        title = name if len(shown) == len(margin) else f"{name}: the first {_MOST_BARS} of {len(margin):,}"
        scale = Scale(name, categories=labels[:_MOST_BARS])
        plots.append(Plot(title, scale, Scale("Count"), (Bars(np.arange(len(shown)), shown),)))
        shares = Column("Share", margin / (total or 1), Unit.SHARE)
        grids.append(Grid(name, (Column(name, labels), Column("Count", margin, Unit.COUNT), shares)))
    return [Values(tuple(values)), *plots[:4], *grids]


def _series(series: Series) -> tuple[list[Block], dict[str, object]]:
    times = np.arange(1.0, len(series.values) + 1) if series.times is None else series.times
    blocks: list[Block] = [
        Plot(name, Scale(series.time_unit.capitalize()), Scale(name), (Line(times, column, width=1.2),), wide=True)
        for name, column in zip(series.columns[:4], series.values.T, strict=False)
    ]
    known = np.ma.masked_invalid(series.values)
    summaries = {"Mean": known.mean(0), "Standard deviation": known.std(0), "Least": known.min(0), "Most": known.max(0)}
    columns = [Column(heading, cells.filled(np.nan)) for heading, cells in summaries.items()]
    gaps = Column("Gaps", np.isnan(series.values).sum(0), Unit.COUNT)
    blocks.append(Grid("Columns", (Column("Column", series.columns), *columns, gaps)))
    rows = Column("Row", np.arange(1, len(series.values) + 1), Unit.COUNT)
    values = (Column(name, column, help=name) for name, column in zip(series.columns, series.values.T, strict=True))
    blocks.append(Grid("Values", (rows, *values)))
    return blocks, {"shape": series.values.shape, "labels": [series.columns], "total": len(series.values)}


ANALYSIS = Analysis(
    title="Description",
    summary="The shape, labels and frequencies of a dataset.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Dataset,
    examples=("hair-eye",),
)
