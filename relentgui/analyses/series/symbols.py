"""A series cut into a few classes, so that the tests of sequences and of tables can take it."""

import itertools

import numpy as np

from relentgui.analyses.series.numeric import column_option, require_variation
from relentgui.analyses.series.spacing import evenly_spaced, gaps_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Axis, Series, Table
from relentgui.model.data.texts import Text
from relentgui.model.data.times import time_scale
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import Choice, IntegerOption, OptionSet, Vector
from relentgui.model.report.blocks import Block, Column, Grid, Note, Offer, Report, Value, Values, Verdict, matrix_grid
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Line, Mark, Plot, Points, Rule, Scale

_MOST_CLASSES = 26
_MOST_DRAWN = 600
_MOST_CELLS = 1 << 16
_NAMES = {2: ("low", "high"), 3: ("low", "middle", "high")}


class Options(OptionSet, prefix="symbols"):
    column = column_option()
    gaps = gaps_option()
    cut = Choice(
        "Cut at",
        {"quantiles": "Quantiles", "thresholds": "Typed thresholds"},
        help="Quantiles give classes of about equal size.",
    )
    classes = IntegerOption[int](
        "Classes", 3, 2, _MOST_CLASSES, slider=(2, 8), help="How many symbols.", when={"cut": ("quantiles",)}
    )
    thresholds = Vector(
        "Thresholds",
        help="A value equal to a threshold goes in the class below it. Left blank, the mean is the one threshold.",
        free=True,
        when={"cut": ("thresholds",)},
    )


def _quantile_cuts(values: Floats, classes: int) -> Floats:
    """Ties can merge classes, but none is empty, and at least two remain unless the values are constant."""
    below_top = values[values < values.max()]
    if not len(below_top):
        return below_top
    cuts = np.quantile(values, np.arange(1, classes) / classes, method="inverted_cdf")
    return np.unique(np.minimum(cuts, below_top.max()))


def _names(count: int) -> tuple[str, ...]:
    return _NAMES.get(count) or tuple(chr(ord("a") + index) for index in range(count))


def run(series: Series, options: Options, context: Context) -> Report:
    data = evenly_spaced(series, options.column, options.gaps)
    require_variation(data.values, data.subject)
    notes: list[Block] = [*data.notes]
    if options.cut == "quantiles":
        cuts = _quantile_cuts(data.values, options.classes)
        if len(cuts) + 1 < options.classes:
            notes.append(Note(f"Equal values leave {len(cuts) + 1} classes in place of {options.classes}.", True))
    else:
        cuts = np.unique(data.values.mean() if options.thresholds is None else options.thresholds)
        if len(cuts) >= _MOST_CLASSES:
            raise Refusal(f"Give at most {_MOST_CLASSES - 1} thresholds.", "thresholds")
    names, codes = _names(len(cuts) + 1), np.searchsorted(cuts, data.values).astype(np.int32)
    counts = np.bincount(codes, minlength=len(names))
    edges = [format_number(cut) for cut in cuts]
    ranges = [f"up to {edges[0]}", *(f"above {a}, up to {b}" for a, b in itertools.pairwise(edges))]
    ranges.append(f"above {edges[-1]}")
    if not counts.all():
        low, high = format_number(data.values.min()), format_number(data.values.max())
        raise Refusal(f"No value lies {ranges[counts.argmin()]}. The series runs from {low} to {high}.", "thresholds")
    text = Text(
        name=f"{series.name}, {len(names)} symbols",
        origin=f"“{options.column}” of {series.name}, cut at {'; '.join(edges)}. {series.origin}".strip(),
        symbols=names,
        codes=codes,
        separator=" ",
        alphabet="states",
    )
    steps = np.bincount(codes[:-1] * len(names) + codes[1:], minlength=len(names) ** 2).reshape(len(names), -1)
    first, pairs = entropy(counts / len(codes)), steps / steps.sum()
    second = max(0.0, entropy(pairs) - entropy(pairs.sum(axis=1)))
    times, scale = time_scale(data.times[:_MOST_DRAWN], data.unit)
    shown = data.values[:_MOST_DRAWN]
    marks: list[Mark] = [Line(times, shown, width=1.0, ink=Ink.MUTED), *(Rule(y=y, ink=Ink.MUTED) for y in cuts)]
    for code, (name, ink) in enumerate(zip(names, itertools.cycle(SERIES))):
        inside = codes[:_MOST_DRAWN] == code
        marks.append(Points(times[inside], shown[inside], size=6.0, ink=ink, label=name))
    figures = (
        Value("n", Number(len(codes), Unit.COUNT)),
        Value("Entropy of a symbol", nats(first)),
        Value("Given the one before", nats(second)),
    )
    title = "The series and its classes" + (f": first {_MOST_DRAWN}" if len(codes) > _MOST_DRAWN else "")
    blocks = (
        Verdict(
            f"{data.subject} is cut into {len(names)} symbols. Add them as a dataset to test their Markov order.",
            f"{len(names)} symbols, for the order test",
        ),
        Values(figures),
        *notes,
        Offer("Add the symbols as a dataset", text),
        *(_table(series, options.classes) if options.cut == "quantiles" else []),
        Plot(title, scale, Scale("Value"), tuple(marks), wide=True),
        Note(text.render(codes[:40]) + " …" * (len(codes) > 40)),
        Grid("Classes", (Column("Symbol", names), Column("Values", ranges), Column("Count", counts, Unit.COUNT))),
        matrix_grid("Transitions", "From, to", names, names, steps, Unit.COUNT),
    )
    values = {"thresholds": cuts, "symbols": names, "counts": counts, "transitions": steps}
    return Report(blocks, values | {"entropy": first, "conditional_entropy": second})


def _table(series: Series, classes: int) -> list[Offer]:
    """Every column cut at its own quantiles and crossed with the others, if such a table is of a usable size."""
    if not 2 <= len(series.columns) <= 16:
        return []
    rows = series.values[np.isfinite(series.values).all(axis=1)]
    if not len(rows):
        return []
    cuts = [_quantile_cuts(values, classes) for values in rows.T]
    shape = [len(each) + 1 for each in cuts]
    if np.prod(shape, dtype=float) > _MOST_CELLS:
        return []
    cells = np.ravel_multi_index([np.searchsorted(c, values) for c, values in zip(cuts, rows.T, strict=True)], shape)
    table = Table(
        name=f"{series.name}, in classes",
        origin=series.origin,
        axes=tuple(Axis(name, _names(size)) for name, size in zip(series.columns, shape, strict=True)),
        values=np.bincount(cells, minlength=np.prod(shape)).reshape(shape).astype(float),
    )
    return [Offer("Add all the columns, cut and crossed, as a table", table)]


ANALYSIS = Analysis(
    title="Cut into symbols",
    summary="Turn a series into a sequence of classes, whose Markov order can be tested.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Series,
    examples=("sunspots",),
)
