"""A series cut into a few classes, so that the tests of sequences and of tables can take it."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.series.numeric import column_option, require_variation
from relentgui.analyses.series.sharing import innovations
from relentgui.analyses.series.spacing import Spaced, evenly_spaced, gaps_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import entropy
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.series import classes
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Axis, Series, Table
from relentgui.model.data.texts import Text
from relentgui.model.data.times import time_scale
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import Choice, IntegerOption, OptionSet, Vector
from relentgui.model.report.blocks import Block, Column, Grid, Note, Offer, Report, Value, Values, Verdict, matrix_grid
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Line, Mark, Plot, Points, Rule, Scale
from relentgui.model.selection import OneSeries

_MOST_CLASSES = 26
_MOST_DRAWN = 600
_MOST_QUOTED = 40
_MOST_CROSSED = 16
_MOST_CELLS = 1 << 16
_NAMES = {2: ("low", "high"), 3: ("low", "middle", "high")}


class Options(OptionSet, prefix="symbols"):
    """The column, and where to cut it."""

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Symbols:
    """A series as a sequence of classes.

    classes_asked: how many classes the quantiles were to give, or None for thresholds.
    crossed: all the columns cut and crossed, if such a table is of a usable size.
    """

    data: Spaced
    cuts: Floats
    classes_asked: int | None
    text: Text
    counts: Ints
    transitions: Ints
    entropy: float
    conditional_entropy: float
    conditional_estimate: Estimate | None
    crossed: Table | None
    has_times: bool


def compute(series: Series, options: Options, context: Context) -> Symbols:
    """Cut one column into classes, and count them and their transitions."""
    data = evenly_spaced(series, options.column, options.gaps)
    require_variation(data.values, data.subject)
    at_quantiles = options.cut == "quantiles"
    cuts = classes.quantile_cuts(data.values, options.classes) if at_quantiles else _thresholds(data, options)
    names = _class_names(len(cuts) + 1)
    codes = np.searchsorted(cuts, data.values).astype(np.int32)
    counts = np.bincount(codes, minlength=len(names))
    if not counts.all():
        empty_range = _ranges(cuts)[counts.argmin()]
        low = format_number(data.values.min())
        high = format_number(data.values.max())
        raise Refusal(f"No value lies {empty_range}. The series runs from {low} to {high}.", "thresholds")
    edges = "; ".join(format_number(cut) for cut in cuts)
    text = Text(
        name=f"{series.name}, {len(names)} symbols",
        origin=f"“{options.column}” of {series.name}, cut at {edges}. {series.origin}".strip(),
        symbols=names,
        codes=codes,
        separator=" ",
        alphabet="states",
    )
    transitions = classes.transition_counts(codes, len(names))
    return Symbols(
        data=data,
        cuts=cuts,
        classes_asked=options.classes if at_quantiles else None,
        text=text,
        counts=counts,
        transitions=transitions,
        entropy=entropy(counts / len(codes)),
        conditional_entropy=classes.conditional_entropy(transitions),
        conditional_estimate=classes.conditional_entropy_estimate(
            data.values, cuts, context.level, at_quantiles=at_quantiles
        ),
        crossed=_crossed_table(series, options.classes, context) if at_quantiles else None,
        has_times=series.times is not None,
    )


def _thresholds(data: Spaced, options: Options) -> Floats:
    if options.thresholds is None:
        return np.array([data.values.mean()])
    cuts = np.unique(options.thresholds)
    if len(cuts) >= _MOST_CLASSES:
        raise Refusal(f"Give at most {_MOST_CLASSES - 1} thresholds.", "thresholds")
    return cuts


def _class_names(count: int) -> tuple[str, ...]:
    return _NAMES.get(count) or tuple(chr(ord("a") + index) for index in range(count))


def _ranges(cuts: Floats) -> list[str]:
    """The values of each class, in words."""
    edges = [format_number(cut) for cut in cuts]
    inner = [f"above {low}, up to {high}" for low, high in itertools.pairwise(edges)]
    return [f"up to {edges[0]}", *inner, f"above {edges[-1]}"]


def _crossed_table(series: Series, class_count: int, context: Context) -> Table | None:
    """Every column cut at its own quantiles and crossed with the others, if such a table is of a usable size.

    The tests of a table take its cases to be independent, so rows with times are replaced by their innovations.
    """
    if not 2 <= len(series.columns) <= _MOST_CROSSED:
        return None
    is_complete = np.isfinite(series.values).all(axis=1)
    rows = series.values[is_complete]
    if not len(rows):
        return None
    if series.times is not None:
        rows = innovations(rows, series.times[is_complete], series.time_unit, context).rows
    cuts = [classes.quantile_cuts(values, class_count) for values in rows.T]
    shape = [len(column_cuts) + 1 for column_cuts in cuts]
    if math.prod(shape) > _MOST_CELLS:
        return None
    return Table(
        name=f"{series.name}, in classes" if series.times is None else f"{series.name}, surprises in classes",
        origin=series.origin,
        axes=tuple(Axis(name, _class_names(size)) for name, size in zip(series.columns, shape, strict=True)),
        values=classes.crossed_counts(rows, cuts),
    )


def present(result: Symbols) -> Report:
    """The offer of the symbols as a dataset, with their counts and entropies."""
    names = result.text.symbols
    verdict = Verdict(
        f"{result.data.subject} is cut into {len(names)} symbols, which can be added as a dataset to test their order.",
        f"{len(names)} symbols, for the order test",
    )
    figures = (
        Value("n", Number(len(result.text.codes), Unit.COUNT), term="sample_size"),
        Value("Entropy of a symbol", nats(result.entropy), term="entropy"),
        Value("Given the one before", nats(result.conditional_entropy), term="conditional_entropy"),
        *estimate_blocks.figures("Given the one before", result.conditional_estimate),
    )
    blocks: list[Block] = [verdict, Values(figures), *result.data.notes]
    if result.classes_asked and len(names) < result.classes_asked:
        text = f"Equal values leave {len(names)} classes in place of {result.classes_asked}."
        blocks.append(Note(text, warning=True))
    blocks.append(Offer("Add the symbols as a dataset", result.text))
    if result.crossed is not None:
        crossed = "the columns’ surprises" if result.has_times else "all the columns"
        blocks.append(Offer(f"Add {crossed}, cut and crossed, as a table", result.crossed))
    columns = (
        Column("Symbol", names),
        Column("Values", _ranges(result.cuts)),
        Column("Count", result.counts, Unit.COUNT),
    )
    blocks += [
        _classes_plot(result),
        _first_symbols(result.text),
        Grid("Classes", columns),
        matrix_grid("Transitions", "From, to", names, names, result.transitions, Unit.COUNT),
    ]
    values = {
        "thresholds": result.cuts,
        "symbols": names,
        "counts": result.counts,
        "transitions": result.transitions,
        "entropy": result.entropy,
        "conditional_entropy": result.conditional_entropy,
        **estimate_blocks.values("conditional_entropy", result.conditional_estimate),
    }
    return Report(tuple(blocks), values)


def _first_symbols(text: Text) -> Note:
    opening = text.render(text.codes[:_MOST_QUOTED])
    return Note(f"{opening} …" if len(text.codes) > _MOST_QUOTED else opening)


def _classes_plot(result: Symbols) -> Plot:
    data = result.data
    times, time_axis = time_scale(data.times[:_MOST_DRAWN], data.unit)
    shown = data.values[:_MOST_DRAWN]
    marks: list[Mark] = [Line(times, shown, width=1.0, ink=Ink.MUTED)]
    marks += [Rule(y=cut, ink=Ink.MUTED) for cut in result.cuts]
    for code, name in enumerate(result.text.symbols):
        inside = result.text.codes[:_MOST_DRAWN] == code
        marks.append(Points(times[inside], shown[inside], size=6.0, ink=SERIES[code % len(SERIES)], label=name))
    title = "The series and its classes"
    if len(data.values) > _MOST_DRAWN:
        title = f"{title}: first {_MOST_DRAWN}"
    return Plot(title, time_axis, Scale("Value"), tuple(marks), wide=True)


ANALYSIS = Analysis(
    title="Cut into symbols",
    summary="Turn a series into a sequence of classes, whose Markov order can be tested.",
    options=Options,
    compute=compute,
    present=present,
    takes=Series,
    selection=OneSeries,
    examples=("sunspots",),
)
