"""The result of fitting an Ising model, and its report."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import decision_blocks, estimate_blocks
from relentgui.analyses.common.null_law import METHOD_NAMES, METHOD_TERMS
from relentgui.analyses.common.significance import NO_SAMPLE_SIZE
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.maximum_entropy.ising import IsingFit, SpinMoments
from relentgui.maths.maximum_entropy.ising_evidence import Evidence
from relentgui.maths.significance.decision import Measure
from relentgui.model.data.datasets import Axis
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
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Dash, Label, Line, Mark, Plot, Points, Scale

DRAWS = 10
"""How many samples show the share that pairs would explain if they were all."""

_MOST_STATES = 512
_LONGEST_NAME = 14

_WORKING = (
    Formula(
        r"p(s) = \frac{1}{Z} \exp ( \sum_i h_i s_i + \sum_{i<j} J_{ij} s_i s_j ), \qquad s_i = \pm 1",
        "Of all laws with the data’s means and pair moments, this has the most entropy. Z sums over every state.",
    ),
    Formula(
        r"\lambda_{ij} = 2 J_{ij}",
        "The lecture writes each variable as 0 or 1, and gives the weight λ to a pair that agrees.",
    ),
    Formula(
        r"K(f \| \mathrm{independent}) = K(p \| \mathrm{independent}) + K(f \| p)",
        "Pythagoras: the dependence in the data f is that which pairs explain, and the rest.",
    ),
    Note("The same law is the log-linear model with every two-way term, which tests whether the rest is chance."),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Spins:
    """Binary variables as spins, each with its −1 first: the share of each state, and those not excluded.

    `constant` and `summed_over` name the table's other variables.
    """

    axes: tuple[Axis, ...]
    observed: Floats
    allowed: Bools
    constant: tuple[str, ...]
    summed_over: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class IsingResult:
    """A pairwise fit, with its `entropy`. Without a sample size `n`, there is no `evidence`."""

    spins: Spins
    n: float | None
    fit: IsingFit
    measure: Measure
    evidence: Evidence | None
    entropy: float
    observed_moments: SpinMoments
    fitted_moments: SpinMoments
    share_if_pairwise: float | None


def present(result: IsingResult) -> Report:
    """The report of a pairwise fit."""
    fit = result.fit
    if not fit.converged:
        return decision_blocks.unconverged("the Ising model")
    evidence = result.evidence
    graph = _graph(result.spins.axes, fit.couplings)
    agreement = _agreement_plot(result)
    # Couplings that could be chance are no picture of the data.
    plots = (agreement, graph) if evidence and not evidence.has_pairs else (graph, agreement)
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        *plots,
        _couplings_grid(result),
        _fields_grid(result),
        _states_grid(result),
        working_section(_WORKING),
    )
    values: dict[str, object] = {
        "variables": [axis.name for axis in result.spins.axes],
        "fields": _none_for_nan(fit.fields),
        "couplings": [_none_for_nan(row) for row in fit.couplings],
        "mutual_information": fit.total,
        "explained": fit.explained,
        "k": fit.unexplained,
        "share": fit.share,
        "share_if_pairwise": result.share_if_pairwise,
        "entropy": result.entropy,
        "rejected": evidence.is_dependent if evidence else None,
        "has_pairs": evidence.has_pairs if evidence else None,
    }
    if evidence:
        values |= {"p": evidence.p_value.p, "log10_p": evidence.p_value.log10_p, "information_chance": evidence.chance}
        values |= estimate_blocks.values("explained", evidence.from_pairs)
    return Report(blocks, values)


def _none_for_nan(parameters: Floats) -> list[float | None]:
    return [None if math.isnan(parameter) else parameter for parameter in parameters.tolist()]


def _verdict(result: IsingResult) -> Verdict:
    count = len(result.spins.axes)
    if result.fit.share is None:
        return Verdict(f"The {count} variables are exactly independent: pairs have nothing to explain.", "Independent")
    evidence = result.evidence
    if evidence is None:
        total = nats(result.fit.total)
        opening = f"{NO_SAMPLE_SIZE[result.measure]}, so there is no test. They lie "
        return Verdict(
            (opening, total, " from independence, and ", nats(result.fit.unexplained), " from pairs."), "No test"
        )
    if evidence.is_too_close:
        return decision_blocks.too_close_verdict(evidence.p_value, evidence.level)
    p = decision_blocks.p_phrase(evidence.p_value)
    if not evidence.is_dependent:
        sentence = f"The {count} variables show no more dependence than chance would give ({p})."
        return Verdict(sentence, "No more than chance", "kept")
    dependent = f"The {count} variables depend on one another ({p})"
    if not evidence.has_pairs:
        return Verdict(f"{dependent}, but their pairs show no more than chance.", "Dependent, not in pairs", "rejected")
    if count == 2:
        return Verdict(f"{dependent}.", "Dependent", "rejected")
    share = format_number(result.fit.share, Unit.SHARE)
    sentence = f"{dependent}, and pairs explain {share} of that."
    expected = result.share_if_pairwise
    if expected is not None and expected < 0.95:
        sentence = f"{dependent}: pairs explain {share} of that, and would show about {expected:.0%} if they were all."
    return Verdict(sentence, f"Pairs explain {share}", "rejected")


def _figures(result: IsingResult) -> Values:
    fit = result.fit
    evidence = result.evidence
    total_help = "K(data‖independence), the mutual information of the variables."
    figures = [Value("All dependence", nats(fit.total), total_help, term="mutual_information")]
    if evidence:
        method = evidence.p_value.method
        figures.append(Value("Chance level", nats(evidence.chance), term="chance_level"))
        p = decision_blocks.p_figure(evidence.p_value)
        figures.append(Value(f"p, {METHOD_NAMES[method]}", p, term=METHOD_TERMS[method]))
    figures.append(Value("From pairs", nats(fit.explained), "K(fit‖independence)."))
    figures += estimate_blocks.figures("From pairs", evidence.from_pairs if evidence else None)
    figures.append(Value("Beyond pairs", nats(fit.unexplained), "K(data‖fit)."))
    if result.share_if_pairwise is not None:
        meaning = f"The mean share in {DRAWS} samples of this size from the fitted model, which has pairs alone."
        figures.append(Value("Share if pairs were all", Number(result.share_if_pairwise, Unit.SHARE), meaning))
    if result.n is not None:
        figures.append(Value("n", Number(result.n, Unit.COUNT), term="sample_size"))
    return Values(tuple(figures))


def _notes(result: IsingResult) -> list[Note]:
    spins = result.spins
    notes = []
    if spins.constant:
        notes.append(Note(f"Left out, because only one category occurs: {', '.join(spins.constant)}."))
    if spins.summed_over:
        notes.append(Note(f"Summed over: {', '.join(spins.summed_over)}."))
    if not (np.isfinite(result.fit.couplings).all() and np.isfinite(result.fit.fields).all()):
        text = (
            "Some combinations never occur, so some parameters are infinite or cannot be told apart (–). "
            "The fitted probabilities are still exact."
        )
        notes.append(Note(text, warning=True))
    return notes


@dataclass(frozen=True)
class _EdgeStyle:
    ink: Ink
    dash: Dash
    label: str


def _edge_style(coupling: float) -> _EdgeStyle:
    if math.isnan(coupling):
        return _EdgeStyle(Ink.MUTED, "dotted", "Not determined")
    if coupling > 0:
        return _EdgeStyle(Ink.FIT, "solid", "Agree, J > 0")
    return _EdgeStyle(Ink.REJECT, "dashed", "Differ, J < 0")


def _edges(x: Floats, y: Floats, couplings: Floats) -> list[Line]:
    """A line for each coupling that is not negligible, strongest first. Each style is named once."""
    sizes = np.abs(couplings)
    strongest = float(sizes[np.isfinite(sizes)].max()) or 1.0
    pairs = np.transpose(np.triu_indices(len(couplings), 1)).tolist()
    named = set()
    lines = []
    for pair in sorted(pairs, key=lambda pair: -np.nan_to_num(sizes[*pair])):
        coupling = float(couplings[*pair])
        weight = 0.15 if math.isnan(coupling) else min(1.0, abs(coupling) / strongest)
        if weight <= 0.02:
            continue
        style = _edge_style(coupling)
        label = "" if style in named else style.label
        named.add(style)
        width = 0.6 + 5 * weight
        lines.append(Line(x[pair], y[pair], style.dash, width, ink=style.ink, opacity=0.3 + 0.7 * weight, label=label))
    return lines


def _graph(axes: tuple[Axis, ...], couplings: Floats) -> Plot:
    count = len(axes)
    offset = 0.5 if count % 2 == 0 else 0.0
    angles = 2 * math.pi * (np.arange(count) + offset) / count
    x = np.sin(angles)
    y = np.cos(angles)
    marks: list[Mark] = [*_edges(x, y, couplings), Points(x, y, size=13.0, ink=Ink.TEXT)]
    for axis, across, up in zip(axes, x.tolist(), y.tolist(), strict=True):
        name = axis.name if len(axis.name) <= _LONGEST_NAME else f"{axis.name[: _LONGEST_NAME - 1]}…"
        marks.append(Label(1.1 * across, 1.1 * up, name, (0.5 - across / 2, 0.5 - up / 2), ink=Ink.TEXT))
    scales = (Scale(limits=(-1.5, 1.5), hidden=True), Scale(limits=(-1.35, 1.35), hidden=True))
    return Plot("Couplings: thicker is stronger", *scales, tuple(marks), isometric=True, tall=True)


def _commonest_states(observed: Floats) -> Ints:
    return np.argsort(-observed.ravel(), kind="stable")[: min(_MOST_STATES, np.count_nonzero(observed))]


def _agreement_plot(result: IsingResult) -> Plot:
    states = _commonest_states(result.spins.observed)
    shares = result.spins.observed.ravel()[states]
    ends = np.array([shares.min() / 1.5, shares.max() * 1.5])
    marks = (
        Line(ends, ends, "dotted", 1.5, ink=Ink.MUTED),
        Points(shares, result.fit.independent.ravel()[states], "ring", 7.0, ink=Ink.MODEL, label="Independent"),
        Points(shares, result.fit.fitted.ravel()[states], size=7.0, ink=Ink.FIT, label="Pairs"),
    )
    scales = (Scale("Observed share", logarithmic=True), Scale("Probability in the model", logarithmic=True))
    return Plot("Each observed state", *scales, marks, tall=True)


def _rounded_column(heading: str, values: Floats, *, term: str = "") -> Column:
    """Rounded, so that the noise of the fit shows as 0."""
    return Column(heading, np.round(values, 9), term=term)


def _couplings_grid(result: IsingResult) -> Grid:
    axes = result.spins.axes
    couplings = result.fit.couplings
    pairs = np.transpose(np.triu_indices(len(axes), 1))
    pairs = pairs[np.argsort(-np.abs(couplings[*pairs.T]), kind="stable")]
    columns = (
        Column("Pair", [f"{axes[first].name} · {axes[second].name}" for first, second in pairs]),
        _rounded_column("Coupling J", couplings[*pairs.T], term="coupling"),
        _rounded_column("λ = 2J", 2 * couplings[*pairs.T]),
        _rounded_column("Mean product, data", result.observed_moments.products[*pairs.T]),
        _rounded_column("Mean product, fit", result.fitted_moments.products[*pairs.T]),
    )
    return Grid("Couplings", columns)


def _fields_grid(result: IsingResult) -> Grid:
    axes = result.spins.axes
    columns = (
        Column("Variable", [axis.name for axis in axes]),
        Column("−1 is", [axis.labels[0] for axis in axes]),
        Column("+1 is", [axis.labels[1] for axis in axes]),
        _rounded_column("Field h", result.fit.fields, term="field"),
        _rounded_column("Mean, data", result.observed_moments.means),
        _rounded_column("Mean, fit", result.fitted_moments.means),
    )
    return Grid("Fields", columns)


def _states_grid(result: IsingResult) -> Grid:
    states = _commonest_states(result.spins.observed)
    width = len(result.spins.axes)
    columns = (
        Column("State", [f"{state:0{width}b}".replace("0", "−").replace("1", "+") for state in states]),
        Column("Observed", result.spins.observed.ravel()[states], term="observed"),
        Column("Pairs", result.fit.fitted.ravel()[states]),
        Column("Independent", result.fit.independent.ravel()[states]),
    )
    return Grid("Commonest states", columns)
