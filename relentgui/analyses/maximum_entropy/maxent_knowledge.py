"""The kinds of knowledge that `maxent` projects on (Bavaud 2009, sections 4.2 and 4.3), each with its own blocks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from relentgui.analyses.common import one_way
from relentgui.analyses.maximum_entropy.distribution_plots import blaming, figure
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Progress
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.maximum_entropy.projection import Infeasible, project, project_on_groups, project_on_symmetry, tilt
from relentgui.model.number_parsing import parse_number
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options.constraints import SIGNS, Constraint
from relentgui.model.options.features import MOST_MAGNITUDE, feature_values, quantity
from relentgui.model.report.blocks import Column, Formula, Grid, Note, Value, matrix_grid
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Heat, Line, Mark, Plot, Points, Rule, Scale, Shading

_WORDS = {"=": "is", ">=": "is at least", "<=": "is at most"}


@dataclass(frozen=True, eq=False)
class Setting:
    """The categories, the prior over them, and the data's shares if there is a table."""

    axis: str
    labels: tuple[str, ...]
    prior: Floats
    data: Floats | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Answer:
    """A projection. `given` ends the sentence “Given that …”. `holds_data` says that the data lie in the family."""

    distribution: Floats
    given: str
    formula: Formula
    holds_data: bool = False
    figures: tuple[Value, ...] = ()
    notes: tuple[Note, ...] = ()
    plots: tuple[Plot, ...] = ()
    columns: tuple[Column, ...] = ()
    grids: tuple[Grid, ...] = ()
    values: dict[str, object] = field(default_factory=dict)


def on_means(setting: Setting, constraints: Sequence[Constraint], progress: Progress) -> Answer:
    features, targets = np.zeros((len(constraints), len(setting.labels))), np.zeros(len(constraints))
    for index, constraint in enumerate(constraints):
        with blaming("feature", f"Constraint {index + 1}: "):
            features[index] = feature_values(constraint.feature, setting.labels)
            targets[index] = _target(constraint, features[index], setting.data)
    names = [quantity(each.feature, f"feature {index + 1}") for index, each in enumerate(constraints)]
    try:
        found = project(setting.prior, features, targets, [each.relation for each in constraints], progress)
    except Infeasible as fault:
        raise Refusal(_unmet(fault, names[fault.index], targets[fault.index]), "feature") from None
    f, theta = found.distribution, found.theta
    clauses = [
        f"{n} {_WORDS[c.relation]} {figure(t if c.target else float(f'{t:.6g}'))}"
        for n, c, t in zip(names, constraints, targets, strict=True)
    ]
    notes = []
    if found.boundary:
        text = "The targets are on the edge of what is possible, so θ is infinite and some categories get exactly 0."
        notes.append(Note(text))
    slack = [str(i + 1) for i, each in enumerate(constraints) if each.relation != "=" and theta[i] == 0]
    if slack:
        notes.append(Note(f"Met without being imposed, so that θ = 0: constraint {', '.join(slack)}."))
    grid = Grid(
        "Constraints",
        (
            Column("Quantity", [name.removeprefix("the ") for name in names]),
            Column("Target", [f"{SIGNS[c.relation]} {figure(t)}" for c, t in zip(constraints, targets, strict=True)]),
            Column("Under the prior", features @ setting.prior),
            Column("Under the projection", features @ f),
            Column("θ", theta),
        ),
    )
    curves = (_mean_curve(setting.prior, f, features, theta, targets, i, names[i]) for i in range(min(3, len(names))))
    return Answer(
        distribution=f,
        given=" and ".join(clauses) if 0 < len(clauses) <= 3 else f"{len(clauses) or 'no'} constraints hold",
        formula=Formula(
            r"\tilde f_j = g_j\,\exp\left(\sum_i \theta_i\,a_{ij}\right) / Z(\theta)",
            "The prior g is tilted by each feature a, and θ is set so that the constraints hold (21).",
        ),
        holds_data=setting.data is not None and all(not c.target and c.relation == "=" for c in constraints),
        figures=tuple(Value("θ" if len(theta) == 1 else f"θ{i + 1}", Number(t)) for i, t in enumerate(theta[:4])),
        notes=tuple(notes),
        plots=tuple(plot for plot in curves if plot),
        columns=tuple(Column(f"Feature {index + 1}", values) for index, values in enumerate(features)),
        grids=(grid,) if constraints else (),
        values={"theta": theta, "targets": targets, "means": features @ f, "boundary": found.boundary},
    )


