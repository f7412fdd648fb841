"""The I-projection on a linear constraint or a half-plane, equation (21), and the Pythagorean theorem (23)."""

import functools
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information import families, simplex
from relentgui.maths.information.divergence import entropy, relative_entropy
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.maths.maximum_entropy import projection
from relentgui.maths.maximum_entropy.projection import Relation
from relentgui.model.numbers import Number, nats, typed, without_noise
from relentgui.model.options import Choice, RealOption, model_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.scenes import pythagoras
from relentgui.scenes.cells import CellVector, with_spare
from relentgui.scenes.options import SceneOptions, feature_option
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneState
from relentgui.scenes.views import Changes, Move
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.triangle import Triangle

_RELATIONS: dict[str, tuple[Relation, str, float]] = {
    "equal": ("=", "=", 0.0),
    "at-least": (">=", "≥", 1.0),
    "at-most": ("<=", "≤", -1.0),
}


@dataclass(frozen=True, eq=False)
class _Constraint:
    """A condition on the mean of a feature. `side` is 0 for an equality, 1 for at least and −1 for at most."""

    feature: Floats
    target: float
    relation: Relation
    sign: str
    side: float

    @property
    def title(self) -> str:
        return f"The mean of the feature {self.sign} {self.target:.4g}"

    def nearest(self, shares: Floats) -> Floats:
        """The nearest distribution that meets it."""
        if self.side and self.side * (shares @ self.feature - self.target) >= 0:
            return shares
        return simplex.nearest_with_mean(shares, self.feature, self.target)


class Options(SceneOptions, prefix="scene-maximum-entropy"):
    """The constraint, the prior, and a third point that meets the constraint."""

    relation = Choice(
        "The mean is",
        {"equal": "equal to", "at-least": "at least", "at-most": "at most"},
        help="An equality is a line, and an inequality is a half-plane.",
    )
    target = RealOption[float | None](
        "Target",
        None,
        help="The mean of the feature. It starts on the data’s, unless the prior’s is near.",
        term="target",
    )
    feature = feature_option()
    model, spare_model = with_spare(model_option("Prior g"))
    third = CellVector(
        "Third point f",
        help="One that misses the constraint goes to the nearest point that meets it. Blank leaves it to the scene.",
        distribution=True,
    )


def draw(state: SceneState) -> Picture:
    """The constraint, the prior's projection on it, and the triangle that they make with a third point."""
    options = state.options
    assert isinstance(options, Options)
    view = state.view
    prior = state.shares("model")
    feature = state.numbers("feature")
    target = _first_target(state.observed, prior, feature) if options.target is None else options.target
    constraint = _Constraint(feature, target, *_RELATIONS[options.relation])
    if constraint.side:
        view.region(constraint.side * (feature - target)[None], Ink.DATA, "Meets the constraint")
    view.plane(feature - target, Ink.DATA, "" if constraint.side else "Meets the constraint")
    view.path(families.whole_curve(prior, feature), Ink.FIT, "Exponential family through g")

    def move_target(shares: Floats) -> Changes:
        return state.change("target", typed(float(shares @ feature)))

    def move_prior(shares: Floats) -> Changes:
        """An automatic target is fixed, or it would jump out of the prior's way."""
        fixed = state.change("target", typed(target)) if options.target is None else {}
        return {**state.store("model", shares), **fixed}

    try:
        projected = projection.project(prior, feature, target, [constraint.relation])
    except projection.Infeasible as error:
        picture = _infeasible(state, constraint, prior, error, move_target)
    else:
        third = _first_third(feature, target, constraint.side) if options.third is None else state.shares("third")
        picture = _feasible(state, constraint, prior, projected, constraint.nearest(third))
        view.handle("target", projected.distribution, "projection f*", Ink.FIT, move_target, "triangle")
    view.handle("model", prior, "prior g", Ink.MODEL, move_prior)
    return picture


def _infeasible(
    state: SceneState, constraint: _Constraint, prior: Floats, error: projection.Infeasible, move_target: Move
) -> Picture:
    """The picture of a constraint that the prior cannot meet, with a handle on the nearest mean that it allows."""
    distances = np.where(prior > 0, abs(constraint.feature - constraint.target), np.inf)
    corner = np.eye(state.size)[distances.argmin()]
    nearest = families.fit_curve(corner, prior, constraint.feature)
    state.view.handle("target", nearest, "nearest mean", Ink.FIT, move_target, "triangle")
    line = f"Nothing that the prior allows meets the constraint: the mean lies from {error.low:g} to {error.high:g}."
    return Picture(line, state.view, constraint.title, [Value("K(f*‖g)", nats(np.inf))], {"k": np.inf})


