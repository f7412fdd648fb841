"""The report of a table as a mixture of latent classes."""

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.variable_names import both_variables
from relentgui.analyses.mixtures import class_starts
from relentgui.analyses.mixtures.mixture_of_classes import ClassesResult
from relentgui.maths.arrays import Floats
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Scale

_MOST_CELLS_LISTED = 250_000
_MODEL = Formula(
    r"f_{jk\ldots} = \sum_q \rho_q\,a^q_j\,b^q_k \ldots",
    "Within a class the variables are independent. EM adjusts weights and components in turn. The family is"
    " not convex, so where it ends depends on where it starts.",
)


def present(result: ClassesResult) -> Report:
    """The report of the best classes, of the choice of their number, and of where every start ended."""
    if not result.best.converged:
        sentence = f"The fit of {result.classes} latent classes did not converge, so there is no verdict."
        advice = Note("EM crawls when there are more classes than the data hold. Choose fewer.", warning=True)
        blocks = (Verdict(sentence, "Did not converge"), advice, *class_starts.blocks(result))
        return Report(blocks, {"converged": False})
    return Report(
        (
            _verdict(result),
            _figures(result),
            *_notes(result),
            _profile_plot(result),
            _profile_grid(result),
            *_choice_blocks(result),
            *class_starts.blocks(result),
            *_cell_grids(result),
            working_section((_MODEL,)),
        ),
        _values(result),
    )


def _subject(result: ClassesResult) -> str:
    axes = result.table.axes
    return f"between {both_variables(*axes)}" if len(axes) == 2 else f"among the {len(axes)} variables"


def _verdict(result: ClassesResult) -> Verdict:
    subject = _subject(result)
    dependence = result.dependence
    p_value = dependence.decision.p_value
    if p_value is not None and dependence.decision.is_too_close:
        return decision_blocks.too_close_verdict(p_value, dependence.decision.level)
    if result.explained is None:
        assert p_value is not None
        p = decision_blocks.p_phrase(p_value)
        if dependence.pairs > 1:
            p = f"{p} for the strongest of {dependence.pairs} pairs"
        sentence = f"No dependence is found {subject} ({p}), so there is nothing for latent classes to explain."
        return Verdict(sentence, "No classes found", "kept")
    share = format_number(result.explained, Unit.SHARE)
    classes = result.classes
    if classes == 1 and result.is_chosen:
        sentence = f"There is a dependence {subject}, but it is too weak for BIC to prefer two classes to one."
        return Verdict(sentence, "One class, by BIC")
    if classes == 1:
        return Verdict(f"One latent class is independence, which leaves all the dependence {subject}.", "One class")
    if p_value is None:
        k = nats(result.statistic.k)
        sentence = f"With no sample size, the dependence {subject} cannot be tested. The table lies "
        return Verdict((sentence, k, f" from {classes} latent classes."), ("K = ", k))
    brief = f"{classes} latent classes explain {share}"
    if result.is_chosen and result.table.has_sample_size:
        return Verdict(f"{classes} latent classes, chosen by BIC, explain {share} of the dependence {subject}.", brief)
    return Verdict(f"{brief} of the dependence {subject}.", brief)


def _figures(result: ClassesResult) -> Values:
    statistic = result.statistic
    figures = [
        Value("Classes", Number(result.classes, Unit.COUNT), term="latent_class"),
        Value("K", nats(statistic.k), term="relative_entropy"),
    ]
    if result.table.has_sample_size:
        figures.append(Value("2nK", Number(statistic.g2, Unit.STATISTIC), term="g2"))
        figures.append(Value("df", Number(statistic.df, Unit.COUNT), term="degrees_of_freedom"))
    figures.append(Value("K with one class", nats(result.mutual_information), term="mutual_information"))
    if result.has_p:
        figures.append(Value("p of the fit", Number(statistic.log10_p_chi2, Unit.LOG10_P), term="chi_square_p"))
    if p_value := result.dependence.decision.p_value:
        pair = both_variables(*(result.table.axes[axis] for axis in result.dependence.axes))
        label = "p of independence" if result.dependence.pairs == 1 else "p of the strongest pair"
        figures.append(Value(label, decision_blocks.p_figure(p_value), f"The test of independence of {pair}."))
    return Values(tuple(figures))


def _notes(result: ClassesResult) -> list[Note]:
    notes = []
    if not result.is_unique:
        text = "Other classes fit equally well. The picture and the table give the range that was found for each share."
        notes.append(Note(text, is_scope=True))
    if result.starts_at_best == 1 and result.classes > 1:
        notes.append(Note("Only one start reached this fit, so a better one may exist. Try more starts.", warning=True))
    return notes


def _category_names(result: ClassesResult) -> list[str]:
    return [f"{axis.name}: {label}" for axis in result.table.axes for label in axis.labels]


def _range_text(ends: Floats) -> str:
    return f"{format_number(ends[0], Unit.SHARE)} to {format_number(ends[1], Unit.SHARE)}"


