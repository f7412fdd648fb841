"""The result of the Gaussian analysis, and its report."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.series.numeric import (
    Sample,
    sample_notes,
)
from relentgui.analyses.series.sharing import Sharing
from relentgui.maths.arrays import Floats
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.series import gaussian
from relentgui.maths.series.gaussian import SHORTFALLS, Normal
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
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Heat, Line, Mark, Plot, Points, Scale, Shading
from relentgui.model.units import follow_unit

_MOST_DRAWN = 1500


@dataclass(frozen=True, eq=False)
class SampleEvidence:
    """The test of a sample's columns, what chance alone would show, and the information in the population."""

    sharing: Sharing
    chance: float
    information: Estimate


@dataclass(frozen=True, eq=False)
class GaussianLaw:
    """The normal law with a covariance. That is the covariance of `sample`, the dataset `matrix_name`, or typed."""

    names: tuple[str, ...]
    covariance: Floats
    law: Normal
    sample: Sample | None = None
    matrix_name: str | None = None
    evidence: SampleEvidence | None = None


def present(result: GaussianLaw) -> Report:
    """The entropy beside that of other laws, and the information that the variables share."""
    names = result.names
    law = result.law
    blocks: list[Block] = [_verdict(result), _figures(result)]
    if result.matrix_name is not None:
        blocks.append(Note(f"{result.matrix_name} is square and symmetric, so it is taken as a covariance matrix."))
    if result.sample:
        blocks += sample_notes(result.sample)
    if result.evidence:
        blocks += result.evidence.sharing.notes
    if len(names) > 1:
        blocks.append(_ellipses(result))
    blocks.append(_densities(names[0], result.covariance[0, 0], result.sample))
    if len(names) > 2:
        blocks.append(_information_map(names, law))
    blocks += _grids(names, result.covariance, law)
    blocks.append(working_section(_working(law, from_data=result.sample is not None)))
    values: dict[str, object] = {
        "variables": names,
        "covariance": result.covariance,
        "entropy": law.entropy,
        "entropies": law.entropies,
        "mutual_information": law.information,
        "pairwise_information": law.pairwise,
        "partial_correlations": law.partial_correlation,
    }
    for other in SHORTFALLS:
        values[f"entropy_{other}"] = law.entropy_as(other)
    if result.evidence:
        values |= result.evidence.sharing.values
        values |= estimate_blocks.values("information", result.evidence.information)
        values["information_chance"] = result.evidence.chance
    return Report(tuple(blocks), values)


def _verdict(result: GaussianLaw) -> Verdict:
    size = len(result.names)
    if result.evidence:
        return result.evidence.sharing.too_close or _sample_verdict(size, result.evidence)
    entropy = nats(result.law.entropy)
    information = nats(result.law.information)
    if size == 1:
        sentence = ("Of all laws with this variance, the normal has the most entropy: ", entropy, ".")
        return Verdict(sentence, ("Entropy ", entropy))
    most_entropy = ("Of all laws with this covariance, the normal has the most entropy: ", entropy, ".")
    shared = (f" Its {size} variables share ", information, " of mutual information.")
    return Verdict((*most_entropy, *shared), ("Mutual information ", information))


def _sample_verdict(size: int, evidence: SampleEvidence) -> Verdict:
    sharing = evidence.sharing
    if not sharing.is_found:
        sentence = f"The {size} columns are no more correlated than chance would make them ({sharing.cited})."
        return Verdict(sentence, "No more than chance", "kept")
    information = nats(evidence.information.corrected)
    opening = f"Beyond their own pasts, the {size} columns" if sharing.has_times else f"The {size} columns"
    words = (f"{opening} are correlated ({sharing.cited}), and share about ", information, ".")
    return Verdict(words, ("They share ", information), "rejected")


def _figures(result: GaussianLaw) -> Values:
    law = result.law
    evidence = result.evidence
    entropy_help = follow_unit("½ ln det(2πe Σ). It depends on the units, and may be negative.")
    entropy = Value("Entropy, normal", nats(law.entropy), entropy_help, term="differential_entropy")
    information_help = follow_unit("−½ ln det R, whatever the units.")
    information = Value("Mutual information", nats(law.information), information_help, term="mutual_information")
    figures = [entropy, information] if len(result.names) > 1 else [entropy]
    if evidence:
        figures = [*_evidence_figures(information, evidence), entropy]
        figures += estimate_blocks.figures("Information", evidence.information)
    for other in SHORTFALLS:
        figures.append(Value(other.capitalize(), nats(law.entropy_as(other)), "The entropy with the same covariance."))
    if result.sample:
        figures.append(Value("n", Number(len(result.sample.rows), Unit.COUNT), term="sample_size"))
    return Values(tuple(figures))