def _target(constraint: Constraint, feature: Floats, data: Floats | None) -> float:
    if constraint.target:
        if abs(target := parse_number(constraint.target)) > MOST_MAGNITUDE:
            raise Refusal("A target cannot lie beyond 10¹⁰⁰.")
        return target
    if data is None:
        raise Refusal("Give its target.")
    return float(feature @ data)


def _unmet(fault: Infeasible, name: str, target: float) -> str:
    reach = f"lies from {figure(fault.low)} to {figure(fault.high)}"
    reach = f"can only be {figure(fault.low)}" if figure(fault.low) == figure(fault.high) else reach
    condition = "Given the constraints before it" if fault.jointly else "Over the categories that the prior allows"
    return (
        f"Constraint {fault.index + 1} cannot be met. {condition}, {name} {reach}, and its target is {figure(target)}."
    )


def _mean_curve(
    prior: Floats, answer: Floats, features: Floats, theta: Floats, targets: Floats, index: int, name: str
) -> Plot | None:
    """Figure 2 of the paper: one feature's mean as its θ moves and the others stay."""
    finite = math.isfinite(theta[index])
    base, centre = (answer, float(theta[index])) if finite else (prior, 0.0)
    feature = features[index]
    span = float(np.ptp(feature[base > 0]))
    if span < 1e-100 or (not finite and len(theta) > 1):
        return None
    spread = max(math.sqrt(base @ (feature - base @ feature) ** 2), span / 12)
    steps = np.linspace(min(0, centre) - 4 / spread, max(0, centre) + 4 / spread, 161)
    if len(feature) > 20 or len(theta) > 1:
        spread = max(math.sqrt(base @ (feature - base @ feature) ** 2), span / 1e3)
        steps = np.linspace(centre - 4 / spread, centre + 4 / spread, 161)
    marks: list[Mark] = [
        Rule(y=float(targets[index]), ink=Ink.DATA, label="Target"),
        Line(steps, tilt(base, feature, steps - centre) @ feature, ink=Ink.MUTED),
    ]
    if len(theta) == 1 and steps[0] <= 0 <= steps[-1]:
        marks.append(Points(np.zeros(1), np.array([prior @ feature]), "diamond", 12, ink=Ink.MODEL, label="Prior"))
    if finite:
        marks.append(Points(np.array([centre]), np.array([answer @ feature]), size=11, ink=Ink.FIT, label="Projection"))
    title = (
        "The mean against θ" if len(theta) == 1 else f"Constraint {index + 1} against θ{index + 1}, the others fixed"
    )
    return Plot(title, Scale("θ"), Scale(name[4].upper() + name[5:]), tuple(marks))


def on_unseen(setting: Setting, unseen: Bools) -> Answer:
    left = np.where(unseen, 0.0, setting.prior)
    if not left.any():
        raise Refusal("That leaves no category that the prior allows.", "unseen")
    names = [f"“{setting.labels[place]}”" for place in np.flatnonzero(unseen)]
    f = left / left.sum()
    return Answer(
        distribution=f,
        given=f"{' and '.join(names) if len(names) <= 3 else f'{len(names)} categories'} never occurred",
        formula=Formula(
            r"\tilde f_j = \frac{g_j}{1 - G}, \qquad K(\tilde f\,\Vert\,g) = -\ln(1 - G)",
            "The other categories keep their proportions. G is the prior’s probability of those never seen.",
        ),
        holds_data=setting.data is not None and not setting.data[unseen].any(),
        figures=(Value("K(prior‖projection)", nats(relative_entropy(setting.prior, f)), "The other way round."),),
    )


