"""Independent components beside principal components (section 5.2), and two mixed signals to turn by hand."""

import functools
import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.series.numeric import FROM_DATA, columns_option, complete_rows, source_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.series import ica
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Series
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import OptionSet, RealOption, seed_option
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    matrix_grid,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Points, Scale

_MOST_COLUMNS = 20
_LEAST_ROWS = 20
_MOST_POINTS = 1000
_MOST_STEPS = 300
_MOST_TRACES = 6
_MIXING = math.radians(-35)
_ANGLES = np.arange(91.0)

_WORKING = (
    Formula(
        r"I(Y) = \sum_i H(Y_i) - H(X) - \ln |\det W|, \qquad Y = WX",
        "The mutual information of the components Y of the data X.",
    ),
    Note(
        "Principal components, scaled to variance 1, are uncorrelated, and stay so under any rotation. A rotation "
        "changes only the sum of their entropies. The independent components make that sum least, and so lie as far "
        "from the normal law as they can."
    ),
    Formula(
        r"H(Y_i) \approx \frac{1}{n} \sum_t \ln \left( \frac{n}{2m} (y_{(t+m)} - y_{(t-m)}) \right),"
        r"\qquad m = \sqrt{n}/2",
        "Each entropy is estimated from the spacings of the sorted values.",
    ),
)


class Options(OptionSet, prefix="ica"):
    source = source_option("signals", "Two signals, by hand")
    angle = RealOption[float](
        "Rotation",
        0.0,
        -360,
        360,
        slider=(0, 100),
        help="The angle in degrees by which to turn the two mixtures.",
        when={"source": ("signals",)},
    )
    columns = columns_option()
    seed = replace(seed_option(), when=FROM_DATA)


def needs(series: Series) -> str | None:
    return None if len(series.columns) > 1 else "two or more numeric columns"


def run(series: Series | None, options: Options, context: Context) -> Report:
    if series is None or options.source == "signals":
        return _by_hand(options.angle)
    sample = complete_rows(series, options.columns, 2, _MOST_COLUMNS)
    count, size = sample.rows.shape
    if count < (least := max(_LEAST_ROWS, 3 * size)):
        raise Refusal(f"Estimating the entropies of {size} columns needs at least {least} rows, and there are {count}.")
    deviations = np.sqrt(np.diag(sample.covariance))
    standard = np.ascontiguousarray(((sample.rows - sample.rows.mean(axis=0)) / deviations).T)
    found = ica.separate(standard, np.random.default_rng(options.seed), context.progress)
    principal, independent = found.principal @ standard, found.unmixing @ standard
    pcs, ics = (tuple(f"{kind} {index + 1}" for index in range(size)) for kind in ("PC", "IC"))
    stages = np.array([found.information_before, found.information_principal, found.information_after])
    notes = list(sample.notes)
    if (normal := int((found.negentropies < found.noise).sum())) > 1:
        text = (
            f"The last {normal} components cannot be told from normal ones, so any rotation of them would do as well."
        )
        notes.append(Note(text, True))
    if any(len(np.unique(values[: ica.MOST_ROWS])) < 10 for values in standard):
        notes.append(Note("A column has fewer than ten different values. The method is meant for measurements.", True))
    stage_names = ("Columns", "Principal", "Independent")
    mixing = np.linalg.inv(found.unmixing)
    components = Series(
        name=f"{series.name}, components",
        origin=f"The independent components of {series.name}.",
        columns=ics,
        values=independent.T,
        times=sample.times,
        time_unit=series.time_unit,
    )
    summary = (
        Column("Component", [str(index + 1) for index in range(size)]),
        Column("PC: share of variance", found.variances / size, Unit.SHARE),
        Column("IC: share of variance", (mixing**2).sum(axis=0) / size, Unit.SHARE),
        Column("IC: K from the normal", found.negentropies, Unit.NATS),
    )
    before, between, after = map(nats, stages.tolist())
    sentence = ("The columns share about ", before, ". Principal components leave ", between)
    labels = ("Information, columns", "Principal components", "Independent components")
    figures = (
        Value(label, n, "Estimated mutual information.")
        for label, n in zip(labels, (before, between, after), strict=True)
    )
    blocks: tuple[Block, ...] = (
        Verdict((*sentence, ", and independent components ", after, "."), ("From ", before, " to ", after)),
        Values((*figures, Value("n", Number(count, Unit.COUNT)))),
        *notes,
        _traces("Principal components", principal, pcs, Ink.MODEL),
        _traces("Independent components", independent, ics, Ink.FIT),
        _cloud("The first two principal components", principal, pcs, Ink.MODEL),
        _cloud("The first two independent components", independent, ics, Ink.FIT),
        _traces("The columns, standardised", standard, sample.names, Ink.DATA),
        Plot(
            "Estimated mutual information",
            Scale(categories=stage_names),
            Scale("Information", information=True),
            tuple(
                Bars(np.array([i]), stages[[i]], 0.6, ink=ink) for i, ink in enumerate((Ink.DATA, Ink.MODEL, Ink.FIT))
            ),
        ),
        Grid("Components", summary),
        matrix_grid("Correlations with ICs", "Column", sample.names, ics, mixing),
        matrix_grid("Correlations with PCs", "Column", sample.names, pcs, np.linalg.inv(found.principal)),
        matrix_grid("Unmixing weights", "Column", sample.names, ics, (found.unmixing / deviations).T),
        Offer("Add the independent components as a dataset", components),
        Section("Show the working", _WORKING),
    )
    values = {
        "information_before": found.information_before,
        "information_principal": found.information_principal,
        "information_after": found.information_after,
        "unmixing": found.unmixing / deviations,
        "mixing": mixing * deviations[:, None],
        "principal": found.principal / deviations,
        "variances": found.variances,
        "negentropies": found.negentropies,
    }
    return Report(blocks, values)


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


