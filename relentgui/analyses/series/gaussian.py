"""The law of most entropy for a given covariance, and the information that its variables share."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.analyses.series.numeric import Sample, columns_option, complete_rows, is_measurements, source_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.series import gaussian
from relentgui.maths.series.gaussian import SHORTFALLS, Normal
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Series
from relentgui.model.numbers import Number, Unit, Words, format_number, nats
from relentgui.model.options import OptionSet, Vectors
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    matrix_grid,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Heat, Line, Mark, Plot, Points, Scale, Shading

_MOST_VARIABLES = 200
_MOST_DRAWN = 1500
_TYPED = {
    "Two variables": ["1, 0.8", "0.8, 1"],
    "One variable": ["1"],
    "A chain of three": ["1, 0.7, 0.49", "0.7, 1, 0.7", "0.49, 0.7, 1"],
}


class Options(OptionSet, prefix="gaussian"):
    source = source_option("typed", "A typed matrix")
    covariance = Vectors(
        "Covariance matrix",
        lambda size: _TYPED["Two variables"],
        help="A row of the matrix.",
        free=True,
        presets={name: lambda size, rows=rows: rows for name, rows in _TYPED.items()},  # type: ignore[misc]
        when={"source": ("typed",)},
    )
    columns = columns_option()


def _checked(matrix: Floats, names: Sequence[str], field: str | None) -> Floats:
    rows, columns = matrix.shape
    if rows != columns:
        raise Refusal(f"A covariance matrix is square, and this one is {rows} × {columns}. Give one row a line.", field)
    if rows > _MOST_VARIABLES:
        raise Refusal(f"The matrix has {rows} variables, and the most is {_MOST_VARIABLES}.", field)
    for name, variance in zip(names, np.diag(matrix), strict=True):
        if variance <= 0:
            raise Refusal(f"The matrix is not positive definite: the variance of {name} must be above 0.", field)
    if np.abs(matrix).max() > 1e100 or np.diag(matrix).min() < 1e-100:
        raise Refusal("Variances must lie between 10⁻¹⁰⁰ and 10¹⁰⁰. Express the variables in other units.", field)
    correlation = gaussian.correlation_of(matrix)
    if (uneven := np.abs(correlation - correlation.T) > 1e-9).any():
        i, j = np.argwhere(uneven)[0]
        raise Refusal(
            f"A covariance matrix is symmetric, but row {i + 1} has {matrix[i, j]:.10g} in column {j + 1}, and "
            f"row {j + 1} has {matrix[j, i]:.10g} in column {i + 1}.",
            field,
        )
    if dependent := gaussian.first_dependent(np.clip(correlation, -2, 2)):
        name = names[dependent[0]]
        cause = f"{name} is a linear combination of the variables before it, so the entropy is −∞"
        if dependent[1] < -1e-9:
            cause = f"no variable can have the covariances that {name} has with those before it"
        raise Refusal(f"The matrix is not positive definite: {cause}.", field)
    return (matrix + matrix.T) / 2


def _is_matrix(series: Series) -> bool:
    """A square, symmetric file. As observations its covariance would be singular, so nothing else can be meant."""
    rows, columns = series.values.shape
    return rows == columns and np.allclose(series.values, series.values.T, rtol=1e-9, atol=0)


def run(series: Series | None, options: Options, context: Context) -> Report:
    sample, notes = None, []
    if series is None or options.source == "typed":
        names = tuple(f"X{index + 1}" for index in range(len(options.covariance)))
        covariance = _checked(np.array(options.covariance), names, "covariance")
    elif _is_matrix(series) and options.columns:
        names, places = options.columns, [series.columns.index(name) for name in options.columns]
        covariance = _checked(series.values[np.ix_(places, places)], names, None)
        notes = [Note(f"{series.name} is square and symmetric, so it is taken as a covariance matrix.")]
    else:
        sample = complete_rows(series, options.columns, 1, _MOST_VARIABLES)
        names, covariance, notes = sample.names, sample.covariance, list(sample.notes)
    law, size = gaussian.normal(covariance), len(names)
    others = {name: law.entropy - size * loss for name, loss in SHORTFALLS.items()}
    given = "covariance" if size > 1 else "variance"
    start = (f"Of all laws with this {given}, the normal has the most entropy: ", nats(law.entropy), ".")
    shared = (f" Its {size} variables share ", nats(law.information), " of mutual information.")
    brief: Words = ("Mutual information ", nats(law.information)) if size > 1 else ("Entropy ", nats(law.entropy))
    figures = [
        Value("Entropy, normal", nats(law.entropy), "½ ln det(2πe Σ). It depends on the units, and may be negative."),
        *(Value(name.capitalize(), nats(h), f"With the same {given}.") for name, h in others.items()),
    ]
    if size > 1:
        figures.append(Value("Mutual information", nats(law.information), "−½ ln det R, whatever the units."))
    if sample:
        figures.append(Value("n", Number(len(sample.rows), Unit.COUNT)))
    blocks: tuple[Block, ...] = (
        Verdict((*start, *shared) if size > 1 else start, brief),
        Values(tuple(figures)),
        *notes,
        _densities(names[0], covariance[0, 0], sample),
        *([_ellipses(names, covariance, law, sample)] if size > 1 else []),
        *([_shared(names, law)] if size > 2 else []),
        *_grids(names, covariance, law),
        Section("Show the working", _working(law, sample is not None)),
    )
    values = {
        "variables": names,
        "covariance": covariance,
        "entropy": law.entropy,
        "entropies": law.entropies,
        "mutual_information": law.information,
        "pairwise_information": law.pairwise,
        "partial_correlations": law.partial_correlation,
    }
    return Report(blocks, values | {f"entropy_{name}": value for name, value in others.items()})


def _densities(name: str, variance: float, sample: Sample | None) -> Plot:
    deviation, mean = math.sqrt(variance), float(sample.rows[:, 0].mean()) if sample else 0.0
    corners = math.sqrt(3) * np.array([-1.000001, -0.999999, 0.999999, 1.000001])
    standard = np.sort(np.append(np.linspace(-4, 4, 161), corners))
    x, heights = mean + deviation * standard, gaussian.densities(standard)
    marks: list[Mark] = [
        Line(x, heights["uniform"] / deviation, "dotted", ink=Ink.RIVAL, label="Uniform"),
        Line(x, heights["laplace"] / deviation, "dashed", ink=Ink.MODEL, label="Laplace"),
        Line(x, heights["normal"] / deviation, width=2.6, ink=Ink.FIT, label="Normal"),
    ]
    if sample:
        bins = int(np.clip(2 * math.sqrt(len(sample.rows)), 8, 60))
        counts, edges = np.histogram((sample.rows[:, 0] - mean) / deviation, bins, (-4, 4))
        centres, width = mean + deviation * (edges[1:] + edges[:-1]) / 2, 8 * deviation / bins
        marks.insert(0, Bars(centres, counts / len(sample.rows) / width, 0.94 * width, opacity=0.35, label="Data"))
    return Plot("Three laws with one variance", Scale(name), Scale("Density"), tuple(marks))


def _ellipses(names: Sequence[str], covariance: Floats, law: Normal, sample: Sample | None) -> Plot:
    """The pair that shares most, with the ellipses that hold 50% and 95% of its normal law."""
    pair = list(divmod(int((law.pairwise - np.eye(len(names))).argmax()), len(names)))
    angles = np.append(np.linspace(0, 2 * math.pi, 91), np.nan)
    circles = np.hstack([math.sqrt(-2 * math.log(p)) * np.stack([np.cos(angles), np.sin(angles)]) for p in (0.5, 0.05)])
    mean = sample.rows[:, pair].mean(axis=0)[:, None] if sample else 0.0
    deviations = np.sqrt(np.diag(covariance)[pair])[:, None]
    apart = mean + deviations * circles
    joint = mean + deviations * (np.linalg.cholesky(law.correlation[np.ix_(pair, pair)]) @ circles)
    marks: list[Mark] = [
        Line(apart[0], apart[1], "dashed", 1.5, ink=Ink.MODEL, label="Independent"),
        Line(joint[0], joint[1], ink=Ink.FIT, label="Normal: 50%, 95%"),
    ]
    if sample:
        x, y = sample.rows[:: math.ceil(len(sample.rows) / _MOST_DRAWN), pair].T
        marks.insert(0, Points(x, y, size=4.0, opacity=0.6, label="Data"))
    title = f"{'The closest pair' if len(names) > 2 else 'The pair'}: r = {format_number(law.correlation[*pair])}"
    return Plot(title, Scale(names[pair[0]]), Scale(names[pair[1]]), tuple(marks))


def _shared(names: tuple[str, ...], law: Normal) -> Plot:
    shading, end = Shading(0.0, float(law.pairwise.max()), "Information", information=True), len(names) - 0.5
    heat = Heat(_off_diagonal(law.pairwise), shading, -0.5, end, -0.5, end)
    return Plot(
        "Mutual information of each pair", Scale(categories=names), Scale(categories=names, downward=True), (heat,)
    )


def _off_diagonal(matrix: Floats) -> Floats:
    return np.where(np.eye(len(matrix), dtype=bool), np.nan, matrix)


def _grids(names: Sequence[str], covariance: Floats, law: Normal) -> list[Grid]:
    columns = (
        Column("Variable", names),
        Column("Variance", np.diag(covariance)),
        Column("Normal", law.entropies, Unit.NATS),
        *(Column(name.capitalize(), law.entropies - loss, Unit.NATS) for name, loss in SHORTFALLS.items()),
    )
    if len(names) == 1:
        return [Grid("Entropies", columns)]
    return [
        Grid("Entropies", (*columns, Column("Shared with the rest", law.with_rest, Unit.NATS))),
        matrix_grid("Mutual information", "", names, names, _off_diagonal(law.pairwise), Unit.NATS),
        matrix_grid("Covariance", "", names, names, covariance),
        matrix_grid("Correlation", "", names, names, law.correlation),
        matrix_grid("Partial correlation", "", names, names, law.partial_correlation),
    ]


def _working(law: Normal, from_data: bool) -> tuple[Formula | Note, ...]:
    caveat = Note(
        "The covariance divides by n. These figures belong to the normal law: data of another shape have less "
        "entropy, and may share more or less information."
    )
    return (
        Formula(
            r"H = \frac{1}{2} \ln \det (2 \pi e \Sigma)",
            ("The normal law with covariance Σ has entropy ", nats(law.entropy), "."),
        ),
        Formula(
            r"H(\mathrm{normal}) - H(f) = K(f \| \mathrm{normal}) \geq 0",
            "Any law f with the same mean and covariance falls short by its relative entropy.",
        ),
        Formula(
            r"H_{\mathrm{Laplace}} = \frac{1}{2} \ln (2 e^2 \sigma^2), \qquad"
            r"H_{\mathrm{uniform}} = \frac{1}{2} \ln (12 \sigma^2)",
            "For one variable. For several, independent ones are mixed linearly so as to have the covariance Σ.",
        ),
        Formula(
            r"I = \sum_i H(X_i) - H = -\frac{1}{2} \ln \det R, \qquad I(X_i; X_j) = -\frac{1}{2} \ln (1 - r_{ij}^2)",
            ("The mutual information depends on the correlations R alone: ", nats(law.information), "."),
        ),
        *([caveat] if from_data else []),
    )


ANALYSIS = Analysis(
    title="Gaussian",
    summary="The law of most entropy for a covariance matrix, and the information that its variables share.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Series,
    standalone=True,
    relevance=lambda series: Relevance(int(is_measurements(series))),
    examples=("iris",),
)