def _evidence_figures(of_columns: Value, evidence: SampleEvidence) -> list[Value]:
    """The information that was tested, beside its chance level and its p."""
    tested = [Value("Chance level", nats(evidence.chance), term="chance_level"), evidence.sharing.figure]
    if not (evidence.sharing.has_times or evidence.sharing.is_drift):
        return [of_columns, *tested]
    text = "The mutual information of what each column’s own trend, season and past do not predict."
    return [Value("Beyond their pasts", nats(evidence.information.plug_in), text), *tested, of_columns]


def _densities(name: str, variance: float, sample: Sample | None) -> Plot:
    deviation = math.sqrt(variance)
    mean = float(sample.means[0]) if sample else 0.0
    corners = math.sqrt(3) * np.array([-1.000001, -0.999999, 0.999999, 1.000001])
    standard = np.sort(np.append(np.linspace(-4, 4, 161), corners))
    x = mean + deviation * standard
    heights = gaussian.densities(standard)
    marks: list[Mark] = [
        Line(x, heights["uniform"] / deviation, "dotted", ink=Ink.RIVAL, label="Uniform"),
        Line(x, heights["laplace"] / deviation, "dashed", ink=Ink.MODEL, label="Laplace"),
        Line(x, heights["normal"] / deviation, width=2.6, ink=Ink.FIT, label="Normal"),
    ]
    if sample:
        bins = int(np.clip(2 * math.sqrt(len(sample.rows)), 8, 60))
        counts, edges = np.histogram((sample.rows[:, 0] - mean) / deviation, bins, (-4, 4))
        centres = mean + deviation * (edges[1:] + edges[:-1]) / 2
        width = 8 * deviation / bins
        marks.insert(0, Bars(centres, counts / len(sample.rows) / width, 0.94 * width, opacity=0.35, label="Data"))
    return Plot("Three laws with one variance", Scale(name), Scale("Density"), tuple(marks))


def _ellipses(result: GaussianLaw) -> Plot:
    """The pair that shares most, with the ellipses that hold 50% and 95% of its normal law."""
    names = result.names
    sample = result.sample
    off_diagonal = result.law.pairwise - np.eye(len(names))
    first, second = divmod(int(off_diagonal.argmax()), len(names))
    pair = [first, second]
    correlation = result.law.correlation[np.ix_(pair, pair)]
    means = sample.means[pair, None] if sample else 0.0
    deviations = np.sqrt(np.diag(result.covariance)[pair, None])
    independent = means + deviations * _contours(np.eye(2))
    joint = means + deviations * _contours(correlation)
    marks: list[Mark] = [
        Line(independent[0], independent[1], "dashed", 1.5, ink=Ink.MODEL, label="Independent"),
        Line(joint[0], joint[1], ink=Ink.FIT, label="Normal: 50%, 95%"),
    ]
    if sample:
        rows = sample.rows[:: math.ceil(len(sample.rows) / _MOST_DRAWN)]
        marks.insert(0, Points(rows[:, first], rows[:, second], size=4.0, opacity=0.6, label="Data"))
    r = format_number(correlation[0, 1])
    title = f"The closest pair: r = {r}" if len(names) > 2 else f"The pair: r = {r}"
    return Plot(title, Scale(names[first]), Scale(names[second]), tuple(marks))


def _contours(correlation: Floats) -> Floats:
    """Both ellipses as one broken line."""
    gap = np.full((2, 1), np.nan)
    inner = gaussian.ellipse(correlation, outside=0.5)
    outer = gaussian.ellipse(correlation, outside=0.05)
    return np.hstack([inner, gap, outer, gap])


def _information_map(names: tuple[str, ...], law: Normal) -> Plot:
    shading = Shading(0.0, float(law.pairwise.max()), "Information", information=True)
    end = len(names) - 0.5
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


def _working(law: Normal, *, from_data: bool) -> tuple[Formula | Note, ...]:
    caveat = Note(
        "The covariance divides by n. These figures belong to the normal law: data of another shape have less "
        "entropy, and may share more or less information."
    )
    formulas = (
        Formula(
            r"H = \frac{1}{2} \log \det (2 \pi e \Sigma)",
            ("The normal law with covariance Σ has entropy ", nats(law.entropy), "."),
        ),
        Formula(
            r"H(\mathrm{normal}) - H(f) = K(f \| \mathrm{normal}) \geq 0",
            "Any law f with the same mean and covariance falls short by its relative entropy.",
        ),
        Formula(
            r"H_{\mathrm{Laplace}} = \frac{1}{2} \log (2 e^2 \sigma^2), \qquad"
            r"H_{\mathrm{uniform}} = \frac{1}{2} \log (12 \sigma^2)",
            "For one variable. For several, independent ones are mixed linearly so as to have the covariance Σ.",
        ),
        Formula(
            r"I = \sum_i H(X_i) - H = -\frac{1}{2} \log \det R, \qquad I(X_i; X_j) = -\frac{1}{2} \log (1 - r_{ij}^2)",
            ("The mutual information depends on the correlations R alone: ", nats(law.information), "."),
        ),
    )
    return (*formulas, caveat) if from_data else formulas
