"""The two results of the analysis of independent components, and their reports."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.series.numeric import Sample, sample_notes
from relentgui.analyses.series.sharing import Sharing
from relentgui.maths.arrays import Floats
from relentgui.maths.series import ica
from relentgui.model.data.datasets import Series
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import with_hint
from relentgui.model.report.plots import Bars, Line, Plot, Points, Scale

_MOST_POINTS = 1000
_MOST_STEPS = 300
_MOST_TRACES = 6

_WORKING = (
    Formula(
        r"I(Y) = \sum_i H(Y_i) - H(X) - \log |\det W|, \qquad Y = WX",
        "The mutual information of the components Y of the data X.",
    ),
    Note(
        "Principal components, scaled to variance 1, are uncorrelated, and stay so under any rotation. A rotation "
        "changes only the sum of their entropies. The independent components make that sum least, and so lie as far "
        "from the normal law as they can."
    ),
    Formula(
        r"H(Y_i) \approx \frac{1}{n} \sum_t \log \left( \frac{n}{2m} (y_{(t+m)} - y_{(t-m)}) \right),"
        r"\qquad m = \sqrt{n}/2",
        "Each entropy is estimated from the spacings of the sorted values.",
    ),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Separation:
    """The components of a sample. `standard`, `principal` and `independent` are (k, n), with variances of 1."""

    series: Series
    sample: Sample
    deviations: Floats
    components: ica.Components
    sharing: Sharing
    removal: ica.Removal
    standard: Floats
    principal: Floats
    independent: Floats
    has_coarse_column: bool

    @property
    def unmixing_weights(self) -> Floats:
        """The map from the centred columns, in their own units, to the independent components."""
        return self.components.unmixing / self.deviations


@dataclass(frozen=True, eq=False, kw_only=True)
class TurnedSignals:
    """Two mixed signals (2, n) after a rotation. Angles are in degrees."""

    angle: float
    signals: Floats
    information: float
    correlation: float
    best_angle: float
    are_apart: bool
    angles: Floats
    information_by_angle: Floats


def present(result: Separation | TurnedSignals) -> Report:
    """The report of either result."""
    if isinstance(result, TurnedSignals):
        return _signals_report(result)
    return _separation_report(result)


def _separation_report(result: Separation) -> Report:
    components = result.components
    columns = result.sample.names
    numbers = [str(index + 1) for index in range(len(columns))]
    pcs = tuple(f"PC {number}" for number in numbers)
    ics = tuple(f"IC {number}" for number in numbers)
    summary = (
        Column("Component", numbers),
        Column("PC: share of variance", components.principal_shares, Unit.SHARE, term="principal_components"),
        Column("IC: share of variance", components.independent_shares, Unit.SHARE, term="independent_components"),
        Column("IC: K from the normal", components.negentropies, Unit.NATS, term="independent_components"),
    )
    blocks: tuple[Block, ...] = (
        result.sharing.too_close or _verdict(result),
        _figures(result),
        *_notes(result),
        _traces("Independent components", result.independent, ics, Ink.FIT),
        _traces("Principal components", result.principal, pcs, Ink.MODEL),
        _cloud("The first two principal components", result.principal, pcs, Ink.MODEL),
        _cloud("The first two independent components", result.independent, ics, Ink.FIT),
        _traces("The columns, standardised", result.standard, columns, Ink.DATA),
        _information_bars(components),
        Grid("Components", summary),
        matrix_grid("Correlations with ICs", "Column", columns, ics, components.mixing),
        matrix_grid("Correlations with PCs", "Column", columns, pcs, components.principal_loadings),
        matrix_grid("Unmixing weights", "Column", columns, ics, result.unmixing_weights.T),
        _offer(result, ics),
        working_section(_WORKING),
    )
    values = {
        "information_before": components.information_before,
        "information_principal": components.information_principal,
        "information_after": components.information_after,
        "unmixing": result.unmixing_weights,
        "mixing": components.mixing * result.deviations[:, None],
        "principal": components.principal / result.deviations,
        "variances": components.variances,
        "negentropies": components.negentropies,
        "are_columns": components.are_columns,
        "removed_chance": result.removal.chance,
        **estimate_blocks.values("removed", result.removal.estimate),
        **result.sharing.values,
    }
    return Report(blocks, values)


def _verdict(result: Separation) -> Verdict:
    p = result.sharing.cited
    if not result.sharing.is_found:
        sentence = f"The columns show no more dependence than chance would give ({p}), so there is nothing to separate."
        return Verdict(sentence, "Nothing to separate", "kept")
    if result.components.are_columns:
        sentence = f"The columns depend on one another ({p}), but no mixture of them is more independent than they are."
        return Verdict(sentence, "No mixture does better", "rejected")
    before = nats(result.components.information_before)
    after = nats(result.components.information_after)
    shared = (f"The columns depend on one another ({p}): they share about ", before)
    remaining = (", and their independent components ", after, ".")
    return Verdict((*shared, *remaining), ("From ", before, " to ", after), "rejected")


def _figures(result: Separation) -> Values:
    components = result.components
    text = "Estimated mutual information."
    chance_help = "What unmixing seems to remove once each column is shuffled, so that they are independent."
    sharing = result.sharing
    removed = "Removed beyond their pasts" if sharing.has_times or sharing.is_drift else "Information removed"
    figures = (
        Value("Information, columns", nats(components.information_before), text, term="mutual_information"),
        Value("Independent components", nats(components.information_after), text, term="independent_components"),
        Value("Chance level", nats(result.removal.chance), chance_help, term="chance_level"),
        sharing.figure,
        *estimate_blocks.figures(removed, result.removal.estimate),
        Value("Principal components", nats(components.information_principal), text, term="principal_components"),
        Value("n", Number(len(result.sample.rows), Unit.COUNT), term="sample_size"),
    )
    return Values(figures)


def _notes(result: Separation) -> list[Note]:
    notes = sample_notes(result.sample) + result.sharing.notes
    if result.components.are_columns:
        return [*notes, Note("The independent components are the columns themselves, standardised.", is_scope=True)]
    count = result.components.normal_count
    if count > 1:
        text = f"The last {count} components cannot be told from normal ones, so any rotation of them would do as well."
        notes.append(Note(text, warning=True))
    if result.has_coarse_column:
        text = "A column has fewer than ten different values. The method is meant for measurements."
        notes.append(Note(text, warning=True))
    return notes


def _information_bars(components: ica.Components) -> Plot:
    bars = (
        Bars(np.array([0]), np.array([components.information_before]), 0.6, ink=Ink.DATA),
        Bars(np.array([1]), np.array([components.information_principal]), 0.6, ink=Ink.MODEL),
        Bars(np.array([2]), np.array([components.information_after]), 0.6, ink=Ink.FIT),
    )
    stages = Scale(categories=("Columns", "Principal", "Independent"))
    return Plot("Estimated mutual information", stages, Scale("Information", information=True), bars)


def _offer(result: Separation, names: tuple[str, ...]) -> Offer:
    dataset = Series(
        name=f"{result.series.name}, components",
        origin=f"The independent components of {result.series.name}.",
        columns=names,
        values=result.independent.T,
        times=result.sample.times,
        time_unit=result.series.time_unit,
    )
    return Offer("Add the independent components as a dataset", dataset)


def _traces(title: str, rows: Floats, names: tuple[str, ...], ink: Ink) -> Plot:
    """The first rows, one above another, each scaled to fill its lane."""
    shown = rows[:_MOST_TRACES, :_MOST_STEPS]
    steps = np.arange(1, shown.shape[1] + 1)
    lanes = (
        Line(steps, 0.42 * row / (np.abs(row).max() or 1.0) - lane, width=1.6, ink=ink)
        for lane, row in enumerate(shown)
    )
    ticks = tuple((-float(lane), name) for lane, name in enumerate(names[: len(shown)]))
    across = Scale("Row" if shown.shape[1] == rows.shape[1] else f"Row, of the first {_MOST_STEPS}", whole=True)
    return Plot(title, across, Scale(ticks=ticks, limits=(0.5 - len(shown), 0.5)), tuple(lanes))


def _cloud(
    title: str, rows: Floats, names: tuple[str, ...], ink: Ink, limits: tuple[float, float] | None = None
) -> Plot:
    """The second row against the first."""
    x, y = rows[:2, :: math.ceil(rows.shape[1] / _MOST_POINTS)]
    points = Points(x, y, size=3.5, opacity=0.7, ink=ink)
    return Plot(title, Scale(names[0], limits=limits), Scale(names[1], limits=limits), (points,), isometric=True)


def _signals_report(result: TurnedSignals) -> Report:
    information = nats(result.information)
    if result.are_apart:
        ending = ": the sine and the sawtooth are apart."
        ink = Ink.FIT
    else:
        ending = with_hint(".", "Turn them until a sine and a sawtooth come apart.")
        ink = Ink.DATA
    sentence = (f"At {result.angle:g}° the two signals are uncorrelated, and share ", information, ending)
    correlation = Number(round(result.correlation, 2))
    figures = (
        Value("Rotation", f"{result.angle:g}°"),
        Value(
            "Mutual information", information, "Estimated from the spacings of the values.", term="mutual_information"
        ),
        Value("Correlation", correlation, "No rotation changes it much, so it cannot find the signals."),
    )
    names = ("First", "Second")
    curve = Line(result.angles, result.information_by_angle, ink=Ink.MUTED)
    here = Points(np.array([result.angle % 90]), np.array([result.information]), "diamond", 12.0, ink=ink)
    information_axis = Scale("Information", information=True)
    blocks: tuple[Block, ...] = (
        Verdict(sentence, ("Two signals share ", information)),
        Values(figures),
        _cloud("One signal against the other", result.signals, names, ink, limits=(-2.5, 2.5)),
        Plot("Mutual information at each angle", Scale("Rotation (degrees)"), information_axis, (curve, here)),
        _traces("The two signals", result.signals, names, ink),
        working_section(_WORKING),
    )
    values = {
        "angle": result.angle,
        "information": result.information,
        "correlation": result.correlation,
        "best_angle": result.best_angle,
    }
    return Report(blocks, values)
