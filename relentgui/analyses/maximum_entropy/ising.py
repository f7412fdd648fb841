"""The pairwise maximum-entropy model of binary variables, and how much of their dependence it explains."""

import math

import numpy as np

from relentgui.analyses.common.significance import require_counts
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, subprogress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.maximum_entropy import ising
from relentgui.maths.maximum_entropy.ising import IsingFit
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import AvailableData, MultiChoice, OptionSet, seed_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Label, Line, Mark, Plot, Points, Scale

_MOST_VARIABLES = 16
_MOST_STATES = 512
_DRAWS = 10
_POSITIVE = {"1", "+1", "+", "yes", "y", "true", "on", "up", "high", "right", "present"}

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


def _binary(table: Table) -> dict[str, str]:
    return {axis.name: axis.name for axis in table.axes if len(axis.labels) == 2}


def _offered(available: AvailableData) -> dict[str, str]:
    return _binary(available.dataset) if isinstance(available.dataset, Table) else {}


class Options(OptionSet, prefix="ising"):
    variables = MultiChoice("Variables", _offered, help="The binary variables to use. The default is all of them.")
    seed = seed_option()


def needs(table: Table) -> str | None:
    return None if len(_binary(table)) > 1 else "two or more variables with two categories each"


def _spins(table: Table, chosen: tuple[str, ...]) -> tuple[list[Axis], Floats, Bools, list[Block]]:
    """The axes in use, each with its −1 first, their counts, the states that are not excluded, and notes."""
    places = [place for place, axis in enumerate(table.axes) if axis.name in chosen]
    seen = table.counts > 0
    varying = [p for p in places if np.moveaxis(seen, p, 0).reshape(2, -1).any(axis=1).all()]
    if not 2 <= len(varying) <= _MOST_VARIABLES:
        raise Refusal(
            f"The exact fit takes from 2 to {_MOST_VARIABLES} binary variables that vary, not {len(varying)}.",
            "variables",
        )
    rest = tuple(place for place in range(len(table.axes)) if place not in varying)
    axes = [table.axes[place] for place in varying]
    flipped = tuple(i for i, axis in enumerate(axes) if axis.labels[0].casefold() in _POSITIVE)
    axes = [Axis(axis.name, axis.labels[::-1]) if i in flipped else axis for i, axis in enumerate(axes)]
    reasons = {
        "Left out, because only one category occurs": [p for p in places if p not in varying],
        "Summed over": [p for p in rest if p not in places],
    }
    notes: list[Block] = [
        Note(f"{reason}: {', '.join(table.axes[p].name for p in which)}.") for reason, which in reasons.items() if which
    ]
    counts, allowed = table.counts.sum(axis=rest), np.any(table.included, axis=rest)
    return axes, np.flip(counts, flipped), np.flip(allowed, flipped), notes


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    axes, counts, allowed, notes = _spins(table, options.variables)
    observed = counts / table.total
    fit = ising.fit(observed, allowed, subprogress(context.progress, 0, _DRAWS + 1))
    explained = max(0.0, fit.total - fit.unexplained)
    figures = [
        Value("All dependence", nats(fit.total), "K(data‖independence), the mutual information of the variables."),
        Value("From pairs", nats(explained), "K(fit‖independence)."),
        Value("Beyond pairs", nats(fit.unexplained), "K(data‖fit)."),
    ]
    chance = None
    if fit.share is None:
        verdict = Verdict(
            f"The {len(axes)} variables are exactly independent: pairs have nothing to explain.", "Independent"
        )
    else:
        share, ending = format_number(fit.share, Unit.SHARE), ""
        if table.measure == "counts" and len(axes) > 2:
            chance = _by_chance(fit, allowed, round(table.total), options.seed, context)
        if chance is not None:
            text = f"The mean share in {_DRAWS} samples of this size from the fitted model, which has pairs alone."
            figures.append(Value("Share if pairs were all", Number(chance, Unit.SHARE), text))
            if chance < 0.95:
                ending = f" If pairs were all, a sample of this size would show about {chance:.0%}."
        verdict = Verdict(
            f"Pairs explain {share} of the dependence among the {len(axes)} variables.{ending}",
            f"Pairs explain {share}",
        )
    if table.measure != "proportions":
        figures.append(Value("n", Number(table.total, Unit.COUNT)))
    if not (np.isfinite(fit.couplings).all() and np.isfinite(fit.fields).all()):
        text = "Some combinations never occur, so some parameters are infinite or cannot be told apart (–)."
        notes.append(Note(f"{text} The fitted probabilities are still exact.", True))
    blocks = (
        verdict,
        Values(tuple(figures)),
        *notes,
        _graph(axes, fit.couplings),
        _agreement(observed, fit),
        *_grids(axes, observed, fit),
        Section("Show the working", _WORKING),
    )
    values = {
        "variables": [axis.name for axis in axes],
        "fields": [None if math.isnan(h) else h for h in fit.fields.tolist()],
        "couplings": [[None if math.isnan(j) else j for j in row] for row in fit.couplings.tolist()],
        "mutual_information": fit.total,
        "explained": explained,
        "k": fit.unexplained,
        "share": fit.share,
        "share_if_pairwise": chance,
        "entropy": entropy(fit.fitted),
    }
    return Report(blocks, values)