def _feasible(
    state: SceneState, constraint: _Constraint, prior: Floats, projected: projection.Projection, third: Floats
) -> Picture:
    view = state.view
    best = projected.distribution
    theta = float(projected.theta[0])
    sides = pythagoras.Sides(
        "f*", whole=relative_entropy(third, prior), first=relative_entropy(third, best), second=projected.k
    )
    view.ball(DivergenceFrom("forward", prior), projected.k, Ink.MODEL, "Same K(·‖g) as f*")
    corners = [prior, third, best] if constraint.side else [prior, third]
    view.path(np.array(corners), Ink.MUTED, dash="dashed", width=1.3)
    if isinstance(view, Segment):
        view.field(DivergenceFrom("forward", prior), "K(f‖g)", np.empty(0), 1.0)
        view.stem(best, projected.k, Ink.FIT)
    if isinstance(view, Triangle):
        _hold_ends(state, constraint.feature, constraint.target)

    def move_third(shares: Floats) -> Changes:
        return state.store("third", constraint.nearest(shares))

    if constraint.side or state.size > 2:
        view.handle("third", third, "f", Ink.DATA, move_third, "circle")
        line = _line(constraint, sides, theta)
    else:
        line = "With two categories only f* has this mean, so make the mean “at least” or “at most” to set f free."
    figures = [
        *pythagoras.figures(sides),
        Value("θ", Number(without_noise(theta)), "f* is proportional to g exp(θa).", term="multiplier"),
        Value("H(f*)", nats(entropy(best)), "With an even prior, the most entropy that the constraint allows."),
    ]
    values = {
        "projection": best,
        "third": third,
        "target": constraint.target,
        "theta": theta,
        "k": projected.k,
        "k_third_prior": sides.whole,
        "k_third_projection": sides.first,
    }
    return Picture(line, view, constraint.title, figures, values, pythagoras.plot(sides))


def _line(constraint: _Constraint, sides: pythagoras.Sides, theta: float) -> str:
    if np.isinf(sides.whole):
        return "The prior forbids a category that f allows, so K(f‖g) and the sum of its parts are both infinite."
    if not constraint.side:
        return "f* is the point of the constraint nearest to g, and wherever f slides, K(f‖g) = K(f‖f*) + K(f*‖g)."
    if theta:
        return "Inside the half-plane K(f‖g) is more than K(f‖f*) + K(f*‖g), and on its edge the two are equal."
    return "The prior meets the constraint, so it is its own projection: drag it out of the half-plane."


def _first_target(observed: Floats, prior: Floats, feature: Floats) -> float:
    """The data's mean, or if that is too near the prior's to show anything, one on the way to the further end."""
    seen = float(observed @ feature)
    expected = float(prior @ feature)
    possible = feature[prior > 0]
    if abs(seen - expected) >= 0.1 * np.ptp(possible):
        return seen
    further = possible[np.abs(possible - expected).argmax()]
    return float(expected + 0.45 * (further - expected))


def _first_third(feature: Floats, target: float, side: float) -> Floats:
    """A point of the line away from the exponential family, and for a half-plane one well inside it."""
    ends = np.ones(len(feature))
    ends[[feature.argmin(), feature.argmax()]] = 6
    on_the_line = simplex.nearest_with_mean(ends / ends.sum(), feature, target)
    corner = np.eye(len(feature))[(side * feature).argmax()]
    return on_the_line + 0.4 * abs(side) * (corner - on_the_line)


def _hold_ends(state: SceneState, feature: Floats, target: float) -> None:
    """Each end of the line swings it about the other. The feature keeps its range, and the half-plane its side."""
    ends = simplex.section(np.eye(3), feature - target)
    if len(ends) != 2:
        return
    ends = ends if np.linalg.det([*ends, feature - target]) > 0 else ends[::-1]

    def swing(index: int, shares: Floats) -> Changes:
        normal = np.cross(shares, ends[1]) if index == 0 else np.cross(ends[0], shares)
        if np.ptp(normal) < 0.02:
            return {}
        scale = np.ptp(feature) / np.ptp(normal)
        mean = feature.min() - normal.min() * scale
        digits = 4 - int(np.floor(np.log10(np.ptp(feature))))
        rounded = np.round(normal * scale + mean, digits)
        return {**state.store_numbers("feature", rounded), **state.change("target", typed(round(mean, digits)))}

    for index, end in enumerate(ends):
        state.view.handle(f"end{index}", end, "", Ink.MUTED, functools.partial(swing, index), "ring")


SCENE = Scene(
    title="Maximum entropy",
    summary="The I-projection of a prior on a line or a half-plane, and the Pythagorean theorem.",
    options=Options,
    draw=draw,
)
