"""The parts of the report of an I-projection that depend on the kind of knowledge."""

import math
from dataclasses import dataclass, field

import numpy as np

from relentgui.analyses.maximum_entropy.inputs import format_target
from relentgui.analyses.maximum_entropy.maxent_result import (
    Answer,
    MeanConstraint,
    OnGroups,
    OnMeans,
    OnSymmetry,
    OnUnseen,
)
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options.constraints import SIGNS
from relentgui.model.report.blocks import Column, Formula, Grid, Note, Value, matrix_grid
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Heat, Line, Mark, Plot, Points, Rule, Scale, Shading

_RELATION_WORDS = {"=": "is", ">=": "is at least", "<=": "is at most"}
_MOST_NAMED = 3
_MOST_NAMED_GROUPS = 4
_MOST_THETAS = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class Details:
    """What one kind of knowledge adds to the report. `knowledge` is the clause after “Given that”."""

    knowledge: str
    formula: Formula
    figures: tuple[Value, ...] = ()
    notes: tuple[Note, ...] = ()
    plots: tuple[Plot, ...] = ()
    columns: tuple[Column, ...] = ()
    grids: tuple[Grid, ...] = ()
    values: dict[str, object] = field(default_factory=dict)


def details_of(answer: Answer) -> Details:
    """The details of a projection of any kind."""
    match answer:
        case OnMeans():
            return _means_details(answer)
        case OnUnseen():
            return _unseen_details(answer)
        case OnGroups():
            return _groups_details(answer)
        case OnSymmetry():
            return _symmetry_details(answer)


def _means_details(answer: OnMeans) -> Details:
    constraints = answer.constraints
    figures = []
    plots = []
    columns = []
    for number, constraint in enumerate(constraints, start=1):
        if number <= _MOST_THETAS:
            label = "θ" if len(constraints) == 1 else f"θ{number}"
            figures.append(Value(label, Number(constraint.theta), term="multiplier"))
        plots += _mean_plot(constraint, number, is_alone=len(constraints) == 1)
        columns.append(Column(f"Feature {number}", constraint.feature))
    return Details(
        knowledge=_means_knowledge(constraints),
        formula=Formula(
            r"\tilde f_j = g_j\,\exp\left(\sum_i \theta_i\,a_{ij}\right) / Z(\theta)",
            "The prior g is tilted by each feature a, and θ is set so that the constraints hold.",
        ),
        figures=tuple(figures),
        notes=_means_notes(answer),
        plots=tuple(plots),
        columns=tuple(columns),
        grids=(_constraints_grid(constraints),) if constraints else (),
        values={
            "theta": np.array([constraint.theta for constraint in constraints]),
            "targets": np.array([constraint.target for constraint in constraints]),
            "means": np.array([constraint.mean for constraint in constraints]),
            "boundary": answer.is_on_boundary,
        },
    )


def _means_knowledge(constraints: tuple[MeanConstraint, ...]) -> str:
    if not constraints:
        return "no constraints hold"
    if len(constraints) > _MOST_NAMED:
        return f"{len(constraints)} constraints hold"
    clauses = []
    for constraint in constraints:
        target = constraint.target if constraint.is_typed else float(f"{constraint.target:.6g}")
        clauses.append(f"the {constraint.quantity} {_RELATION_WORDS[constraint.relation]} {format_target(target)}")
    return " and ".join(clauses)


def _means_notes(answer: OnMeans) -> tuple[Note, ...]:
    notes = []
    if answer.is_on_boundary:
        text = "The targets are on the edge of what is possible, so θ is infinite and some categories get exactly 0."
        notes.append(Note(text))
    slack = [
        str(number)
        for number, constraint in enumerate(answer.constraints, start=1)
        if constraint.relation != "=" and constraint.theta == 0
    ]
    if slack:
        notes.append(Note(f"Met without being imposed, so that θ = 0: constraint {', '.join(slack)}."))
    return tuple(notes)


def _constraints_grid(constraints: tuple[MeanConstraint, ...]) -> Grid:
    columns = (
        Column("Quantity", [row.quantity for row in constraints]),
        Column("Target", [f"{SIGNS[row.relation]} {format_target(row.target)}" for row in constraints], term="target"),
        Column("Under the prior", np.array([row.prior_mean for row in constraints])),
        Column("Under the projection", np.array([row.mean for row in constraints])),
        Column("θ", np.array([row.theta for row in constraints]), term="multiplier"),
    )
    return Grid("Constraints", columns)