def _by_chance(fit: IsingFit, allowed: Bools, size: int, seed: int, context: Context) -> float | None:
    """A sample has chance dependence of every order, so even one from a pairwise law shows a share below 1."""
    rng, shares = np.random.default_rng(seed), []
    for draw in range(_DRAWS):
        sample = rng.multinomial(size, fit.fitted.ravel()).reshape(allowed.shape) * allowed
        shares.append(
            ising.fit(sample / sample.sum(), allowed, subprogress(context.progress, draw + 1, _DRAWS + 1)).share
        )
    found = [share for share in shares if share is not None]
    return float(np.mean(found)) if found else None


def _graph(axes: list[Axis], couplings: Floats) -> Plot:
    angles = 2 * math.pi * (np.arange(len(axes)) + 0.5 * (len(axes) % 2 == 0)) / len(axes)
    x, y, sizes = np.sin(angles), np.cos(angles), np.abs(couplings)
    strongest = float(sizes[np.isfinite(sizes)].max()) or 1.0
    marks: list[Mark] = []
    unnamed = {Ink.FIT: "Agree, J > 0", Ink.REJECT: "Differ, J < 0", Ink.MUTED: "Not determined"}
    for pair in sorted(np.transpose(np.triu_indices(len(axes), 1)).tolist(), key=lambda p: -np.nan_to_num(sizes[*p])):
        coupling, weight = couplings[*pair], min(1.0, float(np.nan_to_num(sizes[*pair] / strongest, nan=0.15)))
        ink = Ink.MUTED if math.isnan(coupling) else Ink.FIT if coupling > 0 else Ink.REJECT
        if weight > 0.02:
            line = Line(
                x[pair],
                y[pair],
                "dotted" if math.isnan(coupling) else "solid" if coupling > 0 else "dashed",
                0.6 + 5 * weight,
                ink=ink,
                opacity=0.3 + 0.7 * weight,
                label=unnamed.pop(ink, ""),
            )
            marks.append(line)
    marks.append(Points(x, y, size=13.0, ink=Ink.TEXT))
    for axis, across, up in zip(axes, x.tolist(), y.tolist(), strict=True):
        name = axis.name if len(axis.name) <= 14 else f"{axis.name[:13]}…"
        marks.append(Label(1.1 * across, 1.1 * up, name, (0.5 - across / 2, 0.5 - up / 2), ink=Ink.TEXT))
    scales = Scale(limits=(-1.5, 1.5), hidden=True), Scale(limits=(-1.35, 1.35), hidden=True)
    return Plot("Couplings: thicker is stronger", *scales, tuple(marks), isometric=True, tall=True)


def _commonest(observed: Floats) -> np.ndarray:
    return np.argsort(-observed.ravel(), kind="stable")[: min(_MOST_STATES, np.count_nonzero(observed))]


def _agreement(observed: Floats, fit: IsingFit) -> Plot:
    states = _commonest(observed)
    shares = observed.ravel()[states]
    ends = np.array([shares.min() / 1.5, shares.max() * 1.5])
    marks = (
        Line(ends, ends, "dotted", 1.5, ink=Ink.MUTED),
        Points(shares, fit.independent.ravel()[states], "ring", 7.0, ink=Ink.MODEL, label="Independent"),
        Points(shares, fit.fitted.ravel()[states], size=7.0, ink=Ink.FIT, label="Pairs"),
    )
    scales = Scale("Observed share", logarithmic=True), Scale("Probability in the model", logarithmic=True)
    return Plot("Each observed state", *scales, marks, tall=True)


def _grids(axes: list[Axis], observed: Floats, fit: IsingFit) -> list[Grid]:
    (means, moments), (fitted_means, fitted_moments) = ising.pair_moments(observed), ising.pair_moments(fit.fitted)
    first, second = np.triu_indices(len(axes), 1)
    order = np.argsort(-np.abs(fit.couplings[first, second]), kind="stable")
    first, second = first[order], second[order]

    def tidy(values: Floats) -> Floats:
        return np.round(values, 9)

    pairs = (
        Column("Pair", [f"{axes[i].name} · {axes[j].name}" for i, j in zip(first, second, strict=True)]),
        Column("Coupling J", tidy(fit.couplings[first, second])),
        Column("λ = 2J", tidy(2 * fit.couplings[first, second])),
        Column("Mean product, data", tidy(moments[first, second])),
        Column("Mean product, fit", tidy(fitted_moments[first, second])),
    )
    singles = (
        Column("Variable", [axis.name for axis in axes]),
        Column("−1 is", [axis.labels[0] for axis in axes]),
        Column("+1 is", [axis.labels[1] for axis in axes]),
        Column("Field h", tidy(fit.fields)),
        Column("Mean, data", tidy(means)),
        Column("Mean, fit", tidy(fitted_means)),
    )
    states = _commonest(observed)
    laws = {"Observed": observed, "Pairs": fit.fitted, "Independent": fit.independent}
    common = (
        Column("State", [f"{state:0{len(axes)}b}".replace("0", "−").replace("1", "+") for state in states]),
        *(Column(name, law.ravel()[states]) for name, law in laws.items()),
    )
    return [Grid("Couplings", pairs), Grid("Fields", singles), Grid("Commonest states", common)]


ANALYSIS = Analysis(
    title="Ising model",
    summary="How much of the dependence among binary variables do pairs explain?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    quick=False,
    examples=("lsat",),
)
