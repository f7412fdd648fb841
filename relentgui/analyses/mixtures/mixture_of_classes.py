"""A two-way table as a mixture with adjustable components: the latent-class model (Bavaud 2009, 5.2 and 5.4.2)."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.mixtures.latent_classes import LatentClasses, degrees_of_freedom, fit_latent_classes
from relentgui.maths.significance.calibration import discrepancy
from relentgui.maths.tables import independence
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Number, Unit, format_number, nats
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
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Dash, Line, Plot, Points, Scale

_MOST_WORK = 5e8
"""The most cells that all the steps of all the starts pass over."""


def run(table: Table, classes: int, starts: int, seed: int, context: Context) -> Report:
    counts, n = table.counts, table.total
    shape = int(counts.any(axis=1).sum()), int(counts.any(axis=0).sum())
    if classes > min(shape):
        raise Refusal(
            f"Choose at most {min(shape)}: that many fit this table exactly.",
            "classes",
        )
    steps = int(np.clip(_MOST_WORK / counts.size / starts, 200, 5_000))
    fits = fit_latent_classes(counts / n, classes, starts, steps, np.random.default_rng(seed), context.progress)
    best, information = fits[0], independence.measure(counts).k
    fitted = n * best.fitted
    found = discrepancy(
        counts, fitted, degrees_of_freedom(*shape, classes), degrees_of_freedom(len(counts), counts.shape[1], classes)
    )
    minima = _minima(fits, information)
    explained = float(np.clip(1 - found.k / information, 0, 1)) if information > 1e-15 else 1.0
    reached, names = int((minima == 0).sum()), [f"Class {place + 1}" for place in range(classes)]
    both = f"{table.axes[0].name} and {table.axes[1].name}"
    subject = f"{classes} latent classes explain" if classes > 1 else "One latent class explains"
    brief = f"{subject} {format_number(explained, Unit.SHARE)}"
    sentence = (
        f"{brief} of the dependence between {both}. {reached} of {starts} start{'s' * (starts > 1)} reached this fit."
    )
    figures = [Value("K", nats(found.k)), Value("Mutual information", nats(information), "K with one class.")]
    values: dict[str, object] = {"k": found.k, "mutual_information": information, "explained": explained}
    if table.measure != "proportions":
        figures += [Value("2nK", Number(found.g2, Unit.STATISTIC)), Value("df", Number(found.df, Unit.COUNT))]
        guide = "A guide only: it is too small where counts are low or a class has a share of 0."
        figures += [Value("p, chi-square", Number(found.log10_p_chi2, Unit.LOG10_P), guide)] * bool(found.df)
        values |= {"g2": found.g2, "df": found.df, "log10_p_chi2": found.log10_p_chi2}
    notes = []
    if classes > 1:
        text = (
            "The classes are not unique: two variables fix the fitted table, but seldom the classes that add up to it."
        )
        notes.append(Note(f"{text} Another seed may give other weights with the same K."))
    if stuck := {int(rank) for rank, fit in zip(minima, fits, strict=True) if rank and fit.converged}:
        notes.append(
            Note(f"Other starts stopped in {len(stuck)} local {'minima' if len(stuck) > 1 else 'minimum'} of higher K.")
        )
    if not best.converged:
        notes.append(
            Note(f"The best start was still improving after {steps:,} steps, so its K is a little high.", True)
        )
    elif reached == 1 and classes > 1:
        notes.append(Note("Only one start reached this fit, so a better one may exist. Try more starts.", True))
    ends = [
        ("Best" if not rank else f"Local minimum {rank}") if fit.converged or not rank else "Still falling"
        for rank, fit in zip(minima, fits, strict=True)
    ]
    rows, columns = table.axes
    formula = Formula(
        r"f_{jk} = \sum_q \rho_q\,a^q_j\,b^q_k",
        "Within a class the two variables are independent. EM adjusts weights and components in turn. The family is"
        " not convex, so where it ends depends on where it starts.",
    )
    blocks: tuple[Block, ...] = (
        Verdict(sentence, brief),
        Values(tuple(figures)),
        *notes,
        _profiles(rows, best.rows, best.weights),
        _profiles(columns, best.columns, best.weights),
        *_descents(fits, minima == 0),
        Grid("Weights", (Column("Class", names), Column("Weight", best.weights, Unit.SHARE))),
        matrix_grid(f"{rows.name} in each class", rows.name, rows.labels, names, best.rows.T, Unit.SHARE),
        matrix_grid(f"{columns.name} in each class", columns.name, columns.labels, names, best.columns.T, Unit.SHARE),
        Grid("Starts", (Column("Ended at", ends), Column("K", np.array([fit.k for fit in fits]), Unit.NATS))),
        matrix_grid("Fitted", rows.name, rows.labels, columns.labels, fitted, Unit.COUNT),
        matrix_grid(
            "Residuals", rows.name, rows.labels, columns.labels, pearson_residuals(counts, fitted), Unit.STATISTIC
        ),
        Section("Show the working", (formula,)),
    )
    values |= {"weights": best.weights, "rows": best.rows, "columns": best.columns, "fitted": fitted}
    return Report(
        blocks, values | {"k_of_starts": [fit.k for fit in fits], "local_minima": len(stuck), "unique": classes == 1}
    )


def _minima(fits: list[LatentClasses], information: float) -> Ints:
    """For each fit, best first, the rank of its K. Values that differ by less than EM's slack share a rank."""
    ends = np.array([fit.k for fit in fits])
    return np.cumsum(np.diff(ends, prepend=ends[0]) > 1e-3 * ends + 1e-6 * information + 1e-14)


def _profiles(axis: Axis, shares: Floats, weights: Floats) -> Plot:
    places, width = np.arange(len(axis.labels)), 0.8 / len(shares)
    marks = tuple(
        Bars(
            places - 0.4 + (rank + 0.5) * width,
            own,
            width,
            ink=SERIES[rank % len(SERIES)],
            label=f"Class {rank + 1}, {weight:.0%}",
        )
        for rank, (own, weight) in enumerate(zip(shares, weights, strict=True))
    )
    return Plot(f"{axis.name} in each class", Scale(axis.name, categories=axis.labels), Scale("Share"), marks)


def _descents(fits: list[LatentClasses], best: Bools) -> tuple[Plot, Plot]:
    kinds = (~best, Ink.RIVAL, "Ends higher"), (best, Ink.FIT, "Reaches the best")
    lines, points = [], []
    for chosen, ink, label in kinds:
        if chosen.any():
            traces = [fits[place].trace for place in np.flatnonzero(chosen)]
            steps = [np.unique(np.geomspace(1, len(trace), 80).round().astype(int)) for trace in traces]
            x = np.concatenate([np.append(at, np.nan) for at in steps])
            y = np.concatenate([np.append(trace[at - 1], np.nan) for trace, at in zip(traces, steps, strict=True)])
            dash: Dash = "solid" if ink is Ink.FIT else "dashed"
            lines.append(Line(x, y, dash, 1.3, ink=ink, label=label))
            ends = np.array([fit.k for fit in fits])[chosen]
            points.append(
                Points(np.flatnonzero(chosen) + 1, ends, "circle" if ink is Ink.FIT else "square", ink=ink, label=label)
            )
    top = 1.1 * fits[-1].k or 1.0
    return (
        Plot(
            "K from each start",
            Scale("EM step", logarithmic=True),
            Scale("K", information=True, logarithmic=fits[0].k > 1e-9),
            tuple(lines),
        ),
        Plot(
            "Where each start ends",
            Scale("Start, best first", whole=True),
            Scale("K", information=True, limits=(0, top)),
            tuple(points),
        ),
    )