def _mean_plot(constraint: MeanConstraint, number: int, *, is_alone: bool) -> list[Plot]:
    curve = constraint.curve
    if curve is None:
        return []
    marks: list[Mark] = [
        Rule(y=constraint.target, ink=Ink.DATA, label="Target"),
        Line(curve.thetas, curve.means, ink=Ink.MUTED),
    ]
    if is_alone and curve.thetas[0] <= 0 <= curve.thetas[-1]:
        prior_mean = np.array([constraint.prior_mean])
        marks.append(Points(np.zeros(1), prior_mean, "diamond", 12, ink=Ink.MODEL, label="Prior"))
    if math.isfinite(constraint.theta):
        theta = np.array([constraint.theta])
        marks.append(Points(theta, np.array([constraint.mean]), size=11, ink=Ink.FIT, label="Projection"))
    title = "The mean against θ" if is_alone else f"Constraint {number} against θ{number}, the others fixed"
    name = constraint.quantity
    return [Plot(title, Scale("θ"), Scale(name[0].upper() + name[1:]), tuple(marks))]


def _unseen_details(answer: OnUnseen) -> Details:
    if len(answer.unseen) <= _MOST_NAMED:
        categories = " and ".join(f"“{label}”" for label in answer.unseen)
    else:
        categories = f"{len(answer.unseen)} categories"
    return Details(
        knowledge=f"{categories} never occurred",
        formula=Formula(
            r"\tilde f_j = \frac{g_j}{1 - G}, \qquad K(\tilde f\,\Vert\,g) = -\log(1 - G)",
            "The other categories keep their proportions. G is the prior’s probability of those never seen.",
        ),
        figures=(Value("K(prior‖projection)", nats(answer.reverse_k), "The other way round."),),
    )


def _groups_details(answer: OnGroups) -> Details:
    knowledge = "the groups’ shares are known"
    if len(answer.names) <= _MOST_NAMED_GROUPS:
        listed = ", ".join(
            f"{name} {100 * share:.3g}%" for name, share in zip(answer.names, answer.shares, strict=True)
        )
        knowledge = f"the groups’ shares are {listed}"
    columns = (
        Column("Group", answer.names, term="coarse_graining"),
        Column("Prior", answer.prior_shares, Unit.SHARE, term="prior"),
        Column("Known", answer.shares, Unit.SHARE),
    )
    return Details(
        knowledge=knowledge,
        formula=Formula(
            r"\tilde f_j = g_j\,\frac{F_{J(j)}}{G_{J(j)}}, \qquad K(\tilde f\,\Vert\,g) = K(F\,\Vert\,G)",
            "Each group J is scaled from the prior’s total G to the known share F, and keeps its proportions.",
        ),
        figures=(Value("K of the groups alone", nats(answer.groups_k), "It equals K, since no group changes within."),),
        columns=(Column("Group", answer.membership, term="coarse_graining"),),
        grids=(Grid("Groups", columns),),
        values={"k_groups": answer.groups_k},
    )


def _symmetry_details(answer: OnSymmetry) -> Details:
    matrices = (
        ("Projection: geometric means", answer.projection),
        ("Prior", answer.prior),
        ("Maximum likelihood: arithmetic means", answer.fit),
    )
    return Details(
        knowledge="the table is symmetric",
        formula=Formula(
            r"\tilde f_{jk} = \sqrt{g_{jk}\,g_{kj}}\,/\,Z, \qquad \hat f_{jk} = (g_{jk} + g_{kj})/2",
            "Maximum entropy moves the first argument of K and takes geometric means. A fit moves the second.",
        ),
        figures=(Value("K(prior‖symmetric fit)", nats(answer.fit_k), "By maximum likelihood."),),
        plots=(_symmetry_plot(answer),),
        grids=tuple(matrix_grid(title, "", answer.labels, answer.labels, cells) for title, cells in matrices),
    )


def _symmetry_plot(answer: OnSymmetry) -> Plot:
    with np.errstate(divide="ignore", invalid="ignore"):
        log_ratios = np.log(answer.projection) - np.log(answer.prior)
    log_ratios = np.where(answer.prior > 0, np.maximum(log_ratios, -50), np.nan)
    limit = max(float(np.abs(log_ratios[answer.projection > 0]).max()), 0.01)
    edge = len(answer.labels) - 0.5
    heat = Heat(log_ratios, Shading(-limit, limit, "ln(projection/prior)", diverging=True), -0.5, edge, -0.5, edge)
    across = Scale(categories=answer.labels)
    down = Scale(categories=answer.labels, downward=True)
    return Plot("What symmetry changes", across, down, (heat,))