def on_groups(setting: Setting, groups: Sequence[str], shares: Floats | None) -> Answer:
    if len(groups) != len(setting.labels):
        raise Refusal(f"There are {len(setting.labels)} categories, and this gives {len(groups)} groups.", "groups")
    names, codes = one_way.numbered(groups)
    own = shares is None
    if shares is None:
        if setting.data is None:
            raise Refusal(f"Give a share for each group: {', '.join(names[:12])}.", "shares")
        shares = np.bincount(codes, setting.data).astype(float)
    if len(shares) != len(names):
        raise Refusal(f"Give {len(names)} shares, one for each group: {', '.join(names[:12])}.", "shares")
    totals = np.bincount(codes, setting.prior)
    if (barred := (shares > 0) & (totals == 0)).any():
        raise Refusal(f"The prior forbids all of “{names[barred.argmax()]}”, so its share can only be 0.", "shares")
    listed = ", ".join(f"{name} {100 * share:.3g}%" for name, share in zip(names, shares, strict=True))
    coarse = relative_entropy(shares, totals)
    return Answer(
        distribution=project_on_groups(setting.prior, codes, shares),
        given=f"the groups’ shares are {listed if len(names) <= 4 else 'known'}",
        formula=Formula(
            r"\tilde f_j = g_j\,\frac{F_{J(j)}}{G_{J(j)}}, \qquad K(\tilde f\,\Vert\,g) = K(F\,\Vert\,G)",
            "Each group J is scaled from the prior’s total G to the known share F, and keeps its proportions (19).",
        ),
        holds_data=own,
        figures=(Value("K of the groups alone", nats(coarse), "It equals K, by (19)."),),
        columns=(Column("Group", list(groups)),),
        grids=(
            Grid(
                "Groups",
                (Column("Group", names), Column("Prior", totals, Unit.SHARE), Column("Known", shares, Unit.SHARE)),
            ),
        ),
        values={"k_groups": coarse},
    )


def on_symmetry(prior: Floats, labels: tuple[str, ...]) -> Answer:
    """For a square prior whose rows and columns both have these labels."""
    if not ((prior > 0) & (prior.T > 0)).any():
        raise Refusal("The prior forbids each cell or its mirror image, so no symmetric table is possible.", "known")
    f, fit = project_on_symmetry(prior), (prior + prior.T) / 2
    with np.errstate(divide="ignore", invalid="ignore"):
        change = np.where(prior > 0, np.maximum(np.log(f) - np.log(prior), -50), np.nan)
    most, edge = max(float(np.abs(change[f > 0]).max()), 0.01), len(labels) - 0.5
    heat = Heat(change, Shading(-most, most, "ln(projection/prior)", True), -0.5, edge, -0.5, edge)
    tables = ("Projection: geometric means", f), ("Prior", prior), ("Maximum likelihood: arithmetic means", fit)
    return Answer(
        distribution=f.ravel(),
        given="the table is symmetric",
        formula=Formula(
            r"\tilde f_{jk} = \sqrt{g_{jk}\,g_{kj}}\,/\,Z, \qquad \hat f_{jk} = (g_{jk} + g_{kj})/2",
            "Maximum entropy moves the first argument of K and takes geometric means. A fit moves the second.",
        ),
        figures=(Value("K(prior‖symmetric fit)", nats(relative_entropy(prior, fit)), "By maximum likelihood."),),
        plots=(
            Plot("What symmetry changes", Scale(categories=labels), Scale(categories=labels, downward=True), (heat,)),
        ),
        grids=tuple(matrix_grid(title, "", labels, labels, cells) for title, cells in tables),
    )