def _profile_plot(result: ClassesResult) -> Plot:
    """Each class's share of each category, as bars side by side. Of many binary variables, one category each."""
    sizes = result.table.values.shape
    shown = np.arange(sum(sizes))
    if len(sizes) > 2:
        shown = np.delete(shown, (np.cumsum(sizes) - sizes)[np.equal(sizes, 2)])
    profiles = np.hstack(result.best.profiles)[:, shown]
    width = 0.8 / result.classes
    places = np.arange(len(shown)) - 0.4 + width * (np.arange(result.classes)[:, None] + 0.5)
    marks: list[Mark] = []
    for index, weight in enumerate(result.best.weights):
        size = format_number(weight, Unit.SHARE) if result.is_unique else _range_text(result.ranges.weights[:, index])
        ink = SERIES[index % len(SERIES)]
        marks.append(Bars(places[index], profiles[index], width, ink=ink, label=f"Class {index + 1}, {size}"))
    if not result.is_unique:
        least, greatest = np.concatenate(result.ranges.profiles, axis=2)[..., shown]
        # NaN breaks the line between one range and the next.
        ends = np.stack([least, greatest, np.full(least.shape, np.nan)], axis=2)
        marks.append(Line(np.repeat(places, 3), ends.ravel(), ink=Ink.TEXT, label="Range"))
    names = _category_names(result)
    categories = Scale(categories=tuple(names[index] for index in shown))
    return Plot("The classes", categories, Scale("Share of the class"), tuple(marks), wide=True)


def _profile_grid(result: ClassesResult) -> Grid:
    shares = np.hstack([result.best.weights[:, None], *result.best.profiles])
    ranges = np.concatenate([result.ranges.weights[..., None], *result.ranges.profiles], axis=2)
    columns = [Column("Share", ["Of all cases", *_category_names(result)])]
    for index in range(result.classes):
        columns.append(Column(f"Class {index + 1}", shares[index], Unit.SHARE, term="latent_class"))
        if not result.is_unique:
            texts = [_range_text(ends) for ends in ranges[:, index].T]
            columns.append(Column(f"Range of {index + 1}", texts, help="Over equally good fits.", figures=True))
    return Grid("Classes", tuple(columns), marked=(0,))


def _choice_blocks(result: ClassesResult) -> list[Block]:
    """BIC for each number of classes that was fitted."""
    candidates = result.candidates
    if len(candidates) < 2 or not result.table.has_sample_size:
        return []
    classes = np.array([each.classes for each in candidates])
    bic = np.array([each.bic for each in candidates])
    columns = (
        Column("Classes", [str(each) for each in classes], term="latent_class"),
        Column("BIC", bic, Unit.STATISTIC, term="bic"),
        Column("K", np.array([each.k for each in candidates]), Unit.NATS, term="relative_entropy"),
        Column("df", np.array([each.df for each in candidates]), Unit.COUNT, term="degrees_of_freedom"),
    )
    marks = (Line(classes, bic, ink=Ink.FIT), Points(classes, bic, ink=Ink.FIT))
    return [
        Plot("BIC by number of classes", Scale("Classes", whole=True), Scale("BIC"), marks),
        Grid("Number of classes", columns, marked=(int(bic.argmin()),)),
    ]


def _cell_grids(result: ClassesResult) -> list[Grid]:
    table = result.table
    if len(table.axes) == 2:
        rows, columns = table.axes
        return [
            matrix_grid("Fitted", rows.name, rows.labels, columns.labels, result.fitted, Unit.COUNT),
            matrix_grid("Residuals", rows.name, rows.labels, columns.labels, result.residuals, Unit.STATISTIC),
        ]
    seen = np.nonzero(table.counts)
    labels = (
        Column(axis.name, [axis.labels[code] for code in codes], help=axis.name)
        for axis, codes in zip(table.axes, seen, strict=True)
    )
    numbers = (
        Column("Observed", table.counts[seen], Unit.COUNT, term="observed"),
        Column("Fitted", result.fitted[seen], Unit.COUNT, term="fitted"),
        Column("Residual", result.residuals[seen], Unit.STATISTIC, term="residual"),
    )
    return [Grid("Cells that were seen", (*labels, *numbers))]


def _values(result: ClassesResult) -> dict[str, object]:
    statistic = result.statistic
    values: dict[str, object] = {
        "classes": result.classes,
        "dependent": result.dependence.is_found,
        "k": statistic.k,
        "mutual_information": result.mutual_information,
        "explained": result.explained,
    }
    if result.table.has_sample_size:
        values |= {"g2": statistic.g2, "df": statistic.df, "log10_p_chi2": statistic.log10_p_chi2}
        values["bic"] = {str(each.classes): each.bic for each in result.candidates}
    values |= {
        "weights": result.best.weights,
        "ranges": result.ranges.weights.T,
        "profiles": list(result.best.profiles),
    }
    if len(result.table.axes) == 2:
        values["rows"], values["columns"] = result.best.profiles
    if result.fitted.size <= _MOST_CELLS_LISTED:
        values["fitted"] = result.fitted
    return values | {
        "k_of_starts": [fit.k for fit in result.fits],
        "local_minima": result.local_minima,
        "unique": result.is_unique,
    }