def _cloud(title: str, rows: Floats, names: tuple[str, ...], ink: Ink, reach: float | None = None) -> Plot:
    x, y = rows[:2, :: math.ceil(rows.shape[1] / _MOST_POINTS)]
    across, up = (Scale(name, limits=(-reach, reach) if reach else None) for name in names[:2])
    return Plot(title, across, up, (Points(x, y, size=3.5, opacity=0.7, ink=ink),), isometric=True)


@functools.cache
def _signals() -> tuple[Floats, float, Floats]:
    """Two mixtures of a sine and a sawtooth, their joint entropy, and their information at each of `_ANGLES`."""
    time = np.arange(_MOST_POINTS)
    sources = np.stack([np.sin(time / 9.1), time / 35.38 % 1])
    sources = (sources - sources.mean(axis=1, keepdims=True)) / sources.std(axis=1, keepdims=True)
    mixed, joint = ica.rotation(_MIXING) @ sources, float(ica.entropies(sources).sum())
    return mixed, joint, np.maximum(0.0, ica.entropy_by_angle(mixed, np.radians(_ANGLES)) - joint)


def _by_hand(angle: float) -> Report:
    mixed, joint, curve = _signals()
    turned = ica.rotation(math.radians(angle)) @ mixed
    information = max(0.0, float(ica.entropies(turned).sum()) - joint)
    best, correlation = float(_ANGLES[curve.argmin()]), float(np.mean(turned[0] * turned[1]))
    apart = abs((angle - best + 45) % 90 - 45) <= 1
    ending = (
        ": the sine and the sawtooth are apart." if apart else ". Turn them until a sine and a sawtooth come apart."
    )
    ink, names = Ink.FIT if apart else Ink.DATA, ("First", "Second")
    here = Points(np.array([angle % 90]), np.array([information]), "diamond", 12.0, ink=ink)
    figures = (
        Value("Rotation", f"{angle:g}°"),
        Value("Mutual information", nats(information), "Estimated from the spacings of the values."),
        Value(
            "Correlation", Number(round(correlation, 2)), "No rotation changes it much, so it cannot find the signals."
        ),
    )
    blocks: tuple[Block, ...] = (
        Verdict(
            (f"At {angle:g}° the two signals are uncorrelated, and share ", nats(information), ending),
            ("Two signals share ", nats(information)),
        ),
        Values(tuple(figures)),
        _cloud("One signal against the other", turned, names, ink, 2.5),
        Plot(
            "Mutual information at each angle",
            Scale("Rotation (degrees)"),
            Scale("Information", information=True),
            (Line(_ANGLES, curve, ink=Ink.MUTED), here),
        ),
        _traces("The two signals", turned, names, ink),
        Section("Show the working", _WORKING),
    )
    return Report(blocks, {"angle": angle, "information": information, "correlation": correlation, "best_angle": best})


ANALYSIS = Analysis(
    title="Independent components",
    summary="Which mixtures of the variables share the least information?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Series,
    requirement=needs,
    standalone=True,
    quick=False,
    examples=("mixed-signals",),
)
